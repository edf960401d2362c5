"""The All-Purpose Role-Playing Game."""

from rules.aprpg.game import Aprpg

__all__ = ["Aprpg"]
