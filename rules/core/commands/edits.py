"""The GM's direct changes to a fight. The channel is told of each change it may know about."""

import re
from typing import Any
from zlib import crc32

from rules.core.access.projection import health_in_words
from rules.core.access.secrecy import NOTES, is_public_value, is_secret_value, may_hide
from rules.core.automation.state import AutomationState
from rules.core.board.grid import Board, read_squares
from rules.core.board.movement import place
from rules.core.campaign.changes import differences
from rules.core.campaign.character import merged_sheet
from rules.core.combat.conditions import ends_before_next_turn
from rules.core.combat.effects import add_effect, has_room, take_off
from rules.core.commands.base import Command
from rules.core.engine.play import Play
from rules.core.files.coercion import validated
from rules.core.forms.gm_values import editing, gm_values
from rules.core.forms.names import find, fold
from rules.core.forms.selection import find_combatant, find_group
from rules.core.forms.settings import find_setting
from rules.core.model.combatant import MOST_EFFECTS, AnyCombatant
from rules.core.model.effect import Effect, Until
from rules.core.model.encounter import AnyEncounter
from rules.core.model.events import Tone
from rules.core.model.text import one_line
from rules.core.powers.changes import power_changes, without_powers
from rules.refusal import Refusal


class SetValue(Command):
    tag = "SetValue"
    who: str
    name: str
    value: str
    relative: bool = True
    """A leading + or - changes a number rather than replacing it."""

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        for who in find_group(play.fight, self.who):
            self._set(play, who)

    def _set(self, play: Play[Any], who: AnyCombatant) -> None:
        setting = find_setting(self.name, gm_values(play, who))
        subject, start = str(who), len(play.events)
        with editing(play, who):
            (setting.adjust if self.relative else setting.set)(self.value)
        consequences = play.events[start:]
        del play.events[start:]
        now = next((s.current for s in gm_values(play, who) if s.path == setting.path), "")
        change = f"{setting.current} → {now}" if setting.current else one_line(self.value)
        news = f"The GM sets {subject}'s {setting.name}: {change}."
        if setting.name == NOTES:
            # Unquoted, so that they are stored only where /forget can find them.
            news = f"The GM changes the notes on {subject}."
        elif not is_public_value(setting.name):
            state = health_in_words(play.ruleset.health(who))
            news = play.fight.private(who, news, f"The GM adjusts {subject}, who is {state}.")
        play.say(news, who, tone=Tone.GM, secret=is_secret_value(play.fight, setting.name))
        play.events += consequences


class EditSheets(Command):
    """Changes each sheet as `before` was changed to make `after`, and in nothing else."""

    tag = "EditSheets"
    who: str
    before: Any
    after: Any

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        for who in find_group(play.fight, self.who):
            sheet = merged_sheet(self.before, self.after, who.sheet)
            if sheet != who.sheet:
                _tell_sheet_change(play, who, sheet)
                with editing(play, who):
                    who.sheet = sheet


def _tell_sheet_change(play: Play[Any], who: AnyCombatant, sheet: Any) -> None:
    """Players learn of an NPC's powers by meeting them."""
    news = f"The GM adjusts {who}."
    was, now = without_powers(who.sheet), without_powers(sheet)
    if changes := "; ".join(differences(was, now, play.ruleset.gear)):
        news = play.fight.private(who, f"The GM changes {who}'s sheet: {changes}.", news)
    play.say(news, who, tone=Tone.GM)
    for change in power_changes(play.ruleset, who.sheet, sheet):
        play.say(f"{who}{change.sentence}", who, tone=Tone.ASIDE, secret=who.npc or change.secret)


class AddEffect(Command):
    tag = "AddEffect"
    who: str
    effect: Effect
    source: str | None = None

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        source = find_combatant(play.fight.roster, self.source) if self.source else None
        if self.effect.until and self.effect.until.of_source and source is None:
            raise Refusal("Say whose turn ends it, with “source”.")
        for who in find_group(play.fight, self.who):
            if not has_room(who, self.effect):
                raise Refusal(
                    f"{who} already has {MOST_EFFECTS} effects. Remove one with /gm effect."
                )
            add_effect(play, who, self.effect, source)


