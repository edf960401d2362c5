import re
from itertools import islice
from random import Random

import pytest

from bot.registry import Registry
from bot.ui.channel.buttons import VERBS
from bot.ui.private.glossary import SHARED_GLOSSARY
from rules.core.model.text import plain
from tests.releases.database import GAMES
from tests.releases.drafts import random_fight
from tests.support.bot_harness import buttons, text

PLAIN_WORDS = {"attack", "move", "do", "stay", "end", "go", "nothing", "let", "keep", "no", "not"}
"""An action that starts with one of these says what it is."""


async def test_a_games_words_and_the_shared_ones_are_a_tap_from_help(harness):
    general = await harness.slash(harness.alice, "help")
    assert "**Withdraw**" in text(await harness.tap(harness.alice, "Words in every game", general))
    game = await harness.choose(harness.alice, general, "Flamepunk")
    words = await harness.tap(harness.alice, "What do the words mean?", game)
    assert "**Magnitude**: " in text(words)
    assert buttons(words)[-1] == "Words in every game"


async def test_a_panel_leads_to_its_games_words(harness):
    await harness.start("aprpg", players=1)
    panel = await harness.slash(harness.alice, "declare")
    more = await harness.tap(harness.alice, "Odds and more", panel)
    assert "**Mark**: " in text(await harness.tap(harness.alice, "What do the words mean?", more))
    assert "Back" in buttons(more)


def screens(ruleset):
    """The sentences and labels of two random fights, and the names of what can be done."""
    phrases, deeds = set(), set(VERBS.values()) - {"Roll"}
    for seed in range(2):
        for wait, drafts in islice(random_fight(ruleset, Random(seed), drafts_each=1), 40):
            view, progress = wait.view, wait.fill(drafts[0])
            deeds.add(wait.question.verb)
            phrases |= {wait.prompt(), progress.review, *progress.notes, *ruleset.headline(view)}
            phrases |= {fact for who in view.roster for fact in ruleset.describe(view, who)}
            for field in (entry.field for entry in progress.entries):
                phrases |= {field.label, *(option.label for option in field.options)}
                if field.name in ("action", "stunt", "free"):
                    deeds |= {option.label for option in field.options}
                    phrases |= {option.detail for option in field.options if wait.kind == "declare"}
    return {plain(phrase) for phrase in phrases}, deeds - {""}


def words_in(phrase):
    return [word.removesuffix("s") for word in re.findall(r"[a-z]{2,}", phrase.lower())]


@pytest.mark.parametrize("game", [game for game in GAMES if game != "brawl"])
def test_help_explains_each_term_that_a_screen_uses(game):
    """A term is the name of an action, or a word that has a capital in the middle of a sentence."""
    ruleset = Registry()[game]
    phrases, deeds = screens(ruleset)
    glossary = {**SHARED_GLOSSARY, **ruleset.glossary}
    headwords = set(words_in(" ".join(glossary)))
    listed_under_one = words_in(" ".join(re.findall(r"[A-Z]\w+", " ".join(glossary.values()))))
    sample = ruleset.sample.model_dump_json()
    names = re.findall(r'"(?:name|traits|flaws|skills)":(\[.*?]|{.*?}|".*?")', sample)
    known = {*headwords, *listed_under_one, *words_in(" ".join(names)), "odd"}

    capitalised = {word for p in phrases for word in re.findall(r"(?<=[a-z,+] )[A-Z][a-z]+", p)}
    assert len(capitalised) > 10
    assert {word for word in capitalised if not known.issuperset(words_in(word))} == set()
    assert {
        deed
        for deed in deeds - {name.strip('"') for name in names}
        if words_in(deed)[0] not in PLAIN_WORDS and headwords.isdisjoint(words_in(deed))
    } == set()
