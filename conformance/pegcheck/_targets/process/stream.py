"""A process that answers a line for each line.

Replies carry no id, so a batch counts only if it gets as many replies as it had inputs.
Otherwise it is split, in fresh processes, until the culprit stands alone.
"""

import threading
import time
from itertools import pairwise

from pegcheck._core.observation import Broken, RawReply, Reason
from pegcheck._targets.adapter import Budget, Lines, in_parallel
from pegcheck._targets.process.exchange import BatchExchange, is_json, is_object
from pegcheck._targets.process.program import ProgramAdapter

_FIRST_PATIENCE = 2.0
_BATCH_FAILURE_WEIGHT = 20  # In the budget of breaks: it takes many processes to find one.
_LINES_PER_JOB = 64  # Fewer are not worth a process of their own.


class StreamAdapter(ProgramAdapter):
    batch = 2**19
    _slowest = 0.0  # The longest that a batch has taken.
    _holds_back = 0.0  # The longest that it was silent in a batch that it then answered.
    _streams = False  # Whether a process has ever answered more than one input.
    _hangs = False  # Whether an input alone has made it hang.

    def _fill(self, lines: Lines, replies: list[RawReply], budget: Budget) -> None:
        jobs = max(1, min(self._jobs(budget), len(lines) // _LINES_PER_JOB))
        spans = _divide(range(len(lines)), jobs)

        def work(job: int) -> None:
            self._settle(lines, spans[job], replies, budget, patient=not self._hangs)

        in_parallel(work, len(spans))

    def _settle(
        self,
        lines: Lines,
        span: range,
        replies: list[RawReply],
        budget: Budget,
        patient: bool = False,
    ) -> bool:
        """Fill in the replies of `span`, and say whether the target gave every one.

        If `patient`, the batch gets the whole timeout, so that its silence proves a hang.
        """
        if self._start_up is None:
            result = self._first_exchange(lines, span, budget)
        else:
            result = self._exchange(lines, span, self._patience(len(span), budget, patient), budget)
        if not self._shifted(lines, span, result, budget) and self._accept(result, span, replies):
            return True
        if result.ending == "bulky":
            self.notes.append("A batch was given up: its replies came to more than 64 MiB.")
        if result.ending in ("overdue", "bulky"):
            return False
        self._require_answer(budget)
        budget.seconds -= result.seconds
        if len(span) == 1:
            replies[span.start] = blame = self._blame(result, budget)
            self._hangs |= blame.reason == "hung"
            budget.found += 1
            return False
        return self._split(lines, span, result, replies, budget, patient)

    def _first_exchange(self, lines: Lines, span: range, budget: Budget) -> BatchExchange:
        """If it is slow, find out meanwhile whether it ever answers, so as not to wait twice."""
        done = threading.Event()
        results: list[BatchExchange] = []
        # It outlasts the processes that start later, since all may be waiting for one build.
        patience = self._full_patience(budget) + 2 * _FIRST_PATIENCE

        def work(job: int) -> None:
            if job == 0:
                results.append(self._exchange(lines, span, patience, budget))
                done.set()
            elif not done.wait(_FIRST_PATIENCE):
                self._require_answer(budget)

        in_parallel(work, 2)
        (result,) = results
        was_not_alone = result.seconds > _FIRST_PATIENCE
        if was_not_alone and result.ending == "ended" and len(result.lines) != len(span):
            self._require_answer(budget)  # It may have lost a port or a file to the others.
            return self._exchange(lines, span, self._full_patience(budget), budget)
        return result

    def _split(
        self,
        lines: Lines,
        span: range,
        result: BatchExchange,
        replies: list[RawReply],
        budget: Budget,
        patient: bool,
    ) -> bool:
        clean = True
        started = time.monotonic()
        for part in _parts(span, result):
            if budget.spent or not budget.breaks:
                return False
            clean &= self._settle(lines, part, replies, budget)
        if not clean:
            return False
        if result.ending != "silent":
            self._blame_batch(lines, span, result, replies, budget)
            return False
        took = time.monotonic() - started
        self._slowest = max(self._slowest, took)
        if not patient and took > self._timeout(budget) and not result.lines:
            return True  # It is slow and holds its replies back, which is allowed.
        again = self._exchange(lines, span, self._full_patience(budget) + 2 * took, budget)
        if not self._accept(again, span, replies):
            if again.ending != "overdue":
                self._blame_batch(lines, span, again, replies, budget)
            return False
        # A target that is only slow is about as long silent the second time.
        if 2 * again.longest_silence > result.longest_silence:
            return True
        if not patient:
            self.notes.append("A batch fell silent, and was answered when it was sent again.")
            return True
        # If it held every reply back, nothing shows where it hung.
        index = span[min(len(result.lines) or len(span), len(span) - 1)]
        detail = (
            f"in a batch it gave no reply within {self._timeout(budget):g} s, after"
            f" {len(result.lines)} of {len(span)}, though it answered when it was asked again"
        )
        before = tuple(lines[span.start : index])
        replies[index] = Broken("batch", detail, b"", result.stderr, before)
        budget.found += _BATCH_FAILURE_WEIGHT
        return False

    def _blame_batch(
        self,
        lines: Lines,
        span: range,
        result: BatchExchange,
        replies: list[RawReply],
        budget: Budget,
    ) -> None:
        """It failed at its first missing reply; or, if it held replies back, at a later one."""
        head = span[: len(result.lines) + 1]
        if len(self._exchange(lines, head, self._full_patience(budget), budget).lines) == len(head):
            head = span
        index, before = head[-1], tuple(lines[head.start : head[-1]])
        detail = f"in a batch it {_trouble(result, len(span))}, though it answers each part"
        reason: Reason = "batch"
        ended_well = result.ending == "ended" and all(is_json([line]) for line in result.lines)
        if ended_well and not self._streams:
            reason = "answers-once"
            detail += "; no process gave more than one answer"
        replies[index] = Broken(reason, detail, b"", result.stderr, before)
        budget.found += _BATCH_FAILURE_WEIGHT

    def _shifted(self, lines: Lines, span: range, result: BatchExchange, budget: Budget) -> bool:
        """Whether the count is right only because a debug line makes up for a missing reply."""
        if len(result.lines) != len(span) or not result.is_mixed:
            return False
        index = _first_odd(result.lines)
        alone = self._exchange(lines, span[index : index + 1], self._full_patience(budget), budget)
        return len(alone.lines) > 1

    def _accept(self, result: BatchExchange, span: range, replies: list[RawReply]) -> bool:
        if len(result.lines) != len(span) or result.ending not in ("ended", "silent"):
            return False
        replies[span.start : span.stop] = result.lines
        self._slowest = max(self._slowest, result.seconds)
        if result.longest_silence > _FIRST_PATIENCE + (self._start_up or 0):
            self._holds_back = max(self._holds_back, result.longest_silence)
        self._streams |= len(span) > 1
        return True

    def _patience(self, count: int, budget: Budget, patient: bool) -> float:
        """While a culprit is sought, a batch is split as soon as it is unusually quiet."""
        full = self._full_patience(budget)
        if count == 1:
            return full
        if patient:
            return full + 2 * self._holds_back
        return min(full, 0.5 + 5 * max(self._slowest, self._start_up or 0))


def _parts(span: range, result: BatchExchange) -> list[range]:
    """Cut out the likeliest culprit, and divide what follows in case replies were held back."""
    suspect = _first_odd(result.lines)
    if suspect >= len(span):
        return _divide(span, 2)
    # Each round of a search for a hang costs a wait, so more parts make it quicker.
    rest = _divide(span[suspect + 1 :], 8 if result.ending == "silent" else 2)
    # A skipped reply looks like a missing last one, so halve a long first part as well.
    first = _divide(span[:suspect], 2 if 2 * suspect > len(span) else 1)
    return [*first, span[suspect : suspect + 1], *rest]


def _first_odd(lines: list[bytes]) -> int:
    return next((index for index, line in enumerate(lines) if not is_object(line)), len(lines))


def _divide(span: range, count: int) -> list[range]:
    cuts = (len(span) * part // count for part in range(count + 1))
    return [span[start:stop] for start, stop in pairwise(cuts) if start < stop]


def _trouble(result: BatchExchange, count: int) -> str:
    if result.ending == "silent":
        return "hangs"
    if len(result.lines) == 1 and b"}{" in result.lines[0]:
        return "writes no line ends between its replies"
    if result.ending == "long-line" or len(result.lines) > count:
        return "writes more than its replies"
    return f"{result.death} after {len(result.lines)} of {count} replies"
