"""From a hit to its margin (RF-12 to RF-16, RF-21)."""

from dataclasses import replace
from typing import Final

from rules.core import (
    Model,
    Play,
    counted,
    report_attack,
)
from rules.runic_flux.mechanics.penalties import MULTIPLE_ACTIONS
from rules.runic_flux.mechanics.rolls import Faces, Pool, modifiers, show
from rules.runic_flux.mechanics.skills import Means
from rules.runic_flux.mechanics.wounds import Level, inflict
from rules.runic_flux.sheet import Kind, Stat
from rules.runic_flux.state import Combo, Fight, Fighter, Impact, Part

GREAT_MARGIN: Final = 10
MARGIN_PER_LEVEL: Final = 5
_HURRIED_STATS: Final = (Stat.AGILITY, Stat.PERCEPTION, Stat.TECHNICAL)


class DamageDice(Model):
    """What was thrown for a hit on one target."""

    damage: Faces
    defence: Faces


def part_key(who: Fighter, means: Means) -> str:
    return f"{who.id}-{means.key}"


def part_of(who: Fighter, means: Means, penalty: int) -> Part:
    """RF-12, RF-13: only some damage stats take the multiple-action penalty."""
    stat = means.damage_stat
    hurried = penalty if stat in _HURRIED_STATS else 0
    added = modifiers((stat.value, who.sheet[stat]), (MULTIPLE_ACTIONS, hurried))
    key = part_key(who, means)
    return Part(by=who.id, key=key, name=means.name, dice=means.damage_dice, stat=added)


def damage_pool(fight: Fight, blow: Part, combo: Combo, lead: str, bonus: int = 0) -> Pool:
    """RF-21, RF-22: every successful part's dice, and one stat. A plain attack has one part."""
    stat = next((part.stat for part in combo.parts if part.key == lead), blow.stat)
    sequence = fight.options.sequence_bonus if combo.strict and combo.parts else 0
    dice = [(part.name, part.dice) for part in combo.parts]
    return Pool(
        [*dice, (blow.name if dice else "", blow.dice)],
        stat + modifiers(("Strict sequence", sequence), ("GM's bonus", bonus)),
        wild=fight.options.wild_damage,
    )


def is_great(margin: int, *, critical: bool) -> bool:
    """RF-14, for a hit that beat the reaction or the difficulty by `margin`."""
    return critical or margin >= GREAT_MARGIN


def with_great_hit(fight: Fight, pool: Pool) -> Pool:
    return replace(pool, dice=[*pool.dice, ("great hit", fight.options.great_hit_dice)])


def defence_pool(target: Fighter, kind: Kind | None) -> Pool:
    """RF-15: the Wild Die, Strength, and armour that works against this kind of attack."""
    worn = [a for a in target.sheet.armour if kind and a.against.get(kind)]
    flat = [(Stat.STRENGTH.value, target.sheet.strength), *((a.name, a.flat) for a in worn)]
    return Pool([(a.name, a.dice) for a in worn], modifiers(*flat))


def severity(margin: int) -> tuple[bool, int]:
    """RF-16: whether it stuns, and how many levels it deals."""
    levels = min(max(margin, 0) // MARGIN_PER_LEVEL, Level.FATAL_WOUND.value)
    return margin > 0 and not levels, levels


def deal_damage(
    play: Play[Fight],
    who: Fighter,
    target: Fighter,
    pool: Pool,
    kind: Kind | None,
    dice: DamageDice,
    hit: str,
    using: str,
) -> None:
    """`hit` is the start of the sentence that tells it."""
    damage = show(play, who, "Damage", pool, dice.damage)
    defence = show(play, target, "Defence", defence_pool(target, kind), dice.defence)
    stun, levels = severity(damage - defence)
    if levels:
        hit += f" for {counted(levels, 'damage level')}"
    elif not stun:
        hit += ", but does no harm"
    report_attack(play, who, f"{hit}.", targets=[target], using=using, hit=True)
    if stun or levels:
        inflict(play, Impact(target=target.id, by=who.id, using=using, stun=stun, levels=levels))
