"""Sends every pair of a board, at about the target's own speed."""

import time
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, cast

import numpy as np
from msgspec import Struct

from pegcheck._cases.exhaustive import pieces
from pegcheck._cases.suites import cases_of
from pegcheck._checks.run.session import Session
from pegcheck._config.selection import Selection
from pegcheck._contracts.feedback.grids import Grid
from pegcheck._core.observation import RawReply
from pegcheck._judging.grid_pairs import GridJudge, Numbers, Replies
from pegcheck._notation.convention import Convention
from pegcheck._notation.request import Arguments

if TYPE_CHECKING:
    from pegcheck._languages.calling.adapter import BridgeAdapter


class _Batch(Struct, frozen=True):
    """A rectangle of the grid, whose lines are made as the adapter asks for them."""

    grid: Grid
    span: range
    convention: Convention

    def __len__(self) -> int:
        return len(self.span)

    def __getitem__(self, part: slice) -> list[bytes]:
        return self.text(part).splitlines()

    def text(self, part: slice) -> bytes:
        return self.convention.lines(self.grid, self.span[part])


def run_exhaustive(shares: Sequence[tuple[Grid, range]], session: Session) -> None:
    contract, counts = session.judge.contract, session.tally.counts[session.suite]
    patterns = partial(cases_of, contract, session.profile, Selection(contract.suites), "patterns")
    session.judge_later(partial(session.tally.faults.drop_invisible, patterns))
    total = sum(len(span) for _, span in shares)
    session.progress.begin(session.suite, total)
    total += counts.total()
    try:
        for grid, span in shares:
            if not _run_grid(grid, span, session):
                break
    finally:
        session.catch_up()
        if left := total - counts.total():
            counts["not_run"] += left


def _run_grid(grid: Grid, span: range, session: Session) -> bool:
    """False if the run cannot go on."""
    convention, judge = session.judge.convention, GridJudge(grid, session.tally, session.suite)
    # A bridge counts through the pairs itself, so its batches cost little memory.
    by_codes = hasattr(session.adapter, "score_pairs") and isinstance(convention.request, Arguments)
    size, most, growth = (2**18, 2**22, 16) if by_codes else (2**13, session.adapter.batch, 4)
    size, long_enough = min(most, size), 0.0
    while span and not session.halted:
        started = time.monotonic()
        rows, columns = grid.first_rectangle(span, size)
        part, span = span[: len(rows) * len(columns)], span[len(rows) * len(columns) :]
        batch = _Batch(grid, part, convention)
        replies, indexes = _send_codes(session, batch) if by_codes else (session.send(batch), None)
        session.judge_later(partial(_judge, judge, session, batch, replies, indexes))
        ends = (0, -1) if indexes is None else indexes[[0, -1]].tolist()
        if all(replies[end] is None for end in ends):  # The adapter has given up.
            break
        # Batches grow only until start-up is a small part of each, since Ctrl-C loses the last.
        took = time.monotonic() - started
        long_enough = long_enough or max(1.0, 5 * took)
        if took < long_enough:
            size = min(most, growth * size)
    return not span


def _send_codes(session: Session, batch: _Batch) -> tuple[list[RawReply], Numbers]:
    """The distinct replies, and the index of each pair's."""
    convention, grid, done = batch.convention, batch.grid, session.progress.done
    request, adapter = cast(Arguments, convention.request), cast("BridgeAdapter", session.adapter)
    spell = convention.alphabet.spell if convention.alphabet else list
    rows, columns = grid.first_rectangle(batch.span, len(batch))
    secrets = list(map(spell, grid.secrets.array(rows).T.tolist()))
    guesses = list(map(spell, grid.guesses.array(columns).T.tolist()))
    third = request.apply(grid.inputs(batch.span[:1])[0])[2:]
    distinct, indexes = adapter.score_pairs(
        secrets, guesses, request.guess_first, third, session.budget
    )
    session.progress.done = done + len(batch)
    missing = [index for index, reply in enumerate(distinct) if reply is None]
    session.observed += len(indexes) - (int(np.isin(indexes, missing).sum()) if missing else 0)
    return distinct, indexes


def _judge(
    judge: GridJudge,
    session: Session,
    batch: _Batch,
    replies: list[RawReply],
    indexes: Numbers | None,
) -> None:
    """Without `indexes`, there is a reply for each pair."""
    if indexes is None:
        numbering = defaultdict[RawReply, int](count().__next__)
        indexes = np.empty(len(replies), np.int64)
        # In pieces, since the threads that feed the target wait while one is numbered.
        for piece in pieces(range(len(replies)), 2**13):
            part = slice(piece.start, piece.stop)
            indexes[part] = np.fromiter(map(numbering.__getitem__, replies[part]), np.int64)
        replies = list(numbering)
    judge.judge(Replies(batch.span, replies, indexes, partial(session.record, batch)))
