"""What the GM is shown before an undo or an amendment."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.services.fights.corrections import UndoPoint
from bot.ui.message import Button, Message, custom_id, embed_pages
from bot.ui.private.panel import PanelLayout
from bot.ui.text import clip, markdown
from rules.core.model.text import counted


def ask_to_undo(fight_id: int, points: Sequence[UndoPoint]) -> Message:
    (message,) = embed_pages("This takes back, latest first", _lines(points))
    confirm = custom_id("undo", fight_id, len(points), points[0].line.version)
    message.rows = [[Button(f"Undo {counted(len(points), 'step')}", confirm, ButtonStyle.danger)]]
    return message


def amend_layout(result: UndoPoint, since: Sequence[UndoPoint]) -> PanelLayout:
    intro = _lines([result])
    if since:
        intro += ["Amending it also takes back:", *_lines(since)]
    return PanelLayout("Amend the latest result", intro, {"ok": "Amend"})


def _lines(points: Sequence[UndoPoint]) -> list[str]:
    return [f"- {clip(markdown(point.summary()), 180)}" for point in points]
