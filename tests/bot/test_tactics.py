"""/npc tactics. In Brawl, Alice's Barkeep is up, then Bob's Cook, then the Regulars."""

from tests.support.venue import buttons, text


async def heroes_wait(venue, *faces):
    venue.dice.faces = list(faces)
    for player in (venue.alice, venue.bob):
        await venue.slash(player, "declare", action="wait")


async def test_a_run_of_npc_turns_is_one_post_with_one_line_of_credit(venue):
    await venue.brawl()
    reply = await venue.slash(venue.gm, "npc tactics", who="Regulars", target="Cook")
    assert "**Regular 2**: Cook, all-out" in text(reply)
    await heroes_wait(venue, 6, 1)
    (run,) = [text(post) for post in venue.posts if "swings" in text(post)]
    assert "**Regular 1** hits **Cook**" in run
    assert run.endswith(
        "**Regular 2** misses **Cook**.\n_**Regular 1** and **Regular 2**: by tactics._"
    )
    assert run.count("by tactics") == 1


async def test_tactics_take_an_open_turn_at_once_can_be_adjusted_and_turned_off(venue):
    await venue.brawl()
    await heroes_wait(venue, 1)
    await venue.slash(venue.gm, "npc tactics", who="Regular 1", attack="weakest")
    assert await venue.waiting() == [("Regular 2", "declare")]
    await venue.slash(venue.gm, "npc tactics", who="Regular 1", style="cautious")
    listing = text(await venue.slash(venue.gm, "npc tactics"))
    assert "**Regular 1**: weakest, cautious\n**Regular 2**: you take its turns" in listing
    await venue.slash(venue.gm, "npc tactics", attack="off")
    await venue.slash(venue.gm, "declare", action="wait")
    await heroes_wait(venue)
    assert await venue.waiting() == [("Regular 1", "declare")]


async def test_each_proposal_is_shown_and_takes_one_tap_or_one_for_the_run(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "npc add", name="Regular")
    await venue.slash(venue.gm, "npc tactics", target="Cook", propose=True)
    await heroes_wait(venue, 1, 1, 1)
    assert "swings" not in text(venue.posts)
    panel = await venue.tap(venue.gm, "Declare")
    assert "Declare: Regular 3" in text(panel)
    assert "Whom: **Cook**" in text(panel)
    panel = await venue.tap(venue.gm, "Approve", panel)
    assert "Declare: Regular 1" in text(panel)
    receipt = await venue.tap(venue.gm, "Approve all until a player is up", panel)
    assert "Approve" not in buttons(receipt)
    assert "**Regular 2** misses **Cook**.\n_**Regular 2**: by tactics._" in text(venue.posts)
    await heroes_wait(venue)
    assert await venue.waiting() == [("Regular 3", "declare")]


async def test_a_run_that_is_undone_waits_for_the_gm(venue):
    await venue.brawl()
    await heroes_wait(venue, 6, 6)
    await venue.slash(venue.gm, "npc tactics", attack="nearest")
    await venue.tap(venue.gm, "Undo 1 step", await venue.slash(venue.gm, "gm undo"))
    await venue.slash(venue.bob, "plan", action="wait")
    assert await venue.waiting() == [("Regular 1", "declare")]
    assert (await venue.combatant("Barkeep")).status.grit == 4


async def test_tactics_refuse_what_makes_no_sense(venue):
    await venue.brawl()
    for person, options, why in [
        (venue.alice, {"attack": "nearest"}, "Only this fight's GM"),
        (venue.gm, {"who": "Cook", "attack": "nearest"}, "Players set up their own"),
        (venue.gm, {"attack": "a named target"}, "Say whom"),
        (venue.gm, {"target": "Regular 2"}, "on their own side"),
        (venue.gm, {"attack": "weakest", "target": "Cook"}, "goes with a named target"),
    ]:
        assert why in text(await venue.slash(person, "npc tactics", **options))
    assert text(await venue.slash(venue.gm, "npc tactics")).count("you take its turns") == 2
