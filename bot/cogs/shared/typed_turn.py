"""The options that spell out a turn in one command, and their autocomplete."""

from collections.abc import Awaitable, Callable
from typing import Any, Final

from bot.framework.autocomplete import Suggestions, entered, suggester
from bot.framework.request import Request
from rules.core.engine.waits import Wait
from rules.core.forms.form import Draft, Filling

DESCRIPTIONS: Final = {
    "action": "What to do",
    "target": "Whom, or where; commas between several",
    "using": "The weapon, skill or item",
    "amount": "How many dice, squares or the like",
}


def typed_turn(
    action: str | None, target: str | None, using: str | None, amount: int | None
) -> Draft:
    given = {"action": action, "target": target, "using": using, "amount": amount}
    return {name: str(value) for name, value in given.items() if value is not None}


def turn_suggesters(wait_of: Callable[[Request], Awaitable[Wait]]) -> dict[str, Any]:
    """Autocomplete for `action`, `target` and `using`, from the very form that will judge them."""

    def for_field(name: str) -> Any:
        async def options(request: Request) -> Suggestions:
            others = {key: entered(request, key) for key in DESCRIPTIONS if key != name}
            draft = {key: value for key, value in others.items() if value}
            return field_options(await wait_of(request), draft, name)

        return suggester(options)

    return {name: for_field(name) for name in ("action", "target", "using")}


def field_options(wait: Wait, draft: Draft, name: str) -> Suggestions:
    """What the named field would offer, supposing the first option wherever `draft` is silent."""
    draft = dict(draft)
    while True:
        progress = wait.fill(draft, Filling.LENIENT)
        for asked in [*(entry.field for entry in progress.entries), progress.next]:
            if asked and asked.name == name:
                return [
                    (" · ".join(filter(None, (o.label, o.detail))), o.key) for o in asked.options
                ]
        if progress.next is None or draft.get(progress.next.name) == progress.next.first:
            return []
        draft[progress.next.name] = progress.next.first
