"""`--call` with a folder, a file or a bare name finds the scorer, and its advice works."""

import shlex
from itertools import product
from textwrap import dedent, indent

import pytest

import pegcheck
from pegcheck._checks.run import scorer_search, steps
from pegcheck._checks.run.session import Session
from pegcheck._contracts.shared.scorers import COUNTING
from support.calls import FAULT, check, note, outcome, pegs_of, write
from support.in_process import cli

pytestmark = pytest.mark.slow

# `{white}` is the number of whites. It is written out, since a scorer is known by its comparisons.
SCORER = """
    def score(secret, guess):
        black = sum(s == g for s, g in zip(secret, guess))
        white = {white}
        return {result}
"""
RIGHT = "sum(min(secret.count(c), guess.count(c)) for c in set(guess)) - black"
MEMBERSHIP = "sum(g in secret for g in guess) - black"
LISTS = {"alphabet": "RGBYOP", "code_as": "list"}  # Stated where a test is not about the symbols.


def scorer(white=RIGHT, result="black, white"):
    return SCORER.format(white=white, result=result)


def followed(flags):
    """The run with these flags, as they were printed."""
    words = shlex.split(flags)
    options = {
        name[2:].replace("-", "_"): value for name, value in zip(*[iter(words)] * 2, strict=True)
    }
    return check(options.pop("call"), **options)


def test_a_method_is_found_on_the_board_of_its_source_and_pinned():
    write(
        "project/game.py",
        """
        COLORS = ["red", "green", "blue", "yellow", "pink", "white", "black"]
        CODE_LENGTH = 5

        def same(secret, guess):
            return [secret[i] == guess[i] for i in range(CODE_LENGTH)]

        class Game:
            def __init__(self, secret):
                self.secret = secret

            def check(self, guess):
                black = sum(self.secret[i] == guess[i] for i in range(CODE_LENGTH))
                white = sum(min(self.secret.count(c), guess.count(c)) for c in COLORS) - black
                return black, white
        """,
    )
    run = check("project")
    assert (outcome(run), run.profile.length, run.profile.symbols) == ("pass", (5, 5), (7, 7))
    assert note(run, "Found") == "Found Game.check at project/game.py:12."
    pinned = followed(note(run, "To pin that: ").removeprefix("To pin that: "))
    assert (pinned.verdict, pinned.totals, pinned.profile) == ("pass", run.totals, run.profile)


def test_a_right_scorer_does_not_hide_a_wrong_one():
    write("project/game.py", scorer())
    write("project/solver.py", scorer(MEMBERSHIP))
    run = pegcheck.check("project", suite="golden")  # What shrinking sees counts in the advice.
    assert outcome(run) == "guess-membership"
    assert note(run, "Also checked") == "Also checked: project/game.py:score, which conforms."
    assert note(run, "It is wrong only when").endswith("add --repeats secret.")
    assert outcome(check("project", repeats="secret", **LISTS)) == "pass"
    with pytest.raises(pegcheck.UsageError, match="a baseline is for one scorer"):
        check("project", baseline="baseline.json", update_baseline=True, **LISTS)


def test_the_repeats_that_are_printed_suit_every_scorer():
    write("project/game.py", scorer("sum(s in guess for s in secret) - black"))
    write("project/solver.py", scorer(MEMBERSHIP))
    run = check("project", **LISTS)
    assert not note(run, "It is wrong only when")
    assert note(run, "Its scorers are wrong only when").endswith("add --repeats none.")


def test_a_scorer_that_fits_nothing_is_shown_and_leaves_no_pass():
    write("project/game.py", scorer())
    write("project/solver.py", scorer(f"min(1, {RIGHT})"))
    run = check("project", **LISTS)
    assert run.verdict == "error"
    assert run.error.startswith("score in solver.py looks like a scorer")
    assert "called with [" in run.error


