"""A solver's games, summed up as figures and tables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import log

import numpy as np

from pegcheck._contracts.shared.boards import CLASSIC, board_name
from pegcheck._core.run import Games, Table
from pegcheck._core.text import clip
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


@dataclass(frozen=True)
class LostGame:
    secret: Sequence[int]
    guesses: Sequence[Sequence[int]]
    ending: str


@dataclass
class Match:
    """The games of one strategy on one board."""

    board: Board
    strategy: str
    played: int
    limit: int  # The guesses that `any` may take.
    wins: Counter[int] = field(default_factory=Counter)
    lost: int = 0
    first_lost: LostGame | None = None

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
    if rows := tuple(_lost_row(match, match.first_lost) for match in matches if match.first_lost):
        columns = ("board", "strategy", "lost", "secret", "guesses", "ending")
        yield Table("Lost games, with an example of each", columns, rows)


def _row(match: Match) -> tuple[str, ...]:
    """Figures for only the games that were won would look better than the published ones."""
    games, won = match.games(), match.wins.total()
    total, worst = games.total_guesses, games.worst
    return (
        board_name(match.board),
        match.strategy,
        f"{won}/{games.played}",
        *(
            (str(total), str(worst), f"{total / won:.3f}")
            if won == games.played
            else ("-", "-", "-")
        ),
        f"{information_floor(match.board):.1f}",
        PUBLISHED[match.strategy] if match.board == CLASSIC else "",
    )


def _lost_row(match: Match, game: LostGame) -> tuple[str, ...]:
    guesses = [_spell(match.board, guess) for guess in game.guesses]
    if len(guesses) > _GUESSES_SHOWN:
        guesses[_GUESSES_SHOWN - 3 : -2] = ["..."]
    return (
        *(board_name(match.board), match.strategy, f"{match.lost}/{match.played}"),
        *(_spell(match.board, game.secret), " ".join(guesses), game.ending),
    )


def _spell(board: Board, code: Sequence[int]) -> str:
    digits = len(code) == board.length and all(0 <= symbol < 10 for symbol in code)
    return "".join(map(str, code)) if digits else clip(str(list(code)).replace(" ", ""), 40)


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
