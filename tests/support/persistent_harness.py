"""A simulated server with the same ids in every process, so that a database can outlive one."""

from itertools import count
from unittest.mock import patch

import simcord

from bot.framework.permissions import NEEDED
from tests.support.bot_harness import BotHarness

_FIRST_ID = 10**17


class PersistentHarness(BotHarness):
    """It stands before the bot starts, as Discord does, so unsent posts find their channel."""

    def __init__(self, database_url, *, run=0, **settings):
        super().__init__(database_url, **settings)
        self._run = run

    async def __aenter__(self):
        self.env = env = simcord.Env(self.bot, settle_timeout=30)
        # SimCord's clock always starts at one moment, so its interaction ids would repeat.
        env.backend.advance_clock(60 * self._run)
        self.guild = guild = self._numbered(0, env.create_guild, "Lasting")
        self.channels = [
            self._numbered(1 + n, guild.create_text_channel, f"arena-{n}") for n in range(4)
        ]
        self.channel = self.channels[0]
        self.people = [
            guild.add_member(self._numbered(10 + n, env.create_user, name))
            for n, name in enumerate(("gm", "alice", "bob", "carol"))
        ]
        self.gm, self.alice, self.bob, self.carol = self.people
        self.grant(NEEDED)
        await env.start()
        await env.settle()
        return self

    def _numbered(self, number, create, name):
        ids = count(_FIRST_ID + 1000 * number)
        with patch.object(self.env.backend, "snowflake", ids.__next__):
            return create(name)

    def person(self, user):
        return next(person for person in self.people if person.id == user)
