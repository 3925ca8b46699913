"""The boundary suite of `feedback`: cases aimed at masks, tables, counters, sentinels and caches.

Most are a small core of (secret, guess) columns in a code whose other pegs are exact, since
exact pegs change no other mark.
"""

from collections.abc import Iterator, Mapping
from itertools import chain, count, islice, permutations, product

from pegcheck._contracts.base import nearest, within
from pegcheck._contracts.feedback.suites import document_of, fitted, lengths
from pegcheck._contracts.shared.pairs import Pair
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Document
from pegcheck._core.profile import Profile

PairsByPosition = Mapping[int, tuple[int, int]]

_POWERS = (8, 16, 32, 64, 128)
_PAIR_CASES = 400  # The most cases spent on setting every two symbols against each other.
_STALE_COUNT_CASES = 520  # Enough for an 8-bit counter of calls to wrap twice.
_USUAL_BOARDS = list(product(range(4, 11), (*range(3, 13), 16, 26)))
# Pairs that expose every fault of version 1: one at length 5, and two together at length 4.
_EXPOSING_PAIR = ([1, 1, 0, 1, 0], [0, 0, 2, 1, 0])
_SHORT_EXPOSING_PAIRS = [([0, 0, 0, 0], [0, 0, 0, 1]), ([1, 0, 2, 2], [2, 2, 2, 0])]


def boundary(profile: Profile) -> Iterator[Document]:
    plan = BoundaryPlan(profile)
    pairs = chain(
        plan.lengths(),
        plan.positions(),
        plan.runs(),
        plan.without_exact_pegs(),
        plan.symbol_pairs(),
        plan.stale_counts(),
    )
    yield from (fitted(pair, profile) for pair in pairs)
    yield from plan.cache_collisions()
    yield from plan.symbols()
    yield from plan.symbol_counts()
    yield from plan.special_paths()


def added_in_version_2(profile: Profile) -> Iterator[Document]:
    """For each length and usual board, pairs that expose the faults which version 1 lacked."""
    boards = [(length, nearest(4, profile.symbols)) for length in lengths(profile)]
    for length, symbols in boards + _USUAL_BOARDS:
        pairs = [([0, 0, 1, 1, 2, 2], [0, 0, 2, 2, 1, 1])]
        if length < 6:
            pairs = [([0, 0, 1, 1], [1, 1, 0, 0]), ([0, 0, 1, 2], [0, 0, 2, 1])]
        for secret, guess in pairs if length >= 4 and symbols >= 3 else ():
            ending = [0] * (length - len(secret))
            yield document_of(secret + ending, guess + ending, symbols)


def _cores(a: int, b: int, c: int) -> Iterator[list[tuple[int, int]]]:
    """A few (secret, guess) columns for each thing that can happen to the symbol `a`."""
    yield [(a, a)]  # Exact.
    yield [(b, a)]  # Absent.
    yield [(a, b)]  # Never guessed.
    yield [(a, b), (b, a)]  # Misplaced.
    yield [(b, b), (c, a)]  # A used secret peg must not look like it,
    yield [(b, c), (c, b), (b, a)]
    yield [(b, b), (a, c)]  # nor a used guess peg.
    yield [(b, c), (c, b), (a, b)]
    yield [(b, a), (a, a)]  # An exact copy is reserved,
    yield [(a, a), (a, b)]  # and not counted again.
    yield [(b, a), (b, a), (a, b)]  # One copy serves one peg,
    yield [(b, a), (b, a), (a, b), (a, b)]  # and two serve two.


