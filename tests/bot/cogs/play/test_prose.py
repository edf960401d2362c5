"""Voices, corrections, and ordinary messages taken up as posts."""

from tests.support.bot_harness import buttons, text
from tests.support.story import story


def spoken(harness):
    return [
        (message.author.name, message.content) for message in harness.posts if message.webhook_id
    ]


async def test_prose_appears_under_the_character_s_name_through_one_webhook(harness):
    await harness.brawl()
    await harness.slash(harness.alice, "declare", action="wait", text="*Sigh* @everyone")
    await harness.restart()
    await harness.slash(harness.bob, "declare", action="wait", text="Soup.")
    assert spoken(harness) == [("Barkeep", "\\*Sigh\\* @\u200beveryone"), ("Cook", "Soup.")]
    assert len(harness.env.backend.webhooks) == 1


async def test_in_a_thread_the_parent_s_webhook_is_aimed_at_it(harness):
    parent, harness.channel = harness.channel, await harness.thread()
    await harness.brawl()
    await harness.slash(harness.alice, "declare", action="wait", text="Hm.")
    (webhook,) = harness.env.backend.webhooks.values()
    (sent,) = [request for request in harness.env.http_requests if webhook.token in request.path]
    assert webhook.channel_id == parent.id
    assert sent.params["thread_id"] == harness.channel.id


async def test_an_embed_stands_in_where_the_name_or_a_dead_webhook_rules_one_out(harness):
    await harness.brawl()
    await harness.slash(harness.gm, "gm set", who="Barkeep", value="name", to="Clyde")
    await harness.slash(harness.alice, "declare", action="wait", text="One.")
    await harness.slash(harness.bob, "declare", action="wait", text="Two.")
    harness.env.backend.delete_webhook(*harness.env.backend.webhooks)
    await harness.slash(harness.gm, "declare", action="wait", text="Three.")
    await harness.slash(harness.gm, "declare", action="wait", text="Four.")
    assert "Clyde\nOne." in text(harness.posts)
    assert "Regular 1\nThree." in text(harness.posts)
    assert spoken(harness) == [("Cook", "Two."), ("Regular 2", "Four.")]


async def test_only_its_author_can_correct_prose_and_nobody_the_dice(harness):
    await harness.brawl()
    await harness.slash(
        harness.alice, "declare", action="punch", target="Cook", text="I *swnig*.", roll=True
    )
    await harness.deny("manage_webhooks")
    await harness.restart()
    await harness.slash(harness.bob, "declare", action="wait", text="I wiat.")
    await harness.deny()

    async def correct(person, containing, words):
        (message,) = [message for message in harness.posts if containing in text(message)]
        modal = await person.context_menu(harness.channel, "Correct my prose", message)
        return modal, text(await harness.write(person, modal, words) if modal.modal else modal)

    assert "never change" in (await correct(harness.alice, "🎲", "6"))[1]
    assert "only prose that you wrote" in (await correct(harness.gm, "swnig", "I miss."))[1]
    modal, _ = await correct(harness.alice, "swnig", "I swing.")
    assert modal.modal["components"][0]["component"]["value"] == "I *swnig*."
    await correct(harness.bob, "wiat", "I wait.")
    for told in (text(harness.posts), (await story(harness, harness.alice))["md"]):
        assert told.count("I swing.") == told.count("I wait.") == 1
        assert "swnig" not in told
        assert "wiat" not in told


async def test_an_ordinary_message_serves_as_declaration_and_resolution(harness):
    await harness.brawl()

    async def use(person, words, purpose, by=None):
        message = await person.send(harness.channel, words)
        return await (by or person).context_menu(harness.channel, f"Use as {purpose}", message)

    assert "wrote yourself" in text(
        await use(harness.bob, "Mine.", "declaration", by=harness.alice)
    )
    panel = await use(harness.alice, "I roll up my sleeves.", "declaration")
    assert "Punch" in buttons(panel)
    await harness.walk(harness.alice, panel, "Punch", "Regular 1", "Declare and roll")
    await harness.slash(harness.bob, "declare", action="punch", target="Regular 2", roll=True)
    await use(harness.bob, "I grab a ladle.", "declaration")
    await use(harness.bob, "It rings like a bell.", "resolution")
    assert "no outcome left" in text(await use(harness.bob, "More.", "resolution"))
    assert spoken(harness) == []
    told = (await story(harness, harness.carol))["md"]
    order = ["my sleeves", "**Barkeep** swings", "a ladle", "**Cook** swings", "like a bell"]
    assert sorted(order, key=told.index) == order
