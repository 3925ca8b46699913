"""Finds every column of a table that holds replies, so that none goes unjudged."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from pegcheck._checks.verify.codes import is_blank
from pegcheck._checks.verify.columns import Columns, last_name
from pegcheck._checks.verify.learn_column import TableSample, learn_column, standard_of
from pegcheck._checks.verify.reply_column import ReplyColumn, count_in, count_name, is_no_reply
from pegcheck._learning.notations import is_named
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Pegs
from pegcheck._notation.words import EXACT_ROLE, MISPLACED_ROLE, role
from pegcheck_oracle import feedback

_MOST_UNNAMED = 8  # Columns that are tried though no name speaks for them.


def find_replies(
    sample: TableSample, columns: Columns, codes_are_named: bool
) -> tuple[list[ReplyColumn], list[ReplyColumn]]:
    """The columns to judge, and others that look like replies but may answer other guesses."""
    if columns.stated.keys() & {"black", "reply"}:
        return _stated(sample, columns), []
    filled = [name for name, cells in sample.cells.items() if not all(map(is_blank, cells))]
    empty = [name for name in sample.cells if name not in filled and columns.role(name) == "reply"]
    if empty and not filled and codes_are_named:  # Every reply may be no pegs.
        reading = Reading(None, sample.result or Pegs("+", "-"))
        return [ReplyColumn((empty[0],), reading, columns.is_pipe_table)], []
    numbers = [name for name in filled if _holds_counts(sample, name)]
    blacks, whites = (
        [name for name in numbers if role(last_name(name)) == wanted]
        for wanted in (EXACT_ROLE, MISPLACED_ROLE)
    )
    pairs = [_counts(sample, pair) for pair in zip(blacks, whites, strict=False)]
    found = list(filter(None, pairs))
    wholes = sorted(set(filled) - set(numbers), key=columns.order_of_trial)
    for name in (name for name in wholes if columns.role(name) == "reply"):
        found += _single(sample, columns, name, found)
    if not codes_are_named:
        found = [each for each in found if each.is_convincing or _is_near(each)]
    unnamed = [name for name in wholes if columns.role(name) != "reply"]
    if any(not each.options for each in found):
        for name in (name for name in unnamed if _looks_like(found, sample, name)):
            found += _single(sample, columns, name, found)
        return _parted(found)
    tried: list[ReplyColumn] = []
    for name in [name for name in unnamed if _follows_the_answers(sample, name)][:_MOST_UNNAMED]:
        tried += _single(sample, columns, name, [each for each in tried if each.is_convincing])
    read = [name for each in tried if _is_near(each) for name in each.names]
    free = (n for n in numbers if _follows_the_answers(sample, n) and not columns.overlap(n, *read))
    if len(numbers := list(free)[:_MOST_UNNAMED]) > 1:
        tried = [*filter(None, [_counts(sample, numbers)]), *tried]
    doubtful = [*found, *filter(_is_near, tried if len(sample.guesses) > 1 else ())]
    return [each for each in tried if each.is_convincing] or doubtful[:1], []


def _stated(sample: TableSample, columns: Columns) -> list[ReplyColumn]:
    found = []
    if "black" in columns.stated:
        pair = columns.stated["black"] + columns.stated["white"]
        names = tuple(map(count_name, pair))
        is_theirs = sample.result == Counts(*names).as_total()
        result = sample.result if is_theirs else Counts(*names)
        found.append(learn_column(replace(sample, result=result, response=None), pair))
        sample = replace(sample, result=None) if is_theirs else sample
    found += (learn_column(sample, [name]) for name in columns.stated.get("reply", ()))
    return list(filter(None, found)) if all(found) else []


def _counts(sample: TableSample, names: Sequence[str]) -> ReplyColumn | None:
    """A stated --result is for columns of counts only if it names them."""
    is_theirs = isinstance(sample.result, Counts) and sample.result.black in map(count_name, names)
    return learn_column(sample if is_theirs else replace(sample, result=None, response=None), names)


def _single(
    sample: TableSample, columns: Columns, name: str, found: list[ReplyColumn]
) -> list[ReplyColumn]:
    if any(
        columns.overlap(name, other) for each in found for other in each.names if not each.options
    ):
        return []
    column = learn_column(sample, [name])
    is_part_of_group = column and column.reading.response and columns.is_group(name)
    return [column] if column and not is_part_of_group else []


def _parted(found: list[ReplyColumn]) -> tuple[list[ReplyColumn], list[ReplyColumn]]:
    """Beside a column that fits, one that does not may hold, say, the reply of the turn before."""
    settled = [each for each in found if not each.options]
    judged = [each for each in settled if each.is_convincing] or settled
    shown = {each.reading for each in judged if each.supports_blame}
    others = [e for e in found if e not in judged and (e.supports_blame or e.reading in shown)]
    compared = [replace(e, supports_blame=True, options=()) for e in others if _is_compared(e)]
    return [*judged, *compared], [each for each in others if not _is_compared(each)]


def _looks_like(found: list[ReplyColumn], sample: TableSample, name: str) -> bool:
    """Whether a column has a standard notation, or that of one that was found. 12:05 is a time."""
    rows = list(sample.rows([name]).values())
    reading = standard_of(rows)
    if not reading:
        return False
    if all(reading != e.reading for e in found) and not is_named(reading, [r.reply for r in rows]):
        return False
    return all(max((reading.read(row.reply) or (0,))[:2]) <= len(row.guess) for row in rows)


def _is_compared(column: ReplyColumn) -> bool:
    return any(word in column.names[0].lower() for word in ("actual", "expected"))


def _is_near(column: ReplyColumn) -> bool:
    return column.right >= 0.5 or len(column.options) > 1


def _holds_counts(sample: TableSample, name: str) -> bool:
    """A number of several digits may hold a whole reply, as 21 or 2010 do."""
    counts = [(count_in(c), len(str(c))) for c in sample.cells[name] if not is_no_reply(c)]
    small = sum(count is not None and (count < 10 and size != 2) for count, size in counts)
    return 2 * small > len(counts) or (role(last_name(name)) is not None and not counts)


def _follows_the_answers(sample: TableSample, name: str) -> bool:
    """A quick test that spares the search: rows with one right answer mostly have one cell."""
    rows = sample.rows([name]).values() if sample.secrets else ()
    pairs = Counter((str(feedback(r.secret, r.guess).marks), repr(r.reply).lower()) for r in rows)
    commonest = {answer: count for (answer, _), count in reversed(pairs.most_common())}
    return 2 * (sum(commonest.values()) - len(commonest)) >= len(rows) - len(commonest) - 1
