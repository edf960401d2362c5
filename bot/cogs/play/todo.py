from bot.framework.cog import Cog, command
from bot.framework.request import Request
from bot.services.fights.pending_waits import todo_entries
from bot.ui.private.todo import todo_messages


class Todo(Cog):
    @command("Show what you owe in every fight on this server")
    async def todo(self, request: Request) -> None:
        fights = await self.bot.records.open_for(request.guild_id, request.user)
        await request.reply(*todo_messages(todo_entries(request.user, fights)))
