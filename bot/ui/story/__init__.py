"""A story as files to keep."""

import re
import zipfile
from collections.abc import Mapping
from io import BytesIO

from bot.services.posting.story import Story
from bot.ui.message import Upload
from bot.ui.story.commonmark import mentioned_users
from bot.ui.story.markdown import story_markdown
from bot.ui.story.page import story_page
from rules.core.forms.names import loose
from rules.core.model.events import Event, Prose, Rolled
from rules.core.model.text import spans


def story_files(story: Story, users: Mapping[int, str], size_limit: int) -> list[Upload]:
    stem = re.sub("[^a-z0-9]+", "-", loose(story.summary.title)).strip("-") or "fight"
    stem += "-gm-copy" if story.for_gm else ""
    files = [
        Upload(f"{stem}.md", story_markdown(story, users).encode()),
        Upload(f"{stem}.html", story_page(story, users).encode()),
    ]
    if sum(len(file.data) for file in files) <= size_limit:
        return files
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files:
            archive.writestr(file.name, file.data)
    return [Upload(f"{stem}.zip", packed.getvalue())]


def users_in(story: Story) -> list[int]:
    events = (event for passage in story.passages for event in passage.events)
    return list(dict.fromkeys(user for event in events for user in _users_named(event)))


def _users_named(event: Event) -> list[int]:
    if isinstance(event, Prose):
        return mentioned_users(event.text)
    text = event.label if isinstance(event, Rolled) else event.text
    return [int(piece) for kind, piece in spans(text) if kind == "user"]
