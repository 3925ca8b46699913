"""Calibration absorbs no bug, and says what it could not tell."""

import pytest

import pegcheck
from pegcheck._checks.run.calibration.choice import choose_way
from pegcheck._checks.run.calibration.context import Context, FromSource
from pegcheck._checks.run.calibration.probing import ProbeReplies, make_probes
from pegcheck._checks.run.calibration.ways import read_all
from pegcheck._config.config import parse_options
from pegcheck._languages.calling.signature import Signature
from pegcheck._languages.registry import language_of
from pegcheck._learning.outcomes import NoFit
from support.calls import check, marks_of, note, outcome, pegs_of, pins, write

# Stated where a test is about the result, since each alphabet that is tried repeats all probes.
DIGITS = {"alphabet": "0..5"}


def swapped(secret, guess):
    return pegs_of(secret, guess)[::-1]


def by_secret(secret, guess):
    return marks_of(guess, secret)


def sorted_marks(secret, guess):
    black, white = pegs_of(secret, guess)
    marks = sorted(marks_of(secret, guess), reverse=True)
    return {"blackExactPegs": black, "whiteMisplacedPegs": white, "perPositionFeedback": marks}


def total_as_white(secret, guess):
    black, white = pegs_of(secret, guess)
    return black, black + white


def membership(a, b):
    black = pegs_of(a, b)[0]
    return black, sum(peg in a for peg in b) - black


def falsy(secret, guess):
    marks = marks_of(secret, guess)
    return [mark if mark == 2 or peg else 0 for mark, peg in zip(marks, guess, strict=True)]


def through_an_integer(secret, guess):
    guess = str(int(guess))
    black = sum(s == g for s, g in zip(secret, guess, strict=False))
    return black, sum(min(secret.count(d), guess.count(d)) for d in set(guess)) - black


def counts_beside_marks(secret, guess):
    black, white = pegs_of(secret, guess)
    return {"black": black, "white": white + 1, "marks": marks_of(secret, guess)}


def named(*names, rule=swapped):
    return lambda a, b: dict(zip(names, rule(a, b), strict=True))


def marks_beside_counts(secret, guess):
    return named("black", "white", rule=pegs_of)(secret, guess) | {
        "marks": marks_of(secret, guess)[::-1]
    }


def on_a_win(answer):
    return lambda a, b: "{} black, {} white".format(*pegs_of(a, b)) if a != b else answer


def crashes_on_one_symbol(secret, guess):
    return pegs_of(secret, guess) if secret[0] != 3 else 1 / 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "options", "found"),
    [
        (named("black", "white"), {}, "pegs-swapped"),
        (named("exact", "color_only"), DIGITS, "pegs-swapped"),
        (named("correctPosition", "wrongPosition"), DIGITS, "pegs-swapped"),
        (
            lambda a, b: "Right place: {}. Wrong place: {}.".format(*swapped(a, b)),
            DIGITS,
            "pegs-swapped",
        ),
        (named("black", "white", rule=total_as_white), DIGITS, "white-includes-black"),
        (marks_beside_counts, DIGITS, "wrong-answer"),
        (on_a_win("Sorry, you lose"), DIGITS, "bad-reply"),
        (on_a_win("You win with 3 black"), DIGITS, "bad-reply"),
        (
            lambda a, b: "" if a == b else "X" * pegs_of(a, b)[0] + "o" * pegs_of(a, b)[1],
            DIGITS,
            "wrong-answer",
        ),
        (lambda a, b: print("debug") or on_a_win(None)(a, b), DIGITS, "bad-reply"),
        (lambda a, b: "{} black, {} white".format(*swapped(a, b)), DIGITS, "pegs-swapped"),
        (lambda a, b: [" BW"[mark] for mark in marks_of(a, b) if mark], DIGITS, "pegs-swapped"),
        (swapped, {"result": "counts:0,1"}, "pegs-swapped"),
        (by_secret, {"result": "marks:2,1,0"}, "positions-by-secret"),
        (
            lambda secret, guess: ["-YG"[m] for m in by_secret(secret, guess)],
            {},
            "positions-by-secret",
        ),
        (sorted_marks, DIGITS, "sorted-positions"),
        (lambda secret, guess: marks_of(secret[::-1], guess[::-1])[::-1], {}, "right-to-left"),
        (membership, {}, "guess-membership secret-membership"),
        (lambda secret, guess: membership(secret, guess), DIGITS, "guess-membership"),
        (lambda guess, secret: membership(guess, secret), DIGITS, "secret-membership"),
        (falsy, {"alphabet": "0..5"}, "zero-is-falsy"),
        (through_an_integer, {"symbols": 10, "odd": True}, "leading-zeros-dropped"),
        (counts_beside_marks, DIGITS, "wrong-answer"),
        (lambda a, b: [("gray", "green", "yellow")[m] for m in marks_of(a, b)], {}, "wrong-answer"),
        (lambda a, b: pegs_of(a, b) if a != b else None, DIGITS, "bad-reply"),
        (crashes_on_one_symbol, {"suite": "random"}, "crash"),
    ],
)
def test_a_bug_is_not_taken_for_a_convention(function, options, found):
    run = check(function, **options)
    assert outcome(run) == found
    assert outcome(check(function, **options | pins(run))) == found


