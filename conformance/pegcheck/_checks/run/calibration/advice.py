"""Says why calibration could not choose, and what to type instead."""

import re
import shlex
from collections.abc import Iterator, Sequence

from pegcheck._checks.run.calibration.choice import Way
from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.messages import pinned, shown, spelling
from pegcheck._checks.run.calibration.probing import error_in
from pegcheck._core.observation import Broken, RawReply
from pegcheck._languages.calling import Signature
from pegcheck._languages.calling.protocol import Error
from pegcheck._learning.fitting import AnsweredPair, is_near, wrong_rows
from pegcheck._learning.outcomes import Ambiguous
from pegcheck._notation.words import is_guess, is_secret, secret_first
from pegcheck_oracle import feedback

_CALLS_SHOWN = 3


def ambiguous(context: Context, doubt: Ambiguous[Way]) -> str:
    ways = doubt.options
    choices = [pinned(context, way.convention) for way in ways]
    match doubt.question:
        case "total":
            problem = "one of its counts includes the exact matches, which may be meant"
            conditions = ["it is the total of black and white", "it is the whites"]
        case "order":
            problem = (
                "it is right in one order of its arguments only, and their names do not tell which"
            )
            conditions = [_is_the_secret(context, way) for way in ways]
        case "symbols":
            wrong, right = (spelling(way.seen.alphabet) for way in ways)
            problem = f"it is right with {right}, but not with {wrong}"
            conditions = ["its game uses those", "not"]
        case "positions":
            first = "its counts are right, but its marks do not stand at their positions"
            problem = "\n".join([first, *_calls(ways[1])])
            conditions = ["they are pegs, in any order", "each mark belongs to a position"]
        case "meaning":
            first = "it is wrong as pegcheck reads it, but nothing says that it is meant so"
            problem = "\n".join([first, *_calls(ways[-1])])
            conditions = ["that is what it means"] * len(ways)
    tries = (
        f"  {each}, if {condition}" for each, condition in zip(choices, conditions, strict=True)
    )
    return "\n".join([problem, "Try:", *tries])


def _is_the_secret(context: Context, way: Way) -> str:
    guess_first, signature = way.convention.guess_first, context.signature
    if context.source.order_known:
        return f"{signature.parameters[guess_first]} is the secret"
    return f"the {'guess' if guess_first else 'secret'} of that expression is the game's secret"


def no_fit(context: Context, nearest: Way, length: int | None) -> str:
    """`length` is another length at which it does fit."""
    signature = context.signature
    lines = [f"no way of calling {signature.name} fits the rule or a catalogued fault"]
    lines += [*_calls(nearest), *signature.details]
    if length:
        return "\n".join([*lines, f"It does fit at length {length}: add --length {length}."])
    if nearest.seen.keeps_state:
        lines.append("The same call gave different results: does it keep state between calls?")
    return "\n".join([*lines, "Try:", *(f"  {line}" for line in _things_to_try(context, nearest))])


def _things_to_try(context: Context, nearest: Way) -> Iterator[str]:
    plain = nearest.seen.plain
    if name := missing_name(nearest):
        yield f"an expression that first sets {name}, which it lacks"
    right = len(plain) - len(wrong_rows(nearest.reading, plain))
    # If all of these are right, the trouble lies in its wins or its board, and pins would blame it.
    if nearest.looks_like_a_scorer and len(plain) < 2 * right < 2 * len(plain):
        yield (
            f"{pinned(context, nearest.convention)}, to judge it in the nearest way,"
            f" in which {right} of {len(plain)} calls are right"
        )
    length, symbols = context.profile.length[0], context.profile.symbols[1]
    yield f"--length and --symbols, if its game is not {length} pegs and {symbols} symbols"
    yield "--alphabet red,green,... or --alphabet RGBY, if it takes only its own symbols"
    yield "--alphabet, --code-as and --result together, to judge it as they say"
    yield "an expression, if it needs more than two codes or leaves its result elsewhere, such as:"
    yield from _examples(context.signature)


def first_outcome(way: Way) -> str:
    return _outcome(next(iter(way.seen.replies.values()), None))


def missing_name(way: Way) -> str | None:
    """The name that the function lacks, if that is why it raises."""
    errors = filter(None, map(error_in, way.seen.failures))
    return next((error.name for error in errors if error.kind == "missing-name"), None)


def _calls(way: Way) -> list[str]:
    """A few calls: those that are wrong, if most are right."""
    seen = way.seen
    indexes = sorted(seen.replies)
    if is_near(way.reading, seen.plain):
        rows = [*wrong_rows(way.reading, [*seen.ordinary, *seen.ends]), *seen.failures]
        rows = [row for row in rows if not row.has_repeats] or rows
        wrong = [(row.secret, row.guess) for row in rows]
        indexes = [index for index in indexes if seen.probes.every[index] in wrong]
    lines = []
    for index in indexes[:_CALLS_SHOWN]:
        black, white, _ = feedback(*seen.probes.every[index])
        arguments = seen.sent(*seen.probes.every[index])
        text = shown(arguments)[1:-1] if isinstance(arguments, list) else shown(arguments)
        lines.append(
            f"  called with {text}, {_outcome(seen.replies[index])};"
            f" the rule gives {black} black, {white} white"
        )
    return lines


def wrong_arity(signature: Signature) -> str:
    takes = f"{signature.name} takes ({', '.join(signature.parameters)})"
    advice = "Try an expression over secret and guess, such as:"
    return "\n".join([f"{takes}, not two codes or one document", advice, *_examples(signature)])


def takes_no_document(signature: Signature, reply: RawReply) -> str:
    return "\n".join(
        [
            f"{signature.name} has one parameter, so it was given an input document, but"
            f" {_outcome(reply)}",
            *signature.details,
            "If it takes a guess, try an expression that gives it the secret too, such as:",
            *_examples(signature),
        ]
    )


def lacks_a_package(signature: Signature, error: Error) -> str:
    details = signature.details or [signature.language.if_a_package_is_missing]
    return "\n".join([f"{signature.name} cannot run: it raised {error.text}", *details])


def misjudged_win(context: Context, way: Way, row: AnsweredPair) -> str:
    arguments = shown(way.seen.sent(row.secret, row.guess))[1:-1]
    return (
        f"its pegs are right, but not what it says of the win: {arguments} gave {shown(row.reply)}"
        f"\nTry:\n  {pinned(context, way.convention)}, to judge its pegs alone"
    )


def varying_answer(value: object) -> str:
    return (
        f"it answers {shown(value)} in place of pegs, which can be read only if it is always"
        " the same and at a single --length\nTry an expression that turns that answer into pegs"
    )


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
