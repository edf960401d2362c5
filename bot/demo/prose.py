"""The automatic players' posts, drawn from prose.yaml to fit what has happened."""

from pathlib import Path
from random import Random

import yaml

from rules.core.engine.shared_steps import Narration
from rules.core.engine.waits import Wait
from rules.core.forms.form import Progress
from rules.core.model.combatant import AnyCombatant, Presence, Reference
from rules.core.model.steps import WaitKind
from rules.core.model.text import plain


class ProseWriter:
    """No line is used again until the others of its kind have been."""

    def __init__(self, seed: int | None) -> None:
        self._random = Random(seed)
        text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
        self._lines: dict[str, list[str]] = yaml.safe_load(text)
        self._unused: dict[str, list[str]] = {}

    def write(self, wait: Wait, progress: Progress) -> str:
        """Nothing for a question that needs no words, or for one who would be given away."""
        if isinstance(wait.question, Narration):
            return self._outcome(wait, wait.question)
        if wait.kind is WaitKind.DECLARE and not wait.who.hidden:
            foe = _target(wait, progress)
            return self._line("attack" if foe else "other action", wait.who, foe)
        return self._line("other action", wait.who) if progress.prose_needed else ""

    def _outcome(self, wait: Wait, narration: Narration) -> str:
        untold = narration.untold(wait.fight)
        tellers = [wait.fight[outcome.actor] for outcome in untold]
        who = next((teller for teller in reversed(tellers) if not teller.hidden), wait.who)
        if not who.id:
            return self._line("narrator", who)
        if who.presence is Presence.OUT:
            return self._line("own fall", who)
        if foe := felled_by(wait, who):
            return self._line("foe falls", who, foe)
        results = [o.success for o in untold if o.actor == who.id and o.success is not None]
        if not results:
            return self._line("pause", who)
        return self._line("success" if results[-1] else "failure", who)

    def _line(self, kind: str, who: AnyCombatant, foe: AnyCombatant | None = None) -> str:
        if not self._unused.get(kind):
            self._unused[kind] = self._random.sample(self._lines[kind], len(self._lines[kind]))
        return self._unused[kind].pop().format(who=who.name, foe=foe and foe.name)


def felled_by(wait: Wait, who: AnyCombatant) -> AnyCombatant | None:
    """Someone whom `who` has put out of the fight, in an outcome that is still to be told."""
    told = " ".join(plain(o.text) for o in wait.fight.untold if o.actor == who.id)
    fallen = (other for other in wait.fight.roster if other.presence is Presence.OUT)
    return next((foe for foe in fallen if foe.last_hit_by == who.id and foe.name in told), None)


def _target(wait: Wait, progress: Progress) -> AnyCombatant | None:
    """The opponent whom a turn is aimed at. Moving toward someone is not aiming at them."""
    references = (Reference.read(entry.answer) for entry in progress.entries)
    named = {id for found in references if found and not found.prefix for id in found.ids}
    foes = wait.view.opponents(wait.subject)
    return next((foe for foe in foes if foe.id in named and not foe.hidden), None)
