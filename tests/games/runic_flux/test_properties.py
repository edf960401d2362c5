from rules.runic_flux import RunicFlux
from tests.support.machine import fight_machine

TestProperties = fight_machine(RunicFlux(), ends_within=2000)
