"""Declarations and combatants in words, and what /help says."""

from itertools import groupby
from typing import Final

from rules.core import counted, listed, signed
from rules.runic_flux.actions.combos import technique
from rules.runic_flux.mechanics.penalties import next_roll_modifier
from rules.runic_flux.mechanics.skills import means_of
from rules.runic_flux.mechanics.wounds import Level, stun_count
from rules.runic_flux.state import Action, ActionKind, Fight, Fighter, Hold

_INTENTS = {
    ActionKind.ATTACK: "attack {whom} with {using}",
    ActionKind.TECH: "attack {whom} with a Weapon Tech of {using}",
    ActionKind.SUPPORT: "add {using} to {technique}",
    ActionKind.DELIVER: "deliver the Combo on {whom} with {using}",
    ActionKind.TRIP: "trip {whom} with {using}",
    ActionKind.DISARM: "disarm {whom} with {using}",
    ActionKind.ENTANGLE: "entangle {whom} with {using}",
    ActionKind.OTHER: "try something{on} with {using}",
    ActionKind.READY: "ready the {using}",
    ActionKind.PREPARE: "prepare {using}",
    ActionKind.STAND: "stand up",
    ActionKind.PROTECT: "protect {whom}",
}
_TIMES = {1: "", 2: " twice"}


def intent(fight: Fight, who: Fighter, action: Action) -> str:
    if action.use:
        return f"use {action.use.aim(fight, who)}"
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
    return ", then ".join(words + _TIMES.get(n, f" {n} times") for words, n in runs)


def until(fight: Fight, hold: Hold) -> str:
    if hold.watched is None:
        return ""
    return f" until {fight[hold.watched]} {'is attacked' if hold.when == 'attacked' else 'acts'}"


def condition(view: Fight, who: Fighter) -> list[str]:
    status, penalty = who.status, next_roll_modifier(view, who)
    facts = [
        (status.damage_level, str(Level(status.damage_level))),
        (status.prone, "knocked over"),
        (stun_count(status), counted(stun_count(status), "stun")),
        (penalty, f"next roll {signed(penalty)}"),
        (status.preparing, f"preparing {status.preparing}"),
        (status.prepared, f"one more die with {status.prepared}"),
        (status.jammed, f"{listed(status.jammed)} jammed"),
        (status.dropped, f"{listed(status.dropped)} dropped"),
        (status.difficulty, f"difficulty {status.difficulty}"),
    ]
    return [words for true, words in facts if true]


def place_in_round(view: Fight, who: Fighter) -> list[str]:
    state = view.state
    facts = [
        (who.id in state.spent, "has acted"),
        (who.id in state.holds, f"holding{until(view, state.holds.get(who.id, Hold()))}"),
        (who.id in state.fixed, "acting without thinking"),
        (who.id in state.rash, "will act without thinking"),
    ]
    return [words for true, words in facts if true]


def initiative_of(view: Fight, who: Fighter) -> list[str]:
    count = view.state.initiative.get(who.id)
    return [] if count is None else [f"initiative {count}"]


def combos_underway(view: Fight) -> list[str]:
    lines = []
    for deliverer, combo in view.state.combos.items():
        parts = listed(part.name for part in combo.parts) or "nobody has added to it yet"
        waiting = listed(view[ally] for ally in combo.pledges)
        kind = "strict Combo" if combo.strict else "Combo"
        lines.append(f"{view[deliverer]}'s {kind}: {parts}{waiting and f'; to come: {waiting}'}")
    return lines


HELP: Final = {
    "Rolls": "Roll the Wild Die and one d6 for each skill level, then add the stat. When the "
    "Wild Die shows 6, you score a Critical Success and add a second roll of it.",
    "Initiative": "The bot rolls Perception for everyone. A tie is simultaneous: post in "
    "any order, and its wounds wait for everyone in it to act or hold.",
    "Attack": "Reach the difficulty, or beat the target's reaction. Then your damage roll "
    "meets their Strength and armour: 1 to 4 over is a stun, and each 5 over a damage level.",
    "Several actions": "Declare as many as you like. Each takes −3 for every other action, "
    "and −3 for every counted reaction that you have already made this round.",
    "React": "Evade, block with a melee weapon, or use Martial Arts, at −3 for everything you "
    "have done this round. Your roll replaces the difficulty, even if it is lower. A "
    "half-hearted reaction takes −6 more, but costs your later rolls nothing.",
    "Hold": "Keep your action for later in the round. Act between turns, or jump in on "
    "another's action to go at the same time. Name an ally or an enemy, and the fight stops "
    "for you when that ally is attacked or that enemy acts. There is one last call.",
    "Protect": "When you jump in on an attack, you can take it in an ally's place. That counts as "
    "an action, and you then react to the attack as usual.",
    "Act without thinking": "Fix next round's action now, to roll Agility for initiative. It "
    "runs by itself, with no holding back, and you forfeit it if it can no longer be done.",
    "Prepare": "Spend this round for one more die on one weapon, spell or skill in the next.",
    "Weapon Tech": "Join several of your attacks into one blow. Each part counts as an action "
    "and makes its own roll. The dice of all that succeed are added, with one stat.",
    "Combo": "Propose one on your turn and name who delivers it. Allies join with the button, "
    "and their parts are rolled on their turns. The deliverer holds until it is ready. It "
    "must land in the same round. A strict sequence fails if any part does.",
    "Trip, disarm, entangle": "The GM sets a difficulty or an opposing roll, and the effect. "
    "A whip is better at all three, and a quarterstaff at tripping.",
    "Something else": "Describe it, and pick any skill or stat. The GM rules on the rest.",
    "Ready a weapon": "One action clears a jam or picks up a dropped weapon.",
    "Stuns and wounds": "Each stun is −3 until the next round ends. Level 1 knocks you over, "
    "and standing takes a round. Level 2 is −3, level 3 is −6 and keeps you down, and level "
    "4 puts you out.",
}
