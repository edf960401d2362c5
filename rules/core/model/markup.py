"""The chat formatting that people type in prose: where it is, and how to split without harm."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Final

from rules.core.model.events import PASSAGE_LENGTH


class Mark(Enum):
    """Each is a pattern whose group `inner` is the text that it formats, if it has any."""

    ESCAPE = r"\\[^0-9A-Za-z\s]"
    FENCE = r"```(?:[\w+.#-]{1,20}\n)?\n?(?P<inner>.+?)\n?```"
    CODE = r"(``?)(?P<inner>.*?[^`])\1(?!`)"
    LINK = r"\[(?P<inner>[^\[\]]+)\]\(<?https?://(?:[^\s<>()]|\([^\s<>()]*\))+>?\)"
    URL = r"<https?://[^\s<>]+>|https?://[^\s<>|]*[^\s<>|.,:;\"')\]]"
    TAG = r"<(?:a?:\w+:|@[!&]?|#|/[\w -]+:|t:-?)\d+(?::[A-Za-z])?>"
    SPOILER = r"\|\|(?P<inner>.+?)\|\|"
    ITALIC = r"\*(?=\S)(?P<inner>(?:\*\*|\s*\\.|\s+\*\*|\s*[^\s*\\])+?)\*(?!\*)"
    BOLD = r"\*\*(?P<inner>(?:\\.|[^\\])+?)\*\*(?!\*)"
    LOW_ITALIC = r"\b_(?P<inner>(?:__|\\.|[^\\_])+?)_\b"
    UNDERLINE = r"__(?P<inner>(?:\\.|[^\\])+?)__(?!_)"
    STRIKE = r"~~(?P<inner>.+?)~~"
    LONG_QUOTE = r"(?m:^) *>>> (?P<inner>.*)"
    QUOTE = r"(?m:^) *> (?P<inner>[^\n]*)"
    HEADING = r"(?:(?m:^)|(?<=^> )|(?<=\n> ))(?:#{1,3}|-#) +(?P<inner>[^\n]+)"


LINE_MARKS: Final = (Mark.LONG_QUOTE, Mark.QUOTE, Mark.HEADING)
CODE_MARKS: Final = (Mark.FENCE, Mark.CODE)
_UNSPLITTABLE: Final = (Mark.ESCAPE, Mark.LINK, Mark.URL, Mark.TAG)
_PATTERNS: Final = {mark: re.compile(mark.value, re.DOTALL) for mark in Mark}
_INLINE_MARKS: Final = tuple(mark for mark in Mark if mark not in LINE_MARKS)
_MAY_OPEN: Final = re.compile(r"[\\`\[<|*_~]|https?://")
_GAP: Final = re.compile(r"\s+")
_MARKUP_CHARACTERS: Final = "\\`|*_~>#-"


@dataclass(frozen=True)
class Span:
    """Positions in a text. A span with nothing to format, such as a tag, is all opener."""

    mark: Mark
    start: int
    inner_start: int
    inner_end: int
    end: int


def formatting(text: str) -> list[Span]:
    """Every span, each before those inside it."""
    spans = list(_inline_spans(text, 0, _INLINE_MARKS))
    code = [span for span in spans if span.mark in CODE_MARKS]
    for mark in LINE_MARKS:
        position = 0
        while found := _PATTERNS[mark].search(text, position):
            if any(span.start < found.start() < span.end for span in code):
                position = found.start() + 1
            else:
                spans.append(_span(mark, found, 0))
                position = found.end()
    return sorted(spans, key=lambda span: span.start)


def passages(text: str, limit: int = PASSAGE_LENGTH) -> Iterator[str]:
    """Splits prose between spans if it can. A span that is cut is closed, and opened again."""
    spans = formatting(text) if len(text) > limit else []
    start, reopened = 0, ""
    while len(reopened) + len(text) - start > limit:
        room = limit - len(reopened)
        end, resume = _best_cut(text, spans, start, room)
        cut = _open_across(spans, end, resume)
        yield reopened + text[start:end] + _closers(text, cut)
        reopened = "".join(_opener(text, span) for span in cut)
        start = resume
    if text[start:]:
        yield reopened + text[start:]


def without_spoilers(text: str, instead: str) -> str:
    for span in reversed(formatting(text)):
        if span.mark is Mark.SPOILER:
            text = text[: span.start] + instead + text[span.end :]
    return text


def without_previews(text: str) -> str:
    """A link in angle brackets gets no preview."""
    for span in reversed(formatting(text)):
        start, end = span.start, span.end
        if span.mark is Mark.LINK:
            start, end = span.inner_end + len("]("), span.end - len(")")
        if span.mark in (Mark.LINK, Mark.URL) and text[start] != "<":
            text = f"{text[:start]}<{text[start:end]}>{text[end:]}"
    return text


def _inline_spans(text: str, offset: int, marks: tuple[Mark, ...]) -> Iterator[Span]:
    position = 0
    while opening := _MAY_OPEN.search(text, position):
        tried = ((mark, _PATTERNS[mark].match(text, opening.start())) for mark in marks)
        matches = [(mark, found) for mark, found in tried if found]
        if not matches:
            position = opening.end()
            continue
        # As in Discord, `***a** b*` is italic and `***a* b**` is bold: the longer reading wins.
        mark, found = max(matches, key=lambda pair: (pair[0] is Mark.FENCE, pair[1].end()))
        span = _span(mark, found, offset)
        yield span
        if span.inner_start < span.inner_end and mark not in CODE_MARKS:
            barred = (mark, Mark.URL) if mark is Mark.LINK else (mark,)
            others = tuple(other for other in marks if other not in barred)
            yield from _inline_spans(found["inner"], span.inner_start, others)
        position = found.end()


def _span(mark: Mark, found: re.Match[str], offset: int) -> Span:
    inner = found.span("inner") if "inner" in found.re.groupindex else (found.end(), found.end())
    return Span(mark, *(offset + position for position in (found.start(), *inner, found.end())))


def _best_cut(text: str, spans: list[Span], start: int, room: int) -> tuple[int, int]:
    """Where this passage ends, and where the next resumes. Only white space lies between."""
    last = start + room
    near = [span for span in spans if span.start <= last and span.end > start]
    ends = range(last, start, -1)
    whole = {position for span in near for position in _not_to_end_at(span)}
    gaps = [
        (gap.start(), gap.end())
        for gap in _GAP.finditer(text, start)
        if start < gap.start() <= last and whole.isdisjoint(gap.span())
    ]

    def fits(cut: tuple[int, int]) -> bool:
        return cut[0] + len(_closers(text, _open_across(near, *cut))) <= last

    def merit(cut: tuple[int, int]) -> tuple[bool, bool, bool, int, int]:
        end, resume = cut
        inside = bool(_open_across(near, end, resume))
        # A marker that is added, or a new start of a line, could change what its neighbour means.
        beside = text[end - 1] + text[resume : resume + 1]
        safe = not any(character in _MARKUP_CHARACTERS for character in beside)
        breaks = min(text.count("\n", end, resume), 2)
        return end > start + room // 2, not inside, safe or (breaks > 0 and not inside), breaks, end

    best = max(filter(fits, gaps), key=merit, default=None)
    if best is None:
        # One very long word; failing that, one very long link.
        in_word = ((end, end) for end in ends if end not in whole)
        best = next(filter(fits, in_word), None) or next(filter(fits, ((e, e) for e in ends)))
    end, resume = best
    in_fence = any(span.mark is Mark.FENCE for span in _open_across(near, end, resume))
    if in_fence and "\n" in text[end:resume]:
        # Code keeps its indentation.
        resume = text.rindex("\n", end, resume) + 1
    return end, resume


def _not_to_end_at(span: Span) -> list[int]:
    """Within a marker, or so near one that a span would be left empty."""
    if span.mark in _UNSPLITTABLE:
        return [*range(span.start + 1, span.end)]
    return [*range(span.start + 1, span.inner_start + 1), *range(span.inner_end, span.end)]


def _open_across(spans: list[Span], end: int, resume: int) -> list[Span]:
    return [
        span
        for span in spans
        if span.inner_start <= end and resume < span.inner_end and span.mark not in _UNSPLITTABLE
    ]


def _opener(text: str, span: Span) -> str:
    opener = text[span.start : span.inner_start].lstrip(" ")
    if span.mark is Mark.FENCE:
        # Or the first word would be taken for the name of a language.
        return opener.rstrip("\n") + "\n"
    return opener.rstrip(" ") + " " if span.mark in LINE_MARKS else opener


def _closers(text: str, spans: list[Span]) -> str:
    return "".join(text[span.inner_end : span.end] for span in reversed(spans))
