"""Changing messages of ours, which a moderator may have deleted."""

import hashlib
from typing import Final

import discord

from bot.ui.message import Message
from rules.core.access.summary import Summary

UNKNOWN_MESSAGE: Final = 10008
# An invalid, empty or oversized body, or AutoMod's or the link filter's veto.
NEVER_SENDABLE: Final = {50035, 50006, 40005, 200000, 240000}


async def edited(channel: discord.PartialMessageable, message_id: int, message: Message) -> bool:
    """False if it is gone."""
    try:
        await channel.get_partial_message(message_id).edit(**message.to_edit())
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise
        return False
    return True


async def delete(channel: discord.PartialMessageable, message_id: int) -> None:
    try:
        await channel.get_partial_message(message_id).delete()
    except discord.NotFound as error:
        if error.code != UNKNOWN_MESSAGE:
            raise


def digest_of(message: Message, mapped: Summary | None = None) -> str:
    """Changes with what it shows. `mapped` stands for the map, which is dear to draw."""
    shown = (message.content, [embed.to_dict() for embed in message.embeds], message.rows)
    board = mapped.model_dump_json() if mapped and mapped.board else ""
    return hashlib.sha256(f"{shown}{board}".encode()).hexdigest()[:16]
