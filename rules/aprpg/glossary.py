"""The words that this game's screens use, for /help."""

from typing import Final

GLOSSARY: Final = {
    "2d6": "Two six-sided dice, added together. Every roll is this and a skill.",
    "Capacity": "The Harm at which someone is out. “Harm 2/8” is 2 taken, and out at 8.",
    "Carried": "A bonus that goes on your next roll, whatever that is for.",
    "Choose your place, Order the enemies": "Before the fight, sets who goes when on a track.",
    "Difficulty": "What the GM adds to a roll to make it easier, or takes off to make it harder.",
    "Evade": "Rolling Swift against a strike: no Harm on 10 or more, half on 7 to 9, else all.",
    "Failure, Mixed success, Success": "A roll of 6 or less; of 7 to 9; of 10 or more.",
    "Free option": "An option that an attack of 10 or more earns without any Trait.",
    "Hand, Close, Far": "An attack's range: 1, 5 or 10 squares.",
    "Harm": "Damage. It adds up until it reaches your capacity.",
    "Hit 'em Where it Hurts": "An option: a hit deals 1 more Harm.",
    "Invoke": "After a roll, using a Trait or Flaw that fits the story, for +1 or for an option.",
    "Keep Your Guard Up": "An option: you take 1 less Harm.",
    "Knock 'em Back": "An option: your target is pushed away from you.",
    "Mark": "An enemy's choice of victim, which may be secret. It strikes after their next turn.",
    "Price": "The Harm that Something else costs you on 9 or less.",
    "Reveal a Weakness": "An option: another player's next roll gets +1.",
    "Skill": "Strong, Swift or one of your own. Its number is added to the dice.",
    "Strike": "A mark's attack. It needs no roll, but you can evade.",
    "Tags": "Words on an attack, such as loud or heavy. They change no number.",
    "Take Advantage": "An option: your own next roll gets +1.",
    "Track": "The order in which the players go, or the enemies. The two take turns.",
    "Trait, Flaw": "Something true of your character. Each can be invoked once a roll.",
    "Unarmed": "An attack that everyone has, at Hand range.",
    "Unstable": "Badly hurt, usually from 4 Harm. It changes no number.",
}
