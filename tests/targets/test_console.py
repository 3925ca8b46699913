"""Console games on a real pseudo-terminal: when they wait, what they show, and how they break."""

import os
import re
import shlex
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import psutil
import pytest

from pegcheck._core.errors import TargetError
from pegcheck._targets.console import Console, activity
from pegcheck._targets.game import GameBroke
from support.console import build_c_game, node_game, python_game, responses

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

# Against the secret 1123, these earn 1/2, 0/0 and 2/2.
GUESSES = ["1234", "4455", "1132"]
LABELS = ["1 black, 2 white", "0 black, 0 white", "2 black, 2 white"]
IN_C = ["1 red, 2 white", "No matches", "2 red, 2 white"]


@pytest.fixture(scope="module")
def c_game(tmp_path_factory):
    return build_c_game(tmp_path_factory.mktemp("c"))


@pytest.fixture
def without_proc(monkeypatch):
    monkeypatch.setattr(activity, "PROC", Path("nowhere"))
    monkeypatch.setattr("psutil.Process.status", lambda _: "running")  # As macOS says of any.


def first_lines(command, guesses=GUESSES, **settings):
    _, shown = responses(command, guesses, **settings)
    return [response.text.split("\n")[0] for response in shown]


@pytest.mark.parametrize("habit", ["", "dev-tty", "readline", "keys", "loses-input"])
def test_a_python_game_gets_each_line_when_it_waits(habit):
    assert first_lines(python_game(secret=1123, habits=habit)) == LABELS


@pytest.mark.parametrize("habit", ["plain", "dev-tty", "thread", "loses-input"])
def test_a_c_game_that_never_flushes_answers_in_time(c_game, habit):
    assert first_lines([c_game, habit, "1123"]) == IN_C


@pytest.mark.slow
@pytest.mark.parametrize("thinking", [[], ["150"]])
def test_node_s_readline_is_not_taken_for_waiting_while_it_sleeps(thinking):
    _, shown = responses(node_game("1123", *thinking), GUESSES)
    assert [re.search(rf"{r.typed} *(\w*)", r.text)[1] for r in shown] == ["BWW", "", "BBWW"]


