from rules.flamepunk import Flamepunk
from rules.flamepunk.mechanics.ranges import range_between
from tests.support.rules_harness import RulesHarness

GAME = Flamepunk()


class Table(RulesHarness):
    def __init__(self, **options):
        super().__init__(GAME, **options)

    def attack(self, *faces, by="Jax", target="Thug", **fields):
        self.answer(by, action="attack", target=target, amount=len(faces), **fields)
        self.roll(by, *faces)

    def move(self, *faces, by="Jax", **fields):
        self.answer(by, action="move", amount=len(faces), **fields)
        self.roll(by, *faces)

    def damage(self, name="Thug"):
        return self[name].sheet.full_wounds - self[name].status.wounds

    def pool(self, name):
        return self[name].status.pool

    def range(self, one="Jax", other="Thug"):
        return str(range_between(self.fight, self[one], self[other]))

    def orders(self, name, **orders):
        self.automation(name).orders = GAME.orders(**orders)

    @property
    def up(self):
        return [name for name, kind in self.waiting if kind == "declare"]


def duel(jax=None, thug=None, *, thug_pool=0, **options):
    """Jax is up. The Thug has 50 Wounds and, unless given dice, cannot defend."""
    table = Table(**options)
    table.join("Jax", **(jax or {}))
    table.npc("Thug", **{"wounds": 50, **(thug or {})})
    table.begin()
    table.set("Thug", "pool", thug_pool)
    return table
