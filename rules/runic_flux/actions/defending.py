"""Asking an action's targets how they react (RF-10)."""

from functools import partial

from rules.core import Draft, Form, Odds, Option, Play, Question, WaitKind, being_hit
from rules.runic_flux.actions.landing import PendingRoll, cast_dice
from rules.runic_flux.actions.obstacles import lose, obstacle, within_reach
from rules.runic_flux.mechanics.reactions import (
    NO_REACTION,
    Guard,
    react,
    reaction_form,
    reaction_shortcuts,
)
from rules.runic_flux.mechanics.skills import EVADE, find_means, skill
from rules.runic_flux.odds import chance_of_being_hit, reaction_odds
from rules.runic_flux.orders import FluxOrders, Reacting, ordered_reaction, reacting_like
from rules.runic_flux.state import ActionKind, Fight, Fighter

_THREATS = {
    ActionKind.ATTACK: "attacks",
    ActionKind.POWER_ATTACK: "attacks",
    ActionKind.DELIVER: "delivers a combined blow on",
    ActionKind.OTHER: "tries something on",
}


class BeforeTheDice(Question):
    """Holds up a roll. The action is lost if it becomes impossible meanwhile."""

    actor: int
    trial: PendingRoll

    def stale(self, fight: Fight) -> bool:
        return super().stale(fight) or bool(obstacle(fight, fight[self.actor], self.trial.action))

    def cancel(self, play: Play[Fight]) -> None:
        who = play.fight[self.actor]
        if who.fighting:
            lose(play, who, obstacle(play.fight, who, self.trial.action))


class Reaction(BeforeTheDice):
    tag = "reaction"
    kind = WaitKind.REACT
    each_answers = True
    always_a_choice = True
    using: str
    """The name of what is coming, which the attacker's sheet may not show."""

    def asked(self, fight: Fight) -> list[Fighter]:
        return [t for t in within_reach(fight, fight[self.actor], self.trial.action) if t.fighting]

    def prompt(self, view: Fight, who: Fighter) -> str:
        verb = _THREATS.get(self.trial.action.deed, f"tries to {self.trial.action.deed}")
        guessed = " The chances assume an ordinary NPC." if view[self.actor].veil else ""
        return f"{view[self.actor]} {verb} {who} with {self.using}.{guessed}"

    def _difficulty(self, view: Fight, who: Fighter) -> int:
        return self.trial.needs(view, view[self.actor], who)

    def _risk(self, view: Fight, who: Fighter, guard: Guard | None) -> str:
        return being_hit(chance_of_being_hit(view, view[self.actor], who, self.trial, guard))

    def form(self, ask: Form, view: Fight, who: Fighter) -> Guard | None:
        risk = partial(self._risk, view, who)
        return reaction_form(
            ask, view, who, self.trial.kind, self.trial.forbids, self._difficulty(view, who), risk
        )

    def shortcuts(self, view: Fight, who: Fighter) -> dict[str, str]:
        risk = partial(self._risk, view, who)
        return reaction_shortcuts(
            view, who, self.trial.kind, self.trial.forbids, self._difficulty(view, who), risk
        )

    def answer(self, play: Play[Fight], who: Fighter, answer: Guard | None) -> None:
        react(play, who, play.fight[self.actor], answer)
        if answer:
            self.trial.guards[who.id] = answer

    def proceed(self, play: Play[Fight]) -> None:
        _rule_or_roll(play, self.actor, self.trial)

    def default(self, view: Fight, who: Fighter) -> Draft:
        return self.by_orders(view, who, FluxOrders(react=Reacting.BEST)) or {}

    def passing(self, view: Fight, who: Fighter) -> Draft:
        return {"action": NO_REACTION}

    def by_orders(self, view: Fight, who: Fighter, orders: FluxOrders) -> Draft | None:
        key = ordered_reaction(
            view, who, orders, self.trial.kind, self.trial.forbids, self._difficulty(view, who)
        )
        return {"action": key} if key else None

    def always(self, answer: Guard | None, orders: FluxOrders) -> FluxOrders:
        return orders.model_copy(update={"react": reacting_like(answer)})

    def odds(self, view: Fight, who: Fighter, answer: Guard | None) -> Odds:
        return reaction_odds(view, view[self.actor], who, self.trial, answer)


class UnusualReaction(BeforeTheDice):
    """RF-10: any other skill is a reaction if the GM allows it."""

    tag = "unusual_reaction"
    kind = WaitKind.RULING
    defender: int

    def asked(self, fight: Fight) -> list[Fighter]:
        return [fight[self.defender]]

    def prompt(self, view: Fight, who: Fighter) -> str:
        means = find_means(who.sheet, self.trial.guards[who.id].using)
        return f"May {who} react with {means.name if means else 'that'}?"

    def form(self, ask: Form, view: Fight, who: Fighter) -> bool:
        options = [Option("allow", "Allow it", True), Option("evade", "No: Evade instead", False)]
        return ask.choice("action", "Is it allowed?", options)

    def shortcuts(self, view: Fight, who: Fighter) -> None:
        return None

    def answer(self, play: Play[Fight], who: Fighter, answer: bool) -> None:
        guard = self.trial.guards[who.id]
        guard.allowed = True
        if not answer:
            guard.using = skill(who.sheet, EVADE).key
        play.say("The GM allows it." if answer else f"The GM has {who} Evade instead.", who)
        _rule_or_roll(play, self.actor, self.trial)


def _rule_or_roll(play: Play[Fight], actor: int, trial: PendingRoll) -> None:
    unusual = [defender for defender, guard in trial.guards.items() if not guard.allowed]
    if unusual:
        play.push(UnusualReaction(actor=actor, trial=trial, defender=unusual[0]))
    else:
        cast_dice(play, play.fight[actor], trial)
