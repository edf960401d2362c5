"""What the two files have in common."""

from collections.abc import Callable, Mapping

from bot.services.posting.story import Story
from rules.core.access.summary import Standing
from rules.core.model.encounter import Phase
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


def subtitle(story: Story) -> str:
    copy = " · the GM's copy, with secrets" if story.for_gm else ""
    return f"{story.summary.game} · begun {story.began:%Y-%m-%d}{copy}"


def closing_heading(story: Story) -> str:
    return "How it ended" if story.summary.phase is Phase.ENDED else "How it stands"


def standing_facts(standing: Standing) -> str:
    return " · ".join([standing.side, *standing.facts])
