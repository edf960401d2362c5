from fractions import Fraction
from itertools import combinations, product

from rules.core.commands import SetOption
from tests.rules.flamepunk.fights import duel
from tests.support.rules_harness import GM

FACES = range(1, 7)


def odds(table, **draft):
    wait = table.wait("Jax")
    answer = wait.fill({name: str(value) for name, value in draft.items()}).result
    return wait.question.odds(wait.view, wait.subject, answer)


def punch(roll):
    return sum(face >= 5 for face in roll) * max(map(roll.count, FACES))


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values))


def test_the_worked_mean():
    result = odds(duel(), action="attack", amount=4)
    assert result.means == {"Damage": Fraction(197, 81)}
    assert result.chances["Hit"] == 1 - Fraction(2, 3) ** 4


def test_a_dodge_matches_plain_enumeration():
    result = odds(duel(thug={"wounds": 4}, thug_pool=1), action="attack", amount=4)
    rolls = list(product(FACES, repeat=4))
    dodged = (min(map(punch, combinations(roll, 3))) for roll in rolls)
    assert result.means["Damage if they defend"] == mean(dodged)
    assert result.chances["Out, if undefended"] == mean(punch(roll) >= 4 for roll in rolls)


def test_an_aimed_attack_matches_plain_enumeration():
    def best(roll):
        keeps = (kept for size in range(4) for kept in combinations(roll, size))
        return max(mean(punch(k + new) for new in product(FACES, repeat=3 - len(k))) for k in keeps)

    table = duel()
    table.answer("Jax", action="aim")
    expected = mean(map(best, product(FACES, repeat=3)))
    assert odds(table, action="attack", amount=3).means["Damage"] == expected


def test_the_odds_are_the_mean_of_the_engines_own_results():
    table = duel({"weapons": "Hellsword"}, {"armour": "Steelplate"}, thug_pool=1)
    table.orders("Thug", defend="always the best defence")
    expected, start = odds(table, action="attack", amount=2), table.fight

    def damage(roll):
        table.fight = start
        table.attack(*roll)
        return table.damage()

    assert mean(map(damage, product(FACES, repeat=2))) == expected.means["Damage if they defend"]


def test_a_move_through_rubble_needs_more_hits_than_the_defence():
    result = odds(duel(terrain_defence=2), action="move", target="Thug", amount=3)
    assert result.chances == {"Success": Fraction(1, 27)}


def test_a_veiled_targets_armour_is_not_given_away():
    table = duel(thug={"armour": "Stonecarve"})
    table.do(SetOption(by=GM, name="npc numbers", value="no"))
    result = odds(table, action="attack", amount=4)
    assert result.means["Damage"] == Fraction(197, 81)
    assert "unarmoured" in result.note


def test_past_the_stated_pool_there_is_only_a_note():
    result = odds(duel({"focus": 12}), action="attack", amount=9)
    assert (result.chances, result.note) == ({}, "Odds are worked out for up to 8 dice.")
