"""Taking turns, by command and by taps. Brawl's Barkeep is Alice's, and its Cook is Bob's."""

import discord

from tests.support.bot_harness import buttons, menu, text
from tests.support.neighbours import ids_on, press
from tests.support.story import spoken
from tests.support.timing import pinged


async def test_a_turn_by_commands_with_a_restart_before_the_roll(harness):
    await harness.brawl()
    await harness.slash(harness.alice, "declare", action="punch", target="regular 1", text="Out!")
    assert await harness.waiting() == [("Barkeep", "roll")]
    await harness.restart()
    harness.dice.faces = [4]
    await harness.slash(harness.alice, "roll")
    assert (await harness.combatant("Regular 1")).status.grit == 1
    assert "🎲 Barkeep punches: [4] + 0 Muscle = **4**" in text(harness.posts)
    await harness.slash(harness.alice, "resolve", text="He reels.")
    assert "He reels." in text(harness.posts[-2:])
    assert text(harness.posts).count("**Barkeep** hits **Regular 1**.\n-#") == 1
    assert "no outcome left" in text(await harness.slash(harness.alice, "resolve", text="Again."))


async def test_a_turn_by_taps_alone_with_a_restart_in_the_middle(harness):
    await harness.brawl()
    panel = await harness.walk(harness.alice, await harness.tap(harness.alice, "Declare"), "Punch")
    assert panel.response.ephemeral
    await harness.restart()
    panel = await harness.choose(harness.alice, panel, "Regular 2")
    modal = await harness.tap(harness.alice, "Add prose", panel)
    await harness.restart()
    panel = await harness.write(harness.alice, modal, "Last orders.")
    harness.dice.faces = [6]
    await harness.tap(harness.alice, "Declare and act", panel)
    assert (await harness.combatant("Regular 2")).status.grit == 1
    panel = await harness.tap(harness.alice, "Narrate: Barkeep")
    box = await harness.tap(harness.alice, "Tell what happens", panel)
    await harness.write(harness.alice, box, "Down he goes.")
    assert [content for _, content in spoken(harness)] == ["Last orders.", "Down he goes."]


async def test_the_ping_mentions_only_who_is_up_and_is_enough_to_act_on(harness):
    await harness.brawl()
    harness.dice.faces = [5]
    await harness.slash(harness.alice, "declare", action="punch", target="Regular 1", roll=True)
    ping = next(m for m in reversed(harness.posts) if "**Cook** is up" in m.content)
    assert pinged(harness, ping) == [harness.bob.id]
    assert "Due <t:" in ping.content
    assert "**Regular 1** · Grit 1/2" in text(ping)
    assert any(label.startswith("Declare") for label in buttons(ping))


async def test_what_is_missing_opens_the_panel_with_the_rest_kept(harness):
    await harness.brawl()
    panel = await harness.slash(harness.alice, "declare", target="Regular 2", text="Hey!")
    panel = await harness.choose(harness.alice, panel, "Punch")
    assert "Whom: **Regular 2**" in text(panel)
    assert "Hey!" in text(panel)
    panel = await harness.walk(harness.alice, panel, "Whom?", "Cook")
    assert "Whom: **Cook**" in text(panel)
    panel = await harness.walk(harness.alice, panel, "More", "Start over")
    assert buttons(panel) == ["Punch", "Wait"]


async def test_same_as_last_turn(harness):
    await harness.brawl(players=1)
    harness.dice.faces = [1]
    await harness.slash(harness.alice, "declare", action="punch", target="Regular 2", roll=True)
    await harness.slash(harness.gm, "gm skip")
    await harness.slash(harness.gm, "gm skip")
    panel = await harness.slash(harness.alice, "declare")
    assert "Whom: **Regular 2**" in text(panel)
    panel = await harness.walk(harness.alice, panel, "Regular 1", "More", "Same as last turn")
    assert "Whom: **Regular 2**" in text(panel)


async def test_bad_input_is_refused_privately_and_changes_nothing(harness):
    assert "no fight here" in text(await harness.slash(harness.alice, "declare"))
    await harness.brawl()
    before, posted = (await harness.load_fight()).version, len(harness.posts)
    for person, command, options, cause in [
        (harness.bob, "declare", {"action": "wait"}, "not your turn"),
        (harness.alice, "declare", {"action": "punch", "target": "reg"}, "Regular 1 or Regular 2"),
        (harness.alice, "declare", {"action": "pnuch"}, "Did you mean Punch?"),
        (harness.alice, "declare", {"action": "wait", "amount": 3}, "takes no amount"),
        (harness.alice, "roll", {}, "no roll to make"),
        (harness.alice, "react", {}, "nothing to react to"),
        (harness.alice, "encounter end", {}, "Only this fight's GM"),
        (
            harness.alice,
            "gm set",
            {"who": "Cook", "value": "grit", "to": "1"},
            "Only this fight's GM",
        ),
        (harness.alice, "encounter start", {"ruleset": "brawl"}, "already has a fight"),
        (harness.gm, "encounter begin", {}, "already under way"),
    ]:
        reply = await harness.slash(person, command, **options)
        assert reply.ephemeral
        assert cause in text(reply)
    assert "for <@" in text(await harness.tap(harness.bob, "Declare"))
    assert ((await harness.load_fight()).version, len(harness.posts)) == (before, posted)


