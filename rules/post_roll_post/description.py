"""What the tracker and /help say."""

from typing import Final

from rules.core import listed
from rules.post_roll_post.actions.movement import WHERE
from rules.post_roll_post.mechanics.checks import challenge_scores
from rules.post_roll_post.mechanics.inventory import ammunition, holds, weapons_of
from rules.post_roll_post.sheet import Environment
from rules.post_roll_post.state import Fight, Fighter
from rules.post_roll_post.turn import SECONDS_PER_ROUND

_MOST_ON_GROUND: Final = 8

HELP: Final = {
    "Your turn": "Post what you try with /declare, /roll if anything needs dice, then post what "
    "came of it with /resolve. The turn passes only after that second post. You have two "
    "actions. They happen as listed, and you forfeit any that can no longer be done.",
    "Checks": "Roll 1d100 and add skills and a statistic. 50 succeeds and 90 is a Wild Success. "
    "Those numbers are house defaults, which the GM can change. The NPCs' difficulty, Defend and "
    "Dodge raise both scores.",
    "Attack": "Aiming plus the weapon's statistic; a hit rolls its damage. Fists roll Aiming + "
    "Melee + Dexterity, and their damage die has as many sides as your Strength. Anything "
    "improvised counts Aiming twice, with Strength up close or Dexterity when thrown up to 25 ft.",
    "Defend": "Until your next turn you are 5 harder to hit, or harder by a defensive item's "
    "value. A Wild Success destroys the item, or deals 1.5 × damage if you have none.",
    "Dodge": "Until your next turn you are harder to hit by your Dexterity plus your speed, less "
    "the attacker's speed. A Wild Success deals 2 × damage. It adds to Defend.",
    "Items": "Using one takes no roll, and helps you or an ally up to 5 ft away. A throw "
    "carries 25 ft, and rolls Aiming + Dexterity or Strength. What misses can be picked up.",
    "Move": "Each Move covers up to your Walking, Swimming or Flying speed, whichever fits where "
    "you are. It can end on land, in water or in the air.",
    "Reload": "An empty weapon cannot fire. A reload usually costs one action, so you can "
    "reload and fire in one turn. Some weapons are slower, and some Traits speed it up.",
    "Skill Check": "Roll with a statistic and up to two skills.",
    "Utility": "Heal with a Trait, shield an ally within 5 ft with an item until your next turn, "
    "or describe other help for the GM to rule on.",
    "Writhe": "While bound you cannot move or dodge. Roll Sneaking + Survival to get free. The GM "
    "binds someone by giving their “bound” value a difficulty with /gm set.",
    "Something else": "Describe it. The GM sets how hard it is and what a success does.",
}


def difficulty_line(fight: Fight) -> str:
    difficulty = fight.options.difficulty
    hit, wild = challenge_scores(fight.options, difficulty)
    return f"NPCs have difficulty {difficulty}: a roll of {hit} hits, and {wild} is a Wild Success"


def headline(view: Fight) -> list[str]:
    """PR-2: five rounds to the minute."""
    minutes, seconds = divmod(max(view.round - 1, 0) * SECONDS_PER_ROUND, 60)
    lines = [f"Time elapsed: {minutes}:{seconds:02}"]
    if view.options.difficulty:
        lines.append(f"NPCs are {view.options.difficulty} harder to hit")
    lying = [
        dropped.thing.name + (f" at {dropped.square}" if dropped.square else "")
        for dropped in view.state.ground[-_MOST_ON_GROUND:]
    ]
    return lines + ([f"On the ground: {listed(lying)}"] if lying else [])


def describe(view: Fight, who: Fighter) -> list[str]:
    status = who.status
    facts = [] if who.veil else [f"{status.hit_points}/{who.sheet.hit_points} HP"]
    if who.npc and who.sheet.difficulty is not None:
        facts.append(f"difficulty {who.sheet.difficulty}")
    if status.environment is not Environment.LAND:
        facts.append(WHERE[status.environment])
    if status.bound is not None:
        facts.append(f"bound (difficulty {status.bound})")
    if status.defending:
        item = status.defending_with
        facts.append(f"defending with {item}" if item and holds(who, item) else "defending")
    if status.dodging:
        facts.append("dodging")
    facts += [f"shielding {view[shielding.ward].name}" for shielding in status.shielding]
    loadable = (weapon for weapon in weapons_of(who).values() if weapon.shots)
    return facts + [f"{weapon.name} {ammunition(who, weapon)}" for weapon in loadable]