def test_a_scorer_that_breaks_on_0_passes_only_if_its_game_has_no_0():
    assert "right with lists of the integers 1..6, but not with" in check(falsy).error
    assert outcome(check(falsy, alphabet="1..6")) == "pass"


def test_a_scorer_that_is_wrong_with_strings_passes_only_if_its_game_passes_lists():
    def score(secret, guess):
        return pegs_of(secret, guess, isinstance(guess, str))

    assert "but not with strings" in check(score).error
    assert outcome(check(score, code_as="list")) == "pass"


@pytest.mark.parametrize(
    "function",
    [
        by_secret,
        lambda secret, guess: marks_of(secret, guess)[::-1],
        lambda secret, guess: ["-YG"[m] for m in sorted(marks_of(secret, guess))],
        lambda s, g: named("black", "white", rule=pegs_of)(s, g) | {"row": marks_of(s, g)[::-1]},
    ],
)
def test_marks_out_of_place_do_not_pass_as_counts(function):
    assert "if each mark belongs to a position" in check(function, **DIGITS).error


def test_red_and_white_pegs_are_used_both_ways_round():
    assert outcome(check(named("red", "white"), **DIGITS)) == "pass"


def test_a_fault_that_is_not_catalogued_and_needs_no_repeats_is_blamed_by_its_words():
    def score(secret, guess):
        black, white = pegs_of(secret, guess)
        return {"black": black, "white": min(white, 1)}

    assert outcome(check(score)) == "wrong-answer"


@pytest.mark.slow
def test_what_names_do_not_tell_is_said_to_be_unchecked():
    unnamed = check(lambda a, b: pegs_of(a, b), **DIGITS).unchecked
    assert unnamed == ("the order of the arguments", "which count is black")
    assert check(pegs_of, result="counts:0,1", **DIGITS).unchecked == ()


@pytest.mark.slow
def test_a_total_is_not_blamed_as_white():
    score = named("exact", "colors", rule=total_as_white)
    assert "result='counts:exact,colors-exact', if it is the total" in check(score).error
    assert outcome(check(score, result="counts:exact,colors-exact", **DIGITS)) == "pass"
    assert outcome(check(score, result="counts:exact,colors", **DIGITS)) == "white-includes-black"


@pytest.mark.slow
def test_a_total_without_a_name():
    def total_first(secret, guess):
        return total_as_white(secret, guess)[::-1]

    assert "result='counts:1,0-1', if it is the total" in check(total_first, **DIGITS).error
    assert outcome(check(total_first, result="counts:1,0-1", **DIGITS)) == "pass"
    assert outcome(check(total_first, result="counts:1,0", **DIGITS)) == "white-includes-black"
    assert "result='counts:0,1-0', if it is the total" in check(total_as_white, **DIGITS).error
    assert outcome(check(total_as_white, result="counts:0,1-0", **DIGITS)) == "pass"
    called_white = check(named("white", "black", rule=total_first), **DIGITS)
    assert outcome(called_white) == "white-includes-black"


