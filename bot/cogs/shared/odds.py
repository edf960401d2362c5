import asyncio

from rules.core.combat.odds import Odds
from rules.core.engine.waits import Wait
from rules.core.forms.form import Progress


async def odds_of(wait: Wait, progress: Progress) -> Odds | None:
    """For a completed form, from the answerer's view, and worked out off the event loop."""
    return await asyncio.to_thread(wait.question.odds, wait.view, wait.subject, progress.result)
