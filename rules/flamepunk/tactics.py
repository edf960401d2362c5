"""A turn for someone whom nobody is steering."""

from typing import Final

from rules.core import ALL, Bar, Draft, Style, total_of
from rules.flamepunk.actions.aiming import AIM_COST, why_unseen
from rules.flamepunk.actions.attacks import THROW, plan_attack, ready_weapons, strength
from rules.flamepunk.actions.equipment import free_hands, in_hand, item_key, mobility_penalty
from rules.flamepunk.mechanics.ranges import range_between
from rules.flamepunk.sheet import Band, Cover, Level, Weapon
from rules.flamepunk.state import Fight, Fighter

SAVE_EVERYTHING: Final[Draft] = {"action": "set-aside", "amount": ALL}
_DICE_FOR_A_MOVE: Final = 3


def tactical_turn(view: Fight, who: Fighter, targets: list[Fighter], style: Style) -> Draft:
    for target in targets:
        band = range_between(view, who, target)
        if band is Band.GONE or target.status.cover is Cover.TOTAL:
            continue
        weapon = _weapon_for(who, band)
        if weapon is None:
            return _close_in(view, who, target)
        if weapon not in ready_weapons(who):
            return _ready(who, weapon)
        return _strike(view, who, weapon, target, style)
    return SAVE_EVERYTHING


def _weapon_for(who: Fighter, band: Band) -> Weapon | None:
    """The best that reaches, keeping to a weapon in hand. Only one who cannot move throws."""
    stuck = who.sheet.focus <= mobility_penalty(who) or who.barred_by(Bar.MOVING)
    held = [weapon for weapon in in_hand(who) if not weapon.shield]
    carried = [w for w in who.sheet.weapons if not w.shield and w.hands <= who.sheet.focus]
    bare = [w for w in ready_weapons(who) if stuck or w != THROW]
    for weapons in (held, carried, bare):
        if reaching := [weapon for weapon in weapons if weapon.reach >= band]:
            return max(reaching, key=strength)
    return None


def _ready(who: Fighter, weapon: Weapon) -> Draft:
    if who.status.pool < weapon.hands:
        return SAVE_EVERYTHING
    if free_hands(who) < weapon.hands:
        return {"action": "holster", "using": item_key(min(in_hand(who), key=strength))}
    return {"action": "draw", "using": item_key(weapon)}


def _close_in(view: Fight, who: Fighter, target: Fighter) -> Draft:
    if who.status.prone:
        return {"action": "stand"}
    spare, terrain = who.status.pool - mobility_penalty(who), view.options.terrain_defence
    if who.barred_by(Bar.MOVING) or spare < 1 or _too_few(who, mobility_penalty(who) + terrain + 1):
        return SAVE_EVERYTHING
    amount = min(spare, terrain + _DICE_FOR_A_MOVE)
    return {"action": "move", "target": target.key, "using": "toward", "amount": str(amount)}


def _strike(view: Fight, who: Fighter, weapon: Weapon, target: Fighter, style: Style) -> Draft:
    pool, careful = who.status.pool, style is Style.CAUTIOUS
    attack = plan_attack(view, who, weapon, [target], pool)
    check = attack.check(view)
    aim_pays = check.defence or (weapon.ranged and who.sheet.ballistics >= Level.EXPERT)
    can_aim = pool >= AIM_COST and not attack.aimed and not why_unseen(view, who, target)
    if careful and aim_pays and can_aim:
        return {"action": "aim", "target": target.key}
    if _too_few(who, check.defence + max(1 + careful, 1 - check.bonus - check.flat)):
        return SAVE_EVERYTHING
    # The cautious keep a die to dodge with, unless they are the last with any.
    threatened = any(other.status.pool for other in view.opponents(who))
    amount = str(pool - 1) if careful and threatened and pool > 2 else ALL
    return {"action": "attack", "target": target.key, "using": item_key(weapon), "amount": amount}


def _too_few(who: Fighter, needed: int) -> bool:
    """Whether the pool cannot do the job, and waiting a round would make it larger."""
    return who.status.pool < min(needed - total_of(who.effect_modifiers()), who.sheet.focus)