class BoundaryPlan:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.span = (lengths(profile)[0], lengths(profile)[-1])
        self.longest = self.span[1]
        self.top = profile.symbols[1] - 1

    def embed(self, length: int, core: PairsByPosition, filler: int = 0) -> Pair:
        fill = [filler] * length
        if self.profile.repeats != "both":
            used = set(chain.from_iterable(core.values()))
            spare = (symbol for symbol in count() if symbol not in used)
            fill = [0 if position in core else next(spare) for position in range(length)]
        secret, guess = fill, fill.copy()
        for position, (s, g) in core.items():
            secret[position], guess[position] = s, g
        return secret, guess

    def placed(self, core: list[tuple[int, int]], filler: int = 0) -> Iterator[Document]:
        """The core in the shortest code that holds it, if the profile has one."""
        if len(core) <= self.longest:
            pair = self.embed(nearest(len(core), self.span), dict(enumerate(core)), filler)
            yield fitted(pair, self.profile)

    def roles(self, a: int) -> Iterator[Document]:
        b, c = [s for s in range(3) if s != a and s <= self.top][:2] + [a, a][self.top :]
        for core in _cores(a, b, c):
            yield from self.placed(core, b)

    def around(self, length: int, p: int, q: int) -> Iterator[Pair]:
        """Pairs in which position `p` is absent, misplaced or exact, matched with position `q`."""
        filler = min(2, self.top)
        yield self.embed(length, {p: (0, 1)}, filler)
        if p != q:
            yield self.embed(length, {p: (0, 1), q: (1, 0)}, filler)
            yield self.embed(length, {p: (1, 1), q: (0, 1)}, filler)
            yield self.embed(length, {p: (1, 1), q: (1, 0)}, filler)

    def lengths(self) -> Iterator[Pair]:
        for length in within(self.span):
            cycle = [position % (self.top + 1) for position in range(length)]
            yield cycle, cycle
            yield cycle, cycle[1:] + cycle[:1]
            yield [0] * length, [1] * length
            yield from self.around(length, length - 1, 0)

    def positions(self) -> Iterator[Pair]:
        length = self.longest
        for p in range(length):
            # The partner is far away, and not where a mask of 32 or 64 bits would put it.
            yield from islice(self.around(length, p, length - 1 - p), 3)
            yield self.embed(length, {p: (0, 1), p - 1 if p else length - 1: (1, 0)})
            # Alone among absent pegs, so that it is the only bit that a mask holds.
            yield [0] * length, [1] * p + [0] + [1] * (length - p - 1)

    def runs(self) -> Iterator[Pair]:
        length, last = self.longest, self.longest - 1
        for a, b in ((0, 1), (1, 0), (self.top, 0), (0, self.top)):
            yield from (([a] * length, [a] * length), ([a] * length, [b] * length))
            yield from (([a] * length, [b] + [a] * last), ([a] * last + [b], [a] * length))
            yield from (([a] * length, [b] * last + [a]), ([a] + [b] * last, [a] * length))
            for run in sorted({power + step for power in (2, 4, *_POWERS) for step in (-1, 0, 1)}):
                for size in {run + 1, 2 * run, length}:
                    if run < size and self.span[0] <= size <= length:
                        rest = size - run
                        yield [a] * run + [b] * rest, [b] * run + [a] * rest
                        yield [a] * run + [b] * rest, [b] * rest + [a] * run

    def without_exact_pegs(self) -> Iterator[Pair]:
        """No exact peg, so that a list of the unmatched pegs is as long as it can be."""
        rest = self.longest - 1
        for (a, b), (s, g) in product(((1, 2), (2, 1)), permutations(range(4), 2)):
            yield [a] * rest + [s], [b] * rest + [g]  # One odd peg, first or last once sorted.
        rng = Rng.seeded(0, "scrambles")
        for pool in sorted({min(size, self.top + 1) for size in (3, 8, 32, 100)}) * 12:
            secret = rng.picks(range(pool), self.longest)
            yield secret, [(symbol + 1 + rng.below(pool - 1)) % pool for symbol in secret]

    def symbol_pairs(self) -> Iterator[Pair]:
        """Every two symbols at one position, and in different codes, in case they are confused."""
        symbols = range(self.top + 1)
        size = min(self.longest, len(symbols))
        shifts = [(shift, start) for shift in symbols[1:] for start in symbols[::size]]
        for shift, start in shifts[:: len(shifts) // _PAIR_CASES + 1]:
            secret = [(start + i) % len(symbols) for i in range(nearest(size, self.span))]
            yield secret, [(symbol + shift) % len(symbols) for symbol in secret]
        for bit in range(self.top.bit_length()):
            ones, zeros = ([s for s in symbols if (s >> bit & 1) == side] for side in (1, 0))
            for start in range(0, len(zeros), self.longest):
                indexes = range(start, start + nearest(len(zeros), self.span))
                secret, guess = ([half[i % len(half)] for i in indexes] for half in (ones, zeros))
                yield from ((secret, guess), (guess, secret))

    def stale_counts(self) -> Iterator[Pair]:
        """Each guess has only symbols that the secret before left over, so any stale count shows.

        Long codes leave so much over that they need no such help.
        """
        rng = Rng.seeded(0, "echoes")
        halves = [range(side, self.top + 1, 2)[:4] for side in (0, 1)]
        for _ in range(_STALE_COUNT_CASES if self.top and self.longest <= 8 else 0):
            yield rng.picks(halves[0], self.longest), rng.picks(halves[1], self.longest)
            halves.reverse()

    def cache_collisions(self) -> Iterator[Document]:
        """Inputs in a row that a careless cache key, or codes joined as digits, would confuse."""
        cores = [
            [(1, 1), (11, 11)],
            [(1, 11), (11, 1)],
            [(11, 1), (1, 11)],
            [(1, 12), (23, 3)],
            [(12, 12), (3, 3)],
            [(1, 10), (10, 0)],
            [(2, 10), (10, 9), (9, 2)],
            [(0, 0), (31, 31)],  # These two have equal hashes in Java,
            [(0, 1), (31, 0)],
            [(0, 0), (10, 10)],  # and these in base ten.
            [(0, 1), (10, 0)],
        ]
        for core in cores:
            yield from self.placed(core)
        for last in ((0, 0), (0, 1), (1, 1), (1, 0)):
            yield fitted(self.embed(self.longest, {self.longest - 1: last}), self.profile)

    def symbols(self) -> Iterator[Document]:
        for a in range(self.top + 1):
            yield from self.roles(a)
            # Again with the most symbols, in case a table is sized by symbolCount.
            for document in self.placed([(a, int(not a)), (int(not a), a)]):
                yield document | {"symbolCount": max(self.top + 1, document["symbolCount"])}

    def symbol_counts(self) -> Iterator[Document]:
        for symbols in within(self.profile.symbols):
            for length in {self.span[0], nearest(symbols, self.span)}:
                secret = [position % symbols for position in range(length)]
                yield document_of(secret, secret[::-1], symbols)

    def special_paths(self) -> Iterator[Document]:
        """Every known fault again, in case a length, a symbolCount or a board has its own code."""
        boards = [(length, nearest(4, self.profile.symbols)) for length in within(self.span)]
        boards += [(nearest(5, self.span), symbols) for symbols in within(self.profile.symbols)]
        for length, symbols in boards + _USUAL_BOARDS:
            if length == 4 and symbols >= 3:
                yield from (document_of(*pair, symbols) for pair in _SHORT_EXPOSING_PAIRS)
            elif length > 4 and symbols >= 3:
                fill = [min(3, symbols - 1)] * (length - 5)
                secret, guess = (code[:2] + fill + code[2:] for code in _EXPOSING_PAIR)
                yield document_of(secret, guess, symbols)
