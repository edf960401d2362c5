from bot.cogs.support.absences import own_fights
from bot.cogs.support.cog import Cog, command
from bot.cogs.support.visit import Visit
from bot.services.owing import errands_of
from bot.ui.todo import todo_messages


class Todo(Cog):
    @command("Show what you owe in every fight on this server")
    async def todo(self, visit: Visit) -> None:
        await visit.reply(*todo_messages(errands_of(visit.user, await own_fights(visit))))
