"""Finds the `--repeats` under which a wrong scorer would pass, since its game may bar the rest."""

from msgspec.structs import replace

from pegcheck._checks.run.calibration.context import Context
from pegcheck._checks.run.calibration.messages import flags
from pegcheck._checks.run.calibration.probing import ProbeReplies, probe
from pegcheck._config.target_setup import RepeatsAdvice
from pegcheck._core.profile import Repeats
from pegcheck._core.transcript import has_repeats
from pegcheck._languages.calling import Crash
from pegcheck._learning.fitting import AnsweredPair
from pegcheck._notation.convention import Convention
from pegcheck._notation.words import says_refusal
from pegcheck._targets.adapter import Adapter

_ENOUGH_REFUSALS = 10
# For each --repeats: the codes that then have none, one of them, and what the game would do.
_BARRED: dict[Repeats, tuple[str, str, str]] = {
    "guess": ("secrets", "the secret", "its secrets have none"),
    "secret": ("guesses", "the guess", "its game refuses such guesses"),
    "none": ("codes", "a code", "its game has no repeats"),
}


def advice_on_repeats(
    adapter: Adapter, context: Context, convention: Convention, seen: ProbeReplies
) -> RepeatsAdvice | None:
    wrong, profile = seen.wrong_under(convention.reading), context.profile
    are_words = context.source.is_wordle or context.source.words  # They repeat their letters.
    if not wrong or are_words or profile.length[1] > profile.symbols[0]:
        return None
    for rule, (codes, code, habit) in _BARRED.items():
        # With the arguments swapped, a scorer may be right under a rule that its game lacks.
        is_open = rule == "none" or (profile.repeats == "both" and not convention.either_order)
        if not is_open or any(_allows(rule, row) for row in wrong):
            continue
        again = probe(adapter, convention, replace(profile, repeats=rule), seen.probes.length)
        if again.wrong_under(convention.reading):
            continue
        option = flags(context, {"repeats": rule})
        refuses = len(wrong) > _ENOUGH_REFUSALS and all(map(_is_refusal, wrong))
        if refuses and all(_allows(rule, row) for row in seen.ordinary):
            text = f"It refuses {codes} with repeats. If its game has none, add {option}."
            return RepeatsAdvice(rule, text, is_refusal=True)
        text = (
            f"It is wrong only when {code} repeats a symbol. If {habit}, it passes: add {option}."
        )
        return RepeatsAdvice(rule, text)
    return None


def _allows(rule: Repeats, row: AnsweredPair) -> bool:
    is_secret_allowed = rule == "secret" or not has_repeats(row.secret)
    return is_secret_allowed and (rule == "guess" or not has_repeats(row.guess))


def _is_refusal(row: AnsweredPair) -> bool:
    if isinstance(row.reply, Crash) and (error := row.reply.error):
        return "AssertionError" in error.classes or says_refusal(error.text)
    return row.reply is None or isinstance(row.reply, bytes)  # A null, or an error document.
