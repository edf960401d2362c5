"""/plan and /odds. In Brawl, Alice's Barkeep is up, then Bob's Cook, then two Regulars."""

from tests.support.bot_harness import buttons, text

PUNCH = {"action": "punch", "target": "Regular 1"}


async def alice_waits(harness, *faces):
    harness.dice.faces = list(faces)
    return await harness.slash(harness.alice, "declare", action="wait")


async def undo(harness):
    await harness.tap(harness.gm, "Undo 1 step", await harness.slash(harness.gm, "gm undo"))


async def test_a_plan_by_taps_stays_private_and_runs_with_its_second_post(harness):
    await harness.brawl()
    bob, before = harness.bob, text(harness.posts)
    panel = await harness.walk(bob, await harness.slash(bob, "plan"), "Punch", "Regular 1")
    panel = await harness.write(bob, await harness.tap(bob, "Add prose", panel), "Ladle up.")
    panel = await harness.walk(bob, panel, "Fallback target", "Regular 2")
    card = await harness.tap(bob, "Save the plan", panel)
    card = await harness.write(bob, await harness.tap(bob, "If it hits…", card), "Clang.")
    card = await harness.write(bob, await harness.tap(bob, "If it misses…", card), "Whoosh.")
    assert card.response.ephemeral
    assert all(words in text(card) for words in ("Ladle up.", "Clang.", "Whoosh.", "Regular 2"))
    assert text(harness.posts) == before
    assert "private" in text(await harness.slash(harness.gm, "plan", character="Cook"))
    assert "not by you" in text(await harness.slash(harness.alice, "plan", character="Cook"))

    await harness.restart()
    await harness.slash(harness.gm, "npc remove", who="Regular 1")
    assert "Ladle up." in text(await harness.slash(bob, "plan"))
    await alice_waits(harness, 2)
    told = text(harness.posts)
    assert told.index("Ladle up.") < told.index("**Cook** hits **Regular 2**") < told.index("Clang")
    assert "Cook acts as planned." in told
    assert "Whoosh" not in told
    assert await harness.waiting() == [("Regular 2", "declare")]


async def test_a_stale_plan_says_why_and_opens_the_turn_with_its_words(harness):
    await harness.brawl()
    await harness.slash(
        harness.bob, "plan", **PUNCH, text="Ladle up.", on_hit="Clang.", stop_if="hurt"
    )
    await harness.slash(harness.gm, "gm set", who="Cook", value="grit", to="1")
    assert "it would not run" in text(await harness.slash(harness.bob, "plan"))
    await alice_waits(harness)
    assert await harness.waiting() == [("Cook", "declare")]
    gms_panel = await harness.slash(harness.gm, "declare", character="Cook")
    for secret in ("Ladle", "hurt since"):
        assert secret not in text(harness.posts) + text(gms_panel)

    panel = await harness.tap(harness.bob, "Declare")
    assert "Your plan did not run. **Cook** has been hurt since." in text(panel)
    assert "Whom: **Regular 1**\n> Ladle up." in text(panel)
    await harness.write(
        harness.bob, await harness.tap(harness.bob, "Edit prose", panel), "Ladle down."
    )
    receipt = await harness.tap(
        harness.bob, "Declare and act", await harness.tap(harness.bob, "Declare")
    )
    assert "Ladle down." in text(harness.posts)
    assert "not lost:\nClang." in text(receipt)
    assert "Plan my next turn" in buttons(receipt)


async def test_a_plan_outlasts_a_turn_that_the_gm_takes_for_its_player(harness):
    await harness.brawl()
    await harness.slash(harness.bob, "plan", **PUNCH, text="Ladle up.")
    await harness.slash(harness.gm, "npc remove", who="Regular 1")
    await alice_waits(harness)
    receipt = await harness.slash(harness.gm, "declare", action="wait", character="Cook")
    assert "Ladle" not in text(receipt)
    card = await harness.slash(harness.bob, "plan")
    assert "The GM took that turn for you." in text(card)
    assert "not lost:\nLadle up." in text(await harness.tap(harness.bob, "Drop", card))
    assert "Punch" in buttons(await harness.slash(harness.bob, "plan"))


