"""All that people and programs may have built on, as one statement to a line.

A later release may add lines, and may drop none.
"""

import dataclasses
import inspect
from enum import Enum
from random import Random

import typer.main
from discord import app_commands

import rules.core
from bot import cli
from bot.app import create_bot
from bot.services.fights.journal import Tag
from bot.settings import Settings
from bot.ui.message import custom_id
from rules.core.commands import Command
from rules.dice import RandomDice


def statements(bot):
    """`bot` must have its cogs loaded."""
    games = [game for game in bot.rulesets if game.id != "brawl"]
    found = [*_routes(bot), *_slash_commands(bot), *_command_line(), *_stored_names(games)]
    found += _callable("create_bot", create_bot)
    for name in rules.core.__all__:
        found += _public(name, getattr(rules.core, name), games[0])
    return sorted(set(found))


def _routes(bot):
    for action, handler in bot.routes.items():
        arguments = list(inspect.signature(handler).parameters)[1:]
        yield f"route {custom_id(action, *arguments)}"
    yield from (f"panel {name}" for name in bot.panel_builders)


def _slash_commands(bot):
    for command in bot.tree.get_commands():
        if isinstance(command, app_commands.ContextMenu):
            yield f"menu {command.name}"
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Group):
            continue
        name = f"/{command.qualified_name}"
        needed = [option.display_name for option in command.parameters if option.required]
        yield f"{name} needs ({', '.join(needed)})"
        for option in command.parameters:
            yield f"{name} {option.display_name}: {option.type.name}"
            yield from (f"{name} {option.display_name}: may be {c.value}" for c in option.choices)


def _command_line():
    for name, command in typer.main.get_command(cli.app).commands.items():
        yield f"riposte {name} needs ({', '.join(p.name for p in command.params if p.required)})"
        yield from (f"riposte {name} {flag}" for option in command.params for flag in option.opts)
    yield from (f"setting {name.upper()}" for name in Settings.model_fields)


def _stored_names(games):
    yield from (f"command {tag}" for tag in Tag)
    yield from (
        f"command {command.tag}" for command in _descendants(Command) if "tag" in vars(command)
    )
    for game in games:
        yield from (f"{game.id} step {step.tag}" for step in game.steps)


def _descendants(parent):
    return [found for child in parent.__subclasses__() for found in (child, *_descendants(child))]


def _public(name, thing, game):
    yield f"api {name}"
    if isinstance(thing, str | int | dict):
        yield f"api {name} = {thing!r}"
    elif inspect.isfunction(thing):
        yield from _callable(name, thing)
    elif inspect.isclass(thing) and issubclass(thing, Enum):
        yield from (f"api {name}.{member.name} = {member.value}" for member in thing)
    elif inspect.isclass(thing) and thing.__module__.startswith("rules."):
        yield from _members(name, thing)
    if thing is rules.core.Play:
        play = thing(game.new_fight("Any", gm=1), RandomDice(Random(0)))
        yield from (f"api Play.{member}" for member in vars(play) if member[0] != "_")


def _members(name, cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("rules.")]
    members = {member for base in ours for member in (*vars(base), *inspect.get_annotations(base))}
    for member in members:
        if not member.startswith(("_", "model_")):
            yield f"api {name}.{member}"
            if inspect.isfunction(method := inspect.getattr_static(cls, member, None)):
                yield from _callable(f"{name}.{member}", method)
    if issubclass(cls, rules.core.Model):
        needed = [field for field, info in cls.model_fields.items() if info.is_required()]
        yield f"api {name} needs ({', '.join(needed)})"
    elif cls is rules.core.Play or (dataclasses.is_dataclass(cls) and cls is not rules.core.Form):
        yield from _callable(name, cls)


def _callable(name, function):
    parameters = list(inspect.signature(function).parameters.values())
    needed = [parameter.name for parameter in parameters if parameter.default is parameter.empty]
    yield f"api {name} needs ({', '.join(needed)})"
    for place, parameter in enumerate(parameters):
        yield f"api {name} takes {parameter.name}"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"api {name} takes {parameter.name} at {place}"
