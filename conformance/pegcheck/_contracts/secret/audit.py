"""Draws many secrets from a target, and judges them together."""

import math
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from pegcheck._contracts.base import LiveTarget
from pegcheck._contracts.secret import statistics
from pegcheck._contracts.secret.advice import nearest_fault
from pegcheck._contracts.secret.statistics import Draws, Outlier
from pegcheck._core.run import Bias, Fairness, Table
from pegcheck._core.text import board_name
from pegcheck_oracle._board import Board

# The chances of a false alarm. With the restart check's, they come to less than one in a million.
BOARD_BUDGET, POOL_BUDGET = 4e-7, 5e-7
_RESTART_DRAWS, _RESTARTS = 64, 3
_ENOUGH_DRAWS = 40_000
# What the eighteen settings pool for each symbol count. A byte modulo 6 then stands nine standard
# deviations from fair, and under six fail the check.
_ENOUGH_POOLED = 720_000
_SURE_DEVIATIONS = 8  # Standard deviations: about six fail a check, and chance may hide two.
# A board is reported for the first check that it fails, since it would fail the later ones too.
_CHECKS = {
    "uniform-symbols": statistics.symbols,
    "uniform-positions": statistics.positions,
    "independent-positions": statistics.position_pairs,
    "independent-draws": statistics.successive,
    "uniform-codes": statistics.whole_codes,
}
_POOLED = "uniform-overall"
_COUNTS_DRAWN = 12
_LEGEND = {
    "deviation": "The furthest that the count of a symbol at a position is from fair. Chance alone"
    " often gives a few per cent, so no check goes by it."
}


def play(session: LiveTarget, boards: Sequence[Board]) -> None:
    wanted = draws_for(boards, session.profile.draws)
    session.expect(sum(wanted.values()) + _RESTARTS * _RESTART_DRAWS)
    if session.profile.draws < _ENOUGH_DRAWS:
        session.notes.append(
            f"With fewer than {_ENOUGH_DRAWS:,} draws a board, a slight bias or a code that never"
            " comes may pass."
        )
    _check_restart(session, max(boards, key=lambda board: board.size))
    samples = {}
    for board, count in wanted.items():
        codes = [answer["secretCode"] for answer in session.draw(board.document(), count)]
        # Draws that failed or were not run have failed the run; the rest are no fair sample.
        if len(codes) == count:
            samples[board] = np.array(codes, np.uint8).T
    fairness = {board: Fairness(*board) for board in samples}
    for judged, check, outlier in judge(samples):
        over = f"over {_where(judged, check)}, " if check == _POOLED else ""
        session.conclude(judged[0].document(), check, f"{over}{outlier}" if outlier else None)
        if outlier:
            bias, nearest = _bias(judged, check, outlier, samples)
            fairness |= {board: Fairness(*board, check, bias, nearest) for board in judged}
    session.fairness += fairness.values()
    if share := slightest_bias(samples):
        session.unchecked.append(f"a symbol that comes less than {share:.0%} too often or rarely")
    rows = tuple(_row(board, draws, fairness) for board, draws in samples.items())
    columns = ("board", "draws", "deviation", "result")
    session.tables.append(Table("Draws", columns, rows, legend=_LEGEND))


def draws_for(boards: Sequence[Board], draws: int) -> dict[Board, int]:
    """Where few boards share a symbol count, the one that adds most to their pool is drawn more.

    A user who asked for fewer draws than the default gets just those.
    """
    wanted = dict.fromkeys(boards, draws)
    for symbols in {board.symbols for board in boards} if draws >= _ENOUGH_DRAWS else ():
        pegs = {board: _independent_pegs(board) for board in boards if board.symbols == symbols}
        longest = max(pegs, key=pegs.__getitem__)
        lacking = max(0, _ENOUGH_POOLED - draws * sum(pegs.values()))
        wanted[longest] += math.ceil(lacking / pegs[longest])
    return wanted


def _independent_pegs(board: Board) -> int:
    return board.length if board.repetition else 1


