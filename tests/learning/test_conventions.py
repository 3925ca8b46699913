"""Each convention, with a right and a faulty scorer: no false alarm, and the fault named."""

import enum
import random
import sys
from collections import Counter, namedtuple
from dataclasses import dataclass

import pytest

from support.calls import FAULT, check, marks_of, note, outcome, pegs_of, pins

COLOURS = ["red", "green", "blue", "yellow", "pink", "white"]
INTEGERS = {"alphabet": "0..5", "code_as": "list"}
Pegs = namedtuple("Pegs", "black white")
Mark = enum.Enum("Mark", "MISS NEAR HIT")


@dataclass
class Score:
    bulls: int
    cows: int


def pegs(black, white):
    return lambda m: [black] * m.count(2) + [white] * m.count(1)


def shuffled(items):
    return random.Random(next(SEEDS)).sample(items, len(items))


SEEDS = iter(range(10**9))
COUNTS = {
    "pair": lambda m: (m.count(2), m.count(1)),
    "white first": lambda m: [m.count(1), m.count(2)],
    "with a flag": lambda m: (m.count(2) == 4, m.count(2), m.count(1)),
    "dict": lambda m: {"correct_color": m.count(1), "correct_position": m.count(2)},
    "tally": lambda m: Counter(pegs("black", "white")(m)),
    "named tuple": lambda m: Pegs(m.count(2), m.count(1)),
    "object": lambda m: Score(m.count(2), m.count(1)),
    "text": lambda m: f"{m.count(2)}A{m.count(1)}B",
    "printed": lambda m: print("Black:", m.count(2), "White:", m.count(1)),
    "peg string": lambda m: "".join(pegs("*", "o")(m)),
    "peg words": lambda m: " ".join(pegs("Fermi", "Pico")(m)) or "Bagels",
    "pegs as met": lambda m: ["W" if mark == 1 else "B" for mark in m if mark],
    "blacks first": lambda m: ["B"] * m.count(2) + ["-W"[mark] for mark in m if mark < 2],
    "sorted": lambda m: sorted(m, reverse=True),
    "sorted upwards": sorted,
    "shuffled": shuffled,
    "win in words": lambda m: "You win!" if m.count(2) == 4 else (m.count(2), m.count(1)),
    "win as true": lambda m: m.count(2) == 4 or pegs("b", "w")(m),
    "none in words": lambda m: f"{m.count(2)} and {m.count(1)}" if any(m) else "No match",
    "win in other words": lambda m: " ".join(pegs("Fermi", "Pico")(m)) if sum(m) < 8 else "Got it!",
    "win as a flag": lambda m: {"won": True} if sum(m) == 8 else COUNTS["dict"](m),
    "win and exit": lambda m: COUNTS["pair"](m) if sum(m) < 8 else sys.exit(print("You win!")),
    "found and exit": lambda m: COUNTS["pair"](m) if sum(m) < 8 else sys.exit(print("Found it")),
    "none as null": lambda m: pegs("black", "white")(m) or None,
    "printed, with a flag": lambda m: COUNTS["printed"](m) or sum(m) == 8,
    "open pegs for black": lambda m: "".join(pegs("○", "●")(m)),
    "win beside a false": lambda m: (
        {"text": COUNTS["text"](m), "go_on": True}
        if sum(m) < 8
        else {"text": "Won", "go_on": False}
    ),
    "win as an empty text": lambda m: pegs("Red", "White")(m) if sum(m) < 8 else "",
    "zeros left out": lambda m: " ".join(
        f"{name}: {count}" for name, count in Counter(pegs("Bulls", "Cows")(m)).items()
    ),
    "signs": lambda m: "".join(f"{s}{n}" for s, n in Counter(pegs("+", "-")(m)).items()) or "None",
    "silent on a win": lambda m: COUNTS["printed"](m) if sum(m) < 8 else None,
    "silent without a match": lambda m: COUNTS["printed"](m) if any(m) else None,
    "among leftovers": lambda m: [(10 + i, "O", "X")[mark] for i, mark in enumerate(m)],
    "no pegs on a win": lambda m: (False, pegs("b", "w")(m)) if sum(m) < 8 else (True, None),
    "in colour": lambda m: "\x1b[31m{}\x1b[0m, \x1b[37m{}\x1b[0m".format(*COUNTS["pair"](m)),
    "pegs by colour": lambda m: "".join(pegs("\x1b[31m•\x1b[0m", "\x1b[37m•\x1b[0m")(m)),
    "pegs after text": lambda m: "Good going!\nYour score: " + "".join(pegs("X", "o")(m)),
    "packed": lambda m: 5 * m.count(2) + m.count(1),
    "a total": lambda m: {"exact": m.count(2), "total": 4 - m.count(0)},
    "correct as white": lambda m: {"perfect": m.count(2), "correct": m.count(1)},
    "denied": lambda m: {"full": m.count(2), "not_exact": m.count(1)},
    "sentence": lambda m: f"{m.count(2)} in the right place, {m.count(1)} correct but out of place",
}
MARKS = {
    "list": list,
    "1 for exact": lambda m: [(0, 2, 1)[mark] for mark in m],
    "letters": lambda m: "".join("-YG"[mark] for mark in m),
    "blanks": lambda m: "".join(" ox"[mark] for mark in m),
    "emoji": lambda m: "".join(("⬛\ufe0f", "🟨", "🟩")[mark] for mark in m),
    "words": lambda m: " ".join(("absent", "present", "correct")[mark] for mark in m),
    "commas": lambda m: [(None, "rgb(9, 9, 0)", "rgb(0, 9, 0)")[mark] for mark in m],
    "enum": lambda m: [Mark(mark + 1) for mark in m],
    "tiles": lambda m: [{"at": i, "state": mark} for i, mark in enumerate(m)],
    "two flags": lambda m: [{"found": mark > 0, "placed": mark == 2} for mark in m],
    "codes of colours": lambda m: [(None, "\x1b[93m", "\x1b[92m")[mark] for mark in m],
    "tagged": lambda m: " ".join(f"a<{('red', 'yellow', 'green')[mark]}>" for mark in m),
    "backgrounds": lambda m: "".join(f"\x1b[30;{(107, 43, 42)[mark]}m1\x1b[0m" for mark in m),
    "in base 3": lambda m: int("".join(map(str, m)), 3),
    "by index": lambda m: dict(enumerate(m)),
    "with counts": lambda m: {"exact": m.count(2), "near": m.count(1), "hints": m},
    "contract": lambda m: {
        "blackExactPegs": m.count(2),
        "whiteMisplacedPegs": m.count(1),
        "perPositionFeedback": m,
    },
}


