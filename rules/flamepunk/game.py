from rules.core import Form, Item, Phase, Play, Role, Ruleset, Setting, Turn, counted
from rules.flamepunk import description, sheet_text
from rules.flamepunk.actions.aiming import end_lost_aims
from rules.flamepunk.actions.equipment import handful, rearm, tidy_equipment
from rules.flamepunk.actions.feats import FeatResult
from rules.flamepunk.actions.landing import Defend, Landing
from rules.flamepunk.actions.moves import Arrival
from rules.flamepunk.actions.rolling import Fortune, Reroll, Throw
from rules.flamepunk.actions.rulings import FeatRuling, StuntRuling
from rules.flamepunk.glossary import GLOSSARY
from rules.flamepunk.mechanics import pools, ranges
from rules.flamepunk.mechanics.powers import FlamepunkPowers
from rules.flamepunk.mechanics.resisting import FocusRoll
from rules.flamepunk.orders import SENSIBLE, FlamepunkOrders
from rules.flamepunk.sheet import Armour, Band, Sheet, Status, Weapon, ordinary_human
from rules.flamepunk.state import Fight, Fighter, Options, State
from rules.flamepunk.turn import FlamepunkTurn

# FP-2 needs everyone's dice, and the rest is there for anyone to see.
_IN_PLAIN_SIGHT = {"pool", "set_aside", "cover", "prone", "blinded", "held", "dropped", "aim"}


