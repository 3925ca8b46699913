"""One row of a table in a user's own format: its codes, its replies, or why it has none."""

import re
from dataclasses import dataclass
from typing import Any

from pegcheck._checks.verify.codes import NotACode, is_blank, length_of, quoted, written
from pegcheck._checks.verify.layout import Layout
from pegcheck._checks.verify.reply_column import ReplyColumn, is_no_reply
from pegcheck._files.tables import Rows, TextRows
from pegcheck._notation.words import says_refusal
from pegcheck_oracle import Feedback

DROPPED_ZERO = "a spreadsheet may have dropped a leading zero; save the column as text"
_FALSE = ("false", "0", "no")
_TOTALS = re.compile(r"(grand |sub)?(totals?|sum|average|mean):?", re.IGNORECASE)


class CannotJudge(Exception):
    """The message says why, without the place."""


@dataclass(frozen=True)
class TableRow:
    layout: Layout
    rows: Rows
    cells: dict[str, list[Any]]  # Of all the rows, for the columns that are in use.
    index: int
    game: str

    @property
    def place(self) -> str:
        return self.rows.place(self.index)

    @property
    def own_id(self) -> str:
        return written(self._cell(self.layout.columns.id))

    @property
    def turn_number(self) -> str:
        return written(self._cell(self.layout.columns.turn))

    @property
    def secret(self) -> Any:
        return None if is_blank(cell := self._cell(self.layout.secret)) else cell

    @property
    def guess(self) -> Any:
        return self._cell(self.layout.guess)

    @property
    def may_be_cut(self) -> bool:
        is_last = self.index == len(self.rows) - 1
        return is_last and isinstance(self.rows, TextRows) and self.rows.lacks_line_end

    @property
    def reply_cells(self) -> list[Any]:
        return [cell for column in self.layout.replies for cell in self.cells_of(column)]

    def cells_of(self, column: ReplyColumn) -> list[Any]:
        return [self._cell(name) for name in column.names]

    def why_no_record(self) -> str | None:
        if is_blank(self.guess) and all(map(is_no_reply, self.reply_cells)):
            return "the row has neither a guess nor a reply"
        if not isinstance(self.rows, TextRows):
            return None
        cells = [cell.strip() for cell in self.rows.rows[self.index]]
        if not "".join(cells).strip("-=: "):
            return "the row is a rule"
        if set(cells) - {""} <= set(self.rows.table) and not self.rows.table[0].isdecimal():
            return "the row is the header again"
        # "Total" is also a word that a Wordle may have as its secret or guess.
        label, pair = next(filter(None, cells)), (self.secret or self.guess, self.guess)
        is_code = label in pair and all(str(c).isalpha() and len(c) == len(label) for c in pair)
        return "the row holds totals" if _TOTALS.fullmatch(label) and not is_code else None

    def is_unscored(self) -> bool:
        """A row that shows pegs was scored, whatever else it says."""
        columns, cells = self.layout.replies, self.reply_cells
        if self._has_flag():
            replies = (c.read(self.cells_of(c), length_of(self.guess)) for c in columns)
            return not any(reply and reply.black + reply.white > 0 for reply in replies)
        if all(cell == "" for cell in cells) and any(column.is_pegs for column in columns):
            secret, guess = self.layout.codes.read_all([self.secret or self.guess, self.guess])
            return not guess or 0 < len(secret) != len(guess)
        return all(map(is_no_reply, cells))

    def is_called_invalid(self) -> bool:
        """An error alone may as well be the scorer's."""
        said = " ".join(map(written, [self._cell(self.layout.columns.error), *self.reply_cells]))
        is_not_valid = written(self._cell(self.layout.columns.valid)).lower() in _FALSE
        return is_not_valid or says_refusal(said.lower().replace("error", ""))

    def code(self, role: str, cell: Any) -> bytes:
        if is_blank(cell):
            raise CannotJudge(f"there is a reply, but no {role}")
        try:
            return self.layout.codes.read(cell)
        except NotACode as problem:
            raise CannotJudge(f"the {role} {quoted(cell)} {problem}") from None

    def replies(self, length: int, counts_only: bool) -> dict[ReplyColumn, Feedback]:
        """Of several columns of replies, a row may fill only some."""
        columns, found = self.layout.replies, {}
        filled = [c for c in columns if c.is_pegs or not all(map(is_blank, self.cells_of(c)))]
        for column in filled or columns:
            cells = self.cells_of(column)
            if not (reply := column.read(cells, length)):
                text = ", ".join(map(quoted, cells))
                raise CannotJudge(f"the reply {text} cannot be read as {column.flag}")
            if 0 < len(reply.marks) < length and is_number(cells[0]):
                raise CannotJudge(f"the reply {quoted(cells[0])} is too short: {DROPPED_ZERO}")
            found[column] = reply._replace(marks=[]) if counts_only else reply
        return found

    def _has_flag(self) -> bool:
        names = self.layout.columns.error, self.layout.columns.valid
        error, valid = (written(self._cell(name)).lower() for name in names)
        return error not in ("", "none", "null", *_FALSE) or valid in _FALSE

    def _cell(self, name: str | None) -> Any:
        return self.cells[name][self.index] if name else None


def is_number(cell: Any) -> bool:
    return written(cell).isdecimal()
