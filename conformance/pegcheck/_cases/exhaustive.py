"""The pairs of an exhaustive run, and a shard's share of them."""

from collections.abc import Iterator

from pegcheck._config.selection import Proof
from pegcheck._contracts.feedback.grids import Grid, of_boards, of_patterns
from pegcheck._core.errors import UsageError
from pegcheck._core.profile import Profile

MAX_PAIRS = 10**10


def plan(profile: Profile, proof: Proof) -> list[tuple[Grid, range]]:
    """The shard's share of each grid. Shards are disjoint, and together they cover all."""
    grids = of_patterns(profile) if proof.by_pattern else of_boards(profile)
    total, (index, count) = sum(grid.size for grid in grids), proof.shard
    if total > MAX_PAIRS * count:
        pairs = f"{total:,}" if total < 10**18 else f"over 10^{len(str(total)) - 1}"
        shards = -(-total // MAX_PAIRS)
        split = f"split it with --shard K/{shards}, " if shards <= 1000 else ""
        raise UsageError(
            f"that is {pairs} pairs, and a shard takes at most {MAX_PAIRS:,}: {split}choose a"
            " smaller board, or prove its patterns with --suite patterns --exhaustive --length N"
        )
    start, stop = total * (index - 1) // count, total * index // count
    shares = []
    for grid in grids:
        if span := range(max(0, start), min(grid.size, stop)):
            shares.append((grid, span))
        start, stop = start - grid.size, stop - grid.size
    return shares


def pieces(span: range, size: int) -> Iterator[range]:
    return (span[start : start + size] for start in range(0, len(span), size))
