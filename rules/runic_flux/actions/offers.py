"""What people may do without the fight waiting for them."""

from collections.abc import Iterator

from rules.core import Form, Option, Play, Question, WaitKind, secret
from rules.runic_flux.actions import combos
from rules.runic_flux.actions.declaring import PASS, Declaring, means_option
from rules.runic_flux.actions.protecting import threats_in
from rules.runic_flux.description import intents
from rules.runic_flux.mechanics.rounds import turn_over
from rules.runic_flux.mechanics.skills import attacks, means_of, out_of_use
from rules.runic_flux.state import Action, ActionKind, Declaration, Fight, Fighter
from rules.runic_flux.turn import Aftermath, CallToAct, ChanceToAct, declare


def open_offers(fight: Fight) -> Iterator[Question]:
    steps = fight.steps
    calls = [step for step in steps if isinstance(step, CallToAct)]
    top = steps[-1] if steps else None
    asked = [who.id for who in top.asked(fight)] if isinstance(top, ChanceToAct) else []
    if isinstance(top, CallToAct):
        yield ActNow(id=fight.round, excluded=asked)
    elif moment := next((step for step in steps if isinstance(step, Aftermath)), None):
        # RF-4: those who share a count need not wait for each other's dice.
        tied = [call for call in calls if len(call.actors) > 1]
        yield from tied
        asked += [who.id for call in tied for who in call.asked(fight)]
        yield JumpIn(id=moment.id, excluded=asked, threats=threats_in(steps))
    asked += [who.id for call in calls for who in call.asked(fight)]
    for deliverer, combo in fight.state.combos.items():
        yield JoinCombo(id=combo.id, deliverer=deliverer, excluded=asked)
    if fight.options.initiative == "each-round" or not fight.round:
        yield ActWithoutThinking(id=fight.round)


class ActNow(ChanceToAct):
    """RF-6: a holder may act between other people's actions."""

    tag = "act_now"
    verb = "Act now"
    excluded: list[int]
    """Those who are being asked to act anyway."""

    def asked(self, fight: Fight) -> list[Fighter]:
        holders = fight.state.holds.keys() - self.excluded
        return [who for who in fight.fighters if who.id in holders]

    def prompt(self, view: Fight, who: Fighter) -> str:
        return f"{who} is holding, and may act now."


class JumpIn(ActNow):
    tag = "jump_in"
    verb = "Jump in"

    def prompt(self, view: Fight, who: Fighter) -> str:
        return f"{who} is holding, and may jump in on the action in hand."


class JoinCombo(Question):
    """RF-20: a holder adds a part now; anyone else promises one, for when their turn comes."""

    tag = "join_combo"
    kind = WaitKind.CHOOSE
    verb = "Join the Combo"
    deliverer: int
    excluded: list[int]

    def asked(self, fight: Fight) -> list[Fighter]:
        state, deliverer = fight.state, fight[self.deliverer]
        return [
            who
            for who in fight.allies(deliverer)
            if deliverer in combos.open_to(fight, who)
            and who.id not in (*self.excluded, *state.combos)
            and (not state.committed(who.id) or state.pledged(who.id) == deliverer.id)
        ]

    def prompt(self, view: Fight, who: Fighter) -> str:
        return f"{who} may give this round's action to {view[self.deliverer]}'s Combo."

    def form(self, ask: Form, view: Fight, who: Fighter) -> str:
        options = []
        for means in attacks(who.sheet):
            shown = means_option(view, who, means, ActionKind.SUPPORT, out_of_use(who, means))
            options.append(Option(shown.key, shown.label, shown.key, shown.detail, shown.barred))
        if view.state.pledged(who.id):
            options.append(Option("withdraw", "Back out", "", "Take your turn as usual"))
        return ask.choice("using", "With what?", options)

    def answer(self, play: Play[Fight], who: Fighter, answer: str) -> None:
        fight = play.fight
        pledges, deliverer = fight.state.combos[self.deliverer].pledges, fight[self.deliverer]
        if who.id in fight.state.holds:
            part = Action(deed=ActionKind.SUPPORT, using=answer, deliverer=self.deliverer)
            declare(play, who, Declaration(actions=[part]))
        elif answer:
            play.reveal(who)
            pledges[who.id] = answer
            using = means_of(who, answer).name
            play.say(f"{who} joins {deliverer}'s Combo, and will add {using} on their turn.")
        else:
            del pledges[who.id]
            play.say(f"{who} backs out of {deliverer}'s Combo.", who)


class ActWithoutThinking(Question):
    """RF-5: next round's action is fixed now, and its initiative is rolled with Agility."""

    tag = "rash"
    kind = WaitKind.CHOOSE
    verb = "Act without thinking"
    rare = True

    def asked(self, fight: Fight) -> list[Fighter]:
        return fight.fighters

    def prompt(self, view: Fight, who: Fighter) -> str:
        return (
            f"{who} may act without thinking: choose round {view.round + 1}'s action now, "
            "and roll Agility in place of Perception to go first."
        )

    def form(self, ask: Form, view: Fight, who: Fighter) -> Declaration:
        by_then = who.model_copy(update={"status": who.status.model_copy()})
        if view.round:
            turn_over(by_then.status)
        back_out = Option(PASS, "Think after all", PASS) if who.id in view.state.rash else None
        return Declaring(view, by_then, ahead=True).form(ask, back_out)

    def answer(self, play: Play[Fight], who: Fighter, answer: Declaration) -> None:
        fight = play.fight
        if answer.actions:
            fight.state.rash[who.id] = answer
            what = secret(f": {intents(fight, who, answer.actions)}")
            play.say(f"{who} will act without thinking in round {fight.round + 1}{what}.", who)
        else:
            del fight.state.rash[who.id]
            play.say(f"{who} will stop to think after all.", who)
