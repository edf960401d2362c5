"""Where dice come from, and the notation for free rolls."""

from rules.dice.source import Dice, KeptDice, RandomDice, RecordingDice, Throw

__all__ = ["Dice", "KeptDice", "RandomDice", "RecordingDice", "Throw"]
