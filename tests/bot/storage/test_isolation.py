"""No server reads or changes another's data, even for a person who has every right on both."""

import inspect

import discord

from bot.framework.cog import route
from bot.ui.message import custom_id, text_modal
from tests.support.bot_harness import text
from tests.support.databases import contents, sqlite_only
from tests.support.neighbours import ids_on, neighbour_of, owned_by, press

PRIVATE = ("Closing Time", "Regular", "Barkeep", "Heirloom", "Hush")


@route("bait", opens_modal=True)
async def show_modal(visit, modal_id):
    await visit.interaction.response.send_modal(text_modal("Bait", modal_id, "Text", long=True))


@sqlite_only
async def test_ids_from_another_server_lead_nowhere(harness):
    gm = harness.gm
    await harness.start()
    shown = [
        await harness.slash(gm, "character create", name="Heirloom", ruleset="brawl"),
        await harness.slash(gm, "declare", action="punch", target="Barkeep", text="Hush one."),
        await harness.slash(gm, "plan", character="Regular 2", text="Hush two."),
        await harness.slash(gm, "gm set", who="Regular"),
        await harness.slash(gm, "gm undo"),
        await harness.slash(gm, "forget"),
        await harness.slash(harness.manager, "server delete"),
        await harness.slash(harness.manager, "server export"),
        harness.posts,
    ]
    other = await neighbour_of(harness)
    role = other.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    harness.env.backend.get_guild(other.guild.id).members[gm.id].role_ids.append(role.id)
    before = await contents(harness.bot.db)
    ids = {
        "address": before["library"][-1]["id"],
        "draft_id": before["drafts"][-1]["id"],
        "ticket": before["drafts"][-1]["id"],
        "entry_id": before["library"][-1]["id"],
        "fight_id": before["fights"][0]["id"],
        "guild_id": harness.guild.id,
        "message_id": before["voiced"][0]["message_id"],
    }
    # Every route that there is, with this server's ids; then the real buttons that it was shown.
    forged = {
        custom_id(action, *(ids.get(name, 1) for name in list(parameters)[1:])): handler.opens_modal
        for action, handler in harness.bot.routes.items()
        for parameters in [inspect.signature(handler).parameters]
    }
    # A modal's submit reaches a button's handler too, but a click would not reach a modal's.
    harness.bot.routes["bait"] = show_modal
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

    assert len(replies) > len(harness.bot.routes)
    assert [reply for reply in replies if any(word in reply for word in PRIVATE)] == []
    assert owned_by(await contents(harness.bot.db), harness.guild.id) == before
