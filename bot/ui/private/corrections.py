"""What the GM is shown before an undo or an amendment."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.services.fights.past_results import PastResult
from bot.services.fights.undo_points import UndoPoint
from bot.ui.message import Button, Message, custom_id, embed_pages
from bot.ui.private.panel import PanelLayout
from bot.ui.text import clip, markdown
from rules.core.model.text import counted

_MOST_LINES = 12
_LINE_LENGTH = 150


def ask_to_undo(fight_id: int, points: Sequence[UndoPoint]) -> Message:
    room = max(_MOST_LINES // len(points), 1)
    lines = [line for point in points for line in _step_lines(point, room)]
    (message,) = embed_pages("This takes back, latest first", lines)
    confirm = custom_id("undo", fight_id, len(points), points[0].line.version)
    message.rows = [[Button(f"Undo {counted(len(points), 'step')}", confirm, ButtonStyle.danger)]]
    return message


def amend_layout() -> PanelLayout:
    return PanelLayout(
        "Amend a result", ["It is worked out again, with the same dice."], {"ok": "Amend"}
    )


def taken_back_lines(result: PastResult) -> list[str]:
    if not result.later:
        return []
    lines = [f"- {_line(later.text)}" for later in result.later[:_MOST_LINES]]
    if rest := len(result.later) - len(lines):
        lines.append(f"- and {rest} more")
    return ["Amending it also takes back:", *lines, "Whatever happens again keeps its dice."]


def _step_lines(point: UndoPoint, room: int) -> list[str]:
    first, *rest = point.happenings()
    shown, unshown = rest[: room - 1], len(rest[room - 1 :])
    lines = [f"- {_line(f'{point.author()}: {first}')}", *(f"  - {_line(text)}" for text in shown)]
    if unshown:
        lines[-1] += f" (and {unshown} more)"
    return lines


def _line(text: str) -> str:
    return clip(markdown(text), _LINE_LENGTH)
