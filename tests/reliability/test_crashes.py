"""SIGKILL at random points in play. crashing.py also checks the file after each kill."""

import json
import sqlite3
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass, field

import pytest

from bot.services.fights.journal import Entry
from bot.services.posting.outbox import QueuedPost
from bot.services.posting.posts import Post
from bot.ui.channel.posts import post_messages
from rules.core.model.events import Prose
from tests.support.paths import ROOT
from tests.support.timing import words_sent


@dataclass
class Request:
    id: int | None
    faces: list[int] = field(default_factory=list)
    reply: str | None = None


@pytest.mark.parametrize("kills", [5, pytest.param(200, marks=pytest.mark.slow)])
def test_a_killed_bot_loses_nothing(kills, tmp_path):
    harness = [sys.executable, "-m", "tests.reliability.crashing", tmp_path, str(kills), "1"]
    subprocess.run(harness, check=True, cwd=ROOT)
    seen = [json.loads(line) for line in (tmp_path / "witness.jsonl").read_text().splitlines()]
    with closing(sqlite3.connect(tmp_path / "riposte.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert not db.execute("SELECT * FROM outbox").fetchall()
        journal = db.execute("SELECT fight_id, interaction_id, entry FROM journal").fetchall()
        queued_posts = [
            QueuedPost(*row) for row in db.execute("SELECT * FROM posted ORDER BY rowid")
        ]
    journal = [(fight, id, Entry.model_validate_json(entry)) for fight, id, entry in journal]
    backlogs = [note[1] for note in seen if note[0] == "killed"]
    assert len(backlogs) == kills

    requests = requests_in(seen)
    check_commands(requests, journal)
    check_dice(requests, journal)
    messages, repeats = check_posts(seen, queued_posts)
    cut_short = [request for request in requests if request.id and request.reply is None]
    print(
        f"{kills} kills; {len(journal)} commands and {messages} messages; "
        f"{len(cut_short)} kills in a command, {sum(map(bool, backlogs))} with posts unsent; "
        f"{repeats} messages repeated"
    )
    if kills > 100:
        assert cut_short, "no kill fell inside a command"
        assert any(backlogs), "no kill fell inside a delivery"


def requests_in(seen):
    """Players act one at a time, so what follows a request belongs to it, until a kill."""
    requests = [Request(None)]
    for what, detail, *_ in seen:
        if what in ("asked", "killed"):
            requests.append(Request(detail if what == "asked" else None))
        elif what == "rolled":
            requests[-1].faces.append(detail)
        elif what == "replied":
            requests[-1].reply = detail or ""
    return requests


def check_commands(requests, journal):
    recorded = Counter(interaction for _, interaction, _ in journal)
    confirmed = [request for request in requests if request.reply is not None]
    assert len(confirmed) >= 16
    assert [request for request in confirmed if recorded[request.id] != 1] == []
    assert set(recorded) - {None} <= {request.id for request in requests}
    answered = [(fight, e.arguments["wait"]) for fight, _, e in journal if e.command == "Answer"]
    assert len(answered) == len(set(answered))


def check_dice(requests, journal):
    """A throw that died with its command was never shown, since only committed posts are."""
    thrown = {request.id: request.faces for request in requests}
    kept = defaultdict(list)
    for _, interaction, entry in journal:
        kept[interaction] += [throw.face for throw in entry.throws]
    assert not [request for request in requests if request.id is None and request.faces]
    assert kept == {interaction: thrown[interaction] for interaction in kept}
    assert any(kept.values())


def check_posts(seen, queued_posts):
    due, arrived = defaultdict(list), defaultdict(list)
    for queued in queued_posts:
        messages = post_messages(queued.fight_id, Post.model_validate_json(queued.post))
        for part, message in enumerate(messages):
            embeds = [embed.description for embed in message.embeds]
            words = "\n".join(filter(None, (message.content, message.card)))
            voiced = isinstance(message.prose, Prose) and (None, message.prose.text, [])
            due[queued.channel_id].append(voiced or (queued.nonce(part), words, embeds))
    may_repeat, repeats = set(), 0
    for what, *details in seen:
        if what == "killed":
            may_repeat = set(due)
        elif what == "received" and str(details[1])[0] not in "pt":  # not a prompt or a tracker
            channel, nonce, body = details
            embeds = [embed.get("description") for embed in body.get("embeds") or ()]
            message = nonce, words_sent(body), embeds
            if channel in may_repeat and arrived[channel][-1:] == [message]:
                repeats += 1
            else:
                arrived[channel].append(message)
            may_repeat.discard(channel)
    for channel in due.keys() | arrived.keys():
        assert arrived[channel] == due[channel]
    return sum(map(len, due.values())), repeats
