"""Showing and finishing a panel. A cog says what one asks; the Panels cog takes the taps."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.cogs.support.visit import Visit
from bot.services.drafts import SavedDraft, Work
from bot.ui.message import Message
from bot.ui.panel import Look, panel_message
from rules.core.forms.form import Draft, Filling, Form, Progress, fill

Filler = Callable[[Draft, Filling], Progress]


@dataclass(frozen=True)
class Submission:
    progress: Progress
    work: Work
    button: str


@dataclass(frozen=True)
class Opening:
    """A panel to show. `answers` and `prose`, if any, replace those of a waiting draft."""

    panel: str
    subject: str
    answers: Draft | None = None
    prose: str = ""
    note: str = ""
    """A line of markdown above it."""


@dataclass
class Panel:
    look: Look
    form: Filler
    submit: Callable[[Submission], Awaitable[Message | Opening]]
    """Does the deed, and returns the reply or the next panel. A Refusal keeps the draft."""
    instant: bool = False
    """There is no review: the last answer submits it."""
    stamp: str = ""
    """What it is about just now. If that has changed since it was shown, it asks again."""
    keeps_answers: bool = False
    """The answers are worth keeping even then."""
    asides: Callable[[Progress], Awaitable[Sequence[str]]] | None = None
    """Lines of markdown for a completed form, such as its odds."""


def filler(form: Callable[[Form], Any]) -> Filler:
    return lambda draft, filling: fill(form, draft, filling)


async def build_panel(visit: Visit, name: str, subject: str) -> Panel:
    """A builder checks the visitor's rights, so they are checked at every tap."""
    built: Panel = await visit.bot.panel_builders[name](visit, subject)
    return built


async def open_panel(visit: Visit, opening: Opening) -> None:
    built = await build_panel(visit, opening.panel, opening.subject)
    draft = await visit.bot.drafts.begin(visit.guild_id, visit.user, opening.panel, opening.subject)
    refresh(draft, built)
    work = draft.work
    if opening.answers is not None or built.instant:
        work.answers = dict(opening.answers or {})
    work.prose, work.focus, work.page = opening.prose or work.prose, "", 0
    await show(visit, built, draft, opening.note)


def refresh(draft: SavedDraft, built: Panel) -> bool:
    """Brings the draft up to date with its panel. Returns whether it already was."""
    current = draft.work.stamp == built.stamp
    if not (current or built.keeps_answers):
        draft.work.answers, draft.work.focus = {}, ""
    draft.work.stamp = built.stamp
    return current


async def show(visit: Visit, built: Panel, draft: SavedDraft, note: str = "") -> None:
    progress = built.form(draft.work.answers, Filling.LENIENT)
    await visit.bot.drafts.save(draft)
    asides = await built.asides(progress) if built.asides and not progress.next else ()
    message = panel_message(built.look, draft, progress, asides)
    message.content = note
    await visit.confirm(message)


async def advance(visit: Visit, built: Panel, draft: SavedDraft) -> None:
    """After an answer: submit if that is all it takes, or else ask on."""
    if built.instant and ready(built.form(draft.work.answers, Filling.LENIENT), draft.work.prose):
        await submit(visit, built, draft, next(iter(built.look.submits)))
    else:
        await show(visit, built, draft)


async def submit(visit: Visit, built: Panel, draft: SavedDraft, button: str) -> None:
    progress = built.form(draft.work.answers, Filling.LENIENT)
    if not ready(progress, draft.work.prose):
        await show(visit, built, draft, "Things have changed, so this needs another look.")
        return
    following = await built.submit(Submission(progress, draft.work, button))
    await visit.bot.drafts.discard(draft)
    await conclude(visit, following)


async def conclude(visit: Visit, following: Message | Opening) -> None:
    if isinstance(following, Opening):
        await open_panel(visit, following)
    else:
        await visit.confirm(following)


def ready(progress: Progress, prose: str) -> bool:
    return progress.next is None and bool(prose or not progress.prose_needed)
