"""What someone wrote with the action that the GM is ruling on."""

import re
from typing import Final

from bot.services.fights.journal import Entry, Tag, latest_lines
from bot.storage.database import Database
from rules.core.commands import Say
from rules.core.engine.shared_steps import Narration
from rules.core.engine.waits import Wait
from rules.core.model.events import Prose
from rules.core.model.steps import Question, WaitKind

_LINES_SEARCHED: Final = 100


async def declared_prose(db: Database, fight_id: int, wait: Wait) -> str:
    """As last corrected. Empty unless `wait` is a ruling on its combatant's own action."""
    who = wait.who
    if wait.kind is not WaitKind.RULING or wait.question.actor != who.id:
        return ""
    questions = (step for step in wait.fight.ruleset.steps if issubclass(step, Question))
    declaring = {question.tag for question in questions if question.kind is WaitKind.DECLARE}
    latest_texts: dict[str, str] = {}
    for line in await latest_lines(db, fight_id, _LINES_SEARCHED):
        entry, answered = line.entry, _question_answered(line.entry, who.id)
        prose = [e for e in entry.events if isinstance(e, Prose) and e.actor == who.id]
        texts = [latest_texts.setdefault(passage.id, passage.text) for passage in prose]
        aside = entry.command in (Tag.CORRECT, Tag.ADOPT, Say.tag) or answered == Narration.tag
        if (texts and not aside) or answered in declaring:
            return "\n\n".join(texts)
    return ""


def _question_answered(entry: Entry, combatant: int) -> str:
    """Its tag, if the entry is this combatant's answer to a wait."""
    found = re.fullmatch(rf"\d+\.([a-z_]+)\d+\.{combatant}", entry.arguments.get("wait", ""))
    return found[1] if found else ""
