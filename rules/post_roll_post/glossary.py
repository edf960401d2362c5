"""The words that this game's screens use, for /help."""

from typing import Final

GLOSSARY: Final = {
    "1d100, 2d6": "How many dice, and their sides: one of 100 sides; two of six.",
    "Aiming, Melee": "Skills. Every attack adds Aiming, and fists add Melee too.",
    "Bound, Writhe": "Tied or held, and unable to move or dodge until a Writhe gets you free.",
    "Check, Skill Check": "A roll of the dice, plus up to two skills and a statistic.",
    "Defend, defending": "Harder to hit until your next turn, by 5 or by an item's value.",
    "Difficulty": "Added to both the score to succeed and the score for a Wild Success.",
    "Dodge, dodging": "Harder to hit until your next turn, by your Dexterity and speed.",
    "Fists": "An attack with no weapon. Its damage die has as many sides as your Strength.",
    "ft": "Feet. A square of the map is 5.",
    "HP, hit points": "How much more damage you can take. At 0 you are out.",
    "Hurl": "Throwing a weapon or an item to hurt someone. It lands at their feet.",
    "Improvised": "An attack with whatever is to hand. It counts Aiming twice.",
    "Land, Water, Air": "Where you are, which decides if you move at your Walking, Swimming or "
    "Flying speed.",
    "Loaded, spare": "The shots in a weapon, and those left to reload it with.",
    "Medicine": "The skill that a healing Trait usually rolls.",
    "Pick up": "Taking something from the ground within 5 ft.",
    "Reload": "Filling a weapon from your spare shots, usually for one action.",
    "Shielding": "Guarding an ally within 5 ft with an item, until your next turn.",
    "Sneaking, Survival": "The skills that a Writhe rolls.",
    "Statistic": "Strength, Dexterity, Intelligence or Wisdom. A check adds one.",
    "Time elapsed": "Minutes and seconds in the story. A round lasts 12 seconds.",
    "Trait": "A gift such as healing, an extra action or a faster reload.",
    "Use an item, Throw an item": "Helping you or an ally within 5 ft; passing it up to 25 ft.",
    "Utility": "Healing, shielding or otherwise helping someone.",
    "Wild, Wild Success": "A check that reaches the higher score. It punishes a Defend or a Dodge.",
}
