"""Whole checks of console games: each habit of real games ends in the right verdict."""

import shlex
import sys

import pytest

from pegcheck._checks.play import Play
from pegcheck._checks.play.breaches import Breach
from pegcheck._config.play import play_config
from pegcheck._core.progress import Progress, Stop
from pegcheck._notation.words import promised_turns
from support.console import GAMES, build_c_game, node_game, python_game
from support.in_process import cli

pytestmark = [
    pytest.mark.slow,
    pytest.mark.usefixtures("no_waits"),
    pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal"),
]


def check(command, games=4, **options):
    return Play(play_config({"command": command, "games": games, **options})).run(
        Progress(), Stop()
    )


@pytest.fixture(scope="module")
def c_game(tmp_path_factory):
    return build_c_game(tmp_path_factory.mktemp("c"))


# Several habits share a game where they do not interfere.
@pytest.mark.parametrize(
    "game",
    [
        {"style": "bottom-up", "form": "lines", "turns": 12},
        {"style": "left-out-lines", "habits": "no-counts-on-win,starts-again"},
        {"style": "sentences", "form": "list"},
        {"style": "of-which", "habits": "offers-hint"},
        {"form": "lines", "habits": "asks-to-go-on"},
        {"form": "lines", "habits": "confirms"},
        {"turns": 1000, "at_end": "raise"},
    ],
    ids=str,
)
def test_a_right_game_passes(game):
    run = check(python_game(**{"secret": 1125} | game), games=3)
    assert (run.verdict, run.error) == ("pass", None)


@pytest.mark.parametrize(
    "game",
    [
        {"habits": "no-repeats", "form": "lines"},
        {"habits": "no-repeats,foreign", "style": "left-out"},
    ],
)
def test_a_guess_with_repeats_that_is_not_scored_narrows_the_profile(game):
    run = check(python_game(secret=4125, **game), games=14 if "form" in game else 6)
    assert (run.verdict, run.error, run.refuses_repeats) == ("pass", None, True)


@pytest.mark.parametrize("style", ["colours", "sentences"])
def test_a_wrong_game_is_named_by_its_colours_alone_or_by_a_sentence_for_each_peg(style):
    run = check(python_game(secret="{secret}", style=style, habits="wrong"), games=20)
    assert [finding.faults for finding in run.findings] == [("leftovers-not-consumed",)]


def test_no_pegs_in_words_is_a_reply_in_the_last_turn_too():
    command = python_game(secret=1122, style="left-out", habits="forgets", turns=99)
    (finding,) = check(command, games=8).findings
    assert finding.shown.turns[-1].number == 12


def test_a_game_that_goes_on_after_all_black_fails_only_if_the_length_is_stated():
    command = python_game(secret=11253)
    assert "Give --length" in check(command, games=2).error
    assert check(command, games=8, length=4).verdict == "fail"


def test_fewer_turns_than_the_opening_promises_are_no_pass():
    run = check(python_game(secret="{secret}", turns=5, habits="promises-ten"))
    assert (run.exit_status, "--turns" in run.error) == (2, True)


def test_a_game_that_repeats_its_first_reply_fails():
    assert check(python_game(secret=1125, style="first-reply")).verdict == "fail"


def test_marks_that_are_also_symbols_are_told_from_the_echo():
    run = check(
        python_game(secret="BBWY", style="letters", symbols="B,W,R,G,Y,O"), alphabet="BWRGYO"
    )
    assert (run.verdict, run.error) == ("pass", None)


def test_a_game_of_four_turns_whose_marks_are_also_symbols_passes(c_game):
    habits = "letters,legend,four-turns"
    for command in ([c_game, habits, "{secret}"], node_game("{secret}", "0", habits)):
        run = check(command, alphabet="BWRGYO")
        assert (run.verdict, run.error) == ("pass", None)


def test_a_leading_zero_and_a_previous_guess_that_is_scored_again_are_excused(c_game):
    run = check([c_game, "zero,scores-previous", "4105"], alphabet="012345", games=6)
    assert (run.verdict, run.error, run.refuses_repeats) == ("pass", None, True)
    assert "guesses with a leading zero" in run.unchecked


def test_a_c_game_that_refuses_repeats_and_redraws_coloured_pegs_passes(c_game):
    run = check([c_game, "no-repeats,board", "4125"], games=6)
    assert (run.verdict, run.error, run.refuses_repeats) == ("pass", None, True)


@pytest.mark.parametrize(
    ("secret", "habits", "games"),
    [("1125", "colours,dev-tty", 3), ("4125", "left-out,no-repeats,crashes-at-end", 5)],
)
def test_a_right_node_game_passes(secret, habits, games):
    run = check(node_game(secret, "0", habits), games=games)
    assert (run.verdict, run.error) == ("pass", None)


