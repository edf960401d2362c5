import pytest

from bot.services.library.entries import LIMITS, Kind
from tests.support.bot_harness import messages_of, text

PICTURE = "https://pictures.example/rex.png"


async def create(harness, person, name, **options):
    return await harness.slash(person, "character create", name=name, ruleset="brawl", **options)


async def open_fight(harness, ruleset="brawl"):
    await harness.slash(harness.gm, "encounter start", ruleset=ruleset)
    await harness.slash(harness.gm, "npc add", name="Thug")


async def kept(harness, person):
    saved = await harness.bot.libraries.of(harness.guild.id, person.id).entries(Kind.CHARACTER)
    return {entry.name: entry.card.recruit for entry in saved}


async def test_a_character_is_made_edited_copied_renamed_and_deleted(harness):
    alice = harness.alice
    assert "Say which game" in text(await harness.slash(alice, "character create", name="Rex"))
    panel = await create(harness, alice, "Rex", like="cook")
    await harness.restart()
    panel = await harness.edit(alice, panel, "Grit, muscle", grit="7")
    assert "Grit 7 · Muscle 2" in text(await harness.tap(alice, "Done", panel))

    await harness.slash(alice, "character copy", name="Twin")
    assert "Say which: Rex or Twin" in text(await harness.slash(alice, "character show"))
    clash = await harness.slash(alice, "character rename", character="twin", name="REX")
    assert "**Rex** already exists" in text(clash)
    await harness.slash(alice, "character rename", character="twin", name="Fido")
    assert (await kept(harness, alice))["Fido"].sheet.grit == 7
    assert "(2 of 25)" in text(await harness.slash(alice, "character list"))
    assert "no saved characters" in text(await harness.slash(harness.bob, "character list"))

    await harness.tap(
        alice, "Keep", await harness.slash(alice, "character delete", character="Rex")
    )
    await harness.tap(
        alice, "Delete", await harness.slash(alice, "character delete", character="Fido")
    )
    assert list(await kept(harness, alice)) == ["Rex"]


async def test_a_library_belongs_to_one_server_and_has_a_limit(harness, monkeypatch):
    monkeypatch.setitem(LIMITS, Kind.CHARACTER, 1)
    await create(harness, harness.alice, "Rex")
    assert "can keep 1 Brawl" in text(await create(harness, harness.alice, "Fido"))
    await harness.slash(harness.alice, "character create", name="Rex", ruleset="aprpg")
    assert await harness.suggestions(harness.alice, "character show", "character") == [
        "Rex (Brawl character)",
        "Rex (APRPG character)",
    ]
    elsewhere = harness.env.create_guild()
    hall, alice = elsewhere.create_text_channel("hall"), elsewhere.add_member(harness.alice.user)
    await harness.env.settle()
    assert "no saved characters" in text(await alice.slash(hall, "character list"))


async def test_a_players_edits_reach_a_fight_only_until_it_begins(harness):
    alice = harness.alice
    await open_fight(harness)
    joined = await harness.tap(alice, "Join", harness.tracker)
    panel = await harness.edit(
        alice, await harness.tap(alice, "Edit sheet", joined), "Grit, muscle", grit="6"
    )
    await harness.slash(alice, "character rename", name="Rex")
    assert (await harness.combatant("Rex")).status.grit == 6
    assert "**alice**'s sheet has changed.\n-# Sheet: grit 3 → 6." in text(harness.posts)

    await harness.slash(harness.gm, "encounter begin")
    assert "only its GM changes" in text(await harness.edit(alice, panel, "Grit, muscle", grit="9"))
    renamed = await harness.slash(alice, "character rename", name="Max")
    assert "there the name stays **Rex**" in text(renamed)
    assert (await harness.combatant("Rex")).sheet.grit == 6
    assert (await kept(harness, alice))["Max"].sheet.grit == 9
    await harness.slash(harness.gm, "gm set", who="Rex", value="sheet muscle", to="2")
    assert "muscle" in text(harness.last_card)


async def test_a_portrait_is_a_lasting_link_and_reaches_a_running_fight(harness):
    await harness.start(players=1)
    for link, cause in [
        ("https://cdn.discordapp.com/attachments/1/2/rex.png?ex=65", "expire"),
        ("https://media.discordapp.net/ephemeral-attachments/1/2/rex.png", "expire"),
        ("http://pictures.example/rex.png", "an https link"),
        ("https://pictures.example/my rex.png", "no spaces"),
    ]:
        assert cause in text(await harness.slash(harness.alice, "character portrait", link=link))
    shown = await harness.slash(harness.alice, "character portrait", link=f" <{PICTURE}> ")
    assert messages_of(shown)[0].embeds[0].thumbnail.url == PICTURE
    assert (await harness.combatant("Barkeep")).portrait == PICTURE
    await harness.slash(harness.alice, "character portrait", link="None")
    assert (await harness.combatant("Barkeep")).portrait == ""


