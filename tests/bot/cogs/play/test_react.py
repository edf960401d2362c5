from tests.support.bot_harness import text


async def ann_holds_and_the_orc_is_up(harness):
    await harness.slash(harness.gm, "encounter start", ruleset="runic-flux", sample=True)
    await harness.slash(harness.gm, "npc remove", who="NPCs")
    await harness.slash(harness.gm, "npc add", name="Orc")
    await harness.slash(harness.alice, "encounter join")
    harness.dice.faces = [5] * 40
    await harness.slash(harness.gm, "encounter begin")
    await harness.slash(harness.alice, "declare", action="hold", target="Orc")
    assert await harness.waiting() == [("Orc", "declare")]


async def test_react_waits_for_a_question_and_then_answers_that_one(harness):
    await ann_holds_and_the_orc_is_up(harness)
    early = await harness.slash(harness.alice, "react", choice="attack")
    assert "nothing to react to yet" in text(early)
    await harness.slash(harness.gm, "declare", action="attack", roll=True)
    assert "Jump in?" in text(harness.posts)
    await harness.slash(harness.alice, "react", choice="no")
    assert "keeps holding" in text(harness.posts)
    assert not (await harness.load_fight()).fight.state.rash


async def test_one_button_jumps_in_and_one_declines(harness):
    await ann_holds_and_the_orc_is_up(harness)
    await harness.slash(harness.gm, "declare", action="attack", roll=True)
    assert "Orc" in text(await harness.tap(harness.alice, "Jump in"))
    assert "keeps holding" not in text(harness.posts)
    await harness.tap(harness.alice, "Keep holding")
    assert [kind for _, kind in await harness.waiting()] == ["react"]


async def test_react_joins_a_combo(harness):
    await harness.slash(harness.gm, "encounter start", ruleset="runic-flux", sample=True)
    await harness.slash(harness.gm, "npc remove", who="NPCs")
    await harness.slash(harness.gm, "npc add", name="Orc")
    for player in (harness.alice, harness.bob, harness.carol):
        await harness.slash(player, "encounter join")
    # Kohaku's Wild Die is the best, and the others' are the worst.
    harness.dice.faces = [2, 5, 2, 2]
    await harness.slash(harness.gm, "encounter begin")
    await harness.slash(harness.alice, "declare", action="combo", target="Wren", roll=True)
    await harness.slash(harness.carol, "react", choice="Nunchaku")
    assert "**Dash** joins **Wren**'s Combo" in text(harness.posts)
