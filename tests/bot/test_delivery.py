"""Discord failing in each of its ways loses nothing, and holds up nobody else."""

import re

import pytest
from sqlalchemy import event, func, select, update

from bot.services.allowance import MOST_REQUESTS
from bot.storage.tables import outbox
from tests.support.venue import Venue, buttons, text

SEND, EDIT = "/channels/*/messages", "/channels/*/messages/*"


def trackers(venue):
    return [message for message in venue.posts if "· GM <@" in text(message)]


async def unsent(venue):
    async with venue.bot.db.read() as connection:
        return await connection.scalar(select(func.count()).select_from(outbox))


async def both_wait(venue):
    await venue.slash(venue.alice, "declare", action="wait")
    await venue.slash(venue.bob, "declare", action="wait")


def waited_in_order(venue):
    return re.findall(r"\*\*(Barkeep|Cook)\*\* waits", text(venue.posts)) == ["Barkeep", "Cook"]


@pytest.mark.parametrize(
    ("status", "code"),
    [(503, 0), (429, 0), (403, 50001), (403, 160005)],
    ids=["server error", "rate limit", "removed from the server", "locked thread"],
)
async def test_posts_wait_out_a_failure_and_a_restart(venue, status, code):
    await venue.brawl()
    venue.env.inject_error("POST", SEND, status=status, code=code, times=4)
    await both_wait(venue)
    await venue.restart()
    assert await unsent(venue) == 2
    await venue.env.advance_time(60)
    assert waited_in_order(venue)
    assert await unsent(venue) == 0


async def test_a_timeout_is_retried(venue, monkeypatch):
    await venue.brawl()

    async def time_out(*_, **__):
        raise TimeoutError

    with monkeypatch.context() as patch:
        patch.setattr(venue.bot.http, "send_message", time_out)
        await both_wait(venue)
    await venue.env.advance_time(60)
    assert waited_in_order(venue)


async def test_a_stuck_channel_delays_no_other(venue):
    await venue.brawl()
    venue.env.inject_error("POST", f"/channels/{venue.channel.id}/messages", times=None)
    await both_wait(venue)
    other = venue.guild.create_text_channel("other")
    await venue.gm.slash(other, "encounter start", ruleset="brawl", title="Elsewhere")
    assert "Elsewhere" in text(other.pinned_messages())


async def test_a_post_that_can_never_be_sent_blocks_none_behind_it(venue):
    await venue.brawl()
    venue.env.inject_error("POST", SEND, status=400, code=200000)
    await both_wait(venue)
    assert "could not be shown" in text(venue.posts)
    assert "**Cook** waits" in text(venue.posts)


async def test_an_unreadable_post_blocks_none_behind_it(venue, caplog):
    await venue.brawl()
    venue.env.inject_error("POST", SEND)
    await venue.slash(venue.alice, "declare", action="wait")
    async with venue.bot.db.write() as connection:
        await connection.execute(update(outbox).values(post="{"))
    await venue.slash(venue.bob, "declare", action="wait")
    assert "**Cook** waits" in text(venue.posts)
    assert "cannot be shown" in caplog.text
    caplog.clear()


async def test_a_deleted_channel_keeps_its_fight_and_stops_trying(venue):
    await venue.brawl()
    venue.env.inject_error("POST", SEND)
    await venue.slash(venue.alice, "declare", action="wait")
    venue.env.backend.delete_channel(venue.channel.id)
    await venue.env.advance_time(60)
    assert await unsent(venue) == 0
    assert await venue.waiting() == [("Cook", "declare")]


@pytest.mark.parametrize(
    ("flag", "name"),
    [
        ("view_channel", "View Channel"),
        ("send_messages", "Send Messages"),
        ("embed_links", "Embed Links"),
        ("attach_files", "Attach Files"),
    ],
)
async def test_a_lost_permission_is_named_and_loses_nothing(venue, flag, name):
    await venue.brawl()
    await venue.deny(flag)
    assert f"I lack {name} here" in text(await venue.slash(venue.alice, "declare", action="wait"))
    await venue.slash(venue.bob, "declare", action="wait")
    assert await unsent(venue) == 2
    await venue.deny()
    assert waited_in_order(venue)


