from collections.abc import Sequence

from rules.core import Item, Play, Question, Ruleset, Turn, counted, fold
from rules.runic_flux import description, sheet_text
from rules.runic_flux.actions import combos
from rules.runic_flux.actions.attempts import AttemptRuling
from rules.runic_flux.actions.defending import Reaction, UnusualReaction
from rules.runic_flux.actions.landing import Amended, Landing
from rules.runic_flux.actions.offers import open_offers
from rules.runic_flux.actions.performing import Act, RollActions
from rules.runic_flux.glossary import GLOSSARY
from rules.runic_flux.mechanics import rounds, wounds
from rules.runic_flux.mechanics.powers import FluxPowers
from rules.runic_flux.mechanics.resisting import SkillRoll
from rules.runic_flux.mechanics.visibility import visible_state, visible_status
from rules.runic_flux.mechanics.wounds import Level
from rules.runic_flux.orders import FluxOrders, Reacting, WhenCalled
from rules.runic_flux.sheet import Armour, Sheet, Skill, Status, Weapon
from rules.runic_flux.state import Fight, Fighter, Options, State
from rules.runic_flux.turn import Aftermath, ComboReady, LastCall, TakeTurn, Trigger


class RunicFlux(Ruleset[Sheet, Status, Options, State]):
    id = "runic-flux"
    title = "Runic Flux"
    credit = (
        "Runic Flux, a game of anime and time travel, is published at "
        "rpgcafe.net/bluecrescent/runicflux."
    )
    harm_unit = "harm, in damage levels"
    usual_harms = range(1, 6)
    help = description.HELP
    glossary = GLOSSARY
    power_rules = FluxPowers()
    resisting = SkillRoll()

    sheet, status, options, state, orders = Sheet, Status, Options, State, FluxOrders
    gear_kinds = {"weapons": Weapon, "armour": Armour, "skills": Skill}
    steps = (
        *(TakeTurn, LastCall, Trigger, ComboReady, rounds.GoAhead, Aftermath),
        *(RollActions, Act, AttemptRuling, Reaction, UnusualReaction, Landing, Amended),
    )

    def default_sheet(self, *, npc: bool) -> Sheet:
        level = 1 if npc else 2
        return Sheet(
            skills=[Skill(name="Regular Melee", level=level), Skill(name="Evade", level=level)],
            weapons=[Weapon(name="Standard Sword", skill="Regular Melee", dice=3)],
            expendable=npc,
        )

    def item_summary(self, sheet: Sheet, item: Item) -> str:
        return sheet_text.item_summary(sheet, item) or super().item_summary(sheet, item)

    def sheet_summary(self, sheet: Sheet) -> list[str]:
        return sheet_text.sheet_summary(sheet)

    def status_words(self, sheet: Sheet, status: Status) -> dict[str, str]:
        return sheet_text.status_words(sheet, status)

    def fresh_status(self, sheet: Sheet) -> Status:
        return Status()

    def lasting(self, who: Fighter) -> Status:
        return self.rested(who.sheet, who.status)

    def rested(self, sheet: Sheet, status: Status) -> Status:
        """RF-18: Lost Balance ends with the battle. Worse stays until it is healed."""
        level = status.damage_level if status.damage_level >= Level.HURT else 0
        return Status(damage_level=level, prone=level >= Level.FALLEN)

    def next_turn(self, play: Play[Fight]) -> None:
        rounds.call_next(play)

    def future_turn(self, view: Fight, who: Fighter) -> Turn:
        state = view.state
        if view.round and (state.committed(who.id) or who.id in state.holds):
            for each in view.roster:
                rounds.turn_over(each.status)
            view.state = State()
        return TakeTurn(actors=[who.id])

    def offers(self, fight: Fight) -> Sequence[Question]:
        return list(open_offers(fight))

    def turn_to_come(self, fight: Fight, who: Fighter) -> bool:
        return who.id not in fight.state.spent

    def turn_unfinished(self, fight: Fight, who: Fighter) -> bool:
        return who.id in fight.state.holds

    def fight_ending(self, play: Play[Fight]) -> None:
        wounds.land_held_back(play)

    def entered(self, play: Play[Fight], who: Fighter) -> None:
        if who.id not in play.fight.state.initiative:
            rounds.roll_initiative(play, who)

    def left(self, play: Play[Fight], who: Fighter) -> None:
        state = play.fight.state
        state.holds.pop(who.id, None)
        state.rash.pop(who.id, None)
        combos.abandon(play, who)
        for combo in state.combos.values():
            combo.pledges.pop(who.id, None)

    def harm(self, play: Play[Fight], who: Fighter, amount: int) -> None:
        wounds.change_level(play, who, amount)

    def harm_in_words(self, amount: int) -> str:
        return counted(abs(amount), "damage level")

    def can_fight(self, fight: Fight, who: Fighter) -> bool:
        return wounds.can_fight(fight, who)

    def fate(self, who: Fighter) -> str:
        return wounds.fate(who)

    def edited(self, play: Play[Fight], who: Fighter) -> None:
        def carried(names: list[str]) -> list[str]:
            return sorted({w.name for w in who.sheet.weapons if fold(w.name) in map(fold, names)})

        status = who.status
        status.jammed, status.dropped = carried(status.jammed), carried(status.dropped)
        wounds.keep_down(who)
        wounds.update_fate(play.fight, who)

    def options_changed(self, play: Play[Fight]) -> None:
        fight = play.fight
        if fight.round and fight.options.initiative == "once" and fight.state.rash:
            fight.state.rash = {}
            play.say("With no more initiative rolls, nobody will act without thinking.")
        wounds.settle_the_fallen(play)

    def health(self, who: Fighter) -> float:
        return 1 - who.status.damage_level / Level.FATAL_WOUND

    def describe(self, view: Fight, who: Fighter) -> list[str]:
        return description.condition(view, who) + description.place_in_round(view, who)

    def details(self, view: Fight, who: Fighter) -> list[str]:
        return description.initiative_of(view, who)

    def headline(self, view: Fight) -> list[str]:
        return description.combos_underway(view)

    def order(self, view: Fight) -> list[Fighter]:
        return sorted(view.roster, key=lambda who: -view.state.initiative.get(who.id, 0))

    def public_state(self, fight: Fight) -> State:
        return visible_state(fight)

    def veiled(self, who: Fighter) -> tuple[Sheet, Status]:
        return self.default_sheet(npc=True), visible_status(who.status)

    def sensible_orders(self) -> FluxOrders:
        attack = WhenCalled.ATTACK
        return FluxOrders(react=Reacting.BEST, at_triggers=attack, at_last_calls=attack)
