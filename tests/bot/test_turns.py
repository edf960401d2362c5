"""Taking turns, by command and by taps. Brawl's Barkeep is Alice's, and its Cook is Bob's."""

from tests.support.timing import pinged
from tests.support.venue import buttons, menu, text


async def test_a_turn_by_commands_with_a_restart_before_the_roll(venue):
    await venue.brawl()
    await venue.slash(venue.alice, "declare", action="punch", target="regular 1", text="Out!")
    assert await venue.waiting() == [("Barkeep", "roll")]
    await venue.restart()
    venue.dice.faces = [4]
    await venue.slash(venue.alice, "roll")
    assert (await venue.combatant("Regular 1")).status.grit == 1
    assert "🎲 **Barkeep** punches: 4 + 0 Muscle = **4**" in text(venue.posts)
    await venue.slash(venue.alice, "resolve", text="He reels.")
    assert text(venue.posts[-2:]) == "He reels.\n_**Barkeep** hits **Regular 1**._"
    assert "no outcome left" in text(await venue.slash(venue.alice, "resolve", text="Again."))


async def test_a_turn_by_taps_alone_with_a_restart_in_the_middle(venue):
    await venue.brawl()
    panel = await venue.walk(venue.alice, await venue.tap(venue.alice, "Declare"), "Punch")
    assert panel.response.ephemeral
    await venue.restart()
    panel = await venue.choose(venue.alice, panel, "Regular 2")
    modal = await venue.tap(venue.alice, "Add prose", panel)
    await venue.restart()
    panel = await venue.write(venue.alice, modal, "Last orders.")
    venue.dice.faces = [6]
    await venue.tap(venue.alice, "Declare and roll", panel)
    assert (await venue.combatant("Regular 2")).status.grit == 1
    await venue.write(
        venue.alice, await venue.tap(venue.alice, "Narrate: Barkeep"), "Down he goes."
    )
    assert [m.content for m in venue.posts if m.webhook_id] == ["Last orders.", "Down he goes."]


async def test_the_ping_mentions_only_who_is_up_and_is_enough_to_act_on(venue):
    await venue.brawl()
    venue.dice.faces = [5]
    await venue.slash(venue.alice, "declare", action="punch", target="Regular 1", roll=True)
    ping = next(m for m in reversed(venue.posts) if "**Cook** is up" in m.content)
    assert pinged(venue, ping) == [venue.bob.id]
    assert "Due <t:" in ping.content
    assert "**Barkeep** hits **Regular 1**." in text(ping)
    assert "**Regular 1** · Grit 1/2" in text(ping)
    assert any(label.startswith("Declare") for label in buttons(ping))


async def test_what_is_missing_opens_the_panel_with_the_rest_kept(venue):
    await venue.brawl()
    panel = await venue.slash(venue.alice, "declare", target="Regular 2", text="Hey!")
    panel = await venue.choose(venue.alice, panel, "Punch")
    assert "Whom: **Regular 2**" in text(panel)
    assert "Hey!" in text(panel)
    panel = await venue.walk(venue.alice, panel, "Whom?", "Cook")
    assert "Whom: **Cook**" in text(panel)
    panel = await venue.walk(venue.alice, panel, "Back")
    assert "Regular 1" in buttons(panel)


async def test_same_as_last_turn(venue):
    await venue.brawl(players=1)
    venue.dice.faces = [1]
    await venue.slash(venue.alice, "declare", action="punch", target="Regular 2", roll=True)
    await venue.slash(venue.gm, "gm skip")
    await venue.slash(venue.gm, "gm skip")
    panel = await venue.tap(
        venue.alice, "Same as last turn", await venue.slash(venue.alice, "declare")
    )
    assert "Whom: **Regular 2**" in text(panel)


