"""The suites of a run, in their order."""

import time
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from string import ascii_lowercase

from pegcheck._cases.suites import cases_of, shared_cases
from pegcheck._checks.run.own_cases import OwnCases
from pegcheck._checks.run.session import Session
from pegcheck._config.config import Config
from pegcheck._config.target_setup import TargetSetup
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Case
from pegcheck._files.words import read_words, word_codes

# For each suite of a scorer that pegcheck found. More cases add little to a known failure.
SECONDS_IF_RIGHT, SECONDS_IF_WRONG = 6.0, 3.0
_FIRST_BATCH, _FEWEST_CASES = 64, 8  # The first holds the golden suite.
_STRIDE = 61  # Cases come in order of size, so a sample takes them in strides.


class SuiteSteps:
    """The session's helper begins to make the cases at once."""

    def __init__(
        self,
        session: Session,
        config: Config,
        own: OwnCases | None,
        is_one_of_many: bool,
        setup: TargetSetup,
    ) -> None:
        self._session, self._config, self._own = session, config, own
        is_chosen = own or config.baseline or config.proof or config.selection.flags
        seconds = SECONDS_IF_RIGHT if setup.is_right else SECONDS_IF_WRONG
        self._seconds = seconds if setup.is_found and not is_chosen else None
        self._pace = seconds / _FIRST_BATCH  # Seconds for a case, with a share of the start-up.
        self._left_out = 0  # For lack of time.
        words = () if own else setup.words or (read_words(config.words) if config.words else ())
        self._words = words
        contract, selection, proof = config.contract, config.selection, config.proof
        has_suites = not (own or words) and (not proof or proof.keeps_suites)
        self._suites = selection.suites if has_suites else ()
        self._unmatched = list(selection.only if own or self._suites else ())
        # One batch saves starts, but leaves a core idle while it is judged, unless there are many
        # folders. A baseline of a scorer that keeps state holds only for the batches that it had.
        saves_time = is_one_of_many or (session.adapter.starts_slowly and not config.baseline)
        self._joins_suites = saves_time and not (config.fail_fast or contract.live_suites)
        if proof:  # Planned first, since it may be refused as too large.
            from pegcheck._cases.exhaustive import plan

            self._shares = plan(session.profile, proof)
        self._made = {
            suite: session.helper.submit(shared_cases, contract, session.profile, selection, suite)
            for suite in self._suites
            if suite not in contract.live_suites
        }

    def run(self) -> None:
        session, config = self._session, self._config
        contract, selection, proof = config.contract, config.selection, config.proof
        if self._own:
            session.begin("cases")
            self._ask(self._own.cases(session, selection))
        if self._words:
            session.begin("words")
            self._ask(list(filter(selection.matches, self._word_cases())))
        for index, suite in enumerate(self._suites):
            session.begin(suite)
            if index and self._joins_suites:  # The first stays apart, in case time runs out.
                self._ask(*(self._made[each].result() for each in self._suites[index:]))
                break
            if suite not in contract.live_suites:
                self._ask(self._made[suite].result())
            elif selection.takes(tags := [suite, f"{suite}/", "valid"]):
                self._match(tags)
                session.catch_up()
                contract.run_live_suite(suite, session, Rng.seeded(selection.seed, suite))
        if selection.fuzz and (not proof or proof.shard[0] == 1):
            session.begin("fuzz")
            self._ask(cases_of(contract, session.profile, selection, "fuzz"))
        session.catch_up()
        if self._left_out:
            session.unchecked.append(f"{self._left_out:,} cases, since it is slow")
            session.notes.append("To run every case of a slow scorer, use the flags that pin it.")
        session.notes += [f"--only {glob} selected no case." for glob in self._unmatched]
        if proof:
            from pegcheck._checks.run.exhaustive import run_exhaustive

            session.begin(proof.suite)
            run_exhaustive(self._shares, session)

    def _word_cases(self) -> Iterable[Case]:
        from pegcheck._cases.words import word_cases

        session, profile = self._session, self._session.profile
        alphabet = session.judge.convention.alphabet
        names = alphabet.names[: profile.symbols[1]] if alphabet else ascii_lowercase
        length = profile.length[0] if profile.length[0] == profile.length[1] else None
        on_board = word_codes(self._words, names, length)
        session.notes += on_board.notes
        session.unchecked.append("codes that are not among the words")
        return word_cases(self._config.contract, profile, on_board.codes)

    def _ask(self, *suites: Sequence[Case]) -> None:
        session, cases = self._session, [case for suite in suites for case in suite]
        convention, profile = session.judge.convention, session.profile
        self._match(word for case in cases for word in (case.id, *case.tags))
        if convention.rewrites:
            example = next(iter(self._config.contract.inputs_to_break(profile)))
            carried = [case for case in cases if convention.carries(case, profile, example)]
            session.left_out += len(cases) - len(carried)
            cases = carried
        session.progress.total = len(cases)
        if self._config.contract.one_answer:  # The oracle works while the target does.
            stop = session.adapter.stop
            session.helper.submit(lambda: [case.output for case in cases if not stop.requested])
        if self._seconds is None or session.suite == "fuzz":
            session.run(cases)
        else:
            self._ask_in_time(cases, time.monotonic() + self._seconds * sum(map(bool, suites)))

    def _ask_in_time(self, cases: Sequence[Case], deadline: float) -> None:
        """A batch that is cut off loses its replies, so each is sized by the pace of the last."""
        if time.monotonic() + self._pace * len(cases) > deadline:
            cases = [case for start in range(_STRIDE) for case in cases[start::_STRIDE]]
        while cases and (started := time.monotonic()) < deadline:
            count = min(len(cases), max(_FEWEST_CASES, int((deadline - started) / self._pace)))
            self._session.run(cases[:count])
            self._pace = max(time.monotonic() - started, 0.001) / count
            cases = cases[count:]
        needed = self._to_rule_out_faults(cases) if cases else []
        self._session.run(needed)
        self._left_out += len(cases) - len(needed)

    def _to_rule_out_faults(self, cases: Sequence[Case]) -> list[Case]:
        """A case for each catalogued fault that fits all answers so far, however slow it is."""
        self._session.catch_up()
        faults, profile = self._session.tally.faults, self._session.profile
        trim, names = self._config.contract.trim, faults.matching()
        right = [(case, trim(case.output, profile)) for case in cases if case.output]
        showing = (
            next((case for case, answer in right if not faults.fits(v, case.input, answer)), None)
            for v in faults.catalogue
            if v.fault.name in names
        )
        return list({case.id: case for case in showing if case}.values())

    def _match(self, words: Iterable[str]) -> None:
        """Cross off the `--only` patterns that one of these ids and tags matches."""
        listed = list(words) if self._unmatched else []
        self._unmatched = [g for g in self._unmatched if not any(fnmatchcase(w, g) for w in listed)]
