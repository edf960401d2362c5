"""Catch me up."""

from tests.support.bot_harness import buttons, messages_of, text


def embeds(reply):
    return [embed for message in messages_of(reply) for embed in message.embeds]


async def test_it_tells_what_happened_since_your_turn_with_links_to_the_posts(harness):
    await harness.brawl()
    harness.dice.faces = [1, 6]
    await harness.slash(harness.alice, "declare", action="punch", target="Regular 1", roll=True)
    await harness.slash(
        harness.bob,
        "declare",
        action="punch",
        target="Regular 2",
        text="*Up* ||it|| goes.",
        roll=True,
    )
    prose, card = harness.posts[-3:-1]
    reply = await harness.tap(harness.alice, "Catch me up")
    assert reply.ephemeral
    own, written, result = embeds(reply)
    assert "**Barkeep** misses" in own.description
    assert (written.title, written.description) == ("Cook", "*Up* ||it|| goes.")
    assert "**Cook** hits" in result.description
    channel = f"https://discord.com/channels/{harness.guild.id}/{harness.channel.id}"
    assert [written.url, result.url] == [f"{channel}/{prose.id}", f"{channel}/{card.id}"]
    assert "Barkeep" not in text(await harness.tap(harness.bob, "Catch me up"))


async def test_it_leaves_out_the_undone_and_the_secret_even_for_the_gm(harness):
    await harness.brawl()
    await harness.slash(harness.gm, "npc add", name="Lurker", hidden=True)
    await harness.slash(harness.alice, "declare", action="wait", text="Second thoughts.")
    await harness.tap(harness.gm, "Undo 1 step", await harness.slash(harness.gm, "gm undo"))
    told = text(await harness.tap(harness.gm, "Catch me up"))
    assert "**Regular 2** waits" in told
    assert "Lurker" not in told
    assert "Second thoughts" not in told


async def test_a_long_absence_is_told_a_page_at_a_time_on_coming_back(harness):
    await harness.brawl()
    away = await harness.slash(harness.alice, "away", until="3 days")
    for letter in "abc":
        await harness.slash(harness.gm, "say", text=letter * 1900)
    first = await harness.tap(
        harness.alice, "Catch me up", await harness.tap(harness.alice, "I'm back", away)
    )
    assert "a" * 1900 in text(first)
    assert "c" * 1900 not in text(first)
    last = await harness.tap(harness.alice, "More (2 of 2)", first)
    assert "c" * 1900 in text(last)
    assert "Back (1 of 2)" in buttons(last)
