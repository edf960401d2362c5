"""Small fights with scripted dice. A skill roll takes its plain dice first, then the Wild Die."""

from rules.core.commands import Answer
from rules.core.engine.waits import open_waits
from rules.runic_flux import RunicFlux
from tests.support.rules_harness import GM, RulesHarness

GAME = RunicFlux()
HARMLESS = (1, 1, 1, 5)
"""A default sword's damage dice, and a Wild Die that the defence beats them with."""


def setup(*names, options=None, **sheets):
    """Names that start with Orc are NPCs. All have stats of 4, a sword, and skills of level 1."""
    table = RulesHarness(GAME, **(options or {}))
    for name in names:
        usual = {"skills": ["Regular Melee", "Evade"], "weapons": ["Standard Sword"]}
        (table.npc if name.startswith("Orc") else table.join)(name, **usual | sheets.get(name, {}))
    return table


def fight(*names, initiative=(5, 4, 3, 2, 1), options=None, **sheets):
    """Begun, in the order named."""
    table = setup(*names, options=options, **sheets)
    table.begin(initiative[: len(names)])
    return table


def attack(table, who, target, *dice, react="none", **fields):
    table.answer(who, {"action": "attack", "target": target, **fields})
    table.roll(who)
    table.answer(target, action=react, dice=dice)


def sit_out(table, *names, dice=()):
    for name in names:
        table.answer(name, action="pass", dice=dice if name == names[-1] else ())


def offers(table, name):
    waits = open_waits(table.fight)
    return {w.question.verb: w for w in waits if w.who.name == name and w.need == "offer"}


def take(table, name, verb, *, dice=(), **fields):
    draft = {key: str(value) for key, value in fields.items()}
    table.do(Answer(by=GM, wait=offers(table, name)[verb].id, draft=draft), dice)


def totals(table):
    return [roll.total for roll in table.rolls]


def modifiers(roll):
    return {modifier.name: modifier.value for modifier in roll.modifiers}
