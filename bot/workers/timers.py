import asyncio
import logging
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Final

import discord

from bot.framework.base_bot import BaseBot
from bot.framework.cog import Cog
from bot.services.deadlines.expiry import handle_due
from bot.services.deadlines.timers import Timer
from bot.services.fights.transaction import Transaction

log = logging.getLogger(__name__)

_RETRY_DATABASE: Final = timedelta(seconds=30)
_RETRY_FIGHT: Final = timedelta(minutes=15)
_BLIP: Final = timedelta(minutes=1)
_DEAD_AFTER: Final = timedelta(minutes=5)


class TimerWorker(Cog):
    """Sleeps until the earliest timer in the database, serves those due, and sleeps again."""

    def __init__(self, bot: BaseBot) -> None:
        super().__init__(bot)
        self._timers = bot.timers
        self._now = bot.referee.clock
        self._alarm: asyncio.TimerHandle | None = None
        self._alarm_at: datetime | None = None
        self._unserved_since: datetime | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._cut_off: set[int] = set()
        self._cut_off_at: datetime | None = None
        self._one_at_a_time = asyncio.Lock()

    async def cog_load(self) -> None:
        bot = self.bot
        bot.referee.outages = await bot.uptime.note_return(self._now(), bot.last_alive)
        bot.referee.listeners.append(self._on_commit)
        bot.health_checks.append(self.alive)

    async def cog_unload(self) -> None:
        bot = self.bot
        bot.referee.listeners.remove(self._on_commit)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._alarm:
            self._alarm.cancel()
        if bot.is_ready():
            await bot.uptime.note_stop(self._cut_off_at or self._now())

    @Cog.listener()
    async def on_ready(self) -> None:
        self._serve_now()

    @Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        """Nobody can answer while Discord is out of reach, so that counts as an outage too."""
        self._cut_off.add(shard_id)
        self._cut_off_at = self._cut_off_at or self._now()

    @Cog.listener("on_shard_connect")
    @Cog.listener("on_shard_resumed")
    async def on_shard_back(self, shard_id: int) -> None:
        self._cut_off.discard(shard_id)
        bot, since, now = self.bot, self._cut_off_at, self._now()
        if self._cut_off or since is None:
            return
        try:
            if now - since > _BLIP:
                bot.referee.outages = await bot.uptime.note_return(now, since)
        finally:
            if not self._cut_off:
                self._cut_off_at = None
                self._serve_now()

    def alive(self) -> bool:
        """False once an alarm has gone unserved for minutes, whatever the cause."""
        waiting_since = self._unserved_since or self._alarm_at
        return waiting_since is None or self._now() - waiting_since < _DEAD_AFTER

    def _on_commit(self, transaction: Transaction) -> None:
        if transaction.due_at:
            self._wake_by(transaction.due_at)

    def _wake_by(self, moment: datetime) -> None:
        moment = max(moment, self._now())
        if self._alarm_at and self._alarm_at <= moment:
            return
        if self._alarm:
            self._alarm.cancel()
        delay = (moment - self._now()).total_seconds()
        self._alarm = asyncio.get_running_loop().call_later(delay, self._serve_now)
        self._alarm_at = moment

    def _serve_now(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = self._alarm_at = None
        if self._cut_off_at:
            return
        self._unserved_since = self._unserved_since or self._now()
        task = asyncio.create_task(self._serve())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _serve(self) -> None:
        """One batch. Its alarm is set for at once if there may be more."""
        try:
            async with self._one_at_a_time:
                for timer in await self._timers.earliest():
                    if timer.due_at > self._now():
                        break
                    await self._serve_fight(timer)
                if upcoming := await self._timers.earliest():
                    self._wake_by(upcoming[0].due_at)
                self._unserved_since = None
        except Exception:
            log.exception("The timers cannot use the database, and will try again shortly")
            self._wake_by(self._now() + _RETRY_DATABASE)

    async def _serve_fight(self, timer: Timer) -> None:
        try:
            ruleset = self.bot.rulesets[timer.ruleset]
            locked = await self._is_locked(timer.channel_id)
            async with self.bot.referee.changing(ruleset, timer.id) as transaction:
                await handle_due(transaction, can_answer=not locked)
        except Exception:
            log.exception("The timer of fight %d failed, and is put off", timer.id)
            await self._timers.postpone(timer, self._now() + _RETRY_FIGHT)

    async def _is_locked(self, channel_id: int) -> bool:
        """The cache leaves out archived threads, which locked ones usually are."""
        channel: object = self.bot.get_channel(channel_id)
        with suppress(discord.HTTPException):
            channel = channel or await self.bot.fetch_channel(channel_id)
        return isinstance(channel, discord.Thread) and channel.locked
