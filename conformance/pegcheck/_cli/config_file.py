"""`pegcheck.toml`, or `[tool.pegcheck]` in `pyproject.toml`: flags as keys, and named targets."""

import os
import re
import shlex
import unicodedata
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click
from msgspec import Struct, field

from pegcheck._cli import flags
from pegcheck._cli.flags import Values as Values
from pegcheck._cli.play import PLAY
from pegcheck._core.errors import UsageError, unknown
from pegcheck._files.text import read_text
from pegcheck._reports import FORMATS

MAX_BYTES = 2**20
_RUN = [option for group in flags.RUN for option in group]
_PLAY = [option for group in (*PLAY, flags.MANY, flags.REPORTS) for option in group]
RUN_NAMES = {"command", *(option.name for option in _RUN)}
PLAY_NAMES = {"command", *(option.name for option in _PLAY)}
_KEYS = {
    spelling.removeprefix("--"): (option, spelling in option.secondary_opts)
    for option in (flags.switch("play", ""), *_PLAY, *_RUN)
    for spelling in (*option.opts, *option.secondary_opts)
}


class ConfigFile(Struct, frozen=True):
    shared: Values = field(default_factory=dict)
    targets: dict[str, Values] = field(default_factory=dict)
    path: str = ""

    @property
    def folder(self) -> Path:
        """Where its commands run, and what its paths are relative to."""
        return Path(self.path).parent

    def require(self, names: Iterable[str]) -> None:
        known = list(self.targets)
        for name in (name for name in names if name not in known):
            raise UsageError(unknown("target", name, known) if known else "no target is configured")


def load(given: str | None) -> ConfigFile:
    found = (name for name in ("pegcheck.toml", "pyproject.toml") if Path(name).is_file())
    name = given or next(found, None)
    if name is None:
        return ConfigFile()
    text = read_text(name, MAX_BYTES)
    if not given and name == "pyproject.toml" and "pegcheck" not in text:
        return ConfigFile()
    import tomllib

    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        reason = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise UsageError(f"{name} is not valid TOML: {reason}{_pasted(str(error), text)}") from None
    if set(table) == {"tool"} or Path(name).name == "pyproject.toml":
        table = _table(_table(table.get("tool", {}), name).get("pegcheck", {}), name)
    targets = {}
    for target, keys in _table(table.pop("targets", {}), f"{name}, targets").items():
        place = f"{name}, target {target}"
        targets[target] = _values(_table(keys, place), place)
        if reports := [key for key in targets[target] if key in FORMATS]:
            raise UsageError(f"{place}: {reports[0]} covers all targets; move it up")
    return ConfigFile(_values(table, name), targets, name)


def _pasted(error: str, text: str) -> str:
    """What pasting has left in the line that tomllib names."""
    found = re.search(r"at line (\d+)", error)
    line = text.split("\n")[int(found[1]) - 1] if found else ""
    if odd := [c for c in line if not c.isprintable() and c != "\t"]:
        return f"; that line has an invisible character, {unicodedata.name(odd[0], ascii(odd[0]))}"
    return "; leave out the ``` of Markdown" if line.startswith("```") else ""


def _table(value: Any, place: str) -> Values:
    if not isinstance(value, dict):
        raise UsageError(f"{place}: expected a table, such as [targets.NAME] with its keys below")
    return value


def _values(table: Values, place: str) -> Values:
    values: Values = {}
    for written, value in table.items():
        key = written.replace("_", "-")
        try:
            if key == "command":
                values[key] = _command(value)
            elif key in _KEYS:
                option, negated = _KEYS[key]
                converted = _convert(option, value)
                values[str(option.name)] = (not converted) if negated else converted
            else:
                raise ValueError(unknown("key", written, [*_KEYS, "command", "targets"]))
        except (ValueError, click.BadParameter) as problem:
            about = f"{written}: " if key in _KEYS or key == "command" else ""
            raise UsageError(f"{place}: {about}{problem}") from None
    return values


def _command(value: Any) -> tuple[str, ...]:
    words = split_command(value, os.name == "nt") if isinstance(value, str) else value
    if not (isinstance(words, list) and words and all(isinstance(word, str) for word in words)):
        raise ValueError('expected a list of words, such as ["node", "score.js"]')
    return tuple(words)


def split_command(text: str, windows: bool) -> list[str]:
    """As a shell would, but that on Windows a backslash is part of a path."""
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", "" if windows else "\\"
    return list(words)


def _convert(option: click.Option, value: Any) -> Any:
    """A key takes what its flag takes, or the natural TOML for it."""
    if option.name in ("length", "symbols") and isinstance(value, list):
        value = "..".join(map(str, value))
    if option.name in ("set", "header", "env") and isinstance(value, dict):
        joint = ": " if option.name == "header" else "="
        value = [f"{name}{joint}{_text(member)}" for name, member in value.items()]
    if option.multiple:
        return tuple(map(_text, value if isinstance(value, list) else [value]))
    if option.name == "alphabet" and isinstance(value, list):
        value = ",".join(map(_text, value))
    return option.type.convert(_text(value), None, None)


def _text(value: Any) -> str:
    if isinstance(value, dict | list):
        raise ValueError("expected a single value")
    if "\0" in str(value):
        raise ValueError("the value holds a NUL character")
    return str(value).lower() if isinstance(value, bool) else str(value)