async def test_prose_that_cannot_be_posted_is_handed_back(harness):
    await harness.brawl()
    for person, target in ((harness.bob, "Regular 1"), (harness.alice, "nobody")):
        reply = await harness.slash(
            person, "declare", action="punch", target=target, text="My words"
        )
        assert "My words" in text(reply)
    modal = await harness.tap(
        harness.alice,
        "Add prose",
        await harness.walk(harness.alice, await harness.slash(harness.alice, "declare"), "Wait"),
    )
    await harness.slash(harness.gm, "gm skip")
    assert "Too late" in text(await harness.write(harness.alice, modal, "Too late"))


async def test_long_prose_is_split_and_never_cut(harness):
    await harness.brawl()
    words = [f"word{number}" for number in range(600)]
    await harness.slash(harness.alice, "declare", action="wait", text=" ".join(words))
    parts = [content for _, content in spoken(harness)]
    assert len(parts) == 3
    assert " ".join(parts).split() == words


async def test_a_button_works_three_days_and_a_restart_later(harness):
    await harness.brawl(**{"turn deadline": "off"})
    await harness.slash(harness.alice, "declare", action="punch", target="Regular 1")
    await harness.env.advance_time(3 * 86400)
    await harness.restart()
    await harness.tap(harness.alice, "Roll")
    assert ("Barkeep", "roll") not in await harness.waiting()


async def test_a_double_click_rolls_once_and_an_undone_button_says_where_things_are(harness):
    await harness.brawl()
    await harness.slash(harness.alice, "declare", action="punch", target="Regular 1")
    roll = ids_on(harness.prompt)[0]
    await harness.tap(harness.alice, "Roll")
    again = await press(harness, harness.alice, roll)
    assert again.ephemeral
    assert "already been answered" in text(again)
    assert text(harness.posts).count("🎲") == 1
    await harness.tap(harness.gm, "Undo 1 step", await harness.slash(harness.gm, "gm undo"))
    assert "Round 1: **Barkeep** has a roll" in text(await press(harness, harness.alice, roll))


async def test_a_second_copy_of_a_panel_cannot_declare_twice(harness):
    await harness.brawl(players=1)
    first = await harness.walk(harness.alice, await harness.slash(harness.alice, "declare"), "Wait")
    second = await harness.slash(harness.alice, "declare")
    await harness.tap(harness.alice, "Declare only", first)
    assert "panel is finished" in text(await harness.tap(harness.alice, "Declare only", second))
    assert text(harness.posts).count("**Barkeep** waits.") == 1


async def test_withdrawing_reopens_the_turn_with_its_words(harness):
    await harness.brawl()
    receipt = await harness.slash(
        harness.alice, "declare", action="punch", target="Cook", text="Oops"
    )
    assert "only your own" in text(await harness.slash(harness.bob, "encounter withdraw"))
    panel = await harness.tap(harness.alice, "Withdraw", receipt)
    assert await harness.waiting() == [("Barkeep", "declare")]
    assert "Oops" in text(panel)
    assert "withdraws that declaration" in text(harness.posts)
    await harness.tap(harness.alice, "Declare and act", panel)
    assert "Dice have been rolled" in text(await harness.slash(harness.alice, "encounter withdraw"))


async def test_the_gm_answers_for_a_player_only_on_purpose(harness):
    await harness.brawl()
    reply = await harness.slash(harness.gm, "declare", action="wait")
    assert buttons(reply) == ["Declare: Barkeep"]
    await harness.slash(harness.gm, "declare", action="wait", character="Barkeep")
    assert "Barkeep is played here by the GM" in text(harness.posts)


async def test_autocomplete_offers_what_the_form_would(harness):
    await harness.brawl()
    assert await harness.suggestions(harness.alice, "declare", "action") == ["Punch", "Wait"]
    assert await harness.suggestions(harness.alice, "declare", "target", "coo") == ["Cook"]
    assert await harness.suggestions(harness.alice, "declare", "target", action="wait") == []
    assert await harness.suggestions(harness.bob, "declare", "action") == []
    assert await harness.suggestions(harness.alice, "gm set", "who") == []