def test_a_total_is_not_blamed():
    write("game.py", scorer(result="black, black + white"))
    as_total, as_white = check("game.py").error.splitlines()[-2:]
    assert followed(as_total.partition(", if ")[0]).verdict == "pass"
    assert followed(as_white.partition(", if ")[0]).verdict == "fail"


def test_a_helper_that_compares_codes_is_no_scorer():
    write(
        "game.py", "def check(secret, guess):\n    return [s == g for s, g in zip(secret, guess)]"
    )
    assert check("game.py").error.startswith(
        "found no scorer in game.py: check in game.py was tried"
    )


def test_a_file_that_does_not_load_is_named_with_its_cause():
    write("game.py", "\n    import os\n    os._exit(3)\n" + scorer())
    assert check(".").error.startswith("game.py could not be loaded: it exited")


def test_a_package_that_a_candidate_lacks_is_named():
    write("game.py", "from absent import tidy\n" + dedent(scorer(result="tidy(black, white)")))
    assert "No module named 'absent'" in check("game.py").error


def test_one_count_is_not_read_as_packed_pegs_on_a_board_of_four_symbols():
    write(
        "game.py",
        """
        COLORS = ["red", "green", "blue", "pink"]
        def placed(secret, guess):
            return sum(s == g for s, g in zip(secret, guess))
        """,
    )
    assert check("game.py").error.startswith("found no scorer")


@pytest.mark.parametrize(
    ("imports", "mark", "stated"),
    [
        ("from termcolor import colored", "colored(g, 'white', 'on_' + name)", {}),
        (
            "from colorama import Back, Style",
            "vars(Back)[name.upper()] + g + Style.RESET_ALL",
            {"alphabet": "abcdef", "code_as": "string", "length": 4},
        ),
    ],
)
def test_marks_in_the_colours_of_a_package_that_is_missing(imports, mark, stated):
    write(
        "game.py",
        f"""
        {imports}
        def check(secret, guess):
            text = ""
            for s, g in zip(secret, guess):
                name = "green" if s == g else "yellow" if g in secret else "white"
                text += {mark}
            return text
        """,
    )
    run = check("game.py", **stated)
    assert outcome(run) == "guess-membership"


def test_pegs_in_the_order_of_the_secret_are_not_blamed_as_marks():
    write(
        "game.py",
        """
        def hints(secret, guess):
            left = [g for s, g in zip(secret, guess) if s != g]
            pegs = ["black" if s == g else "" for s, g in zip(secret, guess)]
            for i, s in enumerate(secret):
                if not pegs[i] and s in left:
                    left.remove(s)
                    pegs[i] = "white"
            return pegs
        """,
    )
    run = check("game.py")
    assert (outcome(run), run.profile.counts_only) == ("pass", True)


def test_a_bare_method_keeps_the_order_of_its_parameters():
    write(
        "game.py",
        """
        class Game:
            def rate(self, guess, code):
                black = sum(g == c for g, c in zip(guess, code))
                return black, sum(g in code for g in guess) - black
        """,
    )
    assert "guess-membership" in outcome(check("game.py:Game.rate", repeats="guess", **LISTS))
    assert note(check("game.py:rate", **LISTS), "Found") == "Found Game.rate at game.py:3."


def test_counts_that_are_printed_beside_a_returned_status():
    source = (
        "RULE\ndef score(secret, guess):\n    print('%d black, %d white' % pegs(secret, guess))"
    )
    write("game.py", source + "\n    return 0\n", faulty=True)
    run = check("game.py:score")
    assert outcome(run) == FAULT
    flags = note(run, "To pin that: ").removeprefix("To pin that: ")
    assert outcome(followed(f"--call game.py:score {flags}")) == FAULT


def test_a_status_in_place_of_printed_counts_stands_for_a_win():
    result = "1 if black == 4 else print(black, 'black', white, 'white') or 2"
    write("game.py", scorer(result=result))
    run = check("game.py:score")
    assert outcome(run) == "pass"
    assert note(run, "It answers a win").startswith('It answers a win with {"printed": "", ')


