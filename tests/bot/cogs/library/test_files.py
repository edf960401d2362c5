"""Importing and exporting through Discord: one's own characters, and a whole party."""

from bot.services.library.entries import Kind
from tests.support.bot_harness import buttons, messages_of, text

PARTY = b"name,game,player,grit\nAnn,brawl,@Alice,5\nBo,brawl,bo,6\nCy,brawl,,7\n"


async def library_of(harness, person, kind=Kind.CHARACTER):
    entries = await harness.bot.libraries.of(harness.guild.id, person.id).entries(kind)
    return {saved.name: saved.card for saved in entries}


async def importing(harness, person, data, **options):
    return await harness.slash(person, "character import", file=("party.csv", data), **options)


async def import_party(harness):
    await harness.slash(harness.gm, "encounter start", ruleset="brawl")
    return await harness.tap(harness.gm, "Import", await importing(harness, harness.gm, PARTY))


async def test_the_example_spreadsheet_imports_at_once(harness):
    alice = harness.alice
    await harness.slash(harness.gm, "encounter start", ruleset="aprpg")
    example = await harness.tap(
        alice, "As Excel (XLSX)", await harness.slash(alice, "character export")
    )
    (upload,) = messages_of(example)[0].attachments
    await harness.slash(alice, "character import", file=(upload.filename, await upload.read()))
    heroes = {hero.name: hero.sheet for hero in harness.bot.rulesets["aprpg"].sample.heroes}
    assert {n: c.recruit.sheet for n, c in (await library_of(harness, alice)).items()} == heroes


async def test_an_overwrite_is_shown_first_and_keeps_what_the_file_leaves_out(harness):
    alice, link = harness.alice, "https://pictures.example/ann.png"
    first = f"name,game,grit,portrait,notes,orders\nAnn,brawl,5,{link},Tall,roll for me: yes"
    await importing(harness, alice, first.encode())
    preview = await importing(harness, alice, b"name,game,grit\nAnn,brawl,8", replace=True)
    assert "grit 5 → 8" in text(preview)
    await importing(harness, alice, b"name,game\nAl,brawl")
    await harness.slash(alice, "character portrait", character="Ann", link=f"{link}?2")
    await harness.restart()
    preview = await harness.tap(alice, "Import", preview)
    assert "Something has changed since" in text(preview)
    assert (await library_of(harness, alice))["Ann"].recruit.sheet.grit == 5

    await harness.tap(alice, "Import", preview)
    ann = (await library_of(harness, alice))["Ann"]
    assert (ann.recruit.sheet.grit, ann.recruit.portrait) == (8, f"{link}?2")
    assert (ann.recruit.notes, ann.orders.roll_for_me) == ("Tall", True)
    (upload,) = messages_of(await harness.slash(alice, "character export"))[0].attachments
    assert b"roll for me: 'yes'" in await upload.read()


async def test_only_the_gm_imports_for_others_and_only_over_what_they_made(harness):
    gm, alice = harness.gm, harness.alice
    await harness.slash(gm, "encounter start", ruleset="brawl")
    assert "Row 3 › player: “bo” is not you" in text(await importing(harness, alice, PARTY))
    preview = await importing(harness, gm, PARTY)
    assert f"**Ann** · Brawl character · for <@{alice.id}>" in text(preview)
    assert not await library_of(harness, alice)
    await harness.tap(gm, "Import", preview)
    assert (await library_of(harness, alice))["Ann"].maker == gm.id
    assert list(await library_of(harness, gm)) == ["Cy"]
    assert not await library_of(harness, harness.bob), "“bo” is only the start of bob"

    assert buttons(await importing(harness, gm, PARTY, replace=True)) == ["Import", "Cancel"]
    await harness.slash(alice, "character portrait", link="https://pictures.example/a.png")
    assert "only they can change" in text(await importing(harness, gm, PARTY, replace=True))


async def test_a_name_that_two_people_have_is_given_to_neither(harness):
    harness.guild.add_member(harness.env.create_user("someone"), nick="Alice")
    await import_party(harness)
    assert list(await library_of(harness, harness.gm, Kind.UNCLAIMED)) == ["Ann", "Bo"]

    mended = f"name,game,player\nAnn,brawl,{harness.alice.id}".encode()
    await harness.tap(harness.gm, "Import", await importing(harness, harness.gm, mended))
    assert list(await library_of(harness, harness.alice)) == ["Ann"]
    assert list(await library_of(harness, harness.gm, Kind.UNCLAIMED)) == ["Bo"]


async def test_an_unclaimed_character_goes_to_whom_the_gm_approves(harness):
    gm, bob, carol = harness.gm, harness.bob, harness.carol
    await import_party(harness)
    await harness.slash(carol, "encounter join", character="Bo")
    carols = harness.posts[-1]
    await harness.choose(bob, await harness.slash(bob, "encounter join"), "Claim Bo")
    assert f"<@{gm.id}>, <@{bob.id}> asks to play **Bo**" in text(harness.posts)
    assert "Only this" in text(await harness.tap(bob, "Approve"))
    assert not (await harness.load_fight()).fight.roster

    await harness.tap(gm, "Approve")
    bo = await harness.combatant("Bo")
    assert (bo.owner, bo.sheet.grit, list(await library_of(harness, bob))) == (bob.id, 6, ["Bo"])
    assert "given to a player already" in text(await harness.tap(gm, "Approve", [carols]))
    assert not await library_of(harness, gm, Kind.UNCLAIMED)


async def test_two_players_namesakes_are_both_kept_though_one_is_unclaimed(harness):
    gm = harness.gm
    await harness.slash(gm, "encounter start", ruleset="brawl")
    party = b"name,player,notes\nAnn,nobody,Tall\nAnn,alice,Short"
    await harness.tap(gm, "Import", await importing(harness, gm, party))
    await harness.tap(gm, "Import", await importing(harness, gm, b"name,player\nAnn,bob"))
    anns = [(await library_of(harness, who))["Ann"] for who in (harness.alice, harness.bob)]
    assert [ann.recruit.notes for ann in anns] == ["Short", "Tall"]
