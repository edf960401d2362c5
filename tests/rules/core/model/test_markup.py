import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.model.markup import passages, without_previews, without_spoilers
from tests.support.prose import ATOMS, MARKERS, formatted, scraps, seeded

LETTERS = {marker: letter for letter, marker in MARKERS.items()} | {"`": "C", "```py": "C"}
LETTERS["```"] = "C"


def words_and_their_formatting(message):
    """A reader of its own, which only toggles markers."""
    for atom in ATOMS:
        message = message.replace(atom, "")
    active, found = set(), []
    for line in message.split("\n"):
        quoted = {"Q"} if line.startswith("> ") else set()
        for token in re.findall(r"```(?:py)?|\*\*|\|\||__|~~|[*`]|w[A-Z]*", line):
            if token in LETTERS:
                active ^= {LETTERS[token]}
            else:
                found.append((token, active | quoted))
    assert not active
    return found


@seeded
@given(formatted, st.integers(70, 200))
def test_every_word_keeps_its_formatting_across_a_split(text, limit):
    parts = list(passages(text, limit))
    assert all(0 < len(part) <= limit for part in parts)
    read = [pair for part in parts for pair in words_and_their_formatting(part)]
    assert read == [(word, set(word[1:])) for word in re.findall("w[A-Z]*", text)]
    assert [sum(part.count(a) for part in parts) for a in ATOMS] == [*map(text.count, ATOMS)]


@seeded
@given(scraps, scraps, st.integers(60, 120))
def test_no_markup_inside_or_after_a_spoiler_makes_a_split_open_it(inside, after, limit):
    text = f"||{'Z ' * 20}{inside.replace('|', '')}{' Z' * 40}||{after}"
    for part in passages(text, limit):
        assert len(part) <= limit
        assert "Z" not in without_spoilers(part, "")


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("one two three\n\nfour five six", ["one two three", "four five six"]),
        ("one two three *four five*", ["one two three", "*four five*"]),
        (">>> one two three\nfour five", [">>> one two three", ">>> four five"]),
        ("-# one two three four five", ["-# one two three", "-# four five"]),
        ("```\nif a or b:\n  c()\n```", ["```\nif a or b:\n```", "```\n  c()\n```"]),
        ("||" + "a" * 20 + "||", ["||" + "a" * 15 + "||", "||aaaaa||"]),
        ("https://a.example/bcdef", ["https://a.example/b", "cdef"]),
    ],
)
def test_where_a_split_falls(text, parts):
    assert list(passages(text, 19)) == parts


def test_bars_in_code_or_escaped_are_no_spoiler():
    assert without_spoilers(r"`||a||` \|\|b\|\| ||c||", "…") == r"`||a||` \|\|b\|\| …"


def test_a_link_that_has_no_preview_already_is_left_alone():
    assert without_previews("<https://a.b> `https://a.b`") == "<https://a.b> `https://a.b`"
