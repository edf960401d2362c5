from collections.abc import Iterable

from pydantic import BaseModel

from bot.ui.text import bold, escape
from rules.core.forms.settings import Setting
from rules.core.forms.sheet_text import sheet_lines


def setting_lines(settings: Iterable[Setting]) -> list[str]:
    return [f"{escape(s.label)}: {bold(s.current)}" for s in settings if s.current]


def sheet_text(sheet: BaseModel) -> list[str]:
    return [escape(line) for line in sheet_lines(sheet)]


def notes_lines(notes: str) -> list[str]:
    return [f"**Notes** {escape(notes)}"] if notes else []
