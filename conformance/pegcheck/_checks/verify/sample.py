"""Rows to learn from, and quick tests that spare the slow search for a notation."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pegcheck._checks.verify.codes import is_blank
from pegcheck._notation.result import Result
from pegcheck_oracle import Feedback, feedback

_LONGEST_REPLY = 300


@dataclass(frozen=True)
class Sample:
    """Rows whose codes can be read. Without secrets, `secrets` is empty."""

    cells: Mapping[str, Sequence[Any]]
    secrets: Sequence[bytes]
    guesses: Sequence[bytes]
    stated_result: Result | None = None
    stated_response: str | None = None

    @cached_property
    def _right(self) -> list[Feedback]:
        return list(map(feedback, self.secrets, self.guesses))

    @property
    def may_be_play(self) -> bool:
        """Whether two columns without telling names share symbols, as secrets and guesses do."""
        with_pegs = sum(any(right[:2]) for right in self._right)
        return with_pegs > 0 and 5 * with_pegs >= len(self._right)

    def may_hold_counts(self, name: str) -> bool:
        """Rows with one right answer must mostly have one cell."""
        return _mostly_decides((tuple(right.marks), cell) for right, cell in self._rows(name))

    def may_hold_replies(self, name: str) -> bool:
        """Also, the cells must be short, and rows with one cell must mostly have one answer."""
        long = sum(len(repr(cell)) > _LONGEST_REPLY for cell in self.cells[name])
        rows = self._rows(name)
        return (
            2 * long <= len(self.guesses)
            and self.may_hold_counts(name)
            and _mostly_decides((cell, right[:2]) for right, cell in rows)
            and (len({cell for _, cell in rows}) > 1 or len({right[:2] for right, _ in rows}) < 3)
        )

    def _rows(self, name: str) -> list[tuple[Feedback, str]]:
        rows = zip(self._right, self.cells[name], strict=False)
        return [(right, repr(cell).lower()) for right, cell in rows if not is_blank(cell)]


def _mostly_decides(pairs: Iterable[tuple[Hashable, Hashable]]) -> bool:
    """Whether pairs with the same first item have the same second one, half the time."""
    groups: defaultdict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    for first, second in pairs:
        groups[first][second] += 1
    alike = sum(max(seconds.values()) - 1 for seconds in groups.values())
    return 2 * alike >= sum(seconds.total() - 1 for seconds in groups.values()) - 1
