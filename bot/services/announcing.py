"""Turning what a transaction did into its one post."""

from collections.abc import Sequence
from typing import Final

from bot.services.posts import Post, Tap, public_calls
from bot.services.sitting import Sitting
from rules.core.access.projection import project
from rules.core.access.summary import summarise
from rules.core.engine.waits import Need, Wait
from rules.core.model.encounter import Phase
from rules.core.model.events import Event, Said, Tone
from rules.core.model.steps import WaitKind

RECAP_LINES: Final = 8


def announce(
    sitting: Sitting, events: list[Event], waits: Sequence[Wait], actor: int | None, was: Phase
) -> Post | None:
    """`events` are already the players'. Each wait is announced once to each person asked."""
    desk, fight = sitting.desk, sitting.fight
    events = [event for event in events if not desk.already_shown(event)]
    outcomes = [e.text for e in events if isinstance(e, Said) and e.tone is Tone.OUTCOME]
    desk.recent += [(sitting.version, text) for text in outcomes]
    while len(desk.recent) > RECAP_LINES:
        desk.forgotten, _ = desk.recent.pop(0)
    if fight.phase is Phase.PAUSED:
        waits = []
    told = {f"{wait.id}@{sitting.asked_of(wait.player)}": wait for wait in waits}
    new = [wait for key, wait in told.items() if key not in desk.announced]
    desk.announced = list(told)
    if not (events or new):
        return None
    view = project(fight, gm=False)
    turns = [w for w in new if w.need is Need.BLOCKING and w.kind is WaitKind.DECLARE]
    post = Post(events=events, calls=public_calls(sitting, view, new))
    ended = fight.phase is Phase.ENDED and was is not Phase.ENDED
    if turns or ended:
        post.summary = summarise(view)
    if ended and any(who.owner for who in fight.roster):
        post.taps = [Tap(label="Carry injuries over (GM)", action="carry")]
    if turns:
        since = min(desk.last_turns.get(sitting.asked_of(wait.player), 1) for wait in turns)
        post.recap = [text for version, text in desk.recent if version >= since]
        post.recap_cut = desk.forgotten >= since
    # Whoever just acted is looking already, unless it is a whole new turn of theirs.
    post.pings = list(
        dict.fromkeys(
            call.user
            for call in post.calls
            if call.need is Need.BLOCKING and (call.user != actor or call.kind is WaitKind.DECLARE)
        )
    )
    return post if post.events or post.calls else None
