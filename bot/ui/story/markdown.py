from collections.abc import Callable, Mapping

from bot.services.posting.story import Story
from bot.ui.channel.events import working
from bot.ui.story.writing import closing_heading, standing_facts, subtitle, writer
from bot.ui.text import escape_for_file
from rules.core.model.events import Event, Prose, Rolled, Tone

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
    for passage in story.passages:
        text = "\n\n".join(filter(None, (_block(event, write) for event in passage.events)))
        blocks.append(_quoted(f"*Taken back:*\n\n{text}") if passage.undone else text)
    blocks.append(f"## {closing_heading(story)}")
    blocks.append(
        "\n".join(
            f"- **{write(standing.name)}** · {write(standing_facts(standing))}"
            for standing in story.summary.standings
        )
    )
    return "\n\n".join(blocks) + "\n"


def _block(event: Event, write: Callable[[str], str]) -> str:
    secret = "🔒 " if event.secret else ""
    if isinstance(event, Prose):
        return f"{secret}**{write(event.speaker)}**\n\n{_quoted(write(event.text))}"
    if isinstance(event, Rolled):
        verdict = f" · {write(event.verdict)}" if event.verdict else ""
        dice = working(event, write, "**{}**", "~~{}~~")
        return f"{secret}🎲 {write(event.label)}: {dice}{verdict}"
    return event.text and _FORMS[event.tone].format(secret + write(event.text))


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.split("\n"))
