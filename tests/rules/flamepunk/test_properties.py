from rules.flamepunk import Flamepunk
from tests.support.fight_machine import fight_machine

TestProperties = fight_machine(Flamepunk(), ends_within=800, resource="Pyros")
