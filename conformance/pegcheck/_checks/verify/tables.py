"""Takes the tables of one file in a user's own format: learns each, and has its rows judged."""

from collections import defaultdict
from collections.abc import Sequence

from pegcheck._checks.verify import messages
from pegcheck._checks.verify.audit import Audit
from pegcheck._checks.verify.codes import is_blank
from pegcheck._checks.verify.columns import Columns, NoSuchColumn, last_name
from pegcheck._checks.verify.layout import Layout, learn_layout
from pegcheck._checks.verify.rows import RowJudge
from pegcheck._config.records import VerifyConfig
from pegcheck._core.ledger import Entry, Excuse, Excused, Unknown
from pegcheck._files.tables import Rows
from pegcheck._notation.words import EXACT_ROLE, column_role, lists_turns, role

_SAMPLE_ROWS = 20_000  # In a sorted log, the first thousands may all have one secret.
_MOST_TABLES = 1000
_NO_GUESSES = Excused(Excuse.NOT_A_RECORD, "the row is of a table or a list that holds no guesses")

_Key = tuple[str, ...]


class Tables:
    def __init__(self, file: str, config: VerifyConfig, audit: Audit) -> None:
        self._file, self._config, self._audit, self._ledger = file, config, audit, audit.ledger
        self._waiting: defaultdict[_Key, list[Rows]] = defaultdict(list)
        self._waiting_rows = 0
        self._judges: dict[_Key, RowJudge] = {}
        self._unreadable: set[_Key] = set()
        self._why_none = messages.no_table(file)

    @property
    def has_only_whole_records(self) -> bool:
        """Whether the JSON so far had its guesses in the records, and in no list inside them."""
        return set(self._judges) == {()} and not self._unreadable

    def is_header(self, cells: Sequence[str]) -> bool:
        """Whether a row names the stated columns, or two kinds of column that we know."""
        stated = {name.casefold() for name in self._config.columns.names if not name.isdecimal()}
        if stated and stated <= {cell.casefold() for cell in cells}:
            return True
        kinds = {column_role(cell) or role(cell) for cell in cells if 1 < len(cell) < 60}
        return len(kinds - {None}) > 1 and not kinds.isdisjoint({"guess", "guesses", "secret"})

    def add(self, rows: Rows) -> None:
        """The rows of a table that cannot be read stay unknown."""
        self._ledger.observe(len(rows))
        if judge := self._judges.get(rows.table):
            self._look_for_late_replies(judge.layout, rows)
            judge.judge(rows)
        elif rows.table not in self._unreadable:
            self._waiting[rows.table].append(rows)
            self._waiting_rows += len(rows)

    def learn_if_full(self) -> None:
        if self._waiting_rows >= _SAMPLE_ROWS or len(self._waiting) >= _MOST_TABLES:
            self.learn()

    def learn(self) -> None:
        waiting, self._waiting, self._waiting_rows = self._waiting, defaultdict(list), 0
        for key, batches in waiting.items():
            if isinstance(learnt := self._learn(batches), Layout):
                self._judges[key] = RowJudge(learnt, self._config, self._audit)
                for rows in batches:
                    self._judges[key].judge(rows)
            else:
                self._ledger.enter(learnt, sum(map(len, batches)))
                if isinstance(learnt, Unknown):
                    self._unreadable.add(key)

    def finish(self) -> None:
        """Also after a problem or Ctrl-C, so that what was found is told."""
        for judge in self._judges.values():
            layout, config = judge.layout, self._config
            self._audit.notes.append(messages.learnt(layout, config))
            self._audit.pins.append(messages.pins(layout, config))
            self._audit.unchecked += (f"the column {name!r}" for name in _unread(layout))
            if layout.suspects:
                self._ledger.lacks(f"{self._file}: {messages.suspects(layout, config)}")
            if config.preset and config.preset.by_position and not layout.has_marks:
                self._ledger.lacks(f"{self._file}: {messages.NO_MARKS}")
            judge.finish()

    def check_that_it_had_any(self) -> None:
        if not (self._judges or self._unreadable):
            self._ledger.lacks(self._why_none)

    def _learn(self, batches: list[Rows]) -> Layout | Entry:
        try:
            columns = Columns(batches, self._config.columns)
        except NoSuchColumn as error:
            self._why_none = messages.no_column(self._file, *error.args)
            return Excused(Excuse.OUTSIDE_PROFILE, "its table lacks the columns of --columns")
        layout = learn_layout(columns, self._config)
        if layout and not layout.is_settled:
            problem = messages.unsure(layout, self._config)
        elif layout and (layout.secret or any(columns.games)):
            return layout
        elif layout:
            problem = messages.no_games(columns)
        elif _seems_to_hold_replies(columns):
            problem = messages.unreadable(columns, self._config)
        else:
            return _NO_GUESSES
        return Unknown(f"{batches[0].place(0)}: {problem}")

    def _look_for_late_replies(self, layout: Layout, rows: Rows) -> None:
        """A column that was empty or missing while the table was learnt has not been judged."""
        known = layout.columns.cells
        for name in () if self._config.columns.names else rows.names():
            is_late = name not in known or all(map(is_blank, known[name]))
            has_turns = column_role(last_name(name)) == "guesses" or lists_turns(name)
            if is_late and (has_turns or _names_a_reply(name)) and any(rows.column(name)):
                self._ledger.lacks(
                    f"{self._file}: {name!r} is filled only after the first {_SAMPLE_ROWS:,} rows,"
                    " so it was not judged; split the file there, or name the columns to judge"
                    " with --columns"
                )


def _names_a_reply(name: str) -> bool:
    return column_role(last_name(name)) == "reply" or role(last_name(name)) == EXACT_ROLE


def _unread(layout: Layout) -> list[str]:
    """The columns whose names suggest replies, but that were not judged."""
    columns = layout.columns
    read = [layout.guess, *(name for column in layout.replies for name in column.names)]
    named = (name for name in columns.reply_candidates() if _names_a_reply(name))
    return [name for name in named if any(columns.cells[name]) and not columns.overlap(name, *read)]


def _seems_to_hold_replies(columns: Columns) -> bool:
    """Whether its names speak of guesses and replies, so that it may not be passed over."""
    guesses = [name for name in columns.candidates("guess") if columns.may_be_guess(name)]
    has_secret = any(columns.is_named("secret", name) for name in columns.names)
    others = [name for name in columns.reply_candidates() if name not in guesses]
    has_reply = any(map(_names_a_reply, others))
    if any(columns.is_named("guess", name) for name in guesses):
        return has_reply or (has_secret and bool(others))
    return has_reply and has_secret and columns.is_of_turns
