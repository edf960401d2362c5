"""One page of a long private reply, with buttons that turn it in place."""

from collections.abc import Iterable, Sequence

from bot.ui.message import Button, Message, button_rows, custom_id


def page_of(
    pages: Sequence[Message], number: int, action: str, fight_id: int, then: Iterable[Button] = ()
) -> Message:
    """`action`'s handler gets the fight's id and the number of a page, counted from 0."""
    number = min(number, len(pages) - 1)
    turns = [
        Button(f"{label} ({other + 1} of {len(pages)})", custom_id(action, fight_id, other))
        for label, other in (("Back", number - 1), ("More", number + 1))
        if 0 <= other < len(pages)
    ]
    pages[number].rows = button_rows(turns) + button_rows(then, most_rows=4)
    return pages[number]
