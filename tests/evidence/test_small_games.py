"""Slices of the matrix and of the generated trial. `evidence/` has the whole of each."""

import random
from pathlib import Path

import pytest

import generated_trial
import matrix
from small_games import console_games
from small_games.languages import LANGUAGES
from support import need
from support.in_process import cli

pytestmark = pytest.mark.slow

ALL_WAYS = "function object console server log"


def of_a_short_check(arguments, folder):
    command, *flags = arguments
    shorter = {"run": ["--suite", "golden"], "play": ["--games", 6], "verify": []}
    return cli(command, *shorter[command], *flags, cwd=folder).returncode


# Every way in meets a right scorer and a wrong one, and every notation is met on two ways.
@pytest.mark.parametrize(
    ("scorer", "notation", "ways"),
    [
        ("right", "sentence", ALL_WAYS),
        ("in one pass", "plus and minus", ALL_WAYS),
        ("swapped", "1A2B", "server log"),
        ("anywhere in the secret", "pegs", "console log"),
        ("right", "pair", "server log"),
        ("from the right", "letters", "function object"),
        ("right", "squares", "console log"),
    ],
)
def test_a_scorer_gets_the_same_verdict_on_each_way_in(scorer, notation, ways):
    found = matrix.statuses(scorer, notation, Path(), ways.split(), of_a_short_check)
    assert found == dict.fromkeys(ways.split(), int(matrix.is_wrong(scorer, notation)))


def built(seed):
    """The generated game of this seed, and the arguments that play it."""
    game = console_games.drawn(random.Random(seed))
    assert game.takes_secret  # So a run is the same every time.
    language = LANGUAGES[game.language]
    need((language.build or language.command)[0])
    return game, generated_trial.built(game, Path())


@pytest.mark.parametrize("seed", [100, 104, 105, 108, 113])
def test_no_wrong_game_passes_and_no_right_one_fails(seed):
    game, arguments = built(seed)
    assert of_a_short_check(arguments, Path()) == (1 if game.fault else 0)


def test_a_right_game_with_a_blank_reply_late_in_a_game_passes():
    game, arguments = built(8112)
    assert (game.fault, cli(*arguments).returncode) == (None, 0)
