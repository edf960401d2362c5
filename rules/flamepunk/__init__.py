from rules.flamepunk.game import Flamepunk

__all__ = ["Flamepunk"]
