"""The fight here is of a game that is not installed."""

import json

from bot.services.fights.bookkeeping import AnyBookkeeping
from bot.services.privacy.roles import StoredFight, remove_roles

GM, CO_GM, ANN, BO = 10, 11, 20, 30
ORDERS = {"roll_for_me": True, "duck": {"below": 0.5, "unless": ["cornered", None]}}
PLAN = {"draft": {"action": "duck"}, "prose": "Written ahead."}
FIGHT = {
    "gm": GM,
    "co_gms": [CO_GM],
    "steps": [["duck", {"id": 7}]],
    "combatants": [
        {"id": 1, "owner": None, "controller": None, "sheet": {"wings": 2}},
        {"id": 2, "owner": ANN, "controller": ANN, "sheet": {"wings": 0}},
        {"id": 3, "owner": BO, "controller": BO, "sheet": {}},
        {"id": 4, "owner": ANN, "controller": CO_GM, "sheet": {}},
    ],
}
BOOKKEEPING = {
    "aids": {
        "by_combatant": {
            "1": {"orders": ORDERS, "plan": PLAN, "tactic": {"propose": True}},
            "2": {"orders": ORDERS, "plan": PLAN},
            "4": {"orders": ORDERS, "shelved": [ORDERS, PLAN]},
        }
    },
    "away": {str(BO): {"until": "2030-01-01T00:00:00Z", "stand_in": ANN}},
}


def stored_without(user):
    fight = StoredFight.model_validate_json(json.dumps(FIGHT))
    bookkeeping = AnyBookkeeping.model_validate_json(json.dumps(BOOKKEEPING))
    remove_roles(fight, bookkeeping, user)
    automations = json.loads(bookkeeping.model_dump_json())["aids"]["by_combatant"]
    return json.loads(fight.model_dump_json()), automations


def test_a_players_orders_and_plans_go_and_others_stay_whole():
    fight, automations = stored_without(ANN)
    assert fight == FIGHT
    assert "2" not in automations
    assert (automations["4"]["shelved"], automations["4"]["orders"]) == ([None, None], ORDERS)
    assert automations["1"]["plan"]["prose"] == "Written ahead."


def test_whoever_they_stood_in_for_goes_on_autopilot():
    _, automations = stored_without(ANN)
    assert [id for id, automation in automations.items() if automation["autopilot"]] == ["3"]


def test_a_co_gm_inherits_the_npcs_orders_and_tactics_but_not_their_plans():
    fight, automations = stored_without(GM)
    assert fight == FIGHT | {"gm": CO_GM, "co_gms": []}
    npc = automations["1"]
    assert (npc["orders"], npc["tactic"]["propose"], npc["plan"]) == (ORDERS, True, None)
    assert automations["2"]["plan"]["prose"] == "Written ahead."
