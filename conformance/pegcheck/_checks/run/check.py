"""One check, from the options to the `Run`."""

import dataclasses
import time
from contextlib import ExitStack, closing
from itertools import product

from msgspec.structs import replace

from pegcheck._checks.run.connect import adapter_of, adapter_settings, label, stated_setup
from pegcheck._checks.run.own_cases import OwnCases
from pegcheck._checks.run.probe import Probe
from pegcheck._checks.run.session import Session
from pegcheck._checks.run.steps import SuiteSteps
from pegcheck._config.config import Config, parse_options
from pegcheck._config.options import Options, check_types
from pegcheck._config.presets import WORDLE
from pegcheck._config.profile import board_options
from pegcheck._config.target_setup import TargetSetup
from pegcheck._config.targets import FunctionTarget, Target
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._core.case import Case, Document
from pegcheck._core.errors import TargetError
from pegcheck._core.progress import Progress, Stop
from pegcheck._core.run import Kind, Run
from pegcheck._core.verdict import blank_run, decide
from pegcheck._files.baseline import Baseline
from pegcheck._judging.judge import Judge
from pegcheck._judging.tally import Tally
from pegcheck._targets.adapter import Adapter, Budget
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.launching.reporting import without_blame

# A baseline is there for targets that fail often, so it allows more restarts.
BREAKS, BREAKS_WITH_BASELINE = 100, 5000
RESTART_SECONDS, RESTART_SECONDS_WITH_BASELINE = 20, 600
_MOST_GUESSES = 10**4  # Four digits.
_COUNTS_OF_A_WORDLE = (
    "its counts are right, but a Wordle has a mark for each position, and none were read.\n"
    "Name the function that gives the marks, or add --counts-only if counts are all that it shows."
)


