import json

from sqlalchemy import select, update

from bot.storage.tables import drafts
from tests.support.bot_harness import text
from tests.support.neighbours import press


async def long_menu(harness):
    await harness.brawl()
    await harness.slash(harness.gm, "npc add", name="Rat", count=30)
    return await harness.slash(harness.alice, "declare", action="punch")


def question_in(reply):
    return reply.modal["components"][0]["label"]


async def test_the_modal_for_a_typed_answer_asks_the_panel_s_question(harness):
    panel = await long_menu(harness)
    await harness.restart()
    assert question_in(await harness.tap(harness.alice, "Type it", panel)) == "Whom?"


async def test_a_draft_stored_without_its_questions_still_takes_a_typed_answer(harness):
    panel = await long_menu(harness)
    async with harness.bot.db.write() as connection:
        body = json.loads(await connection.scalar(select(drafts.c.body)))
        del body["labels"]
        await connection.execute(update(drafts).values(body=json.dumps(body)))
    asking = await harness.tap(harness.alice, "Type it", panel)
    assert question_in(asking) == "Answer"
    assert "Whom: **Rat 30**" in text(await harness.write(harness.alice, asking, "rat 30"))


async def test_a_control_that_release_0_1_0_posted_names_only_its_draft_and_still_works(harness):
    await harness.brawl()
    await harness.slash(harness.alice, "declare")
    for button in ("rp|put|1|action|punch", "rp|put|1|target|c:2", "rp|submit|1|ok"):
        await press(harness, harness.alice, button)
    assert "**Barkeep** swings at **Regular 2**" in text(harness.posts)
