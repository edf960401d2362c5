"""Everything about a combatant that the GM can set by hand."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import Field

from rules.core.access.secrecy import name_taken
from rules.core.board.movement import floor_square, why_not_free
from rules.core.campaign.character import Character
from rules.core.combat.harm import change_presence, fall_or_recover
from rules.core.engine.play import Play
from rules.core.files.coercion import read_model
from rules.core.files.setups import NOTES_LENGTH
from rules.core.forms.names import find, fold
from rules.core.forms.selection import require_usable_name
from rules.core.forms.settings import Setting, settings_of
from rules.core.model.base import Model, Name
from rules.core.model.combatant import MOST_TARGETS, AnyCombatant, Presence
from rules.core.model.encounter import AnyEncounter, Phase
from rules.core.model.text import one_line
from rules.refusal import Refusal


class _Basics(Model):
    name: Name = "-"
    side: Name = "-"
    fate: Name = "-"
    notes: str = Field("", max_length=NOTES_LENGTH)
    max_targets: int = Field(1, ge=1, le=MOST_TARGETS)


def gm_values(play: Play[Any], who: AnyCombatant) -> list[Setting]:
    gear = play.ruleset.gear
    return [
        *settings_of(who.status, gear),
        *play.ruleset.extra_settings(play, who),
        *_basic_settings(play, who),
        *_power_settings(play, who),
        *(setting.under("sheet") for setting in settings_of(who.sheet, gear)),
    ]


@contextmanager
def editing(play: Play[Any], who: AnyCombatant) -> Iterator[None]:
    """Around a change made by hand, which may fell `who` or bring them back."""
    had_health = play.ruleset.can_fight(play.fight, who)
    before = Character.of(play.ruleset, who.model_copy(deep=True))
    yield
    if play.fight.phase is Phase.SETUP and who.sheet != before.sheet:
        # Before play, a bigger sheet means more health, not a wound, and new gear is in hand.
        who.status = before.with_sheet(who.sheet).status.model_copy(deep=True)
    play.ruleset.edited(play, who)
    fall_or_recover(play, who, had_health=had_health)


def known_side(fight: AnyEncounter, typed: str) -> str:
    """The existing side's own spelling, so that "foes" does not start a third side."""
    return next((c.side for c in fight.roster if fold(c.side) == fold(typed)), one_line(typed))


def _power_settings(play: Play[Any], who: AnyCombatant) -> Iterator[Setting]:
    powers = play.ruleset.powers(who.sheet)

    def refresh(typed: str) -> None:
        find(typed, ["none"], str, "choice")
        always_on = {power.key for power in powers if power.always_on}
        who.powers_used = {key: used for key, used in who.powers_used.items() if key in always_on}

    if powers or who.powers_used:
        advice = "Set it to none to give back every use, and recharge everything."
        yield Setting(
            ("powers used",), "some" if who.powers_used else "none", refresh, advice, ["none"]
        )


def _basic_settings(play: Play[Any], who: AnyCombatant) -> Iterator[Setting]:
    fight = play.fight

    def store(field: str, typed: str) -> None:
        setattr(who, field, getattr(read_model(_Basics, {field: typed}), field))

    def rename(typed: str) -> None:
        require_usable_name(typed)
        if fold(typed) != fold(who.name) and name_taken(fight, typed, by_gm=True):
            raise Refusal(f"Someone here is already called {one_line(typed)}.")
        store("name", typed)

    def set_notes(typed: str) -> None:
        store("notes", "" if fold(typed) == "none" else typed)

    def set_presence(typed: str) -> None:
        change_presence(play, who, find(typed, presences, str, "presence"))

    def set_square(typed: str) -> None:
        square = floor_square(fight, typed)
        if reason := why_not_free(fight, who, square):
            raise Refusal(reason)
        who.square = square

    presences = [presence for presence in Presence if presence is not Presence.REMOVED]
    sides = list(dict.fromkeys(c.side for c in fight.roster))
    yield Setting(("presence",), who.presence, set_presence, choices=presences)
    yield Setting(
        ("side",), who.side, lambda typed: store("side", known_side(fight, typed)), "", sides, True
    )
    yield Setting(("name",), who.name, rename)
    yield Setting(
        ("max targets",),
        str(who.max_targets),
        lambda typed: store("max_targets", typed),
        "How many it may attack at once.",
        bounds=(1, MOST_TARGETS),
    )
    if who.npc:
        yield Setting(("notes",), one_line(who.notes) or "none", set_notes, "For the GM alone.")
    if who.presence is Presence.OUT:
        yield Setting(("fate",), who.fate or "out", lambda typed: store("fate", typed))
    if fight.board:
        yield Setting(("square",), who.square or "none", set_square)
