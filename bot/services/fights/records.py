"""Reading what is stored about fights, outside any transaction."""

from bot.services.fights.declared_prose import declared_prose
from bot.services.fights.journal import read_journal
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.referee import Referee
from bot.services.fights.undo_points import UndoPoint, undo_points_of
from bot.services.games import Games
from rules.core.access.projection import project_events
from rules.core.engine.waits import Wait
from rules.core.model.events import Event


class FightRecords:
    def __init__(self, referee: Referee, games: Games) -> None:
        self._referee, self._games = referee, games

    async def open_for(self, guild_id: int, user: int) -> list[LoadedFight]:
        """The open fights that may concern the user, less those whose game is not installed."""
        installed = {ruleset.id: ruleset for ruleset in self._games}
        return [
            self._referee.load(stored, installed[stored.ruleset])
            for stored in await self._referee.open_on(guild_id, user)
            if stored.ruleset in installed
        ]

    async def undo_points(self, fight_id: int) -> list[UndoPoint]:
        async with self._referee.db.read() as connection:
            return await undo_points_of(connection, fight_id)

    async def declared_prose(self, fight_id: int, wait: Wait) -> str:
        return await declared_prose(self._referee.db, fight_id, wait)

    async def events_for_gm(self, fight_id: int, version: int) -> list[Event]:
        (line,) = await read_journal(self._referee.db, fight_id, version)
        return project_events(line.entry.events, gm=True)
