from collections.abc import Callable, Mapping

from bot.services.posting.ending import Ending
from bot.services.posting.story import Passage, Story
from bot.ui.channel.dice import working
from bot.ui.ending_words import accounts_by_side, who_won
from bot.ui.story.commonmark import commonmark
from bot.ui.story.writing import (
    standing_facts,
    standings_heading,
    story_and_setup,
    subtitle,
    writer,
)
from bot.ui.text import escape_for_file
from rules.core.model.events import Event, Prose, Rolled, Tone
from rules.core.model.markup import without_spoilers

# Markdown cannot shut one without HTML.
_SPOILER = "(spoiler: see the web page)"
_FORMS = {
    Tone.PLAIN: "{}",
    Tone.OUTCOME: "➤ {}",
    Tone.ASIDE: "({})",
    Tone.ROUND: "## {}",
    Tone.GM: "⚖️ {}",
}


def story_markdown(story: Story, users: Mapping[int, str]) -> str:
    write = writer(escape_for_file, "**{}**", users)
    blocks = [f"# {write(story.summary.title)}", write(subtitle(story))]
    told, setup = story_and_setup(story)
    blocks += [_passage(passage, write, users) for passage in told]
    blocks += _ending(story.ending, write) if story.ending else []
    blocks.append(f"## {standings_heading(story)}")
    blocks.append(
        "\n".join(
            f"- **{write(standing.name)}** · {write(standing_facts(standing))}"
            for standing in story.summary.standings
        )
    )
    blocks += ["## Setup and sheets", *(_passage(passage, write, users) for passage in setup)]
    return "\n\n".join(blocks) + "\n"


def _ending(ending: Ending, write: Callable[[str], str]) -> list[str]:
    blocks = ["## How it ended", write(f"{who_won(ending)}. {ending.last_blow}".strip())]
    for side, accounts in accounts_by_side(ending).items():
        blocks += [f"### {write(side)}", "\n".join(f"- {write(line)}" for line in accounts)]
    return blocks


def _passage(passage: Passage, write: Callable[[str], str], users: Mapping[int, str]) -> str:
    text = "\n\n".join(filter(None, (_block(event, write, users) for event in passage.events)))
    return _quoted(f"*Taken back:*\n\n{text}") if passage.undone else text


def _block(event: Event, write: Callable[[str], str], users: Mapping[int, str]) -> str:
    secret = "🔒 " if event.secret else ""
    if isinstance(event, Prose):
        words = commonmark(without_spoilers(event.text, _SPOILER), users)
        return f"{secret}**{write(event.speaker)}**\n\n{_quoted(words)}"
    if isinstance(event, Rolled):
        verdict = f" · {write(event.verdict)}" if event.verdict else ""
        dice = working(event, write, "**{}**", "~~{}~~")
        return f"{secret}🎲 {write(event.title)}: {dice}{verdict}"
    return event.text and _FORMS[event.tone].format(secret + write(event.text))


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.split("\n"))
