"""A column that says whether the game was won must agree with the pegs."""

from pegcheck._checks.verify.codes import quoted
from pegcheck._checks.verify.columns import last_name
from pegcheck._checks.verify.layout import Layout
from pegcheck._checks.verify.table_row import TableRow
from pegcheck._core.ledger import Ledger
from pegcheck._notation.words import announced_win


class Wins:
    """Some logs give a game's outcome in each of its rows, so a win may be told before it comes."""

    def __init__(self, layout: Layout, ledger: Ledger) -> None:
        self._layout, self._ledger = layout, ledger
        self._problems: dict[object, str] = {}  # By the game whose win is still to come.
        self._denied = ""

    def see(self, row: TableRow, secret: bytes, guess: bytes) -> None:
        name, column = self._layout.columns.outcome or "", self._layout.replies[0]
        cell = row.cells[name][row.index]
        is_told = announced_win(last_name(name), cell)
        if is_told is None or not guess:
            return
        if secret:
            is_win = secret == guess
        else:
            reply = column.read(row.cells_of(column), len(guess))
            is_win = reply is not None and reply.black == len(guess)
        if is_win:
            self._problems.pop(secret or row.game, None)
        if is_told != is_win and (is_told or not self._denied):
            problem = (
                f"{row.place}: {name!r} is {quoted(cell)}, but the guess {quoted(row.guess)} is"
                f" {'' if is_win else 'not '}the secret; to judge the pegs alone, name their"
                " columns with --columns"
            )
            if is_told:
                self._problems[secret or row.game] = problem
            else:
                self._denied = problem

    def finish(self) -> None:
        if problem := next(iter(self._problems.values()), self._denied):
            self._ledger.lacks(problem)
