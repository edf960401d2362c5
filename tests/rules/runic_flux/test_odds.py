from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from rules.core.commands import Answer, SetOption
from rules.core.engine.apply import apply
from rules.dice import RandomDice
from tests.rules.runic_flux.fights import fight
from tests.support.rules_harness import GM

D6 = range(1, 7)
WILD = [first + second * (first == 6) for first, second in product(D6, D6)]
"""Thirty-six equally likely totals."""
CLUMSY = {"skills": [], "agility": 1}


def odds_of(table, name, **draft):
    wait = table.wait(name)
    return wait.question.odds(wait.view, wait.subject, wait.fill(draft).result)


def share(cases):
    counts = Counter(cases)
    return Fraction(counts[True], counts.total())


def test_a_sword_at_equal_strength_hurts_on_1805_of_7776_hits():
    chances = odds_of(fight("Ann", "Orc"), "Ann", action="attack").chances
    hurt_or_worse = sum(chances[f"{levels} levels"] for levels in (2, 3, 4))
    assert hurt_or_worse / chances["hit"] == Fraction(1805, 7776)


def test_an_attack_against_a_reaction_matches_enumeration():
    odds = odds_of(fight("Ann", "Orc"), "Ann", action="attack", amount="2")
    hit = share(a + wa - 3 > b + wb for a, wa, b, wb in product(D6, WILD, D6, WILD))
    stun = share(1 <= a + b + c - wild <= 4 for a, b, c, wild in product(D6, D6, D6, WILD))
    assert (odds.chances["hit"], odds.chances["stun"]) == (hit, hit * stun)
    assert "reacts with Evade" in odds.note


@pytest.mark.parametrize("strict", ["no", "yes"])
def test_a_tech_against_the_difficulty_matches_enumeration(strict):
    table = fight("Ann", "Orc", Ann={"spells": ["Ice"]}, Orc=CLUMSY)
    odds = odds_of(table, "Ann", action="tech", supports="Ice", strict=strict)
    works = share(die + wild + 4 - 3 >= 10 for die, wild in product(D6, WILD))
    three, four = (
        share(sum(dice) <= wild for wild, *dice in product(WILD, *[D6] * n)) for n in (3, 4)
    )
    without_ice = 0 if strict == "yes" else (1 - works) * three
    assert odds.chances["no harm"] == works * (works * four + without_ice)


def test_an_attempt_has_its_chance_against_the_difficulty():
    odds = odds_of(fight("Ann", "Orc"), "Ann", action="other", using="Strength")
    assert odds.chances == {"success": Fraction(1, 6)}


def test_a_reactions_odds_match_the_engines_own_rolls():
    options = {"wild_repeats": True, "wild_damage": True, "great_hit_dice": 2}
    table = fight("Orc", "Ann", options=options)
    table.answer("Orc", action="attack")
    table.roll("Orc")
    odds = odds_of(table, "Ann", action="evade-half")
    evade = Answer(by=GM, wait=table.wait("Ann").id, draft={"action": "evade-half"})
    dice, trials = RandomDice(Random(1)), 400
    fights = [apply(table.fight, evade, dice).fight for _ in range(trials)]
    hits = sum(after.untold[0].success for after in fights)
    levels = sum(after[table["Ann"].id].status.damage_level for after in fights)
    # Both tolerances are about three standard errors.
    assert hits / trials == pytest.approx(float(odds.chances["hit"]), abs=0.05)
    assert levels / trials == pytest.approx(float(odds.means["damage levels"]), abs=0.2)


def test_a_reactions_buttons_give_the_chance_of_being_hit_and_the_cost():
    table = fight("Orc", "Ann")
    table.answer("Orc", action="attack")
    table.roll("Orc")
    rolls = [die + wild + 4 for die, wild in product(D6, WILD)]
    full, half = (share(a > b + lost for a, b in product(rolls, rolls)) for lost in (0, -6))
    unopposed = share(roll >= 10 for roll in rolls)
    assert [round(10 * chance) for chance in (full, half, unopposed)] == [5, 9, 7]
    assert table.shortcuts("Ann") == [
        "Evade: get hit 5 times in 10, later rolls −3",
        "Half-hearted: get hit 9 times in 10, free",
        "No reaction: get hit 7 times in 10",
    ]


def test_the_chance_of_being_hit_does_not_give_away_a_veiled_attacker():
    def facing(orc):
        table = fight("Orc", "Ann", Orc=orc)
        table.do(SetOption(by=GM, name="npc numbers", value="no"))
        table.answer("Orc", action="attack")
        table.roll("Orc")
        assert "assume an ordinary NPC" in table.wait("Ann").prompt()
        return table.shortcuts("Ann"), table.offered("Ann")

    assert facing({"agility": 10, "weapons": ["Claymore"]}) == facing(CLUMSY)


def test_odds_do_not_give_away_a_veiled_npc():
    def against(orc):
        table = fight("Ann", "Orc", Orc=orc)
        table.do(SetOption(by=GM, name="npc numbers", value="no"))
        return odds_of(table, "Ann", action="attack")

    assert against({"strength": 10}) == against(CLUMSY)
    assert "numbers are hidden" in against(CLUMSY).note


def test_a_huge_pool_gets_only_a_note():
    cannons = [{"name": name, "dice": 10} for name in "ABCD"]
    table = fight("Ann", "Orc", options={"great_hit_dice": 1}, Ann={"weapons": cannons})
    odds = odds_of(table, "Ann", action="tech", using="A", supports="B,C,D", strict="yes")
    assert (odds.chances, odds.note) == ({}, "Odds are not worked out past 40 damage dice.")
