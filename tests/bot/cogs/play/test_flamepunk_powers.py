"""The five examples of docs/powers.md in Flamepunk, where a round has many turns."""

import pytest

from tests.bot.cogs.play.test_powers import act, powers_of_a_new, set_up
from tests.support.bot_harness import text


@pytest.mark.slow
async def test_the_five_examples_in_one_fight(harness):
    gm, alice = harness.gm, harness.alice

    async def make(person, powers, preset, **boxes):
        made = await harness.edit(person, powers, preset, **boxes)
        return await harness.tap(person, "Back to powers", made)

    async def lost(name):
        who = await harness.combatant(name)
        return who.sheet.full_wounds - who.status.wounds

    powers = await powers_of_a_new(harness, alice, "character create", "Ash", "flamepunk")
    powers = await make(alice, powers, "Heal", name="Mend")
    powers = await make(alice, powers, "Blast", name="Fireball", **{"harm if it fails": "0"})
    shaken = {"lasts": "no turn ends it", "shaking it off": "ordinary to shake off"}
    await make(alice, powers, "Stun", **shaken)
    (added,) = await set_up(harness, "flamepunk", ("Wyrm", {}))
    editor = await harness.walk(gm, added, "Edit sheet", "Weapons")
    bite = await harness.edit(gm, editor, "One of your own…", name="Bite")
    powers = await harness.walk(gm, bite, "Back", "Powers")
    powers = await make(gm, powers, "Regenerate", secret="yes")
    powers = await make(gm, powers, "Blast", name="Breath", **{"rounds to recharge": "2"})
    await make(gm, await harness.walk(gm, powers, "Bite"), "Poison", name="Venom", rounds="2")
    await harness.slash(gm, "gm set", who="Wyrm", value="sheet focus", to="6")
    await act(harness, gm, "encounter begin")

    # Each has 6 dice, then 3 a round. Each resists with 3 dice, on a 5 or a 6.
    await act(harness, alice, "declare", 1, 1, 1, action="Fireball", target="Wyrm")
    await act(harness, gm, "declare", 1, 1, 1, action="Breath", target="Ash")
    await act(harness, alice, "declare", 1, 1, 1, 2, 2, 2, action="Stun", target="Wyrm")
    assert (await lost("Wyrm"), await lost("Ash")) == (4 - 2, 4)
    await act(harness, alice, "declare", 1, 1, 5, action="Mend", target="Ash")
    assert (await lost("Wyrm"), await lost("Ash")) == (0, 0)
    await act(harness, alice, "declare", action="set-aside", amount=3)
    await act(harness, gm, "declare", action="attack", target="Ash", using="Bite", amount=3)
    await act(harness, gm, "roll", 1, 1, 6, 1, 1, 1)
    assert "**Ash** takes 2 damage from Poisoned." in text(harness.posts)
    assert "Regenerat" not in text(harness.posts)
