"""What "something else" can come to. A game asks for it inside its own ruling."""

from typing import Any, Literal

from rules.core.combat.effects import add_effect
from rules.core.combat.harm import deal_harm
from rules.core.engine.play import Play
from rules.core.forms.form import Form, Option, option_for
from rules.core.model.base import Model
from rules.core.model.combatant import AnyCombatant, Effect
from rules.core.model.encounter import AnyEncounter

Kind = Literal["nothing", "damage", "healing", "effect", "movement"]
_KINDS: tuple[Kind, ...] = ("nothing", "damage", "healing", "effect", "movement")


class Consequence(Model):
    kind: Kind = "nothing"
    subjects: list[int] = []
    amount: int = 0
    effect: Effect | None = None
    where: str = ""


def something_else_form(ask: Form, view: AnyEncounter, who: AnyCombatant) -> int | None:
    """Asks for prose and an optional target, whose id it returns."""
    ask.prose("Describe what you try")
    options: list[Option[int | None]] = [Option("nobody", "Nobody in particular", None)]
    options += [Option(other.key, other.name, other.id) for other in view.roster]
    return ask.choice("target", "Target", options, default="nobody")


def consequence_form(ask: Form, view: AnyEncounter, subject: int) -> Consequence:
    """Asks the GM what a success does, to `subject` unless they choose otherwise."""
    ruleset = view.ruleset
    kind = ask.choice("result", "On a success", [Option(k, k.capitalize(), k) for k in _KINDS])
    if kind == "nothing":
        return Consequence()
    roster = sorted(view.roster, key=lambda who: who.id != subject)
    subjects = ask.subset(
        "subject",
        "To whom",
        map(option_for, roster),
        least=1,
        most=1 if kind == "movement" else None,
        default=roster[0].key,
    )
    result = Consequence(kind=kind, subjects=[who.id for who in subjects])
    if kind == "movement":
        result.where = ruleset.shift_form(ask, view, subjects[0])
    elif kind == "effect":
        result.effect = Effect(
            name=ask.text("effect", "The effect's name"),
            modifier=ask.number("modifier", "Modifier to rolls", -30, 30, default=0),
            rounds=ask.number("rounds", "Rounds (0 is until removed)", 0, 20, default=0) or None,
        )
    else:
        result.amount = ask.number("harm", f"How much {ruleset.harm_unit}", 1, 100)
    return result


def apply_consequence(play: Play[Any], result: Consequence, by: AnyCombatant | None = None) -> None:
    """`by` is whose doing it is. Doing it to someone in view brings them out of hiding."""
    subjects = [who for who in play.fight.roster if who.id in result.subjects]
    if by and any(not who.hidden for who in subjects):
        play.reveal(by)
    for who in subjects:
        if result.kind == "movement":
            play.ruleset.shift(play, who, result.where)
        elif result.effect:
            add_effect(play, who, result.effect)
        else:
            amount = result.amount if result.kind == "damage" else -result.amount
            deal_harm(play, who, amount, by=by)
            play.ruleset.edited(play, who)
