from tests.bot.cogs.gm.test_rulings import first_players_turn
from tests.bot.cogs.play.test_orders import ambush, strike
from tests.support.bot_harness import buttons, captions, text


async def test_a_reactions_panel_speaks_of_being_hit_in_one_line(harness):
    await ambush(harness)
    await strike(harness)
    panel = await harness.choose(harness.alice, await harness.tap(harness.alice, "More…"), "Evade")
    (odds,) = [line for line in text(panel).splitlines() if "🎯" in line]
    assert odds.startswith("🎯 You get hit ")
    assert "You react with Evade. Your later rolls this round take −3." in text(panel)


async def test_invoking_is_one_screen_that_names_each_trait(harness):
    await first_players_turn(harness, "aprpg")
    harness.dice.faces = [3, 4]
    await harness.slash(
        harness.alice, "declare", action="attack", target="Capstan", using="Sword", roll=True
    )
    assert "rolled 9, and may invoke Fencing Master or Proud." in text(harness.posts[-1])
    assert buttons(harness.posts[-1])[:2] == ["Keep the roll", "Invoke…"]
    panel = await harness.tap(harness.alice, "Invoke…")
    assert captions(panel)[:3] == ["Fencing Master: Not invoked", "Proud: Not invoked", "Confirm"]

    panel = await harness.change(harness.alice, panel, "Proud", "+1 to the roll")
    assert "Free option: Hit 'em Where it Hurts" in captions(panel)
    assert (
        "You invoke Proud for +1, and get Hit 'em Where it Hurts free. "
        "With a roll of 10 you deal 3 Harm and take no Harm."
    ) in text(panel)
    await harness.tap(harness.alice, "Confirm", panel)
    assert (await harness.combatant("Capstan")).status.harm == 3
