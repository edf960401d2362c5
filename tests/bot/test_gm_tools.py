from tests.support.timing import pinged
from tests.support.venue import buttons, text


async def undo(venue, steps=1):
    preview = await venue.slash(venue.gm, "gm undo", steps=steps)
    shown = text(preview)
    await venue.tap(venue.gm, buttons(preview)[0], preview)
    return shown


async def punch(venue, person, target, face):
    venue.dice.faces = [face]
    await venue.slash(person, "declare", action="punch", target=target, roll=True)


async def test_set_absolute_relative_and_on_a_group(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "gm set", who="Barkeep", value="grit", to="2")
    await venue.slash(venue.gm, "gm set", who="regulars, barkeep", value="grit", to="-1")
    names = ("Barkeep", "Regular 1", "Regular 2", "Cook")
    assert [(await venue.combatant(name)).status.grit for name in names] == [1, 1, 1, 3]
    assert "The GM sets **Barkeep**'s grit: 4 → 2." in text(venue.posts)
    assert "**Barkeep** · Grit 1/4" in text(venue.tracker)
    panel = await venue.slash(venue.gm, "gm set", who="Cook")
    await venue.walk(venue.gm, panel, "Sheet", "Muscle", "3")
    assert (await venue.combatant("Cook")).sheet.muscle == 3


async def test_options_by_command_and_by_panel(venue):
    await venue.brawl()
    panel = await venue.slash(venue.gm, "encounter options")
    panel = await venue.walk(venue.gm, panel, "Difficulty", "6")
    assert "Difficulty: **6**" in text(panel)
    refused = await venue.slash(venue.gm, "encounter options", name="difficulty", value="9")
    assert "less than or equal to 6" in text(refused)
    shown = await venue.slash(venue.alice, "encounter options")
    assert "Difficulty: **6**" in text(shown)
    assert not buttons(shown)


async def test_undo_shows_whose_posts_go_then_brings_a_kill_back(venue):
    await venue.brawl()
    before = (await venue.sitting()).fight.combatants
    await punch(venue, venue.alice, "Regular 1", 6)
    await punch(venue, venue.bob, "Regular 1", 5)
    assert (await venue.combatant("Regular 1")).presence == "out"
    preview = await undo(venue, steps=2)
    assert f"<@{venue.bob.id}>: **Cook** hits" in preview
    assert f"<@{venue.alice.id}>: **Barkeep** hits" in preview
    assert (await venue.sitting()).fight.combatants == before
    assert await venue.waiting() == [("Barkeep", "declare")]
    assert "The GM undoes 2 steps" in text(venue.posts)
    assert "Discarded dice: 6; 5." in text(venue.posts)


async def test_an_undo_that_was_shown_before_another_post_is_refused(venue):
    await venue.brawl()
    preview = await venue.slash(venue.gm, "gm undo")
    await venue.slash(venue.alice, "declare", action="wait")
    assert "moved on" in text(await venue.tap(venue.gm, "Undo 1 step", preview))
    assert await venue.waiting() == [("Cook", "declare")]


async def test_undo_goes_twenty_deep_and_no_further(venue):
    await venue.start()
    for _ in range(22):
        await venue.slash(venue.gm, "gm skip")
    await undo(venue, steps=20)
    assert (await venue.sitting()).fight.round == 1
    assert await venue.waiting() == [("Barkeep", "declare")]


async def test_an_effect_ticks_once_through_an_undo_and_expires(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "gm effect", who="Barkeep", name="Tipsy", modifier=-2, rounds=2)
    await punch(venue, venue.alice, "Regular 1", 5)
    assert "5 + 0 Muscle − 2 Tipsy = **3**" in text(venue.posts)
    await venue.slash(venue.bob, "declare", action="wait")
    await undo(venue)
    await venue.slash(venue.bob, "declare", action="wait")
    assert "Tipsy (−2, 1 round)" in text(venue.tracker)
    for _ in range(4):
        await venue.slash(venue.gm, "gm skip")
    assert "Tipsy wears off **Barkeep**." in text(venue.posts)
    assert "Tipsy" not in text(venue.tracker)


async def test_amending_keeps_the_dice(venue):
    await venue.brawl()
    assert "no recent result" in text(await venue.slash(venue.gm, "gm amend"))
    await punch(venue, venue.alice, "Regular 1", 3)
    await venue.slash(venue.bob, "declare", action="punch", target="Barkeep")
    panel = await venue.slash(venue.gm, "gm amend")
    assert f"also takes back:\n- <@{venue.bob.id}>" in text(panel)
    await venue.walk(venue.gm, panel, "Difficulty", "3", "Amend")
    assert (await venue.combatant("Regular 1")).status.grit == 1
    assert text(venue.posts).count("punches: 3 + 0 Muscle") == 2
    assert await venue.waiting() == [("Cook", "declare")]


async def test_the_gm_chooses_the_ending_and_narration_and_undo_still_work(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "npc remove", who="Regular 2")
    await punch(venue, venue.alice, "Regular 1", 6)
    await punch(venue, venue.bob, "Regular 1", 6)
    assert "for <@" in text(await venue.tap(venue.alice, "End the fight"))
    await venue.tap(venue.gm, "End the fight")
    assert "How it ended" in text(venue.posts[-1])
    assert "~~Regular 1~~ · floored" in text(venue.posts[-1])
    assert venue.channel.pinned_messages() == []
    await venue.slash(venue.bob, "resolve", text="Goodnight.")
    assert "Goodnight." in text(venue.posts)
    await undo(venue)
    await venue.tap(venue.gm, "Go on")
    assert "Round 2" in text(venue.tracker)


