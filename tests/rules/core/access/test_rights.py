import pytest

from rules.core import Effect, Phase, Presence
from rules.core import commands as do
from rules.core.access.rights import Caller
from tests.rules.core.brawls import ANN, BO, BRAWL, MANAGER, STRANGER, pub, refused
from tests.support.rules_harness import GM


def waits_for_ann(table, by):
    table.do(do.Answer(by=by, wait=table.wait("Ann").id, draft={"action": "wait"}))


def hero(name):
    return BRAWL.recruit_type(name=name, sheet=BRAWL.sheet())


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        (do.Begin, {}),
        (do.Pause, {}),
        (do.Resume, {}),
        (do.SetCoGm, {"user": 1}),
        (do.SetOption, {"name": "difficulty", "value": "2"}),
        (do.AddNpcs, {"recruits": [hero("Dog")]}),
        (do.Join, {"recruit": hero("Cy"), "player": 3}),
        (do.Remove, {"who": "Thug 1"}),
        (do.Reassign, {"who": "Bo", "to": 1}),
        (do.SetValue, {"who": "Ann", "name": "grit", "value": "9"}),
        (do.AddEffect, {"who": "Ann", "effect": Effect(name="Blessed")}),
        (do.RemoveEffect, {"who": "Ann", "name": "Dazed"}),
        (do.Hide, {"who": "Thug 1"}),
        (do.Reveal, {"who": "everyone"}),
        (do.SetMap, {"board": None}),
        (do.Skip, {"wait": "any"}),
    ],
)
def test_the_gms_commands_are_refused_to_players_and_managers(command, fields):
    table = pub()
    for caller in (ANN, MANAGER):
        with refused("Only this fight's GM"):
            table.do(command(by=caller, **fields))


def test_a_manager_hands_on_or_ends_a_fight_and_a_player_cannot():
    table = pub()
    for command in (do.End(by=ANN), do.Handover(by=ANN, to=ANN.user)):
        with refused("or a server manager can do that"):
            table.do(command)
    table.do(do.Handover(by=MANAGER, to=BO.user))
    with refused("Only this fight's GM"):
        table.do(do.Pause(by=GM))
    table.do(do.Pause(by=BO))
    table.do(do.End(by=MANAGER))
    assert table.fight.phase is Phase.ENDED


def test_a_co_gm_has_the_gms_rights_until_removed():
    table = pub()
    table.do(do.SetCoGm(by=GM, user=STRANGER.user))
    table.do(do.Pause(by=STRANGER))
    table.do(do.SetCoGm(by=GM, user=STRANGER.user, helping=False))
    with refused("Only this fight's GM"):
        table.do(do.Resume(by=STRANGER))


@pytest.mark.parametrize("caller", [BO, MANAGER, Caller(user=9, covers=[2])])
def test_nobody_else_answers_for_a_player(caller):
    with refused("to answer"):
        waits_for_ann(pub(), caller)


@pytest.mark.parametrize(
    ("caller", "role"), [(GM, "the GM"), (Caller(user=2, covers=[1]), "their stand-in")]
)
def test_the_channel_is_told_who_answered_for_a_player(caller, role):
    table = pub()
    waits_for_ann(table, caller)
    assert f"Ann is played here by {role}" in table.told


def test_a_second_press_of_a_button_is_stale():
    table = pub()
    press = do.Answer(by=ANN, wait=table.wait("Ann").id, draft={"action": "wait"})
    table.do(press)
    with refused("already been answered"):
        table.do(press)


def test_invite_only_keeps_players_from_joining_themselves():
    table = pub(invite_only="yes")
    with refused("invite-only"):
        table.do(do.Join(by=STRANGER, recruit=hero("Cy"), player=STRANGER.user))
    table.do(do.Join(by=GM, recruit=hero("Cy"), player=STRANGER.user))
    assert table["Cy"].controller == STRANGER.user


def test_a_player_leaves_only_with_their_own_and_comes_back_only_from_the_bench():
    table = pub()
    with refused("not by you"):
        table.do(do.Leave(by=BO, who="Ann", how=Presence.FLED))
    for how in (Presence.BENCHED, Presence.FIGHTING, Presence.CAPTURED):
        table.do(do.Leave(by=ANN, who="Ann", how=how))
    with refused("already out"):
        table.do(do.Leave(by=ANN, who="Ann", how=Presence.BENCHED))
    with refused("Only this fight's GM"):
        table.do(do.Leave(by=ANN, who="Ann", how=Presence.FIGHTING))


def test_an_owner_can_always_take_their_character_back():
    table = pub()
    table.do(do.Reassign(by=GM, who="Ann", to=BO.user))
    assert table.wait("Ann").player == BO.user
    table.do(do.Reassign(by=ANN, who="Ann", to=ANN.user))
    assert table.wait("Ann").player == ANN.user


def test_a_sheet_is_its_players_until_the_fight_begins():
    table, sheet = pub(begin=False), BRAWL.sheet(grit=5)
    with refused("not by you"):
        table.do(do.EditOwnSheet(by=BO, combatant=1, sheet=sheet))
    table.do(do.EditOwnSheet(by=ANN, combatant=1, sheet=sheet))
    assert table["Ann"].status.grit == 5
    table.begin()
    with refused("already under way"):
        table.do(do.EditOwnSheet(by=ANN, combatant=1, sheet=sheet))
