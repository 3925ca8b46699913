"""Finds the reading under which a function's results follow the rule, or a catalogued fault."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from pegcheck._calibration.readings import Reading, by_names, named_counts, places, readings, step
from pegcheck._contracts.shared.pairs import Pair
from pegcheck._contracts.shared.scorers import SCORERS, Score, mirrored
from pegcheck._core.case import Document
from pegcheck._mapping.convention import Convention
from pegcheck._mapping.result import COUNTS, MARKS, Result, Unreadable, members, tokens
from pegcheck_oracle import feedback

Answers = Sequence[tuple[Pair, Any]]  # The probes that returned something, and what.

RIGHT, FAULTY, NEITHER = 0, 1, 2
_FORMS = ("marks", "counts", "pegs")  # The first says most.


class Grade(NamedTuple):
    level: int
    fault: str = ""


class Fit(NamedTuple):
    convention: Convention
    grade: Grade


def best_fit(convention: Convention, plain: Answers, rest: Answers, counts_only: bool) -> Fit:
    """The convention with its best reading. `rest` only chooses among those that fit `plain`."""
    every = [*plain, *rest]
    stated, values = convention.result, [_unwrapped(convention, value) for _, value in every]
    if stated and (convention.response or _is_readable(convention, every)):
        return Fit(convention, grade(convention, plain))
    found = [
        _with(convention, reading)
        for reading in dict.fromkeys(places(values, stated) if stated else readings(values))
    ]
    fits = [Fit(c, grade(c, plain)) for c in found]
    fits = [
        fit
        for fit in fits
        if fit.grade.level != NEITHER and (stated or _honest(fit.convention, every, counts_only))
    ]
    if not fits:
        found.sort(key=lambda c: len(wrong(c, plain[:8])))
        nearest = (c for c in found[:4] if stated or _honest(c, every, counts_only))
        return Fit(next(nearest, convention), Grade(NEITHER))

    def rank(fit: Fit) -> tuple[int, ...]:
        form = _FORMS.index(fit.convention.pegs.form)
        return form > 0, fit.grade.level, len(wrong(fit.convention, rest)), form

    fits.sort(key=rank)
    if not stated and not counts_only:
        fits[:0] = _stray_marks(found, fits, every)
    best = fits[0].convention if stated else _named(fits[0].convention, every[0][1])
    if best.pegs.form == "marks" and not convention.response:
        best = _with_counts(best, [fit.convention for fit in fits], every[0][1])
    judged = grade(best, plain)
    return Fit(best, judged if judged.level != NEITHER else Grade(FAULTY))


def grade(convention: Convention, answers: Answers) -> Grade:
    # Lazily, since most readings go wrong at once under every model.
    outputs: dict[int, Document] = {}

    def follows(score: Score) -> bool:
        for index, (pair, value) in enumerate(answers):
            if index not in outputs:
                outputs[index] = _output(convention, value)
            if not _agrees(score, pair, outputs[index]):
                return False
        return True

    if follows(feedback):
        return Grade(RIGHT)
    both = convention.either_order and convention.pegs.form != "marks"
    for scorer in SCORERS:
        if follows(scorer.score) or (both and follows(mirrored(scorer.score))):
            return Grade(FAULTY, scorer.name)
    return Grade(NEITHER)


def wrong(convention: Convention, answers: Answers) -> list[Pair]:
    return [p for p, value in answers if not _agrees(feedback, p, _output(convention, value))]


def is_near(convention: Convention, answers: Answers) -> bool:
    return 2 * len(wrong(convention, answers)) < len(answers)


def omits_zeros(convention: Convention, answers: Answers) -> bool:
    """Whether its texts hold just the counts that are not 0, as "2 black" does."""
    texts = [(pair, _unwrapped(convention, value)) for pair, value in answers]
    return bool(texts) and all(
        isinstance(text, str)
        and sorted(members(text).values()) == sorted(filter(None, feedback(*pair)[:2]))
        for pair, text in texts
    )


def _is_readable(convention: Convention, answers: Answers) -> bool:
    """Whether the results show pegs as they stand, right or wrong."""
    outputs = (_output(convention, value) for _, value in answers)
    return any(
        type(output.get(name)) is int and output[name] for output in outputs for name in COUNTS
    )


def _unwrapped(convention: Convention, value: Any) -> Any:
    try:
        return convention.unwrap(value)
    except Unreadable:
        return None


def _output(convention: Convention, value: Any) -> Document:
    try:
        return convention.result.read(convention.unwrap(value)) if convention.result else {}
    except Unreadable:
        return {}


def _agrees(score: Score, pair: Pair, output: Document) -> bool:
    if not output:
        return False
    black, white, marks = score(*pair)
    return (output.get(COUNTS[0]), output.get(COUNTS[1])) == (black, white) and (
        MARKS not in output or output[MARKS] == (marks or feedback(*pair).marks)
    )


def _with(convention: Convention, reading: Reading) -> Convention:
    response = " | ".join(filter(None, [convention.response, reading.response])) or None
    return replace(convention, response=response, result=reading.result)


def _honest(convention: Convention, answers: Answers, counts_only: bool) -> bool:
    """Pegs must not be blamed as marks in the wrong places, nor such marks pass as pegs."""
    result = convention.pegs
    if result.form == "counts" or (result.form == "pegs" and counts_only):
        return True
    rows = [(pair, _unwrapped(convention, value)) for pair, value in answers]
    if isinstance(rows[0][1], dict) or "position" in (convention.response or "").lower():
        return result.form == "marks"  # Its name says that it is per position.
    found = [(p, tokens(v, result.words)) for p, v in rows if isinstance(v, list | str)]
    return _are_pegs(found, result.words[:2]) == (result.form == "pegs")


def _are_pegs(rows: Sequence[tuple[Pair, list[str]]], pegs: tuple[str, ...]) -> bool:
    """Whether the places in these lists mean nothing: they vary in size, or are put in order."""
    lists = [row for _, row in rows]
    sizes = [len(row) for row in lists]
    if not sizes or max(map(sizes.count, set(sizes))) < 0.8 * len(sizes):
        return True
    spellings = {tuple(row) for row in lists}
    in_order = len({tuple(sorted(row)) for row in spellings}) == len(spellings)
    shuffled = len({str(entry) for entry in rows}) > len({str(pair) for pair, _ in rows})
    flags = ([[token in first for token in row] for row in spellings] for first in (pegs, pegs[:1]))
    gathered = any(all(row == sorted(row, reverse=True) for row in each) for each in flags)
    return in_order or shuffled or gathered


def _stray_marks(found: Sequence[Convention], fits: Sequence[Fit], answers: Answers) -> list[Fit]:
    """Marks beside the counts are judged even if they fit nothing, in their nearest reading."""
    if fits[0].convention.pegs.form != "counts":
        return []

    def miscounted(c: Convention) -> int:
        return len(wrong(replace(c, result=Result("pegs", c.pegs.words[:2])), answers))

    def holds_marks(c: Convention) -> bool:
        tells = "mark" in (c.response or "").lower() or not miscounted(c)
        return bool(c.response) and tells and _honest(c, answers, False)

    marks = [c for c in found if c.pegs.form == "marks" and holds_marks(c)]
    return [Fit(min(marks, key=miscounted), Grade(FAULTY))] if marks else []


def _named(convention: Convention, value: Any) -> Convention:
    return replace(convention, result=by_names(convention.pegs, convention.unwrap(value)))


def _with_counts(marks: Convention, others: Sequence[Convention], value: Any) -> Convention:
    """A result that holds counts as well as marks is judged on both."""
    if not marks.response or isinstance(marks.unwrap(value), dict):
        return marks
    fitting = [_named(c, value) for c in others if c.pegs.form == "counts"]
    fitting = [c for c in fitting if not c.pegs.subtracts]
    named = named_counts(value)
    counts = replace(marks, response=None, result=named) if named else next(iter(fitting), None)
    if not counts or isinstance(holder := counts.unwrap(value), str):
        return marks
    black, white = (step(counts.response, holder, word) for word in counts.pegs.words)
    fields = f"{COUNTS[0]}: {black}, {COUNTS[1]}: {white}, {MARKS}: {marks.response}"
    return replace(marks, response=f"{{{fields}}}")
