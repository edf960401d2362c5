import subprocess
import sys
from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageChops

from bot.ui.channel.map import describe_map, draw_map, token_labels
from rules.core.access.projection import project
from rules.core.access.summary import summarise
from tests.rules.core.brawls import MAPPED_BRAWL
from tests.support.hidden_values import SECRET_NAME, with_other_secrets
from tests.support.paths import ROOT
from tests.support.rules_harness import RulesHarness


def table_with(*names, size=(8, 6), walls=""):
    table = RulesHarness(MAPPED_BRAWL)
    table.map(*size, walls)
    for name in names:
        table.npc(name)
    return table


def seen(fight, *, gm=False):
    return summarise(project(fight, gm=gm))


def dark_parts(table):
    """Walls, outlines and lettering, without the fills."""
    grey = Image.open(BytesIO(draw_map(seen(table.fight)))).convert("L")
    return grey.point(lambda shade: 255 * (shade < 120))


def test_secrets_change_no_byte_of_a_players_map():
    table = table_with(walls="D2-D4")
    table.npc(SECRET_NAME, hidden=True, side="Ghosts", square="B2")
    table.npc("Lucy", side="Wolves", square="C3")
    twin = with_other_secrets(table.fight, Random(1))
    without = table_with(walls="D2-D4")
    without.npc("Lucy", side="Wolves", square="C3")

    fights = (table.fight, twin, without.fight)
    assert len({draw_map(seen(fight)) for fight in fights}) == 1
    assert len({describe_map(seen(fight)) for fight in fights}) == 1
    assert len({draw_map(seen(fight, gm=True)) for fight in fights}) == 3


def test_the_gm_sees_who_is_hidden_and_the_same_labels_as_players():
    table = table_with()
    table.npc("Lurker", hidden=True, square="B2")
    table.npc("Lucy", square="C3")
    summary = seen(table.fight, gm=True)
    assert token_labels(summary) == {2: "LU", 1: "LR"}
    assert "Lurker (LR, hidden) at B2" in describe_map(summary)

    table.set("Lucy", "presence", "fled")
    table.set("Lucy", "name", "Zed")
    marked = draw_map(seen(table.fight, gm=True))
    table["Lurker"].hidden = False
    assert draw_map(seen(table.fight, gm=True)) != marked


@pytest.mark.parametrize(
    "names",
    [("Ørjan Łoś", "Ørjan Łoż"), ("Straße", "Straþe"), ("Гоблин", "Гоблен"), ("Ωμέγα", "Ωμέλα")],
)
def test_letters_beyond_ascii_are_drawn_each_as_itself(names):
    one, other = (seen(table_with(name).fight) for name in names)
    assert token_labels(one) == token_labels(other)
    assert draw_map(one) != draw_map(other)


def test_a_label_outlasts_the_fall_of_a_namesake():
    table = table_with("Jade", "Jake")
    table.set("Jade", "grit", 0)
    assert describe_map(seen(table.fight)).count(" at ") == 1
    assert "Jake (JK)" in describe_map(seen(table.fight))


def test_a_token_and_a_wall_fill_the_square_that_they_name():
    def changed(table):
        left, top, right, bottom = ImageChops.difference(
            bare, dark_parts(table).crop((0, 0, *bare.size))
        ).getbbox()
        column = (left + right) / 2 / bare.width
        return int(column * 4), int((top + bottom) / 2 / bare.height * 4)

    bare, occupied = dark_parts(table_with(size=(4, 4))), table_with(size=(4, 4))
    occupied.npc("Thug", square="C2")
    assert changed(occupied) == (2, 1)
    assert changed(table_with(size=(4, 4), walls="B4")) == (1, 3)


def test_sides_differ_in_outline_without_any_colour():
    outlines = set()
    for side in ("Heroes", "Foes", "Wolves"):
        table = table_with(size=(2, 2))
        table.npc("Thug", side=side, square="A1")
        outlines.add(dark_parts(table).tobytes())
    assert len(outlines) == 3


@pytest.mark.parametrize("size", [(2, 2), (2, 26), (26, 2), (26, 26)])
def test_every_shape_of_board_gives_a_small_png_no_longer_than_a_screen(size):
    table = table_with("W" * 60, "🐉 **Rex**", "Гоблин", size=size)
    png = draw_map(seen(table.fight))
    image = Image.open(BytesIO(png))
    assert image.format == "PNG"
    assert image.height < 1.5 * image.width
    assert len(png) < 60_000


def test_alt_text_says_where_everything_is():
    table = table_with(walls="D2-D3")
    table.npc("Thug", square="H1")
    table.join("Jade", square="A6")
    assert describe_map(seen(table.fight)) == (
        "A map of 8 by 6 squares, from A1 to H6. Heroes: Jade (JA) at A6. "
        "Foes: Thug (TH) at H1. Walls: D2 and D3."
    )


def test_a_full_fight_has_distinct_labels_and_alt_text_that_fits():
    table = table_with(size=(26, 26), walls="A1-C26")
    table.npc("Skeleton archer of the northern barrow", count=30)
    table.npc("Skeleton spearman", count=30)
    summary = seen(table.fight)
    assert len(set(token_labels(summary).values())) == 60
    assert 900 < len(describe_map(summary)) <= 1024
    assert draw_map(summary).startswith(b"\x89PNG")


def test_pillow_is_not_loaded_until_a_map_is_drawn():
    check = "import sys, bot.ui.channel.map; sys.exit('PIL' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True, cwd=ROOT)
