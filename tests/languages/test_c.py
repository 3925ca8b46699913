"""C scorers, in the shapes that public games give them."""

import os

import pytest

from pegcheck._core.errors import TargetError
from support import need
from support.bridge_calls import DIGITS, NUMBERS, ask, entries, save, spelled, value
from support.calls import check
from support.in_process import cli

# Runs EXACT or NEAR for each peg that earns one. SAME says whether two pegs are equal.
RULE = """
    int used[4] = {0};
    for (int i = 0; i < 4; i++) if (SAME(i, i)) { used[i] = 1; EXACT; }
    for (int i = 0; i < 4; i++) for (int j = 0; j < 4 && !(SAME(i, i)); j++)
        if (!used[j] && SAME(i, j)) { used[j] = 1; NEAR; break; }
"""
EQUAL = "guess[{}] == code[{}]"


def c_file(source, exact="black++", near="white++", same=EQUAL, name="game.c"):
    rule = RULE.replace("EXACT", exact).replace("NEAR", near)
    for first, second in ("ii", "ij"):
        rule = rule.replace(f"SAME({first}, {second})", same.format(first, second))
    headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    return save(name, headers + source.replace("RULE", rule) + "\nint main(void) { for (;;); }\n")


@pytest.mark.slow
def test_out_parameters_are_cleared_and_the_length_is_filled_in():
    source = "static void f(int n, int *black, const int code[], int guess[4], int *white) { RULE }"
    path = c_file(source, "(*black)++", "(*white)++")
    assert value(path, "f", NUMBERS) == {"black": 1, "white": 2}


def test_a_struct_comes_back_with_its_names_and_a_mark_for_each_position():
    source = """
        typedef enum { GREY, YELLOW, GREEN } Mark;
        typedef struct { int black, white; Mark marks[10]; } Score;
        Score f(const char *code, const char *guess) { Score s = {0}; RULE return s; }
    """
    path = c_file(source, "s.black++, s.marks[i] = GREEN", "s.white++, s.marks[i] = YELLOW")
    marks = ["GREEN", "YELLOW", "YELLOW", "GREY"]
    assert value(path, "f", DIGITS) == {"black": 1, "white": 2, "marks": marks}


def test_a_string_is_terminated_and_a_list_of_numbers_is_not_forced_into_one():
    path = c_file("int f(char *code, char *guess) { return strlen(code) * 10 + strlen(guess); }")
    longer, shorter, numbers = ask(path, "f", ["123456", "12345"], DIGITS, NUMBERS)
    assert (longer["value"], shorter["value"]) == (65, 44)
    assert (numbers["error"]["kind"], numbers["error"]["classes"]) == ("wrong-type", [])


@pytest.mark.slow
def test_a_guess_that_is_read_up_to_its_newline_has_one():
    source = (
        "int f(char *code, char *guess) { int n = 0; while (guess[n] != '\\n') n++; return n; }"
    )
    assert value(c_file(source), "f", DIGITS) == 4


@pytest.mark.slow
def test_positions_that_it_leaves_unmarked_do_not_end_the_text():
    source = "void f(char code[][8], char *guess[], char *marks) { RULE }"
    path = c_file(source, "marks[i] = 'X'", "(void)0", "!strcmp(guess[{}], code[{}])")
    assert (
        value(path, "f", [["red", "blue", "red", "tan"], ["tan", "blue", "tan", "red"]]) == " X  "
    )


@pytest.mark.slow
def test_enums_go_by_name_and_codes_may_be_in_structs():
    source = """
        enum color { RED = 10, BLUE, PINK, TAN, GOLD };
        struct row { enum color pegs[4]; };
        int *f(struct row *code, struct row guess) {
            int *counts = calloc(2, sizeof(int)); RULE return counts;
        }
    """
    path = c_file(source, "counts[0]++", "counts[1]++", "guess.pegs[{}] == code->pegs[{}]")
    assert value(path, "f", spelled("RED", "BLUE", "PINK", "TAN", "GOLD")) == [1, 2]


@pytest.mark.slow
def test_globals_are_set_and_cleared_as_the_game_would():
    path = c_file("int code[4], guess[4], black, white; void f(void) { RULE }")
    assert value(path, entries(path, "f")[-1], NUMBERS) == {"black": 1, "white": 2}


