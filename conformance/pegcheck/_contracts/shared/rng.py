"""Seeded choices that are the same on every Python and platform."""

import random
from collections.abc import Callable, Iterable, Sequence
from typing import Self, TypeVar

T = TypeVar("T")


class Rng:
    """Every choice comes from `below(n)`, so Hypothesis can drive the same generators."""

    def __init__(self, below: Callable[[int], int]) -> None:
        self.below = below

    @classmethod
    def seeded(cls, seed: int, purpose: str) -> Self:
        # Of the random module, only random() is promised never to change.
        uniform = random.Random(f"{seed}/{purpose}").random
        return cls(lambda n: int(uniform() * n))

    def between(self, low: int, high: int) -> int:
        return low + self.below(high - low + 1)

    def often_small(self, low: int, high: int) -> int:
        """Anywhere in the range, but mostly near its start."""
        return self.between(low, min(high, low + self.pick((3, 7, 15, high))))

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def picks(self, items: Sequence[T], count: int) -> list[T]:
        return [items[self.below(len(items))] for _ in range(count)]

    def distinct(self, items: Iterable[T], count: int) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in range(count)]
