"""Works out the boards and the map that the page draws."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from pegcheck._contracts import contract_named
from pegcheck._core.bands import BANDS, banded
from pegcheck._core.profile import Span
from pegcheck._core.run import Cell, Finding, Run
from pegcheck._reports.rows import blocks, rejection, rows

_LONGEST_WHOLE, _PIECE, _PIECE_OF_WORDS = 12, 8, 4
# The style sheet has a class for each of these colours. The first ten go to the digits.
_HUES = (
    *("blue", "yellow", "green", "pink", "purple", "orange", "cyan", "lime", "magenta", "brown"),
    *("red", "white", "black", "grey"),
)
_DIGITS = 10
_NAMED = {hue: hue for hue in _HUES} | {"gray": "grey", "violet": "purple"}
_INITIALS = {hue[0]: hue for hue in reversed(_HUES)} | {"p": "purple", "k": "black"}


class DrawnBoard:
    def __init__(self, finding: Finding) -> None:
        shown = rows(finding)
        length = max((len(row.cells) for row in shown), default=0)
        widest = max((len(cell) for row in shown for cell in row.cells), default=0)
        self.word_width = widest if widest > 2 else 0  # Wider symbols fit no round peg.
        self.long = length > _LONGEST_WHOLE  # Then the codes are cut into pieces.
        piece = _PIECE_OF_WORDS if self.word_width else _PIECE
        self.blocks = blocks(shown, piece if self.long else length)
        self.marks = any(row.marks for row in shown)
        symbols = dict.fromkeys(cell for row in shown if not row.marks for cell in row.cells)
        self.hues = _hues(list(symbols), self.marks)


def _hues(symbols: Sequence[str], marks: bool) -> dict[str, str]:
    """A peg called red or R is red, if every symbol is the name or the initial of a colour."""
    names = [symbol.strip('"').lower() for symbol in symbols]
    for known in (_NAMED, _INITIALS):
        if all(name in known for name in names):
            return {symbol: known[name] for symbol, name in zip(symbols, names, strict=True)}
    if marks and all(len(name) == 1 and name.isalpha() for name in names):
        return dict.fromkeys(symbols, "white")  # In Wordle, a green letter would be a mark.
    if any(name in _NAMED for name in names):  # Any colour of ours might contradict a name.
        return {s: _NAMED.get(name, "grey") for s, name in zip(symbols, names, strict=True)}
    return {
        symbol: _HUES[int(symbol[-1]) if symbol.isdecimal() else index % _DIGITS]
        for index, symbol in enumerate(symbols)
    }


class FailureMap:
    """The cells by their two bands, and a label for each band that has any."""

    def __init__(self, run: Run) -> None:
        self.cells = {(cell.length, cell.symbols): cell for cell in banded(run.cells)}
        # An example that was shrunk is no case, and may lie in a cell where no case failed.
        self.examples = {(cell.length, cell.symbols) for cell in banded(_example_cells(run))}
        used = {*self.cells, *self.examples}
        self.lengths, self.symbols = (
            {band: _label(band, span) for band in sorted({key[axis] for key in used})}
            for axis, span in enumerate((run.profile.length, run.profile.symbols))
        )


def _example_cells(run: Run) -> Iterator[Cell]:
    for finding in run.findings:
        with suppress(KeyError, TypeError):  # A run file may hold any input.
            length, symbols = contract_named(run.contract).shape(finding.input)
            if type(length) is int and type(symbols) is int and not rejection(finding):
                yield Cell(length, symbols, cases=1, failed=1)


def _label(band: int, span: Span) -> str:
    """The part of a band that lies inside the profile."""
    low = max([0, *(edge for edge in BANDS if edge < band)]) + 1
    low, high = (min(max(end, low), band) for end in span)
    return str(high) if low >= high else f"{low}\N{EN DASH}{high}"


def share_passed(run: Run, suite: str) -> int:
    """In per cent. A solver is measured by its games: most moves of a lost one are legal."""
    if suite == "games" and (lost := sum(games.lost for games in run.games)):
        played = sum(games.played for games in run.games)
        return percent(max(played - lost, 0), played)
    return percent(run.suites[suite].passed, run.suites[suite].cases)


def percent(part: int, whole: int) -> int:
    """Rounded, but 0 only for none and 100 only for all."""
    if not part:
        return 0
    return 100 if part >= whole else min(99, max(1, round(100 * part / whole)))