@pytest.mark.slow
def test_the_guess_may_be_a_row_of_the_board_and_a_loop_s_bound_is_the_length_by_any_name():
    source = """
        int code[4], guesses[12][4];
        void sleep(int seconds) {}
        int f(int turn, int colors) {
            int n = 0;
            for (int i = 0; i < colors; i++) n += guesses[turn][i] == code[i];
            sleep(1);
            system("exit 1");
            return n;
        }
    """
    path = c_file(source)
    assert value(path, entries(path, "f")[0], NUMBERS) == 1


def test_the_second_of_a_pair_sees_what_the_first_left_in_the_codes():
    source = """
        int right(char *guess, char *code) {
            int n = 0;
            for (int i = 0; i < 4; i++) if (guess[i] == code[i]) n++, guess[i] = '.', code[i] = ',';
            return n;
        }
        int wrong(char *guess, char *code) {
            int n = 0;
            for (int i = 0; i < 4; i++) for (int j = 0; j < 4; j++)
                if (guess[i] == code[j]) n++, guess[i] = '.', code[j] = ',';
            return n;
        }
    """
    path = c_file(source)
    assert value(path, entries(path, "right+wrong")[0], DIGITS) == {"right": 1, "wrong": 2}


@pytest.mark.slow
def test_only_what_the_scorer_needs_is_linked_and_nothing_is_left_in_the_project():
    save("include/game.h", "int same(int, int); void open_window(void);\n")
    save("src/same.c", "int same(int a, int b) { return a == b; }\nint main(void) { return 0; }\n")
    source = """
        #include <conio.h>
        #include "game.h"
        void draw(void) { open_window(); }
        void f(int *code, int *guess) {
            int black = 0, white = 0; RULE printf("%d \\xff\\u25cf %d\\n", black, white);
        }
    """
    path = c_file(source, same="same(guess[{}], code[{}])", name="src/game.c")
    assert ask(path, "f", NUMBERS)[0]["printed"] == "1 \ufffd\u25cf 2\n"
    assert sum(len(files) for _, _, files in os.walk("game")) == 3


@pytest.mark.slow
def test_a_scorer_in_a_header_is_compiled_in_the_file_that_includes_it():
    header = """
        int f(int *code, int *guess) {
            int n = 0;
            for (int i = 0; i < SIZE; i++) n += guess[i] == code[i];
            return n;
        }
    """
    c_file('#define SIZE 4\n#include "rules.h"')
    path = save("rules.h", header)
    assert value(path, entries(path, "f")[0], NUMBERS) == 1


@pytest.mark.slow
def test_one_struct_may_hold_both_codes_and_their_length():
    source = """
        typedef struct { int code[8], guess[8], pins; } Game;
        int f(Game *game) {
            int n = 0;
            for (int i = 0; i < game->pins; i++) n += game->guess[i] == game->code[i];
            return n;
        }
    """
    path = c_file(source)
    assert value(path, entries(path, "f")[0], NUMBERS) == 1


def test_a_compiler_s_error_is_shown():
    with pytest.raises(TargetError, match=r"(?s)game.c does not compile.*game.c:4.*missing"):
        ask(c_file("int f(int *a, int *b) { return missing; }"), "f")


@pytest.mark.slow
def test_a_segfault_is_a_crash_of_its_case():
    need("cc")
    source = """
        void f(int *code, int *guess, int *black, int *white) {
            if (!memcmp(code, guess, 4 * sizeof(int))) *(volatile int *)0 = 0;
            RULE
        }
    """
    run = check(f"{c_file(source, '(*black)++', '(*white)++')}:f")
    (finding,) = run.findings
    assert (finding.kind, "signal 11" in finding.detail) == ("crash", True)
    assert finding.input["secretCode"] == finding.input["guessedCode"]


@pytest.mark.parametrize(
    ("name", "advice"), [("a.c", "install gcc"), ("A.java", "JDK"), ("a.rb", "install ruby")]
)
def test_a_missing_tool_is_named_with_how_to_get_it(name, advice, monkeypatch):
    monkeypatch.setenv("PATH", "")
    done = cli("run", "--call", f"{save(name, '')}:f")
    assert (done.returncode, advice in done.stdout + done.stderr) == (2, True)
