"""Voices, corrections, and ordinary messages taken up as posts."""

from tests.support.story import story
from tests.support.venue import buttons, text


def spoken(venue):
    return [(message.author.name, message.content) for message in venue.posts if message.webhook_id]


async def test_prose_appears_under_the_character_s_name_through_one_webhook(venue):
    await venue.brawl()
    await venue.slash(venue.alice, "declare", action="wait", text="*Sigh* @everyone")
    await venue.restart()
    await venue.slash(venue.bob, "declare", action="wait", text="Soup.")
    assert spoken(venue) == [("Barkeep", "\\*Sigh\\* @\u200beveryone"), ("Cook", "Soup.")]
    assert len(venue.env.backend.webhooks) == 1


async def test_in_a_thread_the_parent_s_webhook_is_aimed_at_it(venue):
    parent, venue.channel = venue.channel, await venue.thread()
    await venue.brawl()
    await venue.slash(venue.alice, "declare", action="wait", text="Hm.")
    (webhook,) = venue.env.backend.webhooks.values()
    (sent,) = [request for request in venue.env.http_requests if webhook.token in request.path]
    assert webhook.channel_id == parent.id
    assert sent.params["thread_id"] == venue.channel.id


async def test_an_embed_stands_in_where_the_name_or_a_dead_webhook_rules_one_out(venue):
    await venue.brawl()
    await venue.slash(venue.gm, "gm set", who="Barkeep", value="name", to="Clyde")
    await venue.slash(venue.alice, "declare", action="wait", text="One.")
    await venue.slash(venue.bob, "declare", action="wait", text="Two.")
    venue.env.backend.delete_webhook(*venue.env.backend.webhooks)
    await venue.slash(venue.gm, "declare", action="wait", text="Three.")
    await venue.slash(venue.gm, "declare", action="wait", text="Four.")
    assert "Clyde\nOne." in text(venue.posts)
    assert "Regular 1\nThree." in text(venue.posts)
    assert spoken(venue) == [("Cook", "Two."), ("Regular 2", "Four.")]


async def test_only_its_author_can_correct_prose_and_nobody_the_dice(venue):
    await venue.brawl()
    await venue.slash(
        venue.alice, "declare", action="punch", target="Cook", text="I *swnig*.", roll=True
    )
    await venue.deny("manage_webhooks")
    await venue.restart()
    await venue.slash(venue.bob, "declare", action="wait", text="I wiat.")
    await venue.deny()

    async def correct(person, containing, words):
        (message,) = [message for message in venue.posts if containing in text(message)]
        modal = await person.context_menu(venue.channel, "Correct my prose", message)
        return modal, text(await venue.write(person, modal, words) if modal.modal else modal)

    assert "never change" in (await correct(venue.alice, "🎲", "6"))[1]
    assert "only prose that you wrote" in (await correct(venue.gm, "swnig", "I miss."))[1]
    modal, _ = await correct(venue.alice, "swnig", "I swing.")
    assert modal.modal["components"][0]["component"]["value"] == "I *swnig*."
    await correct(venue.bob, "wiat", "I wait.")
    for told in (text(venue.posts), (await story(venue, venue.alice))["md"]):
        assert told.count("I swing.") == told.count("I wait.") == 1
        assert "swnig" not in told
        assert "wiat" not in told


async def test_an_ordinary_message_serves_as_declaration_and_resolution(venue):
    await venue.brawl()

    async def use(person, words, purpose, by=None):
        message = await person.send(venue.channel, words)
        return await (by or person).context_menu(venue.channel, f"Use as {purpose}", message)

    assert "wrote yourself" in text(await use(venue.bob, "Mine.", "declaration", by=venue.alice))
    panel = await use(venue.alice, "I roll up my sleeves.", "declaration")
    assert "Punch" in buttons(panel)
    await venue.walk(venue.alice, panel, "Punch", "Regular 1", "Declare and roll")
    await venue.slash(venue.bob, "declare", action="punch", target="Regular 2", roll=True)
    await use(venue.bob, "I grab a ladle.", "declaration")
    await use(venue.bob, "It rings like a bell.", "resolution")
    assert "no outcome left" in text(await use(venue.bob, "More.", "resolution"))
    assert spoken(venue) == []
    told = (await story(venue, venue.carol))["md"]
    order = ["my sleeves", "**Barkeep** swings", "a ladle", "**Cook** swings", "like a bell"]
    assert sorted(order, key=told.index) == order
