import importlib
import pkgutil
from random import SystemRandom

from discord.ext import commands

from bot import cogs, framework, workers
from bot.framework.base_bot import BaseBot
from bot.framework.cog import Cog
from bot.framework.tree import Tree
from bot.settings import Settings
from rules.dice import Dice, RandomDice


def create_bot() -> commands.AutoShardedBot:
    """The unstarted bot, set up from the environment. It needs no token until it connects."""
    return Riposte(Settings(), RandomDice(SystemRandom()))


class Riposte(BaseBot):
    def __init__(self, settings: Settings, dice: Dice) -> None:
        super().__init__(settings, dice, Tree)

    async def setup_hook(self) -> None:
        await self.prepare()
        await self.sync_commands()

    async def prepare(self) -> None:
        """All of starting that needs no Discord."""
        await self.db.migrate(self.settings.backup_dir)
        for package in (framework, workers, cogs):
            for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
                importlib.import_module(module.name)
        # Grouped cogs go first, so that their commands never pass through a name in use.
        for cog in sorted(Cog.__subclasses__(), key=lambda cog: (not cog.group, cog.__name__)):
            await cog(self).install()
