"""What a defender can do about a roll, and what each choice leaves."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Final

from rules.core import Bar, Form, Option, listed
from rules.flamepunk.actions.equipment import in_hand
from rules.flamepunk.mechanics.counting import Check, Faces, Harm, leavings, spelt, without
from rules.flamepunk.mechanics.pools import dice
from rules.flamepunk.orders import Defending, FlamepunkOrders, Removing
from rules.flamepunk.sheet import Level
from rules.flamepunk.state import Fighter

REFLEX_COST: Final = 1


class Reflex(StrEnum):
    NONE = "take"
    DODGE = "dodge"
    PARRY = "parry"

    @property
    def label(self) -> str:
        return "Take it" if self is Reflex.NONE else self.capitalize()


_KINDS: Final = {Reflex.DODGE: "dodge", Reflex.PARRY: "block"}
"""What a power calls each, to forbid it."""


@dataclass(frozen=True)
class Defence:
    reflex: Reflex
    removed: Faces
    """By Dodge Defence and the reflex together."""
    harm: Harm


def why_not(who: Fighter, reflex: Reflex, check: Check) -> str:
    """FP-8 and FP-9."""
    if reflex is not Reflex.NONE and who.status.pool < REFLEX_COST:
        return f"{who} has no dice left to defend with."
    if reflex is not Reflex.NONE and (barred := who.why_barred(Bar.REACTING)):
        return barred
    if _KINDS.get(reflex) in check.forbids:
        return f"This attack allows no {reflex}."
    if reflex is Reflex.PARRY and not who.sheet.close_combat:
        return "A parry needs Close Combat at Proficient."
    return ""


def _after(reflex: Reflex, who: Fighter, faces: Faces) -> set[Faces]:
    """FP-7: a dodge removes any one die. FP-8: a parry removes up to two or three high ones."""
    if reflex is not Reflex.PARRY:
        return leavings([faces], 1) if reflex is Reflex.DODGE else {faces}
    high = (4, 5, 6) if any(item.shield for item in in_hand(who)) else (5, 6)
    most = 3 if who.sheet.close_combat >= Level.EXPERT else 2
    return {left for n in range(1, most + 1) for left in leavings([faces], n, high)} - {faces}


def every_defence(who: Fighter, check: Check, roll: Faces) -> list[Defence]:
    """FP-6: cover, then Dodge Defence and one reflex together. FP-7: the best comes first."""
    faces = check.past_cover(roll)
    defences = [
        Defence(reflex, without(faces, left), check.harm(left))
        for reflex in Reflex
        if not why_not(who, reflex, check)
        for left in sorted(leavings(_after(reflex, who, faces), check.defence))
    ]
    return sorted(defences, key=lambda defence: defence.harm)


def best_defended(who: Fighter, check: Check) -> Callable[[Faces], Harm]:
    """From a roll to the harm that its best defence leaves, for weighing many rolls."""
    forecast = check.forecaster()
    reflexes = [reflex for reflex in Reflex if not why_not(who, reflex, check)]
    return lambda roll: min(
        forecast(left)
        for reflex in reflexes
        for left in _after(reflex, who, check.past_cover(roll))
    )


@dataclass(frozen=True)
class Threat:
    """One roll, as one defender faces it."""

    who: Fighter
    check: Check
    roll: Faces
    also: list[str]
    """What a hit brings besides damage."""

    def choices(self) -> list[Defence]:
        """Only the free one, if no choice can matter, so that nobody is asked for nothing."""
        defences = every_defence(self.who, self.check, self.roll)
        free = _free(defences)
        hurts = free.harm.damage or free.harm.sixes or (free.harm.hit and self.also)
        return defences if hurts and defences[0].harm != defences[-1].harm else [free]

    def best_of_each(self) -> dict[Reflex, Defence]:
        best: dict[Reflex, Defence] = {}
        for defence in self.choices():
            best.setdefault(defence.reflex, defence)
        return best

    def form(self, ask: Form) -> Defence:
        best = self.best_of_each()
        options = [Option(r.value, r.label, r, self.outcome(d)) for r, d in best.items()]
        for barred in (reflex for reflex in Reflex if reflex not in best):
            reason = (
                why_not(self.who, barred, self.check)
                or f"A {barred} can remove none of these dice."
            )
            options.append(Option(barred.value, barred.label, barred, barred=reason))
        reflex = ask.choice("action", "Defence", options)
        removals = [
            Option(
                "".join(map(str, defence.removed)) or "none",
                _named(defence.removed) or "None",
                defence,
                f"You take {self._leaves(defence.harm)}.",
                aliases=[spelt(defence.removed)],
            )
            for defence in self.choices()
            if defence.reflex is reflex
        ]
        chosen = ask.choice("using", "Dice to remove", removals, default=removals[0].key)
        ask.review(self.outcome(chosen))
        return chosen

    def shortcuts(self) -> dict[str, str]:
        """A defence that costs a die and saves nothing is left to the panel."""
        best = self.best_of_each()
        return {
            reflex.value: f"{reflex.label}: {self._leaves(defence.harm)}"
            + ("" if reflex is Reflex.NONE else f", costs {self._cost(reflex)}")
            for reflex, defence in best.items()
            if reflex is Reflex.NONE or defence.harm < best[Reflex.NONE].harm
        }

    def outcome(self, defence: Defence) -> str:
        removal = f"remove {_named(defence.removed)}, and " if defence.removed else ""
        cost = self._cost(defence.reflex)
        return f"You {removal}take {self._leaves(defence.harm)}. It costs {cost}."

    def ordered(self, orders: FlamepunkOrders) -> Reflex | None:
        defences = self.choices()
        best, free = defences[0], _free(defences)
        if orders.defend is Defending.ASK:
            only_free = all(defence.reflex is Reflex.NONE for defence in defences)
            return Reflex.NONE if only_free and orders.free_removal is Removing.BEST else None
        if orders.defend is Defending.WORTHWHILE:
            saved = free.harm.damage - best.harm.damage
            enough = saved >= orders.saves_at_least or (self.also and not best.harm.hit)
            spare = self.who.status.pool - REFLEX_COST >= orders.keep_dice
            return best.reflex if enough and spare else Reflex.NONE
        return best.reflex if orders.defend is Defending.BEST else Reflex.NONE

    def _cost(self, reflex: Reflex) -> str:
        if reflex is Reflex.NONE:
            return "nothing"
        return dice(REFLEX_COST) + ("" if self.who.status.aim is None else " and your aim")

    def _leaves(self, harm: Harm) -> str:
        if not harm.hit:
            return "no hit"
        results = [f"{harm.damage} damage"] * self.check.injures + self.also
        if drained := harm.sixes * self.check.drain_per_six:
            results.append(f"a drain of {dice(drained)}")
        return listed(results)


def _named(faces: Faces) -> str:
    """A bare "5" would read as five dice."""
    return listed(f"a {face}" for face in faces)


def _free(defences: list[Defence]) -> Defence:
    return next(defence for defence in defences if defence.reflex is Reflex.NONE)
