import pytest

from bot.services import library
from tests.support.venue import messages_of, text

PICTURE = "https://pictures.example/rex.png"


async def create(venue, person, name, **options):
    return await venue.slash(person, "character create", name=name, ruleset="brawl", **options)


async def open_fight(venue, ruleset="brawl"):
    await venue.slash(venue.gm, "encounter start", ruleset=ruleset)
    await venue.slash(venue.gm, "npc add", name="Thug")


async def kept(venue, person):
    saved = await library.characters_of(venue.bot.db, venue.guild.id, person.id, venue.bot.rulesets)
    return {entry.name: entry.card.recruit for entry in saved}


async def type_in(venue, person, panel, words):
    return await venue.write(person, await venue.tap(person, "Type it", panel), words)


async def test_a_character_is_made_edited_copied_renamed_and_deleted(venue):
    alice = venue.alice
    assert "Say which game" in text(await venue.slash(alice, "character create", name="Rex"))
    panel = await create(venue, alice, "Rex", like="cook")
    await venue.restart()
    panel = await venue.walk(alice, panel, "Grit", "7")
    assert "Grit 7 · Muscle 2" in text(await venue.tap(alice, "Done", panel))

    await venue.slash(alice, "character copy", name="Twin")
    assert "Say which: Rex or Twin" in text(await venue.slash(alice, "character show"))
    clash = await venue.slash(alice, "character rename", character="twin", name="REX")
    assert "**Rex** already exists" in text(clash)
    await venue.slash(alice, "character rename", character="twin", name="Fido")
    assert (await kept(venue, alice))["Fido"].sheet.grit == 7
    assert "(2 of 25)" in text(await venue.slash(alice, "character list"))
    assert "no saved characters" in text(await venue.slash(venue.bob, "character list"))

    await venue.tap(alice, "Keep", await venue.slash(alice, "character delete", character="Rex"))
    await venue.tap(alice, "Delete", await venue.slash(alice, "character delete", character="Fido"))
    assert list(await kept(venue, alice)) == ["Rex"]


async def test_a_library_belongs_to_one_server_and_has_a_limit(venue, monkeypatch):
    monkeypatch.setitem(library.LIMITS, library.Kind.CHARACTER, 1)
    await create(venue, venue.alice, "Rex")
    assert "can keep 1 Brawl" in text(await create(venue, venue.alice, "Fido"))
    await venue.slash(venue.alice, "character create", name="Rex", ruleset="aprpg")
    assert await venue.suggestions(venue.alice, "character show", "character") == [
        "Rex (Brawl character)",
        "Rex (APRPG character)",
    ]
    elsewhere = venue.env.create_guild()
    hall, alice = elsewhere.create_text_channel("hall"), elsewhere.add_member(venue.alice.user)
    await venue.env.settle()
    assert "no saved characters" in text(await alice.slash(hall, "character list"))


async def test_gear_is_added_and_tuned_through_the_form(venue):
    alice = venue.alice
    panel = await venue.slash(alice, "character create", name="Ash", ruleset="flamepunk")
    panel = await venue.walk(alice, panel, "Weapons", "Crossbow")
    panel = await type_in(venue, alice, await venue.walk(alice, panel, "Weapons", "Add"), "Pan")
    await venue.walk(alice, panel, "Weapons", "Pan", "Bonus", "2")
    crossbow, pan = (await kept(venue, alice))["Ash"].sheet.weapons
    assert (crossbow.ranged, pan.name, pan.bonus) == (True, "Pan", 2)


async def test_a_players_edits_reach_a_fight_only_until_it_begins(venue):
    alice = venue.alice
    await open_fight(venue)
    joined = await venue.tap(alice, "Join", venue.tracker)
    panel = await venue.walk(alice, await venue.tap(alice, "Edit sheet", joined), "Grit", "6")
    await venue.slash(alice, "character rename", name="Rex")
    assert (await venue.combatant("Rex")).status.grit == 6
    assert "**alice**'s sheet has changed.\n_Grit 6" in text(venue.posts)

    await venue.slash(venue.gm, "encounter begin")
    assert "only its GM changes" in text(await venue.walk(alice, panel, "Grit", "9"))
    assert "once that is over" in text(await venue.slash(alice, "character rename", name="Max"))
    assert (await venue.combatant("Rex")).sheet.grit == 6
    assert (await kept(venue, alice))["Rex"].sheet.grit == 9
    await venue.slash(venue.gm, "gm set", who="Rex", value="sheet muscle", to="2")
    assert "muscle" in text(venue.posts[-1])


async def test_a_portrait_is_a_lasting_link_and_reaches_a_running_fight(venue):
    await venue.start(players=1)
    for link, cause in [
        ("https://cdn.discordapp.com/attachments/1/2/rex.png?ex=65", "expire"),
        ("https://media.discordapp.net/ephemeral-attachments/1/2/rex.png", "expire"),
        ("http://pictures.example/rex.png", "an https link"),
        ("https://pictures.example/my rex.png", "no spaces"),
    ]:
        assert cause in text(await venue.slash(venue.alice, "character portrait", link=link))
    shown = await venue.slash(venue.alice, "character portrait", link=f" <{PICTURE}> ")
    assert messages_of(shown)[0].embeds[0].thumbnail.url == PICTURE
    assert (await venue.combatant("Barkeep")).portrait == PICTURE
    await venue.slash(venue.alice, "character portrait", link="None")
    assert (await venue.combatant("Barkeep")).portrait == ""


