"""Cards, from real fights with scripted dice."""

from bot.ui.channel.events import event_messages, turn_so_far
from bot.ui.message import CARD_LENGTH
from rules.core.access.projection import project_events
from rules.core.access.summary import summarise
from rules.core.automation.state import Tactic
from rules.core.commands import AddEffect
from rules.core.model.effect import Effect
from rules.core.model.events import Die, Modifier, Rolled, Said, Tone
from tests.rules.aprpg import fights as aprpg
from tests.rules.flamepunk import fights as flamepunk
from tests.rules.post_roll_post import fights as post_roll_post
from tests.rules.runic_flux import fights as flux
from tests.support.rules_harness import GM


def card(events):
    (message,) = event_messages(project_events(events, gm=False))
    return message.card.split("\n")


def test_the_outcome_comes_first_and_the_declaration_goes():
    table = flamepunk.duel(thug={"wounds": 9}, thug_pool=2)
    table.answer("Jax", action="attack", target="Thug", amount=4)
    events = table.events
    assert turn_so_far(events) == ["**Jax** attacks **Thug** unarmed (4 dice)."]
    table.roll("Jax", 2, 5, 5, 5)
    events += table.events
    assert turn_so_far(events)[1:] == ["🎲 Jax rolls, hitting on 5–6: [2 **5** **5** **5**]"]
    table.answer("Thug", action="dodge")
    assert card(events + table.events) == [
        "**Jax** hits **Thug** unarmed for 4 damage. **Thug** can take 5 more Wounds.",
        "-# 🎲 Jax rolls, hitting on 5–6: [2 **5** **5**, a dodge removes ~~5~~]"
        " · 2 hits × magnitude 2",
    ]


def test_a_fall_joins_its_hit_and_a_lone_die_is_not_summed():
    table = post_roll_post.duel(orc={"hit_points": 3})
    table.declare("Ana", post_roll_post.attack("Orc"))
    table.roll("Ana", 50, 3)
    assert card(table.events) == [
        "**Ana** hits **Orc** with Sword for 3 damage. **Orc** is out of the fight.",
        "-# 🎲 Attack: [50] + 0 Aiming + 0 Strength = **50** · needs 50",
        "-# 🎲 Damage: [3]",
    ]


def test_a_move_is_told_before_the_hit_or_the_mark_that_it_led_to():
    table = aprpg.field(goon_at="E5")
    table.begin()
    table.answer("Asha", action="attack", target="Goon")
    events = table.events
    table.roll("Asha", 4, 4)
    move, hit, *_ = card(events + table.events)
    assert move.startswith("**Asha** moves from C5 to D")
    assert hit.startswith("**Asha** hits **Goon**")
    table.answer("Goon", action="attack", target="Asha", to="E4")
    assert card(table.events)[:2] == ["**Goon** moves from E5 to E4.", "**Goon** marks **Asha**."]


def test_initiative_is_one_line_with_the_highest_first():
    table = flux.fight("Ann", "Orc", initiative=(2, 5))
    assert card(table.events) == [
        "### Round 1",
        "-# 🎲 Initiative: Orc [Wild 5] + 4 Perception = **9**"
        " · Ann [Wild 2] + 4 Perception = **6**",
    ]


def test_a_spell_on_three_targets_tells_each_once():
    orcs = ("Orc A", "Orc B", "Orc C")
    table = flux.fight("Ann", *orcs, Ann={"spells": [{"name": "Gale", "targets": 3}]})
    table.answer("Ann", action="attack", using="Gale", target=", ".join(orcs))
    events = table.events
    table.roll("Ann")
    for orc in orcs:
        table.answer(orc, action="none", dice=(1, 2) if orc == "Orc C" else ())
        events += table.events
    lines = card(events)
    plain = [line for line in lines if not line.startswith("-#")]
    assert plain == [f"**Ann** misses **{orc}** with Gale." for orc in orcs]
    assert sum("🎲" in line for line in lines) == 1


def test_a_wound_in_a_tie_says_that_it_waits():
    table = flux.fight("Ann", "Orc", initiative=(3, 3))
    flux.attack(table, "Ann", "Orc", 5, 5, 2, 2, 2, 1)
    assert card(table.events)[0].endswith(
        "for 1 damage level. The wound waits until the tied turns are over."
    )
    assert table["Orc"].status.damage_level == 0


def test_the_next_roll_shows_the_whole_penalty():
    table = flux.fight("Orc", "Ann", "Orc B")
    table.set("Ann", "damage level", 2)
    table.do(AddEffect(by=GM, who="Ann", effect=Effect(name="Poisoned", modifier=-1)))
    flux.attack(table, "Orc", "Ann", 1, 2, 5, 5, react="evade")
    (ann,) = [standing for standing in summarise(table.view).standings if standing.name == "Ann"]
    assert "next roll −7" in ann.facts


def test_a_reaction_is_offered_with_its_chance():
    table = flux.fight("Orc", "Ann", options={"difficulty": 7})
    table.answer("Orc", action="attack", target="Ann")
    table.roll("Orc")
    # Two dice and a stat of 4 miss a difficulty of 7 only on a double 1.
    assert table.offered("Ann")["No reaction"] == "You get hit almost every time. It costs nothing."


def test_a_hidden_npc_on_tactics_is_one_foe():
    table = post_roll_post.Table(post_roll_post.GAME)
    table.join("Ana")
    table.npc("Lurker", hidden=True)
    table.begin()
    table.automation("Lurker").tactic = Tactic()
    table.declare("Ana")
    table.answer("Ana", kind="narrate", prose="Quiet.", dice=[1, 1])
    assert "Lurker acts on tactics." in table.told
    assert "unseen" not in table.told


def test_unmarked_events_are_shown_whole():
    dice = [Die(face=6, note="Wild"), Die(face=2, dropped=True)]
    events = [
        Said(text="Ann swings."),
        Rolled(label="Punch", dice=dice, modifiers=[Modifier(name="Ale", value=-1)], total=5),
        Said(text="Ann hits.", tone=Tone.OUTCOME),
        Said(text="Ann: as planned.", tone=Tone.ASIDE),
    ]
    assert card(events) == [
        "Ann swings.",
        "Ann hits.",
        "-# 🎲 Punch: [Wild 6, ~~2~~] − 1 Ale = **5**",
        "-# Ann: as planned.",
    ]


def test_a_long_run_is_paged_between_turns():
    events = []
    for actor in range(1, 201):
        events.append(Rolled(label=f"Roll {actor}", dice=[Die(face=3)]))
        events.append(Said(text=f"Thug {actor} hits.", tone=Tone.OUTCOME, actor=actor))
    cards = [message.card for message in event_messages(events)]
    assert len(cards) == 2
    assert all(len(page) <= CARD_LENGTH and page.startswith("Thug") for page in cards)
    assert "\n\n".join(cards).split("\n\n") == [
        f"Thug {actor} hits.\n-# 🎲 Roll {actor}: [3]" for actor in range(1, 201)
    ]
