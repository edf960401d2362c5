import hashlib
import json
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import Any, Final

import discord
from discord import app_commands
from discord.ext import commands

from bot.registry import Registry
from bot.services.drafts import Drafts
from bot.services.fights.referee import Referee
from bot.services.rate_limit import RateLimit
from bot.services.shards import Shards
from bot.settings import Settings
from bot.storage.database import Database
from bot.storage.facts import recall, remember
from rules.dice import Dice

log = logging.getLogger(__name__)

_GROUPS: Final = {
    "encounter": "The fight in this channel",
    "npc": "The GM's combatants",
    "gm": "The GM's tools",
    "character": "Your characters on this server",
    "prep": "A GM's saved NPCs, groups and encounters",
    "server": "Settings and data for this server",
}

Handler = Callable[..., Awaitable[Any]]


class BaseBot(commands.AutoShardedBot):
    """The client, and what its cogs share."""

    def __init__(
        self, settings: Settings, dice: Dice, tree: type[app_commands.CommandTree]
    ) -> None:
        shards: dict[str, Any] = {"shard_ids": settings.shard_ids} if settings.shard_ids else {}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            tree_cls=tree,
            shard_count=settings.shard_count,
            **shards,
        )
        self.settings = settings
        self.own_shards = Shards(settings.shard_count, settings.shard_ids)
        self.rulesets = Registry()
        self.db = Database(settings.database_url)
        self.referee = Referee(self.db, dice, discord.utils.utcnow)
        self.drafts = Drafts(self.db, discord.utils.utcnow)
        self.rate_limit = RateLimit(discord.utils.utcnow)
        self.routes: dict[str, Handler] = {}
        """Buttons, menus and modals, by the action in their custom id."""
        self.panel_builders: dict[str, Handler] = {}
        self.health_checks: list[Callable[[], bool]] = []
        """The heartbeat stops while any of these is false."""
        self.last_alive: datetime | None = None
        """The previous run's last heartbeat, if it left one."""

    def slash_group(self, name: str) -> app_commands.Group:
        group = self.tree.get_command(name)
        if not isinstance(group, app_commands.Group):
            group = app_commands.Group(name=name, description=_GROUPS[name])
            self.tree.add_command(group)
        return group

    async def sync_commands(self) -> None:
        """Only when they have changed, since Discord limits how often."""
        described = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, described]).encode()).hexdigest()
        if await recall(self.db, "commands") != digest or not await self.tree.fetch_commands():
            await self.tree.sync()
            await remember(self.db, "commands", digest)
            log.info("Synced %d commands", len(described))

    async def close(self) -> None:
        await super().close()
        await self.db.close()
