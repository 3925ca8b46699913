"""Learns how a function is called, from codes on which the common faults are invisible.

The steps are: list the ways to call it (`ways_to_call`), probe it (`probing`), list the readings
of its results (`readings`), choose (`choice`), and put that into words (`messages`, `advice`).
"""

import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import msgspec.structs

import pegcheck_schemas
from pegcheck._cases.suites import liveness_inputs
from pegcheck._checks.run.calibration import advice, messages
from pegcheck._checks.run.calibration.best_reading import may_fit
from pegcheck._checks.run.calibration.choice import Way, choose_way, read_all
from pegcheck._checks.run.calibration.context import Context, FromSource, context_of
from pegcheck._checks.run.calibration.probing import (
    ProbeReplies,
    Probes,
    answer_in,
    error_in,
    look_ahead,
    make_probes,
    observe,
    word_probes,
)
from pegcheck._checks.run.calibration.repeats import RepeatsAdvice, advice_on_repeats
from pegcheck._checks.run.calibration.special_answers import (
    SpecialAnswer,
    find_special_answers,
    with_special_answer,
)
from pegcheck._checks.run.calibration.ways_to_call import own_alphabets, rare_ways, usual_ways
from pegcheck._config.config import Config
from pegcheck._config.presets import WORDLE
from pegcheck._config.target_setup import TargetSetup, narrowed
from pegcheck._contracts.base import nearest
from pegcheck._contracts.feedback.suites import document_of, lengths
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.observation import RawReply
from pegcheck._files.words import word_codes
from pegcheck._languages.calling import AnyFunctionAdapter, Signature
from pegcheck._learning.fitting import AnsweredPair, is_near
from pegcheck._learning.notations import are_green_and_yellow
from pegcheck._learning.outcomes import Ambiguous, Chosen
from pegcheck._notation.words import announced_win, is_code
from pegcheck._targets.adapter import Budget

_SECONDS_ONCE_SUITED = 5  # The other ways to call it are then tried only to tell of them.
_USUAL_LENGTHS = (4, 5, 3, 6)


@dataclass(frozen=True)
class Calibrated:
    setup: TargetSetup
    is_right: bool = True  # On every probe.
    pins: str = ""  # The flags that state what was learnt.
    repeats: RepeatsAdvice | None = None


class NotCalibrated(TargetError):
    """No way to call the function can be judged. The members say how near one came."""

    def __init__(
        self,
        message: str,
        *,
        is_scorer: bool = False,
        answers: bool = False,
        outcome: str = "",
        lacks_a_package: bool = False,
        length: int | None = None,
        missing_name: str | None = None,
        is_final: bool = False,
        is_in_doubt: bool = False,
    ) -> None:
        super().__init__(message)
        self.is_scorer = is_scorer  # Its answers are close to the rule's, in some reading.
        self.answers = answers  # It gives results, and they depend on the codes.
        self.outcome = outcome  # What came of one call, in words.
        self.lacks_a_package = lacks_a_package
        self.length = length  # Another length, at which it fits.
        self.missing_name = missing_name
        self.is_final = is_final  # Another board would not help.
        self.is_in_doubt = is_in_doubt  # It is a scorer, and only the user can say how it is meant.


def calibrate(
    adapter: AnyFunctionAdapter,
    given: TargetSetup,
    config: Config,
    source: FromSource | None = None,
) -> Calibrated:
    signature, contract, stated = adapter.signature(), given.convention.contract, config.stated
    count, source = len(signature.parameters), source or FromSource()
    if signature.parameters[:1] == ["self"]:
        raise NotCalibrated(advice.wrong_arity(signature))
    if count == 1 or ("request" in stated and not contract.has_pegs):
        return _of_one_argument(adapter, signature, given, config, source)
    if not contract.has_pegs:
        raise UsageError(
            f"for {contract.name}, --call needs a function of one argument, the input document"
        )
    if count not in (2, 3) and "request" not in stated:
        raise NotCalibrated(advice.wrong_arity(signature))
    return _of_two_codes(adapter, given, config, source)


def _of_one_argument(
    adapter: AnyFunctionAdapter,
    signature: Signature,
    given: TargetSetup,
    config: Config,
    source: FromSource,
) -> Calibrated:
    """It takes the document, or an object of two codes. One that wants a guess is not blamed."""
    setup = narrowed(given, config.stated)
    convention = setup.convention
    cases = liveness_inputs(convention.contract, setup.profile)
    replies = adapter.send([convention.line(case) for case in cases], Budget(3))
    if adapter.stop.requested:
        raise KeyboardInterrupt
    if not source.is_found and _answers_documents(signature, setup, replies):
        return Calibrated(replace(setup, notes=signature.summary))
    if convention.contract.has_pegs and "request" not in config.stated:
        try:
            return _of_two_codes(adapter, given, config, source)
        except NotCalibrated as failure:
            if failure.is_scorer:
                raise
    raise NotCalibrated(advice.takes_no_document(signature, replies[0]))


