from collections.abc import Sequence

from rules.core import Play, Question, Ruleset, Turn, fold
from rules.runic_flux import combos, description, rounds, wounds
from rules.runic_flux.actions import Act, RollActions
from rules.runic_flux.attempts import AttemptRuling
from rules.runic_flux.defending import Reaction, UnusualReaction
from rules.runic_flux.landing import Amended, Landing
from rules.runic_flux.offers import open_offers
from rules.runic_flux.orders import FluxOrders, Reacting, WhenCalled
from rules.runic_flux.sheet import Armour, Options, Sheet, Skill, Status, Weapon
from rules.runic_flux.state import Fight, Fighter, State
from rules.runic_flux.turns import Aftermath, ComboReady, LastCall, TakeTurn, Trigger
from rules.runic_flux.visibility import visible_state, visible_status
from rules.runic_flux.wounds import Level


class RunicFlux(Ruleset[Sheet, Status, Options, State]):
    id = "runic-flux"
    title = "Runic Flux"
    credit = (
        "Runic Flux, a game of anime and time travel, is published at "
        "rpgcafe.net/bluecrescent/runicflux."
    )
    harm_unit = "harm, in damage levels"
    help = {
        "Rolls": "Roll the Wild Die and one d6 for each skill level, then add the stat. When the "
        "Wild Die shows 6, you score a Critical Success and add a second roll of it.",
        "Initiative": "The bot rolls Perception for everyone. A tie is simultaneous: post in "
        "any order, and its wounds wait for everyone in it to act or hold.",
        "Attack": "Reach the difficulty, or beat the target's reaction. Then your damage roll "
        "meets their Strength and armour: 1 to 4 over is a stun, and each 5 over a damage level.",
        "Several actions": "Declare as many as you like. Each takes −3 for every other action, "
        "and −3 for every counted reaction that you have already made this round.",
        "React": "Evade, block with a melee weapon, or use Martial Arts, at −3 for everything you "
        "have done this round. Your roll replaces the difficulty, even if it is lower. A "
        "half-hearted reaction takes −6 more, but costs your later rolls nothing.",
        "Hold": "Keep your action for later in the round. Act between turns, or jump in on "
        "another's action to go at the same time. Name an ally or an enemy, and the fight stops "
        "for you when that ally is attacked or that enemy acts. There is one last call.",
        "Act without thinking": "Fix next round's action now, to roll Agility for initiative. It "
        "runs by itself, with no holding back, and you forfeit it if it can no longer be done.",
        "Prepare": "Spend this round for one more die on one weapon, spell or skill in the next.",
        "Weapon Tech": "Join several of your attacks into one blow. Each part counts as an action "
        "and makes its own roll. The dice of all that succeed are added, with one stat.",
        "Combo": "Propose one on your turn and name who delivers it. Allies join with the button, "
        "and their parts are rolled on their turns. The deliverer holds until it is ready. It "
        "must land in the same round. A strict sequence fails if any part does.",
        "Trip, disarm, entangle": "The GM sets a difficulty or an opposing roll, and the effect. "
        "A whip is better at all three, and a quarterstaff at tripping.",
        "Something else": "Describe it, and pick any skill or stat. The GM rules on the rest.",
        "Ready a weapon": "One action clears a jam or picks up a dropped weapon.",
        "Stuns and wounds": "Each stun is −3 until the next round ends. Level 1 knocks you over, "
        "and standing takes a round. Level 2 is −3, level 3 is −6 and keeps you down, and level "
        "4 puts you out.",
    }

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
            weapons=[Weapon(name="Standard Sword", dice=3)],
            expendable=npc,
        )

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

    def fate(self, who: Fighter) -> str:
        return wounds.fate(who)

    def edited(self, play: Play[Fight], who: Fighter) -> None:
        def carried(names: list[str]) -> list[str]:
            return sorted({w.name for w in who.sheet.weapons if fold(w.name) in map(fold, names)})

        status = who.status
        status.jammed, status.dropped = carried(status.jammed), carried(status.dropped)
        wounds.keep_down(who)

    def options_changed(self, play: Play[Fight]) -> None:
        fight = play.fight
        if fight.round and fight.options.initiative == "once" and fight.state.rash:
            fight.state.rash = {}
            play.say("With no more initiative rolls, nobody will act without thinking.")

    def health(self, who: Fighter) -> float:
        return 1 - who.status.damage_level / Level.FATAL_WOUND

    def describe(self, view: Fight, who: Fighter) -> list[str]:
        return description.condition(who) + description.place_in_round(view, who)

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
