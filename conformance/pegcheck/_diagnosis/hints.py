"""Flags that the failures suggest."""

from collections.abc import Iterator, Sequence

from pegcheck._contracts.shared.pairs import BARRED
from pegcheck._core.observation import Broken
from pegcheck._core.profile import Repeats
from pegcheck._core.run import Finding
from pegcheck._judging.judge import Judge
from pegcheck._judging.tally import Example, Tally
from pegcheck._notation.request import Arguments


def hints(judge: Judge, tally: Tally, findings: Sequence[Finding]) -> tuple[str, ...]:
    found = [hint for finding in findings for hint in _from_finding(judge, finding)]
    replies = (example.reply for group in tally.groups.values() for example in group.examples())
    if any(isinstance(reply, Broken) and reply.reason == "answers-once" for reply in replies):
        found.append("If it answers one input and exits, add --one-shot.")
    # Calibration gives this hint for a function of two codes.
    if (allowed := repeats_allowed(tally)) and not isinstance(judge.convention.request, Arguments):
        found.append(f"It refuses repeats. If its game bars them, add --repeats {allowed}.")
    if _invalid_mishandled(findings) > tally.invalid.total() / 4:
        rejects_some = tally.invalid[False] > 0
        habit = "mishandles many invalid inputs" if rejects_some else "rejected no invalid input"
        found.append(f"It {habit}. If it need not validate, add --no-validation.")
    return tuple(dict.fromkeys(found))


def repeats_allowed(tally: Tally) -> Repeats | None:
    """The repeats that a scorer takes, if it is right on those and refuses all the others."""
    groups = tally.groups.values()
    is_whole = not any(count["not_run"] or count["known"] for count in tally.counts.values())
    if not (groups and tally.passes and is_whole and tally.contract.has_pegs):
        return None
    if not all(_is_refusal(example) for group in groups for example in group.examples()):
        return None
    for allowed, barred in BARRED.items():
        if all(group.traits.all_have(barred) for group in groups) and not any(
            barred in tally.contract.measures(document) for document in tally.passes
        ):
            return allowed
    return None


def _is_refusal(example: Example) -> bool:
    if isinstance(reply := example.reply, Broken):
        return reply.reason == "raised" and not reply.by_mistake
    return example.judgement.kind == "rejected-valid"


def _invalid_mishandled(findings: Sequence[Finding]) -> int:
    """How many invalid inputs met a kind of failure that valid ones did not."""
    general = {f.kind for f in findings if f.cause != "invalid-input"} - {"accepted-invalid"}
    return sum(f.count for f in findings if f.kind not in general)


def _from_finding(judge: Judge, finding: Finding) -> Iterator[str]:
    actual = finding.actual if isinstance(finding.actual, dict) else {}
    if hint := judge.contract.hint_for(finding.cause):
        yield hint
    elif finding.kind == "bad-reply" and not judge.convention.response:
        if actual and finding.cause.startswith(("missing-field", "extra-field")):
            yield "If it has other or further field names, map them with --response."
        elif finding.cause == "not-an-object" and judge.contract.has_pegs:
            yield "If it has a notation of its own, such as [black, white], state it with --result."