async def test_bad_input_is_refused_privately_and_changes_nothing(venue):
    assert "no fight here" in text(await venue.slash(venue.alice, "declare"))
    await venue.brawl()
    before, posted = (await venue.sitting()).version, len(venue.posts)
    for person, command, options, cause in [
        (venue.bob, "declare", {"action": "wait"}, "not your turn"),
        (venue.alice, "declare", {"action": "punch", "target": "reg"}, "Regular 1 or Regular 2"),
        (venue.alice, "declare", {"action": "pnuch"}, "Did you mean Punch?"),
        (venue.alice, "declare", {"action": "wait", "amount": 3}, "takes no amount"),
        (venue.alice, "roll", {}, "no roll to make"),
        (venue.alice, "react", {}, "nothing to react to"),
        (venue.alice, "encounter end", {}, "Only this fight's GM"),
        (
            venue.alice,
            "gm set",
            {"who": "Cook", "value": "grit", "to": "1"},
            "Only this fight's GM",
        ),
        (venue.alice, "encounter start", {"ruleset": "brawl"}, "already has a fight"),
        (venue.gm, "encounter begin", {}, "already under way"),
    ]:
        reply = await venue.slash(person, command, **options)
        assert reply.ephemeral
        assert cause in text(reply)
    assert "for <@" in text(await venue.tap(venue.bob, "Declare"))
    assert ((await venue.sitting()).version, len(venue.posts)) == (before, posted)


async def test_prose_that_cannot_be_posted_is_handed_back(venue):
    await venue.brawl()
    for person, target in ((venue.bob, "Regular 1"), (venue.alice, "nobody")):
        reply = await venue.slash(person, "declare", action="punch", target=target, text="My words")
        assert "My words" in text(reply)
    modal = await venue.tap(
        venue.alice,
        "Add prose",
        await venue.walk(venue.alice, await venue.slash(venue.alice, "declare"), "Wait"),
    )
    await venue.slash(venue.gm, "gm skip")
    assert "Too late" in text(await venue.write(venue.alice, modal, "Too late"))


async def test_long_prose_is_split_and_never_cut(venue):
    await venue.brawl()
    words = [f"word{number}" for number in range(600)]
    await venue.slash(venue.alice, "declare", action="wait", text=" ".join(words))
    spoken = [message.content for message in venue.posts if message.webhook_id]
    assert len(spoken) == 3
    assert " ".join(spoken).split() == words


async def test_a_button_works_three_days_and_a_restart_later(venue):
    await venue.brawl(**{"turn deadline": "off"})
    await venue.slash(venue.alice, "declare", action="punch", target="Regular 1")
    await venue.env.advance_time(3 * 86400)
    await venue.restart()
    await venue.tap(venue.alice, "Roll")
    assert ("Barkeep", "roll") not in await venue.waiting()


async def test_a_double_click_rolls_once_and_an_undone_button_says_where_things_are(venue):
    await venue.brawl()
    await venue.slash(venue.alice, "declare", action="punch", target="Regular 1")
    prompt = venue.posts[-1]
    await venue.tap(venue.alice, "Roll", prompt)
    again = await venue.tap(venue.alice, "Roll", prompt)
    assert again.ephemeral
    assert "already been answered" in text(again)
    assert text(venue.posts).count("🎲") == 1
    await venue.tap(venue.gm, "Undo 1 step", await venue.slash(venue.gm, "gm undo"))
    assert "Round 1: **Barkeep** has a roll" in text(await venue.tap(venue.alice, "Roll", prompt))


async def test_a_second_copy_of_a_panel_cannot_declare_twice(venue):
    await venue.brawl(players=1)
    first = await venue.walk(venue.alice, await venue.slash(venue.alice, "declare"), "Wait")
    second = await venue.slash(venue.alice, "declare")
    await venue.tap(venue.alice, "Declare only", first)
    assert "panel is finished" in text(await venue.tap(venue.alice, "Declare only", second))
    assert text(venue.posts).count("**Barkeep** waits.") == 1


async def test_withdrawing_reopens_the_turn_with_its_words(venue):
    await venue.brawl()
    receipt = await venue.slash(venue.alice, "declare", action="punch", target="Cook", text="Oops")
    assert "only your own" in text(await venue.slash(venue.bob, "encounter withdraw"))
    panel = await venue.tap(venue.alice, "Withdraw", receipt)
    assert await venue.waiting() == [("Barkeep", "declare")]
    assert "Oops" in text(panel)
    assert "withdraws that declaration" in text(venue.posts)
    await venue.tap(venue.alice, "Declare and roll", panel)
    assert "before a die is rolled" in text(await venue.slash(venue.alice, "encounter withdraw"))


async def test_the_gm_answers_for_a_player_only_on_purpose(venue):
    await venue.brawl()
    reply = await venue.slash(venue.gm, "declare", action="wait")
    assert buttons(reply) == ["Declare: Barkeep"]
    await venue.slash(venue.gm, "declare", action="wait", character="Barkeep")
    assert "Answered for **Barkeep** by the GM" in text(venue.posts)


