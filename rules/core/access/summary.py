"""How things stand, in neutral terms, from a view."""

from rules.core.board.grid import Board
from rules.core.combat.effects import describe_effect
from rules.core.model.base import Model
from rules.core.model.combatant import AnyCombatant
from rules.core.model.effect import Effect
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.text import disclose, unnamed
from rules.core.powers.costs import limits_reached


class Standing(Model):
    id: int
    name: str
    side: str
    player: int | None
    fighting: bool
    hidden: bool
    square: str | None
    facts: list[str]
    details: list[str] = []


class Summary(Model):
    title: str
    game: str
    gm: int
    phase: Phase
    round: int
    headline: list[str]
    standings: list[Standing]
    board: Board | None


def summarise(view: AnyEncounter) -> Summary:
    ruleset = view.ruleset
    return Summary(
        title=view.title,
        game=ruleset.title,
        gm=view.gm,
        phase=view.phase,
        round=view.round,
        headline=ruleset.headline(view),
        standings=[_standing(view, who) for who in ruleset.order(view)],
        board=view.board,
    )


def _standing(view: AnyEncounter, who: AnyCombatant) -> Standing:
    if who.fighting:
        facts = [who.veil] if who.veil else []
        facts += view.ruleset.describe(view, who) + [_effect(view, e) for e in who.effects]
    else:
        facts = [who.fate or who.presence.value]
    return Standing(
        id=who.id,
        name=who.name,
        side=who.side,
        player=who.controller,
        fighting=who.fighting,
        hidden=who.hidden,
        square=who.square if who.fighting else None,
        facts=facts,
        details=view.ruleset.details(view, who) + limits_reached(view, who) if who.fighting else [],
    )


def _effect(view: AnyEncounter, effect: Effect) -> str:
    """A view holds nothing that its viewer may not know."""
    return unnamed(disclose(describe_effect(view, effect), gm=True))
