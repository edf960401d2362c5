"""What the words on screens mean: a game's own, and those that every game shares."""

from collections.abc import Mapping
from typing import Final

from bot.ui.message import Button, Message, custom_id, embed_pages
from bot.ui.text import bold, escape
from rules.core.ruleset import AnyRuleset

SHARED_GLOSSARY: Final = {
    "7 times in 10": "A chance, to the nearest tenth. “Odds and more” has the exact figures.",
    "Always do this": "Makes the answer a standing order, so that you are not asked again.",
    "Amend": "The GM corrects a result. The dice stand.",
    "Choose, Decide": "The fight is waiting for you to pick one of a few answers.",
    "Declare": "Say what you do on your turn. Nothing is rolled until you roll.",
    "Due": "When the wait for you runs out. The GM sets what happens then.",
    "Effect": "A named condition. It can change rolls, hurt, heal or forbid something.",
    "GM": "The game master, who runs the fight.",
    "Heroes, Foes": "The two usual sides.",
    "Narrate, resolve": "Write how your action turned out, once the dice have decided.",
    "NPC": "A character that the GM runs.",
    "Plan": "Your next turn, chosen ahead. It is played the moment that the turn comes.",
    "Power": "A spell or special move on a sheet. Its targets may get a roll to resist it.",
    "Prose": "Your own words, posted under your character's name.",
    "React": "Answer an attack on you.",
    "Round": "A stretch in which everyone gets to act.",
    "Rule, ruling": "The GM decides how hard something is, and what it does.",
    "Something else": "Anything that the menus lack. You describe it, and the GM rules.",
    "Square": "A place on the map, named by its column and row, such as C4.",
    "Stand-in": "Someone who plays your character while you are away.",
    "Standing order": "An answer that is given for you each time, set with /orders.",
    "Story only": "A ruling that changes no numbers.",
    "Tactic": "How an NPC picks its own turns.",
    "Tracker": "The pinned message that shows how the fight stands.",
    "Undo": "The GM takes back the latest step, dice and all.",
    "Unseen, veiled": "Hidden from players: an NPC altogether, or only its numbers.",
    "Withdraw": "Take back your declaration, before any dice are rolled.",
}


def glossary_button(ruleset: AnyRuleset | None, label: str = "What do the words mean?") -> Button:
    return Button(label, custom_id("words", ruleset.id if ruleset else ""))


def glossary_messages(ruleset: AnyRuleset | None) -> list[Message]:
    """With no game, or for one that has no glossary, the shared words."""
    if not (ruleset and ruleset.glossary):
        return embed_pages("Words in every game", _lines(SHARED_GLOSSARY))
    messages = embed_pages(f"Words in {ruleset.title}", _lines(ruleset.glossary))
    messages[-1].rows = [[glossary_button(None, "Words in every game")]]
    return messages


def _lines(glossary: Mapping[str, str]) -> list[str]:
    return [f"{bold(term)}: {escape(meaning)}" for term, meaning in glossary.items()]
