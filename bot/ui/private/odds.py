from fractions import Fraction

from bot.ui.text import markdown, small
from rules.core.combat.odds import Odds


def odds_line(odds: Odds) -> str:
    return f"🎯 {markdown(odds.in_a_line)}"


def odds_lines(odds: Odds) -> list[str]:
    figures = [f"{markdown(name)} **{percent(chance)}**" for name, chance in odds.chances.items()]
    figures += [f"{markdown(name)} **{float(mean):.1f}**" for name, mean in odds.means.items()]
    lines = [odds_line(odds)] if odds.summary else []
    lines += [f"- {figure[0].upper()}{figure[1:]}" for figure in figures]
    return [*lines, small(markdown(odds.note))] if odds.note else lines


def percent(chance: Fraction) -> str:
    """Only the certain and the impossible read as 100% and 0%."""
    rounded = f"{float(chance):.1%}".replace(".0%", "%")
    if rounded in ("0%", "100%") and 0 < chance < 1:
        return "under 0.1%" if chance < Fraction(1, 2) else "over 99.9%"
    return rounded
