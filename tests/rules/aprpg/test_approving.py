from rules.aprpg.orders import AprpgOrders, Spending
from tests.rules.aprpg.fights import attack, duel, harms
from tests.rules.core.brawls import refused

WHY = "She has never backed down."


def rolled(total, invoking, **sheet):
    """The Sword and the Goon each deal 2."""
    table = duel(options={"invoking": invoking}, **{"traits": ["Brave"], **sheet})
    attack(table, total)
    return table


def test_a_trait_needs_its_reason_and_keeping_the_roll_does_not():
    table = rolled(6, "explained")
    with refused("Say how it applies"):
        table.answer("Asha", action="plus")
    table.answer("Asha", action="plus", prose=WHY)
    assert WHY in table.told
    assert harms(table) == (2, 2)

    table = rolled(6, "approved")
    table.answer("Asha", action="stand")
    assert harms(table) == (0, 2)


def test_nothing_lands_until_the_gm_allows_it_and_it_can_still_be_amended():
    table = rolled(6, "approved")
    table.answer("Asha", action="plus", prose=WHY)
    assert (table.waiting, harms(table)) == ([("Asha", "ruling")], (0, 0))
    assert table.wait("Asha").player is None
    table.answer("Asha", action="allow")
    assert harms(table) == (2, 2)
    table.amend(veto="Brave")
    assert harms(table) == (0, 2)


def test_a_veto_that_changes_the_band_lets_the_player_try_what_is_left():
    table = rolled(6, "approved", flaws=["Rash"])
    table.answer("Asha", action="plus", prose=WHY, **{"2.action": "stand"})
    table.answer("Asha", action="veto")
    assert "The GM vetoes Brave." in table.told
    assert table.wait("Asha").prompt().count("Brave") == 0
    table.answer("Asha", action="plus", prose=WHY)
    assert "Rash for +1" in table.wait("Asha").prompt()
    table.answer("Asha", action="allow")
    assert harms(table) == (2, 2)


def test_a_veto_of_one_trait_leaves_the_other():
    table = rolled(8, "approved", flaws=["Rash"])
    table.answer("Asha", action="hurt", prose=WHY, **{"2.action": "guard"})
    table.answer("Asha", action="veto", veto="Rash")
    assert harms(table) == (3, 2)


def test_an_order_cannot_invoke_for_a_player_who_must_explain():
    for invoking, waiting in (("free", "Goon"), ("explained", "Asha")):
        table = duel(options={"invoking": invoking}, traits=["Brave"])
        table.automation("Asha").orders = AprpgOrders(spend_on=Spending.PLUS)
        attack(table, 6)
        assert table.wait(waiting).kind == ("declare" if invoking == "free" else "choose")
