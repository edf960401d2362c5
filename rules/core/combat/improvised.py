"""What "something else" can come to. A game asks for it inside its own ruling."""

from typing import Any, Final, Literal

from rules.core.combat.effects import add_effect, effect_in_words
from rules.core.combat.harm import deal_harm
from rules.core.engine.play import Play
from rules.core.forms.form import Form, Option, option_for
from rules.core.model.base import Model
from rules.core.model.combatant import AnyCombatant
from rules.core.model.effect import MOST_EACH_ROUND, Bar, Difficulty, Effect, Until
from rules.core.model.encounter import AnyEncounter
from rules.core.model.text import counted, listed, signed

Kind = Literal["nothing", "damage", "healing", "effect", "movement"]
_KINDS: Final[list[Option[Kind]]] = [
    Option("nothing", "Story only", "nothing", "No numbers change"),
    Option("damage", "Damage", "damage"),
    Option("healing", "Healing", "healing"),
    Option("effect", "An effect", "effect", "A named condition, which can hinder, help or hurt"),
    Option("movement", "Movement", "movement", "Someone ends up somewhere else"),
]
_USUAL_MODIFIERS: Final = (30, 20, 15, 10, *range(6, -7, -1), -10, -15, -20, -30)
_ENDS: Final[list[Option[dict[str, Any]]]] = [
    Option("turn", "Through their next turn", {"until": Until.TURN_ENDS}),
    Option("source", "Until the doer's next turn", {"until": Until.SOURCE_TURN_STARTS}),
    Option(
        "shaken", "Until shaken off", {"shake_off": Difficulty.ORDINARY}, "They roll each round"
    ),
    Option("0", "Until removed", {}),
    *(Option(str(n), counted(n, "round"), {"rounds": n}) for n in range(1, 21)),
]


class Consequence(Model):
    kind: Kind = "nothing"
    subjects: list[int] = []
    amount: int = 0
    effect: Effect | None = None
    where: str = ""


def something_else_form(ask: Form, view: AnyEncounter, who: AnyCombatant) -> int | None:
    """Asks for prose and for whom it is aimed at, whose id it returns."""
    ask.prose("Describe what you try")
    foes_first = sorted(view.roster, key=lambda other: (other.side == who.side, other.id == who.id))
    options: list[Option[int | None]] = [Option("nobody", "Nobody in particular", None)]
    options += [Option(other.key, other.name, other.id) for other in foes_first]
    ask.opens_on("target", None)
    return ask.choice("target", "Aimed at whom?", options, default="nobody")


def consequence_form(
    ask: Form, view: AnyEncounter, subject: int, *, aimed: bool = True, certain: bool = False
) -> Consequence:
    """Asks the GM what a success does, to `subject` unless they choose otherwise.

    If it was `aimed` at nobody, `subject` is its doer. It is `certain` if there will be no roll.
    """
    ask.feature("result", "subject", "harm")
    ask.opens_on("result", "nothing")
    result = Consequence(kind=ask.choice("result", "Result", _KINDS))
    deed = "no numbers change"
    if result.kind != "nothing":
        if result.kind == "damage" and not aimed:
            # Nobody means to hurt themselves.
            ask.opens_on("subject", None)
        roster = sorted(view.roster, key=lambda who: who.id != subject)
        options, most = map(option_for, roster), 1 if result.kind == "movement" else None
        subjects = ask.subset(
            "subject", "On whom?", options, least=1, most=most, default=roster[0].key
        )
        result.subjects = [who.id for who in subjects]
        deed = _extent_form(ask, view, result, subjects)
    ask.review(f"{'As a result' if certain else 'On a success'}, {deed}.")
    return result


def _extent_form(
    ask: Form, view: AnyEncounter, result: Consequence, subjects: list[AnyCombatant]
) -> str:
    """Fills in how much, how long or where to, and returns the result in words."""
    ruleset = view.ruleset
    whom = listed(subjects) if len(subjects) == 1 else f"each of {listed(subjects)}"
    if result.kind == "movement":
        result.where = ruleset.shift_form(ask, view, subjects[0])
        return f"{whom} {ruleset.shift_in_words(view, result.where)}"
    if result.kind == "effect":
        effect = result.effect = _effect_form(ask, view)
        endless = (
            "" if effect.rounds or effect.until or effect.shake_off else " until it is removed"
        )
        return f"{whom} gets {effect_in_words(ruleset, effect, 'the doer')}{endless}"
    sign, verb = (1, "takes") if result.kind == "damage" else (-1, "heals")
    ask.opens_on("harm", "1")
    result.amount = ask.number(
        "harm",
        f"How much {result.kind}?",
        1,
        100,
        words=lambda amount: ruleset.harm_in_words(sign * amount),
        usual=ruleset.usual_harms,
    )
    return f"{whom} {verb} {ruleset.harm_in_words(sign * result.amount)}"


def _effect_form(ask: Form, view: AnyEncounter) -> Effect:
    def modifying(modifier: int) -> str:
        return signed(modifier) if modifier else "No change"

    def each_round(harm: int) -> str:
        amount = view.ruleset.harm_in_words(harm)
        return "Nothing" if not harm else amount if harm > 0 else f"Heals {amount}"

    name = ask.text("effect", "The effect's name")
    modifier = ask.number(
        "modifier", "To their rolls", -30, 30, default=0, words=modifying, usual=_USUAL_MODIFIERS
    )
    end = ask.choice("rounds", "How long?", _ENDS, default=_ENDS[0].key)
    usual = view.ruleset.usual_harms[:6]
    harm = ask.number(
        "each_round",
        "Each round",
        -MOST_EACH_ROUND,
        MOST_EACH_ROUND,
        default=0,
        words=each_round,
        usual=(0, *usual, *(-amount for amount in usual)),
    )
    bars = [Option(bar.value, bar.capitalize(), bar) for bar in Bar]
    barred = ask.subset("bars", "It stops them", bars, default="")
    return Effect(name=name, modifier=modifier, harm=harm, bars=barred, **end)


def apply_consequence(play: Play[Any], result: Consequence, by: AnyCombatant | None = None) -> None:
    """`by` is whose doing it is. Doing it to someone in view brings them out of hiding."""
    subjects = [who for who in play.fight.roster if who.id in result.subjects]
    if by and any(not who.hidden for who in subjects):
        play.reveal(by)
    for who in subjects:
        if result.kind == "movement":
            play.ruleset.shift(play, who, result.where)
        elif result.effect:
            add_effect(play, who, result.effect, by)
        else:
            amount = result.amount if result.kind == "damage" else -result.amount
            deal_harm(play, who, amount, by=by)
            play.ruleset.edited(play, who)
