from rules.post_roll_post import PostRollPost
from tests.support.rules_harness import RulesHarness

GAME = PostRollPost()
BLANK = {
    "hit_points": 40,
    "strength": 0,
    "dexterity": 0,
    "intelligence": 0,
    "wisdom": 0,
    "skills": {},
}
"""With this sheet, a check's total is the face of its die."""


class Table(RulesHarness):
    def join(self, name, **sheet):
        super().join(name, **BLANK | sheet)

    def npc(self, name, **sheet):
        super().npc(name, **BLANK | sheet)

    def declare(self, name, *actions, prose=""):
        """Each action is a draft, or just its name. "Nothing more" is added where there is room."""
        self.answer(name, draft_of(self[name], *actions), prose=prose, kind="declare")

    def tell(self, name):
        self.answer(name, prose="So it went.", kind="narrate")

    def turn(self, name, *actions, dice=()):
        """A whole turn, for a player or for the only NPC."""
        self.declare(name, *actions)
        if dice:
            self.roll(name, *dice)
        self.tell("The GM" if self[name].npc else name)

    def lost(self, name):
        return self[name].sheet.hit_points - self[name].status.hit_points

    @property
    def added(self):
        return [(modifier.name, modifier.value) for modifier in self.rolls[0].modifiers]


def draft_of(who, *actions):
    drafts = [{"action": action} if isinstance(action, str) else action for action in actions]
    if len(drafts) < 2 + sum(trait.extra_actions for trait in who.sheet.traits):
        drafts.append({"action": "nothing"})
    return {
        f"{number}.{name}" if number > 1 else name: value
        for number, draft in enumerate(drafts, 1)
        for name, value in draft.items()
    }


def act(action, target=None, using=None, **more):
    fields = {"action": action, "target": target, "using": using, **more}
    return {name: value for name, value in fields.items() if value is not None}


def attack(target, using=None, **more):
    return act("attack", target, using, **more)


def duel(ana=None, orc=None, *, bo=None, board=None, **options):
    """Ana, perhaps Bo, and an Orc, each with a 1d8 Sword unless told otherwise."""
    table = Table(GAME, **options)
    if board:
        table.map(*board)
    table.join("Ana", **ana or {})
    if bo is not None:
        table.join("Bo", **bo)
    table.npc("Orc", **orc or {})
    table.begin()
    return table
