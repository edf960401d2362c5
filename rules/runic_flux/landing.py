"""The dice of one action, and what they decide (RF-9)."""

from dataclasses import replace

from rules.core import Form, Model, Option, Play, Result, Step, listed
from rules.runic_flux import combos
from rules.runic_flux.damage import damage_pool, deal_damage, is_great, part_of, with_great_hit
from rules.runic_flux.obstacles import within_reach
from rules.runic_flux.penalties import action_pool, difficulty, is_prepared, to_beat
from rules.runic_flux.reactions import Guard, guard_name, guard_pool
from rules.runic_flux.rolls import Faces, Pool, modifiers, show, throw
from rules.runic_flux.sheet import Kind
from rules.runic_flux.skills import Means, attacks, find_means, means_of, skills
from rules.runic_flux.state import ATTEMPTS, STRIKES, Action, Combo, Deed, Fight, Fighter, Upshot
from rules.runic_flux.wounds import inflict


class Trial(Model):
    """An action on its way to the dice."""

    action: Action
    penalty: int
    kind: Kind | None
    difficulty: int | None = None
    """Set by a ruling or an amendment."""
    guards: dict[int, Guard] = {}
    upshot: Upshot | None = None
    """What the GM ruled that an attempt does."""

    def needs(self, fight: Fight, who: Fighter, target: Fighter | None) -> int:
        return self.difficulty or difficulty(fight, who, target)

    def pool(self, fight: Fight, who: Fighter, means: Means) -> Pool:
        return action_pool(fight, who, means, self.action.deed, self.penalty)


def cast_dice(play: Play[Fight], who: Fighter, trial: Trial) -> None:
    """RF-10: nothing is thrown until every reaction has been chosen."""
    fight = play.fight
    faces = throw(play, trial.pool(fight, who, means_of(who, trial.action.using)))
    opposed = {}
    for target in within_reach(fight, who, trial.action):
        guard = trial.guards.get(target.id)
        if guard and (means := find_means(target.sheet, guard.using)):
            opposed[target.id] = throw(play, guard_pool(fight, target, means, guard, trial.kind))
    play.push(Landing(actor=who.id, trial=trial, faces=faces, opposed=opposed))


class Landing(Result):
    tag = "landing"
    actor: int
    trial: Trial
    faces: Faces
    opposed: dict[int, Faces]
    adjustment: int = 0
    damage_bonus: int = 0

    def proceed(self, play: Play[Fight]) -> None:
        fight, action = play.fight, self.trial.action
        who = fight[self.actor]
        means = means_of(who, action.using)
        total = self._show_skill_roll(play, who, means)
        targets = within_reach(fight, who, action)
        aims: list[Fighter | None] = [*targets] or [None]
        margins = [self._margin(play, who, target, total) for target in aims]
        success = any(margin is not None for margin in margins)
        if action.deed in STRIKES:
            self._strike(play, who, means, list(zip(targets, margins, strict=True)))
        elif action.deed is Deed.SUPPORT:
            combos.support(play, who, action, means, self.trial.penalty, success=success)
        else:
            self._attempt(play, who, means, targets, success=success)
        who.status.next_difficulty = None
        if is_prepared(who, means):
            who.status.prepared = None
        if self.faces.botched and not success:
            jam(play, who, means)

    def _show_skill_roll(self, play: Play[Fight], who: Fighter, means: Means) -> int:
        pool = self.trial.pool(play.fight, who, means)
        pool = replace(pool, modifiers=pool.modifiers + modifiers(("GM", self.adjustment)))
        # An amendment to a better skill keeps the dice already seen, and adds the rest.
        self.faces.plain += play.roll(pool.size - len(self.faces.plain))
        return show(play, who, f"{who}: {means.name}", pool, self.faces, self.faces.remark)

    def _margin(
        self, play: Play[Fight], who: Fighter, target: Fighter | None, total: int
    ) -> int | None:
        """RF-9: how far `total` beats the reaction, or else the difficulty; none if it fails."""
        if target is None or target.id not in self.opposed:
            needs = self.trial.needs(play.fight, who, target)
            play.say(f"{total} against difficulty {needs}.", who)
            return total - needs if total >= needs else None
        guard, faces = self.trial.guards[target.id], self.opposed[target.id]
        means = means_of(target, guard.using)
        pool = guard_pool(play.fight, target, means, guard, self.trial.kind)
        reaction = show(play, target, f"{target}: {guard_name(means)}", pool, faces, faces.remark)
        return total - reaction if total >= to_beat(reaction) else None

    def _strike(
        self,
        play: Play[Fight],
        who: Fighter,
        means: Means,
        margins: list[tuple[Fighter, int | None]],
    ) -> None:
        """RF-22: a delivery that misses takes the whole technique with it."""
        fight, action = play.fight, self.trial.action
        combo = fight.state.building(action).pop(action.deliverer, Combo())
        blow = part_of(who, means, self.trial.penalty)
        pool = damage_pool(fight, blow, combo, action.lead, self.damage_bonus)
        using = listed(part.name for part in (blow, *combo.parts))
        for target, margin in margins:
            if margin is None:
                play.outcome(who, f"{who} misses {target} with {using}.", success=False)
            elif is_great(margin, critical=self.faces.critical):
                hit = f"{who} lands a great hit on {target} with {using}"
                deal_damage(play, who, target, with_great_hit(fight, pool), means.kind, hit)
            else:
                hit = f"{who} hits {target} with {using}"
                deal_damage(play, who, target, pool, means.kind, hit)

    def _attempt(
        self,
        play: Play[Fight],
        who: Fighter,
        means: Means,
        targets: list[Fighter],
        *,
        success: bool,
    ) -> None:
        deed, whom = self.trial.action.deed, listed(targets)
        if deed is Deed.OTHER:
            on = f" on {whom}" if whom else ""
            text = f"{who}'s attempt{on} with {means.name} {'succeeds' if success else 'fails'}."
        else:
            text = f"{who} {'manages' if success else 'fails'} to {deed} {whom} with {means.name}."
        play.outcome(who, text, success)
        if success and self.trial.upshot:
            inflict(play, self.trial.upshot)

    def amendment(self, ask: Form, view: Fight) -> Step:
        mended, who = self.model_copy(deep=True), view[self.actor]
        action = mended.trial.action
        targets = within_reach(view, who, action)
        unopposed = [target for target in targets if target.id not in self.opposed]
        if unopposed or not targets:
            was = self.trial.needs(view, who, next(iter(unopposed), None))
            now = ask.number("difficulty", "Difficulty", 1, 60, default=was)
            mended.trial.difficulty = self.trial.difficulty if now == was else now
        if action.deed in ATTEMPTS:
            every = [Option(m.key, m.name, m.key) for m in skills(who.sheet) + attacks(who.sheet)]
            action.using = ask.choice("using", "Skill", every, default=action.using)
        mended.adjustment = ask.number(
            "modifier", "Modifier to the skill roll", -20, 20, default=self.adjustment
        )
        if action.deed in STRIKES:
            mended.damage_bonus = ask.number(
                "bonus", "Damage bonus", -20, 30, default=self.damage_bonus
            )
        return mended


def jam(play: Play[Fight], who: Fighter, means: Means) -> None:
    """RF-19: what a miss with a Wild 1 does to a handgun."""
    if means.weapon and means.weapon.jams:
        who.status.jammed = sorted({*who.status.jammed, means.name})
        play.say(f"{who}'s {means.name} jams.", who)
