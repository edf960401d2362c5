"""Drafts as plans and panels store them, between them using every kind of option key."""

import re
from contextlib import suppress
from random import Random

from rules.core import Phase, Refusal
from rules.core.commands import Answer, Begin, Join, Open, SetMap, SetOption, SetValue
from rules.core.engine.apply import apply
from rules.core.engine.waits import open_waits
from rules.dice import RandomDice
from tests.support.random_play import random_draft
from tests.support.rules_harness import GM

_FIGHTS, _ANSWERS, _DRAFTS_FOR_EACH = 12, 150, 6


def sample_drafts(ruleset):
    """Each case is a stored fight, a wait in it, and drafts with a key that no earlier one had."""
    seen, cases = set(), []
    for seed in range(_FIGHTS):
        for wait, drafts in random_fight(ruleset, Random(seed)):
            novel = []
            for draft in drafts:
                kinds = {(wait.question.tag, *_kind(*answer)) for answer in draft.items()}
                if not kinds <= seen:
                    seen |= kinds
                    novel.append(draft)
            if novel:
                cases.append(
                    {"fight": wait.fight.model_dump_json(), "wait": wait.id, "drafts": novel}
                )
    return cases


def _kind(field, answer):
    """Squares, ids and amounts differ only in their numbers."""
    return re.sub(r"\d", "", field), re.sub(r"\b[A-Z]?\d+\b", "#", answer.split(",")[0])


def random_fight(ruleset, random, drafts_each=_DRAFTS_FOR_EACH):
    fight, dice = ruleset.new_fight("Test", GM.user), RandomDice(random)
    setup = [Open(by=GM, sample=True), SetOption(by=GM, name="npc reactions", value="ask")]
    setup += [
        Join(by=GM, recruit=hero, player=n) for n, hero in enumerate(ruleset.sample.heroes, 1)
    ]
    if random.random() < 0.3:
        setup.append(SetValue(by=GM, who="everyone", name="max targets", value="3"))
    if ruleset.uses_board and random.random() < 0.3:
        setup.append(SetMap(by=GM, board=None))
    for command in setup:
        fight = apply(fight, command, dice).fight
    for number in range(_ANSWERS):
        if number == 3:
            fight = apply(fight, Begin(by=GM), dice).fight
        waits = [wait for wait in open_waits(fight) if wait.kind != "narrate"] or open_waits(fight)
        if fight.phase is Phase.ENDED:
            return
        if waits:
            wait = random.choice([waits[0], waits[0], *waits[1:3]])
            drafts = [random_draft(wait.fill, random, 0.4) for _ in range(drafts_each)]
            yield wait, drafts
            with suppress(Refusal):
                answer = Answer(by=GM, wait=wait.id, draft=drafts[0], prose="So it goes.")
                fight = apply(fight, answer, dice).fight
