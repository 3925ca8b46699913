"""What all the failures of a finding share, and most passes do not."""

from collections.abc import Iterator, Sequence

from pegcheck._contracts.base import Measures

_FEWEST_FAILURES = 3
_CHANCE = 1e-3  # A trait is told only if failures picked at random would share it more rarely.
_UNBOUNDED = 10**9
_SMALL = 5  # "N and below" is said only up to here, since most cases are small anyway.


class Traits:
    def __init__(self) -> None:
        self.count = 0
        self._ranges: dict[str, tuple[int, int]] = {}

    def add(self, measures: Measures, times: int = 1) -> None:
        if not self.count:
            self._ranges = {phrase: (value, value) for phrase, value in measures.items()}
        self.count += times
        for phrase, (low, high) in list(self._ranges.items()):
            value = measures.get(phrase)
            if value is None:
                del self._ranges[phrase]
            elif not low <= value <= high:
                self._ranges[phrase] = (min(low, value), max(high, value))

    def all_have(self, measure: str) -> bool:
        return measure in self._ranges

    def shared(self, passes: Sequence[Measures]) -> tuple[str, ...]:
        """Up to two phrases, each the one that sets the failures apart from the most passes."""
        phrases: list[str] = []
        while passes and self._ranges and self.count >= _FEWEST_FAILURES and len(phrases) < 2:
            options = [
                (words, [m for m in passes if low <= m.get(phrase, -1) <= high])
                for words, phrase, low, high in self._conditions()
            ]
            words, left = min(options, key=lambda option: len(option[1]))
            share = len(left) / len(passes)
            if share > 0.95 or (phrases and share > 0.5) or share**self.count > _CHANCE:
                break
            phrases.append(f"only {words}")
            passes = left
        return tuple(phrases)

    def _conditions(self) -> Iterator[tuple[str, str, int, int]]:
        for phrase, (low, high) in self._ranges.items():
            if low == high:
                yield phrase.format(low), phrase, low, high
            else:
                yield f"{phrase.format(low)} and above", phrase, low, _UNBOUNDED
                if high <= _SMALL:
                    yield f"{phrase.format(high)} and below", phrase, 0, high
