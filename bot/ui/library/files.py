"""Replies to exporting, importing, and claiming what was imported."""

from collections.abc import Sequence
from typing import Final

from discord import ButtonStyle

from bot.services.library.entries import Kind, LibraryEntry
from bot.services.library.files import Exported, file_entry
from bot.services.library.imports import Imported
from bot.ui.library.entries import unreached_text
from bot.ui.message import Button, Message, Upload, custom_id, embed_pages
from bot.ui.text import bold, clip, escape, small
from rules.core.files.overwriting import entry_changes
from rules.core.model.text import named

FORMAT_NAMES: Final = {"yaml": "YAML", "xlsx": "Excel (XLSX)", "csv": "CSV", "tsv": "TSV"}
_MOST_REMARKS: Final = 8


def export_messages(
    files: Sequence[Exported], command: str, entry_id: int | None, *, example: bool
) -> list[Message]:
    """`entry_id` is of the one entry that was asked for."""
    extension = files[0].extension
    where = (
        "any text editor" if extension == "yaml" else "any spreadsheet, with one combatant to a row"
    )
    advice = f"Edit it in {where}. `/{command} import` reads it, on any server."
    if extension != "yaml" and command == "character":
        advice += " A GM can add a `player` column, to import a whole party."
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


def imported_messages(
    changes: Sequence[Imported], user: int, remarks: Sequence[str], unreached: Sequence[str]
) -> list[Message]:
    lines = [_change_line(change, user) for change in changes]
    messages = embed_pages("Imported", [*lines, *_advice(changes), *_remark_lines(remarks)])
    messages[0].content = unreached_text(unreached)
    return messages


def preview_messages(
    changes: Sequence[Imported], user: int, remarks: Sequence[str], file: Upload, confirm_id: str
) -> list[Message]:
    """The file goes with the button, whose handler reads it again."""
    lines = []
    for change in changes:
        lines.append(_change_line(change, user))
        lines += [f"  - {clip(escape(sentence), 600)}" for sentence in _differences(change)]
    messages = embed_pages("What will change", [*lines, *_advice(changes), *_remark_lines(remarks)])
    messages[0].content = "Nothing is saved until you tap **Import**."
    confirm = Button("Import", confirm_id, ButtonStyle.success)
    messages[-1].rows = [[confirm, Button("Cancel", custom_id("import-cancel"))]]
    messages[-1].uploads = [file]
    return messages


def claim_detail(waiting: LibraryEntry) -> str:
    return f"Made for “{waiting.card.meant_for[:40]}”. The GM must approve."


def claimed_message(waiting: LibraryEntry, side: str, *, given: bool) -> Message:
    if given:
        return Message.saying(f"{named(waiting.name)} is in.")
    about_side = " It joins on its own side, which the GM can change." if side else ""
    return Message.saying(
        f"I have asked the GM. {named(waiting.name)} is yours, and joins, once they approve."
        + about_side
    )


def _change_line(change: Imported, user: int) -> str:
    saved = change.saved
    facts = [bold(saved.name), escape(f"{saved.ruleset.title} {saved.kind}")]
    if saved.kind is Kind.UNCLAIMED:
        facts.append(f"“{escape(saved.card.meant_for)}” is nobody here, or several people")
    elif saved.owner != user:
        facts.append(f"for <@{saved.owner}>")
    if change.was_unclaimed:
        facts.append("no longer unclaimed")
    if change.old:
        facts.append("overwrites the saved one")
    return f"- {' · '.join(facts)}"


def _advice(changes: Sequence[Imported]) -> list[str]:
    if all(change.saved.kind is not Kind.UNCLAIMED for change in changes):
        return []
    return [
        small(
            "An unclaimed character is offered to whoever joins a fight of yours, and you approve "
            "the claim. Or import it again with the player's exact username."
        )
    ]


def _differences(change: Imported) -> list[str]:
    old, new = change.old, change.saved
    if old is None:
        return []
    return entry_changes(file_entry(old), file_entry(new))


def _remark_lines(remarks: Sequence[str]) -> list[str]:
    lines = [f"- {escape(remark)}" for remark in remarks[:_MOST_REMARKS]]
    if len(remarks) > _MOST_REMARKS:
        lines.append(f"- And {len(remarks) - _MOST_REMARKS} more like these.")
    return ["__Worth checking__", *lines] if lines else []
