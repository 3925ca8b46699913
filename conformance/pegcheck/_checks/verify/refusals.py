"""Excuses a guess without a reply only where the other rows show why the game refused it."""

from collections.abc import Callable, Sequence
from itertools import compress
from operator import eq

from pegcheck._checks.verify.codes import CodeReader, quoted
from pegcheck._checks.verify.table_row import TableRow
from pegcheck._core.ledger import Entry, Excuse, Excused, Ledger, Unknown
from pegcheck._core.transcript import has_repeats
from pegcheck._notation.written_codes import usual_symbols

_MOST_CODES = 2**16  # More than any list of words. Past it, only a malformed guess is excused.


class Refusals:
    def __init__(self, codes: CodeReader, ledger: Ledger) -> None:
        self._codes, self._ledger = codes, ledger
        self._legal: set[bytes] = set()  # The secrets, and the guesses that were scored.
        self._has_scored_win = False
        # By the guess, whether it wins, and whether it is called invalid: a count and a message.
        self._unscored: dict[tuple[bytes, bool, bool], tuple[int, str]] = {}

    def saw_scored(self, secrets: Sequence[bytes], guesses: Sequence[bytes]) -> None:
        self._has_scored_win |= any(compress(guesses, map(eq, secrets, guesses)))
        if len(self._legal) < _MOST_CODES:
            self._legal.update(secrets, guesses)

    def add(self, row: TableRow, secret: bytes, guess: bytes) -> None:
        unscored = guess, guess == secret, row.is_called_invalid()
        problem = (
            f"{row.place}: the guess {quoted(row.guess)} has no reply, and the file does not show"
            " why; if the game is right to refuse it, take the row out"
        )
        if len(self._unscored) < _MOST_CODES and not row.has_no_number():
            count, problem = self._unscored.get(unscored, (0, problem))
            self._unscored[unscored] = count + 1, problem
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
        for (guess, is_win, is_called_invalid), (count, problem) in self._unscored.items():
            is_never_legal = len(self._legal) < _MOST_CODES and guess not in self._legal
            kind = next((kind for kind, test in barred.items() if test(guess)), None)
            entry: Entry = Unknown(problem)
            if is_win and not self._has_scored_win:
                entry = Excused(Excuse.NO_LAST_REPLY, "no winning guess of the file has one")
            elif is_never_legal and kind:
                entry = Excused(Excuse.REFUSED, f"the guess {kind}, and no scored one does")
            elif is_never_legal and is_called_invalid and self._codes.are_letters:
                entry = Excused(Excuse.REFUSED, "the guess is never taken as a word")
            self._ledger.enter(entry, count)
