from collections.abc import Awaitable, Callable, Sequence

from bot.framework.panels import Panel, PanelRequest, Submission, filler
from bot.framework.subjects import Subject
from bot.ui.message import Button
from bot.ui.private.panel import PanelLayout
from rules.core.forms.form import Draft
from rules.core.forms.settings import Setting, setting_form


def leading_to(path: Sequence[str]) -> Draft:
    """The answers that open a settings panel at that setting, or that heading."""
    return {f"setting{depth}": word for depth, word in enumerate(path)}


def settings_panel(
    title: str,
    intro: Sequence[str],
    settings: Sequence[Setting],
    change: Callable[[str, str], Awaitable[str | None]],
    subject: Subject,
    extras: Sequence[Button] = (),
) -> Panel:
    """A panel that changes one setting at a time through `change(name, value)`, then reopens.

    `change` may return a line of markdown to show.
    """

    async def submit(done: Submission) -> PanelRequest:
        news = await change(*done.progress.result) or ""
        return PanelRequest(
            subject, note=f"Saved. Change something else, or dismiss this.\n{news}".strip()
        )

    form = filler(lambda ask: setting_form(ask, settings))
    layout = PanelLayout(title, intro, extras=extras, start_over="All values")
    return Panel(layout, form, submit, instant=True)
