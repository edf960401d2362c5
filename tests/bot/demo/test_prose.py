from pathlib import Path

import pytest
import yaml

from bot.demo import prose
from bot.demo.prose import ProseWriter
from rules.core.model.combatant import Presence
from rules.core.model.encounter import UntoldOutcome
from tests.rules.core.brawls import MAPPED_BRAWL
from tests.support.rules_harness import RulesHarness

LINES = yaml.safe_load(Path(prose.__file__).with_suffix(".yaml").read_text(encoding="utf-8"))


def lines(kind):
    return {line.format(who="Jade", foe="Thug") for line in LINES[kind]}


def told(*, success, fallen=None, seed=1, times=1):
    table = RulesHarness(MAPPED_BRAWL)
    table.join("Jade")
    table.npc("Thug")
    outcome = UntoldOutcome(id=1, actor=1, round=1, text="Jade attacks Thug.", success=success)
    table.fight.untold.append(outcome)
    if fallen:
        table[fallen].presence, table[fallen].last_hit_by = Presence.OUT, 3 - table[fallen].id
    wait, writer = table.wait("Jade"), ProseWriter(seed)
    return [writer.write(wait, wait.fill({})) for _ in range(times)]


@pytest.mark.parametrize(
    ("success", "fallen", "kind"),
    [
        (True, None, "success"),
        (False, None, "failure"),
        (None, None, "pause"),
        (True, "Thug", "foe falls"),
        (True, "Jade", "own fall"),
    ],
)
def test_an_outcome_is_told_in_each_fitting_way_before_any_repeats(success, fallen, kind):
    assert set(told(success=success, fallen=fallen, times=len(LINES[kind]))) == lines(kind)


def test_the_seed_decides_the_order():
    first, again, other = (told(success=True, seed=seed, times=5) for seed in (1, 1, 2))
    assert first == again != other
