"""What a sheet and its attacks come to in play."""

from rules.aprpg.actions.declaring import BASE_MOVEMENT
from rules.aprpg.sheet import Attack, Sheet, Status, key_for
from rules.core import Item, counted, signed


def item_summary(sheet: Sheet, item: Item) -> str:
    if not isinstance(item, Attack):
        return ""
    skills = sheet.every_skill
    skill = skills.get(key_for(item.skill or "")) or max(skills.values(), key=lambda s: s.value)
    targets = f", {item.targets} targets" if item.targets > 1 else ""
    return f"2d6 {signed(skill.value)} ({skill.name}), {item}{targets}"


def sheet_summary(sheet: Sheet) -> list[str]:
    squares = counted(BASE_MOVEMENT + sheet.swift, "square")
    return [
        f"As a player: evades with 2d6 {signed(sheet.swift)}, and moves {squares}",
        *(
            f"The extra skill called {name} is never rolled: the sheet has its own"
            for name in sheet.skills
            if key_for(name) in ("strong", "swift")
        ),
    ]


def status_words(sheet: Sheet, status: Status) -> dict[str, str]:
    return {"harm": f"Harm {status.harm}/{sheet.capacity}"}
