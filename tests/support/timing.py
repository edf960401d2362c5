"""Letting time pass in a harness, and reading its clocks and pings."""

from datetime import timedelta

from bot.demo.controls import card_text
from tests.support.bot_harness import messages_of


async def hours_pass(harness, hours):
    """Returns what was posted meanwhile, and is still there."""
    before = harness.posts[-1]
    await harness.env.advance_time(hours * 3600)
    return harness.posts_after(before)


async def due_in(harness):
    """Hours until the first deadline, to the nearest tenth."""
    referee = harness.bot.referee
    row = await referee.latest_in(harness.guild.id, harness.channel.id)
    clocks = referee.load(row, harness.bot.rulesets[row.ruleset]).bookkeeping.clocks
    due = min(clock.due for clock in clocks.values())
    return round((due - harness.env.now()) / timedelta(hours=1), 1)


def pinged(harness, thing):
    """SimCord's own `mentions` lists everyone named, whether or not the bot allowed the ping."""
    sent = [r.json for r in harness.env.http_requests if r.method == "POST" and r.json]
    allowed = {
        words_sent(body): [int(user) for user in body["allowed_mentions"].get("users", ())]
        for body in sent
        if "allowed_mentions" in body
    }
    return [
        user.id
        for message in messages_of(thing)
        for user in message.mentions
        if user.id in allowed.get(message.content or card_text(message), ())
    ]


def pings_sent(harness, person):
    bodies = (request.json for request in harness.env.http_requests if request.method == "POST")
    allowed = (body.get("allowed_mentions", {}).get("users", ()) for body in bodies if body)
    return sum(person.id in map(int, users) for users in allowed)


def words_sent(body):
    """The content of a request's body, or else the text of its card."""
    inner = (words_sent(part) for part in body.get("components") or ())
    return body.get("content") or "\n".join(filter(None, inner))
