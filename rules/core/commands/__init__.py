"""Everything a person can ask of a fight."""

from rules.core.commands.answers import Answer, Skip
from rules.core.commands.base import Command
from rules.core.commands.characters import CarryOver, EditOwnSheet, SetPortrait
from rules.core.commands.edits import (
    AddEffect,
    EditSheets,
    Hide,
    ProlongEffects,
    RemoveEffect,
    Reveal,
    SetMap,
    SetValue,
)
from rules.core.commands.lifecycle import (
    Begin,
    ContinueChain,
    End,
    Handover,
    Open,
    Pause,
    Resume,
    SetCoGm,
    SetOption,
)
from rules.core.commands.roster import (
    AddNpcs,
    Join,
    Leave,
    Reassign,
    Remove,
)
from rules.core.commands.say import Say

__all__ = [
    "AddEffect",
    "AddNpcs",
    "Answer",
    "Begin",
    "CarryOver",
    "Command",
    "ContinueChain",
    "EditOwnSheet",
    "EditSheets",
    "End",
    "Handover",
    "Hide",
    "Join",
    "Leave",
    "Open",
    "Pause",
    "ProlongEffects",
    "Reassign",
    "Remove",
    "RemoveEffect",
    "Resume",
    "Reveal",
    "Say",
    "SetCoGm",
    "SetMap",
    "SetOption",
    "SetPortrait",
    "SetValue",
    "Skip",
]
