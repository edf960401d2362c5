"""AP-1: the Harm track."""

from rules.aprpg.mechanics.tracks import track_of
from rules.aprpg.state import Fight, Fighter, Track
from rules.core import Play, Role


def unstable(who: Fighter) -> bool:
    return track_of(who) is Track.PLAYERS and who.status.harm >= who.sheet.unstable_at


def change_harm(play: Play[Fight], who: Fighter, amount: int) -> None:
    """Fills the track, or clears it if `amount` is negative."""
    was_unstable, capacity = unstable(who), who.sheet.capacity
    who.status.harm = min(max(who.status.harm + amount, 0), capacity)
    if who.status.harm == capacity:
        return
    news = ", and is Unstable" if unstable(who) and not was_unstable else ""
    track = f"{who} is at {who.status.harm} of {capacity} Harm{news}."
    play.say(track, who, secret=play.fight.veils(who), role=Role.SEQUEL)
