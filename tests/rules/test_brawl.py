from tests.support.brawl import Brawl
from tests.support.fight_machine import fight_machine

TestProperties = fight_machine(Brawl(), ends_within=600)
