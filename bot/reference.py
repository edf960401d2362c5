"""Prints docs/commands.md from the command tree, so that the two cannot drift apart."""

import asyncio
from collections.abc import Iterator
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import discord
from discord import app_commands

from bot.app import Riposte
from bot.settings import Settings
from rules.dice import RandomDice

_PREFACE = """\
# Commands

Generated from the command tree by `make docs`. An option in bold is required.
Replies are private unless they are part of the fight."""


def reference(tree: app_commands.CommandTree[Any]) -> str:
    return "\n".join(_lines(tree)) + "\n"


async def _main() -> None:
    with TemporaryDirectory() as folder:
        settings = Settings.model_construct(database_url=f"sqlite:///{folder}/empty.db")
        async with Riposte(settings, RandomDice(Random())) as bot:
            await bot.prepare()
            print(reference(bot.tree), end="")


def _lines(tree: app_commands.CommandTree[Any]) -> Iterator[str]:
    yield _PREFACE
    top = sorted(tree.get_commands(type=discord.AppCommandType.chat_input), key=lambda c: c.name)
    sections = {
        "Playing": [command for command in top if isinstance(command, app_commands.Command)]
    }
    for group in (command for command in top if isinstance(command, app_commands.Group)):
        members = [c for c in group.walk_commands() if isinstance(c, app_commands.Command)]
        sections[f"/{group.name}: {group.description}"] = sorted(members, key=lambda c: c.name)
    for title, commands in sections.items():
        yield f"\n## {title}\n\n| Command | What it does | Options |\n|---|---|---|"
        for command in commands:
            options = "<br>".join(map(_option, command.parameters))
            yield f"| `/{command.qualified_name}` | {command.description} | {options} |"
    yield "\n## Message menu\n\nLong-press or right-click a message, then choose Apps.\n"
    for menu in tree.get_commands(type=discord.AppCommandType.message):
        yield f"- {menu.name}"


def _option(option: app_commands.Parameter) -> str:
    name = f"**`{option.display_name}`**" if option.required else f"`{option.display_name}`"
    choices = ", ".join(choice.name for choice in option.choices)
    return f"{name}: {option.description}{f' ({choices})' if choices else ''}"


if __name__ == "__main__":
    asyncio.run(_main())
