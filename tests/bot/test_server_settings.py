from datetime import timedelta

from rules.core.model.table_options import OnDeadline
from tests.support.venue import text


async def test_the_gm_role_limits_who_starts_a_fight(venue):
    async def may_start(person):
        reply = await person.slash(await venue.thread(), "encounter start", ruleset="brawl")
        return "You are the GM" in text(reply)

    role = venue.guild.create_role("Referees")
    dana = venue.guild.add_member(venue.env.create_user("dana"), roles=[role])
    assert "Manage Server" in text(await venue.slash(dana, "server gm-role", role=role))
    assert await may_start(venue.alice)
    await venue.slash(venue.manager, "server gm-role", role=role)
    assert [await may_start(p) for p in (venue.alice, dana, venue.manager)] == [False, True, True]
    assert f"<@&{role.id}>" in text(await venue.slash(venue.manager, "server settings"))
    await venue.slash(venue.manager, "server gm-role")
    assert await may_start(venue.alice)


async def test_new_fights_start_with_the_servers_defaults(venue):
    async def default(person, value):
        return text(await venue.slash(person, "server settings", name="turn deadline", value=value))

    assert "Manage Server" in await default(venue.gm, "1h")
    assert await venue.suggestions(venue.gm, "server settings", "name") == []
    assert "set to 36 hours" in await default(venue.manager, "1.5 days")
    assert "not a length of time" in await default(venue.manager, "24")
    assert "10 minutes" in await default(venue.manager, "1 min")
    panel = await venue.slash(venue.manager, "server settings")
    await venue.walk(venue.manager, panel, "On deadline", "pass")
    await venue.start(begin=False)
    table = (await venue.sitting()).fight.table
    assert (table.turn_deadline, table.on_deadline) == (timedelta(hours=36), OnDeadline.PASS)
