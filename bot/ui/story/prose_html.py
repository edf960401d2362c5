"""Prose as HTML. The library is imported at the first story, to keep an idle bot small."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from bot.ui.story.commonmark import SPOILER_CLOSES, SPOILER_OPENS, commonmark

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_core import StateCore
    from markdown_it.rules_inline import StateInline


def prose_html(text: str, users: Mapping[int, str]) -> str:
    html: str = _renderer().render(commonmark(text, users))
    return html


@cache
def _renderer() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # This preset escapes raw HTML and refuses `javascript:`.
    renderer = MarkdownIt("js-default").disable(["image", "table"])
    renderer.inline.ruler.push("spoiler", _spoiler)
    renderer.core.ruler.push("underline", _underline)
    return renderer


def _spoiler(state: "StateInline", silent: bool) -> bool:
    """The outer span takes the tap, and the inner is invisible until then."""
    marker = state.src[state.pos : state.pos + len(SPOILER_OPENS)]
    if marker not in (SPOILER_OPENS, SPOILER_CLOSES):
        return False
    state.pos += len(marker)
    if silent:
        return True
    if marker == SPOILER_OPENS:
        outer = state.push("spoiler_open", "span", 1)
        outer.attrs = {"class": "spoiler", "tabindex": 0, "title": "Spoiler"}
        state.push("spoiler_open", "span", 1)
    else:
        state.push("spoiler_close", "span", -1)
        state.push("spoiler_close", "span", -1)
    return True


def _underline(state: "StateCore") -> None:
    for block in state.tokens:
        for token in block.children or ():
            if token.markup == "__":
                token.tag = "u"
