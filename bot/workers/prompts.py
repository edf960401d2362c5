"""Keeping one live prompt below a fight's last post, and removing those that are answered."""

import asyncio
import logging

import discord

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.posting.live_prompt import LivePrompt, live_prompt
from bot.services.posting.outbox import Outbox, PostedPrompt, PostedPrompts, StaleFight
from bot.ui.channel.prompt import bare_prompt, prompt_message, waiting_line
from bot.ui.channel.standings import with_map
from bot.ui.message import Menu, Message
from bot.workers.messages import NEVER_SENDABLE, UNKNOWN_MESSAGE, delete, digest_of, edited
from rules.core.model.encounter import Phase

log = logging.getLogger(__name__)


class PromptUpdate:
    """Every request can be repeated, so one that fails or is cut short is simply run again."""

    def __init__(
        self,
        outbox: Outbox,
        channel: discord.PartialMessageable,
        loaded: LoadedFight,
        stale: StaleFight,
    ) -> None:
        self._outbox, self._channel, self._loaded = outbox, channel, loaded
        self._posted = stale.prompts.model_copy(deep=True)
        self._recorded: PostedPrompts = stale.prompts
        self._tracker_id = stale.tracker_id or 0
        asked = loaded.bookkeeping.asked
        self._pings = {user: each.ping for user, each in asked.items() if each.ping}

    async def run(self) -> None:
        prompt = live_prompt(self._loaded)
        if not (prompt and await self._kept_in_place(prompt)):
            await self._retire(self._posted.messages, prompt)
            if prompt:
                await self._send(prompt)
        await self._record()

    async def _kept_in_place(self, prompt: LivePrompt) -> bool:
        """The latest prompt will do, edited, while nothing is below it and nobody needs a ping."""
        if not self._posted.messages or self._unpinged():
            return False
        *earlier, latest = self._posted.messages
        last_post = self._loaded.bookkeeping.last_post
        if latest.follows != last_post or latest.message_id < self._tracker_id:
            return False
        message = prompt_message(self._loaded.id, prompt)
        if (digest := digest_of(message, prompt.summary)) != latest.digest:
            if not await edited(self._channel, latest.message_id, await _mapped(message, prompt)):
                return False
            latest.digest = digest
        await self._retire(earlier, prompt)
        return True

    async def _retire(self, messages: list[PostedPrompt], prompt: LivePrompt | None) -> None:
        """Deleting a message takes its ping back, so it stays for those who have yet to answer."""
        for posted in list(messages):
            users = [user for user, ping in self._pings.items() if ping in posted.pings]
            if not (users and prompt):
                await delete(self._channel, posted.message_id)
                self._posted.messages.remove(posted)
                continue
            line = waiting_line(prompt, users)
            if digest_of(line) != posted.digest:
                await edited(self._channel, posted.message_id, line)
            posted.digest, posted.follows = digest_of(line), None

    async def _send(self, prompt: LivePrompt) -> None:
        message, pings = prompt_message(self._loaded.id, prompt), self._unpinged()
        message.pings, digest = list(pings), digest_of(message, prompt.summary)
        try:
            message_id = await self._send_anew(await _mapped(message, prompt))
        except discord.HTTPException as error:
            if error.code not in NEVER_SENDABLE:
                raise
            log.warning("Discord refused a prompt in channel %d: %s", self._channel.id, error)
            message_id = await self._send_anew(bare_prompt(self._loaded.id, list(pings)))
        self._posted.messages.append(
            PostedPrompt(
                message_id=message_id,
                pings=sorted(set(pings.values())),
                digest=digest,
                follows=self._loaded.bookkeeping.last_post,
            )
        )

    async def _send_anew(self, message: Message) -> int:
        """An attempt that seemed to fail may have arrived. Its nonce then leads to that message."""
        sent = None
        try:
            sent = await self._send_with_next_nonce(message)
        except discord.NotFound as error:
            if error.code != UNKNOWN_MESSAGE:
                raise
        if sent and _has_buttons_of(sent, message):
            return sent.id
        if sent:
            await delete(self._channel, sent.id)
        await self._record()
        return (await self._send_with_next_nonce(message)).id

    async def _send_with_next_nonce(self, message: Message) -> discord.Message:
        nonce = f"p{self._loaded.id:x}.{self._posted.sent:x}"
        self._posted.sent += 1
        return await self._channel.send(**message.to_send(), nonce=nonce)

    def _unpinged(self) -> dict[int, int]:
        delivered = {ping for posted in self._posted.messages for ping in posted.pings}
        return {user: ping for user, ping in self._pings.items() if ping not in delivered}

    async def _record(self) -> None:
        if self._posted != self._recorded:
            await self._outbox.mark_prompted(self._loaded.id, self._posted)


async def _mapped(message: Message, prompt: LivePrompt) -> Message:
    if prompt.summary.board and prompt.summary.phase is Phase.ACTIVE:
        await asyncio.to_thread(with_map, message, prompt.summary)
    return message


def _has_buttons_of(sent: discord.Message, message: Message) -> bool:
    rows = (row for row in sent.components if isinstance(row, discord.ActionRow))
    wanted = [button.id for row in message.rows if not isinstance(row, Menu) for button in row]
    return [control.custom_id for row in rows for control in row.children] == wanted
