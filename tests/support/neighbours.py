"""A second server on the same bot, and which rows are whose."""

from copy import copy

from bot.framework.permissions import NEEDED
from bot.ui.message import Button, Message
from tests.support.bot_harness import controls


async def neighbour_of(harness):
    """The same people are there, so only the server tells the two apart."""
    other = copy(harness)
    other.guild = harness.env.create_guild("Neighbours")
    other.channel = other.guild.create_text_channel("arena")
    for name in ("gm", "alice", "bob", "carol"):
        setattr(other, name, other.guild.add_member(getattr(harness, name).user))
    other.grant(NEEDED)
    await harness.env.settle()
    return other


def owned_by(stored, guild_id):
    fights = {row["id"] for row in stored["fights"] if row["guild_id"] == guild_id}
    return {
        table: [r for r in rows if r.get("guild_id") == guild_id or r.get("fight_id") in fights]
        for table, rows in stored.items()
    }


def ids_on(thing):
    return [control.custom_id for _, control in controls(thing)]


async def press(harness, person, button):
    """A click on a button with this id, wherever the id came from."""
    channel = harness.bot.get_partial_messageable(harness.channel.id)
    message = await channel.send(**Message.saying("Bait", Button("Press", button)).to_send())
    return await person.click(message, custom_id=button)
