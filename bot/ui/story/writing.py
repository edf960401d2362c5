"""What the two files have in common."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from bot.services.posting.story import Passage, Story
from rules.core.access.summary import Standing
from rules.core.model.events import Prose, Said, Tone
from rules.core.model.text import spans


def writer(
    escape: Callable[[str], str], strong: str, users: Mapping[int, str]
) -> Callable[[str], str]:
    """Writes text from the rules in one markup, with users by name since a file cannot mention."""

    def write(text: str) -> str:
        return "".join(
            strong.format(escape(piece))
            if kind == "name"
            else escape(users.get(int(piece), "someone") if kind == "user" else piece)
            for kind, piece in spans(text)
        )

    return write


def story_and_setup(story: Story) -> tuple[list[Passage], list[Passage]]:
    """What a reader came for, and the setup and sheets. All prose is of the first."""
    told, setup = [], []
    for passage in story.passages:
        kept, aside = replace(passage, events=[]), replace(passage, events=[])
        for event in passage.events:
            sheet = passage.arrival and isinstance(event, Said) and event.tone is Tone.ASIDE
            if sheet or (passage.setup and not isinstance(event, Prose)):
                aside.events.append(event)
            else:
                kept.events.append(event)
        told.append(kept)
        setup.append(aside)
    return [p for p in told if p.events], [p for p in setup if p.events]


def subtitle(story: Story) -> str:
    copy = " · the GM's copy, with secrets" if story.for_gm else ""
    return f"{story.summary.game} · begun {story.began:%Y-%m-%d}{copy}"


def standings_heading(story: Story) -> str:
    return "Final standings" if story.ending else "How it stands"


def standing_facts(standing: Standing) -> str:
    return " · ".join([standing.side, *standing.facts])
