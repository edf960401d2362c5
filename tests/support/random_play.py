"""Random answers that keep to what a form or a setting offers."""

from rules.core.forms.form import FieldKind


def random_draft(fill, random, fiddle=0.15):
    """Walks a form to its end. Each field with a default is changed with chance `fiddle`."""
    draft, seen = {}, set()
    while True:
        progress = fill(draft)
        optional = [e.field for e in progress.entries if not e.given and e.field.name not in seen]
        seen |= {field.name for field in optional}
        field = next((f for f in optional if random.random() < fiddle), progress.next)
        if field is None:
            return draft
        # As in the panel, a changed field may reshape those after it, so they are asked again.
        names = [entry.field.name for entry in progress.entries]
        earlier = names[: names.index(field.name)] if field.name in names else names
        draft = {name: draft[name] for name in earlier if name in draft}
        draft[field.name] = random_answer(field, random)


def random_answer(field, random):
    if field.kind is FieldKind.SUBSET:
        picked = random.sample(list(field.options), random.randint(field.low, field.high))
        return ",".join(option.key for option in picked)
    if field.options:
        # Leaning on the first options keeps fights moving, and numbers small.
        return random.choice(field.options[: random.choice([2, 6, None])]).key
    return str(random.randint(field.low, field.high)) if field.kind is FieldKind.NUMBER else "Odd"


def random_value(setting, random):
    if setting.bounds:
        low, high = setting.bounds
        return str(
            random.choice([max(low, 0), random.randint(max(low, -3), max(low, min(high, 12)))])
        )
    return random.choice([*setting.choices, "C3"] if setting.choices else ["C3", "Odd", "2 days"])
