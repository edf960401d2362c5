from discord import app_commands

from bot.cogs.shared.edited_sheets import open_editor, reward_address
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, route
from bot.framework.request import Request
from bot.services.library import rewards
from bot.ui.library.entries import card, unreached_text
from bot.ui.library.rewards import accepted_text
from rules.core.model.text import mention, named


@autocomplete.suggester
async def _recipients(request: Request) -> autocomplete.Suggestions:
    return [
        (f"{saved.name} · {saved.ruleset.title}", rewards.recipient_key(saved.id))
        for saved in await request.bot.rewards.recipients(request.guild_id, request.user)
    ]


class Rewarding(Cog):
    group = "gm"

    @command(
        "Offer a character gear or advancement, for its player to accept (GM)",
        character="One who has been in a fight of yours",
    )
    @app_commands.autocomplete(character=_recipients)
    async def reward(self, request: Request, character: str) -> None:
        loaded = await request.load_fight_as_gm()
        saved = await self.bot.rewards.recipient(request.guild_id, request.user, character)
        await open_editor(request, reward_address(loaded.id, saved.id))

    @route("reward")
    async def reward_tapped(self, request: Request, fight_id: str, entry_id: str) -> None:
        await open_editor(request, reward_address(fight_id, entry_id))

    @route("offer_reward")
    async def offer(self, request: Request, fight_id: str, entry_id: str) -> None:
        loaded = await request.load_fight_as_gm(fight_id)
        saved = await self.bot.rewards.numbered(request.guild_id, request.user, entry_id)
        async with request.changing(loaded) as transaction:
            await rewards.offer_reward(transaction, request.caller(loaded), saved)
        await request.confirm(f"Offered. It is theirs once {mention(saved.owner)} accepts.")

    @route("withdraw_reward")
    async def withdraw(self, request: Request, entry_id: str) -> None:
        saved = await self.bot.rewards.numbered(request.guild_id, request.user, entry_id)
        await rewards.withdraw_reward(request.library, saved)
        await request.reply(f"The reward for {named(saved.name)} is withdrawn.")

    @route("accept_reward")
    async def accept(self, request: Request, fight_id: str, entry_id: str, offer: str) -> None:
        saved, change = await rewards.accept_reward(request.library, int(entry_id), offer)
        unreached = unreached_text(await request.fight_updates.send(saved, change))
        await request.reply(*card(saved, f"{accepted_text(change)}\n{unreached}".strip()))

    @route("decline_reward")
    async def decline(self, request: Request, fight_id: str, entry_id: str, offer: str) -> None:
        await rewards.decline_reward(request.library, int(entry_id), offer)
        await request.reply("Declined. The sheet is as it was.")
