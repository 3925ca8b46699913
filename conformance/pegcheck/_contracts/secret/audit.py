"""Draws many secrets from a target, and judges them together."""

import time
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from pegcheck._contracts.base import LiveTarget
from pegcheck._contracts.secret import statistics
from pegcheck._contracts.secret.statistics import Draws
from pegcheck._contracts.shared.boards import board_name
from pegcheck._core.run import Table
from pegcheck_oracle._board import Board

# The chances of a false alarm. With the restart check's, they come to less than one in a million.
BOARD_BUDGET, POOL_BUDGET = 4e-7, 5e-7
_RESTART_DRAWS, _RESTARTS = 64, 3
_ENOUGH_DRAWS = 40_000
# A board is reported for the first check that it fails, since it would fail the later ones too.
_CHECKS = {
    "uniform-symbols": statistics.symbols,
    "uniform-positions": statistics.positions,
    "independent-positions": statistics.position_pairs,
    "independent-draws": statistics.successive,
    "uniform-codes": statistics.whole_codes,
}


def play(session: LiveTarget, boards: Sequence[Board]) -> None:
    session.expect(len(boards) * session.profile.draws + _RESTARTS * _RESTART_DRAWS)
    if session.profile.draws < _ENOUGH_DRAWS:
        session.notes.append(
            f"With fewer than {_ENOUGH_DRAWS:,} draws a board, a slight bias or a code that never"
            " comes may pass."
        )
    _check_restart(session, max(boards, key=lambda board: board.size))
    samples = {}
    for board in boards:
        codes = [a["secretCode"] for a in session.draw(board.document(), session.profile.draws)]
        # Draws that failed or were not run have failed the run; the rest are no fair sample.
        if len(codes) == session.profile.draws:
            samples[board] = np.array(codes, np.uint8).T
    for board, check, problem in judge(samples):
        session.conclude(board.document(), check, problem)
    rows = tuple(_row(board, draws) for board, draws in samples.items())
    columns = ("board", "draws", "largest deviation of a symbol at a position (no threshold)")
    session.tables.append(Table("Draws", columns, rows))


def judge(
    samples: Mapping[Board, Draws], loosened: float = 1
) -> Iterator[tuple[Board, str, str | None]]:
    """Each check that was made: its board, its name, and what it found wrong.

    A simulation multiplies the budgets by `loosened`, to make false alarms common enough to count.
    """
    passed = {}
    for board, draws in samples.items():
        for check, tests in _CHECKS.items():
            budget = loosened * BOARD_BUDGET / len(samples) / len(_CHECKS)
            problem = statistics.worst_count(list(tests(board, draws.astype(np.int64))), budget)
            yield board, check, problem
            if problem:
                break
        else:
            passed[board] = draws
    counts = {board.symbols for board in samples}
    for count in sorted(counts):
        same_count = [board for board in samples if board.symbols == count]
        if all(board in passed for board in same_count):
            # Without repetition only a draw's first symbol is independent of the rest.
            free = [passed[board].ravel() for board in same_count if board.repetition]
            firsts = [passed[board][0] for board in same_count if not board.repetition]
            pools = [free + firsts, free] if free and firsts else [free + firsts]
            pooled = [t for pool in pools for t in statistics.pooled(np.concatenate(pool), count)]
            problem = statistics.worst_count(pooled, loosened * POOL_BUDGET / len(counts))
            where = f"over all boards of {count} symbols, "
            yield same_count[0], "uniform-overall", problem and where + problem


def _check_restart(session: LiveTarget, board: Board) -> None:
    if not session.restarts:
        session.notes.append(
            "Not checked: that a restart gives new secrets; it cannot be restarted."
        )
    elif board.size > 1:
        # Three starts, so that two fall in one second, as a seed from the clock would need.
        began = time.monotonic()
        starts = [session.draw(board.document(), _RESTART_DRAWS) for _ in range(_RESTARTS)]
        if time.monotonic() - began > _RESTARTS / 2:
            session.notes.append(
                "Not checked: a seed from the clock; it starts too slowly to tell."
            )
        if all(len(start) == _RESTART_DRAWS for start in starts):
            problem = (
                f"a restarted process gave the same first {_RESTART_DRAWS} secrets: its seed is"
                " fixed, or is the time in whole seconds"
            )
            repeated = any(starts.count(start) > 1 for start in starts)
            session.conclude(board.document(), "new-after-restart", problem if repeated else None)


def largest_deviation(board: Board, draws: Draws) -> float:
    """Of a symbol at a position, as a share of its fair count."""
    counts = np.stack([np.bincount(row, minlength=board.symbols) for row in draws])
    return float(np.abs(counts * board.symbols / draws.shape[1] - 1).max())


def _row(board: Board, draws: Draws) -> tuple[str, str, str]:
    return board_name(board), f"{draws.shape[1]:,}", f"{largest_deviation(board, draws):.1%}"
