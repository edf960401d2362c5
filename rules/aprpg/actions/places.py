"""AP-3: players choose their order, and the GM the enemies'."""

from rules.aprpg.mechanics.tracks import lineup, move_before, track_of
from rules.aprpg.state import Fight, Fighter, Track
from rules.core import Form, Option, Phase, Play, Question, Refusal, Setting, WaitKind, option_for


class PickPlace(Question):
    """Open to each player until the fight begins."""

    tag = "pick_place"
    kind = WaitKind.CHOOSE
    verb = "Choose your place"

    def asked(self, fight: Fight) -> list[Fighter]:
        return _in_view(fight, Track.PLAYERS)

    def prompt(self, view: Fight, who: Fighter) -> str:
        return f"{who} may choose a place on the players' track."

    def form(self, ask: Form, view: Fight, who: Fighter) -> tuple[int, int | None]:
        peers = [peer for peer in lineup(view, track_of(who)) if peer.id != who.id]
        places: list[Option[int | None]] = [
            Option(peer.key, f"Before {peer.name}", peer.id) for peer in peers
        ]
        places.append(Option("last", "Last", None))
        return who.id, ask.choice("place", "Act when?", places)

    def answer(self, play: Play[Fight], who: Fighter, answer: tuple[int, int | None]) -> None:
        mover, before = play.fight[answer[0]], answer[1]
        move_before(play.fight, mover, before)
        track = track_of(mover)
        play.say(f"{track_line(track, _in_view(play.fight, track))}.", mover)


class OrderEnemies(PickPlace):
    """Open to the GM until the fight begins."""

    tag = "order_enemies"
    kind = WaitKind.RULING
    verb = "Order the enemies"

    def asked(self, fight: Fight) -> list[Fighter]:
        return _in_view(fight, Track.ENEMIES)[:1]

    def prompt(self, view: Fight, who: Fighter) -> str:
        return "The GM may reorder the enemies' track."

    def form(self, ask: Form, view: Fight, who: Fighter) -> tuple[int, int | None]:
        enemies = map(option_for, lineup(view, Track.ENEMIES))
        return super().form(ask, view, ask.choice("target", "Move whom?", enemies))


def place_offers(fight: Fight) -> list[Question]:
    if fight.phase is not Phase.SETUP:
        return []
    offers = {Track.PLAYERS: PickPlace(), Track.ENEMIES: OrderEnemies()}
    return [offer for track, offer in offers.items() if len(_in_view(fight, track)) > 1]


def place_setting(fight: Fight, who: Fighter) -> Setting:
    """For /gm set, which the channel reads. So the unseen count only in one another's places."""
    track = track_of(who)
    peers = [peer.id for peer in (lineup if who.hidden else _in_view)(fight, track)]
    others = [peer for peer in peers if peer != who.id]
    before = {str(place): peer for place, peer in enumerate([*others, None], 1)}

    def write(typed: str) -> None:
        if typed not in before:
            raise Refusal(f"Give a place on the {track}' track, from 1 to {len(before)}.")
        move_before(fight, who, before[typed])

    place = str(peers.index(who.id) + 1)
    return Setting(("place",), place, write, f"On the {track}' track.", list(before))


def track_line(track: Track, members: list[Fighter]) -> str:
    return f"{track.capitalize()}' track: {' → '.join(who.name for who in members)}"


def _in_view(fight: Fight, track: Track) -> list[Fighter]:
    return [who for who in lineup(fight, track) if not who.hidden]
