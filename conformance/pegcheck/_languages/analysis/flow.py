"""Which of a function's inputs it compares with each other, peg by peg.

Only such a function is called with made-up codes, so this also keeps other code from being run.
"""

from collections.abc import Iterable, Set
from dataclasses import dataclass, field

# A variable, and the members below it: ("state", ".game", '["code"]').
Reference = tuple[str, ...]
# What an expression is made from: variables, and for each whether it takes one item of it.
Sources = frozenset[tuple[Reference, bool]]
Compared = set[frozenset[Reference]]

_ROUNDS = 6  # How many assignments a value is followed through.


@dataclass
class Flow:
    """The order of the statements is ignored."""

    assignments: list[tuple[Reference, Sources]] = field(default_factory=list)
    comparisons: list[tuple[Sources, Sources]] = field(default_factory=list)
    calls: list[tuple[str, list[Sources]]] = field(default_factory=list)  # With their arguments.

    def origins(self, sources: Sources) -> Sources:
        """The sources, and all that those were made from."""
        for _ in range(_ROUNDS):
            # A member of an item, as in `peg.colour`, comes from where the item does.
            names = {name for name, _ in sources} | {name[:1] for name, _ in sources}
            grown = sources.union(
                (origin, is_item or (name, True) in sources)
                for name, made_from in self.assignments
                if name in names
                for origin, is_item in made_from
            )
            if grown == sources:
                break
            sources = grown
        return sources

    def matches_items(self) -> bool:
        """Whether it compares an item of one thing with an item of another."""
        return any(
            pairs(*({s for s in self.origins(side) if s[1]} for side in sides))
            for sides in self.comparisons
            if all(sides)
        )

    def compared(self) -> Compared:
        found: Compared = set()
        for left, right in self.comparisons:
            if left and right:
                found |= pairs(self.origins(left), self.origins(right))
        return found


def pairs(left: Set[tuple[Reference, bool]], right: Set[tuple[Reference, bool]]) -> Compared:
    return {
        frozenset((one, other))
        for one, is_item in left
        for other, other_is_item in right
        if one != other and (is_item or other_is_item)
    }


def items_of(sources: Iterable[tuple[Reference, bool]]) -> Sources:
    return frozenset((name, True) for name, _ in sources)
