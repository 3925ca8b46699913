"""A solver's games, summed up as figures and tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import log

import numpy as np

from pegcheck._contracts.shared.boards import CLASSIC
from pegcheck._core.run import Games, Table
from pegcheck._core.text import board_name, clip
from pegcheck_oracle._board import Board
from pegcheck_oracle._kernel import all_codes, replies_to

# Total and worst case on the classic board: Knuth 1977 and Kooi 2005. For `any`, the best total
# that is possible: Koyama and Lai 1993.
PUBLISHED = {
    "any": "5625 at best",
    "simple": "7471, worst 9",
    "worst-case": "5801, worst 5",
    "expected-size": "5696, worst 6",
    "most-parts": "5668, worst 6",
    "entropy": "5722, worst 6",
}
_LEGEND = {
    "total": "The guesses of all games together. With a game not won, there is no total or mean.",
    "floor": "log(codes) / log(different replies): roughly how few guesses could find a secret.",
    "published": "The total and the longest game in the literature, for this strategy on 4x6.",
}
_GUESSES_SHOWN = 6


@dataclass
class Match:
    """The games of one strategy on one board."""

    board: Board
    strategy: str
    played: int
    limit: int  # The guesses that `any` may take.
    wins: Counter[int] = field(default_factory=Counter)
    lost: int = 0
    first_lost: tuple[str, ...] = ()  # As `lost_game` tells it.

    def games(self) -> Games:
        worst = max(self.wins, default=0)
        total = sum(guesses * count for guesses, count in self.wins.items())
        distribution = tuple(self.wins[guesses] for guesses in range(1, worst + 1))
        return Games(*self.board, self.strategy, self.played, total, worst, distribution, self.lost)


def tables(matches: Sequence[Match]) -> Iterator[Table]:
    yield Table(
        "Games",
        ("board", "strategy", "won", "total", "worst", "mean", "floor", "published"),
        tuple(map(_row, matches)),
        tuple(match.games().distribution for match in matches),
        lost=tuple(match.lost for match in matches) if any(m.lost for m in matches) else (),
        legend=_LEGEND,
    )
    if rows := tuple((*_name(m), f"{m.lost}/{m.played}", *m.first_lost) for m in matches if m.lost):
        columns = ("board", "strategy", "lost", "secret", "guesses", "ending")
        yield Table("Lost games, with an example of each", columns, rows)


def _name(match: Match) -> tuple[str, str]:
    return board_name(match.board), match.strategy


def _row(match: Match) -> tuple[str, ...]:
    games, won = match.games(), match.wins.total()
    figures = ("-", "-", "-")  # Those of only the games won would beat the published ones.
    if won == games.played:
        figures = (str(games.total_guesses), str(games.worst), f"{games.total_guesses / won:.3f}")
    floor = f"{information_floor(match.board):.1f}"
    published = PUBLISHED[match.strategy] if match.board == CLASSIC else ""
    return *_name(match), f"{won}/{games.played}", *figures, floor, published


def lost_game(secret: list[int], guesses: Sequence[Sequence[int]], ending: str) -> tuple[str, ...]:
    def spell(code: Sequence[int]) -> str:
        digits = len(code) == len(secret) and all(0 <= symbol < 10 for symbol in code)
        return "".join(map(str, code)) if digits else clip(str(list(code)).replace(" ", ""), 40)

    shown = list(map(spell, guesses))
    if len(shown) > _GUESSES_SHOWN:
        shown[_GUESSES_SHOWN - 3 : -2] = ["..."]
    return spell(secret), " ".join(shown), ending


def distinct_replies(board: Board) -> int:
    """Up to renaming and reordering, a guess is a partition of its length: try one of each."""
    guesses = [
        [symbol for symbol, copies in enumerate(counts) for _ in range(copies)]
        for counts in _integer_partitions(board.length, board.length if board.repetition else 1)
        if len(counts) <= board.symbols
    ]
    counts = (np.bincount(replies_to(guess, all_codes(board))) for guess in guesses)
    return len({key for count in counts for key in np.flatnonzero(count)})


@cache
def information_floor(board: Board) -> float:
    return log(board.size) / log(distinct_replies(board)) if board.size > 1 else 0.0


def _integer_partitions(total: int, largest: int) -> Iterator[list[int]]:
    if not total:
        yield []
    for first in range(min(total, largest), 0, -1):
        yield from ([first, *rest] for rest in _integer_partitions(total - first, first))
