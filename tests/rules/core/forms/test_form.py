import pytest

from rules.core.forms.form import Filling, Option, fill
from rules.refusal import Refusal
from tests.rules.core.brawls import refused

ACTIONS = [
    Option("shoot", "Shoot", "shoot"),
    Option("shout", "Shout", "shout"),
    Option("sprint", "Sprint", "sprint", barred="Your legs are tied."),
]
DICE = [Option("a", "2", "first"), Option("b", "2", "second"), Option("c", "5", "third")]


def turn(ask):
    action = ask.choice("action", "Action", ACTIONS)
    if action == "shout":
        return action, ask.text("words", "Words", most=5)
    shots = ask.number("amount", "Shots", 2, 6, step=2, why="They go in pairs.")
    return action, shots, ask.yes("aim", "Aim", default=False)


def reroll(ask):
    return ask.subset("dice", "Dice", DICE, least=1, most=2)


def test_a_form_asks_only_for_what_the_draft_so_far_needs():
    assert [option.key for option in fill(turn, {}).next.options] == ["shoot", "shout"]
    assert fill(turn, {"action": "shout"}).next.name == "words"
    assert fill(turn, {"action": "shoot"}).next.name == "amount"


def test_a_default_is_not_asked_but_can_be_changed():
    draft = {"action": "shoot", "amount": "4"}
    assert fill(turn, draft).result == ("shoot", 4, False)
    assert fill(turn, draft).draft == draft
    assert fill(turn, draft | {"aim": "Y"}).result == ("shoot", 4, True)


def test_typed_answers_become_keys_and_all_stays_all():
    progress = fill(turn, {"action": " SHOO", "amount": "All"})
    assert progress.result == ("shoot", 6, False)
    assert progress.draft == {"action": "shoot", "amount": "all"}


@pytest.mark.parametrize(
    ("draft", "cause"),
    [
        ({"action": "sprint"}, "Your legs are tied."),
        ({"action": "spr"}, "Your legs are tied."),
        ({"action": "s"}, "could be Shoot or Shout."),
        ({"action": "c:9"}, "cannot be chosen now"),
        ({"action": "shoot", "amount": "3"}, "2 to 6 in steps of 2, not “3”. They go in pairs."),
        ({"action": "shoot", "amount": "2.5"}, "not “2.5”"),
        ({"action": "shout", "words": "Charge"}, "1 to 5 characters, not 6"),
        ({"action": "shout", "words": "Hey", "amount": "2"}, "That takes no amount."),
    ],
)
def test_a_bad_answer_is_refused_with_its_cause(draft, cause):
    with refused(cause):
        fill(turn, draft)


def test_an_aged_draft_keeps_what_is_still_good_and_asks_again():
    progress = fill(turn, {"action": "shoot", "amount": "8"}, Filling.LENIENT)
    assert (progress.draft, progress.next.name) == ({"action": "shoot"}, "amount")


def test_automatic_filling_takes_first_options_but_nothing_illegal():
    assert fill(turn, {}, Filling.AUTOMATIC).result == ("shoot", 2, False)
    with refused("Your legs are tied."):
        fill(turn, {"action": "sprint"}, Filling.AUTOMATIC)


def test_one_possible_answer_is_not_asked_and_none_is_refused():
    only = fill(lambda ask: ask.choice("action", "Action", ACTIONS[1:]), {})
    assert (only.result, only.choiceless) == ("shout", True)
    assert not fill(lambda ask: ask.yes("aim", "Aim", default=True), {}).choiceless
    with refused("Your legs are tied."):
        fill(lambda ask: ask.choice("action", "Action", ACTIONS[2:]), {})


def test_a_subset_keeps_its_order_and_tells_equal_labels_apart():
    assert fill(reroll, {"dice": "5, a"}).result == ["third", "first"]
    assert fill(reroll, {"dice": "2, 2"}).result == ["first", "second"]


@pytest.mark.parametrize(("typed", "count"), [("", 0), ("a,b,c", 3)])
def test_a_subset_keeps_to_its_size(typed, count):
    with refused(f"Dice: choose 1 to 2, not {count}."):
        fill(reroll, {"dice": typed})


def test_a_second_action_has_its_own_fields():
    def twice(ask):
        return reroll(ask), reroll(ask.within("2", "Again"))

    asked = fill(twice, {"dice": "a"}).next
    assert (asked.name, asked.label) == ("2.dice", "Again: Dice")
    assert fill(twice, {"dice": "a", "2.dice": "c"}).result == (["first"], ["third"])


def test_a_refusal_suggests_only_what_is_legal_and_says_when_one_is_the_limit():
    options = [Option(key, key.title(), key) for key in ("punch", "kick")]
    options.append(Option("reload", "Reload", "reload", barred="Nothing is empty."))

    def form(ask):
        return ask.choice("action", "Action", options)

    with pytest.raises(Refusal, match=r"Choose from Punch or Kick\.$"):
        fill(form, {"action": "zzz"})
    with pytest.raises(Refusal, match="Only one action"):
        fill(form, {"action": "punch, kick"})


def test_an_option_answers_to_its_aliases():
    options = [Option("hold", "Hold", 1), Option("aside", "Set aside", 2, aliases=["pass"])]
    assert fill(lambda ask: ask.choice("action", "Action", options), {"action": "Pass"}).result == 2


def test_a_wide_range_lists_one_page_around_its_default_and_takes_the_rest_typed():
    def form(ask):
        return ask.number("bonus", "Bonus", -30, 30, default=2)

    (entry,) = fill(form, {}).entries
    assert [option.value for option in entry.field.options] == list(range(-10, 15))
    assert (entry.field.typed, fill(form, {"bonus": "-30"}).result) == (True, -30)
