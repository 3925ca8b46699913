"""What calibration says: what it learnt, or why it could not."""

import json
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pegcheck._adapters.base import Broken, Reply
from pegcheck._adapters.function.adapter import Signature
from pegcheck._calibration.fitting import Fit, is_near, omits_zeros, wrong
from pegcheck._calibration.names import may_be_total, role, secret_first, sure_role
from pegcheck._calibration.probing import Trial
from pegcheck._contracts.shared.pairs import Pair, repeats
from pegcheck._core.errors import flag
from pegcheck._core.profile import Profile
from pegcheck._mapping.alphabet import Alphabet, Names
from pegcheck._mapping.convention import Convention
from pegcheck._mapping.result import Result
from pegcheck_oracle import feedback


def learnt(
    signature: Signature,
    convention: Convention,
    profile: Profile,
    stated: frozenset[str],
    verdicts: Sequence[str],
) -> Iterator[str]:
    request, result = convention.request or "", convention.pegs
    guessed = "request" not in stated and secret_first(signature.parameters) is None
    order_matters = not convention.either_order or profile.repeats == "guess"
    pins = _pins(convention, (guessed and order_matters) or len(signature.parameters) == 3)
    if set(pins) - stated:
        order = "(guess, secret)" if convention.guess_first else "(secret, guess)"
        order = order if order_matters else "two codes, in an order that its names do not tell,"
        third = " and their length" if "length(" in request else " and the number of symbols"
        yield (
            f"Learnt: it takes {order} as {_spelling(convention.alphabet or Alphabet())}"
            f"{third * (len(signature.parameters) == 3)}, and {_gives(convention, result)}."
        )
        yield from verdicts
        yield f"To pin that: {_flags(signature, pins)}"
    named = list(map(role, result.words)) == [0, 1] or {0, 1} & set(map(sure_role, result.words))
    a_part = re.match(r"(?!printed$|values\()[\w\[]", convention.response or "")
    unchecked = {
        "per-position marks": profile.counts_only,
        "invalid inputs": not profile.validation,
        "other lengths": True,
        "other symbols": True,
        "the order of the arguments": guessed,
        "the rest of its result": a_part,
        "which count is black": result.form != "marks" and not named and "result" not in stated,
    }
    yield f"Not checked: {', '.join(name for name, holds in unchecked.items() if holds)}."


def verdict(pair: Pair, value: Any) -> str:
    meaning = "a win" if pair[0] == pair[1] else "no match at all"
    return f"It answers {meaning} with {_shown(value)}, which is read as just that."


def refused_repeats(trial: Trial) -> Iterator[str]:
    """Bulls and cows, and other games without repeats, often refuse them in the scorer."""
    refused = [pair for pair, reply in trial.failures() if isinstance(reply, bytes)]
    if len(refused) > 10 and all(repeats(secret) or repeats(guess) for secret, guess in refused):
        yield "It refuses codes with repeats. If its game has none, add --repeats none."


def more_symbols(convention: Convention, own: Sequence[Names]) -> Iterator[str]:
    alphabet = convention.alphabet or Alphabet()
    sizes = [len(names) for names in own if alphabet.begins(names)]
    if sizes and sizes[0] > len(alphabet.names):
        yield f"Its file lists {sizes[0]} symbols. To check them all, add --symbols {sizes[0]}."


def total_or_white(signature: Signature, convention: Convention, name: str) -> str:
    count = f"count {name.strip(' ,.:')!r}" if may_be_total(name) else "first count"
    return (
        f"its {count} includes the exact matches, which may be meant\nTry:\n"
        f"  {_pinned(signature, _as_total(convention))}, if it is the total of black and white\n"
        f"  {_pinned(signature, convention)}, if it is the whites"
    )


def if_a_total(signature: Signature, convention: Convention) -> str:
    flags = _flags(signature, {"result": _as_total(convention).pegs.text})
    return f"If [{convention.pegs.words[1]}] is meant as the total of black and white, add {flags}."


def _as_total(convention: Convention) -> Convention:
    black, other = convention.pegs.words
    return replace(convention, result=Result("counts", (black, f"{other}-{black}")))


def which_order(signature: Signature, orders: Sequence[Convention]) -> str:
    lines = ["it is right in one order of its arguments only, and their names do not tell which"]
    lines.append("Try:")
    for order in orders:
        flags = _flags(signature, {"request": order.request or ""})
        lines.append(f"  {flags}, if {signature.parameters[order.guess_first]} is the secret")
    return "\n".join(lines)


def wrong_in_its_own(signature: Signature, right: Convention, own: Convention) -> str:
    return (
        f"it is right with {_spelling(right.alphabet or Alphabet())}, but not with"
        f" {_spelling(own.alphabet or Alphabet())}, which stand in its file\nTry:\n"
        f"  {_pinned(signature, replace(right, alphabet=own.alphabet))}, if its game uses those\n"
        f"  {_pinned(signature, right)}, if not"
    )


def dropped(reasons: Mapping[Alphabet, str]) -> Iterator[str]:
    worse = [_spelling(a) + f" ({reason})" * bool(reason) for a, reason in reasons.items()]
    if worse:
        more = f"; and {len(worse) - 3} more" * (len(worse) > 3)
        yield (
            f"Dropped, because it gave wrong answers there: {'; '.join(worse[:3])}{more}."
            " If your game uses one of them, state it with --alphabet and --code-as."
        )


def _spelling(alphabet: Alphabet) -> str:
    kind = "integers" if isinstance(alphabet.names[0], int) else "symbols"
    return f"{'strings' if alphabet.as_string else 'lists'} of the {kind} {alphabet.text}"


