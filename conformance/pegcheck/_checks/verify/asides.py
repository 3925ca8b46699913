"""What a row says beside its reply must agree with it: a win, a count of absent symbols, tiles."""

from collections.abc import Callable, Iterable
from typing import Any

from pegcheck._checks.verify.codes import quoted, symbols_of
from pegcheck._checks.verify.columns import last_name
from pegcheck._checks.verify.reply_column import count_in, value_of
from pegcheck._checks.verify.table_row import TableRow
from pegcheck._core.ledger import Ledger
from pegcheck._notation import words
from pegcheck._notation.cells import with_other_letters
from pegcheck._notation.parts import members


class Aside:
    """Some logs give a game's outcome in each of its rows, so a win may be told before it comes."""

    def __init__(self, name: str, ledger: Ledger) -> None:
        self.name, self._ledger = name, ledger
        self._awaited: dict[object, str] = {}  # The problem of each game, unless its win comes.

    def see(self, rows: Iterable[tuple[Any, bytes, bytes]], at: Callable[[int], TableRow]) -> None:
        for index, (cell, secret, guess) in enumerate(rows):
            is_told = words.announced_win(last_name(self.name), cell)
            if not guess or (is_told is False and secret not in (b"", guess)):
                continue
            row = at(index)
            all_black = (reply.black == len(guess) for reply in row.replies_read())
            is_won = secret == guess if secret else any(all_black)
            if is_told and is_won:
                self._awaited.pop((secret, row.game), None)
            elif is_told:
                self._awaited[secret, row.game] = self._problem(row, cell)
            elif self._disagrees(row, cell, guess) if is_told is None else is_won:
                self._ledger.lacks(self._problem(row, cell))

    def finish(self) -> None:
        self._ledger.lacks(next(iter(self._awaited.values()), ""))

    def _disagrees(self, row: TableRow, cell: Any, guess: bytes) -> bool:
        if words.role(last_name(self.name)) == words.ABSENT_ROLE:
            rests = (len(guess) - reply.black - reply.white for reply in row.replies_read())
            return any(count_in(cell) not in (None, rest) for rest in rests)
        value = value_of([self.name], [cell])
        tiles = map(members, members(value).values())
        symbols = [tile[name] for tile in tiles for name in filter(words.names_symbol, tile)]
        if symbols:
            return row.readable_code(symbols) != guess
        rows = [(value, symbols_of(row.guess), reply.marks) for reply in row.replies_read()]
        return with_other_letters(rows) is not None

    def _problem(self, row: TableRow, cell: Any) -> str:
        return (
            f"{row.place}: {self.name!r} is {quoted(cell)}, which does not fit the guess"
            f" {quoted(row.guess)}; to judge the pegs alone, name their columns with --columns"
        )