class ProlongEffects(Command):
    """Makes an effect that would end before its bearer's next turn last through that turn."""

    tag = "ProlongEffects"
    mark: str
    """`effect_mark` of its name."""

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        brief = cut_short(play.fight, self.mark)
        if not brief:
            raise Refusal("That effect has ended or changed since. Put it on with /gm effect.")
        for who, effect in brief:
            effect.rounds, effect.until, effect.ending = None, Until.TURN_ENDS, False
            news = f"{effect.name} now lasts through {who}'s next turn."
            play.say(news, who, tone=Tone.GM, secret=effect.secret)


def effect_mark(name: str) -> str:
    """Stands for a name on a button."""
    return f"{crc32(fold(name).encode()):x}"


def cut_short(fight: AnyEncounter, mark: str) -> list[tuple[AnyCombatant, Effect]]:
    return [
        (who, effect)
        for who in fight.fighters
        for effect in who.effects
        if effect_mark(effect.name) == mark and ends_before_next_turn(fight, who, effect)
    ]


class RemoveEffect(Command):
    tag = "RemoveEffect"
    who: str
    name: str

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        group = find_group(play.fight, self.who)
        names = {fold(e.name): e.name for who in group for e in who.effects}
        name = find(self.name, names.values(), str, "effect")
        for who in group:
            if gone := take_off(who, name):
                play.say(f"The GM ends {name} on {who}.", who, tone=Tone.GM, secret=gone.secret)


class Hide(Command):
    tag = "Hide"
    who: str

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        for who in find_group(play.fight, self.who):
            if not may_hide(who):
                raise Refusal(f"Only the GM's own NPCs can be hidden, and {who} is a player's.")
            play.say(f"{who} slips out of sight.", who, tone=Tone.GM)
            who.hidden = True
            play.ruleset.edited(play, who)


class Reveal(Command):
    tag = "Reveal"
    who: str

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        hidden = [who for who in find_group(play.fight, self.who) if who.hidden]
        if not hidden:
            raise Refusal("Nobody by that name is hidden.")
        for who in hidden:
            play.reveal(who)


class SetMap(Command):
    tag = "SetMap"
    board: Board | None

    def run(self, play: Play[Any], automations: AutomationState[Any]) -> None:
        fight = play.fight
        if not play.ruleset.uses_board:
            raise Refusal(f"{play.ruleset.title} does not measure squares, so it has no map.")
        fight.board, stood = self.board, {who.id: who.square for who in fight.fighters}
        for who in fight.combatants:
            if who.fighting:
                place(fight, who)
            elif not (self.board and who.square and self.board.holds(who.square)):
                who.square = None
        size = self.board and f"The map is now {self.board.width} × {self.board.height}."
        play.say(size or "The fight goes on without a map.", tone=Tone.GM)
        for who in fight.fighters:
            if who.square and stood[who.id] not in (None, who.square):
                news = f"{who} cannot stay at {stood[who.id]}, and is now at {who.square}."
                play.say(news, who, tone=Tone.GM)
        play.ruleset.options_changed(play)


def changed_board(board: Board | None, size: str | None, walls: str | None) -> Board | None:
    """The board that the GM's typed size and walls describe. What is left out stays as it was."""
    if size is not None and fold(size) in ("off", "none"):
        return None
    sides = re.fullmatch(r"([0-9]{1,3}) ?(?:x|×|by|\*) ?([0-9]{1,3})", fold(size or ""))
    if sides:
        resized = validated(Board, {"width": sides[1], "height": sides[2]})
    elif board and size is None and walls is not None:
        resized = board
    else:
        raise Refusal("Give the size as columns by rows, such as 12x8, or “off”.")
    if walls is None:
        squares = [wall for wall in board.walls if resized.holds(wall)] if board else []
    else:
        squares = [] if fold(walls) == "none" else read_squares(walls)
    return validated(Board, resized.model_dump() | {"walls": sorted(set(squares))})
