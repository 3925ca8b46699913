"""Learning how a guess is typed, and what is said when there is no way."""

import sys
from contextlib import closing
from pathlib import Path

import pytest

from pegcheck._checks.play.setup import meet, stated_setup
from pegcheck._config.play import play_config
from pegcheck._core.errors import TargetError
from pegcheck._targets.console import Console
from support.console import build_c_game, python_game

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

COLOURS = ("red", "green", "blue", "yellow", "pink", "white")


def learn(command, names=tuple("123456"), menu=()):
    with closing(Console(command, menu)) as console:
        config = play_config({"command": command, "alphabet": ",".join(names)})
        return meet(stated_setup(config), console, Path())[1]


@pytest.mark.slow
@pytest.mark.parametrize("habits", ["", "scores-anything"])
@pytest.mark.parametrize("form", ["string", "spaces", "commas", "lines"])
def test_the_form_is_found_even_if_the_game_scores_whatever_is_typed(form, habits):
    assert learn(python_game(secret=1125, form=form, habits=habits)).guess.form == form


def test_a_first_guess_that_happens_to_win_is_not_taken_for_a_refusal():
    assert learn(python_game(secret=1234, habits="no-counts-on-win")).guess.form == "string"


def test_a_form_is_kept_if_only_guesses_with_one_symbol_are_refused():
    assert learn(python_game(symbols="1,2,3,4,5", secret=1125)).guess.form == "string"


def test_a_game_that_waits_for_more_numbers_gets_spaces(tmp_path):
    assert learn([build_c_game(tmp_path), "numbers", "1125"]).guess.form == "spaces"


def test_a_secret_in_the_command_may_be_written_otherwise_than_a_guess():
    command = python_game(symbols=",".join(COLOURS), form="lines", secret="{secret}")
    learnt = learn(command, COLOURS)
    assert (learnt.guess.form, learnt.secret.form) == ("lines", "commas")


def test_a_secret_in_the_menu_is_typed_as_a_guess_is():
    learnt = learn(python_game(form="spaces", habits="asks-secret"), menu=["{secret}"])
    assert (learnt.guess.form, learnt.secret.form) == ("spaces", "spaces")


def test_a_pause_after_each_reply_is_passed():
    assert learn(python_game(secret=1125, habits="pause")).after == ("",)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (python_game(habits="menu"), r"no guess got a reply.*--menu.*\| 1\) Play"),
        (python_game(habits="name", secret=1125), r"but the first.*--menu.*\| Your name\?"),
        (python_game(symbols="A,B,C,D"), r"every guess was refused.*--alphabet.*\| Invalid guess"),
        (["cat"], "may be no game"),
    ],
)
def test_a_game_that_cannot_be_played_shows_its_screen_and_the_flag_to_try(command, message):
    with pytest.raises(TargetError, match=f"(?s){message}"):
        learn(command)


PAUSES_AT_ITS_END = """
from pegcheck_oracle import feedback
for turn in range(5):
    print("{} black, {} white".format(*feedback("1125", input("> "))))
input("Bummer. Press enter to continue")
"""


def test_a_pause_at_the_end_is_not_taken_for_one_after_each_reply():
    assert learn([sys.executable, "-c", PAUSES_AT_ITS_END]).after == ()
