"""Named effects on a combatant."""

from typing import Any

from rules.core.engine.play import Play
from rules.core.forms.names import fold
from rules.core.model.combatant import MOST_EFFECTS, AnyCombatant, Effect
from rules.core.model.events import Tone
from rules.core.model.text import counted, signed
from rules.refusal import Refusal


def add_effect(play: Play[Any], who: AnyCombatant, effect: Effect) -> None:
    """An effect of the same name is replaced."""
    others = [other for other in who.effects if fold(other.name) != fold(effect.name)]
    if len(others) >= MOST_EFFECTS:
        raise Refusal(f"{who} already has {MOST_EFFECTS} effects. Remove one with /gm effect.")
    who.effects = [*others, effect.model_copy()]
    play.say(f"{who} gains {describe_effect(effect)}.", who, tone=Tone.GM)


def describe_effect(effect: Effect) -> str:
    terms = [signed(effect.modifier)] if effect.modifier else []
    terms += [counted(effect.rounds, "round")] if effect.rounds else []
    return f"{effect.name} ({', '.join(terms)})" if terms else effect.name
