"""Exhaustive runs, at about the target's own speed.

Once the judge has passed a reply line, that line is right for every input whose right answer has
the same key. So a pair costs a dictionary look-up and an array comparison, and only a pair that
does not match goes to the judge and the plain oracle.
"""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from pegcheck._adapters.base import Reply
from pegcheck._cases.exhaustive import pieces
from pegcheck._cases.suites import cases_of
from pegcheck._config.selection import Selection
from pegcheck._contracts.feedback.grids import Grid
from pegcheck._core.case import Case, Document
from pegcheck._engine.session import Session
from pegcheck._mapping.convention import Convention

_FIRST_BATCH = 2**13
_TILE = 2**14
_REPLIES_KEPT = 2**16


@dataclass(frozen=True)
class _Batch:
    grid: Grid
    span: range
    convention: Convention

    def __len__(self) -> int:
        return len(self.span)

    def __getitem__(self, part: slice) -> list[bytes]:
        return self.text(part).splitlines()

    def text(self, part: slice) -> bytes:
        return self.convention.lines(self.grid, self.span[part])


class _Passed(dict[Reply, int]):
    """Replies that the judge passed, with the key of the answer that each one gives."""

    def __init__(self) -> None:
        super().__init__()
        self.outputs: dict[int, Document] = {}

    def __missing__(self, reply: Reply) -> int:
        return -1


def run_exhaustive(shares: Sequence[tuple[Grid, range]], session: Session) -> None:
    contract = session.judge.contract
    patterns = partial(cases_of, contract, session.profile, Selection(contract.suites), "patterns")
    session.tally.faults.drop_invisible(patterns)
    left = sum(len(span) for _, span in shares)
    session.progress.begin(session.suite, left)
    try:
        for grid, span in shares:
            passed = _Passed()
            for part in _batches(span, session.adapter.batch):
                if session.halted:
                    return
                batch = _Batch(grid, part, session.judge.convention)
                replies = session.send(batch)
                for tile in pieces(range(len(part)), _TILE):
                    _judge_tile(session, batch, tile, replies[tile.start : tile.stop], passed)
                    left -= len(tile)
                if replies[0] is replies[-1] is None:  # The adapter has given up.
                    return
    finally:
        if left:
            session.tally.counts[session.suite]["not_run"] += left


def _batches(span: range, most: int) -> Iterator[range]:
    """Batches that grow until start-up is a small part of each, since Ctrl-C loses the last."""
    size, enough = min(most, _FIRST_BATCH), 0.0
    while span:
        started = time.monotonic()
        yield span[:size]
        span, took = span[size:], time.monotonic() - started
        enough = enough or max(1.0, 5 * took)
        if took < enough:
            size = min(most, 4 * size)


def _judge_tile(
    session: Session, batch: _Batch, tile: range, replies: list[Reply], passed: _Passed
) -> None:
    grid, span, tally = batch.grid, batch.span[tile.start : tile.stop], session.tally
    keys = grid.keys(span)
    doubtful = np.flatnonzero(np.fromiter(map(passed.__getitem__, replies), np.int64) != keys)
    watched = tally.faults.matching()
    if not doubtful.size and not watched:
        tally.add_passes(session.suite, grid.shape, len(tile))
        return
    inputs: Any = grid.inputs(span) if watched or doubtful.size > 200 else None
    alone, right_keys = set(), keys.tolist()
    for index in doubtful.tolist():
        reply = replies[index]
        if passed[reply] == right_keys[index]:
            continue
        alone.add(index)
        if reply is None:
            tally.counts[session.suite]["not_run"] += 1
            continue
        document = inputs[index] if inputs else grid.inputs(span[index : index + 1])[0]
        case = Case(session.judge.contract.name, session.suite, document)
        judgement = session.record(case, reply, batch, tile[index])
        if judgement and not judgement.kind and case.output and len(passed) < _REPLIES_KEPT:
            passed[reply] = grid.key(case.output)
            passed.outputs[passed[reply]] = judgement.actual
    tally.add_passes(session.suite, grid.shape, len(tile) - len(alone))
    if watched:
        for index, key in enumerate(right_keys):
            if index not in alone:
                tally.faults.observe(inputs[index], passed.outputs[key])
