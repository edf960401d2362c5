"""Brawl's order is Regular 1, Regular 2, Barkeep (Alice), Cook (Bob)."""

from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.support.timing import due_in, hours_pass, pinged
from tests.support.venue import buttons, text

BARKEEP, COOK = [("Barkeep", "declare")], [("Cook", "declare")]


async def back_to_barkeep(venue):
    for person in (venue.bob, venue.gm, venue.gm):
        await venue.slash(person, "declare", action="wait")


async def test_a_stand_in_is_asked_and_may_answer_until_the_absence_ends(venue):
    await venue.brawl()
    await hours_pass(venue, 20)
    reply = await venue.slash(venue.alice, "away", until="30h", **{"stand-in": venue.carol})
    assert f"<@{venue.carol.id}> plays for you" in text(reply)
    assert "is away for about 30 hours" in text(venue.posts)
    assert pinged(venue, venue.posts[-1]) == [venue.carol.id]
    assert await due_in(venue) == 48
    assert pinged(venue, await hours_pass(venue, 25)) == [venue.carol.id]
    assert "Barkeep" in text(await venue.slash(venue.carol, "todo"))
    await venue.slash(venue.carol, "declare", action="wait")
    assert "by their stand-in" in text(venue.posts)

    await back_to_barkeep(venue)
    home = await hours_pass(venue, 6)
    assert "no longer away" in text(home)
    assert pinged(venue, home) == [venue.alice.id]
    await venue.slash(venue.carol, "declare", action="wait")
    assert await venue.waiting() == BARKEEP
    assert "not away" in text(await venue.slash(venue.alice, "away"))


async def test_autopilot_covers_every_fight_and_those_joined_later(venue):
    arena, later = venue.channel, await venue.thread()
    await venue.brawl()
    await venue.slash(venue.alice, "away", until="2 weeks")
    assert "on autopilot" in text(venue.posts)
    assert await venue.waiting() == COOK
    venue.channel = later
    await venue.brawl()
    assert "is away for about 14 days" in text(venue.posts)
    assert await venue.waiting() == COOK

    await venue.restart()
    await venue.tap(venue.alice, "I'm back", await venue.slash(venue.alice, "away"))
    for venue.channel in (arena, later):
        await back_to_barkeep(venue)
        assert await venue.waiting() == BARKEEP


async def test_an_absence_ends_by_itself_in_a_paused_fight(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "encounter pause")
    await venue.slash(venue.alice, "away", until="1 day")
    await hours_pass(venue, 25)
    await venue.slash(venue.gm, "encounter resume")
    assert await venue.waiting() == BARKEEP


async def test_a_refused_absence_changes_nothing(venue):
    await venue.brawl()
    await venue.slash(venue.carol, "away", until="3 days")
    for options, cause in [
        ({"until": "3/4"}, "3 April or 4 March"),
        ({"until": "2d", "stand-in": venue.alice}, "stand in for yourself"),
        ({"until": "2d", "stand-in": venue.carol}, "away too"),
        ({"stand-in": venue.bob}, "say until when"),
    ]:
        assert cause in text(await venue.slash(venue.alice, "away", **options))
    assert (await venue.sitting()).desk.away == {}
    assert "does not cover you as GM" in text(await venue.slash(venue.gm, "away", until="2d"))


async def test_quiet_hours_hold_a_reminder_until_they_end(venue):
    await venue.brawl()
    assert await venue.suggestions(venue.alice, "quiet", "zone", "kathm") == ["Asia/Kathmandu"]
    due = (venue.env.now() + timedelta(hours=24)).astimezone(ZoneInfo("Asia/Kathmandu"))
    hours = f"{due - timedelta(hours=2):%H:%M}-{due + timedelta(hours=5):%H:%M}"
    assert "Give “zone” as well" in text(await venue.slash(venue.alice, "quiet", hours=hours))
    assert "no quiet hours" in text(await venue.slash(venue.alice, "quiet"))
    await venue.slash(venue.alice, "quiet", hours=hours, zone="kathmandu")
    assert await hours_pass(venue, 28.9) == []
    assert pinged(venue, await hours_pass(venue, 0.2)) == [venue.alice.id]
    assert await due_in(venue) == 18.9


@pytest.mark.parametrize("way", ["bench", "autopilot", "reassign"])
async def test_an_owner_takes_a_character_back_with_one_tap(venue, way):
    await venue.brawl()
    options = {"who": "Barkeep"} | ({"to": venue.carol} if way == "reassign" else {})
    assert "Only this fight's GM" in text(await venue.slash(venue.bob, f"gm {way}", **options))
    await venue.slash(venue.gm, f"gm {way}", **options)
    assert pinged(venue, venue.posts[-1]) == [venue.alice.id]
    if way == "reassign":
        await venue.slash(venue.carol, "declare", action="wait")
    assert await venue.waiting() == COOK
    for other in (venue.carol, venue.gm):
        assert "can take" in text(await venue.tap(other, "Take back Barkeep"))
    await venue.tap(venue.alice, "Take back Barkeep")
    assert "takes **Barkeep** back" in text(venue.posts[-1])
    await venue.slash(venue.bob, "declare", action="wait")
    if way != "bench":
        for _ in range(2):
            await venue.slash(venue.gm, "declare", action="wait")
    assert await venue.waiting() == BARKEEP
    assert pinged(venue, venue.posts[-1]) == [venue.alice.id]


async def test_reclaiming_by_command_also_ends_an_absence(venue):
    await venue.brawl()
    await venue.slash(venue.alice, "away", until="3d")
    await venue.slash(venue.gm, "gm reassign", who="Barkeep")
    assert "no character" in text(await venue.slash(venue.carol, "encounter reclaim"))
    await venue.slash(venue.alice, "encounter reclaim")
    await back_to_barkeep(venue)
    assert await venue.waiting() == BARKEEP
    assert pinged(venue, venue.posts[-1]) == [venue.alice.id]
    assert "not away" in text(await venue.slash(venue.alice, "away"))
    assert "I'm back" not in buttons(await venue.slash(venue.alice, "away", until="now"))
