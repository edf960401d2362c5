"""A server's settings, and the warnings before its data is exported or deleted."""

from typing import Final

from bot.services.servers import ServerSettings
from bot.ui.library.sheets import setting_lines
from rules.core.forms.settings import settings_of
from rules.core.model.text import counted

FORGET_WARNING: Final = (
    "This deletes your characters, prep, drafts, settings and plans on this server, and "
    "takes your prose and your id out of its fights. It cannot be undone.\n"
    "A character who is in a fight stays there, played by the GM. A fight that you run "
    "goes to a co-GM, or waits for a server manager to name a GM. "
    "Messages already in Discord stay."
)
EXPORT_WARNING: Final = (
    "The export holds secrets: every GM's hidden NPCs, rolls and prep, and every "
    "player's plans and drafts, from private channels too. Each open fight is told that "
    "you took it. For one fight's story without spoilers, use /encounter log."
)


def delete_warning(fights: int, entries: int) -> str:
    return (
        f"This deletes {counted(fights, 'fight')}, open or over, "
        f"{counted(entries, 'saved character or prep', 'saved characters and prep')}, "
        "and everyone's drafts and settings on this server. It cannot be undone; "
        "/server export saves a copy first. Messages already in Discord stay."
    )


def server_lines(server: ServerSettings) -> list[str]:
    who = f"<@&{server.gm_role}> and server managers" if server.gm_role else "anyone"
    intro = f"Fights can be started by {who} (`/server gm-role`). They start with:"
    return [intro, *setting_lines(settings_of(server.table))]
