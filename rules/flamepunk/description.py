"""What the tracker and /help say."""

from typing import Final

from rules.core import listed
from rules.flamepunk.actions.equipment import worn
from rules.flamepunk.mechanics.pools import dice
from rules.flamepunk.mechanics.ranges import range_between
from rules.flamepunk.sheet import Band, Cover
from rules.flamepunk.state import Fight, Fighter


def facts(view: Fight, who: Fighter) -> list[str]:
    sheet, status = who.sheet, who.status
    lines = [dice(status.pool) + (f" (+{status.set_aside} set aside)" if status.set_aside else "")]
    if not who.veil:
        lines.append(f"{status.wounds}/{sheet.full_wounds} Wounds left")
    lines += [f"dropped {name}" for name in status.dropped]
    lines += [f"in {status.cover}"] * (status.cover is not Cover.NONE)
    lines += ["prone"] * status.prone + ["blinded"] * status.blinded
    if status.aim is not None:
        lines.append(f"aiming at {view[status.aim]}")
    return lines + _unusual_ranges(view, who)


def belongings(who: Fighter) -> list[str]:
    pyros = [f"Pyros {who.status.pyros}/{who.sheet.pyros}"] * (
        who.sheet.spends_pyros and not who.veil
    )
    return [*pyros, *who.status.held, *(armour.name for armour in worn(who))]


def _unusual_ranges(view: Fight, who: Fighter) -> list[str]:
    at: dict[Band, list[Fighter]] = {}
    for other in view.others(who) if view.options.ranges else ():
        at.setdefault(range_between(view, who, other), []).append(other)
    return [
        f"{band} range from {listed(at[band])}"
        for band in sorted(at)
        if band != view.options.start_range
    ]


def headline(view: Fight) -> list[str]:
    options = view.options
    lines = [f"Everyone is at {options.start_range} range, unless shown."] * options.ranges
    return lines + [f"The terrain removes a move's best {dice(options.terrain_defence)}."] * bool(
        options.terrain_defence
    )


HELP: Final = {
    "Dice and turns": (
        "Your pool starts at your Focus. Whoever has most dice acts next, so you may act several "
        "times in a round. Players go before NPCs in a tie, and among tied players the first post "
        "counts. When every pool is empty, each regains half its Focus."
    ),
    "Attack": (
        "Pick a target and how many dice to roll. Melee hits on 5–6 and shots on 1–2, one face "
        "more with training. Magnitude is your largest set of equal dice, hits or not. Damage is "
        "hits × (magnitude + weapon − armour). You can choose to subdue rather than kill."
    ),
    "Dodge and parry": (
        "You see the roll first. For 1 die, a dodge removes any one attack die. With Close Combat, "
        "a parry removes up to two 5s and 6s instead: three at Expert, and 4s too with a shield. "
        "The best choice is listed first. /orders can answer for you."
    ),
    "Set aside": (
        "The only way to pass. Those dice cannot act or defend, and come back next round on top "
        "of the usual half Focus, up to your Focus."
    ),
    "Aim": (
        "Spend 3 dice on one target, and your next attack on them may reroll any dice once. Any "
        "other action ends the aim, even a dodge, and so does losing sight of them."
    ),
    "Move": (
        "Ranges run Melee, Short, Medium, Long, Distant, Gone. One hit moves you a band toward or "
        "away from someone, or away from every opponent. Armour costs its rating in extra dice. "
        "Gone from every opponent, you have fled."
    ),
    "Stunts": (
        "An attack can also sweep, disarm, throw sand, stab a wrist, blind, show off or try your "
        "own idea. The target removes some dice for free, and one more if you have tried that "
        "trick before. One hit left is enough. Standing up after a sweep costs 1 die."
    ),
    "Cover": (
        "Cover removes a shot's 1s, and good cover its 1s and 2s. Total cover cannot be attacked. "
        "The GM grants it; ask with Something else. Moving leaves it behind."
    ),
    "Equipment": (
        "Holstering and dropping are free, and you keep the turn. Drawing or picking up costs 1 "
        "die for each hand, and those hands must be empty. Armour takes 3 dice to put on or off."
    ),
    "Burner's Fortune": (
        "With this trait, 1 Pyros changes one die of your roll: by one pip, or to any face at "
        "Expert. You are asked only when it could help."
    ),
    "Something else": (
        "Describe it and choose your dice. The GM sets the Hit Target, how many of your best dice "
        "are removed, and what a success does."
    ),
}
