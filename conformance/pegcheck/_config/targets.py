"""The kinds of target that a user can name, and the task of checking one."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from msgspec import Struct


class Command(Struct, frozen=True):
    words: tuple[str, ...]


class Url(Struct, frozen=True):
    address: str


class FunctionTarget(Struct, frozen=True):
    """`FILE:FUNCTION` for a child process, or a function of this process."""

    function: str | Callable[..., Any]


Target = Command | Url | FunctionTarget


class Task(Struct, frozen=True):
    """One target, which `options` name too. It runs in `folder`."""

    options: Mapping[str, Any]
    name: str | None = None
    folder: Path = Path()
    play: bool = False
    each: bool = False  # Whether it is one of the folders of `--each`.
