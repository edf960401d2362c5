"""A button does what its own message showed, and no prose is lost on the way."""

from contextlib import asynccontextmanager

import discord
import pytest

from rules.core.access.rights import Caller
from rules.core.commands import SetValue
from tests.support.bot_harness import buttons, controls, text
from tests.support.story import spoken

CHANGED = "changed since it was shown"


def boxes(reply):
    return {
        part["component"]["custom_id"]: part["component"].get("value")
        for part in reply.modal["components"]
    }


@pytest.mark.parametrize("second", ["declare", "odds"])
async def test_an_older_panel_does_not_roll_a_newer_one_s_move(harness, second):
    await harness.brawl()
    alice = harness.alice
    first = await harness.slash(alice, "declare")
    assert "Whom: **Regular 1**" in text(first)
    other = await harness.choose(alice, await harness.slash(alice, second), "Cook")
    if second == "odds":
        await harness.tap(alice, "Declare this…", other)
    asked = await harness.write(alice, await harness.tap(alice, "Write and act", first), "Oi!")
    assert CHANGED in text(asked)
    assert "Whom: **Cook**" in text(asked)
    assert await harness.waiting() == [("Barkeep", "declare")]
    await harness.tap(alice, "Declare only", asked)
    assert "swings at **Cook**" in text(harness.posts)
    assert [words for _, words in spoken(harness)] == ["Oi!"]


async def test_a_walk_that_has_grown_is_shown_before_it_is_taken(harness):
    await harness.start("aprpg")
    panel = await harness.slash(harness.alice, "declare")
    assert "walks 4 squares to F4, then attacks **Capstan**" in text(panel)
    await harness.slash(harness.gm, "gm set", who="Odile", value="square", to="A4")
    panel = await harness.tap(harness.alice, "Declare and roll", panel)
    assert CHANGED in text(panel)
    assert "walks 5 squares" in text(panel)
    assert (await harness.combatant("Odile")).square == "A4"


async def test_an_older_sheet_editor_does_not_change_a_newer_one_s_value(harness):
    await harness.brawl()
    grit = await harness.slash(harness.gm, "gm set", who="Cook", value="grit")
    await harness.slash(harness.gm, "gm set", who="Cook", value="muscle")
    before = await harness.combatant("Cook")
    assert CHANGED in text(await harness.choose(harness.gm, grit, "2"))
    after = await harness.combatant("Cook")
    assert (after.sheet, after.status) == (before.sheet, before.status)


@pytest.mark.parametrize("gap", ["\n\n", " ", ""])
async def test_prose_too_long_for_one_box_is_edited_whole(harness, gap):
    await harness.brawl()
    prose = gap.join(["a" * 3000, "b" * 1898])
    panel = await harness.slash(harness.alice, "declare", text=prose)
    editing = await harness.tap(harness.alice, "Edit prose", panel)
    assert len(boxes(editing)) == 2
    edited = boxes(editing) | {"text": "Z" + boxes(editing)["text"][1:]}
    assert not (await harness.alice.submit_modal(editing, edited)).followups
    draft = await harness.bot.drafts.get(harness.guild.id, harness.alice.id, 1)
    assert draft.state.prose == "Z" + prose[1:]


@pytest.mark.parametrize("options", [{}, {"action": "wait"}])
async def test_prose_that_a_command_replaces_is_handed_back(harness, options):
    await harness.brawl()
    await harness.slash(harness.alice, "declare", text="First words")
    reply = await harness.slash(harness.alice, "declare", text="Second words", **options)
    assert "First words" in [followup.content for followup in (*reply.followups, reply.response)]


async def test_a_narrate_box_opens_only_for_its_teller_and_outlasts_a_withdrawal(harness):
    await harness.brawl()
    done = await harness.slash(
        harness.alice, "declare", action="punch", target="Regular 1", roll=True
    )
    # As release 0.1.0 posted it.
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Tell", custom_id=controls(done)[0][1].custom_id))
    view.stop()
    await harness.bot.get_partial_messageable(harness.channel.id).send(view=view)
    refused = await harness.tap(harness.bob, "Tell")
    assert refused.modal is None
    assert f"for <@{harness.alice.id}>" in text(refused)
    box = await harness.tap(harness.alice, "Narrate: Barkeep", done)
    await harness.slash(harness.bob, "declare", action="punch", target="Regular 2")
    await harness.slash(harness.bob, "encounter withdraw")
    await harness.write(harness.alice, box, "He reels.")
    assert [words for _, words in spoken(harness)] == ["He reels."]


async def test_narration_of_an_outcome_that_has_since_changed_is_shown_first(harness):
    await harness.brawl()
    harness.dice.faces = [6, 1]
    await harness.slash(harness.alice, "declare", action="punch", target="Regular 1")
    done = await harness.slash(harness.alice, "roll")
    box = await harness.tap(harness.alice, "Narrate: Barkeep", done)
    await harness.tap(harness.gm, "Undo 1 step", await harness.slash(harness.gm, "gm undo"))
    await harness.slash(harness.alice, "roll")
    panel = await harness.write(harness.alice, box, "He reels.")
    assert all(part in text(panel) for part in ("has changed", "misses", "He reels."))
    assert (spoken(harness), "Edit prose" in buttons(panel)) == ([], True)


def just_before_the_lock(harness, change):
    """SimCord takes one user action at a time, so the rival's goes straight to the referee."""
    referee = harness.bot.referee

    @asynccontextmanager
    async def changing(ruleset, fight_id, interaction=None):
        del referee.changing
        await referee.run(ruleset, fight_id, change)
        async with referee.changing(ruleset, fight_id, interaction) as transaction:
            yield transaction

    referee.changing = changing


@pytest.mark.parametrize(("moved", "to", "matters"), [("Odile", "A4", True), ("Wick", "A1", False)])
async def test_an_edit_at_the_moment_of_a_confirm_is_shown_if_it_matters(
    harness, moved, to, matters
):
    await harness.start("aprpg")
    panel = await harness.slash(harness.alice, "declare")
    box = await harness.tap(harness.alice, "Write and roll", panel)
    edit = SetValue(by=Caller(user=harness.gm.id), who=moved, name="square", value=to)
    just_before_the_lock(harness, edit)
    reply = await harness.write(harness.alice, box, "Have at you!")
    assert ("walks 5 squares" in text(reply), CHANGED in text(reply)) == (matters, matters)
    assert ("Have at you!" in text(reply)) == matters
    assert ("Have at you!" in text(harness.posts)) != matters
    assert (await harness.combatant("Odile")).square == ("A4" if matters else "F4")


@pytest.mark.parametrize("rerolled", [True, False])
async def test_a_box_opened_from_resolve_is_posted_only_on_the_outcome_it_showed(harness, rerolled):
    await harness.brawl()
    alice, gm, harness.dice.faces = harness.alice, harness.gm, [6]
    await harness.slash(alice, "declare", action="punch", target="Regular 1", roll=True)
    box = await harness.tap(alice, "Tell what happens", await harness.slash(alice, "resolve"))
    await harness.slash(harness.bob, "declare", action="punch", target="Regular 2")
    await harness.slash(harness.bob, "encounter withdraw")
    if rerolled:
        await harness.tap(gm, "Undo 1 step", await harness.slash(gm, "gm undo"))
        harness.dice.faces = [1]
        await harness.slash(alice, "declare", action="punch", target="Regular 1", roll=True)
    reply = await harness.write(alice, box, "He reels.")
    assert (CHANGED in text(reply), "He reels." in text(reply)) == (rerolled, rerolled)
    assert bool(spoken(harness)) != rerolled
