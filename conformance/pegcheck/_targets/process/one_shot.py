"""A process for each input, whose whole output is the reply."""

from collections.abc import Sequence

from pegcheck._core.observation import RawReply, Rejected
from pegcheck._targets.adapter import Budget, Lines, Settings, in_parallel
from pegcheck._targets.process.exchange import LINGER_SECONDS, BatchExchange, is_json
from pegcheck._targets.process.program import ProgramAdapter


class OneShotAdapter(ProgramAdapter):
    one_document = True

    def __init__(self, command: Sequence[str], settings: Settings, reject_status: int | None):
        super().__init__(command, settings)
        self.batch = 16 * settings.jobs
        self._reject_status = reject_status
        self._linger = settings.timeout  # Output after its answer spoils it, so wait for its exit.

    def _fill(self, lines: Lines, replies: list[RawReply], budget: Budget) -> None:
        pending = iter(range(len(lines)))

        def work(_: int) -> None:
            while not budget.spent and (index := next(pending, None)) is not None:
                span = range(index, index + 1)
                result = self._exchange(lines, span, self._full_patience(budget), budget)
                replies[index] = self._reply(result, budget)

        in_parallel(work, min(self._jobs(budget), len(lines)))

    def _reply(self, result: BatchExchange, budget: Budget) -> RawReply:
        if result.ending == "overdue":
            return None
        if result.ending == "ended":
            if result.status is not None and result.status == self._reject_status:
                return Rejected(f"exit status {result.status}")
            if is_json(result.lines):
                if result.seconds > self._linger:  # It does not exit, so stop waiting for that.
                    self._linger = LINGER_SECONDS
                return b"\n".join(result.lines)
        self._require_answer(budget)
        if result.ending == "ended" and result.lines and not result.status:
            return b"\n".join(result.lines)
        # Every input has its own process, so crashes cost nothing extra. Only hangs are limited.
        if result.ending == "silent":
            budget.seconds -= result.seconds
            budget.found += 1
        return self._blame(result, budget)
