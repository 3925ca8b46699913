"""The one chooser of a reading, for a function's results, a screen, a server's body or a cell.

It is told only how well each reading fits, so the same facts give the same choice on every way in.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit

T = TypeVar("T")

# A right scorer shows these faults when it is misread.
_LIKE_A_MISREADING = {"pegs-swapped", "white-includes-black", "sorted-positions"}
# Pegs have no positions, so a right game may show them in these orders.
_ORDERS_OF_PEGS = {"sorted-positions", "positions-by-secret"}


@dataclass(frozen=True)
class Fit(Generic[T]):
    """What the observations say of one reading."""

    reading: T
    has_marks: bool  # It reads a mark for each position, and not just two counts.
    named: bool  # The user, a legend, words or a standard notation say that replies mean this.
    right: bool  # The rule explains every reply.
    faults: tuple[str, ...] = ()  # The catalogued faults that do.
    mostly_right: bool = False  # The secrets are known, and too much is right for it to be chance.
    shows_positions: bool = False  # Its marks are neither in one fixed order nor shuffled.

    @property
    def explains_all(self) -> bool:
        return self.right or bool(self.faults)

    @property
    def has_plain_fault(self) -> bool:
        """Whether it has a catalogued fault that no other reading turns into the right rule."""
        return bool(self.faults) and _LIKE_A_MISREADING.isdisjoint(self.faults)

    @property
    def supports_blame(self) -> bool:
        """Whether replies that are wrong under this reading are the target's fault."""
        return self.named or self.has_plain_fault or self.mostly_right


Choice = Chosen[Fit[T]] | Ambiguous[Fit[T]] | NoFit[Fit[T]]


def choose(fits: Sequence[Fit[T]], by_position: bool = False) -> Choice[T]:
    """`fits` come likeliest first. With `by_position`, as in Wordle, marks are never pegs.

    What is chosen is right, or supports blame.
    """
    if by_position and any(fit.has_marks for fit in fits):
        fits = [fit for fit in fits if fit.has_marks]
    ranked = sorted(fits, key=_rank)
    if ranked and ranked[0].right:
        return _unless_contradicted(ranked[0], [fit for fit in ranked if not fit.right])
    # Words may stand in a reply by chance, so a reading that explains every reply comes first.
    faulty = tuple(fit for fit in ranked if fit.faults)
    for fit in faulty or ranked:
        if fit.supports_blame or (by_position and fit.faults == ("sorted-positions",)):
            return Chosen(fit)
    if faulty:
        may_be_total = "white-includes-black" in faulty[0].faults
        return Ambiguous(faulty[:1], "total") if may_be_total else Ambiguous(faulty[:2])
    return NoFit(fits[0] if fits else None)


def _unless_contradicted(right: Fit[T], wrong: Sequence[Fit[T]]) -> Choice[T]:
    """A reading that is right does not pass a reply that, as it is meant, is wrong."""
    named = [fit for fit in wrong if fit.named and not _may_be_pegs(fit, right)]
    # A reply may hold both counts and marks, of which only one is right.
    if faulty := [fit for fit in named if fit.has_plain_fault or (fit.faults and not right.named)]:
        return Chosen(faulty[0])
    if not right.has_marks and (marks := [fit for fit in wrong if _is_meant_as_marks(fit)]):
        best = next((fit for fit in marks if fit.named), marks[0])
        if best.supports_blame and not _may_be_pegs(best, right):
            return Chosen(best)
        if best.named or best.shows_positions or not right.named:
            return Ambiguous((right, best), "positions")
    rivals = [fit for fit in wrong if fit.has_plain_fault and not _may_be_pegs(fit, right)]
    rivals += [fit for fit in named if not right.named or (fit.faults and not right.has_marks)]
    return Ambiguous((right, rivals[0])) if rivals else Chosen(right)


def _is_meant_as_marks(fit: Fit[T]) -> bool:
    return fit.has_marks and (fit.named or _follows_the_codes(fit))


def _follows_the_codes(fit: Fit[T]) -> bool:
    return fit.shows_positions or fit.mostly_right or bool({*fit.faults} - {"sorted-positions"})


def _may_be_pegs(fit: Fit[T], right: Fit[T]) -> bool:
    """Whether marks in the wrong places may be the right pegs, in an order of the game's own."""
    if right.has_marks or not fit.has_marks:
        return False
    is_order_of_pegs = not (fit.named or _ORDERS_OF_PEGS.isdisjoint(fit.faults))
    return is_order_of_pegs or not _follows_the_codes(fit)


def _rank(fit: Fit[T]) -> tuple[bool, ...]:
    """Smaller is better: what fits, then what says most, then what is named."""
    says_most = fit.has_marks and (fit.right or _follows_the_codes(fit))
    return not fit.right, not fit.faults, not fit.mostly_right, not says_most, not fit.named
