"""What pegcheck needs to know of a language to call a function in it."""

import json
import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from pegcheck._languages.calling.protocol import Error, Parameter
from pegcheck._targets.launching.launcher import Launcher

if TYPE_CHECKING:
    from pegcheck._languages.analysis.candidate import Entries
    from pegcheck._languages.analysis.outline import Outline
    from pegcheck._languages.analysis.scorers import ScorerFunctions

OTHER_ENVIRONMENT = "If it needs another environment or version, add --interpreter PATH."


@dataclass(frozen=True)
class CallEntry:
    """What to call. `Language.command` gets a file's `location` as an absolute path."""

    location: str
    expression: str  # A function's name, or statements that end in an expression.
    start: str | None = None  # For an object: what begins a game. `expression` then makes a guess.
    skip: tuple[str, ...] = ()  # The places of top-level statements that are known to overrun.
    folder: Path = Path()  # What `location` is relative to.
    loads_cleanly: bool = True  # False if a statement had to be stopped while it was loaded.

    @property
    def path(self) -> Path:
        return self.folder / self.location

    @property
    def is_name(self) -> bool:
        return bool(re.fullmatch(r"[\w.$]+", self.expression))


@dataclass(frozen=True)
class Build:
    """Where the entries of one file are compiled, and what starts the compiler."""

    folder: Path
    launcher: Launcher


@dataclass(frozen=True)
class Tool:
    program: str  # --interpreter replaces it.
    how_to_get: str


class Outlining(Protocol):
    """The module that reads a language's source."""

    def outline(self, path: Path, source: str) -> "Outline": ...

    def entries(self, scorer: "ScorerFunctions") -> Iterable["Entries"]:
        """Each way to call it."""


@dataclass(frozen=True)
class Language:
    name: str
    endings: tuple[str, ...]
    tool: Tool
    # The bridge's command, from an entry, the tool's program and a place to build in.
    # A compiler's complaint is a TargetError.
    command: Callable[[CallEntry, str, Build], list[str]]
    # Whether an exception is the function's way to refuse an input, and no crash.
    rejects: Callable[[Error], bool]
    outlining: Callable[[], Outlining]  # It is imported on use, since a parser is slow to load.
    # Expressions to show as advice, from the name of a class (or "") and of a method.
    examples: Callable[[str, str], list[str]]
    # A shell command that makes the calls with these arguments. Empty where none would work.
    reproduce: Callable[[CallEntry, str, Sequence[Sequence[Any]]], str] = lambda *_: ""
    # The parameters in a `Description.source`, if it shows them.
    parameters: Callable[[str], tuple[Parameter, ...] | None] = lambda source: None
    if_a_package_is_missing: str = OTHER_ENVIRONMENT
    stand_in: str = ""  # An expression whose value swallows every use, for a missing global.
    documents: bool = False  # Whether its bridge takes a `Document`.
    objects: bool = False  # Whether its bridge takes `Start` and `Guess`.


def parse_call(text: str, folder: Path = Path()) -> tuple[str, str | None]:
    """The location that --call names, and the entry after its colon if there is one."""
    ends = [len(text), *(colon.start() for colon in re.finditer(":", text))]
    if end := max((end for end in ends if os.path.lexists(folder / text[:end])), default=0):
        return text[:end], text[end + 1 :].strip() if text[
            end:
        ] else None  # A name may have a colon.
    found = re.fullmatch(r"((?:[A-Za-z]:[\\/])?[^:]*):(.*)", text, re.DOTALL)
    return (found[1], found[2].strip()) if found else (text, None)


def literal_call(
    entry: CallEntry, arguments: Sequence[Any], spell: Callable[[Any], str] = json.dumps
) -> str:
    return f"{entry.expression}({', '.join(map(spell, arguments))})"
