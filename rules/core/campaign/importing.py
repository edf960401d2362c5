"""What a character from a file is, given what the library has already."""

from rules.core.campaign.character import Character
from rules.core.campaign.merging import merge
from rules.core.files.prep import portable
from rules.core.files.setups import AnyRecruit
from rules.core.ruleset import AnyRuleset


def imported(ruleset: AnyRuleset, new: AnyRecruit, old: AnyRecruit | None) -> AnyRecruit:
    """`old` is the one that it replaces. Injuries change only where the file's status differs.

    A sheet that was edited in the file has its gear in hand, though the status was left alone.
    """
    if old is None or old.status is None:
        return new if new.status is None else _with_unlisted_gear(ruleset, new)
    stored = Character.of(ruleset, old)
    status = stored.with_sheet(new.sheet).status
    if new.status:
        as_exported = portable(ruleset, old.model_copy(update={"sheet": new.sheet}))
        status = merge(Character.of(ruleset, as_exported).status, new.status, status)
    return Character(ruleset, new.sheet, status).tidied().written_to(new)


def _with_unlisted_gear(ruleset: AnyRuleset, recruit: AnyRecruit) -> AnyRecruit:
    """A count that the file leaves out is as it would be unhurt."""
    given = Character.of(ruleset, recruit).status
    counts = {
        name: fresh | getattr(given, name)
        for name, fresh in ruleset.fresh_status(recruit.sheet)
        if isinstance(fresh, dict)
    }
    return recruit.model_copy(update={"status": given.model_copy(update=counts)})
