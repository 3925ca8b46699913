"""Learns how the cells of one column, or of some columns of counts, are read as replies."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from pegcheck._checks.verify.columns import Columns
from pegcheck._checks.verify.reply_column import ReplyColumn, count_name, usable_values
from pegcheck._learning.fitting import AnsweredPair, is_right, learn_reading, meanings
from pegcheck._learning.notations import are_in_order_of_pegs, is_named, standard_reading
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit
from pegcheck._learning.readings import candidate_readings
from pegcheck._notation.parts import members
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Pegs, Result

_ROWS_TO_LEARN_FROM = 50
# With fewer rows, or fewer different replies, one of the many readings of any text fits by chance.
_ENOUGH_ROWS, _ENOUGH_REPLIES = 6, 3


@dataclass(frozen=True)
class TableSample:
    """The rows to learn from, whose codes can be read, and what the user stated."""

    columns: Columns
    cells: dict[str, list[Any]]  # Of the columns that may hold replies.
    secrets: Sequence[bytes]  # Empty if the table has none.
    guesses: Sequence[bytes]
    games: Sequence[str]
    result: Result | None
    response: str | None
    by_position: bool

    def rows(self, names: Sequence[str]) -> dict[int, AnsweredPair]:
        """Those that have a reply, by their index. A hidden secret is empty."""
        values = usable_values(names, zip(*(self.cells[name] for name in names), strict=True))
        secrets, guesses = self.secrets or [b""] * len(self.guesses), self.guesses
        return {i: AnsweredPair(list(secrets[i]), list(guesses[i]), values[i]) for i in values}

    def look(self, names: Sequence[str]) -> Reading | None:
        """The reading that the look of these columns gives."""
        rows = list(self.rows(names).values())
        return standard_reading([row.reply for row in rows], _length(rows)) if rows else None


def learn_column(sample: TableSample, names: Sequence[str]) -> ReplyColumn | None:
    """One column is read as whole replies. Among several, two are taken for the counts."""
    if not (by_index := sample.rows(names)):
        return None
    rows = list(by_index.values())
    if sample.secrets:
        column = _by_secrets(sample, names, rows)
        return column and replace(column, lags=_lags(column, by_index))
    by_look = _by_look(sample, names, rows)
    if not (by_look and by_look.supports_blame) and (won := _of_won_games(sample, by_index)):
        by_wins = _by_secrets(sample, names, won)
        return by_wins if by_wins and by_wins.supports_blame else by_look
    return by_look


def looks_like_replies(cells: list[Any], found: Sequence[ReplyColumn], length: int) -> bool:
    """Whether a column has a standard notation, or that of one that was found. 12:05 is a time."""
    values = list(usable_values([""], zip(cells)).values())
    usual = values and (standard_reading(values, length) or standard_reading(values, None))
    if usual and (is_named(usual, values) or any(usual == each.reading for each in found)):
        return all(max((usual.read(value) or (0,))[:2]) <= length for value in values)
    for column in (each for each in found if each.has_marks or each.is_pegs):
        replies = [reply for value in values if (reply := column.read([value], length))]
        if len(replies) == len(values):
            return any(len(r.marks) == length or (column.is_pegs and any(r[:2])) for r in replies)
    return False


def _by_secrets(
    sample: TableSample, names: Sequence[str], rows: list[AnsweredPair]
) -> ReplyColumn | None:
    few, standard = _varied(rows), standard_reading([row.reply for row in rows], _length(rows))
    choice = learn_reading(
        few, response=sample.response, result=sample.result, by_position=sample.by_position
    )
    match choice:
        case Chosen(fit):
            reading = _in_usual_words(fit.reading, rows)
            pegs = {reply[:2] for row in rows if (reply := reading.read(row.reply))} - {(0, 0)}
            blames = fit.supports_blame or not fit.right
            is_enough = fit.mostly_right or (blames and len(rows) >= _ENOUGH_ROWS)
            is_usual = fit.named or reading == standard or (len(names) == 2 and fit.right)
            if not (is_usual or (is_enough and len(pegs) >= _ENOUGH_REPLIES)):
                return _asking(names, [reading], rows)
            column = _column(names, reading, rows, blames)
            fits = column and blames and (fit.explains_all or column.right > 0.5)
            return column and replace(column, is_convincing=bool(fits and pegs))
        case Ambiguous():
            return _asking(names, meanings(choice), rows)
        case NoFit(nearest):
            standard = standard or standard_reading([row.reply for row in rows], None)
            return _asking(names, [standard or (nearest.reading if nearest else None)], rows)


def _lags(column: ReplyColumn, rows: dict[int, AnsweredPair]) -> bool:
    """Whether the replies fit the row above much better. They may start afresh in each game."""
    pairs = [(rows[index - 1], row) for index, row in rows.items() if index - 1 in rows]
    for some in pairs, [(above, row) for above, row in pairs if above.secret == row.secret]:
        own = sum(not is_right(column.reading, row) for _, row in some)
        late = sum(not is_right(column.reading, replace(a, reply=row.reply)) for a, row in some)
        if 3 * len(some) > len(rows) and (some[1:] or not column.right) and 2 * late < max(own, 1):
            return True
    return False


def _asking(
    names: Sequence[str], readings: Sequence[Reading | None], rows: list[AnsweredPair]
) -> ReplyColumn | None:
    found = (_column(names, reading, rows, False) for reading in readings if reading)
    options = tuple(filter(None, found))
    return replace(options[0], options=options) if options else None


def _column(
    names: Sequence[str], reading: Reading, rows: list[AnsweredPair], supports_blame: bool
) -> ReplyColumn | None:
    if len(names) > 1:
        counts, columns = reading.result, {count_name(name): name for name in names}
        if reading.response or not isinstance(counts, Counts):
            return None
        names = [columns.get(name, "") for name in (counts.black, counts.total or counts.white)]
    readable = [row for row in rows if reading.read(row.reply, strict=True)]
    right = [row for row in readable if not row.secret or is_right(reading, row)]
    if not all(names) or 2 * len(readable) <= len(rows):
        return None
    parts, pegs = (reading.part(row.reply) for row in right), reading.result
    padded = next(filter(pegs.others, parts), None) if isinstance(pegs, Pegs) else None
    share, named = len(right) / len(rows), is_named(reading, [row.reply for row in rows])
    return ReplyColumn(tuple(names), reading, supports_blame, share, padded, named)


def _by_look(
    sample: TableSample, names: Sequence[str], rows: list[AnsweredPair]
) -> ReplyColumn | None:
    """Without secrets, only the user, words or a standard notation can say what replies mean."""
    replies, response, result = [row.reply for row in _varied(rows)], sample.response, sample.result
    first = Reading(response, result) if result else None if response else sample.look(names)
    listed = candidate_readings(replies, _length(rows), response=response, result=result)
    others = (_in_usual_words(each, rows) for each in listed if result or is_named(each, replies))
    for reading in chain(filter(None, [first]), others):
        is_sure = bool(result) or is_named(reading, replies)
        column = _column(names, reading, rows, is_sure)
        if column and (result or not _may_be_marks(reading, rows)):
            return replace(column, is_convincing=is_sure and column.right == 1)
    return None


def _may_be_marks(reading: Reading, rows: list[AnsweredPair]) -> bool:
    """Whether what would be read as pegs fills each row, in no order of pegs."""
    if not isinstance(pegs := reading.result, Pegs):
        return False
    parts = (reading.part(row.reply) for row in rows if reading.read(row.reply))
    marks = [[(t == pegs.black) * 2 + (t == pegs.white) for t in pegs.tokens(p)] for p in parts]
    return set(map(len, marks)) == {_length(rows)} and not are_in_order_of_pegs(marks)


def _of_won_games(sample: TableSample, rows: dict[int, AnsweredPair]) -> list[AnsweredPair]:
    """The rows of the games that seem won, with the last guess as their secret.

    In any notation, the reply to a win ends every game that has it, and is all of one kind.
    """
    last = {sample.games[index]: index for index in rows}
    earlier = {repr(row.reply) for index, row in rows.items() if last[sample.games[index]] != index}
    endings = Counter(repr(rows[index].reply) for index in last.values() if _is_even(rows[index]))
    win = next((reply for reply, _ in endings.most_common() if reply not in earlier), None)
    ends = ((row, rows[last[sample.games[index]]]) for index, row in rows.items())
    won = (replace(row, secret=end.guess) for row, end in ends if repr(end.reply) == win)
    return [row for row in won if len(row.secret) == len(row.guess)]


def _is_even(row: AnsweredPair) -> bool:
    """Whether a reply is one mark for every position, or counts all the positions."""
    reply, length = row.reply, len(row.guess)
    is_one_mark = isinstance(reply, str | list) and len(set(map(repr, reply))) == 1
    return (is_one_mark and len(reply) == length) or length in members(reply).values()


def _varied(rows: list[AnsweredPair]) -> list[AnsweredPair]:
    """Rows from all over the sample, and then one of each other reply."""
    spread = rows[:: 1 + 2 * len(rows) // _ROWS_TO_LEARN_FROM]
    seen = {repr(row.reply) for row in spread}
    others = {repr(row.reply): row for row in rows if repr(row.reply) not in seen}
    return [*spread, *others.values()][:_ROWS_TO_LEARN_FROM]


def _in_usual_words(reading: Reading, rows: list[AnsweredPair]) -> Reading:
    """The standard notation that reads alike, since it has words for marks that never came up."""
    standard = standard_reading([reading.part(row.reply) for row in rows], _length(rows))
    usual = replace(reading, result=standard.result) if standard else reading
    only_case_differs = usual.result.text.lower() == reading.result.text.lower()
    is_alike = all(reading.read(row.reply) == usual.read(row.reply) for row in _varied(rows))
    return usual if is_alike or only_case_differs else reading


def _length(rows: Sequence[AnsweredPair]) -> int | None:
    lengths = {len(row.guess) for row in rows}
    return lengths.pop() if len(lengths) == 1 else None
