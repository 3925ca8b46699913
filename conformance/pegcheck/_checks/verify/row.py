"""One row of a table in a user's own format: its codes and replies, or why it has none."""

from dataclasses import dataclass
from typing import Any

from pegcheck._checks.verify.answers import Answer, is_refusal, says_no_pegs
from pegcheck._checks.verify.codes import NotACode, is_blank, is_mask, quoted, written
from pegcheck._checks.verify.columns import Columns
from pegcheck._checks.verify.layout import Layout
from pegcheck._files.json_tables import JsonRows
from pegcheck._files.tables import Rows, TextRows
from pegcheck._notation.words import lists_turns
from pegcheck_oracle import Feedback

DROPPED_ZERO = "a spreadsheet may have dropped a leading zero; save the column as text"
_FALSE = ("false", "0", "no")


class CannotJudge(Exception):
    """The message says why, without the place."""


@dataclass(frozen=True)
class Row:
    columns: Columns
    layout: Layout
    rows: Rows
    cells: dict[str, list[Any]]  # Of all the rows, for the columns that are in use.
    index: int

    @property
    def place(self) -> str:
        return self.rows.place(self.index)

    @property
    def own_id(self) -> str:
        return written(self._cell(self.columns.id))

    @property
    def secret(self) -> Any:
        cell = self._cell(self.layout.secret)
        return None if is_blank(cell) or is_mask(cell) else cell

    @property
    def guess(self) -> Any:
        return self._cell(self.layout.guess)

    @property
    def game(self) -> str | None:
        if not is_blank(game := self._cell(self.columns.game)):
            return written(game)
        if isinstance(self.rows, JsonRows) and holds_games(self.rows):
            return self.rows.parents[self.index].place
        return None

    @property
    def may_be_cut(self) -> bool:
        is_last = self.index == len(self.rows) - 1
        return is_last and isinstance(self.rows, TextRows) and self.rows.lacks_line_end

    @property
    def is_filler(self) -> bool:
        """A blank row, or the header again, as where files were joined."""
        names = [name for answer in self.layout.answers for name in answer.columns]
        if all(self._cell(name) == name for name in (self.layout.guess, *names)):
            return True
        return all(is_blank(self._cell(name)) for name in self.cells)

    @property
    def reply_cells(self) -> list[Any]:
        return [cell for answer in self.layout.answers for cell in self.cells_of(answer)]

    def cells_of(self, answer: Answer) -> list[Any]:
        return [self._cell(name) for name in answer.columns]

    def is_refused(self) -> bool:
        """Whether the guess was not scored. A row that shows pegs was scored, whatever it says."""
        layout, cells = self.layout, self.reply_cells
        secret, guess = layout.codes.read_all([self.secret or self.guess, self.guess])
        error, valid = (
            written(self._cell(n)).lower() for n in (self.columns.error, self.columns.valid)
        )
        if error in ("", "none", "null", *_FALSE) and valid not in _FALSE:
            if all(cell == "" for cell in cells) and any(a.is_pegs for a in layout.answers):
                return not guess or (bool(secret) and len(secret) != len(guess))
            if not all(is_blank(cell) or is_refusal(cell) for cell in cells):
                return False
        replies = (answer.read(self.cells_of(answer), len(guess)) for answer in layout.answers)
        return not any(r and 0 < r.black + r.white <= max(len(guess), len(secret)) for r in replies)

    def code(self, role: str, cell: Any) -> bytes:
        if is_blank(cell):
            raise CannotJudge(f"there is a reply, but no {role}")
        try:
            return self.layout.codes.read(cell)
        except NotACode as problem:
            raise CannotJudge(f"the {role} {quoted(cell)} {problem}") from None

    def replies(self, length: int, counts_only: bool) -> list[Feedback]:
        found = [self._reply(answer, length) for answer in self.layout.answers]
        return [reply._replace(marks=[]) for reply in found] if counts_only else found

    def _reply(self, answer: Answer, length: int) -> Feedback:
        cells = self.cells_of(answer)
        reply = answer.read(cells, length)
        if not answer.has_marks and (not reply or answer.strays(cells)):
            reply = Feedback(0, 0, []) if all(map(says_no_pegs, cells)) else None
        if not reply:
            text = ", ".join(map(quoted, cells))
            raise CannotJudge(f"the reply {text} cannot be read as {answer.flag}")
        if 0 < len(reply.marks) < length and is_number(cells[0]):
            raise CannotJudge(f"the reply {quoted(cells[0])} is too short: {DROPPED_ZERO}")
        return reply

    def _cell(self, name: str | None) -> Any:
        return self.cells[name][self.index] if name else None


def holds_games(rows: Rows) -> bool:
    """Whether each list that the rows came from is one game."""
    if not isinstance(rows, JsonRows) or not rows.parents:
        return False
    return lists_turns(rows.table[-1]) or rows.parents[0].is_in_list


def is_number(cell: Any) -> bool:
    return written(cell).isdecimal()
