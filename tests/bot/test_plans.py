"""/plan and /odds. In Brawl, Alice's Barkeep is up, then Bob's Cook, then two Regulars."""

from tests.support.venue import buttons, text

PUNCH = {"action": "punch", "target": "Regular 1"}


async def alice_waits(venue, *faces):
    venue.dice.faces = list(faces)
    return await venue.slash(venue.alice, "declare", action="wait")


async def undo(venue):
    await venue.tap(venue.gm, "Undo 1 step", await venue.slash(venue.gm, "gm undo"))


async def test_a_plan_by_taps_stays_private_and_runs_with_its_second_post(venue):
    await venue.brawl()
    bob, before = venue.bob, text(venue.posts)
    panel = await venue.walk(bob, await venue.slash(bob, "plan"), "Punch", "Regular 1")
    panel = await venue.write(bob, await venue.tap(bob, "Add prose", panel), "Ladle up.")
    panel = await venue.walk(bob, panel, "Fallback target", "Regular 2")
    card = await venue.tap(bob, "Save the plan", panel)
    card = await venue.write(bob, await venue.tap(bob, "If it hits…", card), "Clang.")
    card = await venue.write(bob, await venue.tap(bob, "If it misses…", card), "Whoosh.")
    assert card.response.ephemeral
    assert all(words in text(card) for words in ("Ladle up.", "Clang.", "Whoosh.", "Regular 2"))
    assert text(venue.posts) == before
    assert "private" in text(await venue.slash(venue.gm, "plan", character="Cook"))
    assert "not by you" in text(await venue.slash(venue.alice, "plan", character="Cook"))

    await venue.restart()
    await venue.slash(venue.gm, "npc remove", who="Regular 1")
    assert "Ladle up." in text(await venue.slash(bob, "plan"))
    await alice_waits(venue, 2)
    told = text(venue.posts)
    assert told.index("Ladle up.") < told.index("**Cook** hits **Regular 2**") < told.index("Clang")
    assert "**Cook**: as planned." in told
    assert "Whoosh" not in told
    assert await venue.waiting() == [("Regular 2", "declare")]


async def test_a_stale_plan_says_why_and_opens_the_turn_with_its_words(venue):
    await venue.brawl()
    await venue.slash(venue.bob, "plan", **PUNCH, text="Ladle up.", on_hit="Clang.", stop_if="hurt")
    await venue.slash(venue.gm, "gm set", who="Cook", value="grit", to="1")
    assert "it would not run" in text(await venue.slash(venue.bob, "plan"))
    await alice_waits(venue)
    assert await venue.waiting() == [("Cook", "declare")]
    gms_panel = await venue.slash(venue.gm, "declare", character="Cook")
    for secret in ("Ladle", "hurt since"):
        assert secret not in text(venue.posts) + text(gms_panel)

    panel = await venue.tap(venue.bob, "Declare")
    assert "Your plan did not run. **Cook** has been hurt since." in text(panel)
    assert "Whom: **Regular 1**\n> Ladle up." in text(panel)
    await venue.write(venue.bob, await venue.tap(venue.bob, "Edit prose", panel), "Ladle down.")
    receipt = await venue.tap(venue.bob, "Declare and roll", await venue.tap(venue.bob, "Declare"))
    assert "Ladle down." in text(venue.posts)
    assert "not lost:\nClang." in text(receipt)
    assert "Plan my next turn" in buttons(receipt)


async def test_a_plan_outlasts_a_turn_that_the_gm_takes_for_its_player(venue):
    await venue.brawl()
    await venue.slash(venue.bob, "plan", **PUNCH, text="Ladle up.")
    await venue.slash(venue.gm, "npc remove", who="Regular 1")
    await alice_waits(venue)
    receipt = await venue.slash(venue.gm, "declare", action="wait", character="Cook")
    assert "Ladle" not in text(receipt)
    card = await venue.slash(venue.bob, "plan")
    assert "The GM took that turn for you." in text(card)
    assert "not lost:\nLadle up." in text(await venue.tap(venue.bob, "Drop", card))
    assert "Punch" in buttons(await venue.slash(venue.bob, "plan"))


async def test_undo_takes_back_the_whole_chain_and_does_not_set_it_off_again(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "npc tactics", attack="nearest")
    await venue.slash(venue.bob, "plan", **PUNCH, text="Ladle up.")
    await alice_waits(venue, 6, 6, 6)
    assert (await venue.combatant("Barkeep")).status.grit == 2
    await venue.slash(venue.bob, "plan", action="wait", text="A breather.")
    await undo(venue)
    assert await venue.waiting() == [("Barkeep", "declare")]
    assert (await venue.combatant("Barkeep")).status.grit == 4
    assert (await venue.combatant("Regular 1")).status.grit == 2

    await alice_waits(venue)
    assert await venue.waiting() == [("Cook", "declare")]
    panel = await venue.tap(venue.bob, "Declare")
    assert "The GM took that turn back." in text(panel)
    assert "> Ladle up." in text(panel)
    venue.dice.faces = [1, 1, 1]
    await venue.tap(venue.bob, "Declare and roll", panel)
    assert "A breather." in text(await venue.slash(venue.bob, "plan"))


