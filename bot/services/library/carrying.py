"""Saving to the library what characters keep from a fight."""

from dataclasses import dataclass, field

from bot.services.fights.transaction import Transaction
from bot.services.library.appearances import appearance_of, player_characters, set_base
from bot.services.library.entries import LibraryEntry, LibrarySection, lock_entries
from bot.services.library.fight_updates import GmChange
from bot.services.library.keeping import Keeping, deleted_line
from rules.core.access.rights import Caller, Right, require
from rules.core.commands import CarryOver
from rules.core.model.combatant import Presence
from rules.core.model.encounter import Phase
from rules.core.model.text import named
from rules.refusal import Refusal

NOT_OVER = "Injuries carry over once the fight is over. /encounter end ends it."


@dataclass
class Carried:
    lines: list[str] = field(default_factory=list)
    """What each character kept, or why they could not."""
    party: list[LibraryEntry] = field(default_factory=list)
    changes: list[tuple[LibraryEntry, GmChange]] = field(default_factory=list)


async def carry_over(transaction: Transaction, caller: Caller, *, sheets: bool) -> Carried:
    """Doing it again carries only what is new, such as play after an undone ending."""
    loaded, connection = transaction.loaded, transaction.connection
    require(loaded.fight, caller, Right.GM)
    if loaded.fight.phase is not Phase.ENDED:
        raise Refusal(NOT_OVER)
    party = player_characters(loaded.fight)
    if not party:
        raise Refusal("No player's character was in this fight.")
    await lock_entries(connection, [who.character for who in party if who.character])
    carried, kept, left_out = Carried(), [], []
    for who in party:
        appearance = await appearance_of(connection, loaded, who)
        if appearance is None:
            left_out += [deleted_line(who)] if who.presence is not Presence.REMOVED else []
            continue
        carried.party.append(appearance.saved)
        keeping = Keeping.of(appearance, sheet=sheets)
        if keeping.anything:
            try:
                saved = await _save(transaction, keeping)
            except Refusal as refusal:
                left_out.append(f"{named(who.name)} keeps nothing yet. {refusal}")
                continue
            kept.append(who.id)
            carried.lines.append(keeping.line())
            carried.changes.append((saved, GmChange(caller.user, keeping.before, keeping.after)))
        elif keeping.remark:
            left_out.append(keeping.line())
        await set_base(connection, loaded, who, keeping.taken.written_to(appearance.base))
    if kept:
        changed = any(change.before.sheet != change.after.sheet for _, change in carried.changes)
        transaction.apply(CarryOver(by=caller, combatants=kept, sheets=changed))
    elif not left_out:
        carried.lines.append("The library already has all that this fight left.")
    carried.lines += left_out
    return carried


async def _save(transaction: Transaction, keeping: Keeping) -> LibraryEntry:
    saved = keeping.appearance.saved
    section = LibrarySection(transaction.connection, saved.guild_id, saved.owner, saved.ruleset)
    saved = await section.adopt(saved)
    saved.card.recruit = keeping.after.written_to(saved.card.recruit)
    return await section.rewrite(saved, saved.card)
