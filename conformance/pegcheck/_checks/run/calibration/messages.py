"""Says why no way to call a function can be judged, and what to type."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.learnt import pinned, shown, spelling
from pegcheck._checks.run.calibration.ways import Way
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Broken, RawReply
from pegcheck._languages.calling.signature import Signature
from pegcheck._learning.fitting import wrong_rows
from pegcheck._learning.outcomes import Ambiguous
from pegcheck_oracle import feedback

_CALLS_SHOWN = 3


class Closeness(IntEnum):
    """How close a call came to a verdict."""

    NOT_LOADED = 0
    NO_ANSWERS = 1
    ANSWERS = 2  # It gives results, and they depend on the codes.
    SCORER = 3  # They are close to the rule's, in some reading.
    WRONG_PEGS = 4  # Some of them plainly differ, even without repeats.
    IN_DOUBT = 5  # Only the user can say how they are meant.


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
            in_entry = ["the secret of that expression", "the guess of that expression"]
            names = context.signature.parameters if context.source.order_known else in_entry
            conditions = [f"{names[way.convention.guess_first]} is the secret" for way in ways]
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


def no_fit(context: Context, nearest: Way, length: int | None = None) -> NotCalibrated:
    signature, seen = context.signature, nearest.seen
    lines = [f"no way of calling {signature.name} fits the rule or a catalogued fault"]
    lines += [*_calls(nearest), *signature.details, *_things_to_try(context, nearest, length)]
    closeness, reason = Closeness.NO_ANSWERS, _outcome(seen.replies.get(0))
    if seen.is_understood and seen.is_promising:
        closeness, reason = Closeness.ANSWERS, "its results are no pegs"
    if length or nearest.looks_like_a_scorer:
        closeness = Closeness.WRONG_PEGS if nearest.miscounts and not length else Closeness.SCORER
    # A slip in every call is no refusal of what is not a word, so words would not help.
    replies = seen.replies.values()
    slips = (isinstance(r, Broken) and r.by_mistake and not r.may_reject for r in replies)
    is_final = context.source.is_found and context.source.is_wordle and not length and all(slips)
    return NotCalibrated("\n".join(lines), closeness, reason, is_final, length)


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


def needs_an_expression(signature: Signature, reply: RawReply = None) -> NotCalibrated:
    """`reply` is that of a function of one parameter to an input document."""
    problem = f"takes ({', '.join(signature.parameters)}), not two codes or one document"
    if reply:
        problem = f"has one parameter, so it was given an input document, but {_outcome(reply)}"
    advice = ["Try an expression over secret and guess, such as:", *_examples(signature)]
    return NotCalibrated("\n".join([f"{signature.name} {problem}", *signature.details, *advice]))


def _examples(signature: Signature) -> list[str]:
    is_name = re.fullmatch(r"[\w.$]+", signature.name)
    owner, _, name = (signature.name if is_name else "check").rpartition(".")
    if not signature.location:
        return [f"  lambda secret, guess: Game(secret).{name}(guess)"]
    entries = signature.language.examples(owner.removesuffix(".prototype"), name)
    return [f"  --call {shlex.quote(f'{signature.location}:{entry}')}" for entry in entries]


def _outcome(reply: RawReply) -> str:
    if isinstance(reply, bytes):
        return f"it returned {reply.decode(errors='replace')[:300]}"
    return reply.detail if isinstance(reply, Broken) else "it gave no reply"