async def test_a_new_fight_keeps_the_old_one_from_reopening(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "encounter end")
    preview = await venue.slash(venue.gm, "gm undo")
    await venue.slash(venue.bob, "encounter start", ruleset="brawl")
    assert "already has a fight" in text(await venue.tap(venue.gm, "Undo 1 step", preview))


async def test_pause_holds_play_until_resumed(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "encounter pause")
    assert "paused" in text(await venue.slash(venue.alice, "declare", action="wait"))
    assert "Paused" in text(venue.tracker)
    await venue.slash(venue.gm, "encounter resume")
    assert pinged(venue, venue.posts[-1]) == [venue.alice.id]


async def test_ways_out_are_skipped_and_reversible(venue):
    await venue.brawl()
    await venue.slash(venue.alice, "encounter leave", how="surrender")
    assert await venue.waiting() == [("Cook", "declare")]
    assert "~~Barkeep~~ · surrendered" in text(venue.tracker)
    await venue.slash(venue.gm, "gm set", who="Barkeep", value="presence", to="fighting")
    benched = await venue.slash(venue.bob, "encounter leave")
    assert await venue.waiting() == [("Barkeep", "declare")]
    await venue.tap(venue.bob, "Come back", benched)
    assert (await venue.combatant("Cook")).fighting


async def test_a_manager_hands_on_a_fight_whose_gm_has_left(venue):
    await venue.start()
    venue.guild.remove_member(venue.gm)
    assert "server manager" in text(await venue.slash(venue.bob, "gm handover", to=venue.bob))
    await venue.slash(venue.manager, "gm handover", to=venue.carol)
    assert pinged(venue, venue.posts[-1]) == [venue.carol.id]
    await venue.slash(venue.carol, "declare", action="wait")
    assert await venue.waiting() == [("Regular 2", "declare")]


async def test_a_co_gm_has_the_gm_s_rights_until_removed(venue):
    await venue.start()
    await venue.slash(venue.gm, "gm co-gm", user=venue.carol)
    await venue.slash(venue.carol, "declare", action="wait")
    panel = await venue.slash(venue.carol, "declare")
    await venue.slash(venue.gm, "gm co-gm", user=venue.carol, remove=True)
    assert "not being asked" in text(await venue.choose(venue.carol, panel, "Wait"))
    assert await venue.waiting() == [("Regular 2", "declare")]


async def test_a_map_is_drawn_on_the_tracker_and_the_ping(venue):
    await venue.start("post-roll-post")
    await venue.slash(venue.gm, "gm map", size="14 x 10", walls="a1-a2")
    assert (await venue.sitting()).fight.board.walls == ["A1", "A2"]
    for message in (venue.tracker, next(m for m in venue.posts if "is up" in m.content)):
        (picture,) = message.attachments
        assert (await picture.read()).startswith(b"\x89PNG")
        assert picture.description
    assert "such as 12x8" in text(await venue.slash(venue.gm, "gm map", size="big"))
    await venue.slash(venue.gm, "gm map", size="off")
    assert not venue.tracker.attachments


async def test_leaving_neither_escapes_a_rolled_attack_nor_heals(venue):
    await venue.start("flamepunk", players=1)
    await venue.slash(venue.alice, "declare", action="set aside", amount=1)
    venue.dice.faces = [6, 6, 6]
    await venue.slash(venue.gm, "declare", action="attack", target="Odile", amount=3, roll=True)
    assert "with /react first" in text(await venue.slash(venue.alice, "encounter leave"))
    await venue.slash(venue.gm, "gm skip")
    await venue.slash(venue.alice, "encounter leave", how="remove me")
    refused = await venue.slash(venue.alice, "encounter join", character="Odile Stoker")
    assert "Only the GM can bring them back" in text(refused)


async def test_a_name_must_be_visible_and_mean_nothing_else(venue):
    await venue.start(begin=False)
    for name in ("\u200b", "\u3164", "NPCs", "c:1"):
        added = await venue.slash(venue.gm, "npc add", name=name)
        renamed = await venue.slash(venue.gm, "gm set", who="Cook", value="name", to=name)
        assert "name" in text(added)
        assert "name" in text(renamed)
    names = [who.name for who in (await venue.sitting()).fight.roster]
    assert names == ["Regular 1", "Regular 2", "Barkeep", "Cook"]


async def test_settings_and_their_values_autocomplete(venue):
    await venue.brawl()
    gm, suggestions = venue.gm, venue.suggestions
    assert await suggestions(gm, "gm set", "value", "grit", who="Cook") == [
        "grit · now 3",
        "sheet grit · now 3",
    ]
    assert await suggestions(gm, "gm set", "to", "fl", who="Cook", value="presence") == ["fled"]
    for person, command in ((gm, "encounter options"), (venue.manager, "server settings")):
        assert await suggestions(person, command, "name", "invite") == ["invite only · now no"]
        assert await suggestions(person, command, "value", name="invite only") == ["yes", "no"]
