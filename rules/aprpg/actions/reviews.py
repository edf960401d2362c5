"""What a turn will do, for whoever is about to declare it."""

from rules.aprpg.actions.declaring import Declaration
from rules.aprpg.actions.marks import open_mark
from rules.aprpg.actions.powers import PowerTurn
from rules.aprpg.actions.rolling import AttackRoll, AttemptRuling
from rules.aprpg.mechanics.reach import after_moving, best_attack
from rules.aprpg.state import Fight, Fighter
from rules.core import Bar, Route, counted, listed, signed


def player_review(view: Fight, who: Fighter, declared: Declaration) -> str:
    if declared.gives_way_to:
        return _giving_way(who, view[declared.gives_way_to])
    deed, deeds = declared.deed, _walk(declared.before)
    if isinstance(deed, AttackRoll):
        targets = listed(view[target] for target in deed.exchange.targets)
        skill = f"{deed.skill.name} {signed(deed.skill.value)}"
        deeds.append(f"attacks {targets} with {deed.exchange.attack.name} ({skill})")
    elif isinstance(deed, AttemptRuling):
        deeds.append(f"tries something{_on(view, deed.target)} with {deed.skill}, as the GM rules")
    deeds += _walk(declared.after)
    staying = f", staying at {who.square}" if who.square else ""
    staying = "" if declared.before or declared.after else staying
    mover = after_moving(who, declared.after or declared.before)
    return f"{who} {', then '.join(deeds) or 'does nothing'}{staying}.{_strikes(view, mover)}"


def enemy_review(view: Fight, who: Fighter, action: str, target: int | None, route: Route) -> str:
    if action == "later" and target:
        return _giving_way(who, view[target])
    deeds, mark = _walk(route), who.status.mark
    if action == "other":
        deeds.append(f"tries something{_on(view, target)}")
    elif target:
        deeds.append(
            f"marks {view[target]}{' in secret' if action == 'secret' or who.hidden else ''}"
        )
    elif action == "move":
        deeds.append("marks nobody")
    replaced = mark and mark.target != target and action not in ("wait", "other")
    lost = f" Its mark on {view[mark.target]} is dropped." if mark and replaced else ""
    return f"{who} {', then '.join(deeds) or 'does nothing'}.{lost}"


def power_review(view: Fight, who: Fighter, turn: PowerTurn) -> str:
    skill = f", rolling {turn.skill.name} {signed(turn.skill.value)}" if turn.skill else ""
    deeds = [
        *_walk(turn.before),
        f"uses {turn.use.in_review(view, who)}{skill}",
        *_walk(turn.after),
    ]
    mover = after_moving(who, turn.after or turn.before)
    return f"{who} {', then '.join(deeds)}.{_strikes(view, mover)}"


def _walk(route: Route) -> list[str]:
    return [f"walks {counted(len(route), 'square')} to {route[-1]}"] if route else []


def _on(view: Fight, target: int | None) -> str:
    return f" on {view[target]}" if target else ""


def _giving_way(who: Fighter, other: Fighter) -> str:
    return f"{who} lets {other} go first, and acts later."


def _strikes(view: Fight, who: Fighter) -> str:
    """AP-10: the open marks that will strike where `who` ends up."""
    markers = [
        enemy
        for enemy in view.fighters
        if (mark := open_mark(view, enemy)) and mark.target == who.id
        if not enemy.barred_by(Bar.ACTING) and (enemy.veil or best_attack(view, enemy, who))
    ]
    return f" {who} is marked, so {listed(markers)} may then strike." if markers else ""
