"""Changes some keys of the configuration file, and keeps every other line as it is."""

import json
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import tomlkit
from msgspec import Struct
from tomlkit.exceptions import TOMLKitError

from pegcheck._cli.flags import Values
from pegcheck._core.errors import UsageError
from pegcheck._files.text import writing


class Edit(Struct, frozen=True):
    target: str | None  # None is the top of the file.
    keys: Values
    removed: tuple[str, ...] = ()


def apply_edits(path: Path, edits: Sequence[Edit]) -> None:
    content = path.read_bytes() if path.exists() else b""
    encoding = json.detect_encoding(content)
    try:
        edited = _edited(content.decode(encoding), path.name == "pyproject.toml", edits)
        content = edited.encode(encoding)
    except (ValueError, TOMLKitError) as problem:
        lines = tomlkit.dumps({"targets": {e.target or "default": _keys(e) for e in edits}})
        raise UsageError(f"{path} was left as it was: {problem}. Add by hand:\n{lines}") from None
    with writing(path) as file:
        file.write(content)


def _edited(text: str, is_pyproject: bool, edits: Sequence[Edit]) -> str:
    document, meant = tomlkit.parse(text), tomllib.loads(text)
    top = ["tool", "pegcheck"] if is_pyproject or set(meant) == {"tool"} else []
    for edit in edits:
        names = [*top, *(["targets", edit.target] if edit.target else [])]
        _apply(edit, document, names, lambda is_last: tomlkit.table(is_super_table=not is_last))
        _apply(edit, meant, names, lambda is_last: {})
    edited = tomlkit.dumps(document)
    if text.count("\n") == text.count("\r\n") > 0:
        edited = edited.replace("\r\n", "\n").replace("\n", "\r\n")
    if tomllib.loads(edited) != meant:  # As when a table is spread over several places.
        raise ValueError("its layout is unusual")
    return edited


def _apply(edit: Edit, table: Any, names: list[str], new_table: Callable[[bool], Any]) -> None:
    for number, name in enumerate(names, 1):
        if name not in table:
            table[name] = new_table(number == len(names))
        table = table[name]
    keys = _keys(edit)
    for written in list(table):  # A key may be spelt with _, and a switch as its opposite.
        key = written.replace("_", "-").removeprefix("no-")
        if key in edit.removed or (key in keys and key != written):
            del table[written]
    table.update(keys)


def _keys(edit: Edit) -> Values:
    return {key.replace("_", "-"): _natural(key, value) for key, value in edit.keys.items()}


def _natural(key: str, value: Any) -> Any:
    if key in ("length", "symbols") and str(value).isdecimal():
        return int(value)
    return list(value) if isinstance(value, tuple) else value
