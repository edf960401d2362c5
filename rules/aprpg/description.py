"""What the tracker and /help say."""

from typing import Final

from rules.aprpg.mechanics.harm import unstable
from rules.aprpg.state import Fight, Fighter

HELP: Final = {
    "Turn order": (
        "Players and enemies take turns alternately, each down their own looping track. Pick your "
        "place before the fight begins, or let another go first when you are up."
    ),
    "Attack": (
        "Roll 2d6 and add a skill that fits the story. On 6 or less you take the enemy's Harm. "
        "On 7 to 9 you both take Harm. From 10 up you deal Harm, take none, and pick a free "
        "option. An enemy that cannot reach you deals nothing back."
    ),
    "Move": (
        "Move 6 + Swift squares before or after your attack, or twice that if you do not attack. "
        "Hand reaches 1 square, Close 5 and Far 10. With no map, just describe where you go."
    ),
    "Traits and Flaws": (
        "Once you have seen a roll, invoke any that fit, each once, for +1 or for an option. "
        "Every choice shows what the roll would come to. The GM can veto one."
    ),
    "Options": (
        "Hit 'em Where it Hurts adds 1 Harm to a hit. Keep Your Guard Up spares you 1 Harm. Take "
        "Advantage adds 1 to your next roll, and Reveal a Weakness to another player's. Knock 'em "
        "Back pushes your target away. You can take the same one more than once."
    ),
    "Marks": (
        "On its turn an enemy moves and marks someone, perhaps in secret. The mark strikes when "
        "that player's next turn ends, unless the enemy has fallen or is out of range."
    ),
    "Evade": (
        "When a mark strikes, roll 2d6 + Swift. On 10 or more you take nothing, on 7 to 9 half, "
        "and on 6 or less all of it. The roll spends any bonus you carry."
    ),
    "Something else": (
        "Describe it in place of your attack. The GM sets the stakes, then you roll 2d6 + a skill. "
        "It works on 7 or more, and has a price on 9 or less."
    ),
    "Harm": "Unless their sheet says otherwise, a player is Unstable at 4 Harm and out at 8.",
}


def facts(view: Fight, who: Fighter) -> list[str]:
    status, mark = who.status, who.status.mark
    lines = [] if who.veil else [f"Harm {status.harm}/{who.sheet.capacity}"]
    if unstable(who):
        lines.append("Unstable")
    if status.carried:
        lines.append(f"+{status.carried} to next roll")
    if view.board is None and status.distance != "in reach":
        lines.append(status.distance)
    if mark:
        lines.append(f"marks {view[mark.target].name}{' in secret' if mark.secret else ''}")
    return lines
