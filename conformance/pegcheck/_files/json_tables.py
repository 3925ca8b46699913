"""Sees JSON records as tables: the records themselves, and each kind of list inside them."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from pegcheck._files.json_records import Texts
from pegcheck._notation.expressions import search
from pegcheck._notation.words import column_role

MAX_COLUMNS = 200
LOOSE_TEXT = "(text)"  # The one member of the row that stands for a text among objects.
_NAMED_DEPTH = 3  # Objects inside a row give columns such as input.secret, down to this depth.
_ROWS_NAMED = 50  # Besides one row of each shape.

JsonRow = dict[str, Any] | list[Any]


@dataclass(frozen=True)
class JsonRows:
    """`table` is the path to the rows without its indexes, and is empty for whole records."""

    table: tuple[str, ...]
    rows: Sequence[JsonRow]
    place: Callable[[int], str]
    parents: Sequence["Parent"] = ()

    def __len__(self) -> int:
        return len(self.rows)

    def names(self) -> list[str]:
        """A turn also has the members of its game. `..` before a name tells them from its own."""
        shapes = {tuple(row) if type(row) is dict else len(row): row for row in self.rows}
        rows = [*self.rows[:: 1 + len(self.rows) // _ROWS_NAMED], *shapes.values()]
        found = dict.fromkeys(name for row in rows for name in _names(row, _NAMED_DEPTH))
        for parent in self.parents[:: 1 + len(self.parents) // _ROWS_NAMED]:
            found |= dict.fromkeys(f"..{name}" for name in _names(parent.members, _NAMED_DEPTH))
        return list(found)[:MAX_COLUMNS]

    def column(self, name: str) -> list[Any]:
        if name.startswith("..") and self.parents:
            return [_cell(parent.members, name[2:]) for parent in self.parents]
        if "." in name:
            return [_cell(row, name) for row in self.rows]
        return [row.get(name) if type(row) is dict else _cell(row, name) for row in self.rows]


@dataclass(frozen=True)
class Parent:
    """What holds a list of rows: the members of all the objects around it, and the list's place."""

    members: dict[str, Any]
    place: str
    is_in_list: bool  # Whether the object that holds the list is itself a row of a list.


def picked_tables(texts: Texts, expression: str) -> Iterator[JsonRows]:
    """The rows that `--records` picks from each record, and the tables inside them."""
    for index, document in enumerate(texts.values()):
        if rows := _picked(document, texts.path(index), expression):
            yield from (rows, *inner_tables(rows.rows, rows.place))


def _picked(document: Any, path: str, expression: str) -> JsonRows:
    """Rows that stand in the file as they are keep their paths, and the members around them."""
    found = search("records", expression, document)
    found = found if isinstance(found, list) else [found]
    rows = [row for row in found if isinstance(row, dict | list)]
    tables = inner_tables([{"": document}], lambda _: path)
    originals = {id(row): (table, at) for table in tables for at, row in enumerate(table.rows)}
    if not (rows and all(id(row) in originals for row in rows)):
        return JsonRows((), rows, lambda index: f"{path}records[{index}]")
    own = [originals[id(row)] for row in rows]
    places = [table.place(at) for table, at in own]
    return JsonRows(own[0][0].table, rows, places.__getitem__, [t.parents[at] for t, at in own])


