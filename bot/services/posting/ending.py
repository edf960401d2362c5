"""Who won a fight and what each character did, from the journal's facts as players know them."""

from collections.abc import Iterable

from bot.services.fights.journal import Line, Tag
from rules.core.access.projection import project_events
from rules.core.model.base import Model
from rules.core.model.combatant import AnyCombatant, Presence
from rules.core.model.encounter import AnyEncounter
from rules.core.model.events import Fact, FactKind, Said


class Deeds(Model):
    name: str
    side: str
    fate: str = ""
    """How they went out; empty for one who is still standing."""
    attacks: int = 0
    hits: int = 0
    harm: str = ""
    """Dealt to others, in the game's words. Empty if players may not know some of it."""
    healing: str = ""
    successes: int = 0
    """At anything but an attack."""
    defeated: list[str] = []


class Ending(Model):
    standing: list[str]
    """The sides that are left. Just one has won."""
    last_blow: str = ""
    """A sentence, if the winners' last act was to put someone out."""
    deeds: list[Deeds]


def ending_of(view: AnyEncounter, lines: Iterable[Line]) -> Ending:
    """`view` is the players'. A journal without facts gives the winner and each one's fate."""
    facts = standing_facts(lines)
    winners_first = sorted(view.roster, key=lambda who: (who.side not in view.sides, who.side))
    return Ending(
        standing=view.sides,
        last_blow=_last_blow(view, facts),
        deeds=[_deeds(view, who, facts) for who in winners_first],
    )


def standing_facts(lines: Iterable[Line]) -> list[Fact]:
    """The public facts that no undo or amendment has taken back, in order."""
    kept: list[tuple[tuple[int, int], Fact]] = []
    for line in lines:
        if line.undone:
            continue
        arguments = line.entry.arguments
        if line.entry.command == Tag.AMEND and "from_version" in arguments:
            first_replaced = arguments["from_version"], arguments["from_fact"]
            kept = [(place, fact) for place, fact in kept if place < first_replaced]
        # Places count the secret facts too, as the amendment did.
        count = 0
        for said in (event for event in line.entry.events if isinstance(event, Said)):
            for seen in project_events([said], gm=False):
                assert isinstance(seen, Said)
                kept += [((line.version, n), fact) for n, fact in enumerate(seen.facts, count)]
            count += len(said.facts)
    return [fact for _, fact in kept]


def _deeds(view: AnyEncounter, who: AnyCombatant, facts: list[Fact]) -> Deeds:
    def own(kind: FactKind) -> list[Fact]:
        return [fact for fact in facts if fact.kind is kind and fact.actor == who.id]

    def on_others(kind: FactKind) -> list[Fact]:
        return [fact for fact in own(kind) if fact.target != who.id]

    harm, healing = _total(on_others(FactKind.HARM)), _total(own(FactKind.HEALING))
    fallen = dict.fromkeys(fact.target for fact in on_others(FactKind.DEFEAT))
    counted = {fact.using for fact in own(FactKind.HEALING) if fact.using}
    return Deeds(
        name=who.name,
        side=who.side,
        fate="" if who.fighting else who.fate or who.presence.value,
        attacks=len(own(FactKind.ATTACK)),
        hits=sum(bool(fact.success) for fact in own(FactKind.ATTACK)),
        harm=view.ruleset.harm_in_words(harm) if harm else "",
        healing=view.ruleset.harm_in_words(-healing) if healing else "",
        successes=sum(bool(f.success) for f in own(FactKind.ATTEMPT) if f.using not in counted),
        defeated=[view[target].name for target in fallen if target is not None],
    )


def _total(facts: list[Fact]) -> int | None:
    amounts = [fact.amount for fact in facts if fact.amount is not None]
    return sum(amounts) if len(amounts) == len(facts) else None


def _last_blow(view: AnyEncounter, facts: list[Fact]) -> str:
    beaten = [who for who in view.roster if who.side not in view.sides]
    # If any of them fled or gave up, a blow may not be what ended it.
    if len(view.sides) != 1 or any(who.presence is not Presence.OUT for who in beaten):
        return ""
    ids = {who.id for who in beaten}
    falls = [fact for fact in facts if fact.kind is FactKind.DEFEAT and fact.target in ids]
    if not falls or falls[-1].actor is None or falls[-1].target is None:
        return ""
    actor, target = falls[-1].actor, falls[-1].target
    blows = (f for f in reversed(facts) if f.kind is FactKind.HARM and f.target == target)
    using = next((blow.using for blow in blows if blow.actor == actor), "")
    means = f" ({using})" if using else ""
    return f"{view[actor]} fells {view[target]} with the last blow{means}."
