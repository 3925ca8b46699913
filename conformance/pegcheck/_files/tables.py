"""Reads a table whose cells stand between commas, tabs or the like, as a stream."""

import csv
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter
from typing import Any

from pegcheck._core.errors import UsageError
from pegcheck._files.text import MAX_LINE, LineBatches

MAX_COLUMNS = 1000
_TITLE_ROWS = 30
_DELIMITERS = ("\t", ";", "|", ",")

IsHeader = Callable[[Sequence[str]], bool]


@dataclass(frozen=True)
class TextRows:
    """Some rows of a table. A column without a header has its number, from 1, as its name."""

    file: str
    table: tuple[str, ...]  # The names of the columns.
    rows: list[list[str]]
    lines: Sequence[int]
    is_pipe_table: bool = False
    lacks_line_end: bool = False  # The last row may have been cut off.

    def __len__(self) -> int:
        return len(self.rows)

    def names(self) -> Sequence[str]:
        return self.table

    def column(self, name: str) -> list[Any]:
        """A cell for each row, which is `None` where the row is too short."""
        index = self.table.index(name)
        try:
            return list(map(itemgetter(index), self.rows))
        except IndexError:
            return [row[index] if index < len(row) else None for row in self.rows]

    def place(self, index: int) -> str:
        return f"{self.file}:{self.lines[index]}"


def read_delimited(batches: LineBatches, file: str, is_header: IsHeader) -> Iterator[TextRows]:
    delimiter = _delimiter(batches.peek()[:200])
    names: tuple[str, ...] = ()
    first_line = 1
    for batch in short_lines(batches, file):
        rows, lines = _parse(batch, batches, delimiter, file, first_line)
        first_line = lines.pop()
        if not names and any(map(any, rows)):
            names, start = _header(rows, file, is_header)
            # A title keeps its place as an empty row. A record above the header stays whole.
            below = rows[start : start + _TITLE_ROWS]
            rows[:start] = (row if _is_like(row, below) else [] for row in rows[:start])
            if not all(map(str.isdecimal, names)):
                del rows[start - 1], lines[start - 1]
        while cut := _after_other_header(rows, names, is_header):  # As in two files joined.
            if cut > 1:
                yield TextRows(file, names, rows[: cut - 1], lines[: cut - 1])
            names = column_names([cell.strip() for cell in rows[cut - 1]], file)
            rows, lines = rows[cut:], lines[cut:]
        if names and rows:
            yield TextRows(file, names, rows, lines, lacks_line_end=batch[-1][-1] != "\n")


def _after_other_header(rows: list[list[str]], names: tuple[str, ...], is_header: IsHeader) -> int:
    """The index after a header that begins with one of these names, but differs. Or else 0."""
    known = {name for name in names if not name.isdecimal()}
    for index, row in enumerate(rows):
        if row and row[0] in known and is_header(row) and tuple(map(str.strip, row)) != names:
            return index + 1
    return 0


def _parse(
    batch: list[str], batches: LineBatches, delimiter: str, file: str, first_line: int
) -> tuple[list[list[str]], list[int]]:
    """The rows, and the line on which each and the next begins. An open quote takes more lines."""
    if not any('"' in line for line in batch) and max(map(len, batch)) < csv.field_size_limit():
        return list(_reader(batch, delimiter)), [*range(first_line, first_line + len(batch) + 1)]
    reader = _reader(chain(batch, iter(batches.take_line, "")), delimiter)
    rows, lines = [], [first_line]
    while reader.line_num < len(batch):
        try:
            rows.append(row := next(reader))
        except csv.Error:
            problem = f"a cell is longer than {csv.field_size_limit():,} characters"
            raise UsageError(f"{file}:{lines[-1]}: {problem}; is a quote left open?") from None
        further = delimiter.join(row).removesuffix("\n").split("\n")[1:]
        if further and all(line.count(delimiter) >= len(row) - 1 > 1 for line in further):
            raise UsageError(f"{file}:{lines[-1]}: a cell runs over whole rows; is a quote open?")
        lines.append(first_line + reader.line_num)
    return rows, lines


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Any:
    if delimiter == " ":
        lines = (line.expandtabs(1).strip() for line in lines)
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimiter(lines: list[str]) -> str:
    """The one that gives the most rows one width. Codes may hold commas, so those come last."""

    def rows_alike(delimiter: str) -> int:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            for row in _reader(lines, delimiter, strict=True):
                widths[len(row)] += len(row) > 1
        return max(widths.values(), default=0)

    best = max(_DELIMITERS, key=rows_alike)
    return best if 2 * rows_alike(best) >= rows_alike(" ") else " "


def _header(rows: list[list[str]], file: str, is_header: IsHeader) -> tuple[tuple[str, ...], int]:
    """The names of the columns, and the index of the first row under any title and header."""
    top = [[cell.strip() for cell in row] for row in rows[:200]]
    width = max(map(len, top))  # A row may have more cells than the header.
    for index, row in enumerate(top[:_TITLE_ROWS]):
        if is_header(row):
            return column_names(row + [""] * (width - len(row)), file), index + 1
    filled = [sum(map(bool, row)) for row in top]
    usual = Counter(filter(None, filled)).most_common(1)
    fewest = min(3, usual[0][0]) if usual else 0
    start = next((index for index, count in enumerate(filled) if count >= fewest), 0)
    if _differs(top[start], [row for row in top[start + 1 :] if any(row)]):
        return column_names(top[start], file), start + 1
    return column_names([""] * width, file), start


def _is_like(row: list[str], below: list[list[str]]) -> bool:
    """Whether two cells of a row have the shape of their columns, as in a record."""
    shapes = {(index, _shape(cell)) for other in below for index, cell in enumerate(other) if cell}
    return sum((index, _shape(cell)) in shapes for index, cell in enumerate(row)) > 1


def _differs(row: list[str], below: list[list[str]]) -> bool:
    """Whether a row is words that are unlike most of the columns under them."""
    unlike = alike = 0
    for index, cell in enumerate(row):
        shapes = {_shape(other[index]) for other in below if index < len(other)}
        if cell and shapes:
            unlike += _shape(cell) not in shapes
            alike += _shape(cell) in shapes
    return unlike > alike and not any(cell.isdecimal() for cell in row)


def _shape(cell: str) -> tuple[int, bool]:
    return len(cell), any(map(str.isalpha, cell))


def column_names(cells: Sequence[str], file: str) -> tuple[str, ...]:
    """A column without a name is called by its number. A name that is taken gets a `'`."""
    if len(cells) > MAX_COLUMNS:
        raise UsageError(f"{file} has a table of more than {MAX_COLUMNS:,} columns")
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = cell if cell and not cell.isdecimal() else str(number)
        while name in names:
            name += "'"
        names[name] = None
    return tuple(names)


def short_lines(batches: LineBatches, file: str) -> Iterator[list[str]]:
    while batch := batches.take():
        if max(map(len, batch)) == MAX_LINE:
            raise UsageError(f"{file} has a line that is longer than 1 MiB")
        yield batch
