"""Learns how a function is called, from codes on which the common faults are invisible.

The steps are: list the ways to call it (`ways_to_call`), probe it (`probing`), list the readings
of its results (`readings`), choose (`choice`), and put that into words (`messages`, `advice`).
"""

import time
from collections.abc import Sequence
from dataclasses import replace

import msgspec.structs

import pegcheck_schemas
from pegcheck._adapters.base import Broken, Budget, Reply
from pegcheck._adapters.function.adapter import Function, Signature
from pegcheck._calibration import advice, messages
from pegcheck._calibration.choice import Way, choose, read_all
from pegcheck._calibration.context import Context, FromSource
from pegcheck._calibration.fitting import is_near
from pegcheck._calibration.outcomes import Ambiguous, Chosen, NoFit
from pegcheck._calibration.probing import answer_in, make_probes, observe
from pegcheck._calibration.repeats import advice_on_repeats
from pegcheck._calibration.special_answers import find_special_answers, with_special_answer
from pegcheck._calibration.ways_to_call import RARE_FORMS, USUAL_FORMS, own_alphabets, ways_to_call
from pegcheck._calibration.words import is_code
from pegcheck._cases.suites import liveness_inputs
from pegcheck._config.target_setup import TargetSetup, narrowed
from pegcheck._contracts.base import nearest
from pegcheck._contracts.feedback.suites import lengths
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._mapping.alphabet import CodeForm

_SECONDS = 20
_SECONDS_ONCE_SUITED = 5  # The other ways to call it are then tried only to tell of them.
_OTHER_LENGTHS = (5, 3, 6)


class NotCalibrated(TargetError):
    """No way to call the function can be judged. The members say how near one came."""

    def __init__(
        self,
        message: str,
        *,
        is_scorer: bool = False,
        answers: bool = False,
        length: int | None = None,
        missing_name: str | None = None,
    ) -> None:
        super().__init__(message)
        self.is_scorer = is_scorer  # Most of its answers follow the rule, in some reading.
        self.answers = answers  # It gives a result for most pairs of codes.
        self.length = length  # Another length, at which it fits.
        self.missing_name = missing_name


def calibrate(
    adapter: Function, given: TargetSetup, stated: frozenset[str], source: FromSource | None = None
) -> TargetSetup:
    signature, contract = adapter.signature(), given.convention.contract
    count, source = len(signature.parameters), source or FromSource()
    if signature.parameters[:1] == ["self"]:
        raise NotCalibrated(advice.wrong_arity(signature))
    if count == 1 or ("request" in stated and not contract.has_pegs):
        return _of_one_argument(adapter, signature, given, stated, source)
    if not contract.has_pegs:
        raise UsageError(
            f"for {contract.name}, --call needs a function of one argument, the input document"
        )
    if count not in (2, 3) and "request" not in stated:
        raise NotCalibrated(advice.wrong_arity(signature))
    return _of_two_codes(adapter, _context(signature, given, stated, source))


def _of_one_argument(
    adapter: Function,
    signature: Signature,
    given: TargetSetup,
    stated: frozenset[str],
    source: FromSource,
) -> TargetSetup:
    """It takes the document, or an object of two codes. One that wants a guess is not blamed."""
    setup = narrowed(given, stated)
    convention = setup.convention
    cases = liveness_inputs(convention.contract, setup.profile)
    replies = adapter.send([convention.line(case) for case in cases], Budget(3))
    if adapter.stop.requested:
        raise KeyboardInterrupt
    if _answers_documents(signature, setup, replies):
        return replace(setup, notes=signature.summary)
    if convention.contract.has_pegs and "request" not in stated:
        try:
            return _of_two_codes(adapter, _context(signature, given, stated, source))
        except NotCalibrated as failure:
            if failure.is_scorer:
                raise
    raise NotCalibrated(advice.takes_no_document(signature, replies[0]))


def _answers_documents(signature: Signature, setup: TargetSetup, replies: Sequence[Reply]) -> bool:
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
    signature: Signature, given: TargetSetup, stated: frozenset[str], source: FromSource
) -> Context:
    """The board is the source's, or the classic one, where the user states none."""
    profile = given.profile
    profile = msgspec.structs.replace(
        profile,
        length=profile.length if "length" in stated else (source.length, source.length),
        symbols=profile.symbols if {"symbols", "alphabet"} & stated else (source.symbols,) * 2,
        validation="validation" in stated and profile.validation,
    )
    if problem := given.convention.contract.profile_error(profile):
        raise UsageError(problem)
    own = () if "alphabet" in stated else own_alphabets(signature, profile.symbols[1])
    return Context(signature, given.convention, profile, stated, source, own)


