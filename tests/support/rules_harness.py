"""A fight on the pure engine with scripted dice, for testing rules."""

from rules.core.access.projection import project, project_events
from rules.core.access.rights import Caller
from rules.core.automation.driver import automation_of
from rules.core.automation.state import AutomationState
from rules.core.board.grid import Board, read_squares
from rules.core.commands import AddNpcs, Answer, Begin, Join, Open, SetMap, SetOption, SetValue
from rules.core.engine.apply import apply
from rules.core.engine.revisions import amend
from rules.core.engine.waits import blocking_waits, open_waits
from rules.core.files.coercion import read_model
from rules.core.forms.selection import find_combatant
from rules.core.model.events import Rolled
from rules.core.model.table_options import NpcReactions, TableOptions
from rules.core.model.text import plain
from tests.support.dice import ScriptedDice

GM = Caller(user=100)


def words_of(events):
    return "\n".join(
        plain(f"{event.label} {event.verdict}" if isinstance(event, Rolled) else event.text)
        for event in events
    )


class RulesHarness:
    """Every command must use exactly the dice it is given. NPCs' reactions are asked for."""

    def __init__(self, ruleset, **options):
        self.ruleset = ruleset
        self.fight = ruleset.new_fight("Test", GM.user)
        self.automations = AutomationState[ruleset.orders]()
        self.events = []
        self.amend_point, self.dice_since = None, []
        self.do(Open(by=GM, table=TableOptions(npc_reactions=NpcReactions.ASK)))
        for name, value in options.items():
            self.do(SetOption(by=GM, name=name, value=str(value)))

    def __getitem__(self, name):
        return find_combatant(self.fight.combatants, name)

    def do(self, command, dice=()):
        scripted = ScriptedDice(dice)
        self._accept(apply(self.fight, command, scripted, self.automations), scripted)

    def join(self, name, *, dice=(), side=None, square=None, **sheet):
        """Sheet fields are read as in a data file, so gear goes by name."""
        user = len(self.fight.combatants) + 1
        recruit = self._recruit(name, sheet, npc=False, side=side, square=square)
        self.do(Join(by=GM, recruit=recruit, player=user), dice)

    def npc(self, name, *, dice=(), count=1, side=None, square=None, hidden=False, **sheet):
        fields = {"count": count, "side": side, "square": square, "hidden": hidden}
        self.do(AddNpcs(by=GM, recruits=[self._recruit(name, sheet, npc=True, **fields)]), dice)

    def map(self, width, height, walls=""):
        self.do(SetMap(by=GM, board=Board(width=width, height=height, walls=read_squares(walls))))

    def begin(self, dice=()):
        self.do(Begin(by=GM), dice)

    def set(self, who, name, value, dice=()):
        self.do(SetValue(by=GM, who=who, name=name, value=str(value)), dice)

    def wait(self, name, kind=None):
        """`name`'s first open wait, blocking ones first. The GM's own go by "The GM"."""
        found = [w for w in open_waits(self.fight) if w.who.name == name and kind in (None, w.kind)]
        assert found, f"nothing is asked of {name}; the fight waits for {self.waiting}"
        return found[0]

    def answer(self, name, draft=None, /, *, dice=(), prose="", kind=None, **fields):
        wait = self.wait(name, kind)
        draft = {key: str(value) for key, value in {**(draft or {}), **fields}.items()}
        by = Caller(user=wait.player or GM.user)
        self.do(Answer(by=by, wait=wait.id, draft=draft, prose=prose), dice)

    def roll(self, name, *dice):
        self.answer(name, dice=dice, kind="roll")

    def amend(self, dice=(), index=-1, **fields):
        scripted, draft = ScriptedDice(dice), {k: str(v) for k, v in fields.items()}
        point, automations = self.amend_point, self.automations
        since = self.dice_since[point.results[index].dice_before :]
        self._accept(amend(self.fight, point, draft, automations, scripted, index, since), scripted)

    def offered(self, name, draft=None, /, **fields):
        """The options of the next field, as {label: detail}, in order."""
        draft = {key: str(value) for key, value in {**(draft or {}), **fields}.items()}
        return {option.label: option.detail for option in self.wait(name).fill(draft).next.options}

    def shortcuts(self, name):
        """The labels of the buttons that the channel gets."""
        wait = self.wait(name)
        return list(wait.question.shortcuts(self.view, wait.subject_in(self.view)).values())

    def automation(self, name):
        return automation_of(self.fight, self.automations, self[name])

    @property
    def waiting(self):
        return [(wait.who.name, wait.kind.value) for wait in blocking_waits(self.fight)]

    @property
    def view(self):
        return project(self.fight, gm=False)

    @property
    def rolls(self):
        return [event for event in self.events if isinstance(event, Rolled)]

    @property
    def told(self):
        """What players read after the last command."""
        return words_of(project_events(self.events, gm=False))

    def _recruit(self, name, fields, *, npc, **more):
        default = self.ruleset.default_sheet(npc=npc)
        given = read_model(self.ruleset.sheet, fields, self.ruleset.gear)
        sheet = default.model_copy(update={key: getattr(given, key) for key in fields})
        return self.ruleset.recruit_type(name=name, sheet=sheet, **more)

    def _accept(self, outcome, dice):
        assert not dice.faces, f"scripted dice were left over: {dice.faces}"
        self.fight, self.automations, self.events = (
            outcome.fight,
            outcome.automations,
            outcome.events,
        )
        if outcome.amend_point:
            self.amend_point, self.dice_since = outcome.amend_point, []
        self.dice_since += zip(outcome.purposes, outcome.throws, strict=True)
