"""Learns how a function is called, from codes on which the common faults are invisible."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import msgspec.structs

import pegcheck_schemas
from pegcheck._adapters.base import Broken, Budget
from pegcheck._adapters.function.adapter import Function, Signature
from pegcheck._calibration import ambiguities, fitting, messages
from pegcheck._calibration.fitting import NEITHER, RIGHT, Fit, Grade
from pegcheck._calibration.names import is_guess
from pegcheck._calibration.probing import Trial, probe, probes
from pegcheck._calibration.special_answers import with_verdicts
from pegcheck._calibration.ways_to_call import conventions, own_alphabets
from pegcheck._cases.suites import liveness_inputs
from pegcheck._config.target_setup import TargetSetup, narrowed
from pegcheck._contracts.base import nearest
from pegcheck._contracts.feedback.suites import lengths
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.profile import Profile
from pegcheck._mapping.alphabet import Alphabet
from pegcheck._mapping.convention import Convention

_SECONDS = 20
_SECONDS_ONCE_SUITED = 5  # The other conventions are then tried only to tell of them.
_OTHER_LENGTHS = (5, 3, 6)
_RARE = 2


class _Outcome(NamedTuple):
    trial: Trial
    fit: Fit
    unsuited: bool = True  # Its trouble may come from the convention, not from the function.
    strange: bool = True  # It is unsuited, and follows no fault on the codes with repeats either.

    @property
    def rank(self) -> tuple[int, ...]:
        level, alphabet = self.fit.grade.level, self.trial.convention.alphabet or Alphabet()
        # Stated integers become digits only as a last resort, which would hide zero-is-falsy.
        digits = alphabet.as_string and isinstance(alphabet.names[0], int)
        return level == NEITHER, digits, level, self.unsuited, self.strange


def calibrate(adapter: Function, given: TargetSetup, stated: frozenset[str]) -> TargetSetup:
    signature, contract = adapter.signature(), given.convention.contract
    count = len(signature.parameters)
    if signature.parameters[:1] == ["self"]:
        raise TargetError(messages.wrong_arity(signature))
    if count == 1 or ("request" in stated and not contract.has_pegs):
        setup = narrowed(given, stated)
        _require_an_answer(adapter, signature, setup)
        return replace(setup, notes=signature.summary)
    if not contract.has_pegs:
        raise UsageError(
            f"for {contract.name}, --call needs a function of one argument, the input document"
        )
    if count not in (2, 3) and "request" not in stated:
        raise TargetError(messages.wrong_arity(signature))
    profile = _classic(given, stated)
    search = _Search(adapter, given.convention, profile, stated, signature)
    outcomes = search.at(nearest(4, (lengths(profile)[0], lengths(profile)[-1])))
    chosen = min(outcomes, key=lambda outcome: outcome.rank)
    if chosen.fit.grade.level == NEITHER:
        chosen = min(outcomes, key=_distance)
        if not {"alphabet", "code_as", "result"} <= stated:  # Else it is simply wrong.
            raise TargetError(search.failure(chosen))
    _require_its_packages(signature, chosen.trial)
    own = own_alphabets(signature, profile.symbols[1]) if "alphabet" not in stated else []
    convention, verdicts = chosen.fit.convention, list[str]()
    trials = [outcome.trial for outcome in outcomes]
    hints = (
        [] if "result" in stated else ambiguities.about_a_total(signature, chosen.fit, chosen.trial)
    )
    if profile.repeats == "guess" and chosen.fit.grade.level == RIGHT:
        ambiguities.about_the_order(signature, convention, trials)
    if chosen.fit.grade.level == RIGHT and not chosen.unsuited:
        ambiguities.about_the_symbols(signature, convention, trials, own)
    if "response" not in stated:
        convention, verdicts = with_verdicts(convention, chosen.trial, profile)
    if convention.result and convention.result.form != "marks":
        profile = msgspec.structs.replace(profile, counts_only=True)
    if not profile.counts_only:  # Marks tell the order.
        convention = replace(convention, either_order=False)
    notes = messages.learnt(signature, convention, profile, stated, verdicts)
    hints += [*messages.refused_repeats(chosen.trial), *messages.more_symbols(convention, own)]
    dropped = messages.dropped(dict(_dropped(chosen, outcomes)))
    return TargetSetup(convention, profile, [*signature.summary, *notes, *dropped, *hints])


def _require_an_answer(adapter: Function, signature: Signature, setup: TargetSetup) -> None:
    """A function of one argument may want a guess, and must not be blamed for a document."""
    convention = setup.convention
    cases = liveness_inputs(convention.contract, setup.profile)
    replies = adapter.send([convention.line(case) for case in cases], Budget(3))
    if adapter.stop.requested:
        raise KeyboardInterrupt
    fields = pegcheck_schemas.load(f"{convention.contract.name}/output")["required"]
    texts = [reply for reply in replies if isinstance(reply, bytes)]
    if convention.response or convention.result:
        answered = bool(texts)
    elif is_guess(signature.parameters[0]) or "code" in signature.parameters[0].lower():
        answered = any(field.encode() in text for field in fields for text in texts)
    else:
        answered = any(text.startswith(b"{") and b'"printed"' not in text for text in texts)
    if not answered:
        raise TargetError(messages.takes_no_document(signature, replies[0]))


def _require_its_packages(signature: Signature, trial: Trial) -> None:
    """A name that is missing because an import failed here is not the function's fault."""
    for _, reply in trial.failures() if signature.lacks_a_package else ():
        if isinstance(reply, Broken) and "NameError" in reply.detail:
            raise TargetError(
                "\n".join([f"{signature.name} cannot run: {reply.detail}", *signature.details])
            )


