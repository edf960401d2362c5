"""Voices, corrections, and ordinary messages taken up as posts."""

import pytest

from tests.support.bot_harness import buttons, menu, messages_of, text
from tests.support.story import spoken, story


async def test_prose_appears_under_the_character_s_name_through_one_webhook(harness):
    await harness.brawl()
    await harness.slash(harness.alice, "declare", action="wait", text="*Sigh* @everyone")
    await harness.restart()
    await harness.slash(harness.bob, "declare", action="wait", text="Soup.")
    assert spoken(harness) == [("Barkeep", "*Sigh* @everyone"), ("Cook", "Soup.")]
    assert len(harness.env.backend.webhooks) == 1


async def test_in_a_thread_the_parent_s_webhook_is_aimed_at_it(harness):
    parent, harness.channel = harness.channel, await harness.thread()
    await harness.brawl()
    await harness.slash(harness.alice, "declare", action="wait", text="Hm.")
    (webhook,) = harness.env.backend.webhooks.values()
    sent = [r for r in harness.env.http_requests if webhook.token in r.path][-1]
    assert webhook.channel_id == parent.id
    assert sent.params["thread_id"] == harness.channel.id


async def test_an_embed_stands_in_where_the_name_rules_a_webhook_out_and_a_dead_one_is_replaced(
    harness,
):
    await harness.brawl()
    await harness.slash(harness.gm, "gm set", who="Barkeep", value="name", to="Clyde")
    await harness.slash(harness.alice, "declare", action="wait", text="One.")
    await harness.slash(harness.bob, "declare", action="wait", text="Two.")
    harness.env.backend.delete_webhook(*harness.env.backend.webhooks)
    await harness.slash(harness.gm, "declare", action="wait", text="Three.")
    await harness.slash(harness.gm, "declare", action="wait", text="Four.")
    assert "Clyde\nOne." in text(harness.posts)
    assert spoken(harness) == [("Cook", "Two."), ("Regular 1", "Three."), ("Regular 2", "Four.")]