def test_a_scorer_that_goes_on_with_its_game_after_a_win_is_not_blamed():
    write("game.py", scorer(result="(black, white) if black < 4 else next_game()"))
    error = check("game.py").error
    assert "next_game" in error
    assert "nearest way" not in error


def test_advice_on_a_missing_name_works_as_printed():
    write(
        "game.py",
        """
        RULE
        SIZE = int(input("Pegs? "))
        def score(guess, answer):
            return marks_of(answer[:SIZE], guess[:SIZE])
        """,
    )
    assert outcome(check("game.py:score", **LISTS)) == "pass"
    assert "SIZE = VALUE; ..." in check("game.py:score(guess, secret)", **LISTS).error
    assert outcome(check("game.py:SIZE = 4; score(guess, secret)", **LISTS)) == "pass"


SPOILING = """
    RULE
    class Game:
        def __init__(self, secret):
            self.secret = secret
        def check(self, guess):
            result = pegs(self.secret, guess)
            self.secret = [None if s == g else s for s, g in zip(self.secret, guess)]
            return result
    def main(code):
        game = Game(code)
        while True:
            print({call})
"""


@pytest.mark.parametrize(
    ("call", "verdict"),
    [("game.check(input())", "fail"), ("Game(code).check(input())", "pass"), ("", "error")],
)
def test_a_method_that_spoils_its_secret_fails_if_its_game_keeps_the_object(call, verdict):
    write("game.py", SPOILING.format(call=call))
    assert check("game.py:Game(secret).check(guess)", **LISTS).verdict == verdict


def game(draw="random.choices('RGBYOP', k=4)", turn="print(score(code, typed))"):
    return f"""
    import random, time
    code = {draw}
    while True:
        typed = list(input())
        {turn}
    """


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (scorer(MEMBERSHIP, "time.sleep(9) or (black, white)") + game(), "guess-membership"),
        ("\n    def main():" + indent(scorer(MEMBERSHIP) + game(), "    "), "guess-membership"),
        (scorer() + game(turn="white, black = score(code, typed)"), "pegs-swapped"),
        (
            scorer(MEMBERSHIP, "input('Enter') or (black, white)") + game(),
            "it waits for the player",
        ),
        (scorer(MEMBERSHIP + " +") + game(), "game.py"),
        (game(turn="print(len({*code} & {*typed}))"), "nothing in it calls"),
    ],
    ids=["pauses", "nested", "swapped by its caller", "waits", "does not parse", "not seen"],
)
def test_a_right_copy_does_not_stand_in_for_the_scorer_that_the_game_calls(source, expected):
    write("solver.py", scorer().replace("score", "rate"))
    write("game.py", source)
    run = check(".", **LISTS)
    assert run.verdict != "pass"
    assert expected in outcome(run)


def wrapped(step, white=RIGHT):
    wrapper = f"""
    def turn(secret, guess):
        black, white = score(secret, guess)
        {step}
        return black, white
    """
    return scorer(white) + wrapper + game(turn="print(turn(code, typed))")


REFUSAL = "if len(set(guess)) < 4: return None"


@pytest.mark.parametrize(
    ("step", "verdict"),
    [
        ("pass", "pass"),
        (REFUSAL, "pass"),
        ("white = min(white, len(set(guess)))", "error"),
        ("if len(set(guess)) == 1: black = min(black, 2)", "error"),
    ],
)
def test_the_game_sees_what_a_function_around_a_right_scorer_gives(step, verdict):
    write("game.py", wrapped(step))
    run = check(".")
    assert run.verdict == verdict
    if verdict == "error":
        assert "--call game.py:turn" in run.error
        assert check("game.py:turn").verdict == "fail"


