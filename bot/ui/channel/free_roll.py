import discord

from bot.ui.message import STORY, Message
from bot.ui.text import CONTENT, DESCRIPTION, clip, escape_within_line
from rules.dice.free_roll import FreeRoll, Piece


def free_roll_message(user: int, result: FreeRoll) -> Message:
    comment = f" · {clip(escape_within_line(result.comment), 500)}" if result.comment else ""
    working = "".join(map(_piece, result.pieces))
    line = f"🎲 <@{user}> rolls {working} = **{result.total}**{comment}"
    if len(line) <= CONTENT:
        return Message(line)
    embed = discord.Embed(description=clip(working, DESCRIPTION), colour=STORY)
    return Message(f"🎲 <@{user}> rolls **{result.total}**{comment}", [embed])


def _piece(piece: Piece) -> str:
    text = escape_within_line(piece.text)
    return f"~~{text}~~" if piece.dropped else f"**{text}**" if piece.strong else text