@pytest.mark.slow
def test_the_order_is_not_chosen_to_suit_a_bug():
    def score(a, b):
        return membership(a, b)

    board = {"repeats": "guess", "suite": "patterns", **DIGITS}
    a_is_secret, b_is_secret = "[secretCode, guessedCode]", "[guessedCode, secretCode]"
    error = check(score, **board).error
    assert f"request={a_is_secret!r}, if a is the secret" in error
    assert f"request={b_is_secret!r}, if b is the secret" in error
    assert "guess-membership" in outcome(check(score, request=a_is_secret, **board))
    assert outcome(check(score, request=b_is_secret, **board)) == "pass"
    assert outcome(check(lambda a, b: pegs_of(a, b), **board)) == "pass"
    assert outcome(check(lambda a, b: marks_of(a, b), **board)) == "pass"


def test_a_text_that_leaves_out_a_zero_is_read_by_its_labels():
    def score(secret, guess):
        counts = zip(pegs_of(secret, guess), ["black", "white"], strict=True)
        return " and ".join(f"{count} {name}" for count, name in counts if count)

    run = check(score, **DIGITS)
    assert (outcome(run), pins(run)["result"]) == ("pass", "counts:# black,# white")


@pytest.mark.slow
@pytest.mark.parametrize("entry", ["score", "score(secret, guess)"])
def test_a_missing_name_is_pointed_out(entry):
    write("game.py", "def score(secret, guess):\n    return SIZE\n")
    assert "first sets SIZE" in check(f"game.py:{entry}").error


@pytest.mark.slow
def test_a_scorer_that_is_wrong_with_its_own_colours_does_not_pass_with_others():
    write(
        "game.py",
        """
        COLOURS = "RGBYWOPK"
        RULE
        def score(secret, guess):
            return pegs([0 if peg == "W" else peg for peg in secret], guess)
        def strict(secret, guess):
            return pegs(*([COLOURS.index(peg) for peg in code] for code in (secret, guess)))
        """,
    )
    assert "but not with lists of the symbols RGBYWO" in check("game.py:score").error
    assert note(check("game.py:strict"), "Its file").endswith("add --symbols 8.")


def test_too_few_symbols_are_not_taken_for_another_length():
    def score(secret, guess):
        return pegs_of(*([range(5)[int(peg)] for peg in code] for code in (secret, guess)))

    assert "--length and --symbols" in check(score).error


def test_with_no_fit_a_call_is_shown_and_pins_force_a_verdict():
    def score(secret, guess):
        return 7, 7

    run = check(score)
    assert (run.exit_status, run.totals.cases) == (2, 0)
    assert all(text in run.error for text in ("called with [", "it returned [7, 7]", "--alphabet"))
    pinned = check(score, alphabet="0..5", code_as="list", result="counts:0,1")
    assert outcome(pinned) == "wrong-answer"


def test_a_function_of_three_arguments_that_fits_nothing_is_shown():
    assert "called with [" in check(lambda secret, guess, length: (7, 7)).error


def test_marks_after_an_echo_of_the_guess():
    def score(secret, guess):
        return f"{guess} " + "".join("⬛🟨🟩"[mark] for mark in marks_of(secret, guess))

    run = check(score)
    assert (outcome(run), run.profile.counts_only) == ("pass", False)


@pytest.mark.slow
def test_a_word_for_a_win_stands_for_nothing_else():
    def score(secret, guess):
        won = secret == guess or (len(set(secret)) == 1 and set(guess) > set(secret))
        return "You win" if won else pegs_of(secret, guess)

    assert outcome(check(score, suite="random", **DIGITS)) == "wrong-answer"
    assert check(score, length="4..5", **DIGITS).verdict == "error"
    assert check(lambda a, b: on_a_win(f"Correct! It was {a}")(a, b)).verdict == "error"
    assert outcome(check(lambda a, b: on_a_win(f"You win! It was {a}")(a, b))) == "pass"


def test_a_near_fit_is_offered():
    run = check(lambda a, b: pegs_of(a, b) if pegs_of(a, b)[0] < 3 else (4, 0))
    assert "alphabet='0..5', code_as='list', result='counts:0,1', to judge it" in run.error


