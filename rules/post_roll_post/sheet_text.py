"""What a sheet and its gear come to in play."""

from collections.abc import Sequence

from rules.core import Item, counted, signed
from rules.post_roll_post.actions.weapons import Means, brawling, wielding
from rules.post_roll_post.sheet import Gear, Sheet, Statistic, Status, Trait, Weapon


def item_summary(sheet: Sheet, item: Item) -> str:
    if isinstance(item, Weapon):
        return _weapon(sheet, item)
    if isinstance(item, Trait):
        return _trait(sheet, item)
    return _gear(item) if isinstance(item, Gear) else ""


def sheet_summary(sheet: Sheet) -> list[str]:
    return [f"Fists: {_attack(sheet, brawling(sheet))}"]


def _roll(sheet: Sheet, skills: Sequence[str], statistics: Sequence[Statistic]) -> str:
    best = max(statistics, key=sheet.statistic)
    total = sum(map(sheet.skill, skills)) + sheet.statistic(best)
    return f"1d100 {signed(total)} ({' + '.join([*skills, best.capitalize()])})"


def _attack(sheet: Sheet, means: Means) -> str:
    return f"{_roll(sheet, means.skills, means.statistics)}, {means.damage} damage"


def _weapon(sheet: Sheet, weapon: Weapon) -> str:
    facts = [
        (True, f"{_attack(sheet, wielding(weapon))}, {weapon.reach} ft"),
        (weapon.targets > 1, f"{weapon.targets} targets"),
        (weapon.shots, f"{counted(weapon.shots or 0, 'shot')} and {weapon.spare} spare"),
        (weapon.shots and weapon.reload_actions > 1, f"{weapon.reload_actions} actions to reload"),
    ]
    return ", ".join(words for true, words in facts if true)


def _gear(gear: Gear) -> str:
    facts = [
        (gear.count > 1, f"×{gear.count}"),
        (gear.healing, f"restores {counted(gear.healing, 'hit point')}"),
        (gear.defend, f"{gear.defend} harder to hit when you Defend"),
    ]
    return ", ".join(words for true, words in facts if true) or "changes no roll"


def _trait(sheet: Sheet, trait: Trait) -> str:
    roll = _roll(sheet, [trait.skill], [trait.statistic])
    facts = [
        (trait.extra_actions, f"{counted(trait.extra_actions, 'more action')} each turn"),
        (trait.faster_reload, f"a reload takes {counted(trait.faster_reload, 'action')} less"),
        (trait.healing, f"heals {trait.healing} within {trait.range} ft, on {roll}"),
    ]
    return ", ".join(words for true, words in facts if true) or "changes no roll"


def status_words(sheet: Sheet, status: Status) -> dict[str, str]:
    return {
        "hit points": f"{status.hit_points}/{sheet.hit_points} HP",
        **{f"carried {name}": f"carrying {count} {name}" for name, count in status.carried.items()},
        **{
            f"loaded {name}": f"{name} with {count} loaded" for name, count in status.loaded.items()
        },
        **{f"spare {name}": f"{name} with {count} spare" for name, count in status.spare.items()},
    }