async def test_undo_takes_back_the_whole_chain_and_does_not_set_it_off_again(harness):
    await harness.brawl()
    await harness.slash(harness.gm, "npc tactics", attack="nearest")
    await harness.slash(harness.bob, "plan", **PUNCH, text="Ladle up.")
    await alice_waits(harness, 6, 6, 6)
    assert (await harness.combatant("Barkeep")).status.grit == 2
    await harness.slash(harness.bob, "plan", action="wait", text="A breather.")
    await undo(harness)
    assert await harness.waiting() == [("Barkeep", "declare")]
    assert (await harness.combatant("Barkeep")).status.grit == 4
    assert (await harness.combatant("Regular 1")).status.grit == 2

    await alice_waits(harness)
    assert await harness.waiting() == [("Cook", "declare")]
    panel = await harness.tap(harness.bob, "Declare")
    assert "The GM took that turn back." in text(panel)
    assert "> Ladle up." in text(panel)
    harness.dice.faces = [1, 1, 1]
    await harness.tap(harness.bob, "Declare and act", panel)
    assert "A breather." in text(await harness.slash(harness.bob, "plan"))


async def test_a_plan_for_two_turns_posts_its_words_once_and_then_asks(harness):
    await harness.brawl()
    await harness.slash(harness.gm, "npc tactics", attack="nearest")
    receipt = await harness.slash(harness.bob, "plan", **PUNCH, text="Ladle up.", turns=2)
    assert "Turns to keep it up: **2**" in text(receipt)
    for _ in range(3):
        await alice_waits(harness, 1, 1, 1)
    assert text(harness.posts).count("Cook acts as planned.") == 2
    assert text(harness.posts).count("Ladle up.") == 1
    assert await harness.waiting() == [("Cook", "declare")]


async def test_planning_from_the_receipt_when_up_and_for_an_npc(harness):
    await harness.brawl()
    panel = await harness.tap(harness.alice, "Plan my next turn", await alice_waits(harness))
    await harness.walk(harness.alice, panel, "Same as last turn", "Save the plan")
    await harness.slash(harness.gm, "plan", character="Regular 1", action="wait", text="He sways.")
    assert "Played at once" in text(await harness.slash(harness.bob, "plan", action="wait"))
    assert "He sways." in text(harness.posts)
    assert await harness.waiting() == [("Regular 2", "declare")]
    await harness.slash(harness.gm, "declare", action="wait")
    assert await harness.waiting() == [("Cook", "declare")]


async def test_a_plan_that_is_refused_or_replaced_hands_its_words_back(harness):
    await harness.brawl()
    bob = harness.bob
    refused = await harness.slash(bob, "plan", action="punch", target="Ghost", text="Boo.")
    assert "no target called “Ghost”" in text(refused)
    assert "not lost:\nBoo." in text(refused)
    assert "not lost:\nClang." in text(await harness.slash(bob, "plan", on_hit="Clang."))
    await harness.slash(bob, "plan", **PUNCH, text="Ladle up.")
    amended = text(await harness.slash(bob, "plan", fallback="nearest", on_miss="Whoosh."))
    assert all(words in amended for words in ("Ladle up.", "Whoosh.", "The nearest foe"))
    card, handed_back = text(await harness.slash(bob, "plan", action="wait")).split("not lost:\n")
    assert handed_back == "Ladle up.\n\nWhoosh."
    assert "Ladle" not in card
    assert "Whoosh" not in card


