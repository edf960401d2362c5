"""Characters and prep, as their owner sees them."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.services.fights.loaded_fight import LoadedFight
from bot.services.library.carrying import Carried
from bot.services.library.entries import LIMITS, PREP, Kind, LibraryEntry
from bot.services.library.joining import Joined
from bot.ui.channel.prose import excerpt
from bot.ui.library.rewards import offer_buttons, offer_lines
from bot.ui.library.sheets import notes_lines, sheet_text
from bot.ui.message import Button, Message, button_rows, custom_id, embed_pages
from bot.ui.text import bold, escape, markdown, small
from rules.core.campaign.character import Character
from rules.core.files.coercion import shown
from rules.core.files.setups import SCENE_LENGTH, AnyRecruit, AnySetup
from rules.core.model.text import named


def edit_button(saved: LibraryEntry) -> Button:
    return Button("Edit sheet", custom_id("edit", saved.id), ButtonStyle.primary)


def card_lines(saved: LibraryEntry, last_list: str = "") -> list[str]:
    lines = [small(escape(f"{saved.ruleset.title} {saved.kind}"))]
    if saved.body.shared:
        whom = "everyone who may start a fight" if saved.body.with_everyone else "this server's GMs"
        by = f"by <@{saved.owner}>" if saved.from_another_gm else f"with {whom}"
        lines.append(small(f"Shared {by}"))
    if not saved.kind.single:
        return lines + _setup_lines(saved.setup)
    recruit = saved.card.recruit
    lines += sheet_text(saved.ruleset, recruit.sheet, last_list)
    lines += [escape(" · ".join(staging))] if (staging := _staging(recruit)) else []
    if injuries := injuries_of(saved):
        lines.append(f"**Starts the next fight:** {escape(injuries)}")
    return lines + notes_lines(recruit.notes) + offer_lines(saved)


def injuries_of(saved: LibraryEntry) -> str:
    return ", ".join(Character.of(saved.ruleset, saved.card.recruit).injuries)


def card(saved: LibraryEntry, note: str = "") -> list[Message]:
    """`note` is a line of markdown."""
    messages = embed_pages(saved.name, card_lines(saved))
    messages[0].content = note
    if saved.kind.single:
        messages[0].embeds[0].set_thumbnail(url=saved.card.recruit.portrait or None)
    notes = Button("Notes", custom_id("notes", saved.id))
    editable = saved.kind.single and not saved.from_another_gm
    buttons = [edit_button(saved), notes, *offer_buttons(saved)] if editable else []
    if saved.kind is Kind.CHARACTER:
        if injuries_of(saved):
            buttons.append(Button("Rest", custom_id("rest", saved.id, "some")))
            buttons.append(Button("Heal fully", custom_id("rest", saved.id, "fully")))
    elif saved.kind in PREP:
        verb = "Start it here" if saved.kind is Kind.ENCOUNTER else "Add to this fight"
        buttons.append(Button(verb, custom_id("use", saved.id), ButtonStyle.success))
        buttons.append(_sharing_button(saved))
    messages[-1].rows = button_rows(buttons)
    return messages


def _sharing_button(saved: LibraryEntry) -> Button:
    if saved.from_another_gm:
        return Button("Keep a copy", custom_id("keep-copy", saved.id))
    if saved.body.shared:
        return Button("Stop sharing", custom_id("share", saved.id, "off"))
    return Button("Share with GMs", custom_id("share", saved.id, "on"))


def ask_to_share_with_everyone(saved: LibraryEntry) -> Message:
    question = (
        f"This server has no GM role, so everyone here, your players too, would see all of "
        f"{bold(saved.name)}. A server manager can name the GMs with /server gm-role."
    )
    share = Button("Share with everyone", custom_id("share", saved.id, "everyone"))
    return Message(question, rows=[[share, Button("Keep it private", custom_id("card", saved.id))]])


def sharing_news(saved: LibraryEntry, gm_role: int | None) -> str:
    if not saved.body.shared:
        return "Only you can see it now. Any copies that others kept are theirs."
    news = "can now see all of it in /prep list, and use it. Only you can change it."
    if gm_role:
        return f"<@&{gm_role}> and the server's managers {news}"
    return f"Everyone here {news}"


def listing(title: str, entries: Sequence[LibraryEntry]) -> list[Message]:
    sections: dict[tuple[str, Kind], list[str]] = {}
    theirs = [saved for saved in entries if saved.from_another_gm]
    for saved in (saved for saved in entries if not saved.from_another_gm):
        hurt = saved.kind is Kind.CHARACTER and injuries_of(saved)
        line = f"- {bold(saved.name)}" + (f" · {escape(hurt)}" if hurt else "")
        line += " · shared" if saved.body.shared else ""
        sections.setdefault((saved.ruleset.title, saved.kind), []).append(line)
    lines = []
    for (game, kind), names in sorted(sections.items()):
        room = f" ({len(names)} of {LIMITS[kind]})"
        lines += [f"__{escape(game)} {kind}s__{room}", *names]
    lines += ["__Shared by other GMs__"] if theirs else []
    lines += [
        f"- {bold(saved.name)} · {escape(saved.ruleset.title)} {saved.kind} · <@{saved.owner}>"
        for saved in theirs
    ]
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


def _setup_lines(setup: AnySetup) -> list[str]:
    lines = [f"> {excerpt(setup.scene, SCENE_LENGTH)}"] if setup.scene else []
    lines += [" · ".join([f"- {bold(n.name)}", *map(escape, _staging(n))]) for n in setup.npcs]
    if setup.order:
        lines.append(f"Order: {escape(' → '.join(setup.order))}")
    if setup.board:
        lines.append(f"Map: {setup.board.width} by {setup.board.height}")
    return lines + [f"{escape(n.capitalize())}: {bold(v)}" for n, v in setup.options.items()]


def _relations(recruit: AnyRecruit) -> str:
    words = [f"{name}: {word}" for name, word in recruit.relations.items()]
    return ", ".join(words if len(words) <= 4 else [*words[:3], f"and {len(words) - 3} more"])


def _staging(recruit: AnyRecruit) -> list[str]:
    tactic = recruit.tactic
    facts = (
        recruit.count > 1 and f"×{recruit.count}",
        recruit.side,
        recruit.hidden and "hidden",
        recruit.square and f"at {recruit.square}",
        recruit.sitting_out and "sitting out",
        tactic and f"tactic: {tactic.target or shown(tactic.targeting)}, {shown(tactic.style)}",
        recruit.orders and "has standing orders",
        recruit.max_targets > 1 and f"up to {recruit.max_targets} targets",
        *(effect.name for effect in recruit.effects),
        _relations(recruit),
    )
    return [fact for fact in facts if isinstance(fact, str) and fact]
