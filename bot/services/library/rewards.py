"""Changes to a sheet that a GM offers between fights, and that its owner accepts."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from sqlalchemy import select

from bot.services.fights.journal import Entry, Tag
from bot.services.fights.transaction import Transaction
from bot.services.games import Games
from bot.services.library.entries import AnyCard, LibraryEntry, LibrarySection, Reward
from bot.services.library.fight_updates import GmChange
from bot.services.library.libraries import Library
from bot.services.posting.posts import ButtonSpec, Post
from bot.services.privacy.roles import StoredFight
from bot.storage.database import Database
from bot.storage.tables import appearances, fights, library
from rules.core.access.rights import Caller, Right, require, runs_fight
from rules.core.campaign.changes import sheet_changes
from rules.core.campaign.character import Character, merged_sheet
from rules.core.forms.names import find
from rules.core.forms.sheet_edits import Edited
from rules.core.model.text import mention, named
from rules.core.ruleset import AnyRuleset, specialised
from rules.refusal import Refusal

_FIGHTS_SEARCHED: Final = 200
_LONGEST_OFFER: Final = 800
_NOT_OPEN: Final = "That reward is no longer open: it has been answered, or the GM has changed it."


class Rewards:
    def __init__(self, db: Database, games: Games) -> None:
        self._db, self._games = db, games

    async def recipients(self, guild_id: int, gm: int) -> list[LibraryEntry]:
        """The characters who have joined this GM's latest fights, the most recent first."""
        query = select(*fights.c["id", "snapshot"]).filter_by(guild_id=guild_id)
        query = query.where(fights.c.snapshot.contains(str(gm))).order_by(fights.c.id.desc())
        async with self._db.read() as connection:
            own = [
                row.id
                for row in await connection.execute(query.limit(_FIGHTS_SEARCHED))
                for roles in [StoredFight.model_validate_json(row.snapshot)]
                if runs_fight(gm, roles.gm, roles.co_gms)
            ]
            joined = select(library).join_from(appearances, library)
            joined = joined.where(appearances.c.fight_id.in_(own))
            rows = await connection.execute(joined.order_by(appearances.c.fight_id.desc()))
        games = {ruleset.id: ruleset for ruleset in self._games}
        found = {r.id: LibraryEntry.load(r, games[r.ruleset]) for r in rows if r.ruleset in games}
        return list(found.values())

    async def numbered(self, guild_id: int, gm: int, entry_id: int | str) -> LibraryEntry:
        return await self.recipient(guild_id, gm, recipient_key(entry_id))

    async def recipient(self, guild_id: int, gm: int, typed: str) -> LibraryEntry:
        """By name, or by `recipient_key`."""
        known = await self.recipients(guild_id, gm)
        for saved in known:
            if recipient_key(saved.id) == typed:
                return saved
        if not known or typed.startswith(recipient_key("")):
            raise Refusal("You can reward a character only once it has joined one of your fights.")
        return find(typed, known, lambda saved: saved.name, "character from your fights")


def recipient_key(entry_id: int | str) -> str:
    return f"saved:{entry_id}"


def _reward_from(card: AnyCard, gm: int) -> Reward[Any] | None:
    return next((reward for reward in card.rewards if reward.giver == gm), None)


def open_rewards(card: AnyCard) -> list[Reward[Any]]:
    return [reward for reward in card.rewards if reward.offer]


def reward_text(ruleset: AnyRuleset, reward: Reward[Any]) -> str:
    return "; ".join(sheet_changes(ruleset, reward.before, reward.after))


def reward_in_hand(ruleset: AnyRuleset, card: AnyCard, gm: int) -> Reward[Any]:
    """This GM's, or an empty one, against the sheet as it is today if that has room for it."""
    sheet, reward = card.recruit.sheet, _reward_from(card, gm)
    if reward is None:
        empty: Reward[Any] = specialised(Reward, ruleset.sheet)(giver=gm, before=sheet, after=sheet)
        return empty
    try:
        after = merged_sheet(reward.before, reward.after, sheet)
    except Refusal:
        return reward
    return reward.model_copy(update={"before": sheet, "after": after})


