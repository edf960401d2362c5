"""Working a message's buttons and menus as a person would, only ever with what it shows."""

from collections.abc import Iterable, Iterator

import discord
import simcord

from bot.demo.server import DemoServer
from bot.services.shown import draft_id_in
from bot.ui.message import read_custom_id
from rules.core.engine.waits import Wait
from rules.core.forms.form import ALL, Draft, FieldKind, Filling, FormField, Progress

_PANEL_ACTIONS = ("put", "pick", "type", "focus", "change", "details", "submit", "prose")


def controls(message: discord.Message) -> Iterator[discord.Button | discord.SelectMenu]:
    for component in _nested(message.components):
        if isinstance(component, discord.Button | discord.SelectMenu):
            yield component


def card_text(message: discord.Message) -> str:
    """The markdown of a Components V2 message."""
    shown = _nested(message.components)
    return "\n".join(part.content for part in shown if isinstance(part, discord.TextDisplay))


def _nested(components: Iterable[discord.Component]) -> Iterator[discord.Component]:
    for component in components:
        yield component
        yield from _nested(getattr(component, "children", ()))


def shows(message: discord.Message, control_id: str) -> bool:
    return any(control.custom_id == control_id for control in controls(message))


def reply_in(result: simcord.InteractionResult) -> discord.Message:
    return [reply for reply in (result.response, *result.followups) if reply][-1].message


def every_answer(progress: Progress) -> Draft:
    """With the defaults, and with numbers as a menu lists them."""
    return {
        entry.field.name: entry.shown.split()[0]
        if entry.field.kind is FieldKind.NUMBER and entry.answer == ALL
        else entry.answer
        for entry in progress.entries
    }


class PanelUser:
    """One person's taps on the private panel that answers one wait."""

    def __init__(
        self, server: DemoServer, person: simcord.MemberActor, panel: discord.Message
    ) -> None:
        self._server, self._person, self._panel = server, person, panel

    @property
    def _draft_id(self) -> int | None:
        """None once the message is no longer a panel."""
        for control in controls(self._panel):
            action, arguments = read_custom_id(control.custom_id or "")
            if action in _PANEL_ACTIONS:
                return draft_id_in(arguments.partition("|")[0])
        return None

    async def complete(self, wait: Wait, wanted: Draft, prose: str, *, roll: bool) -> None:
        """Answers what is asked, changes any default that differs from `wanted`, and submits."""
        for _ in range(3 * len(wanted) + 2):
            if (draft_id := self._draft_id) is None:
                return
            drafts, guild = self._server.bot.drafts, self._server.guild
            state = (await drafts.get(guild.id, self._person.id, draft_id)).state
            progress = wait.fill(state.answers, Filling.LENIENT)
            given = every_answer(progress)
            wrong = [
                e.field for e in progress.entries if given[e.field.name] != wanted.get(e.field.name)
            ]
            if asked := progress.next:
                # Behind a default that is still to be changed, any answer will do for now.
                await self._answer(asked, asked.first if wrong else wanted[asked.name])
            elif wrong:
                await self._change(wrong[0], wanted[wrong[0].name])
            else:
                await self._finish("" if state.prose else prose, roll=roll)

    async def _finish(self, prose: str, *, roll: bool) -> None:
        way = "roll" if roll and self._id("submit", "roll") else "ok"
        if prose and (write := self._id("write", way) or self._id("prose")):
            await self._type(write, prose)
        else:
            await self._click(self._id("submit", way) or self._id("submit", "roll"))

    async def _change(self, asked: FormField, answer: str) -> None:
        if not self._listed(asked).issuperset(answer.split(",")):
            if button := self._id("change", asked.name):
                await self._click(button)
            else:
                await self._click(self._id("details"))
                await self._select(self._id("focus"), [asked.name])
        await self._answer(asked, answer)

    async def _answer(self, asked: FormField, answer: str) -> None:
        listed = self._listed(asked)
        keys = [answer] if answer in listed else answer.split(",")
        if button := self._id("put", asked.name, answer):
            await self._click(button)
        elif listed.issuperset(keys):
            await self._select(self._id("pick", asked.name), keys)
        else:
            await self._type(self._id("type", asked.name), answer)

    def _listed(self, asked: FormField) -> set[str]:
        menu = self._id("pick", asked.name)
        return {
            option.value
            for control in controls(self._panel)
            if isinstance(control, discord.SelectMenu) and control.custom_id == menu
            for option in control.options
        }

    def _id(self, action: str, *arguments: str) -> str:
        """The id of the panel's control that does this; empty if it shows none."""
        for control in controls(self._panel):
            does, given = read_custom_id(control.custom_id or "")
            if (does, given.partition("|")[2]) == (action, "|".join(arguments)):
                return control.custom_id or ""
        return ""

    async def _click(self, button: str) -> None:
        self._panel = reply_in(await self._person.click(self._panel, custom_id=button))

    async def _select(self, menu: str, keys: list[str]) -> None:
        self._panel = reply_in(await self._person.select(self._panel, keys, custom_id=menu))

    async def _type(self, button: str, text: str) -> None:
        modal = await self._person.click(self._panel, custom_id=button)
        self._panel = reply_in(await self._person.submit_modal(modal, {"text": text}))
