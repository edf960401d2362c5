from .game import Brawl

__all__ = ["Brawl"]
