"""Combatants and whole fights as data, before they are in play."""

import re
from typing import Annotated, Any, Final, Generic

from pydantic import AfterValidator, Field

from rules.core.automation.state import Tactic
from rules.core.board.grid import Board
from rules.core.model.base import MULTILINE, Model, Name
from rules.core.model.combatant import MOST_EFFECTS, MOST_TARGETS, SheetT, StatusT
from rules.core.model.effect import Effect

MOST_COMBATANTS: Final = 60
LINK_LENGTH: Final = 400
SCENE_LENGTH: Final = 1500
NOTES_LENGTH: Final = 1000

# Strict, because one malformed link would spoil every post that the character makes.
_LINK = re.compile(r"https://(?:[a-z0-9-]+\.)+[a-z]{2,}/[!#-;=?-\[\]_a-~]+", re.I | re.A)
_EXPIRING = re.compile(r"https://\w+\.discordapp\.(?:com|net)/(?:ephemeral-)?attachments/", re.I)


def _lasting_link(typed: str) -> str:
    link = typed.removeprefix("<").removesuffix(">")
    if link.lower() in ("", "none", "null"):
        return ""
    if _EXPIRING.match(link):
        raise ValueError(
            "links to files uploaded to Discord expire, so the picture would soon vanish. "
            "Put it on an image host and give that link"
        )
    if len(link) > LINK_LENGTH or not _LINK.fullmatch(link):
        raise ValueError(
            f"give an https link to an image, in up to {LINK_LENGTH} "
            "characters and with no spaces, or none"
        )
    return f"https{link[5:]}"


class Recruit(Model, Generic[SheetT, StatusT]):
    name: Name
    sheet: SheetT
    status: StatusT | None = None
    """Injuries brought from an earlier fight."""
    count: int = Field(1, ge=1, le=MOST_COMBATANTS)
    side: Name | None = None
    hidden: bool = False
    square: str | None = None
    portrait: Annotated[str, AfterValidator(_lasting_link)] = ""
    tactic: Tactic | None = None
    notes: Annotated[str, MULTILINE] = Field("", max_length=NOTES_LENGTH)
    orders: dict[str, str] = {}
    """Standing orders, as /orders would set them."""
    effects: list[Effect] = Field([], max_length=MOST_EFFECTS)
    max_targets: int = Field(1, ge=1, le=MOST_TARGETS)
    sitting_out: bool = False
    relations: dict[Name, Name] = Field({}, max_length=2 * MOST_COMBATANTS)
    """By another combatant's name, one of the game's `relation_words`."""


class Setup(Model, Generic[SheetT, StatusT]):
    title: Name
    scene: Annotated[str, MULTILINE] = Field("", max_length=SCENE_LENGTH)
    options: dict[str, str] = {}
    """As /encounter options would set them."""
    board: Board | None = None
    order: list[Name] = Field([], max_length=2 * MOST_COMBATANTS)
    """The order of play, in a game where the GM chooses it. It may name players' characters."""
    npcs: list[Recruit[SheetT, StatusT]] = []
    heroes: list[Recruit[SheetT, StatusT]] = []
    """Ready-made characters, handed out in order to those who join."""


AnyRecruit = Recruit[Any, Any]
AnySetup = Setup[Any, Any]
