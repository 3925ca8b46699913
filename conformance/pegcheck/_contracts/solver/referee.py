"""Walks a solver's whole game tree, a batch for each depth."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from math import log

import numpy as np

from pegcheck._contracts.base import LiveTarget, allowed
from pegcheck._contracts.candidates import LONGEST_HISTORY, position
from pegcheck._contracts.shared import boards
from pegcheck._contracts.shared.boards import CLASSIC, EIGHTEEN, turn
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Document
from pegcheck._core.profile import DEFAULT_GUESSES, Profile
from pegcheck._core.run import Games, Table
from pegcheck_oracle._board import Board
from pegcheck_oracle._candidates import History, candidates
from pegcheck_oracle._kernel import Codes, all_codes, codes_at, replies_to
from pegcheck_oracle._solver import COSTS, MAX_SEARCHED_CODES

DEFAULT_BOARDS = (Board(3, 4, True), Board(3, 5, False), CLASSIC)
EVERY_SECRET_UP_TO, SAMPLED_SECRETS = 5040, 40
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


def strategies(profile: Profile, board: Board) -> tuple[str, ...]:
    searching = COSTS if board.size <= MAX_SEARCHED_CODES else ()
    return allowed(profile, "strategy", ("any", "simple", *searching))


def chosen_boards(profile: Profile, stated: bool) -> list[Board]:
    """Large boards are slow to search, so they are played only if both ranges ask for them."""
    if not stated:
        return boards.known_boards(profile, DEFAULT_BOARDS)
    return boards.known_boards(profile, DEFAULT_BOARDS + EIGHTEEN)


@dataclass
class _Match:
    """One strategy on one board."""

    board: Board
    strategy: str
    played: int
    limit: int  # The guesses that `any` may take.
    wins: Counter[int] = field(default_factory=Counter)


@dataclass(frozen=True)
class _Position:
    match: _Match
    history: History
    secrets: Codes  # The secrets of the games that reach this position.

    def document(self) -> Document:
        turns = (turn(*entry) for entry in self.history)
        return position(self.match.board, turns) | {"strategy": self.match.strategy}


def play(session: LiveTarget, rng: Rng, chosen: Sequence[Board]) -> None:
    matches: list[_Match] = []
    for board in chosen:  # A board at a time, so that neither side must hold many boards' codes.
        secrets = _secrets(board, rng)
        played = strategies(session.profile, board)
        limit = _limit(session, board) if "any" in played else 0
        fresh = [_Match(board, strategy, secrets.shape[1], limit) for strategy in played]
        positions = [_Position(match, (), secrets) for match in fresh]
        while positions:
            answers = session.ask([place.document() for place in positions])
            positions = [
                later
                for place, answer in zip(positions, answers, strict=True)
                if answer
                for later in _follow(session, place, answer["guessedCode"])
            ]
        matches += fresh
    session.games += map(_games, matches)
    session.tables.append(_table(matches))


def _limit(session: LiveTarget, board: Board) -> int:
    """The default limit must not fail a solver on a board of our choice that none could win."""
    profile = session.profile
    named = profile.length[0] == profile.length[1] and profile.symbols[0] == profile.symbols[1]
    if named or profile.max_guesses != DEFAULT_GUESSES or board.symbols <= DEFAULT_GUESSES:
        return profile.max_guesses
    session.notes.append(
        f"{DEFAULT_GUESSES} guesses may be too few for {board.symbols} symbols, so `any` had one"
        " for each symbol and peg. --max-guesses sets another limit."
    )
    return board.symbols + board.length


def _secrets(board: Board, rng: Rng) -> Codes:
    if board.size <= EVERY_SECRET_UP_TO:
        return all_codes(board)
    ranks: set[int] = set()
    while len(ranks) < SAMPLED_SECRETS:
        ranks.add(rng.below(board.size))
    return codes_at(board, np.array(sorted(ranks)))


def _follow(session: LiveTarget, place: _Position, guess: list[int]) -> Iterator[_Position]:
    match, depth = place.match, len(place.history) + 1
    board = match.board
    if boards.illegality(board, "", guess):
        return
    keys = replies_to(guess, place.secrets)
    going_on = []
    for key in np.unique(keys).tolist():
        black, white = divmod(key, board.length + 1)
        if black == board.length:
            match.wins[depth] += 1
        else:
            history = (*place.history, (tuple(guess), black, white))
            going_on.append(_Position(match, history, place.secrets.compress(keys == key, axis=1)))
    if not going_on:
        return
    again = any(tuple(guess) == earlier for earlier, _, _ in place.history)
    if match.strategy == "any" and (depth >= match.limit or (again and depth > LONGEST_HISTORY)):
        secret, last = going_on[0].secrets[:, 0].tolist(), f"{guess} again" if again else guess
        problem = (
            f"the game was not won in {depth} guesses: the last was {last},"
            f" and the secret was {secret}; --max-guesses sets the limit"
        )
        session.conclude(place.document(), "stuck" if again else "not-won", problem)
    elif depth > LONGEST_HISTORY:
        session.notes.append(f"Some games were left after {depth} guesses: no history is longer.")
    elif match.strategy == "any" or _informative(board, place.history, guess):
        yield from going_on


def _informative(board: Board, history: History, guess: list[int]) -> bool:
    """Whether the guess splits the candidates. If not, it has failed, and its game is ended."""
    return bool(np.ptp(replies_to(guess, candidates(board, history))))


def _games(match: _Match) -> Games:
    worst = max(match.wins, default=0)
    total = sum(guesses * count for guesses, count in match.wins.items())
    distribution = tuple(match.wins[guesses] for guesses in range(1, worst + 1))
    return Games(*match.board, match.strategy, match.played, total, worst, distribution)


def _table(matches: list[_Match]) -> Table:
    rows = []
    for match in matches:
        games, won = _games(match), match.wins.total()
        rows.append(
            (
                boards.board_name(match.board),
                match.strategy,
                f"{won}/{games.played}",
                str(games.total_guesses),
                str(games.worst),
                f"{games.total_guesses / won:.3f}" if won else "-",
                f"{information_floor(match.board):.1f}",
                PUBLISHED[match.strategy] if match.board == CLASSIC else "",
            )
        )
    columns = ("board", "strategy", "won", "total", "worst", "mean", "floor", "published")
    return Table("Games", columns, tuple(rows), tuple(_games(m).distribution for m in matches))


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
