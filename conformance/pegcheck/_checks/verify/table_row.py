"""One row of a table in a user's own format: its codes, its replies, or why it has none."""

import re
from contextlib import suppress
from typing import Any

from pegcheck._checks.verify.codes import NotACode, is_blank, length_of, quoted, written
from pegcheck._checks.verify.columns import Rows, is_hidden
from pegcheck._checks.verify.layout import Layout
from pegcheck._checks.verify.reply_column import ReplyColumn, is_no_reply
from pegcheck._core.run import WrongRecord
from pegcheck._core.transcript import Reply, Turn
from pegcheck._files.json_tables import LOOSE_TEXT
from pegcheck._files.tables import TextRows
from pegcheck._notation.words import says_refusal
from pegcheck_oracle import Feedback

DROPPED_ZERO = "a spreadsheet may have dropped a leading zero; save the column as text"
_Cells = dict[str, list[Any]]
_FALSE = ("false", "0", "no")
_TOTALS = re.compile(r"(grand |sub)?(totals?|sum|average|mean):?", re.IGNORECASE)


class CannotJudge(Exception):
    """The message says why, without the place."""


class TableRow:
    """`used` holds the cells of the columns that are in use, by their names."""

    def __init__(self, layout: Layout, rows: Rows, used: _Cells, games: list[str], index: int):
        self._layout, self._rows, self.index, self.game = layout, rows, index, games[index]
        cells: dict[str | None, Any] = {name: column[index] for name, column in used.items()}
        self.place, columns = rows.place(index), layout.columns
        self.secret, self.guess = cells.get(layout.secret), cells[layout.guess]
        self.replies = {each: [cells[name] for name in each.names] for each in layout.replies}
        self._reply_cells = [cell for own in self.replies.values() for cell in own]
        self.own_id = written(cells.get(columns.id))
        self.signs = tuple(map(cells.get, columns.signs))
        others = ((name, layout.codes.read_all([cells[name]])[0]) for name in layout.other_secrets)
        self.other_secrets = {n: code for n, code in others if len(code) == length_of(self.guess)}
        self._error = written(cells.get(columns.error)).lower()
        self._is_not_valid = written(cells.get(columns.valid)).lower() in _FALSE
        self.is_flagged = self._is_not_valid or self._error not in ("", "none", "null", *_FALSE)
        is_last = index == len(rows) - 1
        self.may_be_cut = is_last and isinstance(rows, TextRows) and rows.lacks_line_end

    def why_no_record(self) -> str | None:
        rows, codes = self._rows, self._layout.codes
        cells = list(map(str.strip, rows.rows[self.index])) if isinstance(rows, TextRows) else []
        has_no_reply = all(map(is_no_reply, self._reply_cells))
        if is_blank(self.guess) and has_no_reply:
            if LOOSE_TEXT in rows.rows[self.index]:
                raise CannotJudge("a text stands among the rows; if it is no turn, take it out")
            if any(self._layout.is_record(re.split("[\t;|,]", cell)) for cell in cells):
                raise CannotJudge("the row has another separator than the rest of its table")
            return "the row has neither a guess nor a reply"
        if not cells:
            return None
        if not "".join(cells).strip("-=: "):
            return "the row is a rule"
        if set(cells) - {""} <= set(rows.table) and not rows.table[0].isdecimal():
            return "the row is the header again"
        # "Total" is also a word that a Wordle may have as its secret or guess.
        label, pair = next(filter(None, cells)), [self.secret or self.guess, self.guess]
        are_words = all(str(code).isalpha() and len(code) == len(label) for code in pair)
        is_code = label in pair and are_words and not "".join(codes.names).isdecimal()
        if _TOTALS.fullmatch(label) and not is_code:
            return "the row holds totals"
        may_be_units = not self.index and self.secret == self.guess and not codes.read_all(pair)[0]
        is_units = may_be_units and not (has_no_reply or self.replies_read())
        return "the row under the header holds units" if is_units else None

    def is_unscored(self) -> bool:
        """A row that shows pegs was scored, whatever else it says."""
        if self.may_be_cut and None in self._reply_cells and not is_blank(self.secret):
            raise CannotJudge("the last line is cut off")
        if self.is_flagged:
            return not any(reply.black + reply.white > 0 for reply in self.replies_read())
        if all(cell == "" for cell in self._reply_cells) and any(c.is_pegs for c in self.replies):
            secret, guess = map(self.readable_code, (self.secret, self.guess))
            return not guess or 0 < len(secret) != len(guess)
        return all(map(is_no_reply, self._reply_cells))

    def replies_read(self) -> list[Feedback]:
        replies = (c.read(cells, length_of(self.guess)) for c, cells in self.replies.items())
        return list(filter(None, replies))

    def is_called_invalid(self) -> bool:
        """An error alone may as well be the scorer's."""
        said = " ".join([self._error, *map(written, self._reply_cells)])
        return self._is_not_valid or says_refusal(said.lower().replace("error", ""))

    def has_no_number(self) -> bool:
        """`NaN` and `undefined` are what a scorer worked out, and no refusal."""
        said = {written(cell).lower() for cell in self._reply_cells}
        return bool(said & {"nan", "undefined"}) and not self.is_called_invalid()

    def readable_code(self, cell: Any) -> bytes:
        """Empty if the cell is hidden or holds no code."""
        with suppress(NotACode):
            return b"" if is_hidden(cell) else self._layout.codes.read(cell)
        return b""

    def code(self, role: str, cell: Any) -> bytes:
        if is_blank(cell):
            raise CannotJudge(f"there is a reply, but no {role}")
        try:
            return self._layout.codes.read(cell)
        except NotACode as problem:
            raise CannotJudge(f"the {role} {quoted(cell)} {problem}") from None

    def read_replies(self, guess: bytes, counts_only: bool) -> dict[ReplyColumn, Turn]:
        """One for each column of replies. Of several, a row may fill only some."""
        replies, turns = self.replies.items(), {}
        filled = [(c, cells) for c, cells in replies if c.is_pegs or not all(map(is_blank, cells))]
        for column, cells in filled or replies:
            if not (pegs := column.read(cells, len(guess))):
                text = ", ".join(map(quoted, cells))
                raise CannotJudge(f"the reply {text} cannot be read as {column.flag}")
            if 0 < len(pegs.marks) < len(guess) and is_number(cells[0]):
                raise CannotJudge(f"the reply {quoted(cells[0])} is too short: {DROPPED_ZERO}")
            reply = Reply(*pegs[:2], None if counts_only else tuple(pegs.marks) or None)
            turns[column] = Turn(tuple(guess), reply, text=column.recorded(cells), place=self.place)
        return turns

    def as_wrong(self, expected: str, actual: str, note: str = "") -> WrongRecord:
        codes = written(self.secret), written(self.guess)
        return WrongRecord(self.place, self.own_id, *codes, expected, actual, note)


def is_number(cell: Any) -> bool:
    return written(cell).isdecimal()
