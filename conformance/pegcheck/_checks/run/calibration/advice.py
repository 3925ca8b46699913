"""Says why no way to call a function can be judged, and what to type instead."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.messages import pinned, shown, spelling
from pegcheck._checks.run.calibration.ways import Way
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Broken, RawReply
from pegcheck._languages.calling import Signature
from pegcheck._learning.fitting import AnsweredPair, wrong_rows
from pegcheck._learning.outcomes import Ambiguous
from pegcheck._notation.words import is_guess, is_secret, secret_first
from pegcheck_oracle import feedback

_CALLS_SHOWN = 3


class Closeness(IntEnum):
    """How close a call came to a verdict."""

    NOT_LOADED = 0
    NO_ANSWERS = 1
    ANSWERS = 2  # It gives results, and they depend on the codes.
    SCORER = 3  # They are close to the rule's, in some reading.
    IN_DOUBT = 4  # Only the user can say how they are meant.


@dataclass(eq=False)
class NotCalibrated(TargetError):
    message: str
    closeness: Closeness = Closeness.NO_ANSWERS
    reason: str = "it gave no results"  # One clause, for a list of what was tried.
    is_final: bool = False  # Another board would not help.
    length: int | None = None  # Another length, at which it fits.
    advice: Sequence[str] = ()  # Lines that go with the reason. Several failures may share them.

    def __str__(self) -> str:
        return self.message

    @property
    def is_scorer(self) -> bool:
        return self.closeness >= Closeness.SCORER


def ambiguous(context: Context, doubt: Ambiguous[Way]) -> NotCalibrated:
    ways = doubt.options
    match doubt.question:
        case "total":
            lines = ["one of its counts includes the exact matches, which may be meant"]
            conditions = ["it is the total of black and white", "it is the whites"]
        case "order":
            lines = ["it is right in one order of its arguments only, and no name tells which"]
            conditions = [_is_the_secret(context, way.convention.guess_first) for way in ways]
        case "symbols":
            wrong, right = (spelling(way.seen.alphabet) for way in ways)
            lines = [f"it is right with {right}, but not with {wrong}"]
            conditions = ["its game uses those", "not"]
        case "positions":
            lines = ["its counts are right, but its marks do not stand at their positions"]
            conditions = ["they are pegs, in any order", "each mark belongs to a position"]
        case _:
            lines = ["it is wrong as pegcheck reads it, but nothing says that it is meant so"]
            conditions = ["that is what it means"] * len(ways)
    lines += [*(_calls(ways[-1]) if doubt.question in ("positions", "meaning") else ()), "Try:"]
    for way, condition in zip(ways, conditions, strict=True):
        lines.append(f"  {pinned(context, way.convention)}, if {condition}")
    return NotCalibrated("\n".join(lines), Closeness.IN_DOUBT, is_final=doubt.question != "symbols")


def _is_the_secret(context: Context, guess_first: bool) -> str:
    if context.source.order_known:
        return f"{context.signature.parameters[guess_first]} is the secret"
    return f"the {'guess' if guess_first else 'secret'} of that expression is the game's secret"


def no_fit(context: Context, nearest: Way, length: int | None = None) -> NotCalibrated:
    signature, seen = context.signature, nearest.seen
    lines = [f"no way of calling {signature.name} fits the rule or a catalogued fault"]
    lines += [*_calls(nearest), *signature.details, *_things_to_try(context, nearest, length)]
    closeness, reason = Closeness.NO_ANSWERS, _outcome(seen.replies.get(0))
    if seen.is_understood and seen.is_promising:
        closeness, reason = Closeness.ANSWERS, "its results are no pegs"
    if length or nearest.looks_like_a_scorer:
        closeness = Closeness.SCORER
    return NotCalibrated("\n".join(lines), closeness, reason, length=length)


def _things_to_try(context: Context, nearest: Way, length: int | None) -> Iterator[str]:
    seen, profile = nearest.seen, context.profile
    if length:
        yield f"It does fit at length {length}: add --length {length}."
        return
    if seen.keeps_state:
        yield "The same call gave different results: does it keep state between calls?"
    yield "Try:"
    for name in [error.name for error in seen.errors if error.kind == "missing-name"][:1]:
        yield f"  an expression that first sets {name}, which it lacks: '{name} = VALUE; ...'"
    # If all are right, the trouble lies in its wins or its board, and pins would blame it.
    wrong = len(wrong_rows(nearest.reading, seen.plain))
    if wrong and nearest.is_near and nearest.looks_like_a_scorer:
        share = f"{len(seen.plain) - wrong} of {len(seen.plain)} calls are right"
        yield f"  {pinned(context, nearest.convention)}, to judge it in the nearest way: {share}"
    board = f"{profile.length[0]} pegs and {profile.symbols[1]} symbols"
    yield f"  --length and --symbols, if its game is not {board}"
    yield "  --alphabet red,green,... or --alphabet RGBY, if it takes only its own symbols"
    yield "  --alphabet, --code-as and --result together, to judge it as they say"
    yield "  an expression, if it needs more than two codes or leaves its result elsewhere:"
    yield from (f"  {example}" for example in _examples(context.signature))


def _calls(way: Way) -> Iterator[str]:
    """A few calls: those that are wrong, if most are right."""
    seen = way.seen
    calls = [(seen.probes.every[index], reply) for index, reply in sorted(seen.replies.items())]
    if way.is_near:
        rows = seen.wrong_under(way.reading)
        wrong = [(r.secret, r.guess) for r in [r for r in rows if not r.has_repeats] or rows]
        calls = [(pair, reply) for pair, reply in calls if pair in wrong]
    for pair, reply in calls[:_CALLS_SHOWN]:
        (black, white, _), sent = feedback(*pair), seen.sent(*pair)
        arguments = shown(sent)[1:-1] if isinstance(sent, list) else shown(sent)
        right = f"the rule gives {black} black, {white} white"
        yield f"  called with {arguments}, {_outcome(reply)}; {right}"


def wrong_arity(signature: Signature) -> NotCalibrated:
    takes = f"{signature.name} takes ({', '.join(signature.parameters)})"
    return _needs_an_expression(signature, f"{takes}, not two codes or one document")


def takes_no_document(signature: Signature, reply: RawReply) -> NotCalibrated:
    given = f"{signature.name} has one parameter, so it was given an input document"
    return _needs_an_expression(signature, f"{given}, but {_outcome(reply)}")


def _needs_an_expression(signature: Signature, problem: str) -> NotCalibrated:
    advice = "Try an expression over secret and guess, such as:"
    return NotCalibrated("\n".join([problem, *signature.details, advice, *_examples(signature)]))


def require_its_packages(signature: Signature, ways: Sequence[Way]) -> None:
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


def require_that_codes_matter(context: Context, ways: Sequence[Way]) -> None:
    """If lists and texts meet one fault of its set-up, no other form or board is worth a try."""
    errors = [error for way in ways for error in way.seen.errors]
    is_always = len(errors) == sum(len(way.seen.replies) for way in ways)
    is_alike = len({error.text for error in errors}) == 1 and errors[0].kind != "other"
    if context.source.is_found and is_always and is_alike and not errors[0].unconvertible:
        raise replace(no_fit(context, ways[0]), is_final=True)


def misjudged_win(context: Context, way: Way, row: AnsweredPair) -> NotCalibrated:
    arguments = shown(way.seen.sent(row.secret, row.guess))[1:-1]
    message = (
        f"its pegs are right, but not what it says of the win: {arguments} gave {shown(row.reply)}"
        f"\nTry:\n  {pinned(context, way.convention)}, to judge its pegs alone"
    )
    return NotCalibrated(message, Closeness.SCORER, is_final=True)


def varying_answer(value: object) -> NotCalibrated:
    message = (
        f"it answers {shown(value)} in place of pegs, which can be read only if it is always"
        " the same and at a single --length\nTry an expression that turns that answer into pegs"
    )
    return NotCalibrated(message, Closeness.SCORER, is_final=True)


def _examples(signature: Signature) -> list[str]:
    is_name = re.fullmatch(r"[\w.$]+", signature.name)
    owner, _, name = (signature.name if is_name else "check").rpartition(".")
    if not signature.location:
        return [f"  lambda secret, guess: Game(secret).{name}(guess)"]
    entries = signature.language.examples(owner.removesuffix(".prototype"), name)
    if len(signature.parameters) > 2 and is_name:  # Only its author knows what else it needs.
        arguments = _arguments([each for each in signature.parameters if each != "self"])
        receiver = f"{owner}()" if signature.parameters[0] == "self" else owner
        entries = [f"{'.'.join(filter(None, [receiver, name]))}({', '.join(arguments)})"]
    return [f"  --call {shlex.quote(f'{signature.location}:{entry}')}" for entry in entries]


def _arguments(parameters: Sequence[str]) -> list[str]:
    """The codes go where the names say. Capitals stand for what the user must fill in."""
    if len(parameters) == 2 and (order := secret_first(parameters)) is not None:
        return ["secret", "guess"] if order else ["guess", "secret"]
    return ["guess" if is_guess(p) else "secret" if is_secret(p) else p.upper() for p in parameters]


def _outcome(reply: RawReply) -> str:
    if isinstance(reply, bytes):
        return f"it returned {reply.decode(errors='replace')[:300]}"
    return reply.detail if isinstance(reply, Broken) else "it gave no reply"
