"""Any skill for any purpose: the GM's one ruling on it (RF-23)."""

from dataclasses import dataclass

from rules.core import Form, Option, Play, WaitKind, consequence_form
from rules.runic_flux.actions.defending import BeforeTheDice, Reaction
from rules.runic_flux.actions.landing import PendingRoll, cast_dice
from rules.runic_flux.actions.obstacles import within_reach
from rules.runic_flux.description import intent
from rules.runic_flux.mechanics.reactions import Guard
from rules.runic_flux.mechanics.skills import means_of, skills
from rules.runic_flux.state import TRICKS, ActionKind, Fight, Fighter, Impact

_USUAL_EFFECTS = {
    ActionKind.TRIP: "Knocked over",
    ActionKind.DISARM: "Drops a weapon",
    ActionKind.ENTANGLE: "Entangled: −3 until the next round ends",
}


@dataclass(frozen=True)
class Ruled:
    trial: PendingRoll
    may_react: bool


class AttemptRuling(BeforeTheDice):
    tag = "attempt"
    kind = WaitKind.RULING

    def prompt(self, view: Fight, who: Fighter) -> str:
        return f"{who} wants to {intent(view, who, self.trial.action)}. What does it take, and do?"

    def form(self, ask: Form, view: Fight, who: Fighter) -> Ruled:
        trial = self.trial.model_copy(deep=True)
        target = next(iter(within_reach(view, who, trial.action)), None)
        trick = trial.action.deed in TRICKS
        resists = target is not None and target.fighting and target.id != who.id
        barred = "" if resists else "There is nobody to oppose it."
        ways = [
            Option("difficulty", "A difficulty", "difficulty"),
            Option("reaction", "A difficulty, or the target's reaction", "reaction", "", barred),
            Option("opposed", "An opposing roll", "opposed", "Not counted as a reaction", barred),
        ]
        way = ask.choice("against", "Against", ways, default=ways[trick and resists].key)
        if target and way == "opposed":
            options = [Option(means.key, means.name, means.key) for means in skills(target.sheet)]
            trial.guards[target.id] = Guard(using=ask.choice("using", "Opposed with", options))
        else:
            usual = trial.needs(view, who, target if trick else None)
            trial.difficulty = ask.number("difficulty", "Difficulty", 1, 60, default=usual)
        subject = target or who
        trial.upshot = self._usual_effect(ask, subject) if trick else None
        if trial.upshot is None:
            consequence = consequence_form(ask, view, subject.id)
            trial.upshot = Impact(target=subject.id, consequence=consequence)
        return Ruled(trial, may_react=way == "reaction")

    def _usual_effect(self, ask: Form, target: Fighter) -> Impact | None:
        trick = self.trial.action.deed
        names = [w.name for w in target.sheet.weapons if w.name not in target.status.dropped]
        bare_handed = "They hold no weapon." if trick is ActionKind.DISARM and not names else ""
        options = [
            Option("usual", _USUAL_EFFECTS[trick], True, barred=bare_handed),
            Option("other", "Something else", False),
        ]
        if not ask.choice("does", "It does", options, default=options[bool(bare_handed)].key):
            return None
        upshot = Impact(target=target.id, trick=trick)
        if trick is ActionKind.DISARM:
            held = [Option(f"held-{place}", name, name) for place, name in enumerate(names)]
            upshot.weapon = ask.choice("weapon", "Which weapon", held, default=held[0].key)
        return upshot

    def answer(self, play: Play[Fight], who: Fighter, answer: Ruled) -> None:
        play.intent(who, f"The GM has ruled on {who}'s attempt.")
        if answer.may_react:
            using = means_of(who, answer.trial.action.using).name
            play.push(Reaction(actor=who.id, trial=answer.trial, using=using))
        else:
            cast_dice(play, who, answer.trial)
