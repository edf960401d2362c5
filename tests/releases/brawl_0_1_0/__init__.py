"""The example game as release 0.1.0's guide printed it. Never edit it."""

from .game import Brawl

__all__ = ["Brawl"]
