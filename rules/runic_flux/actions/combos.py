"""Weapon Techs and Combos, from the proposal to the delivery (RF-20 to RF-22)."""

from rules.core import (
    Play,
    Role,
    Tone,
    report_attempt,
)
from rules.runic_flux.mechanics.damage import part_of
from rules.runic_flux.mechanics.skills import Means
from rules.runic_flux.state import Action, ActionKind, Combo, Fight, Fighter, Proposal


def technique(fight: Fight, action: Action) -> str:
    return "a Weapon Tech" if action.solo else f"{fight[action.deliverer]}'s Combo"


def open_to(fight: Fight, who: Fighter) -> list[Fighter]:
    """The allies whose Combos `who` could support."""
    return [a for a in fight.allies(who) if a.id in fight.state.combos and not a.hidden]


def could_deliver(fight: Fight, who: Fighter) -> list[Fighter]:
    """RF-20: a delivery takes a turn, so only those who still have theirs. Allies first."""
    state = fight.state
    return [
        other
        for other in (*fight.allies(who), who)
        if other.id not in state.combos and not state.committed(other.id)
    ]


def propose(play: Play[Fight], who: Fighter, proposal: Proposal) -> None:
    fight = play.fight
    deliverer = fight[proposal.deliverer]
    play.reveal(who)
    play.reveal(deliverer)
    fight.state.combos[deliverer.id] = Combo(id=fight.next_serial(), strict=proposal.strict)
    manner = " in a strict sequence" if proposal.strict else ""
    by = "and will deliver it" if deliverer is who else f"for {deliverer} to deliver"
    play.say(f"{who} proposes a Combo{manner}, {by}. Allies may join.")


def abandon(play: Play[Fight], deliverer: Fighter) -> None:
    """Those who had only promised a part get their turns back."""
    if play.fight.state.combos.pop(deliverer.id, None):
        play.say(f"{deliverer}'s Combo comes to nothing.", deliverer)


def begin_tech(fight: Fight, who: Fighter, tech: Action) -> list[Action]:
    """RF-20: a Tech is a Combo of one. Returns its parts, the delivery last."""
    fight.state.techs[who.id] = Combo(strict=tech.strict)
    part = Action(deed=ActionKind.SUPPORT, deliverer=who.id, solo=True)
    blow = {
        "deed": ActionKind.DELIVER,
        "using": tech.using,
        "targets": tech.targets,
        "lead": tech.lead,
    }
    supports = [part.model_copy(update={"using": key}) for key in tech.supports]
    return [*supports, part.model_copy(update=blow)]


def support(
    play: Play[Fight], who: Fighter, action: Action, means: Means, penalty: int, *, success: bool
) -> None:
    """RF-22: a failed part drops out, or breaks a strict sequence."""
    building, name = play.fight.state.building(action), technique(play.fight, action)
    combo = building[action.deliverer]
    if success:
        combo.parts.append(part_of(who, means, penalty))
    verb = "adds" if success else "fails to add"
    news = f"{who} {verb} {means.name} to {name}."
    report_attempt(play, who, news, success=success, using=means.name)
    if combo.strict and not success:
        del building[action.deliverer]
        play.say(
            "The sequence is broken, and all of it fails.", who, tone=Tone.OUTCOME, role=Role.SEQUEL
        )
