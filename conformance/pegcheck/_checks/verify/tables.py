"""Takes the tables of one file in a user's own format: learns each, and has its rows judged."""

from collections import defaultdict
from collections.abc import Sequence

from pegcheck._checks.verify import messages
from pegcheck._checks.verify.audit import Audit, Skipped
from pegcheck._checks.verify.columns import Columns, NoSuchColumn, last_name
from pegcheck._checks.verify.layout import Layout, learn_layout
from pegcheck._checks.verify.row import holds_games
from pegcheck._checks.verify.rows import RowJudge
from pegcheck._config.records import VerifyConfig
from pegcheck._files.json_tables import JsonRows
from pegcheck._files.tables import Rows
from pegcheck._notation.words import column_role, role

_SAMPLE_ROWS = 20_000  # In a sorted log, the first thousands may all have one secret.
_MOST_TABLES = 1000

_Key = tuple[str, ...]


class Tables:
    def __init__(self, file: str, config: VerifyConfig, audit: Audit) -> None:
        self._file, self._config, self._audit = file, config, audit
        self._waiting: defaultdict[_Key, list[Rows]] = defaultdict(list)
        self._waiting_rows = 0
        self._judges: dict[_Key, RowJudge] = {}
        self._learnt: list[tuple[Columns, Layout]] = []
        self._unreadable: set[_Key] = set()
        self._others: set[_Key] = set()
        self._missing_column = ""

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
        if judge := self._judges.get(rows.table):
            judge.judge(rows)
        elif rows.table in self._unreadable:
            self._audit.cannot_judge("", len(rows))
        else:
            self._waiting[rows.table].append(rows)
            self._waiting_rows += len(rows)

    def learn_if_full(self) -> None:
        if self._waiting_rows >= _SAMPLE_ROWS or len(self._waiting) >= _MOST_TABLES:
            self.learn()

    def learn(self) -> None:
        waiting, self._waiting, self._waiting_rows = self._waiting, defaultdict(list), 0
        for key, batches in waiting.items():
            self._learn(key, batches)
            if key in self._judges or key in self._unreadable:
                for rows in batches:
                    self.add(rows)

    def finish(self) -> None:
        """Also after a problem or Ctrl-C, so that what was found is told."""
        for columns, layout in self._learnt:
            self._audit.notes.append(messages.learnt(columns, layout, self._config))
            self._audit.unchecked += (f"the column {name!r}" for name in layout.unread)
        for judge in self._judges.values():
            judge.games.finish()

    def check_that_it_had_any(self) -> None:
        if not (self._judges or self._unreadable):
            self._audit.cannot_judge(self._missing_column or messages.no_table(self._file))
        elif others := len(self._others - set(self._judges)):
            self._audit.skipped[Skipped.OTHER_TABLE] += others

    def _learn(self, key: _Key, batches: list[Rows]) -> None:
        first = batches[0]
        try:
            columns = Columns(batches, self._config.columns)
        except NoSuchColumn as error:
            self._missing_column = messages.no_column(self._file, *error.args)
            return
        layout = learn_layout(columns, self._config)
        has_games = bool(columns.game or self._config.columns.is_one_game or holds_games(first))
        if layout and not layout.is_sure:
            problem = messages.unsure(columns, layout, self._config)
        elif layout and (layout.secret or has_games):
            self._judges[key] = RowJudge(columns, layout, self._config, self._audit)
            self._learnt.append((columns, layout))
            return
        elif layout:
            problem = messages.no_games(columns, layout)
        elif _seems_to_hold_replies(columns):
            problem = messages.unreadable(columns, self._config)
        else:
            if not isinstance(first, JsonRows) and len(self._others) < _MOST_TABLES:
                self._others.add(key)
            return
        self._unreadable.add(key)
        self._audit.cannot_judge(f"{first.place(0)}: {problem}", 0)


def _seems_to_hold_replies(columns: Columns) -> bool:
    """Whether its names speak of guesses and replies, so that it may not be passed over."""
    guesses = [name for name in columns.candidates("guess") if columns.may_be_guess(name)]
    has_secret = any(columns.is_named("secret", name) for name in columns.names)
    others = [name for name in columns.reply_candidates() if name not in guesses]
    has_reply = any(column_role(last_name(name)) == "reply" or role(name) == 0 for name in others)
    if any(columns.is_named("guess", name) for name in guesses):
        return has_reply or (has_secret and bool(others))
    return has_reply and has_secret and columns.is_of_turns
