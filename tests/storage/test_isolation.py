"""No server reads or changes another's data, even for a person who has every right on both."""

import inspect

import discord

from bot.cogs.support.cog import route
from bot.ui.message import custom_id, text_modal
from tests.storage.databases import contents, sqlite_only
from tests.storage.neighbours import ids_on, neighbour_of, owned_by, press
from tests.support.venue import text

PRIVATE = ("Closing Time", "Regular", "Barkeep", "Heirloom", "Hush")


@route("bait", opens_modal=True)
async def show_modal(visit, modal_id):
    await visit.interaction.response.send_modal(text_modal("Bait", modal_id, "Text", long=True))


@sqlite_only
async def test_ids_from_another_server_lead_nowhere(venue):
    gm = venue.gm
    await venue.start()
    shown = [
        await venue.slash(gm, "character create", name="Heirloom", ruleset="brawl"),
        await venue.slash(gm, "declare", action="punch", target="Barkeep", text="Hush one."),
        await venue.slash(gm, "plan", character="Regular 2", text="Hush two."),
        await venue.slash(gm, "gm undo"),
        await venue.slash(gm, "forget"),
        await venue.slash(venue.manager, "server delete"),
        await venue.slash(venue.manager, "server export"),
        venue.posts,
    ]
    other = await neighbour_of(venue)
    role = other.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    venue.env.backend.get_guild(other.guild.id).members[gm.id].role_ids.append(role.id)
    before = await contents(venue.bot.db)
    ids = {
        "draft_id": before["drafts"][-1]["id"],
        "entry_id": before["library"][-1]["id"],
        "fight_id": before["fights"][0]["id"],
        "guild_id": venue.guild.id,
        "message_id": before["voiced"][0]["message_id"],
    }
    # Every route that there is, with this server's ids; then the real buttons that it was shown.
    forged = {
        custom_id(action, *(ids.get(name, 1) for name in list(parameters)[1:])): handler.opens_modal
        for action, handler in venue.bot.routes.items()
        for parameters in [inspect.signature(handler).parameters]
    }
    # A modal's submit reaches a button's handler too, but a click would not reach a modal's.
    venue.bot.routes["bait"] = show_modal
    buttons = [id if direct else custom_id("bait", id) for id, direct in forged.items()]
    buttons += [button for thing in shown for button in ids_on(thing)]

    replies = []
    for button in dict.fromkeys(buttons):
        reply = await press(other, other.gm, button)
        if reply.modal:
            replies.append(str(reply.modal))
            reply = await other.write(other.gm, reply, "Overwritten")
        replies.append(text(reply))
    for command, options in {
        "encounter log": {"fight": f"f:{ids['fight_id']}"},
        "encounter status": {},
        "character list": {},
        "character show": {},
        "todo": {},
    }.items():
        replies.append(text(await other.slash(other.gm, command, **options)))
    replies += await other.suggestions(other.gm, "encounter log", "fight")
    replies += await other.suggestions(other.gm, "character show", "character")

    assert len(replies) > len(venue.bot.routes)
    assert [reply for reply in replies if any(word in reply for word in PRIVATE)] == []
    assert owned_by(await contents(venue.bot.db), venue.guild.id) == before
