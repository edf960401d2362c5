"""A turn for someone whom nobody is steering."""

from rules.aprpg.actions.declaring import harm_back, movement
from rules.aprpg.mechanics.reach import Footwork, after_moving
from rules.aprpg.sheet import key_for
from rules.aprpg.state import Fight, Fighter
from rules.core import Draft, Style


def player_tactic(view: Fight, who: Fighter, targets: list[Fighter], style: Style) -> Draft:
    """All-out uses the most harmful attack; cautious, the one that draws the least back."""
    footwork = Footwork(view, who, movement(who))
    target = next(filter(footwork.can_attack, targets), None)
    if target is None:
        closing = {"action": "move", "target": f"toward:{targets[0].key}"}
        return closing if view.board and footwork.steps else {"action": "wait"}
    draft = {"action": "attack", "target": target.key}
    if style is Style.CAUTIOUS:
        risks = {
            key_for(attack.name): harm_back(view, after_moving(who, route), target)
            for attack in who.sheet.every_attack
            if attack.harm and (route := footwork.approach(attack, target)) is not None
        }
        draft |= {"using": min(risks, key=risks.__getitem__)} if risks else {}
    return draft


def enemy_tactic(view: Fight, who: Fighter, targets: list[Fighter], style: Style) -> Draft:
    """It marks the most wanted that it can get in reach of. If cautious, in secret."""
    footwork = Footwork(view, who, who.sheet.speed)
    target = next(filter(footwork.can_attack, targets), targets[0])
    return {"action": "secret" if style is Style.CAUTIOUS else "attack", "target": target.key}