@pytest.mark.parametrize(
    "step",
    [
        "if secret == guess: return 3, 1",
        f"{REFUSAL}\n        if black == white == 1: return 2, 0",
        "if guess == ['P', 'O', 'P', 'Y']: return black, 0",
    ],
    ids=["on a win", "and refuses repeats", "on one guess"],
)
def test_a_right_scorer_does_not_hide_a_wrapper_that_is_seldom_wrong(step):
    write("game.py", wrapped(step))
    assert "turn in game.py" in pegcheck.check(".").error


@pytest.mark.parametrize("white", [RIGHT, MEMBERSHIP])
def test_a_baseline_of_a_scorer_excuses_no_fault_of_its_wrapper(white):
    write("game.py", wrapped("pass", white))
    assert check(".", baseline="known.json", update_baseline=True).verdict == "pass"
    write("game.py", wrapped("if len(set(guess)) < 4: return black, white + 1", white))
    assert check(".", baseline="known.json").verdict != "pass"


def test_a_wrong_scorer_that_nothing_calls_is_named_and_not_blamed():
    write("game.py", scorer(MEMBERSHIP).replace("score", "first_try") + scorer() + game())
    run = check(".")
    assert run.verdict == "pass"
    assert note(run, "Also checked").endswith("(guess-membership), and which nothing calls.")


def test_a_game_that_bars_repeats_passes_and_its_latent_fault_is_named():
    turn = "if len(set(typed)) == 4: print(score(code, typed))"
    write("game.py", scorer(MEMBERSHIP) + game(turn=turn))
    run = pegcheck.check(".", suite="golden")  # What shrinking sees must not lift the bar.
    assert (run.verdict, run.profile.repeats, run.learnt["repeats"]) == ("pass", "secret", "secret")
    assert note(run, "Latent fault").endswith("(guess-membership).")

    write("game.py", scorer(MEMBERSHIP) + game(turn="print('No repeats!', score(code, typed))"))
    assert "add --repeats secret" in check(".").error


def test_a_fault_too_rare_for_the_probes_is_not_blamed_if_its_game_bars_it():
    rare = scorer(result="black, white + (guess == ['R', 'R', 'R', 'R'] == secret)")
    write("game.py", rare + game(turn="if len(set(typed)) == 4: print(score(code, typed))"))
    run = pegcheck.check(".", suite="patterns")
    assert (run.verdict, run.profile.repeats) == ("pass", "secret")
    assert note(run, "Latent fault")


def test_a_wordle_that_bars_repeated_letters_is_not_blamed_for_them():
    naive = scorer(result='["GY-"[(s != g) + (g not in secret)] for s, g in zip(secret, guess)]')
    turn = "if len(set(typed)) == 5: print(score(code, typed))"
    write("wordle.py", naive + game("random.choice(open('words').read().split())", turn))
    assert "add --repeats secret" in check(".").error


def test_a_search_that_is_cut_short_gives_no_verdict_and_says_what_to_type(monkeypatch):
    write("game.py", scorer())
    with monkeypatch.context() as patch:
        patch.setattr(scorer_search, "OWN_SECONDS", 0)
        error = check(".").error
    assert followed(error.splitlines()[2]).verdict == "pass"


def test_a_bar_on_one_code_is_enough_for_a_scorer_that_is_right_with_it():
    both = scorer("len({*secret} & {*guess}) - black")
    write("game.py", both + game(turn="if len(set(typed)) == 4: print(score(code, typed))"))
    run = check(".")
    assert (run.verdict, run.profile.repeats) == ("pass", "secret")

    unnamed = scorer("sum(s in guess for s in secret) - black").replace("secret", "a")
    write("game.py", unnamed.replace("guess", "b") + game("random.sample('RGBYOP', 4)"))
    run = check(".")
    assert (run.verdict, run.profile.repeats) == ("pass", "guess")


