"""Declarations and combatants in words."""

from itertools import groupby

from rules.core import counted, listed, signed
from rules.runic_flux.combos import technique
from rules.runic_flux.penalties import reaction_penalty
from rules.runic_flux.skills import means_of
from rules.runic_flux.state import Action, Deed, Fight, Fighter, Hold
from rules.runic_flux.wounds import Level, stun_count

_INTENTS = {
    Deed.ATTACK: "attack {whom} with {using}",
    Deed.TECH: "attack {whom} with a Weapon Tech of {using}",
    Deed.SUPPORT: "add {using} to {technique}",
    Deed.DELIVER: "deliver the Combo on {whom} with {using}",
    Deed.TRIP: "trip {whom} with {using}",
    Deed.DISARM: "disarm {whom} with {using}",
    Deed.ENTANGLE: "entangle {whom} with {using}",
    Deed.OTHER: "try something{on} with {using}",
    Deed.READY: "ready the {using}",
    Deed.PREPARE: "prepare {using}",
    Deed.STAND: "stand up",
}


def intent(fight: Fight, who: Fighter, action: Action) -> str:
    whom = listed(fight[target] for target in action.targets)
    words = _INTENTS[action.deed].format(
        whom=whom,
        on=f" on {whom}" if whom else "",
        using=listed(means_of(who, key).name for key in (action.using, *action.supports) if key),
        technique=technique(fight, action) if action.deliverer else "",
    )
    return f"{words} in a strict sequence" if action.strict else words


def intents(fight: Fight, who: Fighter, actions: list[Action]) -> str:
    runs = (
        (words, len(list(run))) for words, run in groupby(intent(fight, who, a) for a in actions)
    )
    return ", then ".join(words if n == 1 else f"{words} {n} times" for words, n in runs)


def until(fight: Fight, hold: Hold) -> str:
    if hold.watched is None:
        return ""
    return f" until {fight[hold.watched]} {'is attacked' if hold.when == 'attacked' else 'acts'}"


def condition(who: Fighter) -> list[str]:
    status = who.status
    facts = [
        (status.damage_level, str(Level(status.damage_level))),
        (status.prone, "knocked over"),
        (stun_count(status), counted(stun_count(status), "stun")),
        (reaction_penalty(who), f"next roll {signed(reaction_penalty(who))}"),
        (status.preparing, f"preparing {status.preparing}"),
        (status.prepared, f"+1D with {status.prepared}"),
        (status.jammed, f"{listed(status.jammed)} jammed"),
        (status.dropped, f"{listed(status.dropped)} dropped"),
        (status.difficulty, f"difficulty {status.difficulty}"),
    ]
    return [words for true, words in facts if true]


def place_in_round(view: Fight, who: Fighter) -> list[str]:
    state = view.state
    facts = [
        (who.id in state.initiative, f"initiative {state.initiative.get(who.id)}"),
        (who.id in state.spent, "has acted"),
        (who.id in state.holds, f"holding{until(view, state.holds.get(who.id, Hold()))}"),
        (who.id in state.fixed, "acting without thinking"),
        (who.id in state.rash, "will act without thinking"),
    ]
    return [words for true, words in facts if true]


def combos_underway(view: Fight) -> list[str]:
    lines = []
    for deliverer, combo in view.state.combos.items():
        parts = listed(part.name for part in combo.parts) or "no part yet"
        waiting = listed(view[ally] for ally in combo.pledges)
        kind = "strict Combo" if combo.strict else "Combo"
        lines.append(f"{view[deliverer]}'s {kind}: {parts}{waiting and f'; to come: {waiting}'}")
    return lines
