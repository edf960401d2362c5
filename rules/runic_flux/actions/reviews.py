"""What a declaration will do, for whoever is about to make it."""

from typing import Final

from rules.core import Option, counted, listed, signed, toll_in_words
from rules.runic_flux.description import intents, until
from rules.runic_flux.mechanics.penalties import action_penalty
from rules.runic_flux.state import UNROLLED, ActionKind, Declaration, Fight, Fighter

KEEP_HOLDING: Final = "Keep holding"


def review(
    view: Fight, who: Fighter, declared: Declaration, way_out: Option[str] | None, *, ahead: bool
) -> str:
    deeds = []
    if proposal := declared.proposal:
        manner = " in a strict sequence" if proposal.strict else ""
        deeds.append(f"propose a Combo{manner} for {view[proposal.deliverer]} to deliver")
    if declared.hold:
        deeds.append(f"hold their action{until(view, declared.hold) or ' for later this round'}")
    if declared.actions:
        deeds.append(intents(view, who, declared.actions))
    if not deeds and way_out:
        deeds.append(way_out.label.lower())
    when = f"In round {view.round + 1}, with no chance to change it, " if ahead else ""
    when = when if declared.actions else ""
    sentence = (
        f"{when}{who} will {', then '.join(deeds)}{_toll(who, declared)}{_penalty(who, declared)}."
    )
    if any(action.deed is ActionKind.PROTECT for action in declared.actions):
        sentence += f" The attack then falls on {who}, whose reactions count this as an action."
    keeps_holding = way_out is not None and way_out.label == KEEP_HOLDING and not declared.actions
    return sentence if ahead or keeps_holding else sentence + _lost_combo(view, who, declared)


def _toll(who: Fighter, declared: Declaration) -> str:
    power = next((action.use.power for action in declared.actions if action.use), None)
    toll = toll_in_words(who, power) if power else ""
    return toll and f" (costing {toll})"


def _penalty(who: Fighter, declared: Declaration) -> str:
    """RF-7."""
    penalty = action_penalty(who, sum(action.weight for action in declared.actions))
    rolls = any(action.deed not in UNROLLED for action in declared.actions)
    return f", at {signed(penalty)} on each roll for multiple actions" if penalty and rolls else ""


def _lost_combo(view: Fight, who: Fighter, declared: Declaration) -> str:
    """RF-20: a deliverer who acts in any other way gives the Combo up."""
    combo = view.state.combos.get(who.id)
    delivers = any(action.deed is ActionKind.DELIVER for action in declared.actions)
    if combo is None or delivers or declared.hold:
        return ""
    parts = listed(part.name for part in combo.parts)
    lost = f", losing the {counted(len(combo.parts), 'part')} added ({parts})" if parts else ""
    return f" ⚠️ That gives up the Combo{lost}."
