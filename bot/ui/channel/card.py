"""What a card says: each outcome first and plain, with the dice that led to it small beneath."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from bot.ui.channel.dice import working
from bot.ui.text import markdown
from rules.core.model.events import Event, Role, Rolled, Said, Tone
from rules.core.model.text import unnamed

_FORMS = {Tone.ROUND: "### {}", Tone.GM: "⚖️ {}"}


@dataclass
class Entry:
    """One line of a card, and the small print under it. Either may be missing."""

    sentences: list[Said] = field(default_factory=list)
    details: list[Said | Rolled] = field(default_factory=list)

    @property
    def actor(self) -> int | None:
        return self.sentences[0].actor if self.sentences else None

    @property
    def line(self) -> str:
        if not self.sentences:
            return ""
        text = " ".join(sentence.text for sentence in self.sentences)
        return _FORMS.get(self.sentences[0].tone, "{}").format(markdown(text))

    @property
    def small_print(self) -> list[str]:
        lines: list[str] = []
        shown = (detail for detail in self.details if isinstance(detail, Rolled) or detail.text)
        for group, details in groupby(shown, key=_group):
            if group:
                lines.append(_group_line(group, [d for d in details if isinstance(d, Rolled)]))
                continue
            for detail in details:
                if isinstance(detail, Rolled):
                    lines.append(f"🎲 {_roll_text(detail)}")
                elif detail.role is Role.SEQUEL and lines:
                    lines[-1] += f" · {_unbolded(detail.text)}"
                else:
                    lines.append(_unbolded(detail.text))
        return lines


def without_told_intents(events: Sequence[Event]) -> list[Event]:
    """Each leaves an empty detail, so that what went on from it goes under the outcome."""
    told: set[int | None] = set()
    kept: list[Event] = []
    for event in reversed(events):
        if isinstance(event, Said) and event.role is Role.INTENT and event.actor in told:
            kept.append(Said(text="", tone=Tone.ASIDE))
            continue
        if isinstance(event, Said) and event.tone is Tone.OUTCOME:
            told.add(event.actor)
        kept.append(event)
    return kept[::-1]


def card_blocks(events: Iterable[Said | Rolled]) -> list[str]:
    """Markdown for each entry, with an empty line wherever someone else's turn begins."""
    blocks: list[str] = []
    previous = Entry()
    for entry in entries_of(events):
        lines = [entry.line] if entry.line else []
        lines += [f"-# {line}" for line in entry.small_print]
        if blocks and entry.actor is not None and entry.actor != previous.actor:
            lines.insert(0, "")
        blocks.append("\n".join(lines))
        previous = entry
    return blocks


def entries_of(events: Iterable[Said | Rolled]) -> list[Entry]:
    """Details go under the outcome that they lead up to. All else keeps its order."""
    entries = [Entry()]
    for event in events:
        if isinstance(event, Said) and event.role is Role.SHEET:
            continue
        if isinstance(event, Rolled) or event.tone is Tone.ASIDE:
            _place_detail(entries, event)
        elif event.text:
            _place_sentence(entries, event)
    return [entry for entry in entries if entry.line or entry.small_print]


def _place_sentence(entries: list[Entry], said: Said) -> None:
    last = entries[-1]
    goes_on = said.role is Role.SEQUEL and _can_go_on(last)
    led_up_to = said.tone is Tone.OUTCOME and not (last.sentences or _is_grouped(last))
    if goes_on or led_up_to:
        last.sentences.append(said)
    else:
        entries.append(Entry([said]))


def _place_detail(entries: list[Entry], detail: Said | Rolled) -> None:
    last = entries[-1]
    if last.sentences and isinstance(detail, Said) and detail.role is Role.SEQUEL:
        last.details.append(detail.model_copy(update={"role": Role.ALONE}))
    elif last.sentences or (last.details and _group(last.details[-1]) != _group(detail)):
        entries.append(Entry(details=[detail]))
    elif isinstance(detail, Rolled) and detail.repeats:
        _count_again(last.details, detail)
    else:
        last.details.append(detail)


def _count_again(details: list[Said | Rolled], again: Rolled) -> None:
    for place, first in reversed(list(enumerate(details))):
        if isinstance(first, Rolled) and _faces(first) == _faces(again):
            kept = {"label": first.label, "modifiers": again.modifiers or first.modifiers}
            details[place] = again.model_copy(update=kept)
            return
    details.append(again)


def _faces(roll: Rolled) -> list[int]:
    return sorted(die.face for die in roll.dice)


def _can_go_on(entry: Entry) -> bool:
    return bool(entry.sentences) and entry.sentences[0].tone is not Tone.ROUND


def _is_grouped(entry: Entry) -> bool:
    return any(map(_group, entry.details))


def _group(detail: Said | Rolled) -> str:
    return detail.group if isinstance(detail, Rolled) else ""


def _group_line(group: str, rolls: list[Rolled]) -> str:
    highest_first = sorted(rolls, key=lambda roll: roll.total or 0, reverse=True)
    return f"🎲 {_unbolded(group)}: {' · '.join(_roll_text(r, ' ') for r in highest_first)}"


def _roll_text(roll: Rolled, after_label: str = ": ") -> str:
    verdict = f" · {_unbolded(roll.verdict)}" if roll.verdict else ""
    dice = working(roll, _unbolded, "**{}**", "~~{}~~")
    return f"{_unbolded(roll.label)}{after_label}{dice}{verdict}"


def _unbolded(text: str) -> str:
    """In small print only the numbers that count are bold."""
    return markdown(unnamed(text))
