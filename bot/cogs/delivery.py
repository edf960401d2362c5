import asyncio
import logging
from dataclasses import dataclass
from typing import Final

import aiohttp
import discord

from bot.cogs.support.cog import Cog
from bot.cogs.support.courier import Courier
from bot.cogs.support.host import Host
from bot.cogs.support.permissions import MissingPermission
from bot.services.outbox import Outbox
from bot.services.transaction import Transaction

log = logging.getLogger(__name__)

_FIRST_RETRY: Final = 10
_LONGEST_RETRY: Final = 3600
_UNKNOWN_CHANNEL: Final = 10003
_EXPECTED: Final = (discord.HTTPException, aiohttp.ClientError, OSError, MissingPermission)


@dataclass
class _Lane:
    """One channel's deliveries. It exists only while that channel is behind."""

    task: asyncio.Task[None] | None = None
    retry: asyncio.TimerHandle | None = None
    more: bool = False
    failures: int = 0


class Delivery(Cog):
    """Empties the outbox. Each channel has its own task, so a stuck one delays no other."""

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._outbox = Outbox(bot.db, bot.own_shards)
        self._courier = Courier(bot, self._outbox)
        self._lanes: dict[int, _Lane] = {}

    async def cog_load(self) -> None:
        self.bot.referee.listeners.append(self._on_commit)

    async def cog_unload(self) -> None:
        self.bot.referee.listeners.remove(self._on_commit)
        tasks = [lane.task for lane in self._lanes.values() if lane.task]
        for task in tasks:
            task.cancel()
        for lane in self._lanes.values():
            if lane.retry:
                lane.retry.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @Cog.listener()
    async def on_ready(self) -> None:
        for channel_id in await self._outbox.channels_behind():
            self.wake(channel_id)

    @Cog.listener("on_raw_thread_update")
    async def thread_may_be_unlocked(self, payload: discord.RawThreadUpdateEvent) -> None:
        if payload.thread_id in self._lanes:
            self.wake(payload.thread_id)

    @Cog.listener("on_guild_channel_update")
    @Cog.listener("on_guild_role_update")
    @Cog.listener("on_member_update")
    async def permissions_may_be_granted(self, _: object, changed: discord.Role) -> None:
        await self.retry_in(changed.guild)

    @Cog.listener("on_guild_join")
    async def retry_in(self, guild: discord.Guild) -> None:
        for channel_id in list(self._lanes):
            if guild.get_channel_or_thread(channel_id):
                self.wake(channel_id)

    def _on_commit(self, transaction: Transaction) -> None:
        self.wake(transaction.sitting.channel_id)

    def wake(self, channel_id: int) -> None:
        lane = self._lanes.setdefault(channel_id, _Lane())
        lane.more = True
        if lane.retry:
            lane.retry.cancel()
        if lane.task is None:
            lane.task = asyncio.create_task(self._drain(channel_id, lane))

    async def _drain(self, channel_id: int, lane: _Lane) -> None:
        try:
            while lane.more:
                lane.more = False
                await self._deliver(channel_id)
        except Exception as error:
            delay = min(_FIRST_RETRY * 2**lane.failures, _LONGEST_RETRY)
            expected = isinstance(error, _EXPECTED)
            log.log(
                logging.WARNING if expected else logging.ERROR,
                "Posts for channel %d are kept, to try again in %d s: %s",
                *(channel_id, delay, error),
                exc_info=not expected,
            )
            lane.task, lane.failures = None, lane.failures + 1
            lane.retry = asyncio.get_running_loop().call_later(delay, self.wake, channel_id)
        else:
            del self._lanes[channel_id]

    async def _deliver(self, channel_id: int) -> None:
        try:
            await self._courier.deliver(channel_id)
        except discord.NotFound as error:
            if error.code != _UNKNOWN_CHANNEL:
                raise
            log.warning("Channel %d is gone; its fights are kept, its posts dropped", channel_id)
            await self._outbox.abandon(channel_id)
