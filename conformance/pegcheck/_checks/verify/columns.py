"""A sample of a table's columns, and what their names and `--columns` say that they hold."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, compress, islice
from typing import Any, Literal

from pegcheck._checks.verify.codes import is_blank, length_of, written
from pegcheck._config.records import VerifyConfig
from pegcheck._core.text import clip
from pegcheck._files.json_tables import JsonRows
from pegcheck._files.tables import TextRows
from pegcheck._notation.words import (
    EXACT_ROLE,
    ColumnRole,
    column_role,
    lists_turns,
    names_turn_number,
    role,
)

# The sample is runs of rows from all over the table, so that it holds whole games.
_RUNS, _RUN_LENGTH = 10, 40
_MOST_TRIED = 5  # Columns that are tried in a role that no name gives them.
_MOST_GAMES = 50_000
FEWEST_TURNS = 6  # Wordle's. No usual game is lost sooner.
_NO_CODES = ("", "none", "true", "false")
_SAME_ALL_GAME = re.compile(
    r"(?i)(player|user|model|team|agent|date|day|level|game|match|puzzle)[ _]?(id|name|no|number)?"
)
_NUMBERED = re.compile(r"(\D+)([0-9]{1,3})(\D*)")

Rows = TextRows | JsonRows  # Those of one table have the same `table`.
Signs = tuple[Any, ...]  # Of a row's game: its turn or None, then labels such as its player.
CodeRole = Literal["secret", "guess"]


class NoSuchColumn(LookupError):
    """`--columns` names one that the table lacks. The message follows the name of the file."""


class Columns:
    """A name that begins with `..` is a member of the JSON object around the rows."""

    def __init__(self, batches: Sequence[Rows], config: VerifyConfig) -> None:
        self.config = config
        names = list(dict.fromkeys(chain.from_iterable(rows.names() for rows in batches)))
        self.groups = _numbered_groups(names)
        self.names = [*names, *self.groups]
        self.listed = clip(", ".join(repr(name.removeprefix("..")) for name in self.names), 300)
        self._is_json, self._table = isinstance(batches[0], JsonRows), batches[0].table
        self.is_pipe_table = isinstance(batches[0], TextRows) and batches[0].is_pipe_table
        self.is_of_turns = self._is_json and bool(self._table) and lists_turns(self._table[-1])
        self.stated = {r: list(map(self._find, own)) for r, own in config.columns.items()}
        self.stated_replies = self._stated_as("black", "white", "reply")
        for name in (*self._stated_as("guess"), *self.stated_replies):
            if not is_own(name):  # It belongs to the table around this one.
                raise NoSuchColumn(f"has no column {name[2:]!r}; it has {self.listed}")
        self.game = next(iter(self._stated_as("game")), self._first("game"))
        grouped_by = "game" if self.game else "guess"  # In JSON, the list that holds the guesses.
        self.are_games_stated = config.is_one_game or grouped_by in self.stated
        around = (name for name in self.names if self.role(name) in ("game", "id"))
        self.id = self._first("id") or self.game or next(around, None)
        self.error, self.valid = self._first("error"), self._first("valid")
        own = list(filter(is_own, self.names))
        turn = next(filter(names_turn_number, own), "")
        self.signs = [turn, *filter(_SAME_ALL_GAME.fullmatch, own)]  # The columns of `Signs`.
        self._take_sample(batches)

    def column(self, rows: Rows, name: str) -> list[Any]:
        """A cell of a group of columns is the list of their cells."""
        if name not in self.groups:
            return rows.column(name)
        lists = zip(*map(rows.column, self.groups[name]), strict=True)
        return [list(map(written, c)) if not all(map(is_blank, c)) else c[0] for c in lists]

    def games_of(self, rows: Rows) -> list[str]:
        """A name for each row's game, which is empty where nothing tells it."""
        if self.config.is_one_game:
            return ["all"] * len(rows)
        if self.game:
            return list(map(written, rows.column(self.game)))
        if isinstance(rows, JsonRows) and rows.parents:
            return [p.place * (self.is_of_turns or p.is_in_list) for p in rows.parents]
        return [""] * len(rows)

    def candidates(self, wanted: CodeRole) -> list[str]:
        """The columns that may hold these codes, the likeliest first."""
        if wanted in self.stated:
            return self.stated[wanted]
        taken = {*self._stated_as(*self.stated), self.game}
        free = [n for n in self.names if n not in taken and (wanted == "secret" or is_own(n))]
        free.sort(key=lambda name: name not in self.groups)
        named = [name for name in free if self.is_named(wanted, name)]
        vague = [name for name in free if self.role(name) == "code"]
        unnamed = [n for n in free if self.role(n) is None and role(last_name(n)) is None]
        if self._is_json and len(self.games) < 3:  # One or two objects may be a file's settings.
            unnamed = [name for name in unnamed if name.isdecimal()]
        others = filter(self.holds_codes, (*vague, *unnamed))
        return [*named[:_MOST_TRIED], *islice(others, _MOST_TRIED)]

    def reply_candidates(self) -> list[str]:
        return self.stated_replies or [
            n for n in self.names if is_own(n) and self.role(n) in (None, "reply", "code")
        ]

    def speak_of_replies(self) -> bool:
        """Whether the names speak of guesses and replies, so that the table must be read."""
        guesses = list(filter(self.may_be_guess, self.candidates("guess")))
        has_secret = any(self.is_named("secret", name) for name in self.names)
        others = [name for name in self.reply_candidates() if name not in guesses]
        has_reply = any(map(names_reply, others))
        if any(self.is_named("guess", name) for name in guesses):
            return has_reply or (has_secret and bool(others))
        return has_reply and has_secret and self.is_of_turns

    def role(self, name: str) -> ColumnRole | None:
        found = column_role(last_name(self.groups.get(name, [name])[0]))
        if found == "guesses" and (not self._is_json or self._table[-1:] == (name,)):
            return "guess"
        # Columns peg1, peg2 and so on are as often a code as a reply.
        return None if name in self.groups and name.lower().startswith("peg") else found

    def is_named(self, wanted: CodeRole, name: str | None) -> bool:
        if wanted in self.stated:
            return name in self.stated[wanted]
        return name is not None and self.role(name) == wanted

    def is_likely(self, wanted: CodeRole, name: str) -> bool:
        """Named so, or the only column of codes beside the one that is named as the other."""
        named = {r for r in ("secret", "guess") for n in self.names if self.is_named(r, n)}
        if wanted in named or not named:
            return self.is_named(wanted, name)
        vague = (n for n in self.candidates(wanted) if self.role(n) == "code" or n in self.groups)
        return list(vague) == [name]

    def overlap(self, name: str, *others: str) -> bool:
        """Whether a column is one of the others, or holds one, or lies inside one."""
        own, theirs = (
            [f"{part}." for each in names for part in self.groups.get(each, [each])]
            for names in ([name], others)
        )
        return any(a.startswith(b) or b.startswith(a) for a in own for b in theirs)

    def have_other_names(self, *names: str) -> bool:
        """Whether these are members of JSON objects, whose names suggest no codes."""
        return self._is_json and not any(self.role(name) or name.isdecimal() for name in names)

    def may_be_guess(self, name: str) -> bool:
        """Whether it is the guess even if no secret bears that out, as in a game's history."""
        is_turn = self.is_of_turns and self.role(name) is None
        return self.is_named("guess", name) or is_turn or self.role(name) == "code"

    def holds_codes(self, name: str) -> bool:
        filled = (cell for cell in self.cells[name] if str(cell).strip().lower() not in _NO_CODES)
        lengths = sorted(map(length_of, islice(filled, 15))) or [0]
        is_stated = name in self._stated_as("secret", "guess")
        shortest = 1 if is_stated else 3 if self.have_other_names(name) else 2
        return lengths[len(lengths) // 2] >= shortest

    def short_name(self, name: str) -> str:
        """As `--columns` takes it."""
        short = name.removeprefix("..")
        if "," in short and "=" in short:
            return str(self.names.index(name) + 1)
        return short if self._find(short) == name else name

    def _take_sample(self, batches: Sequence[Rows]) -> None:
        games = [game for rows in batches for game in self.games_of(rows)]
        whole = {n: [c for rows in batches for c in self.column(rows, n)] for n in self.names}
        step, nothing = max(_RUN_LENGTH, len(games) // _RUNS), [()] * len(games)
        chosen = {row for row in range(len(games)) if row % step < _RUN_LENGTH}
        for name, cells in whole.items():
            if self.is_named("secret", name):
                whole[name] = SecretsOfGames().fill(cells, games, nothing, nothing)
            elif names_reply(name):  # It may be filled in only a few rows.
                chosen.update(islice((i for i, c in enumerate(cells) if c), _RUN_LENGTH))
        self.games = [games[row] for row in sorted(chosen)]
        self.cells = {name: [cells[row] for row in sorted(chosen)] for name, cells in whole.items()}

    def _stated_as(self, *roles: str) -> list[str]:
        return [name for each in roles for name in self.stated.get(each, ())]

    def _first(self, wanted: ColumnRole) -> str | None:
        """Not the id of a player or of a model, which is a member of another object."""
        own = (n for n in self.names if is_own(n) and (wanted != "id" or "." not in n))
        return next((name for name in own if self.role(name) == wanted), None)

    def _find(self, wanted: str) -> str:
        for spelling in (str, lambda name: name.removeprefix(".."), last_name):
            for case in (str, str.casefold):
                for name in self.names:
                    if case(spelling(name)) == case(wanted):
                        return name
        if wanted.isdecimal() and len(wanted) < 9 and 0 < int(wanted) <= len(self.names):
            return self.names[int(wanted) - 1]
        raise NoSuchColumn(f"has no column {wanted!r}; it has {self.listed}")


class SecretsOfGames:
    """Many logs give a game's secret only in its first row, or only in its last."""

    def __init__(self) -> None:
        # The secret is None if rows came before it. Then later rows under that id are of the next
        # game. Beside it stand the signs of the rows that have shared it so far.
        self._games: dict[str, tuple[Any, tuple[Signs, ...]]] = {}
        self.sharing: dict[int, Sequence[Signs]] = {}  # For each row that the last call filled.
        self.early: set[int] = set()  # Those of them that may be of a game that was given up.

    def fill(
        self, secrets: list[Any], games: list[str], guesses: list[Any], signs: Sequence[Signs]
    ) -> list[Any]:
        if len(self._games) > _MOST_GAMES:
            self._games = dict(list(self._games.items())[-_MOST_GAMES // 2 :])
        filled, self.sharing, self.early = list(secrets), {}, set()
        waiting = defaultdict[str, list[int]](list)
        for row in compress(range(len(games)), games):
            game, secret = games[row], None if is_hidden(secrets[row]) else secrets[row]
            known, seen = self._games.get(game, (secret, ()))
            seen = (*seen, signs[row])[: FEWEST_TURNS + 1]
            if secret is None:
                filled[row], self.sharing[row] = known, seen
                waiting[game].append(row)
            elif known is not None:
                known, seen = secret, (signs[row],)
            else:
                self.early.update(waiting[game][:-1])
                for earlier in waiting.pop(game, ()):
                    filled[earlier], self.sharing[earlier] = secret, seen
                seen = ()
            is_won = known and guesses[row] == known  # Its secret is not that of later rows.
            self._games[game] = "" if is_won else known, seen
        return filled


def is_hidden(secret: Any) -> bool:
    """Whether a secret is not given, or is masked as in ????."""
    is_text = type(secret) is str
    return secret is None or (is_text and secret.strip("?* \t") in ("", "NULL", "null", "None"))


def names_reply(name: str) -> bool:
    return column_role(last_name(name)) == "reply" or role(last_name(name)) == EXACT_ROLE


def last_name(name: str) -> str:
    """The member's own name, without those of the objects around it."""
    last = name.rpartition(".")[2]
    return last if last.strip() == last != "" else name


def _numbered_groups(names: Sequence[str]) -> dict[str, list[str]]:
    """Columns such as tile1 to tile5, which may hold one symbol or mark each, as `tile*`."""
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for found in filter(None, map(_NUMBERED.fullmatch, names)):
        groups[f"{found[1]}*{found[3]}"].append(found[0])
    return {name: parts for name, parts in groups.items() if len(parts) > 2 and name not in names}


def is_own(name: str) -> bool:
    return not name.startswith("..")
