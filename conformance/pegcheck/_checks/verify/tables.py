"""Reads a file as tables, learns the layout of each, and has its rows judged."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from pegcheck._checks.verify import messages
from pegcheck._checks.verify.audit import Audit
from pegcheck._checks.verify.case_file import CaseFile, is_case_file
from pegcheck._checks.verify.codes import is_blank
from pegcheck._checks.verify.columns import Columns, NoSuchColumn, Rows, last_name, names_reply
from pegcheck._checks.verify.layout import Layout, learn_layout
from pegcheck._checks.verify.rows import RowJudge
from pegcheck._core.errors import UsageError
from pegcheck._core.ledger import Entry, Excuse, Excused, Unknown
from pegcheck._files.json_records import JsonReader, Texts, looks_like_json
from pegcheck._files.json_tables import JsonRows, inner_tables, picked_tables
from pegcheck._files.pipe_tables import has_pipe_tables, read_pipe_tables
from pegcheck._files.tables import read_delimited
from pegcheck._files.text import LineBatches, reading_lines
from pegcheck._notation.words import column_role, lists_turns, role

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")
_SAMPLE_ROWS = 20_000  # In a sorted log, the first thousands may all have one secret.
_MOST_TABLES = 1000
_NO_GUESSES = Excused(Excuse.NOT_A_RECORD, "the row is of a table or a list that holds no guesses")

_Key = tuple[str, ...]


def check_file(path: str, audit: Audit) -> None:
    """A file that breaks off is a problem, but what was found in it until then stands."""
    observed = audit.ledger.observed
    try:
        if path.lower().endswith(_WORKBOOKS):
            raise UsageError(f"{path} is a workbook; save its sheet as CSV")
        with reading_lines(path) as batches:
            start = "".join(batches.peek()).strip()
            if looks_like_json(start):
                _check_json(batches, path, audit)
            elif start:
                Tables(path, audit).check_text(batches)
        if audit.ledger.observed == observed:
            raise UsageError(f"{path} holds no records")
    except UsageError as problem:
        audit.ledger.lacks(str(problem))


def _check_json(lines: LineBatches, path: str, audit: Audit) -> None:
    reader = iter(JsonReader(lines, path, audit.observe_unreadable, bool(audit.config.records)))
    if (first := next(reader, None)) is None:
        return
    batches = chain([first], reader)
    if is_case_file(first, audit.config):
        case_file = CaseFile(first, audit)
        for texts in batches:
            case_file.judge(texts)
    else:
        Tables(path, audit).check_json(batches)


class Tables:
    """A table's rows wait until there are enough to learn from. If that fails, they are unknown."""

    def __init__(self, file: str, audit: Audit) -> None:
        if not (contract := audit.contract()).has_pegs:
            raise UsageError(f"{file} is not a case file, and {contract.name} takes no other")
        self._file, self._audit, self._config = file, audit, audit.config
        self._waiting: defaultdict[_Key, list[Rows]] = defaultdict(list)
        self._waiting_rows = 0
        self._judges: dict[_Key, RowJudge | None] = {}  # None: the table cannot be read.
        self._why_none = messages.no_table(file)

    def check_text(self, batches: LineBatches) -> None:
        if has_pipe_tables(self._file, batches.peek()):
            read = read_pipe_tables(batches, self._file, self._is_header, self._on_guess_step)
        else:
            read = read_delimited(batches, self._file, self._is_header)
        self._check([rows] for rows in read)

    def check_json(self, batches: Iterator[Texts]) -> None:
        if expression := self._config.records:
            self._why_none = f"{self._file}: --records {expression} picks no guesses and replies"
            self._check(picked_tables(texts, expression) for texts in batches)
        else:
            self._check(map(self._tables_in, batches))

    def _tables_in(self, texts: Texts) -> list[JsonRows]:
        """Once the guesses have proved to stand in the records, no list inside them is searched."""
        records = JsonRows((), texts.values(), texts.place)
        is_flat = list(self._judges) == [()] and self._judges[()]
        return [records] if is_flat else [records, *inner_tables(records.rows, texts.path)]

    def _on_guess_step(self, place: str) -> None:
        if not self._config.columns:
            self._audit.observe_unreadable(
                f"{place}: this case is written as steps, and only tables are read. Put it in a"
                " table, or name the columns with --columns to judge the tables alone"
            )

    def _is_header(self, cells: Sequence[str]) -> bool:
        """Whether a row names the stated columns, or two kinds of column that we know."""
        names = (name for own in self._config.columns.values() for name in own)
        stated = {name.casefold() for name in names if not name.isdecimal()}
        if stated and stated <= {cell.casefold() for cell in cells}:
            return True
        kinds = {column_role(cell) or role(cell) for cell in cells if 1 < len(cell) < 60}
        return len(kinds - {None}) > 1 and not kinds.isdisjoint({"guess", "guesses", "secret"})

    def _check(self, batches: Iterable[Iterable[Rows]]) -> None:
        """What was found is told also after a problem or Ctrl-C."""
        try:
            for batch in batches:
                for rows in batch:
                    self._add(rows)
                if self._waiting_rows >= _SAMPLE_ROWS or len(self._waiting) >= _MOST_TABLES:
                    self._learn_waiting()
            self._learn_waiting()
            if not self._judges:
                raise UsageError(self._why_none)
        except UsageError:
            self._learn_waiting()
            raise
        finally:
            for judge in filter(None, self._judges.values()):
                self._tell(judge.layout)
                judge.finish()

    def _add(self, rows: Rows) -> None:
        self._audit.observe(len(rows))
        if rows.table not in self._judges:
            self._waiting[rows.table].append(rows)
            self._waiting_rows += len(rows)
        elif judge := self._judges[rows.table]:
            self._look_for_late_replies(judge.layout.columns, rows)
            judge.judge(rows)

    def _learn_waiting(self) -> None:
        waiting, self._waiting, self._waiting_rows = self._waiting, defaultdict(list), 0
        for key, batches in sorted(waiting.items(), key=lambda table: _is_nameless(table[1][0])):
            if isinstance(learnt := self._learn(batches), Layout):
                self._judges[key] = judge = RowJudge(learnt, self._audit)
                for rows in batches:
                    judge.judge(rows)
            else:
                self._audit.ledger.enter(learnt, sum(map(len, batches)))
                if isinstance(learnt, Unknown):
                    self._judges[key] = None

    def _learn(self, batches: list[Rows]) -> Layout | Entry:
        try:
            columns = Columns(batches, self._config)
        except NoSuchColumn as error:
            self._why_none = f"{self._file} {error}"
            return Excused(Excuse.OUTSIDE_PROFILE, "its table lacks the columns of --columns")
        layout, judges = learn_layout(columns), filter(None, self._judges.values())
        first = list(batches[0].rows[0]) if _is_nameless(batches[0]) else []
        if layout and not layout.is_settled:
            problem = messages.unsure(layout)
        elif layout and (layout.secret or any(columns.games)):
            return layout
        elif layout:
            problem = messages.no_games(columns)
        elif columns.speak_of_replies() or any(judge.layout.is_record(first) for judge in judges):
            problem = messages.unreadable(columns)
        else:
            return _NO_GUESSES
        return Unknown(f"{batches[0].place(0)}: {problem}")

    def _tell(self, layout: Layout) -> None:
        audit = self._audit
        audit.notes.append(messages.learnt(layout))
        audit.pins.append(messages.pins(layout))
        for name, holds_replies in layout.unread_replies().items():
            if holds_replies:
                audit.ledger.lacks(f"{self._file}: {messages.unjudged(layout, name)}")
            elif names_reply(name):
                audit.unchecked.append(f"the column {name!r}")
        is_stated = self._config.result or len(layout.columns.stated_replies) > 1
        if not (is_stated or all(each.has_marks or each.is_named for each in layout.replies)):
            audit.unchecked.append("which count is black")
        if self._config.needs_marks and not layout.has_marks:
            audit.ledger.lacks(
                f"{self._file}: the replies hold only counts, and a Wordle has a mark for each"
                " position; to judge the counts alone, leave out --preset"
            )

    def _look_for_late_replies(self, columns: Columns, rows: Rows) -> None:
        """A column that was empty or missing while the table was learnt has not been judged."""
        for name in () if columns.stated else rows.names():
            is_late = all(map(is_blank, columns.cells.get(name, ())))
            has_turns = column_role(last_name(name)) == "guesses" or lists_turns(name)
            if is_late and (has_turns or names_reply(name)) and any(rows.column(name)):
                self._audit.ledger.lacks(
                    f"{self._file}: {name!r} is filled only after the first {_SAMPLE_ROWS:,} rows,"
                    " so it was not judged; split the file there, or name the columns to judge"
                    " with --columns"
                )


def _is_nameless(rows: Rows) -> bool:
    """Such a table holds records if its rows are like those of one that was read before it."""
    return isinstance(rows.rows[0], list) and not any(map(column_role, rows.names()))
