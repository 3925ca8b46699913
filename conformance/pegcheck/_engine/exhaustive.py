"""Sends every pair of a board, at about the target's own speed."""

import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from pegcheck._adapters.base import Reply
from pegcheck._cases.suites import cases_of
from pegcheck._config.selection import Selection
from pegcheck._contracts.feedback.grids import Grid
from pegcheck._engine.session import Session
from pegcheck._judging.grid_pairs import GridJudge, Numbers, Replies
from pegcheck._mapping.convention import Convention

_FIRST_BATCH = 2**13


@dataclass(frozen=True)
class _Batch:
    """A rectangle of the grid, whose lines are made as the adapter asks for them."""

    grid: Grid
    rows: range
    columns: range
    span: range
    convention: Convention

    def __len__(self) -> int:
        return len(self.span)

    def __getitem__(self, part: slice) -> list[bytes]:
        return self.text(part).splitlines()

    def text(self, part: slice) -> bytes:
        return self.convention.lines(self.grid, self.span[part])


class _Numbering(dict[Reply, int]):
    def __missing__(self, reply: Reply) -> int:
        return self.setdefault(reply, len(self))


def run_exhaustive(shares: Sequence[tuple[Grid, range]], session: Session) -> None:
    contract, counts = session.judge.contract, session.tally.counts[session.suite]
    patterns = partial(cases_of, contract, session.profile, Selection(contract.suites), "patterns")
    session.tally.faults.drop_invisible(patterns)
    total = sum(len(span) for _, span in shares)
    session.progress.begin(session.suite, total)
    total += counts.total()
    try:
        # A batch is judged on another thread, while the target is at work on the next.
        with ThreadPoolExecutor(1) as judging:
            for grid, span in shares:
                if not _run_grid(grid, span, session, judging):
                    break
    finally:
        if left := total - counts.total():
            counts["not_run"] += left


def _run_grid(grid: Grid, span: range, session: Session, judging: ThreadPoolExecutor) -> bool:
    """False if the run cannot go on."""
    judge = GridJudge(grid, session.tally, session.suite)
    most = session.adapter.batch
    size, long_enough = min(most, _FIRST_BATCH), 0.0
    previous: Future[None] | None = None
    while span and not session.halted:
        started = time.monotonic()
        rows, columns = grid.first_rectangle(span, size)
        part, span = span[: len(rows) * len(columns)], span[len(rows) * len(columns) :]
        batch = _Batch(grid, rows, columns, part, session.judge.convention)
        replies = session.send(batch)
        if previous:
            previous.result()
        previous = judging.submit(_judge, judge, session, batch, replies)
        if replies[0] is replies[-1] is None:  # The adapter has given up.
            break
        # Batches grow only until start-up is a small part of each, since Ctrl-C loses the last.
        took = time.monotonic() - started
        long_enough = long_enough or max(1.0, 5 * took)
        if took < long_enough:
            size = min(most, 4 * size)
    if previous:
        previous.result()
    return not span


def _judge(judge: GridJudge, session: Session, batch: _Batch, replies: list[Reply]) -> None:
    numbering = _Numbering()
    indexes: Numbers = np.concatenate(
        [
            # In pieces, since the threads that feed the target wait while one is numbered.
            np.fromiter(map(numbering.__getitem__, replies[start : start + 2**14]), np.int64)
            for start in range(0, len(replies), 2**14)
        ]
    )
    judge.judge(
        Replies(
            batch.span,
            list(numbering),
            indexes,
            lambda case, reply, index: session.record(case, reply, batch, index),
        )
    )
