"""Finds the `--repeats` under which a wrong scorer would pass, since its game may bar the rest."""

from collections.abc import Collection, Sequence

from pegcheck._config.target_setup import TargetSetup
from pegcheck._contracts.shared.pairs import BARRED, repeat_measures
from pegcheck._core.profile import Repeats
from pegcheck._judging.tally import FailureGroup
from pegcheck._languages.calling.replies import Crash
from pegcheck._learning.fitting import AnsweredPair
from pegcheck._notation.words import says_refusal

_ENOUGH_REFUSALS = 10


def passing_rules(setup: TargetSetup, failures: Collection[FailureGroup] = ()) -> list[Repeats]:
    """Those that leave out every wrong probe and every failure, if there are any."""
    convention, profile = setup.convention, setup.profile
    probes = list(map(convention.contract.measures, setup.wrong_probes))
    if not ((probes or failures) and convention.request) or profile.length[1] > profile.symbols[0]:
        return []
    # With the arguments swapped, a scorer may be right under a rule that its game lacks.
    may_bar_one_code = profile.repeats == "both" and not convention.either_order
    return [
        rule
        for rule, barred in BARRED.items()
        if may_bar_one_code or rule == "none"
        if all(barred in each for each in probes)
        if all(each.traits.all_have(barred) for each in failures)
    ]


def enforced_rule(
    wrong: Sequence[AnsweredPair], answered: Sequence[AnsweredPair]
) -> Repeats | None:
    """The one whose codes a scorer answers rightly, if it refuses all the others."""
    if len(wrong) <= _ENOUGH_REFUSALS or not all(map(_is_refusal, wrong)):
        return None
    for rule, barred in BARRED.items():
        refused, taken = (
            {barred in repeat_measures(row.secret, row.guess) for row in rows}
            for rows in (wrong, answered)
        )
        if all(refused) and not any(taken):
            return rule
    return None


def _is_refusal(row: AnsweredPair) -> bool:
    if isinstance(row.reply, Crash) and (error := row.reply.error):
        return "AssertionError" in error.classes or says_refusal(error.text)
    return row.reply is None or isinstance(row.reply, bytes)  # A null, or an error document.
