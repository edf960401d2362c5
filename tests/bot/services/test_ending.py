from bot.services.fights.journal import read_journal
from bot.services.posting.ending import ending_of
from bot.ui.channel.ending import ending_messages
from rules.core.access.projection import project
from rules.core.model.events import Fact, FactKind, Said
from tests.support.bot_harness import text
from tests.support.story import story


async def ending(harness, *, facts=True):
    loaded = await harness.load_fight()
    lines = await read_journal(harness.bot.db, loaded.id)
    for event in (event for line in lines for event in line.entry.events):
        if isinstance(event, Said) and not facts:
            event.facts = []
    (message,) = ending_messages(ending_of(project(loaded.fight, gm=False), lines), lead="")
    return message.card


async def punch(harness, person, target, face):
    harness.dice.faces = [face]
    await harness.slash(person, "declare", action="punch", target=target)
    await harness.slash(person, "roll")


async def heroes_win(harness):
    """Each Regular has 2 Grit."""
    await punch(harness, harness.alice, "Regular 1", 6)
    await punch(harness, harness.bob, "Regular 1", 6)
    await harness.slash(harness.gm, "declare", action="wait")
    await punch(harness, harness.alice, "Regular 2", 1)
    await punch(harness, harness.bob, "Regular 2", 6)
    await punch(harness, harness.gm, "Cook", 6)
    await punch(harness, harness.alice, "Regular 2", 6)


async def test_it_says_who_won_and_what_each_did(harness):
    await harness.brawl()
    await heroes_win(harness)
    await harness.tap(harness.gm, "End the fight")
    (posted,) = [text(post) for post in harness.posts if "Victory" in text(post)]
    assert posted.split("\n")[:-1] == [
        "### The fight is over after 3 rounds",
        "## Victory for Heroes",
        "**Barkeep** fells **Regular 2** with the last blow (Fist).",
        "### Heroes",
        "**Barkeep** made 3 attacks (2 hit), dealt 2 damage and defeated Regular 2.",
        "**Cook** made 2 attacks (2 hit), dealt 2 damage and defeated Regular 1.",
        "### Foes",
        "**Regular 1** (floored)",
        "**Regular 2** (floored) made 1 attack (1 hit) and dealt 1 damage.",
    ]


async def test_the_story_files_close_with_it(harness):
    await harness.brawl()
    await heroes_win(harness)
    assert "Victory" not in (await story(harness, harness.carol))["md"]
    await harness.tap(harness.gm, "End the fight")
    files = await story(harness, harness.carol)
    assert (
        "## How it ended\n\n"
        "Victory for Heroes. **Barkeep** fells **Regular 2** with the last blow (Fist).\n\n"
        "### Heroes\n\n- **Barkeep** made 3 attacks (2 hit), dealt 2 damage"
    ) in files["md"]
    assert "<p>Victory for Heroes. <b>Barkeep</b> fells" in files["html"]
    assert "<h3>Foes</h3>\n<ul>\n<li><b>Regular 1</b> (floored)</li>" in files["html"]


async def test_a_journal_without_facts_still_names_the_winner(harness):
    await harness.brawl()
    await heroes_win(harness)
    told = await ending(harness, facts=False)
    assert told.startswith("## Victory for Heroes\n### Heroes\n**Barkeep** is still standing.")
    assert "**Regular 2** (floored)" in told


async def test_the_numbers_of_veiled_npcs_stay_secret(harness):
    await harness.brawl(npc_numbers="no")
    await heroes_win(harness)
    assert "**Cook** made 2 attacks (2 hit) and defeated Regular 1." in await ending(harness)


async def test_what_was_undone_or_amended_does_not_count(harness):
    await harness.brawl()
    await punch(harness, harness.alice, "Regular 1", 6)
    await punch(harness, harness.bob, "Regular 2", 2)
    panel = await harness.slash(harness.gm, "gm amend")
    await harness.walk(harness.gm, panel, "Difficulty", "6", "Amend")
    told = await ending(harness)
    assert told.startswith("## It ends with no winner")
    assert "**Barkeep** made 1 attack (1 hit) and dealt 1 damage." in told
    assert "**Cook** made 1 attack (none hit)." in told

    await harness.tap(harness.gm, "Undo 1 step", await harness.slash(harness.gm, "gm undo"))
    assert "**Cook** made 1 attack (1 hit) and dealt 1 damage." in await ending(harness)


async def test_a_heal_is_not_counted_again_as_another_action(harness):
    await harness.brawl()
    loaded, cook = await harness.load_fight(), await harness.combatant("Cook")
    lines = await read_journal(harness.bot.db, loaded.id)
    facts = [
        Fact(kind=FactKind.ATTEMPT, actor=cook.id, using="Soup", success=True),
        Fact(kind=FactKind.HEALING, actor=cook.id, target=cook.id, using="Soup", amount=2),
        Fact(kind=FactKind.ATTEMPT, actor=cook.id, using="Shout", success=True),
    ]
    lines[-1].entry.events.append(Said(text="Cook is busy.", facts=facts))
    (deeds,) = [d for d in ending_of(loaded.fight, lines).deeds if d.name == "Cook"]
    assert deeds.successes == 1
