import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.private.odds import percent
from bot.ui.text import clip, escape, markdown, pages, squeeze
from rules.core.model.text import clean, mention, named, secret

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**Rex**", r"\*\*Rex\*\*"),
        ("@everyone @here", "@\u200beveryone @\u200bhere"),
        ("[a](https://a.example) [b](x)", r"\[a\](https\://a.example) \[b\](x)"),
        ("<@1> <#2> <t:3:R> </roll:4>", r"\<@1> \<#2> \<t:3:R> \</roll:4>"),
        ("# a\n  ## b\n-# c\n> d\n1. e", "\\# a\n  \\## b\n\\-# c\n\\> d\n1\\. e"),
        ("||a|| ~~b~~ `c` __d__ \\", r"\|\|a\|\| \~\~b\~\~ \`c\` \_\_d\_\_ \\"),
        ("K'ra-Zül, 3.5 ft > 2 (#1)", "K'ra-Zül, 3.5 ft > 2 (#1)"),
    ],
)
def test_what_is_typed_shows_as_typed(typed, sent):
    assert escape(typed) == sent


@seeded
@given(st.text("ab1. \n\\*_#>-<@:/|"))
def test_escaping_loses_nothing(typed):
    assert re.sub(r"\\(.)", r"\1", escape(typed)) == typed


def test_spans_become_bold_and_mentions_and_cannot_be_forged():
    line = f"{named('*Rex*')} by {mention(7)}{secret(' of 9', '.')}"
    assert markdown(line) == r"**\*Rex\*** by <@7>."
    assert markdown(clean(mention(7))) == "7"


@pytest.mark.parametrize(
    ("line", "clipped"),
    [
        ("**A very long name**", "**A very…**"),
        ("Waiting <@123456789>", "Waiting …"),
        (r"abcdefg\*\*\*\*", "abcdefg…"),
        ("short", "short"),
    ],
)
def test_clipping_leaves_no_half_markup(line, clipped):
    assert clip(line, 11) == clipped


@seeded
@given(st.lists(st.text("ab ", min_size=1, max_size=90).map("x{}x".format), max_size=12))
def test_pages_keep_every_word_and_squeezing_every_line(lines):
    blocks = pages(lines, 100)
    assert all(len(block) <= 100 for block in blocks)
    assert " ".join(blocks).split() == " ".join(lines).split()
    squeezed = squeeze(lines, 100)
    assert len(squeezed) <= 100
    assert len(squeezed.splitlines()) == len(lines)


def test_only_the_certain_reads_as_certain():
    chances = [Fraction(0), Fraction(1, 7776), Fraction(1, 3), Fraction(7775, 7776), Fraction(1)]
    assert [*map(percent, chances)] == ["0%", "under 0.1%", "33.3%", "over 99.9%", "100%"]
