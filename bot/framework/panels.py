"""Showing and finishing a panel. A cog says what one asks; the Panels cog takes the taps."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final

from bot.framework.request import FightChanged, Request
from bot.framework.subjects import Subject
from bot.services.drafts import DraftState, SavedDraft, ready
from bot.services.shown import Shown, still_holds
from bot.ui.message import Message, handed_back
from bot.ui.private.panel import PanelLayout, field_in_hand, panel_message
from rules.core.automation.knock_on import Changed
from rules.core.combat.odds import Odds
from rules.core.forms.form import Draft, Filling, Form, Progress, fill

Filler = Callable[[Draft, Filling], Progress]

CHANGED: Final = "This has changed since it was shown, so nothing was done. Check it, then go on."
_MOST_TRIES: Final = 5


@dataclass(frozen=True)
class Submission:
    progress: Progress
    state: DraftState
    button: str


@dataclass(frozen=True)
class PanelRequest:
    """A panel to show. `answers` and `prose`, if any, replace those of a waiting draft."""

    subject: Subject
    answers: Draft | None = None
    prose: str = ""
    note: str = ""
    """A line of markdown above it."""


@dataclass
class Panel:
    layout: PanelLayout
    form: Filler
    submit: Callable[[Submission], Awaitable[Message | PanelRequest]]
    """Does the deed, and returns the reply or the next panel. A Refusal keeps the draft."""
    instant: bool = False
    """There is no review: the last answer submits it."""
    stamp: str = ""
    """What it is about just now. If that has changed since it was shown, it asks again."""
    keeps_answers: bool = False
    """The answers are worth keeping even then."""
    remarks: Callable[[Progress], Awaitable[Sequence[str]]] | None = None
    """Lines of markdown for a completed form, such as what else it takes back."""
    odds: Callable[[Progress], Awaitable[Odds | None]] | None = None
    """For a completed form."""
    suggest: Callable[[Draft], Draft] | None = None
    """Completes the answers, if any, that it is opened with."""
    knock_on: Callable[[Draft, str, str], Changed] | None = None
    """All the answers once the named field is given this one, if others may change with it."""


def filler(form: Callable[[Form], Any]) -> Filler:
    return lambda draft, filling: fill(form, draft, filling)


def subject_of(request: Request, draft: SavedDraft) -> Subject:
    subject_type: type[Subject] = vars(request.bot.panel_builders[draft.panel])["subject_type"]
    return subject_type.read(draft.subject)


async def build_panel(request: Request, subject: Subject) -> Panel:
    """A builder checks the user's rights, so they are checked at every tap."""
    built: Panel = await request.bot.panel_builders[subject.panel](request, subject)
    return built


async def begin_draft(request: Request, subject: Subject) -> SavedDraft:
    drafts = request.bot.drafts
    return await drafts.begin(request.guild_id, request.user, subject.panel, subject.stored())


async def take_draft(request: Request, subject: Subject) -> DraftState:
    drafts = request.bot.drafts
    return await drafts.take(request.guild_id, request.user, subject.panel, subject.stored())


async def open_panel(request: Request, wanted: PanelRequest) -> None:
    built = await build_panel(request, wanted.subject)
    draft = await begin_draft(request, wanted.subject)
    refresh(draft, built)
    state = draft.state
    if wanted.answers is not None or built.instant or state.suggested or not state.answers:
        given = dict(wanted.answers or {})
        state.answers = built.suggest(given) if built.suggest else given
        state.suggested = not given
    replaced = state.prose if wanted.prose not in ("", state.prose) else ""
    state.prose, state.focus, state.page = wanted.prose or state.prose, "", 0
    await show(request, built, draft, wanted.note)
    await request.reply(*handed_back(replaced))


def refresh(draft: SavedDraft, built: Panel) -> bool:
    """Brings the draft up to date with its panel. Returns whether it already was."""
    current = draft.state.stamp == built.stamp
    if not (current or built.keeps_answers):
        draft.state.answers, draft.state.focus = {}, ""
    draft.state.stamp = built.stamp
    return current


async def as_shown(built: Panel, draft: SavedDraft) -> Shown:
    progress = built.form(draft.state.answers, Filling.LENIENT)
    odds = await built.odds(progress) if built.odds and not progress.next else None
    remarks = await built.remarks(progress) if built.remarks and not progress.next else ()
    return Shown(draft, progress, odds, remarks, built.keeps_answers)


async def show(
    request: Request, built: Panel, draft: SavedDraft, note: str = "", *, details: bool = False
) -> None:
    shown = await as_shown(built, draft)
    if asked := field_in_hand(draft, shown.progress):
        draft.state.labels[asked.name] = asked.label
    draft.state.prose_needed = shown.progress.prose_needed
    await request.bot.drafts.save(draft)
    message = panel_message(built.layout, shown, details=details)
    message.content = note
    await request.confirm(message)


async def advance(request: Request, built: Panel, draft: SavedDraft, note: str = "") -> None:
    """After an answer: submit if that is all it takes, or else ask on."""
    if built.instant and ready(built.form(draft.state.answers, Filling.LENIENT), draft.state.prose):
        await submit(request, built, draft, next(iter(built.layout.submits)))
    else:
        await show(request, built, draft, note)


async def submit(request: Request, built: Panel, draft: SavedDraft, button: str) -> None:
    progress = built.form(draft.state.answers, Filling.LENIENT)
    if not ready(progress, draft.state.prose):
        await show(request, built, draft, "Things have changed, so this needs another look.")
        return
    following = await built.submit(Submission(progress, draft.state, button))
    await request.bot.drafts.discard(draft)
    await conclude(request, following)


async def is_as_shown(built: Panel, draft: SavedDraft, ticket: str) -> bool:
    current = refresh(draft, built)
    draft.state.focus = ""
    return current and still_holds(ticket, (await as_shown(built, draft)).ticket)


async def submit_as_shown(request: Request, built: Panel, draft: SavedDraft, button: str) -> None:
    """Submits a review. If the fight changes before it is locked, the review is checked again."""
    for _ in range(_MOST_TRIES):
        request.relies_on_loaded = True
        try:
            return await submit(request, built, draft, button)
        except FightChanged:
            agreed = (await as_shown(built, draft)).ticket
            built = await build_panel(request, subject_of(request, draft))
            if not await is_as_shown(built, draft, agreed):
                break
    return await show(request, built, draft, CHANGED)


async def conclude(request: Request, following: Message | PanelRequest) -> None:
    if isinstance(following, PanelRequest):
        await open_panel(request, following)
    else:
        await request.confirm(following)
