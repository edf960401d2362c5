import asyncio

from bot.ui.private.odds import odds_lines
from rules.core.engine.waits import Wait
from rules.core.forms.form import Progress


async def odds_of(wait: Wait, progress: Progress) -> list[str]:
    """For a completed form, from the answerer's view, and worked out off the event loop."""
    odds = await asyncio.to_thread(wait.question.odds, wait.view, wait.subject, progress.result)
    return odds_lines(odds) if odds else []
