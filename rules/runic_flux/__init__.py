from rules.runic_flux.game import RunicFlux

__all__ = ["RunicFlux"]