async def test_the_gm_makes_a_character_that_becomes_the_players_own(harness):
    gm, bob = harness.gm, harness.bob
    await open_fight(harness)
    await harness.slash(gm, "encounter options", name="invite only", value="yes")
    assert "Only this fight's GM" in text(await create(harness, harness.alice, "Gift", player=bob))
    await create(harness, gm, "Gift", player=bob)
    assert "only if you made it" in text(
        await harness.slash(harness.alice, "character edit", player=bob)
    )
    panel = await harness.edit(
        gm, await harness.slash(gm, "character edit", player=bob), "Grit, muscle", muscle="3"
    )
    assert "invite-only" in text(await harness.slash(bob, "encounter join"))
    assert await harness.suggestions(gm, "encounter join", "character", player=bob) == ["Gift"]
    assert await harness.suggestions(harness.alice, "encounter join", "character", player=bob) == []
    await harness.slash(gm, "encounter join", player=bob)
    gift = await harness.combatant("Gift")
    assert (gift.owner, gift.sheet.muscle) == (bob.id, 3)

    await harness.edit(bob, await harness.slash(bob, "character edit"), "Grit, muscle", muscle="1")
    assert "Only its owner" in text(await harness.choose(gm, panel, "Grit, muscle"))


async def test_injuries_carry_over_when_the_gm_says_so_until_a_rest(harness):
    gm, alice, bob = harness.gm, harness.alice, harness.bob
    await harness.start("flamepunk")
    await harness.slash(gm, "gm set", who="Odile", value="wounds", to="5")
    await harness.slash(gm, "gm set", who="Tam", value="wounds", to="0")
    assert "once the fight is over" in text(await harness.slash(gm, "encounter carry"))
    await harness.slash(gm, "encounter end")
    carry = "Carry it all over (GM)"
    assert "Only this fight's GM" in text(await harness.tap(alice, carry))
    assert await kept(harness, alice) == {}
    await harness.tap(gm, carry)
    assert "carry over to the next fight" in text(harness.posts[-1])

    await open_fight(harness, "flamepunk")
    await harness.slash(alice, "encounter join")
    assert (await harness.combatant("Odile")).status.wounds == 5
    assert "/character rest" in text(await harness.slash(bob, "encounter join"))
    sheet = await harness.slash(bob, "character show")
    assert "0/12 Wounds left" in text(sheet)
    assert "Fully recovered" in text(await harness.tap(bob, "Rest", sheet))
    assert "already" in text(await harness.tap(gm, carry))
    await harness.slash(bob, "encounter join")
    assert (await harness.combatant("Tam")).status.wounds == 12


async def test_what_rest_leaves_needs_full_healing(harness):
    await harness.start("runic-flux", players=1)
    await harness.slash(harness.gm, "gm set", who="Kohaku", value="damage level", to="2")
    for command in ("encounter end", "encounter carry"):
        await harness.slash(harness.gm, command)
    assert "needs healing" in text(await harness.slash(harness.alice, "character rest"))
    await harness.slash(harness.alice, "character rest", fully=True)
    assert (await kept(harness, harness.alice))["Kohaku"].status is None


async def test_a_carried_injury_keeps_its_size_on_a_sheet_that_shrank_since(harness):
    alice = harness.alice
    await harness.start("flamepunk", players=1)
    await harness.slash(harness.gm, "gm set", who="Odile", value="wounds", to="11")
    for command in ("encounter end", "encounter carry"):
        await harness.slash(harness.gm, command)
    await harness.edit(alice, await harness.slash(alice, "character edit"), "Stats", focus="2")
    await open_fight(harness, "flamepunk")
    await harness.slash(alice, "encounter join")
    assert (await harness.combatant("Odile")).status.wounds == 2 + 6 - 1


async def test_daniel_then_dan(harness):
    alice = harness.alice
    await open_fight(harness)
    for name in ("Daniel", "Dan"):
        await create(harness, alice, name)
    asked = await harness.slash(alice, "encounter join", character="da")
    assert "could be Dan or Daniel" in text(asked)
    for _ in range(2):
        await harness.slash(alice, "encounter join", character="dan")
    assert [who.name for who in (await harness.load_fight()).fight.roster] == ["Thug", "Dan"]
    await harness.slash(alice, "encounter join", character="daniel")
    await harness.slash(harness.gm, "encounter begin")
    punch = {"action": "punch"}
    assert "Which do you mean" in text(
        await harness.slash(harness.gm, "declare", **punch, target="da")
    )
    await harness.slash(harness.gm, "declare", **punch, target="dan")
    assert "swings at **Dan**." in text(harness.posts)


async def test_apostrophes_case_and_spaces_make_no_second_character(harness):
    await create(harness, harness.alice, "K'ra")
    assert "already exists" in text(await create(harness, harness.alice, "K’ra"))
    await open_fight(harness)
    await harness.slash(harness.alice, "encounter join", character=" k'RA ")
    await harness.slash(harness.gm, "encounter begin")
    await harness.slash(harness.gm, "declare", action="punch", target="K’ra")
    assert "swings at **K'ra**." in text(harness.posts)


@pytest.mark.parametrize(
    ("name", "escaped"),
    [
        ("**Rex**", r"\*\*Rex\*\*"),
        ("@everyone", "@\u200beveryone"),
        (
            "[a](https://a.example) [b](https://b.example)",
            r"\[a\](https\://a.example) \[b\](https\://b.example)",
        ),
    ],
)
async def test_a_name_is_shown_as_typed(harness, name, escaped):
    alice = harness.alice
    await open_fight(harness)
    replies = [await create(harness, alice, name), await create(harness, alice, name)]
    for command in ("encounter join", "character show", "character list", "character delete"):
        replies.append(await harness.slash(alice, command))
    for shown in (*replies, harness.tracker, harness.posts[-1]):
        assert escaped in text(shown)
        assert name not in text(shown)
    assert not any(post.mention_everyone for post in harness.posts)
