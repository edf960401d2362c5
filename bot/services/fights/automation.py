"""Reading a caller's own orders, plans and proposals, and keeping orders for later fights."""

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.library.entries import save_orders
from bot.storage.database import Database
from rules.core.access.rights import Caller, own_combatant, speaks_for
from rules.core.automation.driver import proposal
from rules.core.automation.ownership import own_automation
from rules.core.automation.plans import open_turn
from rules.core.automation.state import Plan
from rules.core.engine.waits import Wait
from rules.core.forms.form import Draft
from rules.core.model.combatant import AnyCombatant
from rules.core.model.steps import Turn


def whose_turn(loaded: LoadedFight, caller: Caller, typed: str | None) -> AnyCombatant:
    """The combatant that the caller named, or else the only one of theirs who is up or there."""
    fight, view = loaded.fight, loaded.view_for(caller)
    own = [who for who in view.fighters if speaks_for(fight, caller, who.controller)]
    up = [who for who in own if open_turn(fight, who)]
    meant = up[0] if typed is None and len(up) == 1 else own_combatant(view, caller, typed)
    return fight[meant.id]


def plan_of(loaded: LoadedFight, caller: Caller, who: AnyCombatant) -> Plan | None:
    return own_automation(loaded.fight, loaded.bookkeeping.automations, caller, who).plan


def plan_for(loaded: LoadedFight, caller: Caller, wait: Wait) -> Plan | None:
    """The plan that did not take this turn, if the caller may read it."""
    own_turn = isinstance(wait.question, Turn) and speaks_for(loaded.fight, caller, wait.player)
    return plan_of(loaded, caller, wait.who) if own_turn else None


def proposal_for(loaded: LoadedFight, caller: Caller, wait: Wait) -> Draft | None:
    """What a tactic suggests for this turn. A plan outranks it."""
    if not speaks_for(loaded.fight, caller, wait.player) or plan_for(loaded, caller, wait):
        return None
    return proposal(wait, loaded.bookkeeping.automations)


async def keep_orders(db: Database, loaded: LoadedFight, user: int, who: AnyCombatant) -> None:
    """Only the owner's orders outlast the fight, not a stand-in's."""
    if who.owner == user:
        orders = loaded.bookkeeping.automations.by_combatant[who.id].orders
        await save_orders(db, loaded.guild_id, user, loaded.ruleset, who.name, orders)