async def change_reward(
    giver: Library, saved: LibraryEntry, edit: Callable[[Any], Edited]
) -> Edited:
    """A reward that changes must be offered again, so that nobody accepts what they did not see."""
    async with giver.editing(saved) as card:
        reward = reward_in_hand(saved.ruleset, card, giver.user)
        edited = edit(reward.after)
        if edited.sheet != reward.after:
            _put(card, reward.model_copy(update={"after": edited.sheet, "offer": ""}))
    return edited


def _put(card: AnyCard, reward: Reward[Any]) -> None:
    card.rewards = [*(other for other in card.rewards if other.giver != reward.giver), reward]


async def withdraw_reward(giver: Library, saved: LibraryEntry) -> None:
    async with giver.editing(saved) as card:
        card.rewards = [reward for reward in card.rewards if reward.giver != giver.user]


async def offer_reward(transaction: Transaction, caller: Caller, saved: LibraryEntry) -> None:
    """Posts it in the fight's channel, for its owner to answer."""
    loaded = transaction.loaded
    require(loaded.fight, caller, Right.GM)
    section = _section(transaction, saved)
    saved = await section.afresh(saved)
    reward = reward_in_hand(saved.ruleset, saved.card, caller.user)
    words = reward_text(saved.ruleset, reward)
    if not words:
        raise Refusal("There is nothing to offer yet. Pick what to change on the sheet first.")
    if reward.offer:
        raise Refusal(f"That is offered already, and waits for {mention(saved.owner)}.")
    if len(words) > _LONGEST_OFFER:
        raise Refusal("That is more than one post can list. Offer it as two rewards.")
    transaction.record(Entry(command=Tag.REWARD), caller.user)
    reward.offer = f"{loaded.id}.{loaded.version}"
    _put(saved.card, reward)
    await section.rewrite(saved, saved.card)
    notice = f"{mention(saved.owner)}, the GM offers {named(saved.name)} a reward: {words}."
    transaction.post(Post(notice=notice, pings=[saved.owner], buttons=answers(saved, reward)))


def answers(saved: LibraryEntry, reward: Reward[Any]) -> list[ButtonSpec]:
    arguments = [str(saved.id), reward.offer]
    return [
        ButtonSpec(label="Accept reward", action="accept_reward", arguments=arguments),
        ButtonSpec(label="Decline", action="decline_reward", arguments=arguments),
    ]


async def accept_reward(owner: Library, entry_id: int, offer: str) -> tuple[LibraryEntry, GmChange]:
    """Only the fields that the GM changed are set, whatever else has been edited since."""
    saved = await owner.numbered(entry_id)
    _find_offer(saved.card.rewards, offer)
    await owner.adopted(saved.id)
    ruleset = saved.ruleset
    async with owner.editing(await owner.numbered(entry_id)) as card:
        reward, before = _find_offer(card.rewards, offer), Character.of(ruleset, card.recruit)
        card.rewards.remove(reward)
        try:
            card.recruit.sheet = merged_sheet(reward.before, reward.after, before.sheet)
        except Refusal as refusal:
            raise Refusal(f"The sheet has no room for that. It stays on offer. {refusal}") from None
        after = before.with_sheet(card.recruit.sheet)
    return await owner.numbered(entry_id), GmChange(reward.giver, before, after)


async def decline_reward(owner: Library, entry_id: int, offer: str) -> None:
    async with owner.editing(await owner.numbered(entry_id)) as card:
        card.rewards.remove(_find_offer(card.rewards, offer))


def _find_offer(rewards: Sequence[Reward[Any]], offer: str) -> Reward[Any]:
    for reward in rewards:
        if offer and reward.offer == offer:
            return reward
    raise Refusal(_NOT_OPEN)


def _section(transaction: Transaction, saved: LibraryEntry) -> LibrarySection:
    return LibrarySection(
        transaction.connection, saved.guild_id, saved.owner, saved.ruleset, saved.kind
    )
