"""Putting conditions on and taking them off, and saying what they do."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from rules.core.engine.play import Play
from rules.core.forms.names import fold
from rules.core.model.combatant import MOST_EFFECTS, AnyCombatant
from rules.core.model.effect import Bar, Difficulty, Effect
from rules.core.model.encounter import AnyEncounter
from rules.core.model.events import Tone
from rules.core.model.text import counted, listed, signed

if TYPE_CHECKING:
    from rules.core.ruleset import AnyRuleset


def has_room(who: AnyCombatant, effect: Effect) -> bool:
    return len(_others(who, effect.name)) < MOST_EFFECTS


def bears(who: AnyCombatant, name: str) -> bool:
    return len(_others(who, name)) < len(who.effects)


def put_on(who: AnyCombatant, effect: Effect, source: AnyCombatant | None) -> Effect:
    """An effect of the same name is replaced. Returns the copy that `who` now bears."""
    borne = effect.anew(source.id if source else None)
    who.effects = [*_others(who, effect.name), borne]
    return borne


def take_off(who: AnyCombatant, name: str) -> Effect | None:
    gone = next((effect for effect in who.effects if fold(effect.name) == fold(name)), None)
    who.effects = _others(who, name)
    return gone


def add_effect(
    play: Play[Any],
    who: AnyCombatant,
    effect: Effect,
    source: AnyCombatant | None = None,
    *,
    tone: Tone = Tone.GM,
) -> None:
    fight = play.fight
    if has_room(who, effect):
        borne = put_on(who, effect, source)
        if source and borne.timekeeper(who.id) == source.id and _in_mid_turn(fight, source):
            borne.mid_turn_in = fight.round
        news = f"{who} gains {describe_effect(fight, borne)}."
    else:
        news = f"{who} already has {MOST_EFFECTS} effects, so {effect.name} does not take."
    play.say(news, who, tone=tone, secret=effect.secret)


@contextmanager
def in_secret(play: Play[Any], secretly: bool) -> Iterator[None]:
    """Keeps all that is told meanwhile for the GM."""
    start = len(play.events)
    yield
    for event in play.events[start:]:
        event.secret = event.secret or secretly


def describe_effect(view: AnyEncounter, effect: Effect) -> str:
    source = str(view[effect.source]) if effect.source else ""
    return effect_in_words(view.ruleset, effect, source)


def effect_in_words(ruleset: "AnyRuleset", effect: Effect, source: str = "") -> str:
    terms = [signed(effect.modifier)] if effect.modifier else []
    if effect.harm:
        amount = ruleset.harm_in_words(effect.harm)
        terms.append(f"{amount if effect.harm > 0 else f'heals {amount}'} a round")
    if effect.absorbs:
        terms.append(f"absorbs {ruleset.harm_in_words(effect.absorbs)} a blow")
    if effect.bars:
        terms.append(f"cannot {listed((bar.verb for bar in Bar if bar in effect.bars), 'or')}")
    terms += [effect.reminder] if effect.reminder else []
    terms += [counted(effect.rounds, "round")] if effect.rounds else []
    if ends := _ends(effect, source):
        terms.append(f"until {' or '.join(ends)}")
    terms += ["secret"] if effect.secret else []
    return f"{effect.name} ({', '.join(terms)})" if terms else effect.name


def _ends(effect: Effect, source: str) -> list[str]:
    ends = [effect.until.replace("the source", source or "the source")] if effect.until else []
    if effect.shake_off is Difficulty.ORDINARY:
        ends.append("shaken off")
    elif effect.shake_off:
        article = "an" if effect.shake_off is Difficulty.EASY else "a"
        ends.append(f"shaken off by {article} {effect.shake_off} roll")
    return ends


def _in_mid_turn(fight: AnyEncounter, who: AnyCombatant) -> bool:
    return who.id in fight.turns_taken and fight.ruleset.turn_unfinished(fight, who)


def _others(who: AnyCombatant, name: str) -> list[Effect]:
    return [effect for effect in who.effects if fold(effect.name) != fold(name)]
