"""Draws the pegs of a guess, and says why each position got its mark."""

import sys
from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from pegcheck._contracts.shared.scorers import SCORERS
from pegcheck._core.text import plural, safe
from pegcheck._core.transcript import MARK_NAMES
from pegcheck_oracle import feedback

_PEGS, _ASCII_PEGS = "·○●", ".o*"


def explain_guess(secret: list[str], guess: list[str], with_hint: bool = True) -> Iterator[str]:
    black, white, marks = feedback(secret, guess)
    width = max(1, *(cell_len(safe(symbol)) for symbol in secret + guess))
    pegs = _PEGS if sys.stdout.encoding.lower().startswith("utf") else _ASCII_PEGS
    for label, cells in (("secret", secret), ("guess", guess), ("pegs", [pegs[m] for m in marks])):
        yield f"{label:8}" + " ".join(set_cell_size(safe(cell), width) for cell in cells).rstrip()
    yield f"{'':8}{black} black, {white} white{_outcome(black, white, len(guess))}"
    yield ""
    for position, reason in enumerate(_reasons(secret, guess, marks)):
        symbol, mark = set_cell_size(safe(guess[position]), width), MARK_NAMES[marks[position]]
        yield f"  {position + 1:>3}  {symbol}  {mark:9}  {reason}"
    naive = SCORERS[0].score(secret, guess)
    if with_hint and naive.white != white:
        yield ""
        yield (
            f"Expected {plural(naive.white, 'white')}? That is {SCORERS[0].name}: it forgets that"
            " each secret peg answers for only one guess peg."
        )


def _outcome(black: int, white: int, length: int) -> str:
    if black == length:
        return ": a win"
    return ": no win, which needs every position exact" if black + white == length else ""


def _reasons(secret: list[str], guess: list[str], marks: list[int]) -> Iterator[str]:
    takers = {i: i for i, mark in enumerate(marks) if mark == 2}  # Secret position: guess position.
    for position, symbol in enumerate(guess):
        copies = [i for i, s in enumerate(secret) if s == symbol]
        if marks[position] == 2:
            yield f"the secret has {symbol} here too"
        elif marks[position] == 1:
            match = next(i for i in copies if i not in takers)
            takers[match] = position
            yield f"it takes the secret's {symbol} at position {match + 1}"
        elif not copies:
            yield f"the secret has no {symbol}"
        else:
            users = ", ".join(str(p + 1) for p in sorted(takers[i] for i in copies))
            if len(copies) == 1:
                yield f"the secret's only {symbol} is taken by position {users}"
            else:
                yield f"all the secret's copies of {symbol} are taken, by positions {users}"
