"""The two things that make a roll hard, as the GM sets them in a ruling or an amendment."""

from typing import Final

from rules.core import Form, Option, Refusal
from rules.flamepunk.mechanics.counting import faces_in, tidy_hit_target
from rules.flamepunk.state import MOST_DEFENCE, Fighter

_COMMON: Final = ("5–6", "4–6", "3–6", "2–6", "1–6", "6", "1–2", "1–3")


def hit_target_form(ask: Form, usual: str) -> str:
    def option(hit_target: str) -> Option[str]:
        return Option(" ".join(map(str, faces_in(hit_target))), hit_target, hit_target)

    def parse(typed: str) -> Option[str]:
        try:
            return option(tidy_hit_target(typed))
        except ValueError as error:
            raise Refusal(f"Hit Target: {error}.") from None

    options = [option(hit_target) for hit_target in dict.fromkeys((usual, *_COMMON))]
    return ask.choice("hit_target", "Hit Target", options, default=options[0].key, parse=parse)


def defence_form(ask: Form, usual: int, target: Fighter | None = None) -> int:
    label = f"Dodge Defence of {target.name}" if target else "Best dice removed"
    return ask.number("difficulty", label, 0, MOST_DEFENCE, default=usual)
