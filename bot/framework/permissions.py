"""What the bot needs in a channel, and what a member needs to post through it."""

from contextlib import suppress
from typing import Any, Final

import discord

from rules.core.model.text import listed
from rules.refusal import Refusal

_ESSENTIAL: Final = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
}
_OPTIONAL: Final = {
    "pin_messages": "Pin Messages, to pin the tracker",
    "manage_webhooks": "Manage Webhooks, to post prose under characters' names",
}

NEEDED: Final = discord.Permissions(**dict.fromkeys([*_ESSENTIAL, *_OPTIONAL], True))


class MissingPermission(Exception):
    pass


def require_essentials(channel: object) -> None:
    """Discord may drop an embed or a file without an error, so ask before sending, if we can."""
    if isinstance(channel, discord.TextChannel | discord.Thread) and channel.guild.me:
        with suppress(discord.ClientException):
            if missing := _essentials_missing(channel, channel.permissions_for(channel.guild.me)):
                raise MissingPermission(f"the bot lacks {missing}")


def missing_permissions(interaction: discord.Interaction[Any]) -> str:
    missing = _essentials_missing(interaction.channel, interaction.app_permissions)
    if not (missing and interaction.guild_id):
        return ""
    return f"I lack {missing} here. The fight's posts are kept until a manager grants that."


def missing_optional_permissions(interaction: discord.Interaction[Any]) -> str:
    missing = _missing(interaction.app_permissions, _OPTIONAL)
    return f"I can referee without it, but I lack {'; and '.join(missing)}." if missing else ""


def member_permissions(
    interaction: discord.Interaction[Any], channel: object
) -> discord.Permissions:
    """In `channel`, which is not the interaction's when a button names a fight elsewhere."""
    if channel is interaction.channel:
        return interaction.permissions
    member = interaction.user
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        assert isinstance(member, discord.Member)
        return channel.permissions_for(member)
    return discord.Permissions.none()


def require_member_may_post(interaction: discord.Interaction[Any], channel: object) -> None:
    """Discord lets a member tap buttons where they may not write, so the bot must ask."""
    flag = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    if interaction.guild_id and not getattr(member_permissions(interaction, channel), flag):
        where = "here" if channel is interaction.channel else "in that fight's channel"
        raise Refusal(
            f"You lack the {_ESSENTIAL[flag]} permission {where}, so I cannot post for you."
        )


def _essentials_missing(channel: object, held: discord.Permissions) -> str:
    unneeded = (
        "send_messages" if isinstance(channel, discord.Thread) else "send_messages_in_threads"
    )
    missing = _missing(held, {flag: name for flag, name in _ESSENTIAL.items() if flag != unneeded})
    # Losing sight or speech takes embeds and files along, so it alone is the cause.
    return listed(missing[:1] if missing and missing[0].startswith(("View", "Send")) else missing)


def _missing(held: discord.Permissions, wanted: dict[str, str]) -> list[str]:
    return [name for flag, name in wanted.items() if not getattr(held, flag)]
