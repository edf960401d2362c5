"""Prose, from Discord's dialect into CommonMark that holds no HTML and no image."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from typing import Final
from urllib.parse import quote

from bot.ui.text import escape_for_file
from rules.core.model.markup import CODE_MARKS, LINE_MARKS, Mark, Span, formatting

SPOILER_OPENS: Final = "{{"
SPOILER_CLOSES: Final = "}}"
"""CommonMark has no spoiler. Braces that were typed are escaped, so only we write these."""

_FORMS: Final = {
    Mark.SPOILER: (SPOILER_OPENS, SPOILER_CLOSES),
    Mark.ITALIC: ("*", "*"),
    Mark.LOW_ITALIC: ("*", "*"),
    Mark.BOLD: ("**", "**"),
    Mark.UNDERLINE: ("__", "__"),
    Mark.STRIKE: ("~~", "~~"),
}
# Below the story's own headings. The smallest stands for Discord's subtext.
_HEADINGS: Final = {"#": "### ", "##": "#### ", "###": "##### ", "-#": "###### "}
_LIST_ITEM: Final = re.compile(r" {0,3}(?:[-*]|\d{1,9}\.) +(?=\S)")
_USER: Final = re.compile(r"<@!?(\d{1,20})>")


def commonmark(text: str, users: Mapping[int, str]) -> str:
    written, above = "", ""
    for kind, line in _Converter(text, users).lines():
        if not written:
            written = line
        elif kind == above:
            written += f"  \n{line}"
        else:
            # Discord ends a quote or a list with its line, where CommonMark would carry it on.
            written += "\n>\n" if kind.startswith(">") and above.startswith(">") else "\n\n"
            written += line
        above = kind
    return re.sub(r"\n{3,}", "\n\n", written).strip()


def mentioned_users(text: str) -> list[int]:
    return [int(user) for user in _USER.findall(text)]


class _Converter:
    """Works line by line, since Discord's spans cross paragraphs and CommonMark's do not."""

    def __init__(self, text: str, users: Mapping[int, str]) -> None:
        self._text, self._users = text, users
        spans = formatting(text)
        self._line_spans = [span for span in spans if span.mark in LINE_MARKS]
        self._inline = [span for span in spans if span.mark not in LINE_MARKS]

    def lines(self) -> Iterator[tuple[str, str]]:
        """Each line or block of code, after a word for its kind. A quoted kind starts with >."""
        position = 0
        for span in _outermost(self._inline):
            if span.mark is Mark.FENCE:
                yield from self._lines_between(position, span.start)
                code = self._text[span.inner_start : span.inner_end]
                fence = _ticks_around(code, least=3)
                yield "code", f"{fence}\n{code}\n{fence}"
                position = span.end
        yield from self._lines_between(position, len(self._text))

    def _lines_between(self, start: int, end: int) -> Iterator[tuple[str, str]]:
        for line in self._text[start:end].split("\n"):
            yield self._line(start, start + len(line))
            start += len(line) + 1

    def _line(self, start: int, end: int) -> tuple[str, str]:
        quoted, lead, kind = "", "", "text"
        for span in self._line_spans:
            if span.start <= start < span.end:
                if span.mark is Mark.HEADING:
                    lead = _HEADINGS[self._text[span.start : span.inner_start].strip()]
                else:
                    quoted = "> "
                start = max(start, span.inner_start)
        if not lead and (item := _LIST_ITEM.match(self._text, start, end)):
            lead, kind, start = f"{item[0].rstrip()} ", "list", item.end()
        spans = [span for span in self._inline if span.start < end and span.end > start]
        words = self._written(start, end, spans).strip()
        # At the start of a line these would begin a list or a table.
        words = re.sub(r"^(\d*)([-+=.)]|:(?=-))", r"\1\\\2", words)
        return (quoted + kind, quoted + lead + words) if words else (quoted, quoted.strip())

    def _written(self, start: int, end: int, spans: list[Span]) -> str:
        written = ""
        for span in _outermost(spans):
            written += _escaped(self._text[start : max(start, span.start)])
            inside = [other for other in spans if span.start < other.start < span.end]
            piece = self._span(span, max(start, span.inner_start), min(end, span.inner_end), inside)
            if written[-1:] + piece[:1] in ("![", "``"):
                # Or the two would make an image, or one longer run of backticks.
                written += "\u200b"
            written += piece
            start = min(end, span.end)
        return written + _escaped(self._text[start:end])

    def _span(self, span: Span, start: int, end: int, inside: list[Span]) -> str:
        typed = self._text[span.start : span.end]
        if span.mark is Mark.ESCAPE:
            return _escaped(typed[1])
        if span.mark is Mark.TAG:
            return _escaped(_tag_in_words(typed, self._users))
        if span.mark is Mark.URL:
            return f"<{_address(typed)}>"
        if not self._text[start:end].strip():
            return self._text[start:end]
        if span.mark in CODE_MARKS:
            code = self._text[start:end]
            ticks = _ticks_around(code, least=1)
            return f"{ticks} {code} {ticks}" if "`" in code else f"{ticks}{code}{ticks}"
        inner = self._written(start, end, inside)
        if span.mark is Mark.LINK:
            return f"[{inner}](<{_address(self._text[span.inner_end + 2 : span.end - 1])}>)"
        # CommonMark allows no space just inside a marker.
        opener, closer = _FORMS[span.mark]
        before, words, after = inner.partition(inner.strip() or inner or " ")
        return f"{before}{opener}{words}{closer}{after}"


def _outermost(spans: list[Span]) -> Iterator[Span]:
    position = 0
    for span in spans:
        if span.start >= position:
            yield span
            position = span.end


def _escaped(text: str) -> str:
    return re.sub("[{}]", r"\\\g<0>", escape_for_file(text))


def _ticks_around(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def _address(typed: str) -> str:
    return quote(typed.strip("<>"), safe="%/:?#@!$&'()*+,;=")


def _tag_in_words(tag: str, users: Mapping[int, str]) -> str:
    """A file fetches nothing, so an emoji goes by its name."""
    if user := _USER.fullmatch(tag):
        return "@" + users.get(int(user[1]), "someone")
    if tag.startswith(("<@", "<#")):
        return "#channel" if tag[1] == "#" else "@role"
    kind, name, *_ = tag.strip("<>").split(":")
    if kind == "t":
        with suppress(OverflowError, ValueError, OSError):
            return f"{datetime.fromtimestamp(int(name), UTC):%Y-%m-%d %H:%M} UTC"
        return tag
    return kind if kind.startswith("/") else f":{name}:"
