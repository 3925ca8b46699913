"""A sample of a table's columns, and what their names and `--columns` say that they hold."""

import random
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, Literal

from pegcheck._checks.verify.codes import NotACode, is_blank, is_mask, symbols_of
from pegcheck._config.records import ColumnChoice
from pegcheck._files.json_tables import JsonRows
from pegcheck._files.tables import Rows
from pegcheck._notation.words import column_role, lists_turns, role

_SAMPLE_ROWS = 400
_MOST_TRIED = 5  # Columns that are tried in a role that no name gives them.
_FEWEST_UNNAMED = 3
_MOST_GAMES = 50_000

CodeRole = Literal["secret", "guess"]


class NoSuchColumn(LookupError):
    """The arguments are the name that `--columns` gave, and the names that there are."""


class Columns:
    def __init__(self, batches: Sequence[Rows], stated: ColumnChoice) -> None:
        self.names = list(dict.fromkeys(chain.from_iterable(rows.names() for rows in batches)))
        self._roles = {name: column_role(last_name(name)) for name in self.names}
        self._lengths: dict[str, int] = {}
        self._is_json, self._table = isinstance(batches[0], JsonRows), batches[0].table
        self.is_of_turns = self._is_json and bool(self._table) and lists_turns(self._table[-1])
        self._stated = {
            "secret": self._find(stated.secret) if stated.secret else None,
            "guess": self._find(stated.guess) if stated.guess else None,
        }
        self.stated_counts = tuple(map(self._find, stated.counts))
        self.stated_replies = tuple(map(self._find, stated.replies))
        for name in (self._stated["guess"], *self.stated_counts, *self.stated_replies):
            if name and not _is_own(name):  # It belongs to the table around this one.
                raise NoSuchColumn(name.removeprefix(".."), self.names)
        self.game = self._find(stated.game) if stated.game else self._first("game", own_only=True)
        self.id = self._first("id", own_only=True) or self.game or self._first("game")
        self.id = self.id or self._first("id")
        self.error, self.valid = (self._first(name, own_only=True) for name in ("error", "valid"))
        size = sum(map(len, batches))
        rows = sorted(random.Random(0).sample(range(size), min(size, _SAMPLE_ROWS)))
        self.cells: dict[str, list[Any]] = {}
        for name in self.names:
            column = _whole(batches, name)
            if self.game and self.is_named("secret", name):
                column = SecretsOfGames().fill(column, _whole(batches, self.game))
            self.cells[name] = [column[row] for row in rows]
            if self.is_named("secret", name):
                self.cells[name] = [None if is_mask(cell) else cell for cell in self.cells[name]]

    def candidates(self, wanted: CodeRole) -> list[str]:
        """The columns that may hold these codes, the likeliest first."""
        if stated := self._stated[wanted]:
            return [stated]
        taken = {*self._stated.values(), *self.stated_counts, *self.stated_replies, self.game}
        free = [n for n in self.names if n not in taken and (wanted == "secret" or _is_own(n))]
        named = [name for name in free if self.is_named(wanted, name)]
        vague = [name for name in free if self._role(name) == "code"]
        unnamed = [n for n in free if self._role(n) is None and role(last_name(n)) is None]
        if self._is_json and len(next(iter(self.cells.values()), ())) < _FEWEST_UNNAMED:
            unnamed = [name for name in unnamed if name.isdecimal()]  # Not a file's settings.
        others = filter(self.holds_codes, (*vague, *unnamed))
        return [*named[:_MOST_TRIED], *islice(others, _MOST_TRIED)]

    def reply_candidates(self) -> list[str]:
        stated = [*self.stated_counts, *self.stated_replies]
        roles = (None, "reply", "code")
        return stated or [n for n in self.names if _is_own(n) and self._role(n) in roles]

    def is_named(self, wanted: CodeRole, name: str | None) -> bool:
        stated = self._stated[wanted]
        return name is not None and (name == stated if stated else self._role(name) == wanted)

    def is_likely(self, wanted: CodeRole, name: str) -> bool:
        """Named so, or the one column with a name such as "code" beside the other, named code."""
        roles: tuple[CodeRole, ...] = ("secret", "guess")
        named = [role for role in roles if any(self.is_named(role, n) for n in self.names)]
        if wanted in named or not named:
            return self.is_named(wanted, name)
        return [n for n in self.candidates(wanted) if self._role(n) == "code"] == [name]

    def has_other_names(self, *names: str) -> bool:
        """Whether these are members of JSON objects, whose names suggest no codes."""
        return self._is_json and not any(self._role(name) or name.isdecimal() for name in names)

    def may_be_guess(self, name: str) -> bool:
        """Whether it is the guess even if no secret bears that out, as in a game's history."""
        is_turn = self.is_of_turns and self._role(name) is None
        return self.is_named("guess", name) or is_turn or self._role(name) == "code"

    def holds_codes(self, name: str) -> bool:
        if name not in self._lengths:
            self._lengths[name] = self._usual_length(name)
        shortest = 1 if name in self._stated.values() else 3 if self.has_other_names(name) else 2
        return self._lengths[name] >= shortest

    def position(self, name: str | None) -> int:
        return self.names.index(name) if name else -1

    def short_name(self, name: str) -> str:
        """As `--columns` takes it."""
        short = name.removeprefix("..")
        if "," in short and "=" in short:
            return str(self.names.index(name) + 1)
        return short if self._find(short) == name else name

    def _role(self, name: str) -> str | None:
        found = self._roles[name]
        if found == "guesses" and (not self._is_json or self._table[-1:] == (name,)):
            return "guess"
        return found

    def _first(self, wanted: str, own_only: bool = False) -> str | None:
        fitting = (
            n for n in self.names if self._role(n) == wanted and (_is_own(n) or not own_only)
        )
        if wanted in ("game", "id"):  # Not the name of a player or of a model.
            fitting = (n for n in fitting if wanted == "game" or "." not in n.removeprefix(".."))
        return next(fitting, None)

    def _find(self, wanted: str) -> str:
        for spelling in (str, lambda name: name.removeprefix(".."), last_name):
            for case in (str, str.casefold):
                for name in self.names:
                    if case(spelling(name)) == case(wanted):
                        return name
        if wanted.isdecimal() and len(wanted) < 9 and 0 < int(wanted) <= len(self.names):
            return self.names[int(wanted) - 1]
        raise NoSuchColumn(wanted, self.names)

    def _usual_length(self, name: str) -> int:
        """The length that half of the column's cells reach as codes."""
        filled = [cell for cell in self.cells[name] if not is_blank(cell)][:15]
        lengths = [0] * max(1, len(filled))
        for index, cell in enumerate(filled):
            with suppress(NotACode):
                lengths[index] = len(symbols_of(cell))
        return sorted(lengths)[len(lengths) // 2]


class SecretsOfGames:
    """Many logs give a game's secret only in its first row, or only in its last."""

    def __init__(self) -> None:
        self._secrets: dict[Any, Any] = {}

    def fill(self, secrets: list[Any], games: list[Any]) -> list[Any]:
        if len(self._secrets) > _MOST_GAMES:
            self._secrets = dict(list(self._secrets.items())[-_MOST_GAMES // 2 :])
        keys = list(map(str, games))
        if not any(secret is None or secret == "" for secret in secrets):
            self._secrets.update(zip(keys, secrets, strict=True))
            self._secrets.pop("", None)
            self._secrets.pop("None", None)
            return secrets
        filled = []
        for key, game, secret in zip(keys, games, secrets, strict=True):
            if not is_blank(secret) and not is_blank(game):
                self._secrets[key] = secret
            filled.append(self._secrets.get(key) if is_blank(secret) else secret)
        return [self._secrets.get(k) if s is None else s for k, s in zip(keys, filled, strict=True)]


def last_name(name: str) -> str:
    """The member's own name, without those of the objects around it."""
    last = name.rpartition(".")[2]
    return last if last.strip() == last != "" else name


def _is_own(name: str) -> bool:
    return not name.startswith("..")


def _whole(batches: Sequence[Rows], name: str) -> list[Any]:
    return list(chain.from_iterable(rows.column(name) for rows in batches))
