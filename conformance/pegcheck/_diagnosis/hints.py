"""Flags that the failures suggest."""

from collections.abc import Iterator, Sequence

from pegcheck._contracts.shared.pairs import BARRED
from pegcheck._core.observation import Broken
from pegcheck._core.profile import Repeats, Span
from pegcheck._core.run import Finding
from pegcheck._core.text import show_span
from pegcheck._judging.judge import Judge
from pegcheck._judging.tally import Example, Tally
from pegcheck._notation.request import Arguments


def hints(
    judge: Judge, tally: Tally, findings: Sequence[Finding], sharded: bool
) -> tuple[str, ...]:
    found = [hint for finding in findings for hint in _from_finding(judge, finding)]
    replies = (example.reply for group in tally.groups.values() for example in group.examples())
    if any(isinstance(reply, Broken) and reply.reason == "answers-once" for reply in replies):
        found.append("If it answers one input and exits, add --one-shot.")
    # Calibration gives this hint for a function of two codes.
    if (allowed := repeats_allowed(tally)) and not isinstance(judge.convention.request, Arguments):
        found.append(f"It refuses repeats. If its game bars them, add --repeats {allowed}.")
    if _invalid_mishandled(findings) > tally.invalid.total() / 4:
        habit = (
            "mishandles many invalid inputs"
            if tally.invalid[False]
            else "rejected no invalid input"
        )
        found.append(f"It {habit}. If it need not validate, add --no-validation.")
    whole = not sharded and not any(count["not_run"] for count in tally.counts.values())
    if whole and not any(f.faults for f in findings) and (board := _board_flags(judge, tally)):
        found.append(f"Every valid case within {board} passed. If that is its game, add that.")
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


def _board_flags(judge: Judge, tally: Tally) -> str:
    """The lengths and symbol counts that work, where they make a plausible game."""
    failed = {shape for (shape, failure), count in tally.shapes.items() if failure and count}
    clean = {shape for (shape, _), count in tally.shapes.items() if count} - failed
    if not (failed and clean and judge.contract.one_answer):
        return ""
    options = []
    for axis, flag in enumerate(("--length", "--symbols")):
        good = {shape[axis] for shape in clean} - {shape[axis] for shape in failed}
        if good and max(good) >= 4 and not any(min(good) < s[axis] < max(good) for s in failed):
            options.append(f"{flag} {show_span((min(good), max(good)))}")
    if options:
        return options[0]
    lengths, symbols = (_span([shape[axis] for shape in clean]) for axis in (0, 1))
    inside = (lengths[0] <= n <= lengths[1] and symbols[0] <= k <= symbols[1] for n, k in failed)
    if min(lengths[1], symbols[1]) < 4 or any(inside):
        return ""
    return f"--length {show_span(lengths)} --symbols {show_span(symbols)}"


def _span(values: list[int]) -> Span:
    return min(values), max(values)
