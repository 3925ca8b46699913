"""A column that says whether the game was won must agree with the pegs."""

from collections.abc import Callable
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
        self._denied = ""

    def see(
        self,
        cells: list[Any],
        secrets: list[bytes],
        guesses: list[bytes],
        row_at: Callable[[int], TableRow],
    ) -> None:
        for index, (cell, secret, guess) in enumerate(zip(cells, secrets, guesses, strict=True)):
            is_told = announced_win(last_name(self._name), cell)
            if is_told is None or not guess or (not is_told and secret not in (b"", guess)):
                continue
            row = row_at(index)
            replies = (column.read(own, len(guess)) for column, own in row.replies.items())
            is_win = secret == guess if secret else (next(replies) or (0,))[0] == len(guess)
            if is_win:
                self._awaited.pop(secret or row.game, None)
            if is_told and not is_win:
                self._awaited[secret or row.game] = self._problem(row, cell, "not the secret")
            elif is_win and not is_told:
                self._denied = self._denied or self._problem(row, cell, "the secret")

    def finish(self) -> None:
        self._ledger.lacks(next(iter(self._awaited.values()), self._denied))

    def _problem(self, row: TableRow, cell: Any, what: str) -> str:
        return (
            f"{row.place}: {self._name!r} is {quoted(cell)}, but the guess {quoted(row.guess)} is"
            f" {what}; to judge the pegs alone, name their columns with --columns"
        )
