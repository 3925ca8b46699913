"""Lines text up in columns, for the reports that use a fixed-width font."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from click import style, unstyle

from pegcheck._core.text import plural
from pegcheck._reports.rows import Block, ReportRow, blocks

_WIDTH, _MARGIN = 100, 12
_BLOCKS_SHOWN = 7


def width_of(text: str) -> int:
    """The columns that it takes on a terminal, where an emoji takes two."""
    text = unstyle(text)
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _right(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text


def _left(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def aligned(lines: Iterable[Sequence[str]], right_from: int | None = None) -> Iterator[str]:
    """Columns are aligned left; those from `right_from` on, right."""
    lines = list(lines)
    widths = [max(map(width_of, column)) for column in zip_longest(*lines, fillvalue="")]
    for line in lines:
        cells = (
            (_left if right_from is None or index < right_from else _right)(cell, widths[index])
            for index, cell in enumerate(line)
        )
        yield f"  {'  '.join(cells)}".rstrip()


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH - _MARGIN, break_on_hyphens=False, break_long_words=False)


def labelled(label: str, lines: Iterable[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield " " * _MARGIN + line if index else f"  {style(f'{label:9} ', dim=True)}{line}"


def board(shown: Sequence[ReportRow]) -> Iterator[str]:
    """Rows with their cells in columns. Of a very long code, the pieces that differ come first."""
    # Digits for marks would only repeat a reply that is there in the target's own notation.
    shown = [ReportRow(row.label, row.text) if row.spelt else row for row in shown]
    width = max((width_of(cell) for row in shown for cell in row.cells), default=1)
    fitting = max(1, (_WIDTH - _MARGIN + 1) // (width + 1))
    pieces = blocks(shown, next((size for size in (32, 25, 10) if size <= fitting), fitting))
    ranked = sorted(pieces, key=lambda b: (bool(b.positions), not any(r.wrong for r in b.rows)))
    for block in pieces:
        if block in ranked[:_BLOCKS_SHOWN]:
            if len(pieces) > 1 and block.positions:
                yield from labelled("position", [f"{block.positions[0]} to {block.positions[-1]}"])
            yield from _block(block, width)
    if left_out := sum(len(block.positions) for block in ranked[_BLOCKS_SHOWN:]):
        yield from labelled("left out", [plural(left_out, "position")])


def _block(block: Block, width: int) -> Iterator[str]:
    for row in block.rows:
        if not row.cells:
            yield from labelled(row.label, wrapped(row.text) or [""])
            continue
        cells = [_right(cell, width) for cell in row.cells]
        cells += [" " * width] * (len(block.positions) - len(cells))
        shown = (
            style(c, fg="red", bold=True) if i in row.wrong else c for i, c in enumerate(cells)
        )
        lines = [f"{' '.join(shown)}  {row.text}".rstrip()]
        if row.wrong:
            carets = (_right("^" if i in row.wrong else "", width) for i in range(len(cells)))
            lines.append(style(" ".join(carets).rstrip(), fg="red"))
        yield from labelled(row.label, lines)
