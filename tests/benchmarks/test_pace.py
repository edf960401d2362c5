from collections import Counter
from itertools import islice, takewhile

import pytest

from benchmarks.pace.report import figures
from benchmarks.pace.table import ARMS, Match, Tally
from benchmarks.pace.visits import Visit, visits
from bot.services.fights.journal import read_journal
from bot.storage.database import Database
from rules.core.files.setups import Setup
from rules.post_roll_post import PostRollPost
from tests.support.brawl import Brawl

USERS = (1, 2, 3, 4, 5)


@pytest.fixture
async def db(database_url):
    db = Database(database_url)
    await db.migrate()
    yield db
    await db.close()


@pytest.fixture
def eight():
    """Four foes of 2 Grit, who go first, against four heroes of 4."""
    game = Brawl()
    hero, npc = game.sample.heroes[0], game.sample.npcs[0]
    game.sample = Setup.model_construct(
        title="Eight",
        heroes=[hero.model_copy(update={"name": name}) for name in "ABCD"],
        npcs=[npc.model_copy(update={"count": 4})],
    )
    return game


def test_visits_are_in_order_three_a_day_each_and_fixed_by_the_seed():
    month = list(takewhile(lambda visit: visit.hour < 24 * 31, visits(7, USERS)))
    assert month == sorted(month) == list(islice(visits(7, USERS), len(month)))
    assert month != list(islice(visits(8, USERS), len(month)))
    assert set(Counter(visit.user for visit in month).values()) <= {91, 92, 93}


def test_each_is_awake_sixteen_hours_in_zones_that_span_nine():
    year = list(islice(visits(7, USERS), 15 * 365))
    wakings = []
    for user in USERS:
        own = [visit.hour for visit in year if visit.user == user]
        of_day = [hour - 24 * (index // 3) for index, hour in enumerate(own)]
        assert max(of_day) - min(of_day) == pytest.approx(16, abs=0.2)
        wakings.append(min(of_day))
    assert sorted(wakings) == pytest.approx([0, 2.25, 4.5, 6.75, 9], abs=0.1)


def test_figures_are_medians_of_each_fights_own_ratio():
    slow = [Tally(hours, rounds, waits=12) for hours, rounds in ((40, 4), (120, 4), (600, 6))]
    fast = [Tally(hours=15, rounds=3, finished=True)] * 3
    found = figures({"none": slow, "all": fast})
    assert (found["none"], found["all"], found["arms"]["all"]["speedup"]) == (30, 5, 6)
    assert found["arms"]["none"]["waits_per_round"] == 3
    assert [arm["unfinished"] for arm in found["arms"].values()] == [3, 0]


@pytest.mark.parametrize(("arm", "waits"), [("none", 10), ("tactics", 8)])
async def test_hours_and_waits_on_a_schedule_worked_out_by_hand(db, eight, monkeypatch, arm, waits):
    """The GM begins at hour 0, and then one person looks in each hour, in the order of play.

    Every punch hits. A falls at hour 0 and B at 10, so the heroes' eight punches come at hours
    2 to 4, 7 to 9, 13 and 14. Without tactics, the fight also waits for the GM at 5 and 10.
    """
    hourly = (Visit(hour, USERS[hour % 5]) for hour in range(100))
    monkeypatch.setattr("benchmarks.pace.table.visits", lambda seed, users: hourly)
    match = Match(db, eight, ARMS[arm], seed=0)
    monkeypatch.setattr(match.referee.dice, "roll", lambda sides: 6)
    tally = await match.play()
    assert (tally.hours, tally.rounds, tally.waits, tally.finished) == (14, 3, waits, True)


async def test_the_baseline_uses_no_aid_and_the_arms_without_plans_play_the_same_fight(db):
    dice = {}
    for arm in ("none", "orders", "tactics"):
        match = Match(db, PostRollPost(), ARMS[arm], seed=1)
        await match.play()
        journal = [line.entry for line in await read_journal(db, match.loaded.id)]
        dice[arm] = [throw for entry in journal for throw in entry.throws]
        if arm == "none":
            automations = match.loaded.bookkeeping.automations.by_combatant.values()
            assert not any(
                automation.orders or automation.tactic or automation.followed
                for automation in automations
            )
    assert dice["none"] == dice["orders"] == dice["tactics"] != []