def test_a_wrong_scorer_that_only_a_dead_draft_calls_is_not_blamed():
    draft = scorer(MEMBERSHIP) + "\n    def draft():" + indent(game(), "    ")
    write("game.py", scorer() + game())
    write("first.py", draft)
    assert check(".", **LISTS).verdict == "pass"
    write("first.py", draft + "\n    draft()")
    assert check(".", **LISTS).verdict == "fail"
    method = scorer(MEMBERSHIP).replace("score(", "rate(self, ")
    write("first.py", f"\n    class Draft:{indent(method, '    ')}\n    # It has rate.")
    assert check(".", **LISTS).verdict == "pass"


def test_a_slow_scorer_gets_a_sample_that_rules_out_each_catalogued_fault(monkeypatch):
    monkeypatch.setattr(steps, "SECONDS_IF_RIGHT", 0)
    write("game.py", scorer())
    asked, run_cases = [], Session.run
    monkeypatch.setattr(Session, "run", lambda s, cases: asked.extend(cases) or run_cases(s, cases))
    run = pegcheck.check(".", length=3)  # This board has no golden cases.
    assert run.verdict == "pass"
    assert any(each.endswith("cases, since it is slow") for each in run.unchecked)
    pairs = [(case.input["secretCode"], case.input["guessedCode"]) for case in asked]
    every = list(product(product(range(4), repeat=3), repeat=2))

    def shown_by(pairs):
        return {f.name for f in COUNTING for pair in pairs if f.score(*pair)[:2] != pegs_of(*pair)}

    assert shown_by(pairs) == shown_by(every)


def test_a_wordle_in_another_script_is_called_with_its_letters():
    write("words.txt", "\n".join(["абака", "аббат", "банка", "канат", "табак", "ёршик"]))
    write(
        "wordle.py",
        """
        RULE
        def paint(answer, guess):
            assert not guess.isascii()
            return ["-YG"[mark] for mark in marks_of(answer, guess)]
        """,
    )
    run = pegcheck.check("wordle.py:paint")
    assert (outcome(run), run.learnt["alphabet"]) == ("pass", "абикнртш")


def test_a_wordle_that_refuses_other_words_is_called_with_its_own():
    write("words.txt", "\n".join(["crane", "llama", "geese", "level", "label", "eagle"]))
    write(
        "wordle.py",
        """
        RULE
        def paint(answer, guess):
            if guess not in open("words.txt").read().split():
                raise ValueError("not a word")
            return ["-YG"[mark] for mark in marks_of(answer, guess)]
        """,
    )
    run = pegcheck.check("wordle.py:paint")
    assert (outcome(run), list(run.suites), run.learnt["preset"]) == ("pass", ["words"], "wordle")


def test_a_word_may_be_the_guess():
    write(
        "wordle.py",
        """
        class Wordle:
            def paint(self, word):
                left = [h for h, w in zip(self.hero, word) if h != w]
                return [
                    "G" if h == w else "-" if w not in left else left.remove(w) or "Y"
                    for h, w in zip(self.hero, word)
                ]
        """,
    )
    run = check(".")
    assert (outcome(run), "the keyboard" in run.unchecked) == ("pass", True)


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("main.rs", "main.rs is in Rust"),
        ("build/game.py", "build/ was skipped"),
        ("index.html", "pegcheck play --page"),
    ],
)
def test_with_no_scorer_it_says_what_it_saw(name, says):
    write(name, "")
    assert says in check(".").error


def test_a_game_in_another_language_is_pointed_to_play_and_init():
    write("Game.kt", "fun rate(secret: String, guess: String) = secret.zip(guess).size")
    error = check(".").error
    assert all(part in error for part in ("Game.kt is in Kotlin", "pegcheck play", "pegcheck init"))


