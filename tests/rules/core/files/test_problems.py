"""No model that people edit lets a validator's own words, or a crash, reach them."""

import re

import pytest

from bot.registry import Registry
from rules.core.board.grid import Board
from rules.core.commands.edits import changed_board
from rules.core.files.coercion import read_model
from rules.core.forms.settings import settings_of
from rules.core.model.effect import Effect
from rules.core.model.table_options import TableOptions
from rules.refusal import Refusal
from tests.rules.core.brawls import refused

BAD_VALUES = ["-99999", "99999", "", "x" * 70, "1 min", "900 days", ", ".join(map(str, range(120)))]
VALIDATORS_WORDS = re.compile(
    r"should|Input|Value error|equal to|valid|\[key\]|constrained|function-|\w_\w|timedelta"
)


def editable_models():
    yield pytest.param(TableOptions(), (), id="table")
    yield pytest.param(Board(width=5, height=5), (), id="board")
    yield pytest.param(Effect(name="Dazed"), (), id="effect")
    for game in Registry():
        sheet = game.sample.heroes[0].sheet
        models = {
            "recruit": game.recruit_type(name="Ann", sheet=sheet),
            "status": game.fresh_status(sheet),
            "options": game.options(),
            "orders": game.orders(),
        }
        for name, model in models.items():
            yield pytest.param(model, game.gear, id=f"{game.id} {name}")


@pytest.mark.parametrize(("model", "gear"), list(editable_models()))
def test_every_value_is_refused_in_our_own_words(model, gear):
    refusals = []
    for setting in settings_of(model.model_copy(deep=True), gear):
        for typed in BAD_VALUES:
            fresh = settings_of(model.model_copy(deep=True), gear)
            try:
                next(other for other in fresh if other.path == setting.path).set(typed)
            except Refusal as refusal:
                refusals.append(str(refusal))
    assert refusals
    assert [words for words in refusals if VALIDATORS_WORDS.search(words)] == []


def test_a_bound_is_a_sentence():
    with refused("Width can be at most 26, not 30."):
        changed_board(None, "30x8", None)
    with refused("Rounds must be at least 1, not 0."):
        read_model(Effect, {"name": "Dazed", "rounds": 0})


def test_an_entry_of_a_list_goes_by_its_name():
    game = Registry()["aprpg"]
    settings = settings_of(game.default_sheet(npc=True), game.gear)
    with refused("Sword: harm can be at most 10, not 11."):
        next(setting for setting in settings if setting.name == "attacks Sword harm").set("11")
