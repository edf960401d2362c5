"""Turns for NPCs and autopilots. Each idea is tried on the real form, so all are legal."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from rules.core import Draft, Refusal, Style, fill, power_tactic
from rules.post_roll_post.actions import action_form, actions_left
from rules.post_roll_post.actions.attack import Attack
from rules.post_roll_post.actions.base import Action, after
from rules.post_roll_post.actions.movement import Move
from rules.post_roll_post.actions.powers import why_not_now
from rules.post_roll_post.actions.weapons import FISTS, IMPROVISED, IMPROVISED_THROW
from rules.post_roll_post.mechanics.guard import BARE_DEFEND, dodge_bonus
from rules.post_roll_post.mechanics.inventory import can_fire, things_of, weapons_of
from rules.post_roll_post.mechanics.menus import why_unreachable
from rules.post_roll_post.sheet import ARMS_LENGTH, THROWING_RANGE
from rules.post_roll_post.state import Fight, Fighter


def tactical_turn(view: Fight, who: Fighter, targets: list[Fighter], style: Style) -> Draft:
    draft: Draft = {}
    actions: list[Action] = []
    while (left := actions_left(who, actions)) > 0:
        number, ahead = len(actions) + 1, after(view, actions)
        me, foes = ahead[who.id], [ahead[target.id] for target in targets]
        ideas = [*_attacks(ahead, me, foes), {"action": "defend"}]
        if style is Style.CAUTIOUS:
            attacked = any(isinstance(action, Attack) for action in actions)
            ideas[:0] = _precautions(ahead, me, foes[0], actions, attacked and left == 1)
        if power := power_tactic(ahead, me, foes, partial(why_not_now, earlier=actions, left=left)):
            ideas.insert(0, power)
        idea, action = next(_workable(view, who, actions, ideas))
        draft |= {name if number == 1 else f"{number}.{name}": v for name, v in idea.items()}
        actions.append(action)
    return draft


def _workable(
    view: Fight, who: Fighter, earlier: Sequence[Action], ideas: list[Draft]
) -> Iterator[tuple[Draft, Action]]:
    for idea in ideas:
        with suppress(Refusal):
            action = fill(
                partial(action_form, view=view, actor=who.id, earlier=earlier), idea
            ).result
            if action and not (isinstance(action, Move) and not action.route):
                yield idea, action


def _attacks(view: Fight, who: Fighter, foes: list[Fighter]) -> Iterator[Draft]:
    """Go for the most wanted foe; failing that, for whoever can be got at."""
    weapons = weapons_of(who).values()
    reach = max((weapon.reach for weapon in weapons if can_fire(who, weapon)), default=0)
    reloads = [{"action": "reload", "using": w.name} for w in weapons if not can_fire(who, w)]
    unarmed = FISTS if who.sheet.strength else IMPROVISED
    for group in (foes[:1], foes[1:]):
        # A draft that names no weapon takes the best, so it ages well as a plan.
        for foe in _near(view, who, group, reach) if reach else ():
            yield {"action": "attack", "target": foe.key}
        yield from reloads
        for foe in _near(view, who, group, ARMS_LENGTH):
            yield {"action": "attack", "target": foe.key, "using": unarmed}
        if who.status.bound is None:
            yield from ({"action": "move", "target": f"toward:{foe.key}"} for foe in group[:1])
    yield {"action": "writhe"}
    for foe in _near(view, who, foes, THROWING_RANGE):
        yield {"action": "attack", "target": foe.key, "using": IMPROVISED_THROW}


def _precautions(
    view: Fight, who: Fighter, foe: Fighter, earlier: Sequence[Action], guard_now: bool
) -> Iterator[Draft]:
    """Heal below half health, and end on the better guard once an attack is in."""
    things = things_of(view, who).values()
    if not earlier and view.ruleset.health(who) < 0.5:
        for remedy in (thing for thing in things if thing.healing):
            yield {"action": "use", "using": remedy.name, "target": who.key}
    if guard_now:
        if dodge_bonus(who, foe) > max([BARE_DEFEND, *(thing.defend for thing in things)]):
            yield {"action": "dodge"}
        yield {"action": "defend"}


def _near(view: Fight, who: Fighter, foes: list[Fighter], feet: int) -> list[Fighter]:
    return [foe for foe in foes if not why_unreachable(view, who, foe, feet)]