def _of_two_codes(adapter: Function, context: Context) -> TargetSetup:
    deadline = time.monotonic() + _SECONDS + adapter.settings.timeout
    possible = lengths(context.profile)
    length = nearest(4, (possible[0], possible[-1]))
    alphabet = context.given.alphabet
    forms = [alphabet.form if alphabet else "list"] if "code_as" in context.stated else USUAL_FORMS
    ways = _try(adapter, context, forms, length, deadline)
    if not ways:
        raise UsageError(f"--code-as {forms[0]} needs an --alphabet for so many symbols")
    if "code_as" not in context.stated and all(way.graded.follows == "neither" for way in ways):
        ways += _try(adapter, context, RARE_FORMS, length, deadline)
    match choose(ways, context):
        case Chosen(way):
            return _setup(adapter, context, way, ways, deadline)
        case Ambiguous() as doubt:
            raise NotCalibrated(advice.ambiguous(context, doubt), is_scorer=True, answers=True)
        case NoFit(near):
            way = near or ways[0]
            is_scorer = is_near(way.reading, way.seen.plain)
            other = None if is_scorer else _other_length(adapter, context, forms, deadline)
            raise NotCalibrated(
                advice.no_fit(context, way, other),
                is_scorer=is_scorer or bool(other),
                answers=way.seen.is_understood,
                length=other,
                missing_name=advice.missing_name(way),
            )


def _try(
    adapter: Function, context: Context, forms: Sequence[CodeForm], length: int, deadline: float
) -> list[Way]:
    """Probe the likeliest alphabet first: if that suits it, the others get less time."""
    conventions, probes = ways_to_call(context, forms), make_probes(context.profile, length)
    first = [each for each in conventions if each.alphabet == conventions[0].alphabet]
    ways = read_all(observe(adapter, first, probes, deadline), context)
    if any(way.is_suitable for way in ways):
        deadline = time.monotonic() + _SECONDS_ONCE_SUITED
    return ways + read_all(
        observe(adapter, conventions[len(first) :], probes, deadline), context, ways
    )


def _other_length(
    adapter: Function, context: Context, forms: Sequence[CodeForm], deadline: float
) -> int | None:
    profile = context.profile
    for length in () if "length" in context.stated else (4, *_OTHER_LENGTHS):
        is_possible = profile.repeats == "both" or length <= profile.symbols[1]
        if is_possible and length != context.source.length:
            ways = _try(adapter, context, forms, length, deadline)
            if any(way.graded.follows != "neither" and not way.seen.failures for way in ways):
                return length
    return None


def _setup(
    adapter: Function, context: Context, way: Way, ways: Sequence[Way], deadline: float
) -> TargetSetup:
    signature, profile, reading = context.signature, context.profile, way.reading
    _require_its_packages(signature, way)
    special = []
    if reading and "response" not in context.stated:
        found = find_special_answers(reading, way.seen, context.source.is_found)
        special, has_many_lengths = list(found.rows), profile.length[0] < profile.length[1]
        if row := found.varying_win or (special[0] if special and has_many_lengths else None):
            raise NotCalibrated(advice.varying_answer(row.reply), is_scorer=True, answers=True)
        for row in special:
            reading = with_special_answer(reading, row)
    convention = way.read_as(reading).convention if reading else way.convention
    if convention.reads_only_counts:
        profile = msgspec.structs.replace(profile, counts_only=True)
    if not profile.counts_only:  # Marks tell the order.
        convention = replace(convention, either_order=False)
    notes = [
        *signature.summary,
        *messages.learnt(context, convention, special),
        *messages.hints(context, way, ways),
        *advice_on_repeats(adapter, context, convention, way.seen, deadline),
    ]
    return TargetSetup(convention, profile, notes, messages.unchecked(context, way, convention))


def _require_its_packages(signature: Signature, way: Way) -> None:
    """A name that is missing because an import failed here is not the function's fault."""
    for row in way.seen.failures if signature.lacks_a_package else ():
        if isinstance(row.reply, Broken) and "NameError" in row.reply.detail:
            problem = f"{signature.name} cannot run: {row.reply.detail}"
            raise NotCalibrated("\n".join([problem, *signature.details]), is_scorer=True)
