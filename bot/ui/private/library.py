"""Characters and prep, as their owner sees them."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.library.carrying import Carried
from bot.services.library.entries import LIMITS, Kind, LibraryEntry
from bot.services.library.joining import Joined
from bot.ui.channel.prose import excerpt
from bot.ui.message import Button, Message, Upload, button_rows, custom_id, embed_pages
from bot.ui.private.rewards import offer_buttons, offer_lines
from bot.ui.private.sheets import notes_lines, sheet_text
from bot.ui.text import bold, escape, markdown, small
from rules.core.files.coercion import shown
from rules.core.files.setups import SCENE_LENGTH, AnyRecruit, AnySetup
from rules.core.forms.sheet_text import status_lines
from rules.core.model.text import named


def edit_button(saved: LibraryEntry) -> Button:
    return Button("Edit sheet", custom_id("edit", saved.id), ButtonStyle.primary)


def card_lines(saved: LibraryEntry) -> list[str]:
    lines = [small(escape(f"{saved.ruleset.title} {saved.kind}"))]
    if not saved.kind.single:
        return lines + _setup_lines(saved.setup)
    recruit = saved.card.recruit
    lines += sheet_text(recruit.sheet)
    lines += [escape(" · ".join(staging))] if (staging := _staging(recruit)) else []
    if injuries := injuries_of(saved):
        lines.append(f"**Starts the next fight with** {escape(injuries)}")
    return lines + notes_lines(recruit.notes) + offer_lines(saved)


def injuries_of(saved: LibraryEntry) -> str:
    recruit = saved.card.recruit
    fresh = saved.ruleset.fresh_status(recruit.sheet)
    return ", ".join(status_lines(recruit.status or fresh, fresh))


def card(saved: LibraryEntry, note: str = "") -> list[Message]:
    """`note` is a line of markdown."""
    messages = embed_pages(saved.name, card_lines(saved))
    messages[0].content = note
    if saved.kind.single:
        messages[0].embeds[0].set_thumbnail(url=saved.card.recruit.portrait or None)
    notes = Button("Notes", custom_id("notes", saved.id))
    buttons = [edit_button(saved), notes, *offer_buttons(saved)] if saved.kind.single else []
    if saved.kind is Kind.CHARACTER:
        if injuries_of(saved):
            buttons.append(Button("Rest", custom_id("rest", saved.id, "some")))
            buttons.append(Button("Heal fully", custom_id("rest", saved.id, "fully")))
    else:
        verb = "Start it here" if saved.kind is Kind.ENCOUNTER else "Add to this fight"
        buttons.append(Button(verb, custom_id("use", saved.id), ButtonStyle.success))
    messages[-1].rows = button_rows(buttons)
    return messages


def listing(title: str, entries: Sequence[LibraryEntry], *, counted: bool = True) -> list[Message]:
    sections: dict[tuple[str, Kind], list[str]] = {}
    for saved in entries:
        hurt = saved.kind is Kind.CHARACTER and injuries_of(saved)
        line = f"- {bold(saved.name)}" + (f" · {escape(hurt)}" if hurt else "")
        sections.setdefault((saved.ruleset.title, saved.kind), []).append(line)
    lines = []
    for (game, kind), names in sorted(sections.items()):
        room = f" ({len(names)} of {LIMITS[kind]})" if counted else ""
        lines += [f"__{escape(game)} {kind}s__{room}", *names]
    return embed_pages(title, lines)


def ask_to_delete(saved: LibraryEntry) -> Message:
    question = (
        f"Delete the {escape(saved.ruleset.title)} {saved.kind} {bold(saved.name)}? "
        "That cannot be undone. Fights that have it keep their copy, but nothing carries over."
    )
    delete = Button("Delete", custom_id("discard", saved.id), ButtonStyle.danger)
    return Message(question, rows=[[delete, Button("Keep", custom_id("card", saved.id))]])


def joined_message(joined: Joined) -> Message:
    if joined.made is None:
        return Message.saying(f"{named(joined.name)} is in.")
    advice = (
        "Your changes reach this fight until it begins."
        if joined.before_start
        else "The fight has begun, so ask the GM for changes that it should see."
    )
    news = f"{named(joined.name)} is in, as a new character with the default sheet. {advice}"
    return Message.saying(news, edit_button(joined.made))


def carried_messages(
    loaded: LoadedFight, carried: Carried, unreached: Sequence[str]
) -> list[Message]:
    lines = [*map(markdown, carried.lines), *(small(markdown(line)) for line in unreached)]
    messages = embed_pages(loaded.fight.title, lines)
    if carried.changes:
        messages[0].content = "Carried over."
    messages[-1].rows = button_rows(
        Button(f"Reward {saved.name}", custom_id("reward", loaded.id, saved.id))
        for saved in carried.party
    )
    return messages


def unreached_text(sentences: Sequence[str]) -> str:
    """About the fights that a change to a card did not reach."""
    return "\n".join(small(markdown(sentence)) for sentence in sentences[:3])


def export_message(ruleset_id: str, data: bytes, command: str) -> Message:
    advice = f"Edit it in any text editor. `/{command} import` reads it, on any server."
    return Message(advice, uploads=[Upload(f"{ruleset_id}-{command}.yaml", data)])


def _setup_lines(setup: AnySetup) -> list[str]:
    lines = [f"> {excerpt(setup.scene, SCENE_LENGTH)}"] if setup.scene else []
    lines += [" · ".join([f"- {bold(n.name)}", *map(escape, _staging(n))]) for n in setup.npcs]
    if setup.board:
        lines.append(f"Map: {setup.board.width} by {setup.board.height}")
    return lines + [f"{escape(n.capitalize())}: {bold(v)}" for n, v in setup.options.items()]


def _staging(recruit: AnyRecruit) -> list[str]:
    tactic = recruit.tactic
    facts = (
        recruit.count > 1 and f"×{recruit.count}",
        recruit.side,
        recruit.hidden and "hidden",
        recruit.square and f"at {recruit.square}",
        tactic and f"tactic: {shown(tactic.targeting)}, {shown(tactic.style)}",
    )
    return [fact for fact in facts if isinstance(fact, str) and fact]
