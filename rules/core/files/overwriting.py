"""What an import changes in the entry that it overwrites, in words."""

from rules.core.campaign.changes import change_sentences
from rules.core.campaign.character import Character
from rules.core.files.contents import FileEntry
from rules.core.files.setups import AnyRecruit, Recruit
from rules.core.forms.names import fold
from rules.core.model.base import Model
from rules.core.model.fields import visible_fields
from rules.core.model.text import listed
from rules.core.ruleset import AnyRuleset


def entry_changes(old: FileEntry, new: FileEntry) -> list[str]:
    if isinstance(old.body, Recruit):
        sentences = _recruit_changes(new.ruleset, old.recruits[0], new.recruits[0])
    else:
        sentences = _other_fields(old.body, new.body, "npcs") + _npc_changes(old, new)
    return sentences or ["Nothing differs."]


def _npc_changes(old: FileEntry, new: FileEntry) -> list[str]:
    was, now = ({fold(npc.name): npc for npc in entry.recruits} for entry in (old, new))
    sentences = [f"{npc.name} is taken out." for key, npc in was.items() if key not in now]
    for key, npc in now.items():
        if key not in was:
            sentences.append(f"{npc.name} is added.")
        elif changes := _recruit_changes(new.ruleset, was[key], npc):
            sentences.append(f"{npc.name}: {' '.join(changes)}")
    return sentences


def _recruit_changes(ruleset: AnyRuleset, old: AnyRecruit, new: AnyRecruit) -> list[str]:
    numbers = change_sentences(Character.of(ruleset, old), Character.of(ruleset, new))
    return numbers + _other_fields(old, new, "sheet", "status")


def _other_fields(old: Model, new: Model, *told: str) -> list[str]:
    labels = [
        field.label
        for field in visible_fields(type(new))
        if field.name not in told and getattr(old, field.name) != getattr(new, field.name)
    ]
    return [f"Changes its {listed(labels)}."] if labels else []
