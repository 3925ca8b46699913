"""Code that was written for another compiler than the one at hand, or on another system."""

import re
import subprocess
from pathlib import Path

import pytest

from pegcheck._core.errors import TargetError
from support import need
from support.bridge_calls import NUMBERS, save, value
from support.in_process import cli

pytestmark = pytest.mark.slow


def test_c_may_be_written_as_it_was_before_gcc_14():
    source = """
        typedef enum { false, true } bool;
        int first();
        int f(int code[4], int guess[4]) {
            char *text = 5;
            long *same = code;
            return first(code) + later(guess[1]);
        }
        int first(int *code) { return code[0]; }
        int later(int peg) { return 10 * peg; }
        int nothing() { return; }
        main() { printf("%d", strlen("no header")); }
    """
    assert value(save("game.c", source), "f", [[1, 2, 3, 4], [5, 6, 1, 2]]) == 61


def test_a_java_module_in_windows_1252_may_sleep_for_a_duration():
    save("module-info.java", "module game {}")
    Path("game/game").mkdir()
    other = "package game; class Other { static int r\xe9ponse = 7; static int get() {"
    Path("game/game/Other.java").write_bytes(f"{other} return r\xe9ponse; }} }}".encode("cp1252"))
    source = """package game; class Game { static int f(int[] code, int[] guess) throws Exception {
        Thread.sleep(java.time.Duration.ofHours(1)); return Other.get(); } }"""
    assert value(save("game/Game.java", source), "f", NUMBERS) == 7


def test_a_compact_java_file_is_called_or_told_which_jdk_it_needs():
    need("javac")
    version = subprocess.check_output(["javac", "-version"], text=True)
    source = "int seven = 7; int f(int[] code, int[] guess) { return seven; } void main() {}"
    if int(re.search(r"\d+", version)[0]) >= 25:
        assert value(save("Main.java", source), "f", NUMBERS) == 7
    else:
        with pytest.raises(TargetError, match="needs JDK 25 or later"):
            value(save("Main.java", source), "f", NUMBERS)


def test_an_old_ruby_is_told_which_one_is_needed():
    need("ruby")
    save("game.rb", "def f(code, guess) 0 end")
    old = save("old.rb", "Object.send(:remove_const, :RUBY_VERSION); RUBY_VERSION = '2.6.10'")
    done = cli("run", "--call", "game/game.rb:f", "--env", f"RUBYOPT=-r{old}")
    assert (done.returncode, "needs Ruby 2.7 or later" in done.stderr + done.stdout) == (2, True)


def test_an_old_jdk_is_told_which_one_is_needed():
    save("Game.java", "class Game { int f(int[] code, int[] guess) { return 0; } }")
    Path("javac").write_text('#!/bin/sh\necho javac 1.8.0_412 >&2; test "$1" = -version')
    Path("javac").chmod(0o755)
    done = cli("run", "--call", "game/Game.java:f", "--interpreter", Path("javac").absolute())
    assert (done.returncode, "needs JDK 11 or later" in done.stderr + done.stdout) == (2, True)