async def test_only_its_author_can_correct_prose_and_nobody_the_dice(harness):
    await harness.brawl()
    await harness.slash(
        harness.alice, "declare", action="punch", target="Cook", text=r"I *swnig* \o/.", roll=True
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
    assert modal.modal["components"][0]["component"]["value"] == r"I *swnig* \o/."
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
    assert "Punch" in menu(panel)
    await harness.walk(harness.alice, panel, "Punch", "Regular 1", "Declare and act")
    await harness.slash(harness.bob, "declare", action="punch", target="Regular 2", roll=True)
    await use(harness.bob, "I grab a ladle.", "declaration")
    await use(harness.bob, "It rings like a bell.", "resolution")
    assert "no outcome left" in text(await use(harness.bob, "More.", "resolution"))
    assert spoken(harness) == []
    told = (await story(harness, harness.carol))["md"]
    order = ["my sleeves", "**Barkeep** swings", "a ladle", "**Cook** swings", "like a bell"]
    assert sorted(order, key=told.index) == order


RICH = "*a* ||b|| <:blade:123456789012345678> https://a.example\n> c @everyone <@&5>"


async def test_formatting_is_kept_and_never_pings_with_or_without_a_webhook(harness):
    await harness.brawl()
    words = f"{RICH} <@{harness.bob.id}>"
    await harness.slash(harness.alice, "say", text=words)
    await harness.slash(harness.gm, "gm set", who="Cook", value="name", to="Clyde")
    await harness.slash(harness.bob, "say", text=words)
    by_webhook, by_bot = [post for post in harness.posts if words in text(post)]
    assert by_webhook.content == by_bot.embeds[0].description == words
    assert by_bot.embeds[0].footer.text == "In character"
    for post in (by_webhook, by_bot):
        sent = harness.env.backend.get_message(harness.channel.id, post.id)
        assert not any([sent.ping_user_ids, sent.ping_role_ids, sent.allowed_mentions.everyone])


@pytest.mark.parametrize("name", ["Riposte", "R\u0456poste", "The GM"])
async def test_a_name_like_the_bot_s_or_the_narrator_s_is_marked(harness, name):
    await harness.brawl()
    await harness.slash(harness.gm, "gm set", who="Cook", value="name", to=name)
    await harness.slash(harness.bob, "say", text="🎲 rolls **20**")
    assert spoken(harness) == [(f"(Character) {name}", "🎲 rolls **20**")]


async def test_previews_follow_what_the_author_could_do_when_they_wrote(harness):
    await harness.brawl()
    await harness.deny("embed_links", to=harness.bob)
    await harness.slash(harness.bob, "plan", action="wait", text="https://b.example")
    await harness.deny()
    await harness.slash(harness.alice, "declare", action="wait", text="https://a.example")
    await harness.slash(harness.alice, "plan", action="wait", text="https://c.example")
    await harness.deny("embed_links", to=harness.alice)
    for _ in range(2):
        await harness.slash(harness.gm, "declare", action="wait")
    links = [post for post in harness.posts if post.content.startswith("https")]
    assert [post.flags.suppress_embeds for post in links] == [False, True, False]
    modal = await harness.alice.context_menu(harness.channel, "Correct my prose", links[0])
    await harness.write(harness.alice, modal, "https://d.example [e](https://e.example)")
    assert spoken(harness)[0][1] == "<https://d.example> [e](<https://e.example>)"


async def test_a_moved_webhook_is_replaced_before_anything_is_sent_through_it(harness):
    await harness.brawl()
    elsewhere, backend = harness.guild.create_text_channel("elsewhere"), harness.env.backend
    backend.edit_webhook(*backend.webhooks, {"channel_id": elsewhere.id})
    await harness.slash(harness.alice, "say", text="Still here.")
    assert spoken(harness) == [("Barkeep", "Still here.")]
    assert elsewhere.history() == []


async def test_a_member_who_may_not_write_cannot_join(harness):
    await harness.start(players=0, begin=False)
    await harness.deny("send_messages", to=harness.carol)
    assert "lack the Send Messages" in text(await harness.tap(harness.carol, "Join"))
    assert not any(who.owner for who in (await harness.load_fight()).fight.roster)


async def test_a_member_who_may_not_write_cannot_post_by_renaming_a_character(harness):
    await harness.start(players=0, begin=False)
    await harness.slash(harness.carol, "character create", name="Vesna")
    await harness.slash(harness.carol, "encounter join", character="Vesna")
    await harness.deny("send_messages", to=harness.carol)
    editor = await harness.slash(harness.carol, "character edit")
    reply = await harness.edit(harness.carol, editor, "Name, picture", name="Psst")
    assert "lack the Send Messages" in text(reply)
    assert "Psst" not in text(harness.posts)


async def test_a_member_who_may_not_write_cannot_speak(harness):
    await harness.brawl()
    panel = await harness.walk(harness.alice, await harness.slash(harness.alice, "declare"), "Wait")
    box = await harness.slash(harness.alice, "say")
    before = (await harness.load_fight()).version
    await harness.deny("send_messages", to=harness.alice)
    modal = await harness.tap(harness.alice, "Add prose", panel)
    panel = await harness.write(harness.alice, modal, "*Psst*")
    assert "lack the Send" in text(await harness.tap(harness.alice, "Declare only", panel))
    assert "*Psst*" in text(await harness.slash(harness.alice, "declare"))
    for refused in (
        await harness.write(harness.alice, box, "*Psst*"),
        await harness.slash(harness.alice, "say", text="*Psst*"),
        await harness.slash(harness.alice, "plan", action="wait", text="*Psst*"),
    ):
        assert "lack the Send Messages" in text(refused)
        assert messages_of(refused)[-1].content == "*Psst*"
    assert (await harness.load_fight()).version == before


async def test_it_is_the_fight_s_channel_that_counts_and_a_thread_has_its_own_permission(harness):
    parent, thread = harness.channel, await harness.thread()
    await harness.deny("send_messages", to=harness.alice)
    harness.channel = thread
    await harness.brawl()
    assert "Said as" in text(await harness.slash(harness.alice, "say", text="Hm."))
    harness.channel = parent
    await harness.deny("send_messages_in_threads", to=harness.alice)
    todo = await harness.slash(harness.alice, "todo")
    panel = await harness.walk(harness.alice, todo, buttons(todo)[0], "Wait")
    refused = await harness.tap(harness.alice, "Declare only", panel)
    assert "Send Messages in Threads permission in that fight's channel" in text(refused)


async def test_a_saved_scene_keeps_its_formatting_and_line_breaks(harness):
    await harness.start(begin=False)
    await harness.slash(harness.gm, "prep save-encounter", name="Again", scene=RICH)
    await harness.slash(harness.gm, "encounter end")
    await harness.slash(harness.gm, "prep start", encounter="Again")
    assert spoken(harness) == [("The GM", RICH)]


async def test_an_excerpt_keeps_a_spoiler_shut(harness):
    await harness.brawl()
    words = "*Soon.* ||" + "treason " * 100 + "||"
    card = await harness.slash(harness.bob, "plan", action="wait", text=words)
    for shown in (text(card), text(await harness.tap(harness.bob, "Change", card))):
        assert "> *Soon.* ▒▒▒" in shown
        assert "treason" not in shown


async def test_a_message_is_added_to_the_story_once_where_it_was_written(harness):
    await harness.brawl()

    async def add(person, message):
        return text(await person.context_menu(harness.channel, "Add to the story", message))

    async def write(person, words):
        await harness.env.advance_time(5)
        message = await person.send(harness.channel, words)
        await harness.env.advance_time(5)
        return message

    await harness.slash(harness.alice, "say", text="First.")
    second, third = await write(harness.bob, "Second."), await write(harness.gm, "Third.")
    await harness.slash(harness.alice, "say", text="Fourth.")
    assert "wrote yourself" in await add(harness.alice, second)
    assert "as **The GM**" in await add(harness.gm, third)
    assert "as **Cook**" in await add(harness.bob, second)
    assert "already" in await add(harness.bob, second)
    assert "no character" in await add(harness.carol, await write(harness.carol, "Boo."))
    fifth = await write(harness.alice, "Fifth.")
    panel = await harness.alice.context_menu(harness.channel, "Use as declaration", fifth)
    await harness.walk(harness.alice, panel, "Wait", "Declare only")
    assert "already" in await add(harness.alice, fifth)
    told = (await story(harness, harness.carol))["md"]
    order = ["First.", "Second.", "Third.", "Fourth.", "Fifth."]
    assert sorted(order, key=told.index) == order
    assert [told.count(words) for words in order] == [1] * 5
    assert spoken(harness) == [("Barkeep", "First."), ("Barkeep", "Fourth.")]
