"""Turns JSON in a user's own shape into tables, all of them or those that `--records` picks."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import msgspec

from pegcheck._checks.verify.audit import Audit
from pegcheck._core.errors import UsageError
from pegcheck._core.jsontext import MAX_DEPTH
from pegcheck._files.json_records import Texts
from pegcheck._files.json_tables import JsonRows, inner_tables
from pegcheck._files.text import MAX_FILE_BYTES
from pegcheck._notation.expressions import search
from pegcheck._notation.words import column_role


def _number(text: str) -> int | float:
    """Data frames write whole numbers as 2.0."""
    return int(value) if (value := float(text)).is_integer() else value


_decode = msgspec.json.Decoder(float_hook=_number).decode


def tables_of(texts: Texts, with_inner: bool, audit: Audit) -> list[JsonRows]:
    records = JsonRows((), _values(texts, audit), lambda index: _place(texts, index))
    inner = _inner(records, lambda index: _path(texts, index)) if with_inner else []
    return [records, *inner]


def selected(batches: Iterator[Texts], expression: str, audit: Audit) -> Iterator[list[JsonRows]]:
    """The expression is applied to each record, or to the whole of a file that is one array."""
    file, has_any = "", False
    for texts in batches:
        file = texts.file
        if texts.first_index is None:
            values, paths = (
                _values(texts, audit),
                [_path(texts, i) for i in range(len(texts.texts))],
            )
        else:
            values, paths = [_whole_array(chain([texts], batches), audit)], [f"{file}: "]
        for value, path in zip(values, paths, strict=True):
            if rows := _picked(value, path, expression):
                has_any = True
                yield [rows, *_inner(rows, rows.place)]
    if not has_any:
        raise UsageError(f"{file}: --records {expression} picks no objects or arrays")


def _picked(value: Any, path: str, expression: str) -> JsonRows | None:
    """Rows that stand in the file as they are keep their paths, and the members around them."""
    found = search("records", expression, value)
    found = found if isinstance(found, list) else [found]
    rows = [row for row in found if isinstance(row, dict | list)]
    if not rows:
        return None
    originals = {
        id(row): (table, index)
        for table in _inner(JsonRows((), [{"": value}], str), lambda _: path)
        for index, row in enumerate(table.rows)
    }
    if not all(id(row) in originals for row in rows):
        return JsonRows((), rows, lambda index: f"{path}records[{index}]")
    sources = [originals[id(row)] for row in rows]
    places = [table.place(index) for table, index in sources]
    parents = [table.parents[index] for table, index in sources]
    return JsonRows(sources[0][0].table, rows, places.__getitem__, parents)


def _whole_array(batches: Iterator[Texts], audit: Audit) -> list[Any]:
    items: list[Any] = []
    size = 0
    for texts in batches:
        if (size := size + sum(map(len, texts.texts))) > MAX_FILE_BYTES:
            raise UsageError(f"{texts.file}: --records takes an array of up to 32 MiB")
        items += _values(texts, audit)
    return items


def _values(texts: Texts, audit: Audit) -> Sequence[Any]:
    long = (text for text in texts.texts if len(text) > 2 * MAX_DEPTH)
    if all(text.count("[") + text.count("{") <= MAX_DEPTH for text in long):
        try:
            return list(map(_decode, texts.texts))
        except ValueError:  # Such as a number that only the standard library reads.
            pass
    values = []
    for index in range(len(texts.texts)):
        try:
            values.append(texts.value(index, allows_nan=True))
        except UsageError as problem:
            audit.ledger.lacks(str(problem))
            values.append({})
    return values


def _inner(records: JsonRows, path_of: Callable[[int], str]) -> list[JsonRows]:
    return list(inner_tables(records, path_of, column_role))


def _place(texts: Texts, index: int) -> str:
    if texts.first_index is None:
        return f"{texts.file}:{texts.lines[index]}"
    return _path(texts, index)


def _path(texts: Texts, index: int) -> str:
    """What comes before a path into a record."""
    if texts.first_index is not None:
        return f"{texts.file}: [{texts.first_index + index}]"
    return f"{texts.file}: " if texts.lines[-1] == 1 else f"{_place(texts, index)}: "
