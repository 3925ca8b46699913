"""Says what calibration learnt, or why no way to call a function can be judged and what to type."""

import json
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

from pegcheck._checks.run.calibration.context import CLASSIC_LENGTH, Context
from pegcheck._checks.run.calibration.special_answers import SpecialAnswer
from pegcheck._checks.run.calibration.ways import Way
from pegcheck._config.presets import WORDLE
from pegcheck._core.errors import TargetError, flag
from pegcheck._core.observation import Broken, RawReply
from pegcheck._languages.calling import Signature
from pegcheck._learning.fitting import wrong_rows
from pegcheck._learning.notations import is_named
from pegcheck._learning.outcomes import Ambiguous
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.convention import Convention
from pegcheck._notation.expressions import names_member, picks_member
from pegcheck._notation.request import Arguments
from pegcheck._notation.result import Counts, Marks, Pegs
from pegcheck_oracle import feedback

_FORMS = {
    "list": "lists",
    "string": "strings",
    "spaces": "strings with spaces",
    "commas": "strings with commas",
    "lines": "lines",
    "number": "whole numbers made",
}
_THIRDS = {"symbolCount": " and the number of symbols", "length(secretCode)": " and their length"}
_CALLS_SHOWN = 3


def notes(
    context: Context, convention: Convention, special: Sequence[SpecialAnswer]
) -> Iterator[str]:
    options, alphabet = pins(context, convention), convention.alphabet or Alphabet()
    if "preset" in options:
        yield "It looks like a Wordle, so its marks are judged by position, with repeated letters."
    if context.source.is_found or not set(options) <= context.stated:
        yield f"Learnt: it takes {_takes(context, convention)}, and {_gives(convention)}."
        for answer in special:
            row, phrase = answer.row, answer.phrase
            words = f"words that hold {shown(phrase)}" if phrase else shown(row.reply)
            meaning = "a win" if row.secret == row.guess else "no match at all"
            yield f"It answers {meaning} with {words}, which is read as just that."
        yield f"To pin that: {pinned(context, convention)}"
    sizes = [len(names) for names in context.file_alphabets if alphabet.is_start_of(names)]
    if sizes and sizes[0] > len(alphabet.names):
        yield f"Its file lists {sizes[0]} symbols. To check them all, add --symbols {sizes[0]}."


def unchecked(context: Context, way: Way) -> Iterator[str]:
    convention, replies = way.convention, [row.reply for row in way.seen.plain]
    if context.guesses_order:
        yield "the order of the arguments"
    if picks_member(convention.response) and not names_member(convention.response, "printed"):
        yield "the rest of its result"
    are_learnt_counts = convention.reads_only_counts and "result" not in context.stated
    if are_learnt_counts and way.reading and not is_named(way.reading, replies):
        yield "which count is black"


def pins(context: Context, convention: Convention) -> dict[str, Any]:
    """The options that state all that was learnt."""
    alphabet, count = convention.alphabet or Alphabet(), len(context.signature.parameters)
    is_recognised = context.source.is_wordle and "preset" not in context.stated
    options: dict[str, Any] = {"preset": WORDLE.name} if is_recognised else {}
    options |= {"alphabet": alphabet.text, "code_as": alphabet.form}
    if convention.result:
        options["result"] = convention.result.text
    order_is_learnt = context.guesses_order and _order_matters(context, convention)
    if convention.request and (count != 2 or order_is_learnt):
        options["request"] = convention.request.text
    if convention.response:
        options["response"] = convention.response
    usual = WORDLE.length if context.source.is_wordle else CLASSIC_LENGTH
    if "length" not in context.stated and (count == 1 or context.source.length != usual):
        options["length"] = context.source.length
    if count == 1 and "validation" not in context.stated:
        options["validation"] = False
    return options


def pinned(context: Context, convention: Convention) -> str:
    signature = context.signature
    call = {"call": f"{signature.location}:{signature.name}"} if context.source.is_found else {}
    return flags(call | pins(context, convention), signature.location)


def flags(options: Mapping[str, Any], location: str) -> str:
    """As flags for a file, or as keyword arguments for a function of this process."""
    if not location:
        return ", ".join(f"{name}={value!r}" for name, value in options.items())
    words = (
        [flag(f"no_{name}")] if value is False else [flag(name), str(value)]
        for name, value in options.items()
    )
    return shlex.join(word for pair in words for word in pair)


def spelling(alphabet: Alphabet) -> str:
    kind = "integers" if isinstance(alphabet.names[0], int) else "symbols"
    return f"{_FORMS[alphabet.form]} of the {kind} {alphabet.text}"


def shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _order_matters(context: Context, convention: Convention) -> bool:
    return not convention.either_order or context.profile.repeats not in ("both", "none")


def _takes(context: Context, convention: Convention) -> str:
    codes = "(guess, secret)" if convention.guess_first else "(secret, guess)"
    if len(context.signature.parameters) == 1:
        codes = "an object with the secret and the guess"
    elif not _order_matters(context, convention):
        codes = "two codes, in an order that its names do not tell,"
    third = convention.request.third if isinstance(convention.request, Arguments) else ""
    return f"{codes} as {spelling(convention.alphabet or Alphabet())}{_THIRDS.get(third, '')}"


def _gives(convention: Convention) -> str:
    verb = "prints" if names_member(convention.response, "printed") else "gives"
    match convention.result:
        case Counts(black, white):
            return f"{verb} black as [{black}] and white as [{white}]"
        case Pegs(black, white):
            return f"{verb} pegs, {black!r} for black and {white!r} for white"
        case Marks(exact, misplaced, absent):
            marks = f"{exact!r} for exact, {misplaced!r} misplaced and {absent!r} absent"
            return f"{verb} marks, {marks}"
    return verb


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
