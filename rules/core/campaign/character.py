"""A sheet with its status, as the library or one fight has them."""

from dataclasses import dataclass
from random import Random
from typing import Any, Self

from rules.core.campaign.merging import merge, within_bounds
from rules.core.engine.play import Play
from rules.core.files.coercion import validated
from rules.core.files.setups import AnyRecruit
from rules.core.forms.sheet_text import status_lines
from rules.core.model.combatant import HEROES, AnyCombatant, SheetT
from rules.core.ruleset import AnyRuleset
from rules.dice import RandomDice


@dataclass(frozen=True)
class Character:
    ruleset: AnyRuleset
    sheet: Any
    status: Any

    @classmethod
    def of(cls, ruleset: AnyRuleset, source: AnyRecruit | AnyCombatant) -> Self:
        return cls(ruleset, source.sheet, source.status or ruleset.fresh_status(source.sheet))

    def written_to(self, recruit: AnyRecruit) -> AnyRecruit:
        unhurt = self.status == self.ruleset.fresh_status(self.sheet)
        status = None if unhurt else self.status
        return recruit.model_copy(update={"sheet": self.sheet, "status": status})

    @property
    def health(self) -> float:
        return self.ruleset.health(self._combatant())

    @property
    def injuries(self) -> list[str]:
        """With what was spent and found, in the game's words."""
        words = self.ruleset.status_words(self.sheet, self.status)
        return status_lines(self.status, self.ruleset.fresh_status(self.sheet), words)

    def lasting(self) -> "Character":
        """Without what ends with a fight."""
        return Character(self.ruleset, self.sheet, self.ruleset.lasting(self._combatant()))

    def with_sheet(self, sheet: Any) -> "Character":
        """As hurt as before, by the same amount, and equipped from the new sheet."""
        return self._checked(sheet, self._status_on(sheet))

    def back_on_sheet_of(self, base: "Character") -> "Character":
        """Without a fight's changes to the sheet.

        A maximum that was raised during play was not filled, and that gap is no injury.
        """
        status = self.with_sheet(base.sheet).status
        numbers = {
            name: max(value, min(getattr(self.status, name), getattr(base.status, name)))
            for name, value in status
            if type(value) is int and value != getattr(self.status, name)
        }
        return Character(self.ruleset, base.sheet, status.model_copy(update=numbers))

    def changed(self, before: "Character", after: "Character") -> "Character":
        """With the changes that led from `before` to `after`. Harm and spending add up.

        Refuses if the sheet cannot hold them all, as with a ninth weapon.
        """
        sheet = merged_sheet(before.sheet, after.sheet, self.sheet)
        was, now, own = (copy._status_on(sheet) for copy in (before, after, self))
        return self._checked(sheet, merge(was, now, own, adding=True))

    def tidied(self) -> "Character":
        """Brought in line by the game's rules, as on joining: no more than full health, say."""
        who, fight = self._combatant(), self.ruleset.new_fight("", gm=0)
        fight.combatants.append(who)
        self.ruleset.edited(Play(fight, RandomDice(Random(0))), who)
        return Character(self.ruleset, who.sheet, who.status)

    def _status_on(self, sheet: Any) -> Any:
        fresh = self.ruleset.fresh_status
        return merge(fresh(self.sheet), fresh(sheet), self.status, adding=True)

    def _checked(self, sheet: Any, status: Any) -> "Character":
        return Character(self.ruleset, sheet, validated(self.ruleset.status, within_bounds(status)))

    def _combatant(self) -> AnyCombatant:
        who = self.ruleset.combatant_type(
            id=1, name="-", side=HEROES, owner=1, controller=1, sheet=self.sheet, status=self.status
        )
        return who.model_copy(deep=True)


def merged_sheet(before: SheetT, after: SheetT, onto: SheetT) -> SheetT:
    return validated(type(onto), merge(before, after, onto).model_dump())
