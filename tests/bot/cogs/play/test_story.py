from html.parser import HTMLParser

from markdown_it import MarkdownIt

from tests.support.bot_harness import text
from tests.support.story import story

AWKWARD = "<script>alert(1)</script> [a](javascript:alert(1)) &amp; ![i](x) www.a.example"
AWKWARD_LINES = "one\n    two\n1) three\n===\n| a |\n{{four}}"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.words = set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.words += data


async def test_the_story_has_prose_dice_edits_and_undos(harness):
    await harness.brawl()
    harness.dice.faces = [5, 2]
    await harness.slash(
        harness.alice, "declare", action="punch", target="Regular 1", text="Hup!", roll=True
    )
    await harness.slash(harness.bob, "declare", action="punch", target="Barkeep", roll=True)
    await harness.tap(harness.gm, "Undo 1 step", await harness.slash(harness.gm, "gm undo"))
    await harness.slash(harness.gm, "gm set", who="Cook", value="grit", to="1")
    files = await story(harness, harness.carol)
    assert files["md"].count("Closing Time") == 1
    assert "**Barkeep**\n\n> Hup!" in files["md"]
    assert "**Barkeep** joins Heroes, played by alice." in files["md"]
    assert "> *Taken back:*\n> \n> **Cook** swings at **Barkeep**." in files["md"]
    assert "The GM sets **Cook**'s grit: 3 → 1." in files["md"]
    dice = (
        '<summary>Dice</summary>\n<p class="roll"><b>Barkeep</b> punches: [5] + 0 Muscle = <b>5</b>'
    )
    assert dice in files["html"]
    assert "<summary>Taken back</summary>" in files["html"]
    assert not Page(files["html"]).tags & {"script", "link", "img"}


async def test_users_text_stays_text_in_both_files(harness):
    await harness.slash(harness.gm, "encounter start", ruleset="brawl", title="<i>$title</i>")
    await harness.slash(harness.gm, "npc add", name="<img src=x> *Rex*", side="[x](y)")
    await harness.slash(harness.alice, "encounter join")
    await harness.slash(harness.gm, "encounter begin")
    await harness.slash(harness.gm, "declare", action="wait", text=f"{AWKWARD}\n{AWKWARD_LINES}")
    await harness.slash(harness.gm, "encounter end")
    files = await story(harness, harness.alice)
    for html in (files["html"], MarkdownIt("gfm-like").render(files["md"])):
        page = Page(html)
        assert not page.tags & {"script", "img", "a", "i", "em", "code", "pre", "table", "ol"}
        for typed in (AWKWARD, "<i>$title</i>", "<img src=x> *Rex*", "[x](y)"):
            assert typed in page.words
        assert all(line.strip() in page.words for line in AWKWARD_LINES.split("\n"))


async def test_a_finished_fight_can_be_read_in_its_channel_or_by_those_who_took_part(harness):
    await harness.brawl()
    await harness.slash(harness.gm, "encounter end")
    await harness.slash(harness.gm, "encounter start", ruleset="brawl", title="The Sequel")
    assert "How it ended" in (await story(harness, harness.carol, fight="closing"))["md"]
    harness.channel = harness.guild.create_text_channel("elsewhere")
    assert await harness.suggestions(harness.alice, "encounter log", "fight") == [
        "Closing Time (2026-01-01)"
    ]
    assert "Closing Time" in (await story(harness, harness.alice, fight="f:1"))["html"]
    assert "no fight called" in text(
        await harness.slash(harness.carol, "encounter log", fight="f:1")
    )


async def test_the_story_opens_on_the_scene_with_setup_folded_away(harness):
    await harness.brawl()
    await harness.slash(harness.alice, "say", text=f"*Hi* <@{harness.carol.id}>, ||traitor||")
    files = await story(harness, harness.bob)
    told, setup = files["html"].split('<details class="setup">')
    assert told.index("The last bell") < told.index("Round 1") < told.index("<em>Hi</em> @carol")
    assert "played by alice" in setup
    assert "played by alice" not in told
    assert "*Hi* \\@carol, (spoiler: see the web page)" in files["md"]
    assert "traitor" not in files["md"]