def _gives(convention: Convention, result: Result) -> str:
    verb = "prints" if re.search(r"(^|\()printed\b", convention.response or "") else "gives"
    black, white = result.words[:2]
    if result.form == "counts":
        return f"{verb} black as [{black}] and white as [{white}]"
    if result.form == "pegs":
        return f"{verb} pegs, {black!r} for black and {white!r} for white"
    return f"{verb} marks, {black!r} for exact, {white!r} misplaced and {result.words[2]!r} absent"


def _pins(convention: Convention, with_request: bool) -> dict[str, str]:
    alphabet = convention.alphabet or Alphabet()
    pins = {
        "alphabet": alphabet.text,
        "code_as": "string" if alphabet.as_string else "list",
        "result": convention.result and convention.result.text,
        "request": with_request and convention.request,
        "response": convention.response,
    }
    return {name: value for name, value in pins.items() if isinstance(value, str)}


def _pinned(signature: Signature, convention: Convention) -> str:
    return _flags(signature, _pins(convention, len(signature.parameters) == 3))


def _flags(signature: Signature, pins: Mapping[str, str]) -> str:
    if not signature.location:
        return ", ".join(f"{name}={value!r}" for name, value in pins.items())
    return shlex.join(word for name, value in pins.items() for word in (flag(name), value))


def no_fit(signature: Signature, trial: Trial, fit: Fit, length: int = 0) -> str:
    plain, every = trial.answers()[0], trial.probes.every
    misses = wrong(fit.convention, plain)
    near = is_near(fit.convention, plain)
    shown = [i for i in sorted(trial.replies) if not near or every[i] in misses][:3]
    lines = [f"no way of calling {signature.name} fits the rule or a catalogued fault"]
    for index in shown:
        black, white, _ = feedback(*every[index])
        lines.append(
            f"  called with {_shown(trial.sent(every[index]))[1:-1]},"
            f" {_outcome(trial.replies[index])}; the rule gives {black} black, {white} white"
        )
    lines += signature.details
    if length:
        return "\n".join([*lines, f"It does fit at length {length}: add --length {length}."])
    if len({str(answer) for answer in plain}) > len({str(pair) for pair, _ in plain}):
        lines.append("The same call gave different results: does it keep state between calls?")
    lines.append("Try:")
    if unset := re.search(r"(\w+)\\?'? is not defined", str(trial.failures()[:1])):
        arguments = f"({', '.join(signature.parameters)})" * _is_name(signature)
        entry = f"{unset[1]} = ...; {signature.name}{arguments}"
        lines.append(f"  an expression that sets what it lacks, as in {entry}")
    if omits_zeros(fit.convention, plain):
        lines.append("  an expression that gives both counts, since its text leaves out a 0")
    elif near:
        flags = _pinned(signature, fit.convention)
        right = f"{len(plain) - len(misses)} of {len(plain)}"
        lines.append(f"  {flags}, to judge it in the nearest way, in which {right} calls are right")
    return "\n".join(
        [
            *lines,
            "  --length and --symbols, if its game is not 4 pegs and 6 symbols",
            "  --alphabet red,green,... or --alphabet RGBY, if it takes only its own symbols",
            "  --alphabet, --code-as and --result together, to judge it as they say",
            "  an expression, if it needs more than two codes or leaves its result elsewhere:",
            *_examples(signature),
        ]
    )


def wrong_arity(signature: Signature) -> str:
    takes = f"{signature.name} takes ({', '.join(signature.parameters)})"
    advice = "Try an expression over secret and guess:"
    return "\n".join([f"{takes}, not two codes or one document", advice, *_examples(signature)])


def takes_no_document(signature: Signature, reply: Reply) -> str:
    return "\n".join(
        [
            f"{signature.name} has one parameter, so it was given an input document, but"
            f" {_outcome(reply)}",
            *signature.details,
            "If it takes a guess, try an expression that gives it the secret too:",
            *_examples(signature),
        ]
    )


def unsteady_verdict(value: Any) -> str:
    return (
        f"it answers {_shown(value)} in place of pegs, which can be read only if it is always"
        " the same and at a single --length\nTry an expression that turns that answer into pegs"
    )


def _is_name(signature: Signature) -> bool:
    return bool(re.fullmatch(r"[\w.$]+", signature.name))


def _examples(signature: Signature) -> list[str]:
    owner, _, name = (signature.name if _is_name(signature) else "check").rpartition(".")
    game = "new " * signature.is_javascript + (owner.removesuffix(".prototype") or "Game")
    if not signature.location:
        return [f"    lambda secret, guess: Game(secret).{name}(guess)"]
    entries = [
        f"{game}(secret).{name}(guess)",
        f"{'let ' * signature.is_javascript}g = {game}(); g.code = secret; g.{name}(guess)",
        *[f"CODE = secret; {name}(guess)"] * (not owner),
    ]
    if len(signature.parameters) > 2 and signature.parameters[0] != "self":
        entries = [f"{signature.name}(secret, guess, ...)"]
    elif len(signature.parameters) > 2:
        entries = [f"{game}().{name}(secret, guess)"]
    return [f"    --call {shlex.quote(f'{signature.location}:{entry}')}" for entry in entries]


def _shown(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _outcome(reply: Reply) -> str:
    if isinstance(reply, bytes):
        return f"it returned {reply.decode(errors='replace')[:300]}"
    return reply.detail if isinstance(reply, Broken) else "it gave no reply"
