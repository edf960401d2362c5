"""Working a message's buttons and menus as a person would, only ever with what it shows."""

from collections.abc import Iterable, Iterator

import discord
import simcord

from bot.demo.server import DemoServer
from bot.ui.message import custom_id, read_custom_id
from rules.core.engine.waits import Wait
from rules.core.forms.form import Draft, Filling, FormField

_PANEL_ACTIONS = ("put", "pick", "type", "focus", "submit", "prose")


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
                return int(arguments.partition("|")[0])
        return None

    async def complete(self, wait: Wait, wanted: Draft, prose: str, *, roll: bool) -> None:
        """Answers what is asked, changes any default that differs from `wanted`, and submits."""
        for _ in range(3 * len(wanted) + 2):
            if (draft_id := self._draft_id) is None:
                return
            drafts, guild = self._server.bot.drafts, self._server.guild
            state = (await drafts.get(guild.id, self._person.id, draft_id)).state
            progress = wait.fill(state.answers, Filling.LENIENT)
            wrong = [e.field for e in progress.entries if e.answer != wanted.get(e.field.name)]
            if asked := progress.next:
                # Behind a default that is still to be changed, any answer will do for now.
                await self._answer(asked, asked.first if wrong else wanted[asked.name])
            elif wrong:
                await self._select(self._id("focus"), [wrong[0].name])
                await self._answer(wrong[0], wanted[wrong[0].name])
            elif prose and not state.prose and shows(self._panel, self._id("prose")):
                await self._type(self._id("prose"), prose)
            else:
                rolling = roll and shows(self._panel, self._id("submit", "roll"))
                await self._click(self._id("submit", "roll" if rolling else "ok"))

    async def _answer(self, asked: FormField, answer: str) -> None:
        button, menu = self._id("put", asked.name, answer), self._id("pick", asked.name)
        listed = {
            option.value
            for control in controls(self._panel)
            if isinstance(control, discord.SelectMenu)
            for option in control.options
        }
        keys = [answer] if answer in listed else answer.split(",")
        if shows(self._panel, button):
            await self._click(button)
        elif listed.issuperset(keys):
            await self._select(menu, keys)
        else:
            await self._type(self._id("type", asked.name), answer)

    def _id(self, action: str, *arguments: str) -> str:
        return custom_id(action, self._draft_id, *arguments)

    async def _click(self, button: str) -> None:
        self._panel = reply_in(await self._person.click(self._panel, custom_id=button))

    async def _select(self, menu: str, keys: list[str]) -> None:
        self._panel = reply_in(await self._person.select(self._panel, keys, custom_id=menu))

    async def _type(self, button: str, text: str) -> None:
        modal = await self._person.click(self._panel, custom_id=button)
        self._panel = reply_in(await self._person.submit_modal(modal, {"text": text}))
