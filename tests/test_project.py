"""The docs and the layout say what the code does."""

import ast
import re
from pathlib import Path

import pytest

import rules.core
from bot.reference import reference
from bot.registry import Registry

ROOT = Path(__file__).parent.parent
RULE_COUNTS = {
    "flamepunk": ("FP", 22),
    "runic-flux": ("RF", 23),
    "aprpg": ("AP", 14),
    "post-roll-post": ("PR", 19),
}


def read(path):
    return (ROOT / path).read_text("utf-8")


def wording(path):
    """What people read: a page, or a source file without its docstrings."""
    return re.sub(r'(?m)^ *"""[\s\S]*?"""$', "", read(path))


def manual():
    return [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]


async def test_the_command_reference_is_current(harness):
    assert read("docs/commands.md") == reference(harness.bot.tree), "run `make docs`"


async def test_every_command_that_the_docs_or_the_bot_name_exists(harness):
    known = {command.qualified_name for command in harness.bot.tree.walk_commands()}
    groups = {name.split()[0] for name in known if " " in name}
    pattern = rf"(?<![\w./:<-])/((?:{'|'.join(groups)}) [a-z][a-z-]*)|`/([a-z]+)[ `]"
    for path in [*manual(), *(ROOT / "bot").rglob("*.py"), *(ROOT / "rules").rglob("*.py")]:
        named = {grouped or alone for grouped, alone in re.findall(pattern, wording(path))}
        assert named <= known, path


def test_every_link_between_docs_leads_somewhere():
    for path in manual():
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", re.sub("`.*?`", "", read(path))):
            assert (path.parent / target).exists(), f"{path.name} links to {target}"


def test_no_file_of_the_bot_or_the_core_names_a_game():
    names = "|".join(ruleset.id.replace("-", "[-_ ]?") for ruleset in Registry())
    for path in [*(ROOT / "bot").rglob("*.py"), *(ROOT / "rules/core").rglob("*.py")]:
        assert not re.search(names, read(path), re.IGNORECASE), path


@pytest.mark.parametrize("folder", ["cogs", "workers", "framework", "ui"])
def test_nothing_above_the_services_takes_a_database_or_a_connection_from_them(folder):
    """The import contracts cannot see this, as an attribute needs no import."""
    paths = list((ROOT / "bot" / folder).rglob("*.py"))
    assert paths
    for path in paths:
        used = {n.attr for n in ast.walk(ast.parse(read(path))) if isinstance(n, ast.Attribute)}
        assert not used & {"db", "_db", "connection"}, path


@pytest.mark.parametrize("game", RULE_COUNTS)
def test_each_rule_has_a_test_and_a_row_in_its_game_s_page(game):
    prefix, count = RULE_COUNTS[game]
    tests = "".join(map(read, (ROOT / "tests/rules" / game.replace("-", "_")).glob("*.py")))
    page = read(f"docs/games/{game}.md")
    for number in range(1, count + 1):
        assert re.search(rf"def test_\w*{prefix.lower()}_0?{number}_", tests), number
        assert f"| {prefix}-{number} " in page
    assert all(
        option in page or option.replace("_", " ") in page
        for option in Registry()[game].options.model_fields
    )


def test_adding_a_game_shows_the_tested_game_and_lists_the_whole_public_api():
    page = read("docs/adding-a-game.md")
    for file in ("game.py", "data/templates.yaml", "data/sample.yaml"):
        assert read(f"tests/support/brawl/{file}") in page
    table = page.partition("| For | Names |")[2]
    assert set(re.findall(r"`(\w+)`", table)) == set(rules.core.__all__)
