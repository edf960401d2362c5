import pytest

from rules.core.engine.waits import blocking_waits
from tests.support.bot_harness import buttons, captions, menu, text

KICK = "I kick the crates ||onto Capstan||."


async def first_players_turn(harness, game):
    await harness.start(game, players=1)
    while not (wait := blocking_waits((await harness.load_fight()).fight)[0]).player:
        await harness.slash(harness.gm, "gm skip")
    return wait


async def kick(harness, **options):
    await first_players_turn(harness, "aprpg")
    await harness.slash(harness.alice, "declare", action="other", text=KICK, **options)


async def harms(harness):
    return [(await harness.combatant(name)).status.harm for name in ("Odile Marsh", "Capstan")]


async def succeed(harness):
    harness.dice.faces = [6, 6]
    await harness.slash(harness.alice, "roll")
    await harness.tap(harness.alice, "Keep the roll")


async def test_the_player_is_asked_whom_and_the_gm_sees_the_words_and_every_value(harness):
    await first_players_turn(harness, "aprpg")
    asked = await harness.slash(harness.alice, "declare", action="other")
    assert "### Aimed at whom?" in text(asked)
    aimed = await harness.choose(harness.alice, asked, "Capstan")
    box = await harness.tap(harness.alice, "Describe what you try", aimed)
    assert [part["label"] for part in box.modal["components"]] == ["Describe what you try"]
    await harness.tap(harness.alice, "Declare only", await harness.write(harness.alice, box, KICK))
    assert buttons(harness.posts[-1]) == ["Rule", "Catch me up"]

    panel = await harness.choose(harness.gm, await harness.tap(harness.gm, "Rule"), "Damage")
    assert f"> {KICK}" in text(panel)
    assert {
        "Skill: Strong",
        "Difficulty: Ordinary",
        "Result: Damage",
        "On whom: Capstan",
        "How much damage: 1 Harm",
        "Price on 9 or less: No Harm",
    } <= set(captions(panel))
    panel = await harness.change(harness.gm, panel, "How much damage", "3 Harm")
    panel = await harness.change(harness.gm, panel, "Difficulty", "Harder, −2 to the roll")
    assert "On a success, **Capstan** takes 3 Harm." in text(panel)
    # Strong +2 and the −2 leave 2d6 to reach 7: 21 ways in 36.
    assert "Works 6 times in 10" in text(panel)
    await harness.tap(harness.gm, "Confirm", panel)
    await succeed(harness)
    assert await harms(harness) == [0, 3]


async def test_damage_that_was_aimed_at_nobody_never_falls_to_the_doer_unasked(harness):
    await kick(harness)
    panel = await harness.choose(harness.gm, await harness.tap(harness.gm, "Rule"), "Damage")
    assert "### On whom?" in text(panel)
    assert "Confirm" not in buttons(panel)
    await harness.walk(harness.gm, panel, "Capstan", "Confirm")
    await succeed(harness)
    assert await harms(harness) == [0, 1]


async def test_a_typed_ruling_first_shows_the_declaration_and_the_values_not_typed(harness):
    await kick(harness, target="Capstan")
    await harness.slash(harness.alice, "say", text="Hurry up!")
    panel = await harness.slash(harness.gm, "react", choice="nothing")
    assert (KICK in text(panel), "Hurry up!" in text(panel)) == (True, False)
    assert "Difficulty: Ordinary" in captions(panel)
    assert await harness.waiting() == [("Odile Marsh", "ruling")]


async def test_healing_and_an_effect_are_asked_in_their_own_words(harness):
    await kick(harness, target="Odile")
    panel = await harness.choose(harness.gm, await harness.tap(harness.gm, "Rule"), "Healing")
    assert "**Odile Marsh** heals 1 Harm." in text(panel)
    amounts = await harness.choose(harness.gm, panel, "How much healing")
    assert (len(menu(amounts)), buttons(amounts)) == (12, ["Type it", "Back", "Start over"])
    box = await harness.tap(harness.gm, "Type it", amounts)
    panel = await harness.write(harness.gm, box, "40")
    assert "heals 40 Harm." in text(panel)

    naming = await harness.choose(harness.gm, panel, "An effect")
    box = await harness.tap(harness.gm, "Type it", naming)
    panel = await harness.write(harness.gm, box, "Braced")
    assert "gets Braced (until their next turn ends)." in text(panel)
    panel = await harness.change(harness.gm, panel, "How long", "2 rounds")
    panel = await harness.change(harness.gm, panel, "To their rolls", "+1")
    assert "gets Braced (+1, 2 rounds)." in text(panel)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "options", "then"),
    [
        ("flamepunk", {"amount": 3}, ()),
        ("runic-flux", {"using": "Strength"}, ()),
        ("post-roll-post", {}, ("Defend", "Declare and roll")),
    ],
)
async def test_each_games_ruling_opens_whole_with_the_target_filled_in(
    harness, game, options, then
):
    wait = await first_players_turn(harness, game)
    foe = wait.view.opponents(wait.subject)[0].name
    declared = await harness.slash(
        harness.alice, "declare", action="other", target=foe, text=KICK, roll=True, **options
    )
    await harness.walk(harness.alice, declared, *then)
    panel = await harness.choose(harness.gm, await harness.tap(harness.gm, "Rule"), "Damage")
    assert f"> {KICK}" in text(panel)
    assert f"On a success, **{foe}** takes 1 " in text(panel)
    assert "🎯 Works" in text(panel)
    assert {f"On whom: {foe}", "Confirm"} <= set(captions(panel))