async def test_autocomplete_offers_what_the_form_would(venue):
    await venue.brawl()
    assert await venue.suggestions(venue.alice, "declare", "action") == ["Punch", "Wait"]
    assert await venue.suggestions(venue.alice, "declare", "target", "coo") == ["Cook"]
    assert await venue.suggestions(venue.alice, "declare", "target", action="wait") == []
    assert await venue.suggestions(venue.bob, "declare", "action") == []
    assert await venue.suggestions(venue.alice, "gm set", "who") == []


async def test_forty_combatants_with_effects(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "npc add", name="Dockhand of the Long Eastern Wharf", count=36)
    for name in ("Soaked to the skin", "Covered in flour", "Thoroughly bewildered"):
        await venue.slash(venue.gm, "gm effect", who="everyone", name=name, modifier=-1, rounds=3)
    thirtieth = "Dockhand of the Long Eastern Wharf 28"
    assert "**Dockhand o…rf 36** · Grit 3/3" in text(venue.tracker)
    assert "**Barkeep** is up. Due <t:" in text(venue.tracker)
    assert text(await venue.slash(venue.bob, "encounter status")).count("bewildered") == 40
    assert await venue.suggestions(venue.alice, "declare", "target", "wharf 28") == [thirtieth]
    panel = await venue.slash(venue.alice, "declare", action="punch")
    assert len(menu(panel)) == 25
    panel = await venue.walk(venue.alice, panel, "More (1/2)", thirtieth, "Declare only")
    assert f"swings at **{thirtieth}**" in text(venue.posts)


async def test_a_name_can_be_typed_into_a_long_menu(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "npc add", name="Rat", count=30)
    panel = await venue.slash(venue.alice, "declare", action="punch")
    wrong = await venue.write(venue.alice, await venue.tap(venue.alice, "Type it", panel), "Bat 99")
    assert "There is no target called" in text(wrong)
    right = await venue.write(venue.alice, await venue.tap(venue.alice, "Type it", panel), "rat 30")
    assert "Whom: **Rat 30**" in text(right)


async def test_fights_in_a_channel_its_thread_and_a_forum_post_are_separate(venue):
    forum = venue.guild.create_forum_channel("tales")
    places = [venue.channel, await venue.thread(), await venue.thread(forum)]
    for number, place in enumerate(places):
        await venue.gm.slash(place, "encounter start", ruleset="brawl", title=f"Fight {number}")
    await venue.gm.slash(places[1], "encounter end")
    fights = [(await venue.sitting(place)).fight for place in places]
    assert [(fight.title, fight.phase) for fight in fights] == [
        ("Fight 0", "setup"),
        ("Fight 1", "ended"),
        ("Fight 2", "setup"),
    ]
    assert text(places[2].pinned_messages()).startswith("Fight 2")


async def test_help_explains_the_channel_s_game(venue):
    assert "Punch" not in text(await venue.slash(venue.alice, "help"))
    for ruleset in venue.bot.rulesets:
        explained = text(await venue.slash(venue.alice, "help", game=ruleset.id))
        assert all(topic in explained for topic in ruleset.help)
    await venue.brawl()
    assert "**Punch**" in text(await venue.slash(venue.alice, "help"))


async def test_an_offer_that_is_open_to_many_is_one_button(venue):
    await venue.start("runic-flux", players=3)
    assert buttons(venue.posts[-1]).count("Act without thinking") == 1
    assert "Wren" in text(await venue.tap(venue.bob, "Act without thinking"))
    assert "not open to you" in text(await venue.tap(venue.manager, "Act without thinking"))
    assert len(buttons(await venue.tap(venue.gm, "Act without thinking"))) == 4


async def test_a_draft_does_not_outlive_a_turn_taken_by_command(venue):
    await venue.brawl(players=1)
    await venue.slash(venue.alice, "declare", text="Unused words")
    assert "Unused words" in text(await venue.slash(venue.alice, "declare", action="wait"))
    await venue.slash(venue.gm, "gm skip")
    await venue.slash(venue.gm, "gm skip")
    assert "Unused words" not in text(await venue.slash(venue.alice, "declare"))


async def test_a_withdraw_button_is_for_its_own_declaration(venue):
    await venue.start()
    first = await venue.slash(venue.gm, "declare", action="wait")
    await venue.slash(venue.gm, "declare", action="wait")
    assert "only your own" in text(await venue.tap(venue.gm, "Withdraw", first))
    assert await venue.waiting() == [("Barkeep", "declare")]