def _answers_documents(
    signature: Signature, setup: TargetSetup, replies: Sequence[RawReply]
) -> bool:
    convention = setup.convention
    if convention.response or convention.result:
        return any(isinstance(reply, bytes) for reply in replies)
    answers = [value for value in map(answer_in, replies) if isinstance(value, dict)]
    if is_code(signature.parameters[0]):
        fields = pegcheck_schemas.load(f"{convention.contract.name}/output")["required"]
        return any(field in answer for field in fields for answer in answers)
    refuses = any(isinstance(reply, bytes) and reply.startswith(b'{"error"') for reply in replies)
    return refuses or any("printed" not in answer for answer in answers)


def _context(
    signature: Signature, given: TargetSetup, config: Config, source: FromSource
) -> Context:
    context = context_of(signature, given, config, source)
    own = () if context.known_alphabets else own_alphabets(signature, context.profile.symbols[1])
    return replace(context, own_alphabets=own)


def _of_two_codes(
    adapter: AnyFunctionAdapter, given: TargetSetup, config: Config, source: FromSource
) -> Calibrated:
    context = _context(adapter.signature(), given, config, source)
    deadline = time.monotonic() + context.source.seconds + adapter.settings.timeout
    ways = _try_usual_ways(adapter, context, deadline)
    if not context.knows_the_board and any(map(_has_wordle_marks, ways)):
        with suppress(NotCalibrated):
            source = replace(source, is_wordle=True, length=WORDLE.length)
            as_wordle = _of_two_codes(adapter, given, config, source)
            if not as_wordle.setup.convention.reads_only_counts:
                return as_wordle
    at_other_lengths: list[Way] = []
    if all(way.graded.follows == "neither" for way in ways):
        _require_its_packages(context.signature, ways)
        rare, at_other_lengths = _try_rare_ways(adapter, context, ways, deadline)
        ways += rare
    length = next((way.seen.probes.length for way in at_other_lengths if _fits(way)), None)
    match choose_way(ways, context):
        case Chosen(way) if not length:
            return _calibrated(adapter, context, way, deadline)
        case Ambiguous(question=question) as doubt:
            message, is_final = advice.ambiguous(context, doubt), question != "symbols"
            raise NotCalibrated(message, is_scorer=True, is_final=is_final, is_in_doubt=True)
        case outcome:
            way = outcome.value if isinstance(outcome, Chosen) else outcome.nearest or ways[0]
            raise NotCalibrated(
                advice.no_fit(context, way, length),
                is_scorer=way.looks_like_a_scorer or bool(length),
                answers=way.seen.is_understood and way.seen.is_promising,
                outcome=advice.first_outcome(way),
                length=length,
                missing_name=advice.missing_name(way),
            )


def _require_its_packages(signature: Signature, ways: Sequence[Way]) -> None:
    """A package that is missing here, or a name that it would have given, is not its fault."""
    kinds = (
        {"missing-package", "missing-name"} if signature.lacks_a_package else {"missing-package"}
    )
    errors = (error_in(failure) for way in ways for failure in way.seen.failures)
    if error := next((error for error in errors if error and error.kind in kinds), None):
        raise NotCalibrated(
            advice.lacks_a_package(signature, error),
            is_scorer=any(way.looks_like_a_scorer for way in ways),
            lacks_a_package=True,
            is_final=error.kind == "missing-package",
        )


def _has_wordle_marks(way: Way) -> bool:
    is_read = way.graded.follows != "neither" or way.looks_like_a_scorer
    return bool(
        is_read
        and not way.graded.doubt
        and way.reading
        and are_green_and_yellow(way.reading.result)
    )


def _fits(way: Way) -> bool:
    return way.graded.follows != "neither" and not way.seen.failures and not way.only_compares


def _probes(context: Context) -> Probes:
    possible = lengths(context.profile)
    length = nearest(context.source.length, (possible[0], possible[-1]))
    if not context.source.words:
        return make_probes(context.profile, length)
    codes = word_codes(context.source.words, context.known_alphabets[0], length).codes
    if len(codes) < 2:
        raise UsageError(f"the words must hold two codes of {length} symbols; check --alphabet")
    return word_probes(codes, context.profile.symbols[1])


