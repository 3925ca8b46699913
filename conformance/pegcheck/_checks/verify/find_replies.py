"""Finds every column of a table that holds replies, so that none goes unjudged."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pegcheck._checks.verify.codes import is_blank
from pegcheck._checks.verify.columns import last_name
from pegcheck._checks.verify.learn_column import TableSample, learn_column, looks_like_replies
from pegcheck._checks.verify.reply_column import ReplyColumn, count_in, count_name, is_no_reply
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Pegs
from pegcheck._notation.words import EXACT_ROLE, MISPLACED_ROLE, role
from pegcheck_oracle import feedback

_MOST_UNNAMED = 8  # Columns that are tried though no name speaks for them.


def find_replies(sample: TableSample, codes_are_named: bool) -> list[ReplyColumn]:
    columns = sample.columns
    if columns.stated_replies:
        return _stated(sample)
    filled = [name for name, cells in sample.cells.items() if not all(map(is_blank, cells))]
    named = [name for name in sample.cells if columns.role(name) == "reply"]
    if named and codes_are_named and not filled:  # Every reply may be no pegs.
        reading = Reading(None, sample.result or Pegs("+", "-"))
        return [ReplyColumn((named[0],), reading, columns.is_pipe_table)]
    numbers = [name for name in filled if _holds_counts(sample, name)]
    # A group of columns comes before its parts, and a member before the object that has it.
    wholes = [name for name in filled if name not in numbers]
    wholes.sort(key=lambda name: (name not in columns.groups, -name.count(".")))
    unnamed = [name for name in wholes if name not in named]
    blacks = [name for name in numbers if role(last_name(name)) == EXACT_ROLE]
    whites = [name for name in numbers if role(last_name(name)) == MISPLACED_ROLE]
    found = [each for pair in zip(blacks, whites, strict=False) for each in _counts(sample, pair)]
    found = _with(found, sample, (name for name in wholes if name in named))
    found = [each for each in found if codes_are_named or each.is_convincing or _is_near(each)]
    if all(each.options for each in found):
        return _by_values(sample, numbers, unnamed, found)
    length = max(map(len, sample.guesses))
    alike = (name for name in unnamed if looks_like_replies(sample.cells[name], found, length))
    found = _with(found, sample, alike)
    # Beside a column that fits, one that does not may hold, say, the reply of the turn before.
    settled = [each for each in found if not each.options]
    judged = [each for each in settled if each.is_convincing] or settled
    compared = (e for e in settled if e.supports_blame and counterpart(e.names[0]))
    return list(dict.fromkeys([*judged, *compared]))


def _stated(sample: TableSample) -> list[ReplyColumn]:
    stated, found = sample.columns.stated, []
    for pair in zip(stated.get("black", ()), stated.get("white", ()), strict=True):
        counts = Counts(*map(count_name, pair))
        if sample.result == counts.as_total():
            counts, sample = counts.as_total(), replace(sample, result=None)
        found.append(learn_column(replace(sample, result=counts, response=None), pair))
    found += (learn_column(sample, [name]) for name in stated.get("reply", ()))
    return list(filter(None, found)) if all(found) else []


def _by_values(
    sample: TableSample, numbers: list[str], wholes: list[str], doubtful: list[ReplyColumn]
) -> list[ReplyColumn]:
    """Where no name settles it: the columns that fit, or else one to ask the user about."""
    tried: list[ReplyColumn] = []
    for name in [name for name in wholes if _follows_the_answers(sample, name)][:_MOST_UNNAMED]:
        convincing = [each for each in tried if each.is_convincing]
        tried += _with(convincing, sample, [name])[len(convincing) :]
    read = [name for each in tried if _is_near(each) for name in each.names]
    free = [name for name in numbers if not sample.columns.overlap(name, *read)]
    free = [name for name in free if _follows_the_answers(sample, name)][:_MOST_UNNAMED]
    tried = _counts(sample, free) + tried if free[1:] else tried
    near = [each for each in tried if _is_near(each) and len(sample.guesses) > 1]
    return [each for each in tried if each.is_convincing] or [*doubtful, *near][:1]


def _counts(sample: TableSample, names: Sequence[str]) -> list[ReplyColumn]:
    """A stated --result is for columns of counts only if it names them."""
    if not (isinstance(sample.result, Counts) and sample.result.black in map(count_name, names)):
        sample = replace(sample, result=None, response=None)
    return list(filter(None, [learn_column(sample, names)]))


def _with(found: list[ReplyColumn], sample: TableSample, names: Iterable[str]) -> list[ReplyColumn]:
    """Adds those of these columns that hold whole replies, and are no part of a settled one."""
    found = list(found)
    for name in names:
        read = (other for each in found if not each.options for other in each.names)
        if sample.columns.overlap(name, *read):
            continue
        # Columns that look alike are read alike, so that 1/2 and 2/1 are not both right.
        own, look = sample, sample.look([name])
        for each in found:
            if look and each.is_convincing and look == sample.look(each.names):
                own = replace(sample, result=each.reading.result, response=each.reading.response)
        column = learn_column(own, [name])
        if column and not (column.reading.response and name in sample.columns.groups):
            found.append(column)
    return found


def counterpart(name: str) -> str | None:
    """The column that a table of tests compares with this one, in small letters."""
    pairs = ("actual", "expected"), ("expected", "actual")
    return next((name.lower().replace(*pair) for pair in pairs if pair[0] in name.lower()), None)


def _is_near(column: ReplyColumn) -> bool:
    return column.right > 0.5 or len(column.options) > 1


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