def test_a_wordle_that_is_right_only_on_four_letters_is_not_passed_on_four():
    write(
        "wordle.py",
        """
        def paint(guess, answer):
            marks = ["green"] * len(guess)
            left = [a for g, a in zip(guess, answer) if g != a]
            for i in range(4):
                if guess[i] != answer[i]:
                    marks[i] = "yellow" if guess[i] in left else "grey"
                    if guess[i] in left:
                        left.remove(guess[i])
            return marks
        """,
    )
    assert check(".").verdict != "pass"


def test_a_folder_may_have_a_colon_in_its_name():
    write("HW 1: pegs/game.py", scorer())
    for call in ("HW 1: pegs", "HW 1: pegs/game.py:score"):
        assert check(call, **LISTS).verdict == "pass"


def test_a_legend_in_the_source_outranks_the_usual_words():
    legend = (
        '\n    RULES = "A digit in the right place is a cow. One in the wrong place is a bull."'
    )
    write("game.py", scorer(result='{"cows": black, "bulls": white}') + legend)
    assert outcome(check("game.py", **LISTS)) == "pass"
    write("game.py", scorer(result='{"bulls": black, "cows": white}') + legend)
    assert outcome(check("game.py", **LISTS)) == "pegs-swapped"


def test_a_scorer_may_be_what_refuses_repeats():
    refusing = scorer(MEMBERSHIP).replace(
        "black =", "assert len(set(guess)) == 4, 'no repeats'; black ="
    )
    game = 'import random\nscore(random.sample("123456", 4), input())'
    write("game.py", dedent(refusing) + game)
    run = check("game.py")
    assert (run.verdict, run.profile.repeats) == ("pass", "secret")


def test_right_pegs_do_not_hide_a_wrong_win_or_a_wrong_print():
    write("game.py", scorer(result='{"black": black, "white": white, "won": black + white == 4}'))
    advice = check("game.py").error.partition("Try:")[2].partition(", to judge")[0]
    assert followed(advice).verdict == "pass"
    write(
        "game.py", scorer(result='print(black, "black", black + white, "white") or (black, white)')
    )
    assert "print other pegs" in check("game.py", **LISTS).error


@pytest.mark.usefixtures("unshrunk")
def test_the_advice_for_a_wordle_that_is_wrong_in_one_case_settles_it():
    write(
        "wordle.py",
        """
        def check(secret, guess):
            left = ["x" if s == g else s for s, g in zip(secret, guess)]
            marks = ""
            for s, g in zip(secret, guess):
                marks += "G" if s == g else "Y" if g in left else "-"
                if marks[-1] == "Y":
                    left[left.index(g)] = "x"
            return marks
        """,
    )
    lines = check("wordle.py").error.partition("Try:")[2].strip().splitlines()
    options = [shlex.split(line.partition(", if")[0]) for line in lines]
    assert [cli("run", *each).returncode for each in options] == [1, 0]


def test_a_right_helper_does_not_hide_a_caller_that_is_wrong_with_some_symbols():
    call = "score(secret, guess.lstrip('0').ljust(4))"
    caller = f"def check_guess(secret, guess):\n    return {call}\n"
    write("game.py", f"{dedent(scorer())}\n{caller}")
    run = check("game.py")
    assert run.verdict == "error"
    assert "but not with strings of the symbols 012345" in run.error


def test_a_constructor_that_reads_a_file_is_not_run():
    game = """
        class Game:
            def __init__(self):
                self.secret = open("codes.txt").read()

            def check(self, guess):
                black = sum(s == g for s, g in zip(self.secret, guess))
                return black, sum(g in self.secret for g in guess) - black
    """
    write("project/game.py", game)
    write("project/codes.txt", "1234")
    assert "object.__new__(Game)" in check("project", **LISTS).learnt["call"]


def test_a_page_that_needs_a_build_is_given_the_whole_command():
    write("site/App.jsx", "export const App = () => <p />;")
    write("site/package.json", '{"scripts": {"build": "vite build"}}')
    assert "play --page site --build 'npm install && npm run build'" in check("site").error
