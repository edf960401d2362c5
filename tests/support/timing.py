"""Letting time pass at a venue, and reading its clocks and pings."""

from datetime import timedelta

from tests.support.venue import messages_of


async def hours_pass(venue, hours):
    """Returns what was posted meanwhile."""
    before = len(venue.posts)
    await venue.env.advance_time(hours * 3600)
    return venue.posts[before:]


async def due_in(venue):
    """Hours until the first deadline, to the nearest tenth."""
    referee = venue.bot.referee
    row = await referee.latest_in(venue.guild.id, venue.channel.id)
    clocks = referee.load(row, venue.bot.rulesets[row.ruleset]).desk.clocks
    due = min(clock.due for clock in clocks.values())
    return round((due - venue.env.now()) / timedelta(hours=1), 1)


def pinged(venue, thing):
    """SimCord's own `mentions` lists everyone named, whether or not the bot allowed the ping."""
    sent = [r.json for r in venue.env.http_requests if r.method == "POST" and r.json]
    allowed = {
        body["content"]: [int(user) for user in body["allowed_mentions"].get("users", ())]
        for body in sent
        if "content" in body and "allowed_mentions" in body
    }
    return [
        user.id
        for message in messages_of(thing)
        for user in message.mentions
        if user.id in allowed[message.content]
    ]
