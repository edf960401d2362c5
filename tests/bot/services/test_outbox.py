from itertools import product

from bot.services.posting.outbox import Outbox, QueuedPost
from bot.services.shards import Shards


def test_every_part_of_every_post_has_a_nonce_of_its_own():
    nonces = {
        QueuedPost(1, fight, 1, 1, version, 0, "").nonce(part)
        for fight, version, part in product([1, 17], repeat=3)
    }
    assert len(nonces) == 2**3


async def test_a_tracker_drawn_from_a_fight_that_has_changed_since_is_still_behind(harness):
    await harness.brawl()
    outbox, channel = Outbox(harness.bot.db, Shards(1, [0])), harness.channel.id
    await harness.bot.remove_cog("Delivery")
    await harness.slash(harness.alice, "declare", action="wait")
    (earlier,) = await outbox.stale_trackers(channel)
    await harness.slash(harness.bob, "declare", action="wait")
    await outbox.mark_tracked(earlier.fight, harness.tracker.id, "")
    (latest,) = await outbox.stale_trackers(channel)
    await outbox.mark_tracked(latest.fight, harness.tracker.id, "")
    assert await outbox.stale_trackers(channel) == []