@pytest.mark.parametrize(
    ("secret", "turns"), [("{secret}", 10), ("{secret}", 1000), ("next", 1000)]
)
def test_a_game_that_goes_on_after_its_win_fails(secret, turns):
    run = check(python_game(habits="goes-on", secret=secret, turns=turns), games=20)
    assert [finding.advice for finding in run.findings] == [Breach.GOES_ON_AFTER_WIN.advice]


@pytest.mark.parametrize("secret", ["{secret}", "clock"])
def test_a_new_round_with_the_same_secret_is_not_taken_for_the_old_one(secret, no_waits):
    if secret == "clock":
        no_waits.undo()
    run = check(python_game(habits="starts-again", secret=secret), games=8)
    assert run.verdict != "fail"


@pytest.mark.parametrize(
    ("habit", "breach"),
    [
        ("warns", None),
        ("eleven-turns", Breach.ENDS_LATE),
        ("keeps-secret", Breach.KEEPS_SECRET),
        ("keeps-guesses", Breach.REFUSES_VALID_GUESS),
        ("keeps-win", Breach.FALSE_WIN),
    ],
)
def test_the_turns_and_rounds_of_a_game_are_judged(habit, breach):
    run = check([sys.executable, "-IS", str(GAMES / "rounds.py"), habit], games=14, turns=10)
    assert run.verdict == ("fail" if breach else "pass"), run.error
    assert all(finding.advice.cause.startswith(breach.advice.cause) for finding in run.findings)


def test_a_last_win_in_the_words_of_a_loss_fails_in_any_language():
    run = check(python_game(habits="late-win-loses", secret="{secret}"), games=8)
    assert [finding.advice for finding in run.findings] == [Breach.WIN_CALLED_LOSS.advice]


def test_more_turns_than_a_game_promises_are_no_pass():
    run = check(python_game(habits="promises-ten", turns=11, secret="{secret}"))
    assert (run.exit_status, "is scored after 10 turns" in run.error) == (2, True)


@pytest.mark.parametrize(
    ("opening", "turns"),
    [("You have six guesses", (6,)), ("Attempt 1 of 10:", (10,)), ("Round 1 of 3", ())],
)
def test_a_promise_of_turns_is_read(opening, turns):
    assert promised_turns(opening) == turns


def test_a_fixed_secret_counts_once_and_an_endless_game_is_cut_short():
    run = check(node_game("1125", "0", "endless"), games=3)
    assert "more than 24 turns" in run.unchecked
    assert (run.verdict, run.played.games, run.played.secrets) == ("pass", 3, 1)


def test_a_crash_on_a_valid_guess_is_a_finding(c_game):
    (finding,) = check([c_game, "segfault", "{secret}"]).findings
    assert (finding.kind, finding.shown.turns[0].number) == ("crash", 3)


def test_the_printed_flags_pin_what_was_learnt():
    command = python_game(secret="{secret}", style="colours", form="commas", habits="pause")
    first = cli("play", "--games", "5", "--", *command)
    (line,) = (line for line in first.stdout.split("\n") if line.startswith("To pin that: "))
    second = cli("play", "--games", "5", *shlex.split(line)[3:], "--", *command)
    assert (first.returncode, second.returncode) == (0, 0)
    assert "Learnt" not in second.stdout


# It draws its secret from the first guess, so that every run of the test is the same.
TWO_ROUNDS = """
import random
secret, turn = "", 0
while True:
    input("Level: ")
    RESET
    while turn < 8:
        guess, turn = input(f"Guess {turn + 1}: "), turn + 1
        secret = secret or random.Random(guess).choices("123456", k=4)
        black = sum(s == g for s, g in zip(secret, guess))
        total = sum(min(secret.count(g), guess.count(g)) for g in set(guess))
        print(f"{black} black, {total - black} white")
        if black == 4:
            break
    print("You win!" if black == 4 else "You lose.")
    input("Play again? (y/n) ")
"""


@pytest.mark.parametrize(
    ("reset", "cause"),
    [
        ("secret, turn = '', 0", None),
        ("secret = ''; turn //= 2", "Only second rounds went wrong"),
        ("print(turn and 'Now set a code.'); secret, turn = secret[::-1], turn // 2", None),
        ("turn = 0", "Each second round has the secret of the first"),
    ],
)
def test_a_second_round_must_start_afresh(reset, cause):
    command = [sys.executable, "-ISc", TWO_ROUNDS.replace("RESET", reset)]
    run = check(command, games=16, menu=["1"])
    assert [cause in finding.advice.cause for finding in run.findings] == [True] * bool(cause)
    assert run.error is None