async def test_a_plan_for_two_turns_posts_its_words_once_and_then_asks(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "npc tactics", attack="nearest")
    receipt = await venue.slash(venue.bob, "plan", **PUNCH, text="Ladle up.", turns=2)
    assert "Turns to keep it up: **2**" in text(receipt)
    for _ in range(3):
        await alice_waits(venue, 1, 1, 1)
    assert text(venue.posts).count("**Cook**: as planned.") == 2
    assert text(venue.posts).count("Ladle up.") == 1
    assert await venue.waiting() == [("Cook", "declare")]


async def test_planning_from_the_receipt_when_up_and_for_an_npc(venue):
    await venue.brawl()
    panel = await venue.tap(venue.alice, "Plan my next turn", await alice_waits(venue))
    await venue.walk(venue.alice, panel, "Same as last turn", "Save the plan")
    await venue.slash(venue.gm, "plan", character="Regular 1", action="wait", text="He sways.")
    assert "Played at once" in text(await venue.slash(venue.bob, "plan", action="wait"))
    assert "He sways." in text(venue.posts)
    assert await venue.waiting() == [("Regular 2", "declare")]
    await venue.slash(venue.gm, "declare", action="wait")
    assert await venue.waiting() == [("Cook", "declare")]


async def test_a_plan_that_is_refused_or_replaced_hands_its_words_back(venue):
    await venue.brawl()
    bob = venue.bob
    refused = await venue.slash(bob, "plan", action="punch", target="Ghost", text="Boo.")
    assert "no target called “Ghost”" in text(refused)
    assert "not lost:\nBoo." in text(refused)
    assert "not lost:\nClang." in text(await venue.slash(bob, "plan", on_hit="Clang."))
    await venue.slash(bob, "plan", **PUNCH, text="Ladle up.")
    amended = text(await venue.slash(bob, "plan", fallback="nearest", on_miss="Whoosh."))
    assert all(words in amended for words in ("Ladle up.", "Whoosh.", "The nearest foe"))
    card, handed_back = text(await venue.slash(bob, "plan", action="wait")).split("not lost:\n")
    assert handed_back == "Ladle up.\n\nWhoosh."
    assert "Ladle" not in card
    assert "Whoosh" not in card


async def test_odds_before_the_turn_comes_change_nothing_and_lead_to_a_plan(venue):
    await venue.slash(venue.gm, "encounter start", ruleset="flamepunk")
    await venue.slash(venue.gm, "npc add", name="Mook")
    await venue.slash(venue.gm, "npc add", name="Lurker", hidden=True)
    await venue.slash(venue.alice, "encounter join")
    version = (await venue.sitting()).version
    attack = {"action": "attack", "amount": 2}
    panel = await venue.slash(venue.alice, "odds", target="Mook", **attack)
    assert panel.response.ephemeral
    # Unarmed, a die hits on 5 or 6, so two dice both miss 4 times in 9.
    assert "Hit **55.6%**" in text(panel)
    assert (await venue.sitting()).version == version
    assert await venue.suggestions(venue.alice, "odds", "target", "lur", **attack) == []
    lurker = await venue.slash(venue.alice, "odds", target="Lurker", **attack)
    assert "no target called “Lurker”" in text(lurker)
    assert "Lurker" not in text(await venue.slash(venue.alice, "odds", character="Lurk"))
    assert "not by you" in text(await venue.slash(venue.alice, "odds", character="Mook"))
    card = await venue.walk(venue.alice, panel, "Plan this…", "Save the plan")
    assert "Dice to roll: **2**" in text(card)


async def test_odds_by_panel_on_ones_turn_lead_to_the_declaration(venue):
    await venue.brawl()
    panel = await venue.walk(venue.alice, await venue.slash(venue.alice, "odds"), "Wait")
    assert "no odds to give" in text(panel)
    await venue.walk(venue.alice, panel, "Declare this…", "Declare only")
    assert await venue.waiting() == [("Cook", "declare")]


async def test_an_owner_s_plan_and_orders_wait_while_another_plays_the_character(venue):
    await venue.brawl()
    await venue.slash(venue.bob, "plan", **PUNCH, text="Ladle up.")
    await venue.walk(venue.bob, await venue.slash(venue.bob, "orders"), "Roll for me", "yes")
    for way_back in (lambda: venue.slash(venue.bob, "encounter reclaim"), lambda: undo(venue)):
        await venue.slash(venue.gm, "gm reassign", who="Cook", to=venue.carol)
        assert "Ladle" not in text(await venue.slash(venue.carol, "plan"))
        assert "Roll for me: **no**" in text(await venue.slash(venue.carol, "orders"))
        await way_back()
        assert "Ladle up." in text(await venue.slash(venue.bob, "plan"))
        assert "Roll for me: **yes**" in text(await venue.slash(venue.bob, "orders"))


async def test_a_plan_finished_in_the_panel_keeps_its_typed_posts_and_returns_the_old(venue):
    await venue.brawl()
    await venue.slash(venue.bob, "plan", action="wait", text="Old first.", on_miss="Old miss.")
    panel = await venue.slash(venue.bob, "plan", action="punch", text="New.", on_hit="Clang.")
    reply = await venue.walk(venue.bob, panel, "Regular 1", "Back", "Regular 2", "Save the plan")
    assert "Old first.\n\nOld miss." in text(reply)
    plan = (await venue.sitting()).desk.automations.by_combatant[4].plan
    assert plan.words == ["New.", "Clang."]
