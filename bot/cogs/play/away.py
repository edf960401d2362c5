import discord
from discord import app_commands

from bot.cogs.shared.absences import own_fights, set_away
from bot.framework import autocomplete
from bot.framework.cog import Cog, command, route
from bot.framework.request import Request, person
from bot.services.deadlines.players import Away, Player, change_player, read_players
from bot.services.deadlines.typed_times import read_quiet_hours, read_return, read_zone, zones
from bot.ui.private.absences import away_message, quiet_message
from rules.core.forms.names import fold
from rules.core.model.text import mention, one_line
from rules.refusal import Refusal

Typed = app_commands.Range[str, 1, 60]


@autocomplete.suggester
async def _zones(request: Request) -> autocomplete.Suggestions:
    return [(zone, zone) for zone in zones()]


class Absences(Cog):
    @command(
        "Have your characters played for you until you are back, in every fight on this server",
        until="A date or a length of time: Friday, 14 March, 3 days. “now” ends it",
        stand_in="Who plays for you. Leave it out for autopilot",
    )
    @app_commands.rename(stand_in="stand-in")
    async def away(
        self, request: Request, until: Typed | None = None, stand_in: discord.Member | None = None
    ) -> None:
        if until and fold(until) in ("now", "off", "back"):
            await self.end_absence(request)
            return
        now, player = self.bot.referee.clock(), await self._player(request, request.user)
        current = player.away_at(now)
        if until:
            ends = read_return(one_line(until), player.local(now))
        elif current:
            ends = current.until
        else:
            raise Refusal("You are not away. To be, say until when: /away until:Friday, or 3 days.")
        away = current
        if until or stand_in or not away:
            away = Away(until=ends, stand_in=stand_in and await self._stand_in(request, stand_in))
            await set_away(request, away)
        await request.reply(away_message(away, await _notes(request, player)))

    @route("home")
    async def end_absence(self, request: Request) -> None:
        was_away = (await self._player(request, request.user)).away_at(self.bot.referee.clock())
        await set_away(request, None)
        await request.reply(
            "Welcome back. /todo shows what is open." if was_away else "You are not away."
        )

    @command(
        "Set the hours in which reminders wait, and your time zone",
        hours="Such as 22-8, or 11pm to 7am, or off",
        zone="Your time zone: type a large city near you",
    )
    @app_commands.autocomplete(zone=_zones)
    async def quiet(
        self, request: Request, hours: Typed | None = None, zone: Typed | None = None
    ) -> None:
        changes: dict[str, object] = {"zone": read_zone(one_line(zone))} if zone else {}
        if hours:
            changes["quiet"] = read_quiet_hours(one_line(hours))
        async with self.bot.db.write() as connection:
            player = await change_player(connection, request.guild_id, request.user, **changes)
            if player.quiet and not player.zone:
                raise Refusal("Discord does not tell me your time zone. Give “zone” as well.")
        await request.reply(quiet_message(player))

    async def _player(self, request: Request, user: int) -> Player:
        async with self.bot.db.read() as connection:
            return (await read_players(connection, request.guild_id, [user]))[user]

    async def _stand_in(self, request: Request, member: discord.Member) -> int:
        user = person(member)
        if user == request.user:
            raise Refusal("You cannot stand in for yourself. Leave that out for autopilot.")
        if (await self._player(request, user)).away_at(self.bot.referee.clock()):
            raise Refusal(f"{mention(user)} is away too. Name someone else, or use autopilot.")
        return user


async def _notes(request: Request, player: Player) -> list[str]:
    fights = await own_fights(request)
    notes = [] if player.zone else ["Dates are read in UTC until you set `/quiet zone`."]
    if any(loaded.fight.gm == request.user for loaded in fights):
        notes.append("This does not cover you as GM: use `/gm co-gm` or `/encounter pause`.")
    if any(request.user in loaded.bookkeeping.stand_ins.values() for loaded in fights):
        notes.append("You are someone's stand-in, and their turns still come to you.")
    return notes
