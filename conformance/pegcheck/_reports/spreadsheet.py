"""Writes CSV whose text stays text when a spreadsheet opens it."""

import csv
import re
from collections.abc import Callable, Iterable
from typing import TextIO

from pegcheck._core.text import safe

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel does not read the file as UTF-8.

# A spreadsheet that splits at semicolons starts a cell after each one.
_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[=+\-@\uff1d\uff0b\uff0d\uff20])")
# What a spreadsheet would show in another form: 0012, a very long number, 1/2, 1e5, true.
_CONVERTED = re.compile(
    r"0\d+|\d{12,}|\d+([-/:.,e]\d+)+|\d+ \d+/\d+|\(\d+\)|\d+%|true|false", re.IGNORECASE
)


def writer(stream: TextIO, marked: bool = True) -> Callable[[Iterable[object]], None]:
    """A function that writes one row. With `marked`, the byte-order mark comes first."""
    if marked:
        stream.write(BYTE_ORDER_MARK)
    rows = csv.writer(stream, lineterminator="\n")

    def write_row(cells: Iterable[object]) -> None:
        rows.writerow(_as_text(cell) if isinstance(cell, str) else cell for cell in cells)

    return write_row


def _as_text(cell: str) -> str:
    """An apostrophe in front is how spreadsheets mark text."""
    cell = safe(cell)
    return f"'{cell}" if _CONVERTED.fullmatch(cell.strip()) else _FORMULA.sub(r"\1'", cell)
