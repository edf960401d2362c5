"""The panel in which a wait is answered, and the reply once it has been."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Final

from bot.services.automation.plans import plan_for, proposal_for
from bot.services.fights.answering import AnswerButton, Receipt, makes_an_order, may_become_order
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import rare_prompts
from bot.services.posting.posts import Prompt
from bot.ui.channel.buttons import VERBS, wait_button
from bot.ui.message import Button, Message, custom_id
from bot.ui.private.glossary import glossary_button
from bot.ui.private.panel import PanelLayout
from bot.ui.text import markdown, small
from rules.core.access.rights import Caller
from rules.core.engine.waits import Wait
from rules.core.forms.form import Draft
from rules.core.model.markup import passages
from rules.core.model.steps import Turn, WaitKind

_MOST_QUOTED: Final = 2000
_CONFIRMING: Final[dict[str, str]] = {AnswerButton.CONFIRM: "Confirm"}
_APPROVING: Final[dict[str, str]] = {
    AnswerButton.ROLL: "Approve",
    AnswerButton.APPROVE_RUN: "Approve all until a player is up",
}


def prompt_buttons(fight_id: int, prompts: Iterable[Prompt]) -> list[Button]:
    return [wait_button(fight_id, prompt, named=True) for prompt in prompts]


def receipt_message(receipt: Receipt) -> Message:
    fight, who = receipt.fight_id, receipt.combatant
    buttons = prompt_buttons(fight, receipt.prompts)
    if receipt.withdrawable is not None:
        buttons.append(Button("Withdraw", custom_id("withdraw", fight, receipt.withdrawable)))
    if receipt.offers_habit:
        buttons.append(Button("Always do this", custom_id("always", fight, who, receipt.wait_id)))
    if receipt.offers_plan:
        buttons.append(Button("Plan my next turn", custom_id("plan", fight, who)))
    news = "Done, and it is now a standing order." if receipt.made_order else "Done."
    return Message.saying(f"{news} {receipt.standing}", *buttons)


def answer_layout(loaded: LoadedFight, caller: Caller, wait: Wait, declared: str) -> PanelLayout:
    """`declared` is the prose that a ruling is about."""
    title = f"{wait.question.verb or VERBS[wait.kind]}: {wait.who.name}"
    if isinstance(wait.question, Turn):
        return _turn_layout(title, loaded, caller, wait)
    habit: dict[str, str] = {}
    if may_become_order(loaded, caller, wait):
        habit[AnswerButton.ALWAYS] = "Always do this"
    intro, takes_prose = (
        [markdown(wait.prompt()), *_quoted(declared)],
        wait.kind is not WaitKind.ROLL,
    )
    layout = PanelLayout(
        title, intro, _CONFIRMING | habit, rarities=_glossary(loaded), takes_prose=takes_prose
    )
    layout.only_if = {AnswerButton.ALWAYS: partial(makes_an_order, wait)}
    return _declaring(layout, habit) if wait.kind is WaitKind.DECLARE else layout


def _glossary(loaded: LoadedFight) -> dict[str, Button]:
    return {small("`/help` explains the game."): glossary_button(loaded.ruleset)}


def _quoted(prose: str) -> list[str]:
    """With its spoilers and paragraphs, and a blank line to end the quotation."""
    if not prose:
        return []
    start, *rest = passages(prose, _MOST_QUOTED)
    lines = [f"> {line}" for line in start.splitlines()]
    return [*lines, small("The rest is in the channel.") if rest else ""]


def _declaring(layout: PanelLayout, habit: dict[str, str]) -> PanelLayout:
    def going_on_to(verb: str) -> PanelLayout:
        ways: dict[str, str] = {
            AnswerButton.ROLL: f"Declare and {verb}",
            AnswerButton.CONFIRM: "Declare only",
        }
        return replace(layout, submits=ways | habit, write_and_submit=f"Write and {verb}")

    submits: dict[str, str] = {AnswerButton.CONFIRM: "Declare", **habit}
    unrolled = replace(layout, submits=submits, write_and_submit="Write and declare")
    return replace(going_on_to("act"), if_rolls={True: going_on_to("roll"), False: unrolled})


def _turn_layout(title: str, loaded: LoadedFight, caller: Caller, wait: Wait) -> PanelLayout:
    intro = [markdown(loaded.ruleset.in_a_line(wait.view, wait.subject))]
    presets: dict[str, Draft] = {}
    if plan := plan_for(loaded, caller, wait):
        why = plan.halted or "This turn is to be taken by hand."
        intro.append(f"⚠️ Your plan did not run. {markdown(why)}")
        presets["As planned"] = plan.draft
    elif proposed := proposal_for(loaded, caller, wait):
        intro.append("Its tactic proposes this turn.")
        presets["As proposed"] = proposed
    automation = loaded.bookkeeping.automations.by_combatant.get(wait.who.id)
    if automation and automation.last_turn:
        presets["Same as last turn"] = automation.last_turn
    rarities = {
        markdown(prompt.text): wait_button(loaded.id, prompt, named=False)
        for prompt in rare_prompts(loaded, caller, wait.who.id)
    } | _glossary(loaded)
    layout = PanelLayout(title, intro, _APPROVING, presets, rarities=rarities, takes_prose=True)
    return layout if "As proposed" in presets else _declaring(layout, {})
