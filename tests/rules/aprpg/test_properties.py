from rules.aprpg import Aprpg
from rules.aprpg.actions.marks import open_mark
from rules.aprpg.mechanics.tracks import lineup
from rules.aprpg.sheet import Mark
from rules.aprpg.state import Track
from tests.support.fight_machine import fight_machine


def other_secret_marks(fight, random):
    """Each enemy that shows no mark gets some other secret one, or none."""
    for enemy in lineup(fight, Track.ENEMIES):
        if enemy.hidden or not open_mark(fight, enemy):
            marks = [Mark(target=other.id, secret=True) for other in fight.others(enemy)]
            enemy.status.mark = random.choice([None, *marks])


TestProperties = fight_machine(
    Aprpg(), ends_within=400, resource="Harm", vary_secrets=other_secret_marks
)
