"""Probes a function in each way that may suit it, and gives the one that was chosen."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import msgspec.structs

import pegcheck_schemas
from pegcheck._cases.suites import liveness_inputs
from pegcheck._checks.run.calibration import learnt, messages, probing
from pegcheck._checks.run.calibration.choice import choose_way
from pegcheck._checks.run.calibration.context import Context, FromSource
from pegcheck._checks.run.calibration.learnt import shown
from pegcheck._checks.run.calibration.messages import Closeness, NotCalibrated
from pegcheck._checks.run.calibration.probing import ProbeReplies, observe
from pegcheck._checks.run.calibration.repeats import enforced_rule
from pegcheck._checks.run.calibration.special_answers import special_answers
from pegcheck._checks.run.calibration.ways import Way, fits_of, read_all
from pegcheck._config.config import Config
from pegcheck._config.presets import WORDLE
from pegcheck._config.target_setup import TargetSetup, narrowed
from pegcheck._contracts.feedback.suites import document_of
from pegcheck._core.errors import UsageError
from pegcheck._core.observation import RawReply
from pegcheck._files.words import read_words
from pegcheck._languages.calling.adapter import AnyFunctionAdapter
from pegcheck._languages.calling.signature import Signature
from pegcheck._learning.fitting import AnsweredPair
from pegcheck._learning.notations import are_green_and_yellow
from pegcheck._learning.outcomes import Ambiguous, Chosen
from pegcheck._notation.cells import with_other_letters
from pegcheck._notation.expressions import parts_of
from pegcheck._notation.reading import part_of
from pegcheck._notation.words import announced_win, is_code
from pegcheck._targets.adapter import Adapter, Budget
from pegcheck_oracle import feedback

_SECONDS, _SECONDS_IF_FOUND = 20, 5  # For all the probes. Other candidates wait for their turn.
_SECONDS_ONCE_SUITED = 5  # The other ways to call it are then tried only to tell of them.
_USUAL_LENGTHS = (4, 5, 3, 6)


def calibrate(adapter: AnyFunctionAdapter, config: Config, source: FromSource) -> TargetSetup:
    signature, contract = adapter.signature(), config.contract
    count, has_request = len(signature.parameters), "request" in config.stated
    if config.preset:
        source = replace(source, is_wordle=config.preset is WORDLE)
    if config.words:
        words = tuple(read_words(config.words))
        source = replace(source, words=words, length=Counter(map(len, words)).most_common()[0][0])
    context = Context(signature, config, source)
    if signature.parameters[:1] == ["self"]:
        raise messages.needs_an_expression(signature)
    if count == 1 or (has_request and not contract.has_pegs):
        return _of_one_argument(adapter, context)
    if not contract.has_pegs:
        raise UsageError(
            f"for {contract.name}, --call needs a function of one argument, the input document"
        )
    if count not in (2, 3) and not has_request:
        raise messages.needs_an_expression(signature)
    return _of_two_codes(adapter, context)


def _of_one_argument(adapter: Adapter, context: Context) -> TargetSetup:
    """It takes the document, or an object of two codes. One that wants a guess is not blamed."""
    config = context.config
    setup = narrowed(TargetSetup(config.convention, config.profile), config.stated)
    cases = liveness_inputs(config.contract, setup.profile)
    replies = adapter.send([config.convention.line(case) for case in cases], Budget(3))
    if adapter.stop.requested:
        raise KeyboardInterrupt
    if not context.source.is_found and _answers_documents(context, replies):
        return replace(setup, notes=context.signature.summary)
    if config.contract.has_pegs and "request" not in config.stated:
        try:
            return _of_two_codes(adapter, context)
        except NotCalibrated as failure:
            if failure.is_scorer:
                raise
    raise messages.needs_an_expression(context.signature, replies[0])


def _answers_documents(context: Context, replies: Sequence[RawReply]) -> bool:
    if {"response", "result"} & context.stated:
        return any(isinstance(reply, bytes) for reply in replies)
    answers = [value for value in map(probing.answer_in, replies) if isinstance(value, dict)]
    if is_code(context.signature.parameters[0]):
        fields = pegcheck_schemas.load(f"{context.config.contract.name}/output")["required"]
        return any(field in answer for field in fields for answer in answers)
    refuses = any(isinstance(reply, bytes) and reply.startswith(b'{"error"') for reply in replies)
    return refuses or any("printed" not in answer for answer in answers)


def _of_two_codes(adapter: Adapter, context: Context) -> TargetSetup:
    seconds = _SECONDS_IF_FOUND if context.source.is_found else _SECONDS
    deadline = time.monotonic() + seconds + adapter.settings.timeout
    ways, length = _usual_ways(adapter, context, deadline), None
    if not context.knows_the_board and any(map(_has_wordle_marks, ways)):
        with suppress(NotCalibrated):
            source = replace(context.source, is_wordle=True, length=WORDLE.length)
            as_wordle = _of_two_codes(adapter, replace(context, source=source))
            if not as_wordle.convention.reads_only_counts:
                return as_wordle
    if all(way.follows == "neither" for way in ways):
        _require_its_packages(context.signature, ways)
        _require_that_codes_matter(context, ways)
        rare, length = _rare_ways(adapter, context, ways, deadline)
        ways += rare
    match choose_way(ways, context):
        case Chosen(way) if not length:
            return _setup(context, way)
        case Ambiguous() as doubt:
            raise messages.ambiguous(context, doubt)
        case outcome:
            way = outcome.value if isinstance(outcome, Chosen) else outcome.nearest or ways[0]
            raise messages.no_fit(context, way, length)


def _has_wordle_marks(way: Way) -> bool:
    is_read = not way.doubt and (way.follows != "neither" or way.looks_like_a_scorer)
    return bool(is_read and way.reading and are_green_and_yellow(way.reading.result))


def _usual_ways(adapter: Adapter, context: Context, deadline: float) -> list[Way]:
    """The likeliest alphabet comes first: if that suits the function, the others get less time."""
    probes = probing.probes_for(context)
    every = [ProbeReplies(call, probes) for call in context.usual_calls()]
    first = [seen for seen in every if seen.alphabet == every[0].alphabet]
    probing.look_ahead(adapter, every)
    observe(adapter, first, deadline)
    ways, rest = read_all(first, context), every[len(first) :]
    if suited := next((way.seen for way in ways if way.is_suitable), None):
        deadline = time.monotonic() + _SECONDS_ONCE_SUITED
        rest = [seen for seen in rest if seen.convention.request == suited.convention.request]
        if context.is_own(suited.alphabet):  # Then no other symbols count.
            rest = [seen for seen in rest if context.is_own(seen.alphabet)]
    observe(adapter, rest, deadline)
    return read_all(rest, context, ways)


def _rare_ways(
    adapter: Adapter, context: Context, usual: Sequence[Way], deadline: float
) -> tuple[list[Way], int | None]:
    """Other ways to write a code, and another length at which a usual way fits."""
    probes, profile = usual[0].seen.probes, context.profile
    is_settled = "length" in context.stated or context.source.words or any(w.is_near for w in usual)
    others = [
        probing.make_probes(profile, length)
        for length in (() if is_settled else _USUAL_LENGTHS)
        if length != probes.length and (profile.repeats == "both" or length <= probes.symbols)
        # A Wordle that is right on fewer letters than its own is wrong.
        if length > probes.length or not context.source.is_wordle
    ]
    rare = [ProbeReplies(call, probes) for call in context.rare_calls()]
    resized = [ProbeReplies(way.seen.convention, other) for other in others for way in usual]
    by_answers: dict[str, bool] = {}

    def may_fit(seen: ProbeReplies) -> bool:
        if (answers := str(seen.first_rows)) not in by_answers:
            fits = fits_of(seen, seen.first_rows, context) if seen.is_promising else ()
            by_answers[answers] = any(fit.explains_all for fit in fits)
        return by_answers[answers]

    observe(adapter, [*rare, *resized], deadline, may_fit)
    lengths = (
        way.seen.probes.length
        for way in read_all(filter(may_fit, resized), context)
        if way.follows != "neither" and not way.seen.failures and not way.only_compares
    )
    return read_all(filter(may_fit, rare), context), next(lengths, None)


def _setup(context: Context, way: Way) -> TargetSetup:
    seen, source, profile, reading = way.seen, context.source, context.profile, way.reading
    assert reading
    _require_its_packages(context.signature, [way])
    is_read_as_stated = "response" in context.stated
    special = [] if is_read_as_stated else special_answers(reading, seen, source.is_found)
    for answer in special:
        if answer.varies or profile.length[0] < profile.length[1]:
            problem = f"it answers {shown(answer.row.reply)} in place of pegs, which can be read"
            problem += " only if it is always the same and at a single --length\n"
            problem += "Try an expression that turns that answer into pegs"
            raise NotCalibrated(problem, Closeness.SCORER, is_final=True)
        reading = answer.added_to(reading)
    wrong = seen.wrong_under(reading)
    is_unexplained = way.follows == "rule" and not all(row.has_repeats for row in wrong)
    if source.is_found and is_unexplained and not seen.wrong_under(reading, with_ends=False):
        failure = messages.no_fit(context, replace(way, reading=reading))
        # Such as a win that starts the next game.
        raise replace(failure, closeness=max(failure.closeness, Closeness.SCORER))
    if not (wrong or "result" in context.stated):
        _require_right_wins(context, way)
        _require_guessed_letters(context, way)
    convention = replace(way, reading=reading).convention
    if convention.reads_only_counts:
        profile = msgspec.structs.replace(profile, counts_only=True)
    if not profile.counts_only:  # Marks tell the order.
        convention = replace(convention, either_order=False)
    return TargetSetup(
        convention,
        profile,
        [*context.signature.summary, *learnt.notes(context, convention, special)],
        tuple(learnt.unchecked(context, way)),
        learnt=learnt.pins(context, convention),
        words=source.words,
        by_position=source.is_wordle,
        wrong_probes=tuple(
            document_of([*r.secret], [*r.guess], seen.probes.symbols) for r in wrong
        ),
        enforces=enforced_rule(wrong, seen.ordinary),
    )


def _require_its_packages(signature: Signature, ways: Sequence[Way]) -> None:
    """A package that is missing here, or a name that it would have given, is not its fault."""
    for error in (error for way in ways for error in way.seen.errors):
        is_package = error.kind == "missing-package"
        if is_package or (error.kind == "missing-name" and signature.lacks_a_package):
            reason, remedy = f"it raised {error.text}", signature.language.if_a_package_is_missing
            is_scorer = any(way.looks_like_a_scorer for way in ways)
            closeness = Closeness.SCORER if is_scorer else Closeness.NO_ANSWERS
            details = signature.details or [remedy]
            message = "\n".join([f"{signature.name} cannot run: {reason}", *details])
            advice = [*signature.summary, remedy]
            raise NotCalibrated(message, closeness, reason, is_final=is_package, advice=advice)


def _require_that_codes_matter(context: Context, ways: Sequence[Way]) -> None:
    """If lists and texts meet one fault of its set-up, no other form or board is worth a try."""
    errors = [error for way in ways for error in way.seen.errors]
    is_always = len(errors) == sum(len(way.seen.replies) for way in ways)
    is_alike = len({error.text for error in errors}) == 1 and errors[0].kind != "other"
    if context.source.is_found and is_always and is_alike and not errors[0].unconvertible:
        raise replace(messages.no_fit(context, ways[0]), is_final=True)


def _require_right_wins(context: Context, way: Way) -> None:
    """Beside right pegs, a result may say whether the game is won."""
    for row in (*way.seen.ends, *way.seen.ordinary):
        members = row.reply.items() if isinstance(row.reply, dict) else ()
        if any(announced_win(*each) is (row.secret != row.guess) for each in members):
            raise _wrong_beside_pegs("what it says of the win", context, way, row)


def _require_guessed_letters(context: Context, way: Way) -> None:
    """Beside right marks, a result or the member that holds them may show the guess."""
    rows, names, response = way.seen.ordinary, way.seen.alphabet.names, way.convention.response
    if way.convention.reads_only_counts or not (rows and response):
        return
    guesses = [[str(names[each]) for each in row.guess] for row in rows]
    marks = [feedback(row.secret, row.guess).marks for row in rows]
    for path in (path for path, _ in parts_of(rows[0].reply, depth=2) if path in response):
        parts = (part_of(path, row.reply) for row in rows)
        if (index := with_other_letters([*zip(parts, guesses, marks, strict=True)])) is not None:
            raise _wrong_beside_pegs("the letters that it shows", context, way, rows[index])


def _wrong_beside_pegs(what: str, context: Context, way: Way, row: AnsweredPair) -> NotCalibrated:
    call = f"{shown(way.seen.sent(row.secret, row.guess))[1:-1]} gave {shown(row.reply)}"
    advice = f"Try:\n  {learnt.pinned(context, way.convention)}, to judge its pegs alone"
    problem = f"its pegs are right, but not {what}: {call}\n{advice}"
    return NotCalibrated(problem, Closeness.WRONG_PEGS, is_final=True)
