"""What prep says of others by name: relations, named targets and the order of play.

Those it names may be players' characters who have yet to join, so it is kept until they do.
"""

from collections.abc import Sequence
from typing import Any

from rules.core.automation.state import Automation, AutomationState, Tactic, Targeting
from rules.core.files.setups import AnyRecruit
from rules.core.forms.names import find, fold
from rules.core.model.combatant import AnyCombatant, Presence
from rules.core.model.encounter import AnyEncounter, Phase
from rules.refusal import Refusal


def arrange(
    fight: AnyEncounter,
    automations: AutomationState[Any],
    added: Sequence[tuple[AnyCombatant, AnyRecruit]],
) -> None:
    """For those who have just arrived, and for whoever was waiting for them."""
    newcomers = [who for who, _ in added]
    # A group's members mean each other, though they may have been renumbered on arrival.
    renamed = {fold(recruit.name): who.name for who, recruit in reversed(added)}
    for who, recruit in added:
        if recruit.relations or recruit.tactic:
            automation = automations.by_combatant[who.id]
            automation.relations = {
                renamed.get(fold(name), name): _relation(fight, word)
                for name, word in recruit.relations.items()
            }
            if (tactic := automation.tactic) and tactic.target:
                tactic.target = renamed.get(fold(tactic.target), tactic.target)
    present = {fold(who.name): who for who in fight.roster}
    for who in fight.roster:
        if known := automations.by_combatant.get(who.id):
            _link(fight, who, known, present, {newcomer.id for newcomer in newcomers})
    saved_order = [fold(name) for name in automations.saved_order]
    if fight.phase is Phase.SETUP and any(fold(who.name) in saved_order for who in newcomers):
        ids = [present[name].id for name in dict.fromkeys(saved_order) if name in present]
        fight.ruleset.choose_order(fight, ids)


def relations_of(
    fight: AnyEncounter, automations: AutomationState[Any], who: AnyCombatant
) -> dict[str, str]:
    """With those that still wait for someone."""
    automation = automations.by_combatant.get(who.id) or Automation()
    awaited = _absent(fight, list(automation.relations))
    now = fight.ruleset.relations(fight, who)
    return {other.name: now[other.id] for other in fight.roster if other.id in now} | {
        name: automation.relations[name] for name in awaited
    }


def tactic_of(fight: AnyEncounter, automation: Automation[Any]) -> Tactic | None:
    """With its target by name."""
    tactic = automation.tactic
    if tactic is None:
        return None
    target = fight[tactic.named].name if tactic.named else tactic.target
    named = tactic.targeting is Targeting.NAMED
    return tactic.model_copy(update={"named": None, "target": target if named else None})


def order_of(fight: AnyEncounter, automations: AutomationState[Any]) -> list[str]:
    """Those who have yet to join keep their places, unless the GM has reordered the rest."""
    chosen = (fight[id] for id in fight.ruleset.chosen_order(fight))
    now = [who.name for who in chosen if who.presence is not Presence.REMOVED]
    awaited = _absent(fight, automations.saved_order)
    unchanged = [name for name in automations.saved_order if name not in awaited] == now
    return list(automations.saved_order) if unchanged else now + awaited


def _absent(fight: AnyEncounter, names: Sequence[str]) -> list[str]:
    """A player's character who has left may join again. An NPC who was removed is gone."""
    npcs = [who for who in fight.combatants if who.npc]
    seen = {fold(who.name) for who in (*fight.roster, *npcs)}
    return [name for name in names if fold(name) not in seen]


def _relation(fight: AnyEncounter, typed: str) -> str:
    if not fight.ruleset.relation_words:
        raise Refusal(f"{fight.ruleset.title} has no “relations”. Remove them.")
    return find(typed, fight.ruleset.relation_words, str, "relation")


def _link(
    fight: AnyEncounter,
    who: AnyCombatant,
    automation: Automation[Any],
    present: dict[str, AnyCombatant],
    new: set[int],
) -> None:
    def just_met(name: str) -> AnyCombatant | None:
        other = present.get(fold(name))
        return other if other and other is not who and {who.id, other.id} & new else None

    for name, word in automation.relations.items():
        if (other := just_met(name)) and (fight.phase is Phase.SETUP or who.id in new):
            fight.ruleset.relate(fight, who, other, word)
    tactic = automation.tactic
    if tactic and tactic.target and (other := just_met(tactic.target)):
        tactic.named = other.id
