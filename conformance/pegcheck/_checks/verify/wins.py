"""A column that says whether the game was won must agree with the pegs."""

from collections.abc import Callable, Iterable
from typing import Any

from pegcheck._checks.verify.codes import quoted
from pegcheck._checks.verify.columns import last_name
from pegcheck._checks.verify.table_row import TableRow
from pegcheck._core.ledger import Ledger
from pegcheck._notation.words import announced_win


class Wins:
    """Some logs give a game's outcome in each of its rows, so a win may be told before it comes."""

    def __init__(self, name: str, ledger: Ledger) -> None:
        self._name, self._ledger = name, ledger
        self._awaited: dict[object, str] = {}  # The problem of each game, unless its win comes.

    def see(self, rows: Iterable[tuple[Any, bytes, bytes]], at: Callable[[int], TableRow]) -> None:
        for index, (cell, secret, guess) in enumerate(rows):
            is_told = announced_win(last_name(self._name), cell)
            if is_told is None or not guess or (not is_told and secret not in (b"", guess)):
                continue
            row = at(index)
            all_black = (reply.black == len(guess) for reply in row.replies_read())
            if not (secret == guess if secret else any(all_black)):
                if is_told:
                    self._awaited[secret, row.game] = self._problem(row, cell, "not the secret")
            elif is_told:
                self._awaited.pop((secret, row.game), None)
            else:
                self._ledger.lacks(self._problem(row, cell, "the secret"))

    def finish(self) -> None:
        self._ledger.lacks(next(iter(self._awaited.values()), ""))

    def _problem(self, row: TableRow, cell: Any, what: str) -> str:
        return (
            f"{row.place}: {self._name!r} is {quoted(cell)}, but the guess {quoted(row.guess)} is"
            f" {what}; to judge the pegs alone, name their columns with --columns"
        )
