"""What goes to the channel, in neutral terms. All of it comes from the players' view."""

from collections.abc import Iterable
from datetime import datetime
from typing import Final, Literal

from pydantic import ConfigDict, Field

from bot.services.deadlines.clocks import deadline
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.posting.ending import Ending
from rules.core.access.secrecy import may_name_wait, may_show_options
from rules.core.engine.waits import Need, Wait
from rules.core.forms.form import FieldKind, fill
from rules.core.model.base import Model
from rules.core.model.encounter import AnyEncounter
from rules.core.model.events import Event
from rules.core.model.steps import WaitKind
from rules.core.model.text import listed

_MOST_PROMPTS_EACH: Final = 3
_MOST_OFFERS_NAMED: Final = 2
_MOST_SHORTCUTS: Final = 5


class Shortcut(Model):
    """One option of a wait's first field, to tap without opening a panel."""

    key: str
    label: str
    detail: str


class Prompt(Model):
    """A wait as the channel hears of it."""

    user: int
    kind: WaitKind
    need: Need = Need.BLOCKING
    text: str = Field(alias="prompt")
    wait: str = ""
    """Empty if it is secret, or stands for several: its button then fetches them privately."""
    name: str = ""
    verb: str = ""
    shortcuts: list[Shortcut] = []
    more: bool = False
    """There are options beyond the shortcuts."""
    due: datetime | None = None


class ButtonSpec(Model):
    """A button that a cog routes by `action`; its handler gets the fight's id, then `arguments`."""

    label: str
    action: str
    arguments: list[str] = []


class Post(Model):
    """What stays in the channel. What is asked of people is in the live prompt instead."""

    # Release 0.1.0 also stored a recap and the standings.
    model_config = ConfigDict(extra="ignore")

    format: Literal[1] = 1
    events: list[Event] = []
    prompts: list[Prompt] = Field([], alias="calls")
    """Only in posts that release 0.1.0 left unsent, whose pings they explain."""
    pings: list[int] = []
    ending: Ending | None = None
    notice: str = ""
    """A line outside the story. Users it mentions are pinged if in `pings`."""
    buttons: list[ButtonSpec] = Field([], alias="taps")


def public_prompts(loaded: LoadedFight, view: AnyEncounter, waits: Iterable[Wait]) -> list[Prompt]:
    groups: dict[tuple[int | None, Need, WaitKind], list[Wait]] = {}
    for wait in waits:
        groups.setdefault((wait.player, wait.need, wait.kind), []).append(wait)
    prompts = [
        prompt for group in groups.values() for prompt in _prompts_to_one(loaded, view, group)
    ]
    return _crowds_merged(prompts)


def _crowds_merged(prompts: list[Prompt]) -> list[Prompt]:
    """What many may do is one button, not a row of them."""
    alike: dict[tuple[Need, str], list[Prompt]] = {}
    for prompt in prompts:
        alike.setdefault((prompt.need, prompt.verb), []).append(prompt)
    merged = []
    for (need, _), crowd in alike.items():
        if need is Need.BLOCKING or len(crowd) <= _MOST_OFFERS_NAMED:
            merged += crowd
        else:
            merged.append(crowd[0].model_copy(update={"wait": "", "text": ""}))
    return merged


def private_prompt(loaded: LoadedFight, wait: Wait) -> Prompt:
    """For whoever is asked, so it may name the hidden."""
    return Prompt(
        user=loaded.asked_of(wait.player),
        kind=wait.kind,
        need=wait.need,
        text=wait.prompt(),
        wait=wait.id,
        name=wait.who.name if wait.who.id else "",
        verb=wait.question.verb,
        due=deadline(loaded, wait),
    )


def _prompts_to_one(loaded: LoadedFight, view: AnyEncounter, waits: list[Wait]) -> list[Prompt]:
    first, seen = waits[0], [wait for wait in waits if may_name_wait(wait)]
    if first.need is not Need.BLOCKING:
        # What the GM merely may do is in /todo; it would only crowd the channel.
        return [
            _prompt(loaded, view, wait) for wait in seen if wait.player and not wait.tucked_away
        ]
    gms_turn = first.player is None and first.kind is WaitKind.DECLARE
    if seen and len(seen) <= _MOST_PROMPTS_EACH and not gms_turn:
        return [_prompt(loaded, view, wait) for wait in seen]
    if len(seen) == 1:
        text = _prompt(loaded, view, seen[0]).text
    elif seen:
        names = [str(wait.who) for wait in seen]
        names[6:] = [f"{len(names) - 6} more"] if len(names) > 7 else names[6:]
        text = f"{listed(names)} {'are up' if first.kind is WaitKind.DECLARE else 'must answer'}."
    else:
        text = "It is the GM's turn."
    kind = first.kind if seen else WaitKind.DECLARE
    user, due = loaded.asked_of(first.player), deadline(loaded, (seen or waits)[0])
    return [Prompt(user=user, kind=kind, text=text, due=due)]


def _prompt(loaded: LoadedFight, view: AnyEncounter, wait: Wait) -> Prompt:
    question, who = wait.question, wait.subject_in(view)
    prompt = Prompt(
        user=loaded.asked_of(wait.player),
        kind=wait.kind,
        need=wait.need,
        text=wait.public_prompt(view),
        wait=wait.id,
        name=who.name if who.id else "",
        verb=question.verb,
        due=deadline(loaded, wait),
    )
    if wait.interrupts and may_show_options(wait):
        first = fill(lambda ask: question.form(ask, view, who), {}).next
        if (labels := question.shortcuts(view, who)) is not None:
            prompt.shortcuts = [Shortcut(key=k, label=v, detail="") for k, v in labels.items()]
            prompt.more = bool(labels) and "" not in labels
        elif first and first.kind is FieldKind.CHOICE:
            shown = first.options[:_MOST_SHORTCUTS]
            prompt.shortcuts = [Shortcut(key=o.key, label=o.label, detail=o.detail) for o in shown]
            prompt.more = len(first.options) > len(shown)
    return prompt
