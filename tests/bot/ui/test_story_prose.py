import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from markdown_it import MarkdownIt

from bot.ui.story.commonmark import commonmark
from bot.ui.story.prose_html import prose_html
from tests.support.prose import formatted, scraps, seeded

LETTERS = {"span": "S", "strong": "B", "em": "I", "u": "U", "s": "X", "code": "C"}
LETTERS["blockquote"] = "Q"


class Words(HTMLParser):
    """Each word, with the letters of the elements around it."""

    def __init__(self, html):
        super().__init__()
        self.open, self.found = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag != "br":
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        around = {LETTERS[tag] for tag in self.open if tag in LETTERS}
        self.found += [(word, around) for word in re.findall(r"\bw[A-Z]*", data)]


@seeded
@given(formatted)
def test_the_page_gives_every_word_its_formatting(text):
    expected = [(word, set(word[1:])) for word in re.findall("w[A-Z]*", text)]
    assert Words(prose_html(text, {})).found == expected


@seeded
@given(scraps, scraps)
def test_no_markup_opens_a_spoiler_or_becomes_html(inside, after):
    text = f"||w {inside.replace('|', '')} w||{after}"
    page = prose_html(text, {})
    assert ["S" in around for _, around in Words(page).found] == [True, True]
    for html in (page, MarkdownIt("gfm-like").render(commonmark(after, {}))):
        assert "<img" not in html


@pytest.mark.parametrize(
    ("typed", "html"),
    [
        ("> a\nb", "<blockquote><p>a</p></blockquote><p>b</p>"),
        (">>> a\nb", "<blockquote><p>a<br>b</p></blockquote>"),
        ("- a\n- b\nc", "<ul><li>a</li><li>b</li></ul><p>c</p>"),
        ("# a\n-# b", "<h3>a</h3><h6>b</h6>"),
        (
            "***a*** _b_ c_d_e **f **g",
            "<p><em><strong>a</strong></em> <em>b</em> c_d_e <strong>f</strong> g</p>",
        ),
        ("<:axe:1> <@7> <#2> <t:0:R>", "<p>:axe: @Ann #channel 1970-01-01 00:00 UTC</p>"),
        ("[a](https://a.b/c)", '<p><a href="https://a.b/c">a</a></p>'),
        ("https://a.b.", '<p><a href="https://a.b">https://a.b</a>.</p>'),
        ("![a](https://a.b)", '<p>!\u200b<a href="https://a.b">a</a></p>'),
        ("[a](javascript:b) <b>", "<p>[a](javascript:b) &lt;b&gt;</p>"),
    ],
)
def test_the_page_reads_prose_as_discord_does(typed, html):
    assert prose_html(typed, {7: "Ann"}).replace("\n", "") == html