def _try_usual_ways(adapter: AnyFunctionAdapter, context: Context, deadline: float) -> list[Way]:
    """The likeliest alphabet comes first: if that suits the function, the others get less time."""
    probes = _probes(context)
    every = [ProbeReplies(each, probes) for each in usual_ways(context)]
    if not every:
        raise UsageError("--code-as needs an --alphabet for so many symbols")
    first = [each for each in every if each.alphabet == every[0].alphabet]
    look_ahead(adapter, every)
    observe(adapter, first, deadline)
    ways = read_all(first, context)
    rest = every[len(first) :]
    if suited := next((way for way in ways if way.is_suitable), None):
        deadline = time.monotonic() + _SECONDS_ONCE_SUITED
        rest = [each for each in rest if each.convention.request == suited.convention.request]
        own = (*context.source.alphabets, *context.own_alphabets)
        if any(map(suited.seen.alphabet.is_start_of, own)):  # Then no other symbols count.
            rest = [each for each in rest if any(map(each.alphabet.is_start_of, own))]
    observe(adapter, rest, deadline)
    return ways + read_all(rest, context, ways)


def _try_rare_ways(
    adapter: AnyFunctionAdapter, context: Context, usual: Sequence[Way], deadline: float
) -> tuple[list[Way], list[Way]]:
    """Other ways to write a code, and the usual ways at other lengths."""
    probes, profile = usual[0].seen.probes, context.profile
    rare = [ProbeReplies(each, probes) for each in rare_ways(context)]
    is_settled = "length" in context.stated or bool(context.source.words)
    is_settled |= any(is_near(w.reading, w.seen.plain) for w in usual)
    others = [
        make_probes(profile, length)
        for length in (() if is_settled else _USUAL_LENGTHS)
        if length != probes.length and (profile.repeats == "both" or length <= probes.symbols)
        # A Wordle that is right on fewer letters than its own is wrong.
        if length > probes.length or not context.source.is_wordle
    ]
    resized = [ProbeReplies(way.seen.convention, other) for other in others for way in usual]
    fits_by_answers: dict[str, bool] = {}

    def fits(seen: ProbeReplies) -> bool:
        if (answers := str(seen.first_rows)) not in fits_by_answers:
            fits_by_answers[answers] = seen.is_promising and may_fit(seen, seen.first_rows, context)
        return fits_by_answers[answers]

    observe(adapter, [*rare, *resized], deadline, fits)
    return read_all(filter(fits, rare), context), read_all(filter(fits, resized), context)


def _misjudged_win(seen: ProbeReplies) -> AnsweredPair | None:
    """A reply with a member such as `won`, which says the opposite of its pegs."""
    for row in (*seen.ends, *seen.ordinary):
        members = row.reply.items() if isinstance(row.reply, dict) else ()
        if any(announced_win(*each) is (row.secret != row.guess) for each in members):
            return row
    return None


def _calibrated(
    adapter: AnyFunctionAdapter, context: Context, way: Way, deadline: float
) -> Calibrated:
    signature, profile, reading = context.signature, context.profile, way.reading
    _require_its_packages(signature, [way])
    special: Sequence[SpecialAnswer] = ()
    if reading and "response" not in context.stated:
        found = find_special_answers(reading, way.seen, context.source.is_found)
        special, has_many_lengths = found.answers, profile.length[0] < profile.length[1]
        if row := found.unreadable_win or (
            special[0].row if special and has_many_lengths else None
        ):
            raise NotCalibrated(advice.varying_answer(row.reply), is_scorer=True, is_final=True)
        for answer in special:
            reading = with_special_answer(reading, answer)
    wrong = way.seen.wrong_under(reading)
    is_unexplained = way.graded.follows == "rule" and not all(row.has_repeats for row in wrong)
    # Such as a win that starts the next game.
    if context.source.is_found and is_unexplained and not way.seen.wrong_under(reading, False):
        raise NotCalibrated(advice.no_fit(context, way, None), is_scorer=True, answers=True)
    if not wrong and "result" not in context.stated and (row := _misjudged_win(way.seen)):
        message = advice.misjudged_win(context, way, row)
        raise NotCalibrated(message, is_scorer=True, is_final=True)
    convention = way.read_as(reading).convention if reading else way.convention
    if convention.reads_only_counts:
        profile = msgspec.structs.replace(profile, counts_only=True)
    if not profile.counts_only:  # Marks tell the order.
        convention = replace(convention, either_order=False)
    notes = [
        *signature.summary,
        *messages.learnt(context, convention, special),
        *messages.hints(context, way),
    ]
    setup = TargetSetup(
        convention,
        profile,
        notes,
        messages.unchecked(context, way, convention),
        learnt=messages.pins(context, convention),
        words=context.source.words,
        by_position=context.source.is_wordle,
        wrong_probes=tuple(
            document_of(list(row.secret), list(row.guess), profile.symbols[1]) for row in wrong[:3]
        ),
    )
    repeats = advice_on_repeats(adapter, context, convention, way.seen, deadline)
    return Calibrated(setup, not wrong, messages.pinned(context, convention), repeats)
