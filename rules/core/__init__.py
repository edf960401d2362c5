"""What a game is built from. docs/adding-a-game.md lists these names; the rest is private."""

from rules.core.automation.aids import Orders
from rules.core.board import DIRECTIONS, FEET_PER_SQUARE, Board, Route, Square, squares_apart
from rules.core.combatant import FOES, HEROES, Combatant, Effect, Presence, key_of
from rules.core.encounter import Encounter, Phase
from rules.core.events import Die, Modifier, Tone, total_of
from rules.core.forms import ALL, Draft, FieldKind, Form, Option, fill, option_for
from rules.core.improvised import (
    Consequence,
    apply_consequence,
    consequence_form,
    something_else_form,
)
from rules.core.model import INTERNAL, Item, Model, Name
from rules.core.movement import in_reach, knock_back, occupied, relative_key, route_form, walk
from rules.core.names import fold
from rules.core.odds import Odds
from rules.core.play import Play
from rules.core.ruleset import Ruleset
from rules.core.settings import Setting
from rules.core.sheets import SELDOM_USED
from rules.core.steps import Question, Result, Roll, Step, Style, Turn, WaitKind
from rules.core.table_steps import Narration
from rules.core.targeting import targets_form
from rules.core.text import counted, listed, secret, signed
from rules.refusal import Refusal

__all__ = [
    "ALL",
    "DIRECTIONS",
    "FEET_PER_SQUARE",
    "FOES",
    "HEROES",
    "INTERNAL",
    "SELDOM_USED",
    "Board",
    "Combatant",
    "Consequence",
    "Die",
    "Draft",
    "Effect",
    "Encounter",
    "FieldKind",
    "Form",
    "Item",
    "Model",
    "Modifier",
    "Name",
    "Narration",
    "Odds",
    "Option",
    "Orders",
    "Phase",
    "Play",
    "Presence",
    "Question",
    "Refusal",
    "Result",
    "Roll",
    "Route",
    "Ruleset",
    "Setting",
    "Square",
    "Step",
    "Style",
    "Tone",
    "Turn",
    "WaitKind",
    "apply_consequence",
    "consequence_form",
    "counted",
    "fill",
    "fold",
    "in_reach",
    "key_of",
    "knock_back",
    "listed",
    "occupied",
    "option_for",
    "relative_key",
    "route_form",
    "secret",
    "signed",
    "something_else_form",
    "squares_apart",
    "targets_form",
    "total_of",
    "walk",
]
