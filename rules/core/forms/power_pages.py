"""Which of a power's boxes are asked for together: a page for each preset, and for each part."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final

from rules.core.forms.power_boxes import PowerBox, power_boxes
from rules.core.powers.power import Power, PowerCheck, Whom
from rules.core.powers.presets import presets
from rules.core.ruleset import AnyRuleset

_ITS: Final = "success.condition"
_FIRST_ASKED: Final = {
    "heal": ["success.healing", "whom", "range", "uses"],
    "blast": ["success.harm", "failure.harm", "radius", "recharge"],
    "poison": [f"{_ITS}.name", f"{_ITS}.harm", f"{_ITS}.rounds", "check"],
    "stun": [f"{_ITS}.bars", f"{_ITS}.until", f"{_ITS}.shake_off", "recharge"],
    "ward": [f"{_ITS}.absorbs", "whom", f"{_ITS}.until", "uses"],
    "regenerate": [f"{_ITS}.harm", f"{_ITS}.secret", "always_on"],
}


@dataclass(frozen=True)
class PowerPage:
    key: str
    title: str
    boxes: Sequence[PowerBox]


def starting_powers(ruleset: AnyRuleset, *, on_weapon: bool) -> dict[str, Power]:
    """The presets. On a weapon, the helpful ones are for its wielder."""
    if not on_weapon:
        return presets(ruleset)
    return {
        key: power.model_copy(update={"whom": Whom.YOURSELF if power.helpful else Whom.ONE})
        for key, power in presets(ruleset).items()
        if not power.always_on
    }


def first_page(ruleset: AnyRuleset, preset: str, *, on_weapon: bool) -> list[PowerBox]:
    """What most people change about that preset."""
    boxes = power_boxes(ruleset, on_weapon=on_weapon)
    if not (ruleset.uses_board or on_weapon):
        boxes["radius"] = replace(boxes["targets"], help="")
    if preset == "regenerate":
        boxes[f"{_ITS}.harm"] = PowerBox(f"{_ITS}.harm", "Healing each round", negated=True)
    return [boxes[path] for path in ["name", *_FIRST_ASKED[preset]] if path in boxes]


def power_pages(ruleset: AnyRuleset, power: Power, *, on_weapon: bool) -> list[list[PowerPage]]:
    """In rows, without those that this power has no use for."""
    boxes = power_boxes(ruleset, on_weapon=on_weapon)

    def page(key: str, title: str, names: str, within: str = "") -> PowerPage:
        paths = (within + name for name in names.split())
        return PowerPage(key, title, [boxes[path] for path in paths if path in boxes])

    def outcome(side: str, when: str) -> list[PowerPage]:
        def titled(title: str) -> str:
            return f"{when}: {title}" if when else title.capitalize()

        its, present = f"{side}.condition.", getattr(power, side).condition is not None
        results = page(side, titled("results"), "harm healing removes push", f"{side}.")
        title = titled("condition" if present else "add a condition")
        condition = page(f"{side}-does", title, "name modifier harm absorbs bars", its)
        ends = page(f"{side}-ends", titled("how long"), "rounds until shake_off skill", its)
        shows = page(f"{side}-shows", titled("secrecy, reminder"), "secret reminder", its)
        return [results, condition, ends, shows] if present else [results, condition]

    if power.always_on:
        return [[page("on", "Name, always on", "name always_on")], outcome("success", "")[1:]]
    general = [
        page("whom", "Name, targets", "name whom range targets radius"),
        page("check", "Check", "check skill difficulty forbids"),
        page("cost", "Cost", "price uses recharge spends always_on"),
    ]
    fails = {PowerCheck.ATTACK: "On a miss", PowerCheck.RESIST: "If resisted"}.get(power.check)
    return [general, outcome("success", ""), *([outcome("failure", fails)] if fails else [])]
