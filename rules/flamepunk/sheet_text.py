"""What a sheet and its gear come to in play."""

from rules.core import Item, counted, signed, total_of
from rules.flamepunk.actions.attacks import UNARMED, hit_target, magnitude_bonuses
from rules.flamepunk.actions.equipment import handful
from rules.flamepunk.actions.moves import move_hit_target
from rules.flamepunk.mechanics.pools import dice
from rules.flamepunk.sheet import Armour, DamageType, Sheet, Status, Weapon


def item_summary(sheet: Sheet, item: Item) -> str:
    if isinstance(item, Weapon):
        return _weapon(sheet, item)
    return _armour(item) if isinstance(item, Armour) else ""


def sheet_summary(sheet: Sheet) -> list[str]:
    held = " and ".join(handful(sheet.weapons)) or "nothing"
    wounds = counted(sheet.full_wounds, "Wound")
    return [
        f"Starts with {wounds} and {dice(sheet.focus)}, holding {held}",
        f"Unarmed: {_weapon(sheet, UNARMED)}",
        f"A move succeeds on {move_hit_target(sheet)}",
    ]


def _weapon(sheet: Sheet, weapon: Weapon) -> str:
    bonus = total_of(magnitude_bonuses(sheet, weapon, aimed=False))
    facts = [
        (True, f"hits on {hit_target(sheet, weapon)}"),
        (bonus, f"{signed(bonus)} magnitude"),
        (weapon.ranged, f"{weapon.reach} range"),
        (weapon.hands > 1, "two hands"),
        (weapon.damage_type is not DamageType.PHYSICAL, weapon.damage_type.value),
        (weapon.damage_per_six, f"each 6 deals {weapon.damage_per_six} more"),
        (weapon.drain_per_six, f"each 6 drains {dice(weapon.drain_per_six)}"),
        (weapon.targets > 1, f"{weapon.targets} targets"),
        (weapon.shield, "parries 4s too"),
        (not weapon.can_subdue, "cannot subdue"),
    ]
    return ", ".join(words for true, words in facts if true)


def _armour(armour: Armour) -> str:
    if not armour.rating:
        return "stops nothing"
    fire = ", fire included" if armour.fire_resistant else ""
    return f"takes {armour.rating} off magnitude{fire}; a move costs {dice(armour.rating)} more"


def status_words(sheet: Sheet, status: Status) -> dict[str, str]:
    return {
        "wounds": f"{status.wounds}/{sheet.full_wounds} Wounds left",
        "pyros": f"Pyros {status.pyros}/{sheet.pyros}",
    }
