"""How a fight stands, for its tracker and for /encounter status."""

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.posting.posts import Prompt, public_prompts
from rules.core.access.projection import project
from rules.core.access.rights import Caller
from rules.core.access.summary import Summary, summarise
from rules.core.engine.waits import blocking_waits


def standing(loaded: LoadedFight, reader: Caller | None = None) -> tuple[Summary, list[Prompt]]:
    """What `reader`, or else the channel, may know; and the open prompts, as posted."""
    public = project(loaded.fight, gm=False)
    summary = summarise(loaded.view_for(reader) if reader else public)
    return summary, public_prompts(loaded, public, blocking_waits(loaded.fight))
