"""One check, from the options to the `Run`."""

import shlex
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from pegcheck._adapters.base import Budget
from pegcheck._cases.suites import cases_of
from pegcheck._config.config import parse_options
from pegcheck._config.options import Options, check_types
from pegcheck._config.targets import Target
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Case
from pegcheck._core.errors import TargetError
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.run import Run, Totals
from pegcheck._engine.connect import connect, label
from pegcheck._engine.own_cases import OwnCases
from pegcheck._engine.prefetcher import Prefetcher
from pegcheck._engine.session import Session
from pegcheck._engine.summary import summarise
from pegcheck._files.baseline import Baseline
from pegcheck._judging.judge import Judge
from pegcheck._judging.tally import Tally

Step = Callable[[Session], None]

# A baseline is there for targets that fail often, so it allows more restarts.
BREAKS, BREAKS_WITH_BASELINE = 100, 5000
RESTART_SECONDS, RESTART_SECONDS_WITH_BASELINE = 20, 600


class Check:
    """Making one checks the options and the files; `run` then meets the target."""

    def __init__(
        self, target: Target, options: Options, name: str | None = None, folder: Path = Path()
    ) -> None:
        check_types(options, Options)
        self._own = None
        if "cases" in options:  # The file may name the contract.
            self._own = OwnCases(options["cases"], options.get("contract", ""))
            options = {**options, "contract": self._own.contract}
        config = self._config = parse_options(options, target=target)
        self._target, self._folder, self._contract = target, folder, config.contract
        self._baseline = Baseline(config.baseline, name, config) if config.baseline else None
        flags = (*config.selection.flags, *(self._own.flags if self._own else ()))
        self._blank = Run(
            label(target),
            config.contract.name,
            "error",
            config.profile,
            Totals(),
            (),
            name=name,
            seed=config.selection.seed,
            exhaustive=bool(config.proof),
            shard=config.proof.shard if config.proof and config.proof.is_sharded else None,
            selection=flags,
            partial=bool(flags),
        )

    def run(self, progress: Progress, stop: Stop) -> Run:
        started = time.monotonic()
        with ExitStack() as stack:
            try:
                run = self._run(stack, progress, stop)
            except TargetError as error:
                run = replace(self._blank, error=str(error))
            except KeyboardInterrupt:
                stop.request()
                run = replace(self._blank, interrupted=True)
        run = _reproducible_from_here(run, self._folder)
        return replace(run, seconds=round(time.monotonic() - started, 2))

    def _run(self, stack: ExitStack, progress: Progress, stop: Stop) -> Run:
        adapter, setup = connect(self._target, self._config, self._folder, stop, progress, stack)
        baseline, blank = self._baseline, replace(self._blank, profile=setup.profile)
        judge = Judge(setup.convention, setup.profile)
        tally = Tally(judge, baseline.known(setup.profile, blank.selection) if baseline else None)
        session = Session(adapter, judge, tally, self._budget(), progress, self._config.fail_fast)
        session.notes += [*setup.notes, *self._contract.notes(setup.profile)]
        steps = list(self._steps(session, stack))
        try:
            for session.suite, step in steps:
                progress.begin(session.suite)
                step(session)
        except TargetError as error:
            blank = replace(blank, error=adapter.redact(str(error)))
        except KeyboardInterrupt:
            stop.request()
        progress.begin("diagnosis")
        run = summarise(blank, judge, tally, session)
        return baseline.update(run, tally.outcomes) if baseline and baseline.updating else run

    def _budget(self) -> Budget:
        waits = 4 * self._config.timeout
        if self._baseline:
            return Budget(BREAKS_WITH_BASELINE, RESTART_SECONDS_WITH_BASELINE + waits)
        return Budget(1 if self._config.fail_fast else BREAKS, RESTART_SECONDS + waits)

    def _steps(self, session: Session, stack: ExitStack) -> Iterator[tuple[str, Step]]:
        proof, selection = self._config.proof, self._config.selection
        if self._own:
            yield "cases", partial(self._ask, partial(self._own.cases, session, selection))
        suites = selection.suites if not self._own and (not proof or proof.keeps_suites) else ()
        make = partial(cases_of, self._contract, session.profile, selection)
        prefetcher = Prefetcher(
            make, [suite for suite in suites if suite not in self._contract.live_suites]
        )
        stack.callback(prefetcher.close)
        for suite in suites:
            if suite not in self._contract.live_suites:
                yield suite, partial(self._ask, prefetcher.take)
            elif selection.takes([suite, f"{suite}/", "valid"]):
                rng = Rng.seeded(selection.seed, suite)
                yield suite, partial(self._contract.run_live_suite, suite, rng=rng)
        if selection.fuzz and (not proof or proof.shard[0] == 1):
            yield "fuzz", partial(self._ask, partial(make, "fuzz"))
        if proof:
            from pegcheck._cases.exhaustive import plan
            from pegcheck._engine.exhaustive import run_exhaustive

            shares = plan(session.profile, proof)
            yield proof.suite, partial(run_exhaustive, shares)

    def _ask(self, make: Callable[[], list[Case]], session: Session) -> None:
        cases, convention, profile = make(), session.judge.convention, session.profile
        if convention.rewrites:
            example = next(iter(self._contract.inputs_to_break(profile)))
            carried = [case for case in cases if convention.carries(case, profile, example)]
            session.left_out += len(cases) - len(carried)
            cases = carried
        session.progress.total = len(cases)
        session.run(cases)


def _reproducible_from_here(run: Run, folder: Path) -> Run:
    """The run with commands that work from here, though the target ran in `folder`."""
    if folder == Path():
        return run
    enter = shlex.join(["cd", str(folder)])
    findings = (replace(f, reproduce=f"({enter} && {f.reproduce})") for f in run.findings)
    return replace(run, findings=tuple(findings))