@pytest.mark.slow
def test_a_game_without_repeats_is_told_its_flag():
    def score(secret, guess):
        if len(set(guess)) < len(guess):
            raise ValueError("no repeats")
        return pegs_of(secret, guess)

    assert note(check(score), "It refuses").endswith("add repeats='secret'.")
    assert outcome(check(score, repeats="secret", **DIGITS)) == "pass"
    assert outcome(check(score, repeats="none", **DIGITS)) == "pass"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("function", "rule"),
    [
        (lambda secret, guess: membership(secret, guess), "secret"),
        (lambda secret, guess: membership(guess, secret), "guess"),
        (membership, "none"),  # Nothing says which of its arguments is the secret.
    ],
)
def test_a_fault_that_needs_repeats_passes_with_the_repeats_that_are_printed(function, rule):
    advice = note(check(function, **DIGITS), "It is wrong only when")
    assert advice.endswith(f"add repeats={rule!r}.")
    assert outcome(check(function, repeats=rule, suite="patterns", **DIGITS)) == "pass"


def test_a_fault_that_needs_no_repeats_is_offered_none():
    assert not note(check(total_as_white), "It is wrong only when")


@pytest.mark.slow
def test_scrambled_marks_do_not_pass_as_pegs_unless_only_counts_are_claimed():
    def score(secret, guess):
        return marks_of(secret, guess)[::-1]

    assert check(score, **DIGITS).verdict == "error"
    assert check(score, counts_only=True, **DIGITS).verdict == "pass"


@pytest.mark.slow
def test_state_between_calls_is_pointed_out():
    seen = []

    def score(secret, guess):
        seen.append(guess)
        return len(seen), 0

    assert "keep state between calls" in check(score, **DIGITS).error


@pytest.mark.parametrize(
    "function",
    [
        lambda guess: dict(zip(["black", "white"], pegs_of("abc", guess), strict=True)),
        lambda guess: int("no code"),
        lambda row: row.upper(),
        lambda: (4, 0),
        lambda self, guess: (4, 0),
        lambda a, b, c, d: (4, 0),
    ],
)
def test_a_function_that_needs_an_expression_is_not_blamed(function):
    run = check(function, alphabet="abcdef")
    assert run.verdict == "error"
    assert "lambda secret, guess" in run.error


@pytest.mark.parametrize("length", [1, 2, "1..7"])
def test_short_codes(length):
    assert outcome(check(pegs_of, length=length, odd=True, **DIGITS)) == "pass"
    assert outcome(check(marks_of, length=length, symbols=2, suite="random")) == "pass"


@pytest.mark.slow
def test_validation_on_request():
    def strict(secret, guess):
        for code in (secret, guess):
            if not isinstance(code, list) or len(code) != 4:
                raise ValueError("not four pegs")
            if not all(type(peg) is int and 1 <= peg <= 6 for peg in code):
                raise ValueError("not a colour")
        return pegs_of(secret, guess)

    run = check(strict, validation=True, suite="invalid", alphabet="1..6")
    assert (outcome(run), run.totals.passed > 50) == ("pass", True)
    assert note(run, "Left out")
    assert "accepted-invalid" in outcome(check(pegs_of, validation=True, suite="invalid", **DIGITS))


def test_the_choice_needs_only_what_was_observed():
    signature = Signature("", "score", ("a", "b"), (), "", language_of("score.py"))
    config = parse_options(
        {"alphabet": "0..5", "code_as": "list", "symbols": 6, "repeats": "guess"}
    )
    context = Context(signature, config, FromSource())
    probes = make_probes(context.profile, 4)

    def choice(rule):
        observations = [ProbeReplies(way, probes) for way in context.usual_calls()]
        for seen in observations:
            for index, pair in enumerate(probes.every):
                seen.values[index] = list(rule(*seen.sent(*pair)))
                seen.replies[index] = str(seen.values[index]).encode()
        return choose_way(read_all(observations, context), context)

    assert choice(swapped).value.reading.result.text == "counts:1,0"
    assert choice(membership).question == "order"
    assert isinstance(choice(lambda a, b: (a[0], b[0])), NoFit)


@pytest.mark.slow
def test_a_wrong_probe_is_not_lost_if_no_case_meets_it():
    calls = []

    def score(secret, guess):
        calls.append((secret, guess))
        return dict(zip(("black", "white"), pegs_of(secret, guess), strict=True))

    options = {"alphabet": "0..25", "code_as": "list", "length": 4}
    pegcheck.check(score, suite="golden", **options)
    probe = calls[100]
    run = pegcheck.check(
        lambda secret, guess: score(secret, guess if (secret, guess) != probe else secret),
        **options,
    )
    assert (run.verdict, run.ledger.wrong) == ("fail", 1)
