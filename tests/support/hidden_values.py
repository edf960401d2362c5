"""Twins of a fight that differ only in what players may not know."""

from random import Random

from rules.core import Phase, occupied
from rules.core.access.projection import project
from rules.core.access.summary import summarise
from rules.core.engine.waits import future_wait, open_waits
from tests.support.random_play import random_draft

SECRET_NAME = "Lurker"


def with_other_secrets(fight, random, vary=None):
    twin = fight.ruleset.load(fight.model_dump_json())
    for who in twin.roster:
        for effect in who.effects:
            if effect.secret:
                effect.name, effect.modifier, effect.harm = "Unknown", 3, -2
        if who.hidden:
            who.name = f"Phantom {who.id}"
            if twin.board and who.square:
                free = set(twin.board.floor()) - occupied(twin, who)
                who.square = random.choice(sorted(free))
            who.sheet = random.choice(list(fight.ruleset.templates.values()))
    if vary:
        vary(twin, random)
    return twin


def player_output(fight):
    """All that players can get: the view, the tracker and map, and each form, walked alike."""
    view = project(fight, gm=False)
    waits = [wait for wait in open_waits(fight) if wait.player]
    if fight.phase is Phase.ACTIVE:
        waits += [future_wait(fight, who) for who in fight.fighters if who.controller][:1]
    forms = []
    for wait in waits:
        progress = wait.fill(random_draft(wait.fill, Random(wait.id)))
        menus = [
            (entry.field.label, [(o.key, o.label, o.detail) for o in entry.field.options])
            for entry in progress.entries
        ]
        forms.append((wait.id, wait.prompt(), menus, progress.notes))
    return view.model_dump(), summarise(view), forms