class Flamepunk(Ruleset[Sheet, Status, Options, State]):
    id = "flamepunk"
    title = "Flamepunk"
    relation_words = tuple(band.name.lower() for band in Band)
    credit = "Flamepunk is by Asklepios, on the RPGnet wiki."
    help = description.HELP
    glossary = GLOSSARY
    power_rules = FlamepunkPowers()
    resisting = FocusRoll()

    sheet, status, options, state, orders = Sheet, Status, Options, State, FlamepunkOrders
    steps = (
        *(FlamepunkTurn, FeatRuling, StuntRuling),
        *(Throw, Fortune, Reroll, Defend),
        *(Landing, Arrival, FeatResult),
    )
    gear_kinds = {"weapons": Weapon, "armour": Armour}

    def default_sheet(self, *, npc: bool) -> Sheet:
        return ordinary_human() if npc else Sheet()

    def item_summary(self, sheet: Sheet, item: Item) -> str:
        return sheet_text.item_summary(sheet, item) or super().item_summary(sheet, item)

    def sheet_summary(self, sheet: Sheet) -> list[str]:
        return sheet_text.sheet_summary(sheet)

    def status_words(self, sheet: Sheet, status: Status) -> dict[str, str]:
        return sheet_text.status_words(sheet, status)

    def fresh_status(self, sheet: Sheet) -> Status:
        """FP-2: a pool starts at Focus, also for one who joins in the middle of a round."""
        held = handful(sheet.weapons)
        return Status(wounds=sheet.full_wounds, pool=sheet.focus, pyros=sheet.pyros, held=held)

    def lasting(self, who: Fighter) -> Status:
        kept = who.status.model_dump(include={"wounds", "pyros", "blinded"})
        return self.fresh_status(who.sheet).model_copy(update=kept)

    def next_turn(self, play: Play[Fight]) -> None:
        end_lost_aims(play)
        if ranges.dismiss_the_gone(play):
            return
        if not play.fight.round or not pools.next_up(play.fight):
            pools.start_round(play)
        play.push(FlamepunkTurn())

    def future_turn(self, view: Fight, who: Fighter) -> Turn:
        if not who.status.pool:
            pools.recharge(who)
        return FlamepunkTurn(actor=who.id)

    def turn_to_come(self, fight: Fight, who: Fighter) -> bool:
        return who.status.pool > 0

    def turn_unfinished(self, fight: Fight, who: Fighter) -> bool:
        """To a condition, all of a round's dice are one turn, or a single die would wait it out."""
        return self.turn_to_come(fight, who)

    def entered(self, play: Play[Fight], who: Fighter) -> None:
        ranges.come_back(play.fight, who)

    def left(self, play: Play[Fight], who: Fighter) -> None:
        pools.empty(who)
        who.status.aim = None
        end_lost_aims(play)

    def harm(self, play: Play[Fight], who: Fighter, amount: int) -> None:
        news = f"takes {amount} damage" if amount >= 0 else f"is healed by {-amount}"
        play.say(f"{who} {news}.", who)
        self.change_health(play, who, amount)

    def change_health(self, play: Play[Fight], who: Fighter, amount: int) -> None:
        who.status.wounds = min(max(who.status.wounds - amount, 0), who.sheet.full_wounds)
        if who.status.wounds:
            left = f"{who} can take {counted(who.status.wounds, 'more Wound')}."
            play.say(left, who, secret=play.fight.veils(who), role=Role.SEQUEL)

    def edited(self, play: Play[Fight], who: Fighter) -> None:
        sheet, status = who.sheet, who.status
        status.wounds = min(status.wounds, sheet.full_wounds)
        status.pyros = min(status.pyros, sheet.pyros)
        status.pool = min(status.pool, sheet.focus)
        status.set_aside = min(status.set_aside, sheet.focus - status.pool)
        if play.fight.phase is Phase.SETUP:
            rearm(who)
        tidy_equipment(who)
        if play.fight.phase is Phase.SETUP:
            status.pool, status.set_aside = sheet.focus, 0
        elif not who.fighting:
            pools.empty(who)
        self.options_changed(play)

    def options_changed(self, play: Play[Fight]) -> None:
        end_lost_aims(play)
        if play.fight.phase is not Phase.SETUP:
            ranges.dismiss_the_gone(play)

    def extra_settings(self, play: Play[Fight], who: Fighter) -> list[Setting]:
        return ranges.range_settings(play.fight, who)

    def relations(self, fight: Fight, who: Fighter) -> dict[int, str]:
        bands = ranges.set_ranges(fight, who)
        # One who ran away in play is back for the next time.
        farthest = Band.GONE if fight.phase is Phase.SETUP else Band.DISTANT
        return {other: band.name.lower() for other, band in bands.items() if band <= farthest}

    def relate(self, fight: Fight, who: Fighter, other: Fighter, word: str) -> None:
        ranges.set_range(fight, who, other, Band[word.upper()])

    def shift_form(self, ask: Form, view: Fight, who: Fighter) -> str:
        return ranges.shift_form(ask, view, who)

    def shift_in_words(self, view: Fight, where: str) -> str:
        return ranges.shift_in_words(view, where)

    def shift(self, play: Play[Fight], who: Fighter, where: str) -> None:
        ranges.shift(play, who, where)

    def distance(self, view: Fight, who: Fighter, other: Fighter) -> int:
        return ranges.range_between(view, who, other)

    def health(self, who: Fighter) -> float:
        return min(who.status.wounds / who.sheet.full_wounds, 1)

    def describe(self, view: Fight, who: Fighter) -> list[str]:
        return description.facts(view, who)

    def details(self, view: Fight, who: Fighter) -> list[str]:
        return description.belongings(who)

    def headline(self, view: Fight) -> list[str]:
        return description.headline(view)

    def order(self, view: Fight) -> list[Fighter]:
        return sorted(view.roster, key=lambda c: (c.fighting, pools.precedence(c)), reverse=True)

    def public_state(self, fight: Fight) -> State:
        return ranges.public_ranges(fight)

    def public_status(self, fight: Fight, who: Fighter) -> Status:
        if who.status.aim is not None and fight[who.status.aim].hidden:
            return who.status.model_copy(update={"aim": None})
        return who.status

    def veiled(self, who: Fighter) -> tuple[Sheet, Status]:
        sheet, status = super().veiled(who)
        return sheet, status.model_copy(update=who.status.model_dump(include=_IN_PLAIN_SIGHT))

    def sensible_orders(self) -> FlamepunkOrders:
        return SENSIBLE.model_copy()
