"""Random conditions and powers, with every part in play."""

from rules.core import Bar, Difficulty, Effect, Until


def sometimes(random, *values, otherwise=None):
    return random.choice(values) if random.random() < 0.4 else otherwise


def random_condition(random):
    return Effect(
        name=random.choice(["Dazed", "Burning", "Blessed"]),
        modifier=sometimes(random, -1, 1, otherwise=0),
        harm=sometimes(random, -1, 1, 2, 30, otherwise=0),
        absorbs=sometimes(random, 0, 1, otherwise=0),
        bars=[bar for bar in Bar if random.random() < 0.25],
        rounds=sometimes(random, 1, 2),
        until=sometimes(random, *Until),
        shake_off=sometimes(random, *Difficulty),
        skill=sometimes(random, "Strength", "Knitting"),
        secret=random.random() < 0.25,
    )
