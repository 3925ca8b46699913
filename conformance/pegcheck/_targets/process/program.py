"""What the adapters that run a program share: starting it, timing it and blaming it."""

import shlex
from collections.abc import Sequence

from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Broken
from pegcheck._targets.adapter import (
    START_UP_SECONDS,
    Adapter,
    Budget,
    Lines,
    Settings,
    in_parallel,
)
from pegcheck._targets.launching.places import Workplace
from pegcheck._targets.process.exchange import LINGER_SECONDS, BatchExchange, exchange, is_json
from pegcheck._targets.process.group import ProcessGroup


class ProgramAdapter(Adapter):
    one_document = False

    def __init__(
        self, command: Sequence[str], settings: Settings, place: Workplace | None = None
    ) -> None:
        """A `place` comes with a command that was made for it. Otherwise it is the user's."""
        super().__init__(settings)
        self._shell = shlex.join(command)
        if place is None:
            place = settings.launcher.shared_place()
            command = place.command(command)
        variables = {"PEGCHECK_CONTRACT": settings.contract}
        self._processes = ProcessGroup(command, variables, settings.launcher, place)
        self._start_up: float | None = None  # Unknown until the target has answered once.
        self._linger = LINGER_SECONDS

    def reproduce(self, lines: Sequence[bytes]) -> str:
        words = shlex.join(line.decode(errors="replace") for line in lines)
        contract = self.settings.contract
        environment = "" if contract == "feedback" else f"PEGCHECK_CONTRACT={contract} "
        return f"printf '%s\\n' {words} | {environment}{self._shell}"

    def prompt(self) -> str:
        result = self._exchange([], range(0), self._full_patience(Budget(0)), Budget(0))
        shown = _shown(result.lines)
        return "" if shown.startswith("{") else shown  # That may be its rejection of no input.

    def close(self) -> None:
        self._processes.close()

    def _full_patience(self, budget: Budget) -> float:
        allowance = START_UP_SECONDS if self._start_up is None else 0.25 + 2 * self._start_up
        return self._timeout(budget) + allowance

    def _exchange(
        self, lines: Lines, span: range, patience: float, budget: Budget
    ) -> BatchExchange:
        result = exchange(
            self._processes,
            lines,
            span,
            patience,
            budget,
            self.settings.on_replies,
            self.one_document,
            self._linger,
        )
        self.stderr = result.stderr
        if _gave_json(result):
            self._start_up = min(self._start_up or result.first_reply, result.first_reply)
        return result

    def _require_answer(self, budget: Budget) -> None:
        """Raise `TargetError` if the target answers no input at all: a failure proves nothing."""
        if self._start_up is not None:
            return
        lines, patience = list(self.settings.liveness_inputs()), self._full_patience(budget)
        results: list[BatchExchange] = []

        def ask(index: int) -> None:
            results.append(self._exchange(lines, range(index, index + 1), patience, Budget(0)))

        in_parallel(ask, len(lines))
        if self._start_up is not None:
            return
        # Text that is not JSON counts as an answer, unless a blank line gets the same text.
        texts = [r for r in results if r.ending == "ended" and r.lines and not r.status]
        if (
            not texts
            or self._exchange([b""], range(1), patience, Budget(0)).lines == texts[0].lines
        ):
            raise TargetError(_never_answered(results[0], patience, self._shell))
        self._start_up = texts[0].first_reply

    def _blame(self, result: BatchExchange, budget: Budget) -> Broken:
        """Why a process that had a single input gave no single reply."""
        output, stderr = b"\n".join(result.lines[:5]), result.stderr
        if result.ending == "long-line":
            return Broken("too-long", "the reply is longer than 1 MiB", output, stderr)
        if result.ending == "silent" and (self.one_document or not result.lines):
            detail = f"no reply within {self._timeout(budget):g} s"
            return Broken("hung", detail, output, stderr)
        if not result.lines or self.one_document:
            return Broken("died", f"it {result.death} without a reply", output, stderr)
        advice = "do not indent" if result.lines[0] == b"{" else "debug output belongs on stderr"
        detail = f"it wrote more than one line for one input; {advice}"
        return Broken("extra-lines", detail, output, stderr)


def _never_answered(result: BatchExchange, patience: float, command: str) -> str:
    if result.ending == "silent":
        what = f"was silent for {patience:g} s; if it starts that slowly, raise --timeout"
    else:
        what = result.death
    streams = (("stdout", _shown(result.lines)), ("stderr", result.stderr))
    lines = [f"the target never answered: it {what}"]
    lines += [f"its {name}:\n{text}" for name, text in streams if text]
    if result.lines or result.ending == "silent":
        lines.append(f"If it is a game, play it: pegcheck play -- {command}")
    elif result.stderr:
        lines.append("If it reads field names of its own, map them with --request and --response.")
    return "\n".join(lines)


def _shown(lines: list[bytes]) -> str:
    return b"\n".join(line[:200] for line in lines[:5]).decode(errors="replace")


def _gave_json(result: BatchExchange) -> bool:
    """Other text does not show that it has started: it may be a banner or a usage message."""
    documents = [result.lines, *([line] for line in result.lines[:100])]
    return result.ending == "long-line" or any(
        lines and lines[0][:1] in b"{[" and is_json(lines) for lines in documents[::-1]
    )