EPOLL_PWAIT2 = """
import ctypes, select, sys
poll = select.epoll()
poll.register(0, select.EPOLLIN)
events = ctypes.create_string_buffer(64)
print("Ready", flush=True)
sys.exit(ctypes.CDLL(None).syscall(441, poll.fileno(), events, 1, None, None, 0) < 0)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the call is Linux's")
def test_a_process_in_epoll_pwait2_is_known_to_wait():
    ours, theirs = os.openpty()
    command = [sys.executable, "-IS", "-c", EPOLL_PWAIT2]
    with subprocess.Popen(command, stdin=theirs, stdout=subprocess.PIPE) as game:
        try:
            game.stdout.readline()
            observer = activity.Observer(game.pid, os.ttyname(theirs))
            for _ in range(2000):  # It has yet to get from its print to the call.
                if (doing := observer.activity()) is activity.Activity.LISTENING or game.poll():
                    break
                time.sleep(0.005)
        finally:
            os.write(ours, b"\n")
    os.close(ours)
    os.close(theirs)
    if game.returncode:
        pytest.skip("this kernel has no epoll_pwait2")
    assert doing is activity.Activity.LISTENING


def test_a_game_in_a_child_process_is_followed():
    script = shlex.join(python_game(secret=1123)) + "; echo bye"
    assert first_lines(["sh", "-c", script]) == LABELS


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="other systems go by the prompt")
def test_a_sleep_after_something_like_a_prompt_is_not_taken_for_waiting():
    command = python_game(secret=1123, habits="thinks", seconds=0.7)
    assert first_lines(command, GUESSES[:1]) == [f"Thinking: {LABELS[0]}"]


@pytest.mark.slow
def test_without_proc_a_prompt_is_learnt_by_silence(without_proc):
    assert first_lines(python_game(secret=1123, habits="name"), menu=["Ann"]) == LABELS


@pytest.mark.slow
def test_without_proc_a_prompt_need_not_look_like_one(without_proc, c_game, monkeypatch):
    monkeypatch.setattr("pegcheck._targets.console.terminal._LONG_SILENCE", 0.3)
    assert first_lines([c_game, "plain", "1123"]) == IN_C


def test_no_color_is_not_set_even_if_the_user_has_it(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    script = 'while read -r guess; do echo "${NO_COLOR-unset}"; done'
    assert first_lines(["sh", "-c", script], ["1234"]) == ["unset"]


def test_the_menu_is_answered_in_order_and_may_hold_the_secret():
    command = python_game(habits="name,menu,asks-secret")
    assert first_lines(command, secret="1123", menu=["Ann", "2", "1", "{secret}"]) == LABELS


def test_the_secret_may_be_part_of_a_command_word():
    assert first_lines(python_game(secret="{secret}"), secret="1123") == LABELS


def test_after_is_typed_at_a_pause_and_not_after_a_refusal():
    command = python_game(secret=1123, habits="pause")
    shown = first_lines(command, [GUESSES[0], "99", *GUESSES[1:]], after=[""])
    assert shown == [LABELS[0], "Invalid guess.", *LABELS[1:]]


@pytest.mark.parametrize("habits", ["", "silent"])
def test_a_code_is_typed_a_symbol_at_each_prompt(habits):
    command = python_game(secret=1123, form="lines", habits=habits)
    assert first_lines(command, ["\n".join(guess) for guess in GUESSES]) == LABELS


@pytest.mark.parametrize("habits", ["no-repeats", "no-repeats,silent"])
def test_a_game_left_half_way_through_a_code_is_over(habits):
    command = python_game(secret=1234, form="lines", habits=habits)
    _, (response,) = responses(command, ["1\n1\n2\n3", "1\n2\n3\n4"])
    assert response.refused
    assert response.over


def test_a_reply_that_is_cleared_at_once_is_still_seen():
    assert first_lines(python_game(secret=1123, style="wiped")) == LABELS


@pytest.mark.parametrize("style", ["top-down", "bottom-up", "newest-first", "in-place"])
def test_only_the_new_row_of_a_board_has_changed(style):
    _, shown = responses(python_game(secret=1123, style=style), ["1234", "99", "4455", "1132"])
    changed = [line.text for line in shown[-1].value.lines if line.changed and "1 " in line.text]
    assert ["1 1 3 2" in text for text in changed] == [True]


def test_colours_and_coloured_blanks_are_kept():
    _, (response,) = responses(python_game(secret=1123, style="backgrounds"), ["1234"])
    black, white = "\x1b[30m█\x1b[0m", "\x1b[37m█\x1b[0m"
    assert response.value.coloured(5, 11) == f" {black} {white} {white}"


def test_an_emoji_does_not_hide_the_rest_of_its_line():
    assert first_lines(python_game(secret=1123, style="emoji"), ["1234"]) == [
        "| 🍎 🍊 🍋 🍏 | ⚫⚪⚪ |"
    ]


def test_a_line_of_thai_keeps_its_vowels_and_tone_marks():
    line = "ถูกตำแหน่ง 1 ผิดที่ 2"
    script = f"input('> '); print({line!a}); input('> ')"
    assert first_lines([sys.executable, "-ISX", "utf8", "-c", script], ["1234"]) == [line]


@pytest.mark.parametrize(
    ("redrawn", "shown"),
    [
        ("\x1b[42m12\x1b[0m34", "> 1234"),
        ("\x1b[90m1234\x1b[0m", "> 1234"),
        ("\x1b[36m1234\x1b[0m\nXO", "XO"),
    ],
)
def test_a_typed_line_that_is_redrawn_as_tiles_is_no_mere_echo(redrawn, shown):
    script = f"input('> '); print('\\x1b[F\\x1b[K> ' + {redrawn!a}); input('> ')"
    assert first_lines([sys.executable, "-IS", "-c", script], ["1234"]) == [shown]


def test_what_scrolls_off_the_screen_is_kept():
    _, (response,) = responses(["sh", "-c", "read x; seq 300; read x"], ["1234"])
    assert response.value.text.split() == [str(number) for number in range(1, 301)]


def test_only_the_last_lines_of_a_long_page_are_kept():
    _, (response,) = responses(["sh", "-c", "read x; seq 900; read x"], ["1234"])
    assert len(response.value.lines) == 500
    assert response.value.text.split()[-1] == "900"


def test_any_exit_status_ends_a_game_without_blame(c_game):
    _, shown = responses([c_game, "plain", "1123"], ["1234", "1123", "1234"])
    assert [(r.text, r.over) for r in shown[1:]] == [("Congratulations!", True)]


@pytest.mark.parametrize(
    ("trouble", "kind", "detail"),
    [
        ("raise", "crash", "exited with status 1"),
        ("signal", "crash", "killed by signal 9"),
        pytest.param("hang", "timeout", "within 1 s", marks=pytest.mark.slow),
        pytest.param("flood", "crash", "more than 256 KiB", marks=pytest.mark.slow),
    ],
)
def test_a_game_that_breaks_in_a_turn_says_how(trouble, kind, detail):
    timeout = 1 if trouble == "hang" else 60
    with pytest.raises(GameBroke, match=detail) as caught:
        responses(python_game(secret=1123, trouble=trouble), GUESSES, timeout=timeout)
    assert caught.value.kind == kind
    assert 0 < len(caught.value.screen.split("\n")) <= 25


def test_a_segmentation_fault_is_a_crash(c_game):
    with pytest.raises(GameBroke, match="signal 11"):
        responses([c_game, "segfault", "1123"], GUESSES)


def test_what_was_shown_before_a_crash_is_kept():
    with pytest.raises(GameBroke) as caught:
        responses(python_game(secret=1123, at_end="raise"), ["1123"])
    assert "You win!" in caught.value.response.value.text


def test_invalid_bytes_and_sequences_do_no_harm():
    _, shown = responses(python_game(secret=1123, trouble="bytes"), GUESSES)
    assert all(label in r.value.text for label, r in zip(LABELS, shown, strict=True))


def test_no_process_is_left_even_if_it_leaves_the_session():
    with closing(Console(python_game(secret=1123, trouble="fork"))) as console:
        game = console.start(None)
        game.guess("1234")
        children = [
            psutil.Process(int(pid)) for pid in re.findall(r"child (\d+)", game.guess("1234").text)
        ]
        assert len(children) == 2
    _, alive = psutil.wait_procs(children, timeout=0)
    assert all(has_died(child) for child in alive)


def has_died(process):
    for _ in range(200):
        try:
            if process.status() == psutil.STATUS_ZOMBIE:
                return True
            process.wait(0.05)
        except psutil.TimeoutExpired:
            continue
        except psutil.NoSuchProcess:
            return True
    return False


@pytest.mark.parametrize(
    ("command", "menu", "message"),
    [
        (["no-such-game"], [], "cannot start no-such-game"),
        (["echo", "usage: x"], [], r"(?s)exited with status 0 at its start.*\| usage: x"),
        (["sh", "-c", "read x; exit 3"], ["a b"], "exited with status 3 after --menu 'a b'"),
    ],
)
def test_a_game_that_does_not_start_shows_its_screen(command, menu, message):
    with pytest.raises(TargetError, match=message):
        responses(command, [], menu=menu)


def test_windows_is_sent_to_wsl(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(TargetError, match="WSL"):
        Console(["game.exe"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "when"),
    [("true", "at its start"), ("echo Loading", "at its start"), ("read x", "after --menu 1")],
)
def test_a_program_that_sleeps_before_its_game_gets_no_time_to_start_up(first, when):
    with pytest.raises(TargetError, match=rf"did no work for 0\.3 s {when}.*--timeout"):
        responses(["sh", "-c", f"{first}; sleep 30"], [], menu=["1"], timeout=0.5)


@pytest.mark.slow
def test_a_game_that_works_silently_at_its_start_is_waited_for():
    work = shlex.join([sys.executable, "-c", "import time\nwhile time.process_time() < 0.7: pass"])
    script = f"{work}; {shlex.join(python_game(secret=1123))}"
    with closing(Console(["sh", "-c", script], timeout=0.5)) as console:
        assert "Guess 1:" in console.start(None).screen
