"""Turning what a transaction did into its one post."""

from collections.abc import Sequence
from typing import Final

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.posting.posts import ButtonSpec, Post, public_prompts
from rules.core.access.summary import summarise
from rules.core.engine.waits import Need, Views, Wait
from rules.core.model.encounter import Phase
from rules.core.model.events import Event, Said, Tone
from rules.core.model.steps import WaitKind

RECAP_LINES: Final = 8


def announce(
    loaded: LoadedFight, events: list[Event], waits: Sequence[Wait], actor: int | None, was: Phase
) -> Post | None:
    """`events` are already the players'. Each wait is announced once to each person asked."""
    bookkeeping, fight = loaded.bookkeeping, loaded.fight
    events = [event for event in events if not bookkeeping.already_shown(event)]
    outcomes = [e.text for e in events if isinstance(e, Said) and e.tone is Tone.OUTCOME]
    bookkeeping.recent += [(loaded.version, text) for text in outcomes]
    while len(bookkeeping.recent) > RECAP_LINES:
        bookkeeping.forgotten, _ = bookkeeping.recent.pop(0)
    if fight.phase is Phase.PAUSED:
        waits = []
    told = {f"{wait.id}@{loaded.asked_of(wait.player)}": wait for wait in waits}
    new = [wait for key, wait in told.items() if key not in bookkeeping.announced]
    bookkeeping.announced = list(told)
    if not (events or new):
        return None
    view = (waits[0].views if waits else Views(fight)).of(gm=False)
    turns = [w for w in new if w.need is Need.BLOCKING and w.kind is WaitKind.DECLARE]
    post = Post(events=events, prompts=public_prompts(loaded, view, new))
    ended = fight.phase is Phase.ENDED and was is not Phase.ENDED
    if turns:
        post.summary = summarise(view)
    if ended and any(who.owner for who in fight.roster):
        post.buttons = [ButtonSpec(label="Carry injuries over (GM)", action="carry")]
    if turns:
        since = min(bookkeeping.last_turns.get(loaded.asked_of(wait.player), 1) for wait in turns)
        post.recap = [text for version, text in bookkeeping.recent if version >= since]
        post.recap_cut = bookkeeping.forgotten >= since
    # Whoever just acted is looking already, unless it is a whole new turn of theirs.
    post.pings = list(
        dict.fromkeys(
            prompt.user
            for prompt in post.prompts
            if prompt.need is Need.BLOCKING
            and (prompt.user != actor or prompt.kind is WaitKind.DECLARE)
        )
    )
    return post if post.events or post.prompts else None
