"""People's rights over what is stored about them and their servers."""

from contextlib import suppress
from typing import Final

from discord import ButtonStyle

from bot.framework.cog import Cog, command, route
from bot.framework.request import Request
from bot.services.fights.journal import Entry, Tag
from bot.services.posting.posts import Post
from bot.services.privacy.forgetting import forget
from bot.services.privacy.server_data import count_data, delete_server, export_server
from bot.ui.message import Button, Message, Upload, custom_id
from rules.core.model.text import counted, mention
from rules.refusal import Refusal

_SECONDS_TO_CONFIRM: Final = 600
# A whole request may hold 25 MiB, whatever a boosted server allows for one file.
_LARGEST_FILE: Final = 8 * 2**20


async def _ask(request: Request, warning: str, label: str, action: str) -> None:
    asked_at = int(request.bot.referee.clock().timestamp())
    confirm = Button(label, custom_id(action, request.guild_id, asked_at), ButtonStyle.danger)
    await request.reply(Message.saying(warning, confirm))


def _require_fresh(request: Request, guild_id: str, asked_at: str) -> None:
    age = request.bot.referee.clock().timestamp() - int(asked_at)
    if age > _SECONDS_TO_CONFIRM or int(guild_id) != request.guild_id:
        raise Refusal("That button has expired, so nothing was done. Run the command again.")


class OwnData(Cog):
    @command("Delete everything that Riposte stores about you on this server. It asks first")
    async def forget(self, request: Request) -> None:
        warning = (
            "This deletes your characters, prep, drafts, settings and plans on this server, and "
            "takes your prose and your id out of its fights. It cannot be undone.\n"
            "A character who is in a fight stays there, played by the GM. A fight that you run "
            "goes to a co-GM, or waits for a server manager to name a GM. "
            "Messages already in Discord stay."
        )
        await _ask(request, warning, "Delete my data", "forget")

    @route("forget")
    async def forget_confirmed(self, request: Request, guild_id: str, asked_at: str) -> None:
        _require_fresh(request, guild_id, asked_at)
        await forget(self.bot.referee, self.bot.rulesets, request.guild_id, request.user)
        await request.reply("Your data on this server is deleted.")


class ServerData(Cog):
    group = "server"

    @command("Download everything that Riposte stores for this server (server managers)")
    async def export(self, request: Request) -> None:
        request.require_manager()
        warning = (
            "The export holds secrets: every GM's hidden NPCs, rolls and prep, and every "
            "player's plans and drafts, from private channels too. Each open fight is told that "
            "you took it. For one fight's story without spoilers, use /encounter log."
        )
        await _ask(request, warning, "Export, secrets and all", "export")

    @route("export")
    async def export_confirmed(self, request: Request, guild_id: str, asked_at: str) -> None:
        request.require_manager()
        _require_fresh(request, guild_id, asked_at)
        notice = f"{mention(request.user)} exported this server's data, with this fight's secrets."
        for row in await self.bot.referee.open_on(request.guild_id):
            # Its game may be uninstalled, or the fight deleted meanwhile.
            with suppress(Refusal):
                ruleset = self.bot.rulesets[row.ruleset]
                async with self.bot.referee.changing(ruleset, row.id) as transaction:
                    transaction.record(Entry(command=Tag.EXPORT), None)
                    transaction.post(Post(notice=notice))
        count, limit = 0, min(request.interaction.filesize_limit, _LARGEST_FILE)
        async for file in export_server(self.bot.db, request.guild_id, limit):
            count += 1
            upload = Upload(f"riposte-{request.guild_id}-{count}.jsonl.gz", file)
            await request.reply(Message(uploads=[upload]))
        await request.reply(f"That is all of it: {counted(count, 'file')} of gzipped JSON Lines.")

    @command("Delete everything that Riposte stores for this server (server managers)")
    async def delete(self, request: Request) -> None:
        request.require_manager()
        count = await count_data(self.bot.db, request.guild_id)
        warning = (
            f"This deletes {counted(count['fights'], 'fight')}, open or over, "
            f"{counted(count['library'], 'saved character or prep', 'saved characters and prep')}, "
            "and everyone's drafts and settings on this server. It cannot be undone; "
            "/server export saves a copy first. Messages already in Discord stay."
        )
        await _ask(request, warning, "Delete this server's data", "erase")

    @route("erase")
    async def delete_confirmed(self, request: Request, guild_id: str, asked_at: str) -> None:
        request.require_manager()
        _require_fresh(request, guild_id, asked_at)
        await delete_server(self.bot.db, request.guild_id)
        await request.reply("This server's data is deleted.")
