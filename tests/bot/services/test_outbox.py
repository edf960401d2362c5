from itertools import product

from sqlalchemy import delete

from bot.services.posting.outbox import Outbox, QueuedPost
from bot.services.shards import Shards
from bot.storage import tables


def test_every_part_of_every_post_has_a_nonce_of_its_own():
    nonces = {
        QueuedPost(1, fight, 1, 1, version, 0, "").nonce(part)
        for fight, version, part in product([1, 17], repeat=3)
    }
    assert len(nonces) == 2**3


async def drop_posts(harness):
    async with harness.bot.db.write() as connection:
        await connection.execute(delete(tables.outbox))


async def test_a_tracker_drawn_from_a_fight_that_has_changed_since_is_still_behind(harness):
    await harness.brawl()
    outbox, channel = Outbox(harness.bot.db, Shards(1, [0])), harness.channel.id
    await harness.bot.remove_cog("Delivery")
    await harness.slash(harness.alice, "declare", action="wait")
    await drop_posts(harness)
    (earlier,) = await outbox.stale_fights(channel)
    await harness.slash(harness.bob, "declare", action="wait")
    assert await outbox.stale_fights(channel) == []
    await drop_posts(harness)
    await outbox.mark_tracked(earlier, harness.tracker.id, "")
    (latest,) = await outbox.stale_fights(channel)
    await outbox.mark_tracked(latest, harness.tracker.id, "")
    assert await outbox.stale_fights(channel) == []