async def test_forty_combatants_with_effects(harness):
    await harness.brawl()
    await harness.slash(harness.gm, "npc add", name="Dockhand of the Long Eastern Wharf", count=36)
    for name in ("Soaked to the skin", "Covered in flour", "Thoroughly bewildered"):
        await harness.slash(
            harness.gm, "gm effect", who="everyone", name=name, modifier=-1, rounds=3
        )
    thirtieth = "Dockhand of the Long Eastern Wharf 28"
    assert "**Dockhand o…rf 36** · Grit 3/3" in text(harness.tracker)
    assert "**Barkeep** is up. Due <t:" in text(harness.tracker)
    status = await harness.slash(harness.bob, "encounter status")
    first_page = text(status)
    second_page = text(await harness.tap(harness.bob, "More (2 of 2)", status))
    assert (first_page + second_page).count("bewildered") == 40
    assert await harness.suggestions(harness.alice, "declare", "target", "wharf 28") == [thirtieth]
    panel = await harness.slash(harness.alice, "declare", action="punch")
    assert len(menu(panel)) == 25
    panel = await harness.walk(harness.alice, panel, "More (1/2)", thirtieth, "Declare only")
    assert f"swings at **{thirtieth}**" in text(harness.posts)


async def test_a_name_can_be_typed_into_a_long_menu(harness):
    await harness.brawl()
    await harness.slash(harness.gm, "npc add", name="Rat", count=30)
    panel = await harness.slash(harness.alice, "declare", action="punch")
    wrong = await harness.write(
        harness.alice, await harness.tap(harness.alice, "Type it", panel), "Bat 99"
    )
    assert "There is no target called" in text(wrong)
    right = await harness.write(
        harness.alice, await harness.tap(harness.alice, "Type it", panel), "rat 30"
    )
    assert "Whom: **Rat 30**" in text(right)


async def test_fights_in_a_channel_its_thread_and_a_forum_post_are_separate(harness):
    forum = harness.guild.create_forum_channel("tales")
    places = [harness.channel, await harness.thread(), await harness.thread(forum)]
    for number, place in enumerate(places):
        await harness.gm.slash(place, "encounter start", ruleset="brawl", title=f"Fight {number}")
    await harness.gm.slash(places[1], "encounter end")
    fights = [(await harness.load_fight(place)).fight for place in places]
    assert [(fight.title, fight.phase) for fight in fights] == [
        ("Fight 0", "setup"),
        ("Fight 1", "ended"),
        ("Fight 2", "setup"),
    ]
    assert text(places[2].pinned_messages()).startswith("Fight 2")


async def test_help_explains_the_channel_s_game(harness):
    assert "Punch" not in text(await harness.slash(harness.alice, "help"))
    for ruleset in harness.bot.rulesets:
        explained = text(await harness.slash(harness.alice, "help", game=ruleset.id))
        assert all(topic in explained for topic in ruleset.help)
    await harness.brawl()
    assert "**Punch**" in text(await harness.slash(harness.alice, "help"))


async def test_one_button_serves_an_offer_that_is_open_to_many(harness):
    await harness.start("runic-flux", players=3, begin=False)
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Rash", custom_id="rp|offer|1|Act without thinking"))
    view.stop()
    await harness.bot.get_partial_messageable(harness.channel.id).send(view=view)
    await harness.slash(harness.gm, "encounter begin")
    assert "Wren" in text(await harness.tap(harness.bob, "Rash"))
    assert "not open to you" in text(await harness.tap(harness.manager, "Rash"))
    assert len(buttons(await harness.tap(harness.gm, "Rash"))) == 4


async def test_a_draft_does_not_outlive_a_turn_taken_by_command(harness):
    await harness.brawl(players=1)
    await harness.slash(harness.alice, "declare", text="Unused words")
    assert "Unused words" in text(await harness.slash(harness.alice, "declare", action="wait"))
    await harness.slash(harness.gm, "gm skip")
    await harness.slash(harness.gm, "gm skip")
    assert "Unused words" not in text(await harness.slash(harness.alice, "declare"))


async def test_a_withdraw_button_is_for_its_own_declaration(harness):
    await harness.start()
    first = await harness.slash(harness.gm, "declare", action="wait")
    await harness.slash(harness.gm, "declare", action="wait")
    assert "has moved on since" in text(await harness.tap(harness.gm, "Withdraw", first))
    assert await harness.waiting() == [("Barkeep", "declare")]
