"""Groups boards into bands of length and of symbol count, for the map of failures."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable

from pegcheck._core.profile import Span
from pegcheck._core.run import Cell

BANDS = (1, 2, 3, 4, 5, 6, 8, 10, 16, 32, 64, 128)


def banded(cells: Iterable[Cell]) -> tuple[Cell, ...]:
    cases: Counter[Span] = Counter()
    failed: Counter[Span] = Counter()
    for cell in cells:
        band = (_band(cell.length), _band(cell.symbols))
        cases[band] += cell.cases
        failed[band] += cell.failed
    return tuple(Cell(*band, count, failed[band]) for band, count in sorted(cases.items()) if count)


def _band(value: int) -> int:
    return BANDS[min(bisect_left(BANDS, value), len(BANDS) - 1)]