def inner_tables(records: Sequence[JsonRow], path_of: Callable[[int], str]) -> list[JsonRows]:
    """A list of codes that is named as guesses makes a table with the lists beside it."""
    found: defaultdict[tuple[str, ...], list[tuple[JsonRow, str, Parent]]] = defaultdict(list)

    def visit(node: JsonRow, table: tuple[str, ...], path: str, around: dict[str, Any]) -> None:
        items = _items(node)
        if isinstance(node, dict) and len(node) <= MAX_COLUMNS:
            around = around | node
        roles = {name: column_role(name) for name, _, _ in items}
        lists = {name: value for name, _, value in items if isinstance(value, list) and value}
        guesses = [n for n, value in lists.items() if roles[n] == "guesses" and _holds_codes(value)]
        for name, step, value in items:
            inner = (path + step).replace(": .", ": ")
            key = (*table, "" if name.isdecimal() and isinstance(node, dict) else name)
            if roles[name] == "reply" and (guesses or "guess" in roles.values()):
                continue  # These are the cells of a row, and no table of their own.
            if name in guesses:
                count = max(len(v) for n, v in lists.items() if n == name or roles[n] == "reply")
                parent = Parent(around, inner, table in found)
                for index, cells in enumerate(islice(zip_longest(*lists.values()), count)):
                    side_by_side = dict(zip(lists, cells, strict=True))
                    found[key].append((side_by_side, f"{inner}[{index}]", parent))
            elif rows := _rows_in(value):
                parent = Parent(around, inner, table in found)
                for _, row_step, row in rows:
                    found[key].append((row, inner + row_step, parent))
                    visit(row, key, inner + row_step, around)
            elif isinstance(value, dict):
                visit(value, key, inner, around)

    for index, record in enumerate(records):
        parts = record.values() if isinstance(record, dict) else record
        if not {dict, list}.isdisjoint(map(type, parts)):
            holds_rows_by_id = isinstance(record, dict) and _rows_in(record)
            visit({"": record} if holds_rows_by_id else record, (), path_of(index), {})
    tables = ((table, *zip(*inner, strict=True)) for table, inner in found.items())
    return [JsonRows(table, rows, at.__getitem__, parents) for table, rows, at, parents in tables]


def _items(node: JsonRow) -> list[tuple[str, str, Any]]:
    """Each member's name, its step in a path, and its value."""
    if isinstance(node, dict):
        return [(name, f".{name}" if name else "", value) for name, value in node.items()]
    return [(str(index + 1), f"[{index}]", value) for index, value in enumerate(node)]


def _rows_in(value: Any) -> list[tuple[str, str, JsonRow]]:
    """The items of a list of rows, or the members of an object that holds rows by their ids."""
    if isinstance(value, list) and not {dict, list}.isdisjoint(map(type, value)):
        if dict in map(type, value):
            value = [{LOOSE_TEXT: item} if item and type(item) is str else item for item in value]
        return [item for item in _items(value) if isinstance(item[2], dict | list)]
    if isinstance(value, dict) and len(value) > 1:
        first, second, *_ = value.values()
        are_objects = isinstance(first, dict) and isinstance(second, dict)
        if are_objects and 2 * len(first.keys() & second.keys()) > len(first):
            return [item for item in _items(value) if isinstance(item[2], dict)]
    return []


def _holds_codes(value: list[Any]) -> bool:
    """A list in it is a code if its items are alike in type and size; if not, it is a row."""
    first = next((item for item in value if item), None)
    if isinstance(first, list):
        words_and_marks = len(first) == 2 and all(len(str(part)) > 2 for part in first)
        return len(set(map(type, first))) == 1 and not words_and_marks
    return isinstance(first, str | int)


def _names(row: Any, depth: int) -> Iterator[str]:
    """Members that hold guesses by their ids are the rows of a table, and no columns."""
    by_id = _rows_in(row) if isinstance(row, dict) else []
    are_rows = bool(by_id) and "guess" in map(column_role, by_id[0][2])
    for name, _, value in _items(row)[:MAX_COLUMNS]:
        if are_rows and isinstance(value, dict):
            continue
        yield name
        if isinstance(value, dict) and depth > 1:
            yield from (f"{name}.{inner}" for inner in _names(value, depth - 1))


def _cell(row: Any, name: str) -> Any:
    if isinstance(row, dict) and name in row:
        return row[name]
    step, dot, rest = name.partition(".")
    if isinstance(row, list) and step.isdecimal() and 0 < int(step) <= len(row):
        return _cell(row[int(step) - 1], rest) if dot else row[int(step) - 1]
    return _cell(row.get(step), rest) if dot and isinstance(row, dict) else None