class Check:
    """Making one checks the options; `run` then meets the target, through `launcher`.

    `blank` is a run with no results yet. `is_one_of_many` is for a folder of --each.
    """

    def __init__(
        self,
        target: Target,
        options: Options,
        name: str | None = None,
        launcher: Launcher | None = None,
        is_one_of_many: bool = False,
    ) -> None:
        check_types(options, Options)
        self._own = None
        if "cases" in options:  # The file may name the contract.
            self._own = OwnCases(options["cases"], options.get("contract", ""))
            options = {**options, "contract": self._own.contract}
        config = self._config = parse_options(options, target=target)
        self._target, self._options = target, options
        self._launcher = launcher or Launcher()
        self._is_one_of_many = is_one_of_many
        self._baseline: Baseline | None = None
        self._failures: dict[str, Kind] = {}
        flags = (*config.selection.flags, *(self._own.flags if self._own else ()))
        self.blank = blank_run(
            label(target),
            config.contract.name,
            config.profile,
            name=name,
            seed=config.selection.seed,
            exhaustive=bool(config.proof),
            shard=config.proof.shard if config.proof and config.proof.is_sharded else None,
            selection=flags,
            partial=bool(flags),
        )

    def run(self, progress: Progress, stop: Stop) -> Run:
        started = time.monotonic()
        if path := self._config.baseline:
            self._baseline = Baseline(path, self.blank.name, self._config)
        run = self.blank
        try:
            with ExitStack() as stack:
                run = self._run(stack, progress, stop)
        except TargetError as error:
            run = replace(run, error=str(error))
        except KeyboardInterrupt:
            stop.request()
            run = replace(run, interrupted=True)
        return replace(run, seconds=round(time.monotonic() - started, 2))

    def _run(self, stack: ExitStack, progress: Progress, stop: Stop) -> Run:
        target, config = self._target, self._config
        setup = stated_setup(target, config)
        settings = adapter_settings(config, setup, self._launcher, stop, progress)
        if not isinstance(target, FunctionTarget):
            adapter = stack.enter_context(closing(adapter_of(target, settings, config)))
            return self._check(adapter, setup, progress)[0]
        from pegcheck._checks.run.finding import find_scorers
        from pegcheck._checks.run.in_game import check_scorers
        from pegcheck._checks.run.scorer import Scorer

        def find(config: Config) -> list[Scorer]:
            config = dataclasses.replace(config, profile=stated_setup(target, config).profile)
            return find_scorers(target, config, settings, stack)

        scorers, recorded = find(config), self._baseline and self._baseline.profile
        if recorded and recorded != scorers[0].setup.profile:
            # What is learnt may differ between releases, but a gate keeps the board that it had.
            options = {**board_options(recorded), **self._options}
            scorers = find(parse_options(options, target=target))
        return check_scorers(scorers, lambda adapter, setup: self._check(adapter, setup, progress))

    def _check(self, adapter: Adapter, setup: TargetSetup, progress: Progress) -> tuple[Run, Tally]:
        """Under a baseline, a wrapper may fail only where the scorer inside it just did."""
        config, baseline, profile = self._config, self._baseline, setup.profile
        blank = replace(self.blank, profile=profile, learnt=setup.learnt, scorer=setup.scorer)
        known, is_wrapper = None, setup.is_wrapper
        if baseline:
            keys = self._own.keys(config.contract, profile) if self._own else {}
            known = self._failures if is_wrapper else baseline.known(profile, blank.selection, keys)
            blank = replace(blank, suites_version=baseline.version)
            selection = dataclasses.replace(config.selection, version=baseline.version)
            config = dataclasses.replace(config, selection=selection)
        judge = Judge(setup.convention, profile)
        session = Session(adapter, judge, known, self._budget(), progress, config.fail_fast)
        session.notes += setup.notes
        session.unchecked += [*setup.unchecked, *config.contract.unchecked(profile)]
        is_function = isinstance(self._target, FunctionTarget)
        if is_function:  # What was denied while it was sought, or to another, is not its own.
            self._launcher.denials.start_again()
        if setup.convention.plain and not (profile.strict_json or is_function):
            session.unchecked.append("unusual and malformed JSON, which --strict-json sends")
        is_wordle = setup.by_position or config.preset is WORDLE
        if is_wordle and profile.counts_only and not config.profile.counts_only:
            session.gaps.append(_COUNTS_OF_A_WORDLE)
        session.notes += baseline.notes if baseline else ()
        with closing(session):
            steps = SuiteSteps(session, config, self._own, self._is_one_of_many, setup)
            try:
                blank = replace(blank, failed_probe=self._ask(session, steps, setup))
                session.doubt = "" if is_function else Probe(session, self._target).doubt(config)
            except TargetError as error:
                blank = replace(blank, error=adapter.redact(str(error)))
            except KeyboardInterrupt:
                adapter.stop.request()
            session.catch_up()
        progress.begin("diagnosis")
        run = without_blame(config.contract.explained(session.decided(blank)), self._launcher)
        if is_wrapper:
            return decide(replace(run, fixed=()), run.ledger), session.tally
        self._failures = {case: kind for case, kind in session.tally.outcomes.items() if kind}
        if baseline and baseline.updating:
            run = baseline.update(run, session.tally.outcomes)
        return run, session.tally

    def _ask(self, session: Session, steps: SuiteSteps, setup: TargetSetup) -> bool:
        """Whether a run that is otherwise whole and clean had a failure that it may not count."""
        probe = Probe(session, self._target)
        is_function = isinstance(self._target, FunctionTarget)  # Calibration has already called it.
        if not is_function:
            probe.send()
            if not self._baseline:  # Its failures may be known ones.
                probe.require_protocol({"length", "symbols"} <= self._options.keys())
        steps.run()
        if self._baseline and not (is_function or session.tally.passes):
            probe.require_protocol(is_board_stated=True)
        is_whole = not (self._baseline or self.blank.selection or self.blank.shard)
        if is_whole and not session.tally.groups:  # No wrong reply may vanish with the probes.
            documents = [*setup.wrong_probes[:3], *_wrapper_probes(setup)]
            session.run([Case(self.blank.contract, "probe", each) for each in documents])
            session.catch_up()
        if session.halted or session.tally.groups:
            return False
        if not session.tally.shapes:  # No case was valid.
            if is_function:
                probe.send()
            probe.require_answer()
        if not probe.failure or any(totals.known for totals in session.tally.suites().values()):
            return False
        if not (self._baseline or self.blank.selection):  # Those fix which cases count.
            session.observed += 1
            session.tally.add(probe.failure)
            return False
        probe.note_failure()
        return not self.blank.selection

    def _budget(self) -> Budget:
        waits = 4 * self._config.timeout
        if self._baseline:
            return Budget(BREAKS_WITH_BASELINE, RESTART_SECONDS_WITH_BASELINE + waits)
        return Budget(1 if self._config.fail_fast else BREAKS, RESTART_SECONDS + waits)


def _wrapper_probes(setup: TargetSetup) -> list[Document]:
    """A wrapper may treat one guess apart. Each meets a secret that gives it both kinds of peg."""
    length, symbols = setup.profile.length[0], setup.profile.symbols[1]
    is_tried = setup.is_wrapper and symbols**length <= _MOST_GUESSES
    guesses = product(range(symbols), repeat=length) if is_tried else ()
    documents = (document_of([each[0], *each[:0:-1]], [*each], symbols) for each in guesses)
    return [each for each in documents if setup.convention.contract.admits(setup.profile, each)]
