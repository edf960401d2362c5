from bot.framework.cog import Cog, route
from bot.framework.prose_input import stored_text
from bot.framework.request import Request
from bot.services.library.card_edits import write_notes
from bot.ui.library.entries import card, unreached_text
from bot.ui.message import custom_id, text_modal
from rules.core.files.setups import NOTES_LENGTH
from rules.core.forms.boxes import checksum


class Notes(Cog):
    @route("notes", opens_modal=True)
    async def open_box(self, request: Request, entry_id: str) -> None:
        async def notes() -> str:
            saved = await request.library.numbered(int(entry_id), or_maker=True)
            return saved.card.recruit.notes

        shown = await stored_text(notes())
        box = text_modal(
            "Notes",
            custom_id("noted", entry_id, checksum(shown)),
            f"For you and the GM, up to {NOTES_LENGTH:,} characters",
            long=True,
            value=shown,
            required=False,
        )
        await request.interaction.response.send_modal(box)

    @route("noted")
    async def save(self, request: Request, entry_id: str, seen: str) -> None:
        saved = await request.library.numbered(int(entry_id), or_maker=True)
        await write_notes(request.library, saved, request.prose, seen)
        request.prose = ""
        news = f"Saved.\n{unreached_text(await request.fight_updates.send(saved))}".strip()
        await request.reply(*card(await request.library.numbered(saved.id, or_maker=True), news))
