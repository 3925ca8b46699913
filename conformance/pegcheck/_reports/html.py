"""One page that needs no script and fetches nothing."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from pegcheck._core.bands import BANDS, banded
from pegcheck._core.profile import Span
from pegcheck._core.run import Cell, Finding, Run
from pegcheck._core.text import safe
from pegcheck._reports import wording
from pegcheck._reports.rows import Block, blocks, prominent, rows

_HUES = 10  # As many as the style sheet has.
_ONE_PIECE, _PIECE, _PIECE_OF_WORDS = 10, 8, 4


@dataclass(frozen=True)
class _Board:
    layout: str  # "short", "long", or "words" where the cells are too wide for pegs.
    blocks: list[Block]
    hues: dict[str, int]
    marks: bool


@dataclass(frozen=True)
class _Map:
    """The bands that have cases, each with its label, and the cells by their two bands."""

    lengths: dict[int, str]
    symbols: dict[int, str]
    cells: dict[Span, Cell]


def render(runs: Sequence[Run]) -> str:
    sheet = files("pegcheck._reports").joinpath("page", "style.css").read_text(encoding="utf-8")
    return _page().render(
        runs=runs,
        sheet=sheet,
        digest=b64encode(sha256(sheet.encode()).digest()).decode(),
        suites=list(dict.fromkeys(name for run in runs for name in run.suites)),
        causes=_causes(runs),
    )


@cache
def _page() -> Template:
    environment = Environment(
        loader=PackageLoader("pegcheck._reports", "page"),
        autoescape=True,
        finalize=_visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        wording=wording, board_of=_board, map_of=_map, percent=_percent, prominent=prominent
    )
    return environment.get_template("page.html.jinja")


def _visible(value: Any) -> Any:
    """Escaping leaves control characters alone. Our own markup is a subclass of `str`."""
    return safe(value, keep="\n") if type(value) is str else value


def _board(finding: Finding) -> _Board:
    shown = rows(finding)
    length = max((len(row.cells) for row in shown), default=0)
    symbols = dict.fromkeys(cell for row in shown if not row.marks for cell in row.cells)
    if any(len(cell) > 3 or '"' in cell for row in shown for cell in row.cells):
        layout, size = "words", _PIECE_OF_WORDS
    else:
        layout, size = ("short", length) if length <= _ONE_PIECE else ("long", _PIECE)
    hues = {cell: (int(cell) if cell.isdigit() else i) % _HUES for i, cell in enumerate(symbols)}
    return _Board(layout, blocks(shown, size), hues, any(row.marks for row in shown))


def _map(run: Run) -> _Map:
    cells = {(cell.length, cell.symbols): cell for cell in banded(run.cells)}
    lengths, symbols = (
        {band: _label(band, span) for band in sorted({key[axis] for key in cells})}
        for axis, span in enumerate((run.profile.length, run.profile.symbols))
    )
    return _Map(lengths, symbols, cells)


def _label(band: int, span: Span) -> str:
    """The part of a band that lies inside the profile."""
    low = max([0, *(edge for edge in BANDS if edge < band)]) + 1
    low, high = (min(max(end, low), band) for end in span)
    return str(high) if low >= high else f"{low}\N{EN DASH}{high}"


def _percent(part: int, whole: int) -> int:
    """Rounded, but 0 only for none and 100 only for all."""
    if not part or part >= whole:
        return 100 if part else 0
    return min(99, max(1, round(100 * part / whole)))


def _causes(runs: Sequence[Run]) -> dict[tuple[str, str], list[int]]:
    """For each kind and cause of failure, the cases that each target lost to it."""
    causes: dict[tuple[str, str], list[int]] = {}
    for index, run in enumerate(runs):
        for finding in run.findings:
            key = finding.kind, wording.culprit(finding)
            causes.setdefault(key, [0] * len(runs))[index] += finding.count
    return causes
