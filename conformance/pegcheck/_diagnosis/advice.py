"""A cause and a fix for a wrong scorer that several catalogued faults fit, or none."""

from collections.abc import Sequence

from pegcheck._contracts.shared.mistakes import RIGHT_METHOD, common_cause, symptom
from pegcheck._core.case import Case, Document
from pegcheck._core.run import Advice, Finding
from pegcheck._judging.fault_matcher import Variant
from pegcheck._judging.judge import Judge
from pegcheck._judging.tally import FailureGroup, Tally

# The nearest fault must explain this share of the wrong answers, and this share of all.
_OF_THE_WRONG, _OF_ALL = 0.75, 0.9
_RIGHT_ANSWERS_TRIED = 256


def advice(
    finding: Finding, group: FailureGroup, judge: Judge, tally: Tally, searched: bool
) -> Advice | None:
    """`searched` says that the profile was searched for a case that tells the faults apart."""
    if not group.mistakes or len(finding.faults) == 1:
        return None
    if finding.faults:
        tie = "No case of this profile tells" if searched else "Its answers do not tell"
        return Advice(common_cause(finding.faults), RIGHT_METHOD, f"{tie} these faults apart.")
    nearest, share = _nearest(group, judge, tally)
    return Advice("", RIGHT_METHOD, symptom(group.mistakes, finding.shared), nearest, share)


def _nearest(group: FailureGroup, judge: Judge, tally: Tally) -> tuple[str, float | None]:
    """The fault that explains nearly every answer, and their share, estimated from a sample."""
    wrong = [(judgement.case.input, judgement.actual) for judgement in group.sample]
    right = []
    for document in tally.passes[:: len(tally.passes) // _RIGHT_ANSWERS_TRIED + 1]:
        output = Case(judge.contract.name, "", document).output or {}
        right.append((document, judge.contract.trim(output, judge.profile)))
    passed = sum(count for (_, failed), count in tally.shapes.items() if not failed)
    shares = []
    for variant in tally.faults.catalogue:
        if of_wrong := _explained(tally, variant, wrong, _OF_THE_WRONG):
            explained = of_wrong * group.count + _explained(tally, variant, right, 0) * passed
            shares.append((explained / (group.count + passed), variant.fault.name))
    share, name = max(shares, key=lambda entry: entry[0], default=(0, ""))
    # It misses some answer, or it would have been named, so the share is never the whole.
    return (name, min(round(share, 2), 0.99)) if share >= _OF_ALL else ("", None)


def _explained(
    tally: Tally, variant: Variant, answers: Sequence[tuple[Document, Document]], least: float
) -> float:
    """The share of the answers that the variant gives too, or 0 if that is below `least`."""
    missed = 0
    for document, actual in answers:
        missed += not tally.faults.fits(variant, document, actual)
        if missed > (1 - least) * len(answers):
            return 0
    return 1 - missed / len(answers) if answers else 0
