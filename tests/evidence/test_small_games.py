"""Slices of the matrix and of the generated trial. `evidence/` has the whole of each."""

import random
from itertools import cycle
from pathlib import Path

import pytest

import generated_trial
import matrix
from small_games import console_games
from small_games.languages import LANGUAGES
from support import need
from support.in_process import cli

pytestmark = pytest.mark.slow

SCORERS = ["right", "swapped", "in one pass", "anywhere in the secret", "right", "from the right"]
ROWS = list(zip(cycle(SCORERS), matrix.NOTATIONS))


def of_a_short_check(arguments, folder):
    command, *flags = arguments
    shorter = {"run": ["--suite", "golden"], "play": ["--games", 6], "verify": []}
    return cli(command, *shorter[command], *flags, cwd=folder).returncode


@pytest.mark.parametrize(("scorer", "notation"), ROWS)
def test_a_scorer_gets_the_same_verdict_on_every_way_in(scorer, notation):
    found = matrix.statuses(scorer, notation, Path(), status=of_a_short_check)
    assert found == dict.fromkeys(found, int(matrix.is_wrong(scorer, notation)))


def games_that_take_their_secret():
    """With the secret set, a run is the same every time. Java is slow to start."""
    late_blank_reply = 8112
    seeds = (*range(100, 118), late_blank_reply)
    games = (console_games.drawn(random.Random(seed)) for seed in seeds)
    return [game for game in games if game.takes_secret and game.language != "java"]


@pytest.mark.parametrize("game", games_that_take_their_secret(), ids=lambda game: str(game.fault))
def test_no_wrong_game_passes_and_no_right_one_fails(game):
    language = LANGUAGES[game.language]
    need((language.build or language.command)[0])
    assert generated_trial.play(game, Path()).returncode in ((1, 2) if game.fault else (0,))