def judge(
    samples: Mapping[Board, Draws], loosened: float = 1
) -> Iterator[tuple[list[Board], str, Outlier | None]]:
    """Each check that was made: the boards that it judged, its name, and what it found wrong.

    A simulation multiplies the budgets by `loosened`, to make false alarms common enough to count.
    """
    passed = {}
    for board, draws in samples.items():
        for check, tests in _CHECKS.items():
            budget = loosened * BOARD_BUDGET / len(samples) / len(_CHECKS)
            outlier = statistics.worst_count(list(tests(board, draws.astype(np.int64))), budget)
            yield [board], check, outlier
            if outlier:
                break
        else:
            passed[board] = draws
    counts = {board.symbols for board in samples}
    for count in sorted(counts):
        same_count = [board for board in samples if board.symbols == count]
        if all(board in passed for board in same_count):
            pools = _pools(same_count, passed)
            pooled = [test for pool in pools for test in statistics.pooled(pool, count)]
            budget = loosened * POOL_BUDGET / len(counts)
            yield same_count, _POOLED, statistics.worst_count(pooled, budget)


def _pools(boards: Sequence[Board], samples: Mapping[Board, Draws]) -> list[Draws]:
    """Without repetition only a draw's first symbol is independent of the rest."""
    free = [samples[board].ravel() for board in boards if board.repetition]
    firsts = [samples[board][0] for board in boards if not board.repetition]
    pools = [free + firsts, free] if free and firsts else [free + firsts]
    return [np.concatenate(pool) for pool in pools]


def slightest_bias(samples: Mapping[Board, Draws]) -> float:
    """How far a symbol must be from its fair share for the pooled check to all but surely fail."""
    pegs: Counter[int] = Counter()
    for board, draws in samples.items():
        pegs[board.symbols] += _independent_pegs(board) * draws.shape[1]
    spread = max((math.sqrt((symbols - 1) / count) for symbols, count in pegs.items()), default=0)
    return math.ceil(100 * _SURE_DEVIATIONS * spread) / 100


def _where(judged: Sequence[Board], check: str) -> str:
    pool = f"all boards of {judged[0].symbols} symbols"
    return pool if check == _POOLED else board_name(judged[0])


def _bias(
    judged: Sequence[Board], check: str, outlier: Outlier, samples: Mapping[Board, Draws]
) -> tuple[Bias, str]:
    """The counts to draw, and the catalogued fault that they resemble."""
    test = outlier.test
    if check == _POOLED:  # The count that failed may be a sum of several symbols.
        drawn = next(pool for pool in _pools(judged, samples) if len(pool) == test.trials)
        test = next(statistics.pooled(drawn, judged[0].symbols))
    if check in (_POOLED, "uniform-symbols"):
        nearest = nearest_fault(test.counts)
    else:
        nearest = test.fault_if_rare if outlier.count < outlier.expected else ""
    title, shown = f"Counts on {_where(judged, check)}", list(range(len(test.counts)))
    if len(shown) > _COUNTS_DRAWN:
        ranked, half = np.argsort(test.counts, kind="stable").tolist(), _COUNTS_DRAWN // 2
        title, shown = f"{title}: the lowest and highest", sorted(ranked[:half] + ranked[-half:])
    counts = tuple(int(test.counts[index]) for index in shown)
    return Bias(title, tuple(map(test.subject, shown)), counts, test.trials * test.chance), nearest


def _check_restart(session: LiveTarget, board: Board) -> None:
    if not session.restarts:
        session.unchecked.append("that a restart gives new secrets, since it cannot be restarted")
    elif board.size > 1:
        # Three starts, so that two fall in one second, as a seed from the clock would need.
        began = time.monotonic()
        starts = [session.draw(board.document(), _RESTART_DRAWS) for _ in range(_RESTARTS)]
        if time.monotonic() - began > _RESTARTS / 2:
            session.unchecked.append("a seed from the clock, since it starts too slowly to tell")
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


def _row(board: Board, draws: Draws, fairness: Mapping[Board, Fairness]) -> tuple[str, ...]:
    if check := fairness[board].failed_check:
        result = f"unfair ({check})"
    elif any(f.failed_check for f in fairness.values() if f.symbol_count == board.symbols):
        result = "not certain"  # The boards of this symbol count were not judged together.
    else:
        result = "no bias found"
    deviation = largest_deviation(board, draws)
    return board_name(board), f"{draws.shape[1]:,}", f"{deviation:.1%}", result
