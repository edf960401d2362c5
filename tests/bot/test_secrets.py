import pytest

from tests.support.story import story
from tests.support.venue import buttons, controls, menu, text

GAMES = ["brawl", "flamepunk", "runic-flux", "aprpg", "post-roll-post"]


def everything_in(thing):
    ids = [control.custom_id for _, control in controls(thing)]
    return " ".join([text(thing), *buttons(thing), *menu(thing), *ids])


@pytest.mark.parametrize("game", GAMES)
async def test_a_hidden_npc_is_nowhere_a_player_can_look(venue, game):
    await venue.start(game, players=1, begin=False)
    await venue.slash(venue.gm, "npc add", name="Zyxwv", hidden=True)
    await venue.slash(venue.gm, "gm effect", who="everyone", name="Damp")
    await venue.slash(venue.gm, "encounter begin")
    await venue.slash(venue.gm, "gm set", who="Zyxwv", value="max targets", to="2")
    seen = []
    for _ in range(7):
        if (await venue.sitting()).fight.round < 3:
            seen += await venue.suggestions(venue.alice, "declare", "target")
            seen.append(everything_in(await venue.slash(venue.alice, "declare", target="Zyxw")))
            await venue.slash(venue.gm, "gm skip")
    await venue.tap(venue.gm, "Undo 1 step", await venue.slash(venue.gm, "gm undo"))
    seen += await venue.suggestions(venue.alice, "declare", "character")
    for command, options in [
        ("encounter status", {}),
        ("odds", {}),
        ("declare", {"character": "Zyxw"}),
    ]:
        seen.append(everything_in(await venue.slash(venue.alice, command, **options)))
    seen += (await story(venue, venue.alice)).values()
    seen += (await story(venue, venue.gm, secrets=False)).values()
    seen += [everything_in(venue.posts)]
    seen += [file.description for message in venue.posts for file in message.attachments]
    assert "Zyxwv" not in " ".join(seen)

    assert "**Zyxwv** · hidden" in text(await venue.slash(venue.gm, "encounter status"))
    assert "Zyxwv" in (await story(venue, venue.gm))["md"]
    await venue.slash(venue.gm, "gm reveal", who="Zyxwv")
    assert "Zyxwv" in text(venue.tracker)


async def test_a_hidden_npc_s_turn_is_a_neutral_ping_that_the_gm_opens_privately(venue):
    await venue.start()
    await venue.slash(venue.gm, "gm hide", who="Regular 2")
    await venue.slash(venue.gm, "declare", action="wait")
    assert "It is the GM's turn." in venue.posts[-1].content
    assert "not waiting for you" in text(await venue.tap(venue.alice, "Declare"))
    panel = await venue.tap(venue.gm, "Declare")
    assert "Regular 2" in text(panel)
    await venue.walk(venue.gm, panel, "Punch", "Cook", "Declare only")
    assert "**Regular 2** appears!" in text(venue.posts)


async def test_npc_numbers_can_be_words_of_health(venue):
    await venue.start(**{"npc numbers": "no"})
    await venue.slash(venue.gm, "gm set", who="Regular 1", value="grit", to="1")
    venue.dice.faces = [3]
    await venue.slash(venue.gm, "declare", action="punch", target="Cook", roll=True)
    assert "**Regular 1** · hurt\n🔺 **Regular 2** · unhurt" in text(venue.tracker)
    assert "The GM adjusts **Regular 1**, who is hurt." in text(venue.posts)
    assert "**Regular 1** punches: **3**" in text(venue.posts)
    assert "Grit 1/2" in text(await venue.slash(venue.gm, "encounter status"))


async def test_the_gm_is_shown_what_a_hidden_npc_did(venue):
    await venue.start()
    await venue.slash(venue.gm, "gm hide", who="Regular 1")
    reply = text(await venue.slash(venue.gm, "declare", action="wait", text="A twig snaps."))
    assert "not posted" in reply
    assert "A twig snaps." in reply
    assert "**Regular 1** waits." in reply
    assert "twig" not in text(venue.posts)


async def test_a_ruling_on_a_veiled_npc_is_announced_without_its_sheet(venue):
    await venue.start("runic-flux", begin=False, **{"npc numbers": "no"})
    venue.dice.faces = [1, 5, 1, 1, 1, 1]
    await venue.slash(venue.gm, "encounter begin")
    turn = {"action": "something else", "using": "Handgun", "text": "A trick shot.", "roll": True}
    await venue.slash(venue.gm, "declare", character="Deadeye Pim", **turn)
    assert "The GM has a ruling to make for **Deadeye Pim**." in venue.posts[-1].content
