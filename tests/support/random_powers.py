"""Random conditions and powers, with every part in play."""

from rules.core import Bar, Defence, Difficulty, Effect, Power, PowerCheck, PowerRange, Until, Whom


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


def random_results(random):
    return {
        "harm": sometimes(random, "1", "1d3-1", "2d6"),
        "healing": sometimes(random, "1", "1d4"),
        "removes": sometimes(random, "Dazed", "Burning"),
        "condition": sometimes(random, random_condition(random)),
        "push": sometimes(random, 1, 3, otherwise=0),
    }


def random_power(random, name, resource=None, *, on_a_weapon=False):
    whom = random.choice([Whom.ONE, Whom.YOURSELF] if on_a_weapon else [Whom.ONE, *Whom])
    attack = [] if on_a_weapon or whom is Whom.YOURSELF else [PowerCheck.ATTACK] * 2
    if not on_a_weapon and random.random() < 0.1:
        success = {"condition": random_condition(random)}
        return Power(name=name, whom=Whom.YOURSELF, success=success, always_on=True)
    return Power(
        name=name,
        whom=whom,
        targets=random.randint(1, 3),
        radius=random.randint(0, 3),
        range=random.choice(list(PowerRange)),
        check=random.choice([PowerCheck.NONE, PowerCheck.RESIST, *attack]),
        skill=sometimes(random, "Strength", "Knitting"),
        difficulty=random.choice(list(Difficulty)),
        forbids=[defence for defence in Defence if random.random() < 0.4],
        success=random_results(random),
        failure=sometimes(random, random_results(random), otherwise={}),
        price=sometimes(random, 2, otherwise=1),
        uses=sometimes(random, 1, 2),
        recharge=sometimes(random, 1, 2, otherwise=0),
        spends=sometimes(random, {resource: 1}, otherwise={}) if resource else {},
    )


def with_random_powers(sheet, random, resource):
    """A copy, or the sheet itself in a game that has no powers."""
    if not hasattr(sheet, "powers"):
        return sheet
    fields = sheet.model_dump()
    fields["powers"] = [random_power(random, f"Knack {n}", resource) for n in range(3)]
    for weapon in fields.get("weapons") or fields.get("attacks") or ():
        weapon["on_hit"] = sometimes(random, random_power(random, "Sting", on_a_weapon=True))
    return type(sheet).model_validate(fields)


def without_powers(sheet):
    if hasattr(sheet, "powers"):
        sheet.powers = []
        for weapon in getattr(sheet, "weapons", None) or getattr(sheet, "attacks", ()):
            weapon.on_hit = None
