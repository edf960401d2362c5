from rules.aprpg import Aprpg
from tests.support.rules_harness import RulesHarness

APRPG = Aprpg()


def dice(total):
    return [total // 2, total - total // 2]


def duel(*, options=None, goon=None, **sheet):
    """Asha, with a Sword and no modifiers, is up against a Goon that deals 2 Harm. No map."""
    table = RulesHarness(APRPG, **(options or {}))
    table.join("Asha", **sheet)
    table.npc("Goon", **{"capacity": 10, **(goon or {})})
    table.begin()
    return table


def field(*, options=None, walls="", goon_at="D5", goon=None, **sheet):
    """The same two on a large map, with Asha at C5. The fight has not begun."""
    table = RulesHarness(APRPG, **(options or {}))
    table.map(22, 9, walls)
    table.join("Asha", square="C5", **sheet)
    table.npc("Goon", square=goon_at, **{"capacity": 10, **(goon or {})})
    return table


def attack(table, total, who="Asha", target="Goon", **fields):
    """`total` is what the dice show."""
    table.answer(who, action="attack", target=target, **fields)
    table.roll(who, *dice(total))


def marked(table, action="attack", by="Goon"):
    """Asha lets a turn go by, and is marked. She is then up again."""
    table.answer("Asha", action="wait")
    table.answer(by, action=action, target="Asha")
    return table


def harms(table, *names):
    return tuple(table[name].status.harm for name in names or ("Goon", "Asha"))


def up(table):
    ((name, _),) = table.waiting
    return name


def turns(table, count):
    """Who is up, as each of them does nothing."""
    names = []
    for _ in range(count):
        names.append(up(table))
        table.answer(names[-1], action="wait")
    return " ".join(names)
