"""What the bot needs in a channel, for the invite link and for saying what is missing."""

from typing import Any, Final

import discord

from rules.core.text import listed

_ESSENTIAL: Final = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
_HELPFUL: Final = {
    "pin_messages": "Pin Messages, to pin the tracker",
    "manage_webhooks": "Manage Webhooks, to post prose under characters' names",
}

NEEDED: Final = discord.Permissions(**dict.fromkeys([*_ESSENTIAL, *_HELPFUL], True))


def missing_permissions(interaction: discord.Interaction[Any]) -> str:
    in_thread = isinstance(interaction.channel, discord.Thread)
    unneeded = "send_messages" if in_thread else "send_messages_in_threads"
    missing = _missing(interaction, {k: v for k, v in _ESSENTIAL.items() if k != unneeded})
    if not missing:
        return ""
    return f"I lack {listed(missing)} here. Posts that need it are kept until a manager grants it."


def missing_comforts(interaction: discord.Interaction[Any]) -> str:
    missing = _missing(interaction, _HELPFUL)
    return f"I can referee without it, but I lack {'; and '.join(missing)}." if missing else ""


def _missing(interaction: discord.Interaction[Any], wanted: dict[str, str]) -> list[str]:
    return [name for flag, name in wanted.items() if not getattr(interaction.app_permissions, flag)]
