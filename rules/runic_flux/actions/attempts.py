"""Any skill for any purpose: the GM's one ruling on it (RF-23)."""

from dataclasses import dataclass

from rules.core import Form, Odds, Option, Play, WaitKind, consequence_form, in_ten
from rules.runic_flux.actions.defending import BeforeTheDice, Reaction
from rules.runic_flux.actions.landing import PendingRoll, cast_dice
from rules.runic_flux.actions.obstacles import within_reach
from rules.runic_flux.description import intent
from rules.runic_flux.mechanics.reactions import Guard
from rules.runic_flux.mechanics.skills import means_of, skills
from rules.runic_flux.odds import chance_of_being_hit
from rules.runic_flux.state import TRICKS, ActionKind, Fight, Fighter, Impact

_USUAL_EFFECTS = {
    ActionKind.TRIP: "Knocked over",
    ActionKind.DISARM: "Drops a weapon",
    ActionKind.ENTANGLE: "Entangled: −3 until the next round ends",
}
_USUAL_RESULTS = {
    ActionKind.TRIP: "is knocked over",
    ActionKind.DISARM: "drops the {}",
    ActionKind.ENTANGLE: "is entangled, and takes −3 until the next round ends",
}
_USUAL_DIFFICULTIES = (3, *range(5, 21), 22, 25, 30, 35, 40)


@dataclass(frozen=True)
class Ruled:
    trial: PendingRoll
    may_react: bool


class AttemptRuling(BeforeTheDice):
    tag = "attempt"
    kind = WaitKind.RULING

    def prompt(self, view: Fight, who: Fighter) -> str:
        return f"{who} wants to {intent(view, who, self.trial.action)}. The GM rules on it."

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
            options = [Option(means.key, means.name, means) for means in skills(target.sheet)]
            ask.opens_on("using", options[0].key)
            opposing = ask.choice("using", "Opposed with", options)
            trial.guards[target.id] = Guard(using=opposing.key)
            needs = f"beat {target}'s {opposing.name} roll"
        else:
            usual = trial.needs(view, who, target if trick else None)
            ask.feature("difficulty")
            trial.difficulty = ask.number(
                "difficulty", "Difficulty", 1, 60, default=usual, usual=_USUAL_DIFFICULTIES
            )
            reaction = f", or beat {target}'s reaction" if way == "reaction" else ""
            needs = f"reach {trial.difficulty}{reaction}"
        ask.review(f"{who} rolls {means_of(who, trial.action.using).name}, and must {needs}.")
        subject = target or who
        trial.upshot = self._usual_effect(ask, subject) if trick else None
        if trial.upshot is None:
            consequence = consequence_form(ask, view, subject.id, aimed=target is not None)
            trial.upshot = Impact(target=subject.id, consequence=consequence)
        return Ruled(trial, may_react=way == "reaction")

    def odds(self, view: Fight, who: Fighter, answer: Ruled) -> Odds:
        trial = answer.trial
        target_id, guard = next(iter(trial.guards.items()), (who.id, None))
        works = chance_of_being_hit(view, who, view[target_id], trial, guard)
        unless = ", if they do not react" if answer.may_react else ""
        return Odds({"success": works}, summary=f"Works {in_ten(works)}{unless}")

    def _usual_effect(self, ask: Form, target: Fighter) -> Impact | None:
        trick = self.trial.action.deed
        names = [w.name for w in target.sheet.weapons if w.name not in target.status.dropped]
        bare_handed = "They hold no weapon." if trick is ActionKind.DISARM and not names else ""
        options = [
            Option("usual", _USUAL_EFFECTS[trick], True, barred=bare_handed),
            Option("other", "Something else", False),
        ]
        if not ask.choice("does", "What it does", options, default=options[bool(bare_handed)].key):
            return None
        upshot = Impact(target=target.id, trick=trick)
        if trick is ActionKind.DISARM:
            held = [Option(f"held-{place}", name, name) for place, name in enumerate(names)]
            upshot.weapon = ask.choice("weapon", "Which weapon", held, default=held[0].key)
        ask.review(f"On a success, {target} {_USUAL_RESULTS[trick].format(upshot.weapon)}.")
        return upshot

    def answer(self, play: Play[Fight], who: Fighter, answer: Ruled) -> None:
        play.intent(who, f"The GM has ruled on {who}'s attempt.")
        if answer.may_react:
            using = means_of(who, answer.trial.action.using).name
            play.push(Reaction(actor=who.id, trial=answer.trial, using=using))
        else:
            cast_dice(play, who, answer.trial)
