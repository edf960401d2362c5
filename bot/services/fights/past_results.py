"""The results that the GM can amend, and what amending each would take back."""

from dataclasses import dataclass

from bot.services.fights.journal import Line, Tag
from bot.services.fights.undo_points import UndoPoint
from rules.core.engine.amend_point import AmendPoint, LandedResult
from rules.core.engine.kept_dice import UsedDie
from rules.core.model.events import Said, Tone
from rules.core.model.text import disclose
from rules.refusal import Refusal


@dataclass
class _Standing:
    """As much of a journal line as no amendment has replaced."""

    step: UndoPoint
    line: Line
    point: AmendPoint | None
    results: list[LandedResult]
    dice: list[UsedDie]


@dataclass(frozen=True)
class Later:
    """A later result, or a later step that led to none."""

    text: str
    """For the GM's eyes."""
    secret: bool
    user: int | None = None
    """Whose step it was. A result has none."""


@dataclass(frozen=True)
class PastResult:
    version: int
    point: AmendPoint
    index: int
    told: str
    later: list[Later]
    dice: list[UsedDie]
    """All since it began to land."""

    @property
    def key(self) -> str:
        return f"{self.version}.{self.index}"

    def place(self) -> dict[str, int]:
        """For the amendment's journal line: plain numbers, which outlast their author's /forget."""
        facts = self.point.results[self.index].facts_before
        return {"from_version": self.version, "from_result": self.index, "from_fact": facts}


def past_results(points: list[UndoPoint]) -> list[PastResult]:
    """Those of the latest turn or automatic run that had any, the latest first."""
    found: list[PastResult] = []
    later: list[Later] = []
    dice: list[UsedDie] = []
    for standing in reversed(_standing(points)):
        step, line = standing.step, standing.line
        for index, result in reversed(list(enumerate(standing.results))):
            assert standing.point
            if found and result.provisional:
                continue
            told = disclose(result.told or _last_outcome(line), gm=True)
            since = standing.dice[result.dice_before :] + dice
            found.append(PastResult(line.version, standing.point, index, told, later, since))
            later = [Later(told, result.secret), *later]
        dice = standing.dice + dice
        if line is step.line and not step.is_amendment:
            if found and step.began_between_turns():
                break
            if not step.amend_points:
                text = f"{step.author()}: {step.happenings()[0]}"
                later = [Later(text, step.secret, line.user), *later]
    if not found:
        raise Refusal("There is no recent result to amend. Correct older ones with /gm set.")
    return found


def _standing(points: list[UndoPoint]) -> list[_Standing]:
    history: list[_Standing] = []
    for step in reversed(points):
        for line in step.lines:
            entry, point = line.entry, step.amend_point(line.version)
            if entry.command == Tag.AMEND:
                _cut(history, entry.arguments)
            dice = list(zip(entry.purposes, entry.throws, strict=False))
            history.append(_Standing(step, line, point, list(point.results if point else ()), dice))
    return history


def _cut(history: list[_Standing], place: dict[str, int]) -> None:
    """Drops what an amendment replaced. One of release 0.1.0 always began at the latest result."""
    version = place.get("from_version")
    while history and (history[-1].line.version > version if version else not history[-1].results):
        history.pop()
    if history and history[-1].results:
        amended, index = history[-1], place.get("from_result", -1)
        del amended.dice[amended.results[index].dice_before :]
        del amended.results[index:]


def _last_outcome(line: Line) -> str:
    """Names a result that was stored without its sentence."""
    said = (event for event in reversed(line.entry.events) if isinstance(event, Said))
    return next((event.text for event in said if event.tone is Tone.OUTCOME), "A roll.")
