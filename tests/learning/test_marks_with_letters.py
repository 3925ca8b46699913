"""A Wordle's marks are read from a result that holds the letters too, however it is built."""

import random

import pytest

from pegcheck._learning.fitting import AnsweredPair, learn_reading
from pegcheck._learning.outcomes import Chosen
from support.calls import FAULT, marks_of

COLORS = ("grey", "yellow", "green")
SHAPES = {
    "letters as marks": lambda row: "".join(("_", c, c.upper())[m] for c, m in row),
    "signs for letters": lambda row: [("-", "?", c)[m] for c, m in row],
    "a line for each": lambda row: "\n".join(f"{c} - {COLORS[m]}" for c, m in row),
    "html": lambda row: "".join(f'<b style="color: {COLORS[m]}">{c}</b>' for c, m in row),
    "names of emoji": lambda row: "".join(f":{COLORS[m]}_square:" for _, m in row),
    "numbered tiles": lambda row: {f"{n}": {c: COLORS[m]} for n, (c, m) in enumerate(row)},
    "flags": lambda row: {COLORS[n]: [m == n for _, m in row] for n in (2, 1)},
    "indexes": lambda row: [[i for i, (_, m) in enumerate(row) if m == n] for n in (2, 1)],
}


@pytest.mark.parametrize("faulty", [False, True])
@pytest.mark.parametrize("shape", SHAPES)
def test_the_marks_are_what_is_left_without_the_letters(shape, faulty):
    rng, rows = random.Random(0), []
    for _ in range(40):
        secret, guess = (rng.choices(range(7), k=5) for _ in range(2))
        tiles = zip(("abcdefg"[n] for n in guess), marks_of(secret, guess, faulty), strict=True)
        rows.append(AnsweredPair(secret, guess, SHAPES[shape](list(tiles))))
    choice = learn_reading(rows, by_position=True)
    assert isinstance(choice, Chosen)
    assert choice.value.has_marks
    assert FAULT in choice.value.faults if faulty else choice.value.right
