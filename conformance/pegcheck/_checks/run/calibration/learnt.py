"""Says what calibration learnt, in words and as the flags that pin it."""

import json
import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from pegcheck._checks.run.calibration.context import CLASSIC_LENGTH, Context
from pegcheck._checks.run.calibration.special_answers import SpecialAnswer
from pegcheck._checks.run.calibration.ways import Way
from pegcheck._config.presets import WORDLE
from pegcheck._core.errors import flag
from pegcheck._learning.notations import is_named
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.convention import Convention
from pegcheck._notation.expressions import names_member, picks_member
from pegcheck._notation.request import Arguments
from pegcheck._notation.result import Counts, Marks, Pegs

_FORMS = {
    "list": "lists",
    "string": "strings",
    "spaces": "strings with spaces",
    "commas": "strings with commas",
    "lines": "lines",
    "number": "whole numbers made",
}
_THIRDS = {"symbolCount": " and the number of symbols", "length(secretCode)": " and their length"}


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
