"""What an edit did to a sheet's powers, apart from the rest of it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rules.core.powers.power import Power
from rules.core.powers.wording import power_in_words
from rules.core.ruleset import AnyRuleset


class PowerChange(NamedTuple):
    sentence: str
    """To follow its owner's name."""
    secret: bool
    phrase: str
    """For a list of changes that anyone may read."""


def power_changes(ruleset: AnyRuleset, before: Any, after: Any) -> Iterator[PowerChange]:
    was, now = _by_place(ruleset, before), _by_place(ruleset, after)
    for place, power in was.items():
        if place not in now:
            loses = f"loses the power {power.name}"
            yield PowerChange(f" {loses}.", power.secret, loses)
    for (weapon, key), power in now.items():
        if power != was.get((weapon, key)):
            words, secret = power_in_words(ruleset, power, weapon), power.secret
            verb = "changes" if (weapon, key) in was else "gains"
            phrase = f"{verb} the power {power.name if secret else words.removesuffix('.')}"
            yield PowerChange(f"'s power · {words}", secret, phrase)


def without_powers(sheet: Any) -> Any:
    def plain(item: Any) -> Any:
        return item.model_copy(update={"on_hit": None}) if getattr(item, "on_hit", None) else item

    lists = ((name, value) for name, value in sheet if isinstance(value, list))
    return sheet.model_copy(
        update={
            name: [plain(item) for item in items if not isinstance(item, Power)]
            for name, items in lists
        }
    )


def _by_place(ruleset: AnyRuleset, sheet: Any) -> dict[tuple[str, str], Power]:
    own = [("", power) for power in ruleset.powers(sheet)]
    every = [*own, *ruleset.weapon_powers(sheet).items()]
    return {(weapon, power.key): power for weapon, power in every}
