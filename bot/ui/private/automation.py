"""Plans and tactics, as their authors see them."""

from discord import ButtonStyle

from bot.ui.message import Button, Message, button_rows, custom_id, embed_pages
from bot.ui.text import bold, escape, label, markdown, small
from rules.core.automation.state import Plan, Tactic, Targeting
from rules.core.forms.form import Progress
from rules.core.model.combatant import AnyCombatant
from rules.core.model.encounter import AnyEncounter
from rules.core.model.text import plain

OUTCOMES = {"on_hit": "If it hits", "on_miss": "If it misses"}
_EXCERPT = 400


def plan_card(
    fight_id: int, who: AnyCombatant, plan: Plan, turn: Progress | None, trouble: str
) -> Message:
    """`turn` is as much of the plan's form as still stands; `trouble` is why it would not run."""
    lines = [f"⚠️ {markdown(trouble)}"] if trouble else []
    lines += [
        f"{markdown(entry.field.label.rstrip('?'))}: {bold(plain(entry.shown))}"
        for entry in (turn.entries if turn else ())
        if entry.given and entry.shown
    ]
    passages = {"Your post": plan.prose}
    passages |= {words: getattr(plan.telling, outcome) for outcome, words in OUTCOMES.items()}
    lines += [f"{name}:\n> {escape(label(t, _EXCERPT))}" for name, t in passages.items() if t]
    if not trouble:
        lines.append(small("It is played and rolled when the turn comes. Only you see it."))
    card = embed_pages(f"Plan: {who.name}", lines)[0]
    buttons = [
        Button("Change", custom_id("plan", fight_id, who.id), ButtonStyle.primary),
        *(Button(f"{v}…", custom_id("ahead", fight_id, who.id, k)) for k, v in OUTCOMES.items()),
        Button("Drop", custom_id("unplan", fight_id, who.id), ButtonStyle.danger),
    ]
    card.rows = button_rows(buttons)
    return card


def tactic_line(fight: AnyEncounter, who: AnyCombatant, tactic: Tactic | None) -> str:
    if tactic is None:
        return f"{bold(who.name)}: you take its turns"
    named = tactic.targeting is Targeting.NAMED and tactic.named
    words = [fight[named].name if named else tactic.targeting.value, tactic.style.value]
    words += ["proposed for your approval"] * tactic.propose
    return f"{bold(who.name)}: {escape(', '.join(words))}"
