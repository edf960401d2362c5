from bot.ui.message import Button, Message, button_rows
from tests.support.bot_harness import buttons, text


async def test_a_card_is_sent_and_edited_with_five_full_rows(harness):
    many = [Button(f"Button {n}", f"id{n}") for n in range(25)]
    channel = harness.bot.get_partial_messageable(harness.channel.id)
    sent = await channel.send(**Message("Above", rows=button_rows(many), card="Inside").to_send())
    assert harness.posts[-1].flags.components_v2
    assert text(harness.posts[-1]) == "Above\nInside"
    assert len(buttons(harness.posts[-1])) == 25

    await sent.edit(**Message(card="Changed").to_edit())
    assert (text(harness.posts[-1]), buttons(harness.posts[-1])) == ("Changed", [])
