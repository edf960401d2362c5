"""Exported files, made from each game's sample."""

from rules.core.files.contents import contents_type
from rules.core.files.export import write_file


def sample_contents(ruleset):
    """Characters, NPCs, a group and an encounter."""
    sample = ruleset.sample
    return contents_type(ruleset)(
        characters=[hero.model_copy(update={"square": None}) for hero in sample.heroes],
        npcs=[ruleset.recruit_type(name=n, sheet=s) for n, s in ruleset.templates.items()],
        groups=[ruleset.setup_type(title="The lot", npcs=sample.npcs)],
        encounters=[sample.model_copy(update={"heroes": []})],
    )


def sample_export(ruleset):
    """The file, and as JSON what it was written from."""
    contents = sample_contents(ruleset)
    return write_file(ruleset, contents), contents.model_dump_json(indent=1)
