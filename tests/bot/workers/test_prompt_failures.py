"""Whatever Discord refuses to change, whoever the fight waits for is still told."""

from tests.support.bot_harness import buttons, text
from tests.support.timing import hours_pass, pinged, pings_sent

SEND, ONE = "/channels/*/messages", "/channels/*/messages/*"
AUTOMOD = {"status": 400, "code": 200000}


def live_prompts(harness):
    return [post for post in harness.posts if "Catch me up" in buttons(post)]


async def test_a_reminder_gets_through_while_old_prompts_cannot_be_changed(harness):
    """So it is in an archived thread, which only a new message reopens."""
    harness.channel = await harness.thread()
    await harness.brawl()
    for method in ("PATCH", "DELETE"):
        harness.env.inject_error(method, ONE, status=400, code=50083, times=None)
    (reminder,) = await hours_pass(harness, 25)
    assert pinged(harness, reminder) == [harness.alice.id]
    harness.env.backend.faults.clear()
    await hours_pass(harness, 2)
    assert live_prompts(harness) == [reminder]
    assert pings_sent(harness, harness.alice) == 2


async def test_a_prompt_whose_edit_is_refused_does_not_keep_asking_what_is_answered(harness):
    await harness.start("flamepunk")
    harness.env.inject_error("PATCH", f"{SEND}/{harness.prompt.id}", **AUTOMOD)
    await harness.slash(harness.alice, "declare", action="attack", amount=1, target="Lock Thug")
    assert buttons(harness.posts[-1]) == ["My move"]
    assert "**Odile Stoker** is up" not in text(harness.posts)


async def test_a_waiting_line_that_is_refused_keeps_its_mentions_and_loses_its_buttons(harness):
    await harness.brawl()
    first = harness.prompt
    harness.env.inject_error("PATCH", f"{SEND}/{first.id}", **AUTOMOD)
    await harness.slash(harness.gm, "say", text="Thunder.")
    (line,) = [post for post in harness.posts if post.id == first.id]
    assert line.content == f"-# <@{harness.alice.id}> See below."
    assert live_prompts(harness) == [harness.posts[-1]]


async def test_a_tracker_whose_edit_is_refused_says_so_and_keeps_its_buttons(harness):
    await harness.start(players=0, begin=False)
    harness.env.inject_error("PATCH", ONE, **AUTOMOD)
    await harness.tap(harness.alice, "Join")
    assert "/encounter status" in text(harness.tracker)
    await harness.tap(harness.gm, "Begin", harness.tracker)
    assert "Round 1" in text(harness.tracker)


async def test_a_tracker_that_is_refused_from_the_start_still_has_its_buttons(harness):
    harness.env.inject_error("POST", SEND, times=3, **AUTOMOD)
    await harness.slash(harness.gm, "encounter start", ruleset="brawl")
    assert buttons(harness.tracker) == ["Join", "Begin", "My move"]


async def test_an_ended_fights_tracker_does_not_hold_up_the_next_fight(harness):
    await harness.brawl()
    harness.env.inject_error("PATCH", f"{SEND}/{harness.tracker.id}", status=503, times=None)
    await harness.slash(harness.gm, "encounter end")
    await harness.brawl()
    assert pinged(harness, harness.prompt) == [harness.alice.id]
