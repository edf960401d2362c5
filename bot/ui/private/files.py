"""Replies to exporting and importing."""

from collections.abc import Sequence
from typing import Final

from bot.services.library.entries import LibraryEntry
from bot.services.library.files import Exported
from bot.ui.message import Button, Message, Upload, custom_id, embed_pages
from bot.ui.private.library import listing_lines
from bot.ui.text import escape

FORMAT_NAMES: Final = {"yaml": "YAML", "xlsx": "Excel (XLSX)", "csv": "CSV", "tsv": "TSV"}
_MOST_REMARKS: Final = 8


def export_messages(
    files: Sequence[Exported], command: str, entry_id: int | None, *, example: bool
) -> list[Message]:
    """`entry_id` is of the one entry that was asked for."""
    extension = files[0].extension
    where = "any text editor" if extension == "yaml" else "a spreadsheet, one row for each"
    advice = f"Edit it in {where}. `/{command} import` reads it, on any server."
    if example:
        advice = f"You have saved nothing yet, so here is an example to start from. {advice}"
    others = [
        Button(f"As {name}", custom_id("export-as", command, other, entry_id or ""))
        for other, name in FORMAT_NAMES.items()
        if other != extension
    ]
    uploads = [Upload(f"{file.ruleset.id}-{command}.{extension}", file.data) for file in files]
    messages = [Message(uploads=uploads[n : n + 10]) for n in range(0, len(uploads), 10)]
    messages[0].content, messages[0].rows = advice, [others]
    return messages


def imported_messages(saved: Sequence[LibraryEntry], remarks: Sequence[str]) -> list[Message]:
    return embed_pages("Imported", [*listing_lines(saved, counted=False), *_remark_lines(remarks)])


def _remark_lines(remarks: Sequence[str]) -> list[str]:
    lines = [f"- {escape(remark)}" for remark in remarks[:_MOST_REMARKS]]
    if len(remarks) > _MOST_REMARKS:
        lines.append(f"- And {len(remarks) - _MOST_REMARKS} more like these.")
    return ["__Worth checking__", *lines] if lines else []
