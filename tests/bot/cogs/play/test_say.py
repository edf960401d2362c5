from tests.support.bot_harness import messages_of, text
from tests.support.story import spoken, story


async def test_one_can_speak_at_any_time_and_it_takes_no_turn(harness):
    await harness.start(begin=False)
    moments = ["setup", "out of turn", "paused", "fallen", "ended"]
    await harness.slash(harness.bob, "say", text="setup")
    await harness.slash(harness.gm, "encounter begin")
    waiting = await harness.waiting()
    await harness.slash(harness.bob, "say", text="out of turn")
    assert await harness.waiting() == waiting
    await harness.slash(harness.gm, "encounter pause")
    await harness.slash(harness.bob, "say", text="paused")
    await harness.slash(harness.gm, "gm set", who="Cook", value="presence", to="out")
    assert not (await harness.combatant("Cook")).fighting
    await harness.slash(harness.bob, "say", text="fallen")
    await harness.slash(harness.gm, "encounter end")
    await harness.slash(harness.bob, "say", text="ended")
    assert spoken(harness) == [("Cook", moment) for moment in moments]
    told = (await story(harness, harness.carol))["md"]
    assert all(f"**Cook**\n\n> {moment}" in told for moment in moments)


async def test_who_may_speak_as_whom(harness):
    await harness.brawl()
    await harness.slash(harness.gm, "say", text="Rain.")
    await harness.slash(harness.gm, "say", text="Oi.", character="Regular 2")
    for person, character in ((harness.gm, "Cook"), (harness.alice, "Regular 1")):
        assert "Only" in text(await harness.slash(person, "say", text="No.", character=character))
    assert "no character" in text(await harness.slash(harness.carol, "say"))
    await harness.slash(harness.bob, "away", until="3 days", **{"stand-in": harness.carol})
    await harness.slash(harness.carol, "say", text="Soup?")
    assert spoken(harness) == [("The GM", "Rain."), ("Regular 2", "Oi."), ("Cook", "Soup?")]
    assert await harness.suggestions(harness.carol, "say", "character") == ["Cook"]


async def test_the_box_outlives_a_restart_and_what_it_posts_can_be_corrected(harness):
    await harness.brawl()
    box = await harness.slash(harness.gm, "say", character="Regular 1")
    assert box.modal["title"] == "Say as Regular 1"
    await harness.restart()
    await harness.write(harness.gm, box, "One\n\ntow")
    for earlier, better in (("One\n\ntow", "One\n\ntwo"), ("One\n\ntwo", "Three")):
        (post,) = [post for post in harness.posts if post.content == earlier]
        modal = await harness.gm.context_menu(harness.channel, "Correct my prose", post)
        assert modal.modal["components"][0]["component"]["value"] == earlier
        await harness.write(harness.gm, modal, better)
    assert spoken(harness) == [("Regular 1", "Three")]


async def test_it_blocks_no_withdrawal_and_is_no_step_to_undo(harness):
    await harness.brawl()
    await harness.slash(harness.alice, "declare", action="punch", target="Cook")
    await harness.slash(harness.bob, "say", text="Mercy!")
    await harness.slash(harness.alice, "encounter withdraw")
    assert await harness.waiting() == [("Barkeep", "declare")]
    await harness.slash(harness.bob, "say", text="Phew.")
    await harness.tap(harness.gm, "Undo 1 step", await harness.slash(harness.gm, "gm undo"))
    assert await harness.waiting() == [("Regular 2", "declare")]
    told = (await story(harness, harness.carol))["md"]
    assert "\n**Cook**\n\n> Mercy!" in told
    assert "\n**Cook**\n\n> Phew." in told


async def test_a_hidden_npc_stays_secret(harness):
    await harness.brawl()
    await harness.slash(harness.gm, "npc add", name="Lurker", hidden=True)
    before = [post.id for post in harness.posts]
    reply = await harness.slash(harness.gm, "say", text="Hiss.", character="Lurker")
    assert "was not posted" in text(reply)
    assert messages_of(reply)[-1].content == "Hiss."
    assert [post.id for post in harness.posts] == before
    guess = await harness.slash(harness.alice, "say", text="Hm.", character="Lurker")
    assert "no combatant called" in text(guess)
    assert "Hiss." not in (await story(harness, harness.alice))["md"]
    assert "Hiss." in (await story(harness, harness.gm))["md"]


async def test_a_long_post_is_split_with_its_spoiler_shut_or_handed_back_whole(harness):
    words = "||" + "psst " * 900 + "end||"
    refused = await harness.slash(harness.alice, "say", text=words)
    (file,) = refused.followups[0].attachments
    assert (await file.read()).decode() == words
    await harness.brawl()
    await harness.slash(harness.alice, "say", text=words)
    parts = [content for _, content in spoken(harness)]
    assert len(parts) == 3
    assert all(part.startswith("||psst") and part.endswith("||") for part in parts)
    assert " ".join(part.strip("|") for part in parts) == words.strip("|")
