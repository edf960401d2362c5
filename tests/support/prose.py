"""Generated prose in which each word spells out the formatting that it should have."""

from hypothesis import settings
from hypothesis import strategies as st

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)

MARKERS = {"S": "||", "B": "**", "I": "*", "U": "__", "X": "~~"}
ATOMS = ["<:blade:123>", "<@45>", "</gm set:6>", "[p q](https://a.b/c)", "https://a.b/c_d_e", r"\*"]


@st.composite
def _run(draw, within="", gaps=(" ", " ", "\n", "\n\n")):
    """Words such as wSB, which is inside a spoiler and bold. C is code."""
    word, free = f"w{within}", [letter for letter in MARKERS if letter not in within]
    text = word
    for _ in range(draw(st.integers(0, 5 if len(within) < 2 else 2))):
        kind = draw(st.sampled_from(["words", "words", "atom", "code", "fence", *free]))
        if kind in MARKERS:
            piece = MARKERS[kind] + draw(_run(within + kind, gaps)) + MARKERS[kind]
        elif kind == "atom":
            piece = draw(st.sampled_from(ATOMS))
        elif kind == "fence" and "\n" in gaps:
            piece = "```py\n" + f"{word}C {word}C\n" * draw(st.integers(1, 6)) + "```"
        elif kind == "code":
            piece = "`" + " ".join([f"{word}C"] * draw(st.integers(1, 9))) + "`"
        else:
            piece = " ".join([word] * draw(st.integers(1, 9)))
        text += f" {piece} {word}{draw(st.sampled_from(gaps))}{word}"
    return text


_quote = _run("Q", (" ",)).map("> {}".format)
formatted = st.lists(_run() | _quote, min_size=1, max_size=3).map("\n".join)

_SCRAPS = [*MARKERS.values(), *"`_|\\[]()!<>{}#:- \n", "```", "> ", "\n\n", "<img src=x>", "a"]
scraps = st.lists(st.sampled_from([*_SCRAPS, *ATOMS]), max_size=40).map("".join)
"""Markup in no order at all."""
