"""The kinds of target that a user can name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]


@dataclass(frozen=True)
class Url:
    address: str


@dataclass(frozen=True)
class FunctionTarget:
    """`FILE:FUNCTION` for a child process, or a function of this process."""

    function: str | Callable[..., Any]


Target = Command | Url | FunctionTarget