async def test_a_thread_names_its_own_permission(venue):
    thread = await venue.thread()
    await venue.deny("send_messages_in_threads")
    reply = await venue.gm.slash(thread, "encounter start", ruleset="brawl")
    assert "I lack Send Messages in Threads here" in text(reply)
    await venue.deny()
    assert thread.pinned_messages()


async def test_without_pins_or_webhooks_it_says_so_and_plays_on(venue):
    await venue.deny("pin_messages", "manage_messages", "manage_webhooks")
    reply = text(await venue.slash(venue.gm, "encounter start", ruleset="brawl", sample=True))
    assert "Pin Messages" in reply
    assert "Manage Webhooks" in reply
    await venue.tap(venue.alice, "Join")
    await venue.tap(venue.gm, "Begin")
    (tracker,) = trackers(venue)
    assert "Round 1" in text(tracker)
    assert not tracker.pinned
    assert buttons(tracker) == ["My move"]


@pytest.mark.parametrize("mishap", ["deleted", "too many edits"])
async def test_a_lost_tracker_is_replaced_exactly_once(venue, mishap):
    await venue.brawl()
    old = venue.tracker
    if mishap == "deleted":
        venue.env.backend.delete_message(venue.channel.id, old.id)
    else:
        venue.env.inject_error("PATCH", EDIT, status=429, code=30046)
    await both_wait(venue)
    (tracker,) = trackers(venue)
    assert tracker.id == venue.tracker.id != old.id
    assert "Round 2" in text(tracker)


async def test_every_interaction_is_acknowledged_before_the_database_is_touched(venue):
    await venue.brawl()
    acknowledged = []

    def note(*_):
        last = [request for request in venue.env.http_requests if "/callback" in request.path]
        acknowledged.append(len(last))

    for engine in {venue.bot.db.reader, venue.bot.db.writer}:
        event.listen(engine.sync_engine, "before_cursor_execute", note)
    for act in (
        lambda: venue.slash(venue.alice, "roll", dice="1d6"),
        lambda: venue.slash(venue.alice, "declare", action="punch", target="Cook"),
        lambda: venue.tap(venue.alice, "Roll"),
        lambda: venue.slash(venue.alice, "roll"),
        lambda: venue.slash(venue.alice, "encounter log"),
    ):
        note()
        earlier = acknowledged.pop()
        acknowledged.clear()
        await act()
        assert set(acknowledged) == {earlier + 1}
    acknowledged.clear()
    assert (await venue.tap(venue.alice, "Narrate: Barkeep")).modal
    assert not acknowledged


async def test_an_unexpected_error_gives_a_reference_that_is_in_the_log(venue, caplog):
    await venue.brawl()
    await venue.slash(venue.alice, "declare", action="punch", target="Cook")
    for act in (lambda: venue.slash(venue.alice, "roll"), lambda: venue.tap(venue.alice, "Roll")):
        venue.dice.faces = ["not a face"]
        reply = await act()
        (reference,) = re.findall(r"reference (\w+)", text(reply))
        assert f"reference {reference}" in caplog.text
        assert await venue.waiting() == [("Barkeep", "roll")]
    caplog.clear()


async def test_a_flood_from_one_user_is_refused_until_it_has_passed(venue):
    with venue.env.time_context():
        for _ in range(MOST_REQUESTS):
            venue.bot.allowance.spend(venue.alice.id)
    assert "Try again in 10 minutes" in text(await venue.slash(venue.alice, "roll", dice="1d1"))
    assert "**1**" in text(await venue.slash(venue.bob, "roll", dice="1d1"))
    await venue.env.advance_time(600)
    assert "**1**" in text(await venue.slash(venue.alice, "roll", dice="1d1"))


async def test_only_allowed_servers_are_served(database_url):
    async with Venue(database_url, allowed_guilds=[1]) as venue:
        reply = await venue.slash(venue.gm, "encounter start", ruleset="flamepunk")
        assert "private" in text(reply)
        assert await venue.suggestions(venue.gm, "encounter start", "ruleset") == []
        assert not venue.posts


async def test_commands_sync_only_when_they_have_changed(venue):
    await venue.restart()
    assert sum(request.method == "PUT" for request in venue.env.http_requests) == 1
