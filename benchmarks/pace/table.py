"""One fight through the real services, on a virtual clock."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import chain, count, dropwhile
from random import Random
from typing import Final

from benchmarks.pace import policy
from benchmarks.pace.visits import visits
from bot.services.automation.plans import plan_for, plan_of
from bot.services.fights.loaded_fight import LoadedFight
from bot.services.fights.pending_waits import own_waits
from bot.services.fights.referee import Referee
from bot.services.fights.transaction import Transaction
from bot.storage.database import Database
from rules.core.access.rights import Caller, speaks_for
from rules.core.automation.plans import as_draft, coming_turn
from rules.core.commands import Answer, Begin, Command, ContinueChain, Join, Open
from rules.core.commands.automation import SetPlan, SetTactic
from rules.core.engine.shared_steps import OneSideLeft
from rules.core.engine.waits import Need, Wait
from rules.core.model.steps import WaitKind
from rules.core.model.table_options import TableOptions
from rules.core.ruleset import AnyRuleset
from rules.dice import RandomDice

GM: Final = Caller(user=1)
PLAYERS: Final = (2, 3, 4, 5)
MOST_ROUNDS: Final = 40
MOST_DAYS: Final = 365

_GUILD: Final = 1
_DAY_ONE: Final = datetime(2030, 1, 1, tzinfo=UTC)
_channels = count(1)


@dataclass(frozen=True)
class Arm:
    orders: bool = False
    plans: bool = False
    tactics: bool = False
    repeats: bool = True
    """A plan may be for several turns."""


ARMS: Final = {
    "none": Arm(),
    "orders": Arm(orders=True),
    "plans": Arm(plans=True),
    "tactics": Arm(tactics=True),
    "no_tactics": Arm(orders=True, plans=True),
    "all": Arm(orders=True, plans=True, tactics=True),
    "all_one_turn": Arm(orders=True, plans=True, tactics=True, repeats=False),
}


@dataclass
class Tally:
    hours: float = 0
    rounds: int = 0
    waits: int = 0
    """Visits at which the fight was waiting for the visitor."""
    plans_run: int = 0
    plans_stale: int = 0
    finished: bool = False
    heroes_won: bool = False


class Match:
    """Each visit is one transaction, which applies the visitor's commands in turn."""

    loaded: LoadedFight

    def __init__(self, db: Database, ruleset: AnyRuleset, arm: Arm, seed: int) -> None:
        self.ruleset, self.arm, self.seed = ruleset, arm, seed
        self.hour = 0.0
        self.tally = Tally()
        self._last_seen: dict[int, int] = {}
        self._planned: set[tuple[int, int]] = set()
        dice = RandomDice(Random(f"dice {seed}"))
        self.referee = Referee(db, dice, lambda: _DAY_ONE + timedelta(hours=self.hour))

    async def play(self) -> Tally:
        """From the GM's first visit, which begins the fight, until one side is left."""
        schedule = dropwhile(lambda v: v.user != GM.user, visits(self.seed, (GM.user, *PLAYERS)))
        began = self.hour = next(schedule).hour
        await self._open()
        await self._carry_out(chain(self._setting_up(), self._visit(GM)))
        while not self._decided and self.loaded.fight.round <= MOST_ROUNDS:
            self.hour, user = next(schedule)
            if self.hour > 24 * MOST_DAYS:
                break
            if self._last_seen.get(user) == self.loaded.version:
                continue
            caller = Caller(user=user)
            waits = self._open_to(caller)
            self.tally.waits += any(wait.need is Need.BLOCKING for wait in waits)
            if waits or self._plans(caller):
                await self._carry_out(self._visit(caller))
            self._last_seen[user] = self.loaded.version
        fight, tally = self.loaded.fight, self.tally
        tally.hours, tally.rounds, tally.finished = self.hour - began, fight.round, self._decided
        tally.heroes_won = tally.finished and any(not who.npc for who in fight.fighters)
        tally.plans_run = len(self._planned)
        return tally

    @property
    def _decided(self) -> bool:
        return isinstance(self.loaded.fight.steps[-1], OneSideLeft)

    async def _open(self) -> None:
        table = TableOptions(turn_deadline=None, reaction_deadline=None)
        opening = Open(by=GM, table=table, sample=True)
        started = await self.referee.start(self.ruleset, _GUILD, next(_channels), "Pace", opening)
        self.loaded = started.loaded
        if len(self.loaded.fight.fighters) != len(PLAYERS):
            raise ValueError(f"The sample fight of {self.ruleset.id} is not four against four.")

    async def _carry_out(self, commands: Iterator[Command]) -> None:
        """`commands` is lazy, so each is chosen in the light of those before it."""
        async with self.referee.changing(self.ruleset, self.loaded.id) as transaction:
            self.loaded = transaction.loaded
            for command in commands:
                self._apply(transaction, command)
                while self.loaded.in_a_chain:
                    self._apply(transaction, ContinueChain(by=GM))

    def _apply(self, transaction: Transaction, command: Command) -> None:
        transaction.apply(command)
        for id, automation in self.loaded.bookkeeping.automations.by_combatant.items():
            self._planned |= {(id, run.step) for run in automation.followed}

    def _setting_up(self) -> Iterator[Command]:
        for user, hero in zip(PLAYERS, self.ruleset.sample.heroes, strict=True):
            orders = policy.orders(self.ruleset) if self.arm.orders else None
            yield Join(by=Caller(user=user), recruit=hero, player=user, orders=orders)
        yield SetTactic(by=GM, who="NPCs", tactic=policy.TACTIC if self.arm.tactics else None)
        yield Begin(by=GM)

    def _visit(self, caller: Caller) -> Iterator[Command]:
        while not self._decided and (waits := self._open_to(caller)):
            yield self._answer(caller, waits[0])
        if self._plans(caller) and not self._decided:
            yield from self._planning(caller)

    def _open_to(self, caller: Caller) -> list[Wait]:
        return [wait for wait in own_waits(self.loaded, caller) if policy.wants_answer(wait)]

    def _plans(self, caller: Caller) -> bool:
        return self.arm.plans and not (caller == GM and self.arm.tactics)

    def _answer(self, caller: Caller, wait: Wait) -> Answer:
        plan = plan_for(self.loaded, caller, wait)
        self.tally.plans_stale += bool(plan and plan.halted)
        prose = "A second post." if wait.kind is WaitKind.NARRATE else ""
        draft = policy.choice(wait)
        return Answer(by=caller, wait=wait.id, draft=draft, prose=prose, then_roll=True)

    def _planning(self, caller: Caller) -> Iterator[SetPlan]:
        """One turn ahead for each of the visitor's own, rewritten if they would now differ."""
        fight = self.loaded.fight
        for who in fight.fighters:
            if not speaks_for(fight, caller, who.controller):
                continue
            draft = policy.plan(coming_turn(fight, who), repeat=self.arm.repeats)
            earlier = plan_of(self.loaded, caller, who)
            if earlier is None or earlier.halted or as_draft(earlier) != draft:
                words = {"prose": "A first post.", "on_hit": "A hit.", "on_miss": "A miss."}
                yield SetPlan(by=caller, who=who.key, draft=draft, **words)
