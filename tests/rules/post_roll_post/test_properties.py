from rules.post_roll_post import PostRollPost
from tests.support.fight_machine import fight_machine

TestProperties = fight_machine(PostRollPost(), ends_within=600, resource="Healing Draught")
