"""Finds the `--repeats` under which a wrong scorer would pass, since its game may bar the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.messages import flags
from pegcheck._checks.run.calibration.probing import ProbeReplies, Probes, error_in, observe
from pegcheck._contracts.shared.pairs import random_pair
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.profile import Repeats
from pegcheck._core.transcript import has_repeats
from pegcheck._learning.fitting import AnsweredPair
from pegcheck._notation.convention import Convention
from pegcheck._notation.words import says_refusal
from pegcheck._targets.adapter import Adapter

_DRAWS = 500
_ENOUGH_REFUSALS = 10
# For each --repeats: whether the secret may repeat a symbol, and whether the guess may.
_ALLOWS: dict[Repeats, tuple[bool, bool]] = {
    "guess": (False, True),
    "secret": (True, False),
    "none": (False, False),
}
_NEEDS = {"guess": "the secret repeats", "secret": "the guess repeats", "none": "a code repeats"}
_BARS = {"guess": "its secrets have none", "secret": "its game refuses such guesses"}


@dataclass(frozen=True)
class RepeatsAdvice:
    rule: Repeats
    text: str
    is_refusal: bool  # It refuses every such code, and is otherwise right.


def advice_for_all(each: Sequence[RepeatsAdvice | None]) -> str | None:
    """For a project's wrong scorers together: what suits one may not suit another."""
    known = [advice for advice in each if advice]
    if not known or len(known) < len(each):
        return None
    if len({advice.rule for advice in known}) == 1:
        return known[0].text
    return (
        "Its scorers are wrong only when a code repeats a symbol."
        " If its game has no repeats, they pass: add --repeats none."
    )


def advice_on_repeats(
    adapter: Adapter, context: Context, convention: Convention, seen: ProbeReplies, deadline: float
) -> RepeatsAdvice | None:
    wrong = seen.wrong_under(convention.reading)
    length, symbols = seen.probes.length, seen.probes.symbols
    if context.source.is_wordle or context.source.words:  # Words repeat their letters.
        return None
    if not wrong or context.profile.length[1] > context.profile.symbols[0]:
        return None
    for rule in _ALLOWS:
        # With the arguments swapped, a scorer may be right under a rule that its game lacks.
        if (convention.either_order and rule != "none") or any(_allows(rule, r) for r in wrong):
            continue
        if context.profile.repeats != "both" and rule != "none":
            continue
        again = ProbeReplies(convention, _probes(length, symbols, rule))
        observe(adapter, [again], deadline)
        if len(again.replies) == _DRAWS and not again.wrong_under(convention.reading):
            return _advice(context, rule, wrong, seen)
    return None


@cache
def _probes(length: int, symbols: int, rule: Repeats) -> Probes:
    rng = Rng.seeded(0, f"repeats {rule}")
    return Probes([random_pair(rng, length, symbols, rule) for _ in range(_DRAWS)], [], [], symbols)


def _allows(rule: Repeats, row: AnsweredPair) -> bool:
    in_secret, in_guess = _ALLOWS[rule]
    return (in_secret or not has_repeats(row.secret)) and (in_guess or not has_repeats(row.guess))


def _is_refusal(failure: AnsweredPair) -> bool:
    if isinstance(failure.reply, bytes):
        return True
    error = error_in(failure)
    return bool(error and ("AssertionError" in error.classes or says_refusal(error.text)))


def _advice(
    context: Context, rule: Repeats, wrong: Sequence[AnsweredPair], seen: ProbeReplies
) -> RepeatsAdvice:
    option = flags(context, {"repeats": rule})
    refusals = list(filter(_is_refusal, seen.failures))
    refuses_all = all(_allows(rule, row) for row in seen.ordinary)
    if refuses_all and len(refusals) > _ENOUGH_REFUSALS and len(refusals) == len(wrong):
        codes = {"guess": "secrets", "secret": "guesses"}.get(rule, "codes")
        text = f"It refuses {codes} with repeats. If its game has none, add {option}."
        return RepeatsAdvice(rule, text, is_refusal=True)
    text = (
        f"It is wrong only when {_NEEDS[rule]} a symbol."
        f" If {_BARS.get(rule, 'its game has no repeats')}, it passes: add {option}."
    )
    return RepeatsAdvice(rule, text, is_refusal=False)
