from collections.abc import Callable, Mapping
from html import escape
from importlib.resources import files
from itertools import groupby
from string import Template

from bot.services.posting.ending import Ending
from bot.services.posting.story import Passage, Story
from bot.ui.channel.dice import working
from bot.ui.ending_words import accounts_by_side, who_won
from bot.ui.story.prose_html import prose_html
from bot.ui.story.writing import (
    standing_facts,
    standings_heading,
    story_and_setup,
    subtitle,
    writer,
)
from rules.core.model.events import Event, Prose, Rolled, Tone

_Write = Callable[[str], str]


def story_page(story: Story, users: Mapping[int, str]) -> str:
    """One file with no script and nothing to fetch, so portraits are left out."""
    write = writer(escape, "<b>{}</b>", users)
    told, setup = story_and_setup(story)
    standings = (
        f"<li><b>{write(standing.name)}</b> · {write(standing_facts(standing))}</li>"
        for standing in story.summary.standings
    )
    return Template((files(__package__) / "page.html").read_text("utf-8")).substitute(
        title=escape(story.summary.title),
        subtitle=escape(subtitle(story)),
        passages="\n".join(_passage(passage, write, users) for passage in told),
        setup="\n".join(_passage(passage, write, users) for passage in setup),
        ending=_ending(story.ending, write) if story.ending else "",
        standings_heading=standings_heading(story),
        standings="\n".join(standings),
    )


def _ending(ending: Ending, write: _Write) -> str:
    how = write(f"{who_won(ending)}. {ending.last_blow}".strip())
    parts = ["<h2>How it ended</h2>", f"<p>{how}</p>"]
    for side, accounts in accounts_by_side(ending).items():
        items = (f"<li>{write(line)}</li>" for line in accounts)
        parts += [f"<h3>{write(side)}</h3>", "<ul>", *items, "</ul>"]
    return "\n".join(parts)


def _passage(passage: Passage, write: _Write, users: Mapping[int, str]) -> str:
    parts = []
    for rolled, events in groupby(passage.events, key=lambda event: isinstance(event, Rolled)):
        blocks = "\n".join(_block(event, write, users) for event in events)
        parts.append(_folded("dice", "Dice", blocks) if rolled else blocks)
    html = "\n".join(parts)
    return _folded("undone", "Taken back", html) if passage.undone else html


def _folded(style: str, summary: str, html: str) -> str:
    return f'<details class="{style}"><summary>{summary}</summary>\n{html}\n</details>'


def _block(event: Event, write: _Write, users: Mapping[int, str]) -> str:
    secret = " secret" if event.secret else ""
    if isinstance(event, Prose):
        speaker, text = write(event.speaker), prose_html(event.text, users)
        return f'<div class="prose{secret}"><h3 class="speaker">{speaker}</h3>\n{text}</div>'
    if isinstance(event, Rolled):
        verdict = f" · {write(event.verdict)}" if event.verdict else ""
        dice = working(event, write, "<b>{}</b>", "<s>{}</s>")
        return f'<p class="roll{secret}">{write(event.title)}: {dice}{verdict}</p>'
    tag = "h2" if event.tone is Tone.ROUND else "p"
    return event.text and f'<{tag} class="{event.tone}{secret}">{write(event.text)}</{tag}>'
