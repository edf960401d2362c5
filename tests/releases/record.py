"""Records what this release promises to keep: python -m tests.releases.record

Run it once for each release and commit the folder. It never rewrites a file that is there.
"""

import asyncio
import json
import lzma
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.registry import Registry
from tests.releases import database
from tests.releases.drafts import sample_drafts
from tests.releases.exports import sample_export
from tests.releases.interface import statements
from tests.support.bot_harness import BotHarness

RELEASES = sorted(path for path in Path(__file__).parent.glob("*.*.*") if path.is_dir())


async def _interface():
    with TemporaryDirectory() as folder:
        async with BotHarness(f"sqlite:///{folder}/riposte.db") as harness:
            return "".join(f"{line}\n" for line in statements(harness.bot))


def record(folder):
    files = {"interface.txt": asyncio.run(_interface()).encode()}
    for game in Registry():
        exported, meaning = sample_export(game)
        files[f"{game.id}.yaml"] = exported
        files[f"{game.id}.contents.json.xz"] = lzma.compress(meaning.encode())
        files[f"{game.id}.drafts.json.xz"] = lzma.compress(json.dumps(sample_drafts(game)).encode())
    folder.mkdir(exist_ok=True)
    for name, data in files.items():
        if not (folder / name).exists():
            (folder / name).write_bytes(data)
    if not (folder / "database.sqlite").exists():
        asyncio.run(database.build(folder / "database.sqlite"))


if __name__ == "__main__":
    record(Path(__file__).parent / version("riposte-bot"))
