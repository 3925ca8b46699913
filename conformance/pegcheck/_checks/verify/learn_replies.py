"""Works out which columns of a table hold replies, and in what notation."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

from pegcheck._checks.verify.answers import (
    CASES,
    Answer,
    Case,
    is_refusal,
    is_win,
    of_counts,
    value_of,
)
from pegcheck._checks.verify.choice import choose
from pegcheck._checks.verify.codes import is_blank
from pegcheck._checks.verify.sample import Sample
from pegcheck._learning.fitting import Row, faults_of, is_right
from pegcheck._learning.notations import is_named, named_counts, standard_reading
from pegcheck._learning.readings import candidate_readings
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Pegs

_ROWS_TO_LEARN_FROM = 60
_FEWEST_KINDS = 3
_LONGEST_REPLY = 2000
_TWO_DIGITS = Reading("digits(to_number(@), `10`, `2`)", Counts("0", "1"))  # 21 is 2 and 1.


@dataclass(frozen=True)
class Attempt:
    """A way to read some columns, and how well it does."""

    answer: Answer
    right: float  # The share of the sample's replies that are right under it.
    explained: bool  # The rule or a catalogued fault gives them all.
    is_telling: bool = True  # The replies are too varied to fit by chance.
    rivals: tuple[Answer, ...] = ()  # Other ways, where the sample does not decide.

    @property
    def is_convincing(self) -> bool:
        """Enough to take a column for replies, though its name does not say so."""
        fits = self.explained or self.right > 0.5
        return self.answer.supports_blame and self.is_telling and fits


def attempt(sample: Sample, columns: tuple[str, ...]) -> Attempt | None:
    """One column is read as whole replies. Among several, two are taken for the counts."""
    found = []
    for case in _cases(sample, columns):
        rows = _rows(sample, columns, case)
        learn = _with_secrets if sample.secrets else _without_secrets
        if rows and (learnt := learn(sample, columns, case, rows)):
            found.append(learnt)
            if learnt.right == 1:
                break
    return max(found, key=lambda a: (a.answer.supports_blame, a.right), default=None)


def _cases(sample: Sample, columns: tuple[str, ...]) -> list[Case]:
    """The commoner case of letters first. Marks that differ only in case are tried last."""
    cells = (cell if isinstance(cell, list) else [cell] for cell in sample.cells[columns[0]])
    text = "".join(part for cell in cells for part in cell if isinstance(part, str))
    if len(columns) > 1 or text.upper() == text.lower() or sample.stated_response:
        return [str]
    upper, lower, unchanged = CASES
    is_upper = 2 * sum(map(str.isupper, text)) > sum(map(str.isalpha, text))
    usual, other = (upper, lower) if is_upper else (lower, upper)
    return [
        usual,
        *([other] if sample.stated_result else []),
        *([unchanged] if text != usual(text) else []),
    ]


def _rows(sample: Sample, columns: tuple[str, ...], case: Case) -> list[Row]:
    rows = []
    by_row = zip(*(sample.cells[name] for name in columns), strict=True)
    for secret, guess, cells in zip(
        sample.secrets or sample.guesses, sample.guesses, by_row, strict=True
    ):
        value = value_of(columns, cells, case)
        if isinstance(value, dict) and len(columns) > 1:
            value = {name: count for name, count in value.items() if count is not None}
        is_unusable = is_win(value) or value == {} or len(repr(value)) > _LONGEST_REPLY
        if not (is_unusable or all(map(is_refusal, cells))):
            rows.append(Row(list(secret), list(guess), value))
    # A blank is no pegs or no reply, so it tells nothing about the notation.
    return [row for row in rows if not is_blank(row.reply)] or rows


def _varied(rows: Sequence[Row]) -> list[Row]:
    """Half are spread evenly, and the others hold as many different replies as there are."""
    step = max(1, 2 * len(rows) // _ROWS_TO_LEARN_FROM)
    firsts = {repr(row.reply): index for index, row in reversed(list(enumerate(rows)))}
    spread = range(0, len(rows), step)
    indexes = (i for i in chain(*zip_longest(spread, firsts.values())) if i is not None)
    is_nested = repr(rows[0].reply).count("{") > 1  # Such replies have hundreds of readings.
    count = _ROWS_TO_LEARN_FROM // 4 if is_nested else _ROWS_TO_LEARN_FROM
    return [rows[index] for index in islice(dict.fromkeys(indexes), count)]


def _without_strays(rows: list[Row], columns: tuple[str, ...]) -> list[Row]:
    """A few cells such as "timeout" must not hide the standard notation of all the others."""
    if len(columns) > 1 or standard_reading([row.reply for row in rows], _length(rows)):
        return rows
    # A reply such as ---- has no one reading by itself, but it has the marks of the others.
    known = [row for row in rows if standard_reading([row.reply], len(row.guess))]
    reading = standard_reading([row.reply for row in known], _length(known)) if known else None
    if not reading or 3 * len(known) < 2 * len(rows):
        return rows
    return [row for row in rows if reading.read(row.reply, strict=True)]


def _with_secrets(
    sample: Sample, columns: tuple[str, ...], case: Case, rows: list[Row]
) -> Attempt | None:
    few = _without_strays(_varied(rows), columns)
    standard = _standard(sample, columns, few)
    if not (choice := choose(sample, standard, few, rows)):
        return None
    reading, rivals, is_sure = choice.reading, choice.rivals, choice.is_sure
    if reading.response and not sample.stated_result:
        reading = _with_usual_words(reading, few)
    if not (answer := _answer(columns, reading, case)) or not _has_lengths(reading, few):
        return None
    right = [row for row in rows if is_right(reading, row)]
    if isinstance(reading.result, Pegs):
        fillers = (reading.result.others(reading.part(row.reply)) for row in right)
        answer = replace(answer, fillers=frozenset(chain.from_iterable(fillers)))
    kinds = {pegs[:2] for row in few if (pegs := reading.read(row.reply))} - {(0, 0)}
    is_usual = reading == standard or len(columns) == 2 or sample.stated_result
    return Attempt(
        replace(answer, supports_blame=is_sure),
        len(right) / len(rows),
        len(right) == len(rows) or bool(faults_of(reading, few)),
        len(kinds) >= (1 if is_usual else _FEWEST_KINDS),
        tuple(filter(None, (_answer(columns, rival, case) for rival in rivals))),
    )


def _with_usual_words(reading: Reading, rows: Sequence[Row]) -> Reading:
    """The standard notation that reads alike, since it has words for marks that never came up."""
    standard = standard_reading([reading.part(row.reply) for row in rows], _length(rows))
    if standard:
        usual = Reading(reading.response, standard.result)
        if all(usual.read(row.reply) == reading.read(row.reply) for row in rows):
            return usual
    return reading


def _has_lengths(reading: Reading, rows: Sequence[Row]) -> bool:
    """Whether some reply has a mark for each position, if it is read as marks."""
    replies = ((reading.read(row.reply), len(row.guess)) for row in rows)
    return any(pegs and len(pegs.marks) in (0, length) for pegs, length in replies)


def _without_secrets(
    sample: Sample, columns: tuple[str, ...], case: Case, rows: list[Row]
) -> Attempt | None:
    """Only the look of the replies can tell. Whether it supports blame is up to its words."""
    few = _without_strays(_varied(rows), columns)
    replies = [row.reply for row in few]
    for reading in _by_look(sample, columns, few):
        readable = sum(bool(reading.read(row.reply, strict=True)) for row in rows) / len(rows)
        if readable > 0.5 and (answer := _answer(columns, reading, case)):
            is_sure = bool(sample.stated_result) or is_named(reading, replies)
            if isinstance(reading.result, Pegs):
                others = Counter(t for r in replies for t in reading.result.others(reading.part(r)))
                usual = (token for token, count in others.items() if count > len(replies) / 2)
                answer = replace(answer, fillers=frozenset(usual))
            return Attempt(replace(answer, supports_blame=is_sure), readable, explained=False)
    return None


def _by_look(sample: Sample, columns: tuple[str, ...], rows: list[Row]) -> Iterator[Reading]:
    replies, length = [row.reply for row in rows], _length(rows)
    if sample.stated_result:
        yield Reading(sample.stated_response, sample.stated_result)
    elif standard := _standard(sample, columns, rows):
        yield standard
    response, result = sample.stated_response, sample.stated_result
    for reading in candidate_readings(replies, length, response=response, result=result):
        if result or is_named(reading, replies):
            yield reading


def _standard(sample: Sample, columns: tuple[str, ...], rows: list[Row]) -> Reading | None:
    if sample.stated_result or sample.stated_response:
        return None
    if len(columns) == 1:
        replies, length = [row.reply for row in rows], _length(rows)
        are_two_digits = all(isinstance(r, str) and len(r) == 2 and r.isdecimal() for r in replies)
        return _TWO_DIGITS if are_two_digits and length != 2 else standard_reading(replies, length)
    counts = named_counts(dict.fromkeys(columns, 0))
    return Reading(None, counts) if counts else None


def _length(rows: Sequence[Row]) -> int | None:
    lengths = {len(row.guess) for row in rows}
    return lengths.pop() if len(lengths) == 1 else None


def _answer(columns: tuple[str, ...], reading: Reading, case: Case) -> Answer | None:
    if len(columns) == 1:
        return Answer(columns, reading, case)
    if isinstance(reading.result, Counts) and not reading.response:
        answer = of_counts(reading.result)
        return answer if set(answer.columns) <= set(columns) else None
    return None
