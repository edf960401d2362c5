"""People's rights over what is stored about them and their servers."""

from contextlib import suppress
from typing import Final

from discord import ButtonStyle

from bot.cogs.support.cog import Cog, command, route
from bot.cogs.support.visit import Visit
from bot.services.forgetting import forget
from bot.services.journal import Entry, Tag
from bot.services.posts import Post
from bot.services.server_data import count_data, delete_server, export_server
from bot.ui.message import Button, Message, Upload, custom_id
from rules.core.model.text import counted, mention
from rules.refusal import Refusal

_SECONDS_TO_CONFIRM: Final = 600
# A whole request may hold 25 MiB, whatever a boosted server allows for one file.
_LARGEST_FILE: Final = 8 * 2**20


async def _ask(visit: Visit, warning: str, label: str, action: str) -> None:
    asked_at = int(visit.bot.referee.clock().timestamp())
    confirm = Button(label, custom_id(action, visit.guild_id, asked_at), ButtonStyle.danger)
    await visit.reply(Message.saying(warning, confirm))


def _require_fresh(visit: Visit, guild_id: str, asked_at: str) -> None:
    age = visit.bot.referee.clock().timestamp() - int(asked_at)
    if age > _SECONDS_TO_CONFIRM or int(guild_id) != visit.guild_id:
        raise Refusal("That button has expired, so nothing was done. Run the command again.")


class OwnData(Cog):
    @command("Delete everything that Riposte stores about you on this server. It asks first")
    async def forget(self, visit: Visit) -> None:
        warning = (
            "This deletes your characters, prep, drafts, settings and plans on this server, and "
            "takes your prose and your id out of its fights. It cannot be undone.\n"
            "A character who is in a fight stays there, played by the GM. A fight that you run "
            "goes to a co-GM, or waits for a server manager to name a GM. "
            "Messages already in Discord stay."
        )
        await _ask(visit, warning, "Delete my data", "forget")

    @route("forget")
    async def forget_confirmed(self, visit: Visit, guild_id: str, asked_at: str) -> None:
        _require_fresh(visit, guild_id, asked_at)
        await forget(self.bot.referee, self.bot.rulesets, visit.guild_id, visit.user)
        await visit.reply("Your data on this server is deleted.")


class ServerData(Cog):
    group = "server"

    @command("Download everything that Riposte stores for this server (server managers)")
    async def export(self, visit: Visit) -> None:
        visit.require_manager()
        warning = (
            "The export holds secrets: every GM's hidden NPCs, rolls and prep, and every "
            "player's plans and drafts, from private channels too. Each open fight is told that "
            "you took it. For one fight's story without spoilers, use /encounter log."
        )
        await _ask(visit, warning, "Export, secrets and all", "export")

    @route("export")
    async def export_confirmed(self, visit: Visit, guild_id: str, asked_at: str) -> None:
        visit.require_manager()
        _require_fresh(visit, guild_id, asked_at)
        notice = f"{mention(visit.user)} exported this server's data, with this fight's secrets."
        for row in await self.bot.referee.open_on(visit.guild_id):
            # Its game may be uninstalled, or the fight deleted meanwhile.
            with suppress(Refusal):
                ruleset = self.bot.rulesets[row.ruleset]
                async with self.bot.referee.changing(ruleset, row.id) as transaction:
                    transaction.record(Entry(command=Tag.EXPORT), None)
                    transaction.post(Post(notice=notice))
        count, limit = 0, min(visit.interaction.filesize_limit, _LARGEST_FILE)
        async for file in export_server(self.bot.db, visit.guild_id, limit):
            count += 1
            upload = Upload(f"riposte-{visit.guild_id}-{count}.jsonl.gz", file)
            await visit.reply(Message(uploads=[upload]))
        await visit.reply(f"That is all of it: {counted(count, 'file')} of gzipped JSON Lines.")

    @command("Delete everything that Riposte stores for this server (server managers)")
    async def delete(self, visit: Visit) -> None:
        visit.require_manager()
        count = await count_data(self.bot.db, visit.guild_id)
        warning = (
            f"This deletes {counted(count['fights'], 'fight')}, open or over, "
            f"{counted(count['library'], 'saved character or prep', 'saved characters and prep')}, "
            "and everyone's drafts and settings on this server. It cannot be undone; "
            "/server export saves a copy first. Messages already in Discord stay."
        )
        await _ask(visit, warning, "Delete this server's data", "erase")

    @route("erase")
    async def delete_confirmed(self, visit: Visit, guild_id: str, asked_at: str) -> None:
        visit.require_manager()
        _require_fresh(visit, guild_id, asked_at)
        await delete_server(self.bot.db, visit.guild_id)
        await visit.reply("This server's data is deleted.")
