import pytest


def slow_but(quick, values):
    """Parameters of which `make test` runs one, and `make test-slow` the rest."""
    return [pytest.param(v, marks=() if v == quick else pytest.mark.slow) for v in values]
