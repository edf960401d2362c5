from rules.core.commands import Answer
from rules.core.model.text import plain
from tests.rules.core.brawls import refused
from tests.rules.runic_flux.fights import fight, modifiers, offers, take
from tests.support.rules_harness import GM


def orc_attacks(*, hold_for="Bo", target="Bo", orc=None, **fields):
    """Ann holds, and the Orc declares and rolls."""
    table = fight("Ann", "Orc", "Bo", "Cy", Orc=orc or {})
    table.answer("Ann", action="hold", target=hold_for)
    table.answer("Orc", {"action": "attack", "target": target, **fields})
    table.roll("Orc")
    return table


def test_a_protector_takes_every_attack_in_hand_and_reacts_as_one_who_has_acted():
    table = orc_attacks(amount=2)
    assert table.shortcuts("Ann")[-1] == "Protect Bo: take the attack"
    assert "will protect Bo." in plain(table.wait("Ann").fill({"action": "protect"}).review)
    table.answer("Ann", action="protect")
    assert "Ann steps in front of Bo." in table.told
    # 5 + 5 + 4 − 3 beats 1 + 2 + 4 − 3. Then 12 + 4 is 9 over 3 + 4, which is one level.
    table.answer("Ann", action="evade", dice=[5, 5, 1, 2, 4, 4, 4, 3])
    assert modifiers(table.rolls[1]) == {"Agility": 4, "Earlier this round": -3}
    table.answer("Ann", action="none", dice=[2, 2])
    assert [table[name].status.damage_level for name in ("Ann", "Bo")] == [1, 0]
    assert table.waiting == [("Bo", "declare")]


def test_a_holder_can_jump_in_until_the_ally_has_reacted_and_can_strike_as_well():
    table = orc_attacks(hold_for="nobody")
    assert table.waiting == [("Bo", "react")]
    take(table, "Ann", "Jump in", action="protect", **{"2.action": "attack", "2.target": "Orc"})
    assert "Each roll is at −3" in table.told
    table.answer("Ann", action="none", dice=[2, 2])
    assert "Orc misses Ann" in table.told
    assert table.waiting == [("Ann", "roll")]


def test_only_an_ally_who_is_attacked_without_the_protector_can_be_protected():
    sweep = {"weapons": [{"name": "Tail", "targets": 2}]}
    table = orc_attacks(target="Bo, Ann", orc=sweep, using="Tail")
    assert "Protect" not in table.offered("Ann")

    table = orc_attacks(hold_for="nobody", target="Bo, Cy", orc=sweep, using="Tail")
    table.answer("Bo", action="none")
    jump = offers(table, "Ann")["Jump in"].id
    with refused("Bo"):
        table.do(Answer(by=GM, wait=jump, draft={"action": "protect", "target": "Bo"}))
    take(table, "Ann", "Jump in", action="protect")
    assert table.waiting == [("Ann", "react")]
    with refused("jumping in on an attack on an ally"):
        fight("Ann", "Orc", "Bo").answer("Ann", action="protect")


def test_a_power_that_attacks_falls_on_the_protector():
    bolt = {"name": "Bolt", "check": "attack", "success": {"harm": 2}}
    table = orc_attacks(orc={"powers": [bolt]}, action="Bolt")
    table.answer("Ann", action="protect")
    table.answer("Ann", action="none", dice=[5, 5])
    assert [table[name].status.damage_level for name in ("Ann", "Bo")] == [2, 0]


def test_a_second_holder_is_not_offered_an_ally_who_is_protected_already():
    table = fight("Ann", "Cy", "Orc", "Bo")
    for name in ("Ann", "Cy"):
        table.answer(name, action="hold", target="Bo")
    table.answer("Orc", action="attack", target="Bo")
    table.roll("Orc")
    table.answer("Ann", action="protect")
    assert table.shortcuts("Cy")[-1] == "Protect Ann: take the attack"