def _classic(given: TargetSetup, stated: frozenset[str]) -> Profile:
    profile = given.profile
    profile = msgspec.structs.replace(
        profile,
        length=profile.length if "length" in stated else (4, 4),
        symbols=profile.symbols if {"symbols", "alphabet"} & stated else (6, 6),
        validation="validation" in stated and profile.validation,
    )
    if problem := given.convention.contract.profile_error(profile):
        raise UsageError(problem)
    return profile


class _Search:
    def __init__(
        self,
        adapter: Function,
        given: Convention,
        profile: Profile,
        stated: frozenset[str],
        signature: Signature,
    ) -> None:
        self._adapter, self._profile = adapter, profile
        self._stated, self._signature = stated, signature
        self._conventions = list(conventions(given, profile.symbols[1], stated, signature))
        if not self._conventions:
            raise UsageError("--code-as string needs an --alphabet for so many symbols")
        self._deadline = time.monotonic() + _SECONDS + adapter.settings.timeout
        self._fits: dict[str, Fit] = {}  # By the answers, which many conventions have in common.

    def at(self, length: int) -> list[_Outcome]:
        asked = probes(self._profile, length)
        trials = [Trial(convention, asked) for convention in self._conventions]
        first = [t for t in trials if t.convention.alphabet == trials[0].convention.alphabet]
        probe(self._adapter, first, self._deadline)
        outcomes = [self._outcome(trial) for trial in first]
        deadline = self._deadline
        if any(o.fit.grade.level == RIGHT and not o.unsuited for o in outcomes):
            deadline = time.monotonic() + _SECONDS_ONCE_SUITED
        probe(self._adapter, trials[len(first) :], deadline)
        return outcomes + [self._outcome(trial) for trial in trials[len(first) :]]

    def failure(self, nearest: _Outcome) -> str:
        """Why nothing fits, and what to try."""
        is_near = fitting.is_near(nearest.fit.convention, nearest.trial.answers()[0])
        for length in () if is_near or "length" in self._stated else _OTHER_LENGTHS:
            possible = self._profile.repeats == "both" or length <= self._profile.symbols[1]
            tried = self.at(length) if possible else []
            if any(o.fit.grade.level != NEITHER and not o.trial.failures() for o in tried):
                return messages.no_fit(self._signature, nearest.trial, nearest.fit, length)
        return messages.no_fit(self._signature, nearest.trial, nearest.fit)

    def _outcome(self, trial: Trial) -> _Outcome:
        convention, (plain, _, full) = trial.convention, trial.answers()
        if not trial.is_understood:
            return _Outcome(trial, Fit(convention, Grade(NEITHER)))
        key = f"{len(plain[0][0][0])} {trial.values}"
        if key not in self._fits:
            self._fits[key] = fitting.best_fit(convention, plain, full, self._profile.counts_only)
        read = self._fits[key].convention
        convention = replace(convention, response=read.response, result=read.result)
        fit = Fit(convention, self._fits[key].grade)
        if fit.grade.level == NEITHER:
            return _Outcome(trial, fit)
        unsuited = _unsuited(trial, convention)
        strange = unsuited and fitting.grade(convention, full).level == NEITHER
        return _Outcome(trial, fit, unsuited, strange)


def _unsuited(trial: Trial, convention: Convention) -> bool:
    """Trouble that 0 or a type may cause speaks against a convention. A rare slip does not."""
    wrong, failures = fitting.wrong(convention, trial.answers()[2]), trial.failures()
    troubled = wrong + [pair for pair, _ in failures]
    has_zero = (convention.alphabet or Alphabet()).names[0] in (0, "0")
    if troubled and has_zero and all(0 in secret + guess for secret, guess in troubled):
        return True
    mistyped = [r for _, r in failures if "TypeError" in str(r) or "AttributeError" in str(r)]
    return len(wrong) + len(mistyped) > _RARE


def _distance(outcome: _Outcome) -> tuple[int, int]:
    plain = outcome.trial.answers()[0]
    return len(fitting.wrong(outcome.fit.convention, plain)) - len(plain), -len(plain)


def _dropped(chosen: _Outcome, outcomes: Sequence[_Outcome]) -> Iterator[tuple[Alphabet, str]]:
    """The alphabets in which it answered worse than in the chosen one, and how."""
    read = chosen.fit.convention
    known = {str(pair) for pair in fitting.wrong(read, chosen.trial.scores())}
    known |= {str(pair) for pair, _ in chosen.trial.failures()}
    for trial in (outcome.trial for outcome in outcomes if outcome is not chosen):
        alphabet = trial.convention.alphabet
        if not alphabet or not trial.values or trial.convention.request != read.request:
            continue
        scores = trial.scores() if trial.values != chosen.trial.values else []
        wrong = {str(pair) for pair in fitting.wrong(read, scores)} - known
        crashes = [r for p, r in trial.failures() if isinstance(r, Broken) and str(p) not in known]
        if wrong and trial.is_understood:
            fault = fitting.grade(read, scores).fault
            yield alphabet, f"like {fault}" if fault else ""
        elif crashes and (trial.is_understood or 2 * len(trial.values) > len(crashes)):
            yield alphabet, crashes[0].detail
