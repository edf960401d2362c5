from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import AnyEncounter
from rules.core.model.events import Prose
from rules.core.model.markup import passages


def prose_events(
    fight: AnyEncounter, who: AnyCombatant, text: str, author: int | None, *, link_previews: bool
) -> list[Prose]:
    """One for each message that the text needs. What someone hidden says is for the GM alone."""
    return [
        Prose(
            id=f"{fight.epoch}.{fight.next_serial()}",
            actor=who.id,
            speaker=who.name,
            portrait=who.portrait,
            author=author,
            text=passage,
            secret=who.hidden,
            link_previews=link_previews,
        )
        for passage in passages(text)
    ]
