from typing import Annotated

from pydantic import Field

from rules.core import (
    INTERNAL,
    Die,
    Model,
    Modifier,
    Option,
    Result,
    Roll,
    Ruleset,
    Turn,
    deal_harm,
    option_for,
    report_attack,
    total_of,
)


class Sheet(Model):
    grit: int = Field(3, ge=1, le=9)
    """Punches it takes to go down."""
    muscle: int = Field(0, ge=0, le=3)


class Status(Model):
    grit: int = Field(ge=0, le=9)


class Options(Model):
    difficulty: int = Field(4, ge=2, le=6)
    """What a punch must roll."""


class State(Model):
    acted: Annotated[list[int], INTERNAL] = []


class BrawlTurn(Turn):
    tag = "turn"

    def form(self, ask, view, who):
        targets = [option_for(other) for other in view.others(who)]
        punch = Option("punch", "Punch", True, barred="" if targets else "Nobody is in sight.")
        if ask.choice("action", "What do you do?", [punch, Option("wait", "Wait", False)]):
            return ask.choice("target", "Whom?", targets).id
        return None

    def answer(self, play, who, answer):
        play.fight.state.acted.append(who.id)
        if answer is None:
            play.say(f"{who} waits.", who)
        else:
            play.reveal(who)
            play.say(f"{who} swings at {play.fight[answer]}.")
            play.push(Swing(actor=who.id, target=answer))

    def default(self, view, who):
        return {"action": "wait"}

    def tactic(self, view, who, targets, style):
        return {"action": "punch", "target": targets[0].key}


class Swing(Roll):
    tag = "swing"
    target: int

    def answer(self, play, who, answer):
        (face,) = play.roll(1)
        needs = play.fight.options.difficulty
        play.push(Landing(actor=who.id, target=self.target, face=face, needs=needs))


class Landing(Result):
    tag = "landing"
    target: int
    face: int
    needs: int

    def proceed(self, play):
        who, target = play.fight[self.actor], play.fight[self.target]
        modifiers = [Modifier(name="Muscle", value=who.sheet.muscle), *who.effect_modifiers()]
        total = self.face + total_of(modifiers)
        hit = total >= self.needs and target.fighting
        play.show(who, f"{who} punches", [Die(face=self.face)], modifiers, total)
        news = f"{who} {'hits' if hit else 'misses'} {target}."
        told = report_attack(play, who, news, targets=[target], using="Fist", hit=hit)
        if hit:
            deal_harm(play, target, 1, by=who, using="Fist", told=told)

    def amendment(self, ask, view):
        needs = ask.number("difficulty", "Difficulty", 2, 6, default=self.needs)
        return self.model_copy(update={"needs": needs})


class Brawl(Ruleset[Sheet, Status, Options, State]):
    id = "brawl"
    title = "Brawl"
    credit = "Brawl is Riposte's own example game."
    help = {"Punch": "Roll a d6 and add Muscle. Meet the difficulty to take 1 Grit."}
    sheet, status, options, state = Sheet, Status, Options, State
    steps = (BrawlTurn, Swing, Landing)

    def fresh_status(self, sheet):
        return Status(grit=sheet.grit)

    def next_turn(self, play):
        fight = play.fight
        if not fight.round or all(who.id in fight.state.acted for who in fight.fighters):
            fight.state.acted = []
            play.new_round()
        up = next(who for who in fight.fighters if who.id not in fight.state.acted)
        play.push(BrawlTurn(actor=up.id))

    def future_turn(self, view, who):
        return BrawlTurn(actor=who.id)

    def harm(self, play, who, amount):
        play.say(f"{who} {'loses' if amount > 0 else 'regains'} {abs(amount)} Grit.", who)
        self.change_health(play, who, amount)

    def change_health(self, play, who, amount):
        who.status.grit = min(max(who.status.grit - amount, 0), who.sheet.grit)

    def fate(self, who):
        return "floored"

    def edited(self, play, who):
        who.status.grit = min(who.status.grit, who.sheet.grit)

    def health(self, who):
        return who.status.grit / who.sheet.grit

    def describe(self, view, who):
        return [] if who.veil else [f"Grit {who.status.grit}/{who.sheet.grit}"]

    def public_state(self, fight):
        return State(acted=[id for id in fight.state.acted if not fight[id].hidden])
