"""The five examples of docs/powers.md, each built through Discord alone and then played."""

from tests.support.bot_harness import text


async def powers_of_a_new(harness, person, command, name, ruleset):
    editor = await harness.slash(person, command, name=name, ruleset=ruleset)
    return await harness.tap(person, "Powers", editor)


async def set_up(harness, ruleset, *npcs):
    """Alice's character, against each (name, options of /npc add)."""
    await harness.slash(harness.gm, "encounter start", ruleset=ruleset)
    await harness.slash(harness.alice, "encounter join")
    return [await harness.slash(harness.gm, "npc add", name=name, **more) for name, more in npcs]


async def act(harness, person, command, *faces, **options):
    """It must throw exactly those dice."""
    harness.dice.faces, state = list(faces), harness.dice.random.getstate()
    reply = await harness.slash(person, command, **options)
    assert not harness.dice.faces, text(reply)
    assert harness.dice.random.getstate() == state, text(harness.posts)
    return reply


async def test_a_healer(harness):
    gm, alice = harness.gm, harness.alice
    powers = await powers_of_a_new(harness, alice, "character create", "Ash", "runic-flux")
    made = await harness.edit(
        alice, powers, "Heal", name="Mend", healing="2", **{"uses a fight": "1"}
    )
    assert "One target heals 2 damage levels. It takes 1 action and has 1 use a fight." in text(
        made
    )

    await set_up(harness, "runic-flux", ("Bo", {"side": "Heroes"}), ("Orc", {}))
    await harness.slash(gm, "gm set", who="Bo", value="damage level", to="3")
    await act(harness, gm, "encounter begin", 5, 3, 1)
    await act(harness, alice, "declare", action="Mend", target="Bo")
    assert (await harness.combatant("Bo")).status.damage_level == 1
    assert "Mend: 0 uses left" in text(await harness.slash(alice, "encounter status"))


async def test_a_fireball(harness):
    gm, alice = harness.gm, harness.alice
    powers = await powers_of_a_new(harness, alice, "character create", "Ash", "aprpg")
    made = await harness.edit(
        alice, powers, "Blast", name="Fireball", harm="1d4", **{"harm if it fails": "1"}
    )
    assert "takes 1d4 Harm, unless it resists, in which case it takes 1 Harm." in text(made)
    await set_up(harness, "aprpg", ("Rat", {"count": 3}))
    await harness.slash(gm, "gm map", size="12x6")
    for who, square in (("Ash", "A3"), ("Rat 1", "F3"), ("Rat 2", "G4"), ("Rat 3", "H3")):
        await harness.slash(gm, "gm set", who=who, value="square", to=square)
    await act(harness, gm, "encounter begin")
    # The amount, then 7 and 8 against the 8 that resists.
    await act(harness, alice, "declare", 3, 3, 4, 4, 4, action="Fireball", target="F3")
    assert [(await harness.combatant(f"Rat {n}")).status.harm for n in (1, 2, 3)] == [3, 1, 0]


async def test_a_venomous_bite(harness):
    gm, alice = harness.gm, harness.alice
    editor = await harness.slash(gm, "prep create", name="Adder", ruleset="post-roll-post")
    presets = await harness.walk(gm, editor, "Weapons", "Bite", "Powers", "Bite")
    made = await harness.edit(gm, presets, "Poison", name="Venom", rounds="2")
    assert "When Bite hits, the target gains Poisoned (3 damage a round, 2 rounds)" in text(made)
    await harness.slash(alice, "character create", name="Ash", ruleset="post-roll-post")
    await set_up(harness, "post-roll-post", ("Adder", {"template": "Adder"}))
    await act(harness, gm, "encounter begin")
    await act(harness, gm, "gm skip")
    panel = await act(harness, gm, "declare", action="attack", target="Ash", using="Bite")
    panel = await harness.choose(gm, panel, "Nothing more")
    # A hit, a 2 to which the Bite adds 1, and a failed roll to resist.
    harness.dice.faces = [70, 2, 10]
    await harness.tap(gm, "Declare only", panel)
    await act(harness, gm, "resolve", text="Hiss.")
    for _ in range(2):
        await act(harness, gm, "gm skip")
    ash = await harness.combatant("Ash")
    assert "**Ash** takes 3 damage from Poisoned." in text(harness.posts)
    assert (ash.sheet.hit_points - ash.status.hit_points, ash.effects) == (2 + 1 + 3 + 3, [])