def judged_alike(make, **options):
    """Both forms get the same pins, which give the same run again. Returns the right one's run."""
    right, faulty = check(make(False), **options), check(make(True), **options)
    assert (outcome(right), outcome(faulty)) == ("pass", FAULT)
    assert (pins(right), right.profile) == (pins(faulty), faulty.profile)
    pinned = check(make(True), **options | pins(right))
    assert (outcome(pinned), pinned.totals, pinned.profile) == (FAULT, faulty.totals, right.profile)
    assert not note(pinned, "Learnt")
    return right


@pytest.mark.slow
@pytest.mark.parametrize("name", [*COUNTS, *MARKS])
def test_results(name):
    shape = (COUNTS | MARKS)[name]
    run = judged_alike(
        lambda bad: lambda secret, guess: shape(marks_of(secret, guess, bad)), **INTEGERS
    )
    assert run.profile.counts_only == (name in COUNTS)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["letters", "pegs as met", "sorted"])
def test_a_board_on_which_codes_without_repeats_have_no_absent_symbol(name):
    shape = (COUNTS | MARKS)[name]
    run = judged_alike(
        lambda bad: lambda secret, guess: shape(marks_of(secret, guess, bad)),
        alphabet="RGBY",
        odd=True,
    )
    assert (run.profile.symbols, run.profile.counts_only) == ((4, 4), name in COUNTS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("symbols", "kind", "options", "alphabet"),
    [
        (range(6), list, {}, "0..5"),
        (range(1, 7), list, {}, "1..6"),
        ("ABCDEF", list, {}, "ABCDEF"),
        ("abcdef", str, {}, "abcdef"),
        ("123456", str, {}, "123456"),
        ("RGBYOP", str, {}, "RGBYOP"),
        (list("uvwxyz"), list, {}, "uvwxyz"),
        (COLOURS, list, {}, ",".join(COLOURS)),
        (["x" * n for n in range(1, 4)], list, {"alphabet": "x,xx,xxx"}, "x,xx,xxx"),
        ([10, 20, 30, 40, 50], list, {"alphabet": "10,20,30,40,50"}, "10,20,30,40,50"),
        (range(10), list, {"symbols": 10, "length": 5}, "0..9"),
    ],
)
def test_symbols(symbols, kind, options, alphabet):
    def make(faulty):
        def score(secret, guess):
            if not isinstance(guess, kind) or not {*secret, *guess} <= set(symbols):
                raise ValueError("not a code of this game")
            return pegs_of(secret, guess, faulty)

        return score

    learnt = pins(judged_alike(make, odd=bool(options), **options))
    assert learnt["alphabet"] == alphabet
    assert learnt["code_as"] == ("string" if kind is str else "list")


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda bad: lambda guess, code: marks_of(code, guess, bad),
        lambda bad: lambda a, b: marks_of(a, b, bad),
        lambda bad: lambda a, b: marks_of(b, a, bad),
        lambda bad: lambda *codes: marks_of(*codes, bad),
        lambda bad: lambda word_to_guess, word: marks_of(word_to_guess, word, bad),
        lambda bad: lambda code, answer: marks_of(code, answer, bad),
        lambda bad: lambda guess, secret=None: marks_of(secret, guess, bad),
        lambda bad: lambda guess, code, n: marks_of(code[:n], guess[:n] + [0] * (n - 4), bad),
        lambda bad: lambda code, guess, n: marks_of([range(n)[c] for c in code], guess, bad),
    ],
)
def test_arguments(make):
    judged_alike(make, **INTEGERS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("take", "code_as"),
    [
        (lambda code: [COLOURS.index(name) for name in code.split(",")], "commas"),
        (lambda code: [int(name) for name in code.split(" ")], "spaces"),
        (lambda code: [code // 10**place % 10 for place in (3, 2, 1, 0)], "number"),
    ],
)
def test_a_code_as_one_text_or_number(take, code_as):
    run = judged_alike(lambda bad: lambda secret, guess: pegs_of(take(secret), take(guess), bad))
    assert pins(run)["code_as"] == code_as


@pytest.mark.slow
def test_the_codes_in_one_object():
    run = judged_alike(lambda bad: lambda turn: pegs_of(turn["code"], turn["guess"], bad))
    assert pins(run)["request"] == "{code: secretCode, guess: guessedCode}"


def test_changed_arguments():
    def make(faulty):
        def score(secret, guess):
            result = pegs_of(secret, guess, faulty)
            secret.clear()
            guess.reverse()
            return result

        return score

    judged_alike(make, **INTEGERS)


@pytest.mark.slow
def test_a_wordle_is_known_by_its_marks():
    def make(faulty):
        def score(guess, answer):
            marks = marks_of(answer.upper(), guess.upper(), faulty)
            return [("gray", "yellow", "green")[mark] for mark in [*marks, 0][:5]]

        return score

    run = check(make(False), odd=True)
    assert (outcome(run), run.learnt["preset"], run.profile.length) == ("pass", "wordle", (5, 5))
    assert not judged_alike(make, length=5, symbols=26).profile.counts_only
