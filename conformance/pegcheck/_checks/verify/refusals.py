"""Excuses a guess without a reply only where the other rows show why the game refused it."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress
from operator import eq
from typing import NamedTuple

from pegcheck._checks.verify.codes import CodeReader, quoted
from pegcheck._checks.verify.table_row import TableRow
from pegcheck._core.ledger import Entry, Excuse, Excused, Ledger, Unknown
from pegcheck._core.transcript import has_repeats
from pegcheck._notation.written_codes import usual_symbols

_MOST_CODES = 2**16  # More than any list of words. Past it, only a malformed guess is excused.


class _Unscored(NamedTuple):
    guess: bytes
    is_win: bool
    is_called_invalid: bool  # The file says that the guess was refused, and not just "error".


class Refusals:
    def __init__(self, codes: CodeReader, ledger: Ledger) -> None:
        self._codes, self._ledger = codes, ledger
        self._legal: set[bytes] = set()  # The secrets, and the guesses that were scored.
        self._has_scored_win = False
        self._unscored: Counter[_Unscored] = Counter()
        self._problems: dict[_Unscored, str] = {}

    def saw_scored(self, secrets: Sequence[bytes], guesses: Sequence[bytes]) -> None:
        self._has_scored_win |= any(compress(guesses, map(eq, secrets, guesses)))
        if len(self._legal) < _MOST_CODES:
            self._legal.update(secrets, guesses)

    def add(self, row: TableRow, secret: bytes, guess: bytes) -> None:
        unscored = _Unscored(guess, guess == secret, row.is_called_invalid())
        problem = (
            f"{row.place}: the guess {quoted(row.guess)} has no reply, and guesses like it were"
            " scored; if the game is right to refuse it, take the row out"
        )
        if len(self._unscored) < _MOST_CODES:
            self._unscored[unscored] += 1
            self._problems.setdefault(unscored, problem)
            self.saw_scored([secret], [])
        else:
            self._ledger.enter(Unknown(problem))

    def finish(self) -> None:
        names = [name.lower() for name in self._codes.names]
        used = [names[symbol] for symbol in set(b"".join(self._legal))]
        board = names if self._codes.is_stated or not used else usual_symbols(used)
        kinds: dict[str, Callable[[bytes], bool]] = {
            "repeats a symbol": has_repeats,
            "begins with 0": lambda code: bool(code) and names[code[0]] == "0",
            "has a symbol outside the board": lambda code: any(names[s] not in board for s in code),
        }
        barred = {kind: test for kind, test in kinds.items() if not any(map(test, self._legal))}
        for unscored, count in self._unscored.items():
            self._ledger.enter(self._entry(unscored, barred), count)

    def _entry(self, unscored: _Unscored, barred: dict[str, Callable[[bytes], bool]]) -> Entry:
        if unscored.is_win and not self._has_scored_win:
            return Excused(Excuse.NO_LAST_REPLY, "no winning guess of the file has one")
        if len(self._legal) < _MOST_CODES and unscored.guess not in self._legal:
            for kind in (kind for kind, test in barred.items() if test(unscored.guess)):
                return Excused(Excuse.REFUSED, f"the guess {kind}, and no scored one does")
            if unscored.is_called_invalid and self._codes.are_letters:
                return Excused(Excuse.REFUSED, "the guess is never taken as a word")
        return Unknown(self._problems[unscored])
