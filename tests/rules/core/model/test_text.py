from rules.core.model.text import (
    clean,
    counted,
    disclose,
    listed,
    mention,
    named,
    one_line,
    plain,
    secret,
    signed,
    spans,
)


def test_spans_tell_names_and_users_from_text():
    pieces = [span for span in spans(f"{named('Ann')} is played by {mention(7)}") if span[1]]
    assert pieces == [("name", "Ann"), ("text", " is played by "), ("user", "7")]


def test_a_secret_is_for_the_gm_and_stays_hidden_if_nobody_discloses_it():
    text = f"It has {secret('3 Grit', 'some')} left."
    assert disclose(text, gm=True) == "It has 3 Grit left."
    assert disclose(text, gm=False) == plain(text) == "It has some left."


def test_secrets_nest_on_either_side():
    name = secret("Lurker", "Someone")
    text = secret(f"{name} has 3", f"{name} is hurt")
    assert disclose(text, gm=True) == "Lurker has 3"
    assert disclose(text, gm=False) == "Someone is hurt"


def test_typed_text_cannot_forge_a_span():
    typed = clean(mention(7) + secret("a", "b") + named("c"))
    assert list(spans(typed)) == [("text", "7abc")]


def test_cleaning_keeps_paragraphs_and_emoji_and_one_line_flattens():
    assert clean("\ufeff a\r\n\r\nb\0 👩‍🚀\ud800 ") == "a\n\nb 👩‍🚀"
    assert one_line(" a\n\tb  c ") == "a b c"


def test_wording():
    assert [listed("abc"[:n]) for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert [counted(n, "die", "dice") for n in (0, 1, 2)] == ["0 dice", "1 die", "2 dice"]
    assert [signed(n) for n in (-2, 0, 2)] == ["−2", "+0", "+2"]