async def test_a_stun_that_is_shaken_off(harness):
    gm, alice = harness.gm, harness.alice
    powers = await powers_of_a_new(harness, alice, "character create", "Ash", "aprpg")
    changes = {"lasts": "no turn ends it", "shaking it off": "ordinary to shake off"}
    made = await harness.edit(alice, powers, "Stun", **changes)
    assert "gains Stunned (cannot act or react, until shaken off), unless it resists" in text(made)
    await set_up(harness, "aprpg", ("Goon", {}))
    await act(harness, gm, "encounter begin")
    # It needs 8 on 2d6: 2 to resist, then 7 and 8 after its two lost turns.
    await act(harness, alice, "declare", 1, 1, 3, 4, action="Stun", target="Goon")
    assert await harness.waiting() == [("Ash", "declare")]
    await act(harness, alice, "declare", 4, 4, action="wait")
    assert (await harness.combatant("Goon")).effects == []
    await act(harness, alice, "declare", action="wait")
    assert await harness.waiting() == [("Goon", "declare")]


async def test_a_boss_that_regenerates_in_secret_and_recharges_its_breath(harness):
    gm, alice = harness.gm, harness.alice
    await harness.slash(alice, "character create", name="Ash", ruleset="aprpg")
    (added,) = await set_up(harness, "aprpg", ("Wyrm", {}))
    powers = await harness.walk(gm, added, "Edit sheet", "Powers")
    made = await harness.edit(gm, powers, "Regenerate", secret="yes")
    assert "starts each fight with Regenerating (heals 1 Harm a round, secret)." in text(made)
    powers = await harness.tap(gm, "Back to powers", made)
    made = await harness.edit(gm, powers, "Blast", name="Breath", **{"rounds to recharge": "2"})
    assert "works once every 2 rounds." in text(made)
    await act(harness, gm, "encounter begin")
    await act(harness, alice, "declare", action="attack", target="Wyrm")
    await act(harness, alice, "roll", 4, 4)
    await act(harness, gm, "declare", 1, 1, action="Breath", target="Ash")
    await act(harness, alice, "declare", action="wait")
    early = await act(harness, gm, "declare", action="Breath", target="Ash")
    assert "Breath is recharging until round 3." in text(early)
    told = await act(harness, gm, "declare", action="wait")
    assert "**Wyrm** heals 1 Harm from Regenerating." in text(told)
    await act(harness, alice, "declare", action="wait")
    await act(harness, gm, "declare", 6, 6, action="Breath", target="Ash")
    # The exchange cost each 2. One breath of two caught Ash, and two rounds healed the Wyrm.
    assert [(await harness.combatant(name)).status.harm for name in ("Ash", "Wyrm")] == [4, 0]
    seen = text(harness.posts) + text(await harness.slash(alice, "encounter status"))
    assert "Breath ready in round 5" in seen
    assert "Regenerat" not in seen
    assert "heals" not in seen


async def test_changing_between_an_attack_and_a_heal_changes_the_side_aimed_at(harness):
    gm, alice = harness.gm, harness.alice
    powers = await powers_of_a_new(harness, alice, "character create", "Ash", "flamepunk")
    await harness.edit(alice, powers, "Heal", name="Mend")
    await set_up(harness, "flamepunk", ("Bo", {"side": "Heroes"}), ("Orc", {}))
    await harness.slash(gm, "gm set", who="Bo", value="wounds", to="-1")
    await harness.slash(gm, "encounter begin")
    panel = await harness.slash(alice, "declare")
    assert "attacks **Orc**" in text(panel)
    panel = await harness.change(alice, panel, "Action", "Mend")
    assert "uses Mend on **Bo**" in text(panel)
    chosen = await harness.change(alice, panel, "Target", "Orc")
    assert "uses Mend on **Orc**" in text(chosen)
    panel = await harness.change(alice, chosen, "Target", "Bo")
    assert "Target: **Orc**" in text(await harness.change(alice, panel, "Action", "Attack"))
