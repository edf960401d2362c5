"""What the fight is waiting for now, as the channel's one live prompt says it."""

from dataclasses import dataclass

from bot.services.deadlines.expiry import question_for_gm
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import overdue
from bot.services.posting.posts import ButtonSpec, Post, Prompt, public_prompts
from rules.core.access.projection import project
from rules.core.access.summary import Summary, summarise
from rules.core.engine.waits import Need, open_waits
from rules.core.model.encounter import Phase
from rules.core.model.events import Event, Role, Said
from rules.core.model.steps import WaitKind


@dataclass(frozen=True)
class LivePrompt:
    summary: Summary
    prompts: list[Prompt]
    reasons: dict[int, str]
    """For each user who is asked anything, why they are asked again, if they are."""
    race: bool
    """Several people are up, and the first to post takes the turn."""
    turn_so_far: list[Event]
    for_gm: list[Post]
    """A question about each player who is out of time."""

    @property
    def users(self) -> list[int]:
        """All whom the fight is waiting for."""
        blocking = (prompt.user for prompt in self.prompts if prompt.need is Need.BLOCKING)
        return list(dict.fromkeys([*blocking, *self.reasons]))


def live_prompt(loaded: LoadedFight) -> LivePrompt | None:
    """None in setup, where the tracker has the buttons, and after the end."""
    fight = loaded.fight
    if fight.phase in (Phase.SETUP, Phase.ENDED):
        return None
    waits = [] if fight.phase is Phase.PAUSED else open_waits(fight)
    view = project(fight, gm=False)
    prompts = public_prompts(loaded, view, waits)
    up = {p.user for p in prompts if p.need is Need.BLOCKING and p.kind is WaitKind.DECLARE}
    return LivePrompt(
        summary=summarise(view),
        prompts=prompts,
        reasons={user: asked.reason for user, asked in loaded.bookkeeping.asked.items()},
        race=len(up) > 1 and not waits[0].question.each_answers,
        turn_so_far=_not_in_the_question(loaded.bookkeeping.held, prompts),
        for_gm=_questions_for_gm(loaded) if fight.phase is Phase.ACTIVE else [],
    )


def _not_in_the_question(held: list[Event], prompts: list[Prompt]) -> list[Event]:
    """Asking for a reaction says what is being tried."""
    if not any(prompt.kind is WaitKind.REACT and prompt.wait for prompt in prompts):
        return held
    return [e for e in held if not (isinstance(e, Said) and e.role is Role.INTENT)]


def _questions_for_gm(loaded: LoadedFight) -> list[Post]:
    """Several rows of the same choices would not say whose is whose, so those open privately."""
    late, questions = overdue(loaded), []
    for player, waits in late.items():
        question, first = question_for_gm(loaded, player, waits), waits[0]
        if len(late) > 1:
            label = f"Decide: {first.who.name}"
            question.buttons = [ButtonSpec(label=label, action="decide", arguments=[first.id])]
        questions.append(question)
    return questions