async def test_odds_before_the_turn_comes_change_nothing_and_lead_to_a_plan(harness):
    await harness.slash(harness.gm, "encounter start", ruleset="flamepunk")
    await harness.slash(harness.gm, "npc add", name="Mook")
    await harness.slash(harness.gm, "npc add", name="Lurker", hidden=True)
    await harness.slash(harness.alice, "encounter join")
    version = (await harness.load_fight()).version
    attack = {"action": "attack", "amount": 2}
    panel = await harness.slash(harness.alice, "odds", target="Mook", **attack)
    assert panel.response.ephemeral
    # Unarmed, a die hits on 5 or 6, so two dice both miss 4 times in 9.
    assert "Hit **55.6%**" in text(panel)
    assert (await harness.load_fight()).version == version
    assert await harness.suggestions(harness.alice, "odds", "target", "lur", **attack) == []
    lurker = await harness.slash(harness.alice, "odds", target="Lurker", **attack)
    assert "no target called “Lurker”" in text(lurker)
    assert "Lurker" not in text(await harness.slash(harness.alice, "odds", character="Lurk"))
    assert "not by you" in text(await harness.slash(harness.alice, "odds", character="Mook"))
    card = await harness.walk(harness.alice, panel, "Plan this…", "Save the plan")
    assert "Dice to roll: **2**" in text(card)


async def test_odds_by_panel_on_ones_turn_lead_to_the_declaration(harness):
    await harness.brawl()
    panel = await harness.walk(harness.alice, await harness.slash(harness.alice, "odds"), "Wait")
    assert "no odds to give" in text(panel)
    await harness.walk(harness.alice, panel, "Declare this…", "Declare only")
    assert await harness.waiting() == [("Cook", "declare")]


async def test_an_owner_s_plan_and_orders_wait_while_another_plays_the_character(harness):
    await harness.brawl()
    await harness.slash(harness.bob, "plan", **PUNCH, text="Ladle up.")
    await harness.walk(
        harness.bob, await harness.slash(harness.bob, "orders"), "Roll for me", "yes"
    )
    for way_back in (
        lambda: harness.slash(harness.bob, "encounter reclaim"),
        lambda: undo(harness),
    ):
        await harness.slash(harness.gm, "gm reassign", who="Cook", to=harness.carol)
        assert "Ladle" not in text(await harness.slash(harness.carol, "plan"))
        assert "Roll for me: **no**" in text(await harness.slash(harness.carol, "orders"))
        await way_back()
        assert "Ladle up." in text(await harness.slash(harness.bob, "plan"))
        assert "Roll for me: **yes**" in text(await harness.slash(harness.bob, "orders"))


async def test_a_plan_finished_in_the_panel_keeps_its_typed_posts_and_returns_the_old(harness):
    await harness.brawl()
    await harness.slash(harness.bob, "plan", action="wait", text="Old first.", on_miss="Old miss.")
    panel = await harness.slash(harness.bob, "plan", action="punch", text="New.", on_hit="Clang.")
    reply = await harness.walk(harness.bob, panel, "Regular 1", "Regular 2", "Save the plan")
    assert "Old first.\n\nOld miss." in text(reply)
    plan = (await harness.load_fight()).bookkeeping.automations.by_combatant[4].plan
    assert plan.words == ["New.", "Clang."]


async def test_a_new_target_changes_nothing_else_in_a_plan(harness):
    await harness.brawl()
    terms = {"turns": 3, "fallback": "nearest", "stop_if": "hurt", "on_hit": "Clang."}
    whole = await harness.slash(harness.bob, "plan", action="punch", target="Regular 1", **terms)
    changed = await harness.slash(harness.bob, "plan", target="Regular 2")
    assert text(changed) == text(whole).replace("Regular 1", "Regular 2")


async def test_a_new_target_is_also_the_one_that_a_plan_moves_toward(harness):
    await harness.start("post-roll-post", players=1, begin=False)
    panel = await harness.slash(harness.alice, "plan", action="move", target="toward Wrecker Joss")
    await harness.walk(harness.alice, panel, "Nothing more", "Save the plan")
    changed = await harness.slash(harness.alice, "plan", target="maud")
    assert "Toward Wrecker Maud" in text(changed)


async def test_a_change_that_makes_part_of_a_plan_moot_is_shown_before_it_is_saved(harness):
    await harness.start("runic-flux", begin=False)
    alice = harness.alice
    panel = await harness.slash(alice, "plan", action="combo", target="Wren", using="Spark")
    assert "Spark" in text(panel)
    panel = await harness.slash(alice, "plan", target="Kohaku")
    assert "Save the plan" in buttons(panel)
    assert "Spark" not in text(panel)
