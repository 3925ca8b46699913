"""Says why a reply to a known secret and guess is wrong."""

from collections.abc import Sequence

from pegcheck._core.run import ShownReply
from pegcheck_oracle import feedback

ABSENT, MISPLACED, EXACT = 0, 1, 2
MARK_NAMES = {EXACT: "exact", MISPLACED: "misplaced", ABSENT: "absent"}
_PEGS_LISTED = 4
# The reports number the positions of a longer code, from 0.
_ORDINALS = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th", "10th")


def reason(
    secret: Sequence[str], guess: Sequence[str], right: ShownReply, given: ShownReply
) -> str:
    """Empty unless the reply could be read, and `right` is what the rule gives for these codes."""
    if len(secret) != len(guess):
        return ""
    black, white, marks = feedback(secret, guess)
    if list(right.marks) == marks and len(given.marks) == len(marks) and given.marks != right.marks:
        index = next(i for i, mark in enumerate(marks) if mark != given.marks[i])
        marked = MARK_NAMES.get(given.marks[index], str(given.marks[index]))
        return f"{_why_mark(secret, guess, marks, index)} It was marked {marked}."
    if right.counts != (black, white) or given.counts in (None, right.counts):
        return ""
    return _why_counts(secret, guess, marks)


def _why_mark(secret: Sequence[str], guess: Sequence[str], marks: list[int], index: int) -> str:
    symbol = guess[index]
    which = f"peg at position {index}" if len(guess) > len(_ORDINALS) else f"{_ORDINALS[index]} peg"
    peg = f"The {which} of the guess, {symbol}, is {MARK_NAMES[marks[index]]}"
    if marks[index] == EXACT:
        return f"{peg}: the secret has {symbol} in the same place."
    if marks[index] == MISPLACED:
        return f"{peg}: the secret has an unmatched {symbol} in another place."
    if symbol not in secret:
        return f"{peg}: the secret has no {symbol}."
    return f"{peg}: {_used_up(secret, symbol)}."


def _why_counts(secret: Sequence[str], guess: Sequence[str], marks: list[int]) -> str:
    exact, misplaced, absent = (
        [symbol for symbol, mark in zip(guess, marks, strict=True) if mark == kind]
        for kind in (EXACT, MISPLACED, ABSENT)
    )
    if len(exact) == len(guess):
        return "Every peg is in the right place, so each gives a black and none a white."
    text = (
        f"{_pegs(exact, 'No peg')} in the right place: {len(exact)} black. Of the rest,"
        f" {_pegs(misplaced, 'none')} elsewhere in the secret and still"
        f" unmatched: {len(misplaced)} white."
    )
    if spare := next((symbol for symbol in absent if symbol in secret), None):
        text += f" A further {spare} in the guess earns nothing, since {_used_up(secret, spare)}."
    return text


def _pegs(symbols: Sequence[str], none: str) -> str:
    if not symbols:
        return f"{none} is"
    listed = f" ({', '.join(symbols)})" if len(symbols) <= _PEGS_LISTED else ""
    return f"1 peg{listed} is" if len(symbols) == 1 else f"{len(symbols)} pegs{listed} are"


def _used_up(secret: Sequence[str], symbol: str) -> str:
    if (copies := secret.count(symbol)) == 1:
        return f"the secret's only {symbol} is already matched"
    return f"the secret's {copies} copies of {symbol} are already matched"