async def test_the_gm_makes_a_character_that_becomes_the_players_own(venue):
    gm, bob = venue.gm, venue.bob
    await open_fight(venue)
    await venue.slash(gm, "encounter options", name="invite only", value="yes")
    assert "Only this fight's GM" in text(await create(venue, venue.alice, "Gift", player=bob))
    await create(venue, gm, "Gift", player=bob)
    assert "only if you made it" in text(
        await venue.slash(venue.alice, "character edit", player=bob)
    )
    panel = await venue.walk(gm, await venue.slash(gm, "character edit", player=bob), "Muscle", "3")
    assert "invite-only" in text(await venue.slash(bob, "encounter join"))
    assert await venue.suggestions(gm, "encounter join", "character", player=bob) == ["Gift"]
    assert await venue.suggestions(venue.alice, "encounter join", "character", player=bob) == []
    await venue.slash(gm, "encounter join", player=bob)
    gift = await venue.combatant("Gift")
    assert (gift.owner, gift.sheet.muscle) == (bob.id, 3)

    await venue.walk(bob, await venue.slash(bob, "character edit"), "Muscle", "1")
    assert "Only its owner" in text(await venue.choose(gm, panel, "Muscle"))


async def test_injuries_carry_over_when_the_gm_says_so_until_a_rest(venue):
    gm, alice, bob = venue.gm, venue.alice, venue.bob
    await venue.start("flamepunk")
    await venue.slash(gm, "gm set", who="Odile", value="wounds", to="5")
    await venue.slash(gm, "gm set", who="Tam", value="wounds", to="0")
    assert "once the fight is over" in text(await venue.slash(gm, "encounter carry"))
    await venue.slash(gm, "encounter end")
    carry = "Carry injuries over (GM)"
    assert "Only this fight's GM" in text(await venue.tap(alice, carry))
    assert await kept(venue, alice) == {}
    await venue.tap(gm, carry)
    assert "carry over to the next fight" in text(venue.posts[-1])

    await open_fight(venue, "flamepunk")
    await venue.slash(alice, "encounter join")
    assert (await venue.combatant("Odile")).status.wounds == 5
    assert "/character rest" in text(await venue.slash(bob, "encounter join"))
    sheet = await venue.slash(bob, "character show")
    assert "wounds 0 (usually 12)" in text(sheet)
    assert "Fully recovered" in text(await venue.tap(bob, "Rest", sheet))
    assert "already" in text(await venue.tap(gm, carry))
    await venue.slash(bob, "encounter join")
    assert (await venue.combatant("Tam")).status.wounds == 12


async def test_what_rest_leaves_needs_full_healing(venue):
    await venue.start("runic-flux", players=1)
    await venue.slash(venue.gm, "gm set", who="Kohaku", value="damage level", to="2")
    for command in ("encounter end", "encounter carry"):
        await venue.slash(venue.gm, command)
    assert "needs healing" in text(await venue.slash(venue.alice, "character rest"))
    await venue.slash(venue.alice, "character rest", fully=True)
    assert (await kept(venue, venue.alice))["Kohaku"].status is None


async def test_carried_health_never_exceeds_a_sheet_that_shrank_since(venue):
    alice = venue.alice
    await venue.start("flamepunk", players=1)
    await venue.slash(venue.gm, "gm set", who="Odile", value="wounds", to="11")
    for command in ("encounter end", "encounter carry"):
        await venue.slash(venue.gm, command)
    await venue.walk(alice, await venue.slash(alice, "character edit"), "Focus", "2")
    await open_fight(venue, "flamepunk")
    await venue.slash(alice, "encounter join")
    assert (await venue.combatant("Odile")).status.wounds == 2 + 6


async def test_daniel_then_dan(venue):
    alice = venue.alice
    await open_fight(venue)
    for name in ("Daniel", "Dan"):
        await create(venue, alice, name)
    asked = await venue.slash(alice, "encounter join", character="da")
    assert "could be Dan or Daniel" in text(asked)
    for _ in range(2):
        await venue.slash(alice, "encounter join", character="dan")
    assert [who.name for who in (await venue.sitting()).fight.roster] == ["Thug", "Dan"]
    await venue.slash(alice, "encounter join", character="daniel")
    await venue.slash(venue.gm, "encounter begin")
    punch = {"action": "punch"}
    assert "Which do you mean" in text(await venue.slash(venue.gm, "declare", **punch, target="da"))
    await venue.slash(venue.gm, "declare", **punch, target="dan")
    assert "swings at **Dan**." in text(venue.posts)


async def test_apostrophes_case_and_spaces_make_no_second_character(venue):
    await create(venue, venue.alice, "K'ra")
    assert "already exists" in text(await create(venue, venue.alice, "K’ra"))
    await open_fight(venue)
    await venue.slash(venue.alice, "encounter join", character=" k'RA ")
    await venue.slash(venue.gm, "encounter begin")
    await venue.slash(venue.gm, "declare", action="punch", target="K’ra")
    assert "swings at **K'ra**." in text(venue.posts)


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
async def test_a_name_is_shown_as_typed(venue, name, escaped):
    alice = venue.alice
    await open_fight(venue)
    replies = [await create(venue, alice, name), await create(venue, alice, name)]
    for command in ("encounter join", "character show", "character list", "character delete"):
        replies.append(await venue.slash(alice, command))
    for shown in (*replies, venue.tracker, venue.posts[-1]):
        assert escaped in text(shown)
        assert name not in text(shown)
    assert not any(post.mention_everyone for post in venue.posts)
