"""Each value of a power as a box or a menu, in its game's words."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Final

from pydantic import BaseModel, ValidationError

from rules.core.files.coercion import read_field, shown
from rules.core.files.problems import sentence_for
from rules.core.forms.boxes import Box, name_and_number
from rules.core.forms.form import whole_number
from rules.core.forms.names import fold
from rules.core.model.effect import Bar, Difficulty, Effect, Until
from rules.core.model.fields import FieldSpec, Shape, visible_fields
from rules.core.model.text import one_line
from rules.core.powers.power import (
    MOST_PRICE,
    Defence,
    Power,
    PowerCheck,
    PowerRange,
    Results,
    Whom,
)
from rules.core.ruleset import AnyRuleset
from rules.refusal import Refusal

_HOLDERS: Final[tuple[type[BaseModel], ...]] = (Power, Results, Effect)
"""By how deep a path goes."""
_NUMBER_AND_NAME = re.compile(r"(\d+)\s+(.+)")


@dataclass(frozen=True)
class PowerBox:
    path: str
    """Such as "success.condition.rounds"."""
    label: str
    help: str = ""
    choices: Mapping[str, Any] | None = None
    negated: bool = False
    """It asks for healing, which is kept as negative harm."""

    @property
    def spec(self) -> FieldSpec:
        *within, name = self.path.split(".")
        return next(f for f in visible_fields(_HOLDERS[len(within)]) if f.name == name)

    def box(self, power: Power) -> Box:
        spec, value = self.spec, _value_at(power, self.path)
        if self.choices:
            several = spec.shape is Shape.LIST
            held = value if several else [value]
            picked = "\n".join(sorted(word for word, v in self.choices.items() if v in held))
            words = list(self.choices)
            return Box(self.path, self.label, self.help, picked, words, several, not several)
        if spec.shape is Shape.DICT:
            text = "\n".join(f"{amount} {name}" for name, amount in value.items())
            return Box(self.path, self.label, self.help, text, several=True)
        text = shown(-value if self.negated else value) if value or value == 0 else ""
        return Box(self.path, self.label, self.help, text, required=self.path == "name")

    def read(self, typed: str) -> Any:
        """An empty box gives the value that does nothing."""
        spec = self.spec
        if self.choices:
            picked = [value for word, value in self.choices.items() if word in typed.split("\n")]
            if spec.shape is not Shape.LIST and not picked:
                raise Refusal(f"{self.label}: pick one from the menu.")
            return picked if spec.shape is Shape.LIST else picked[0]
        if spec.shape is Shape.DICT:
            return self._amounts(typed)
        if spec.bounds:
            return self._number(one_line(typed), *spec.bounds)
        return read_field(spec, typed, where=(self.label,))

    def _number(self, typed: str, least: int, most: int) -> int | None:
        if self.spec.optional and fold(typed) in ("", "none"):
            return None
        least = 0 if self.negated else least
        number = whole_number(typed or "0")
        if number is None or not least <= number <= most:
            empty = ", or leave it empty" if self.spec.optional else ""
            given = f"“{typed[:60]}” will not do. " if typed else ""
            raise Refusal(f"{self.label}: {given}Give a whole number, {least} to {most}{empty}.")
        return -number if self.negated else number

    def _amounts(self, typed: str) -> dict[str, int | None]:
        """From "2 Pyros", "Pyros: 2" or "Pyros", one to a line."""
        amounts: dict[str, int | None] = {}
        for line in filter(None, map(one_line, typed.splitlines())):
            leading = _NUMBER_AND_NAME.fullmatch(line)
            name, number = leading.group(2, 1) if leading else name_and_number(line) or (line, "1")
            if fold(name) in map(fold, amounts):
                raise Refusal(f"{self.label}: {name} is given twice. Keep one.")
            amounts[name] = whole_number(number)
        return amounts


def power_boxes(ruleset: AnyRuleset, *, on_weapon: bool) -> dict[str, PowerBox]:
    """By path, without those that play no part in this game, or on a weapon."""
    boxes = [
        PowerBox("name", "Name"),
        *(_of_a_weapons_power() if on_weapon else _of_a_declared_power(ruleset)),
        PowerBox("skill", "Skill rolled", "To attack or to resist. Empty for the game's usual."),
        PowerBox("difficulty", "How hard to resist", choices={d.value: d for d in Difficulty}),
        PowerBox("uses", "Uses a fight", "How many times in each fight. Empty for no limit."),
        PowerBox("recharge", "Rounds to recharge", "From one use to the next. 0 for no wait."),
        PowerBox("spends", "Spends", f"Each use. {ruleset.power_rules.spending_advice}"),
        *_of_results(ruleset, "success", ""),
        *_of_results(ruleset, "failure", " if it fails"),
    ]
    skills = ruleset.power_rules.rolls_skills
    return {box.path: box for box in boxes if skills or not box.path.endswith("skill")}


def with_values(power: Power, changes: list[tuple[PowerBox, str]]) -> Power:
    """A copy with what was typed in each box. A condition comes and goes with its name."""
    data = power.model_dump()
    for box, typed in changes:
        _set(data, box, box.read(typed))
    try:
        return Power.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        path = ".".join(map(str, problem["loc"]))
        subject = next((box.label for box, _ in changes if path.startswith(box.path)), "")
        sentence = sentence_for(problem, subject, shown)
        raise Refusal(sentence[0].upper() + sentence[1:]) from None


def _value_at(power: Power, path: str) -> Any:
    value: Any = power
    for name in path.split("."):
        value = getattr(value or Effect.model_construct(name=""), name)
    return value


def _set(data: dict[str, Any], box: PowerBox, value: Any) -> None:
    *within, name = box.path.split(".")
    holder = data[within[0]] if within else data
    if "condition" not in within:
        holder[name] = value
    elif name == "name":
        condition = holder["condition"] or {"until": Until.TURN_ENDS}
        holder["condition"] = condition | {"name": value} if value else None
    elif holder["condition"]:
        holder["condition"][name] = value
    else:
        raise Refusal(f"{box.label} belongs to a condition. Give the condition a name too.")


def _of_a_weapons_power() -> list[PowerBox]:
    whom = {"the one it hits": Whom.ONE, "its wielder": Whom.YOURSELF}
    checks = {"none: it just works": PowerCheck.NONE, "a roll to resist": PowerCheck.RESIST}
    return [PowerBox("whom", "Whom", choices=whom), PowerBox("check", "Check", choices=checks)]


def _of_a_declared_power(ruleset: AnyRuleset) -> list[PowerBox]:
    rules = ruleset.power_rules
    checks = {
        "none: it just works": PowerCheck.NONE,
        "an attack": PowerCheck.ATTACK,
        "a roll to resist": PowerCheck.RESIST,
    }
    prices = {
        rules.price_in_words(Power(name="Any", price=price)): price
        for price in range(1, min(rules.most_price, MOST_PRICE) + 1)
    }
    boxes = [
        PowerBox("whom", "Whom", choices={whom.value: whom for whom in Whom}),
        PowerBox("targets", "Most targets", "For several, or for an area where there is no map."),
        PowerBox("check", "Check", choices=checks),
        PowerBox("forbids", "Reactions forbidden", "If it is an attack.", _by_value(Defence)),
        PowerBox("price", "Takes", choices=prices),
        PowerBox(
            "always_on",
            "Always on",
            "Its condition is on its owner from the start, and takes no action.",
            {"yes": True, "no": False},
        ),
    ]
    if rules.range_in_words(PowerRange.NEAR):
        ranges = {f"{reach}: {rules.range_in_words(reach)}": reach for reach in PowerRange}
        boxes.append(PowerBox("range", "Range", choices=ranges))
    if ruleset.uses_board:
        boxes.append(PowerBox("radius", "Radius", "Of an area, in squares from its middle."))
    return boxes


def _of_results(ruleset: AnyRuleset, path: str, when: str) -> list[PowerBox]:
    def amount(sign: int) -> str:
        does = f"{'deals' if sign > 0 else 'heals'} {ruleset.harm_in_words(2 * sign)}"
        return f"A number, or dice such as 1d6+1. A 2 {does}."

    ends: dict[str, Until | None] = {"no turn ends it": None}
    ends |= {f"until {end}".replace("the source", "the user"): end for end in Until}
    rolls: dict[str, Difficulty | None] = {"no roll ends it": None}
    rolls |= {f"{how} to shake off": how for how in Difficulty}
    its = f"{path}.condition"
    return [
        PowerBox(f"{path}.harm", f"Harm{when}", amount(1)),
        PowerBox(f"{path}.healing", f"Healing{when}", amount(-1)),
        PowerBox(f"{path}.removes", "Condition taken off", "Its name, such as Poisoned."),
        PowerBox(f"{path}.push", "Push", f"1 means {ruleset.power_rules.push_in_words(1)}."),
        PowerBox(f"{its}.name", "Condition", "Its name, such as Burning. Empty for no condition."),
        PowerBox(f"{its}.modifier", "Modifier", "Added to its bearer's rolls, such as -2."),
        PowerBox(f"{its}.harm", "Harm each round", "A negative number heals."),
        PowerBox(f"{its}.absorbs", "Harm absorbed", "Taken off each blow that its bearer suffers."),
        PowerBox(f"{its}.bars", "Stops them", choices=_by_value(Bar)),
        PowerBox(f"{its}.rounds", "Rounds", "How many round ends it lasts. Empty for no limit."),
        PowerBox(f"{its}.until", "Lasts", "It ends at the first of its ends to come.", ends),
        PowerBox(f"{its}.shake_off", "Shaking it off", "Rolled once a round.", rolls),
        PowerBox(f"{its}.skill", "Skill to shake it off", "Empty for the game's usual."),
        PowerBox(f"{its}.secret", "Secret", "Only the GM sees it.", {"yes": True, "no": False}),
        PowerBox(f"{its}.reminder", "Reminder", "Words to show beside it."),
    ]


def _by_value(kind: type[Bar | Defence]) -> dict[str, Any]:
    return {member.value: member for member in kind}
