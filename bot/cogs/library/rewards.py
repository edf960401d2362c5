from discord import app_commands

from bot.framework import autocomplete
from bot.framework.cog import Cog, command, panel, route
from bot.framework.panels import Panel, PanelRequest, open_panel
from bot.framework.request import Request
from bot.framework.settings_panel import settings_panel
from bot.framework.subjects import RewardSubject
from bot.services.library import rewards
from bot.services.library.entries import LibraryEntry
from bot.ui.private.library import card, unreached_text
from bot.ui.private.rewards import reward_buttons, reward_lines
from rules.core.model.text import mention, named


@autocomplete.suggester
async def _recipients(request: Request) -> autocomplete.Suggestions:
    return [
        (f"{saved.name} · {saved.ruleset.title}", rewards.recipient_key(saved.id))
        for saved in await request.bot.rewards.recipients(request.guild_id, request.user)
    ]


async def _recipient(request: Request, entry_id: int | str) -> LibraryEntry:
    key = rewards.recipient_key(entry_id)
    return await request.bot.rewards.recipient(request.guild_id, request.user, key)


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
        await open_panel(request, PanelRequest(RewardSubject(loaded.id, saved.id)))

    @route("reward")
    async def reward_tapped(self, request: Request, fight_id: str, entry_id: str) -> None:
        await open_panel(request, PanelRequest(RewardSubject(int(fight_id), int(entry_id))))

    @panel(RewardSubject)
    async def reward_panel(self, request: Request, subject: RewardSubject) -> Panel:
        await request.load_fight_as_gm(subject.fight)
        saved = await _recipient(request, subject.entry)

        async def change(name: str, value: str) -> None:
            await rewards.change_reward(request.library, saved, name, value)

        reward = rewards.reward_from(saved.card, request.user)
        return settings_panel(
            f"A reward for {saved.name}",
            reward_lines(saved, reward),
            rewards.reward_settings(saved, request.user),
            change,
            subject,
            reward_buttons(subject.fight, saved, reward),
        )

    @route("offer_reward")
    async def offer(self, request: Request, fight_id: str, entry_id: str) -> None:
        loaded = await request.load_fight_as_gm(fight_id)
        saved = await _recipient(request, entry_id)
        async with request.changing(loaded) as transaction:
            await rewards.offer_reward(transaction, request.caller(loaded), saved)
        await request.confirm(f"Offered. It is theirs once {mention(saved.owner)} accepts.")

    @route("withdraw_reward")
    async def withdraw(self, request: Request, entry_id: str) -> None:
        saved = await _recipient(request, entry_id)
        await rewards.withdraw_reward(request.library, saved)
        await request.reply(f"The reward for {named(saved.name)} is withdrawn.")

    @route("accept_reward")
    async def accept(self, request: Request, fight_id: str, entry_id: str, offer: str) -> None:
        saved, change = await rewards.accept_reward(request.library, int(entry_id), offer)
        unreached = unreached_text(await request.fight_updates.send(saved, change))
        await request.reply(*card(saved, f"The reward is on the sheet.\n{unreached}".strip()))

    @route("decline_reward")
    async def decline(self, request: Request, fight_id: str, entry_id: str, offer: str) -> None:
        await rewards.decline_reward(request.library, int(entry_id), offer)
        await request.reply("Declined. The sheet is as it was.")
