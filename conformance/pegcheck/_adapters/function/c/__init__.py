"""C's row in the table of languages."""

from pathlib import Path

from pegcheck._adapters.function import compiled
from pegcheck._adapters.function.language import Entry, Language, Tool
from pegcheck._sources.candidate import Board, Candidate


def _command(entry: Entry, program: str, build: Path) -> list[str]:
    from pegcheck._adapters.function.c.building import build_bridge

    return [str(build_bridge(entry, program, build))]


def _examples(owner: str, name: str) -> list[str]:
    return [f"code = secret; {name}(guess)", f"{name}(secret, guess); [black, white]"]


def _candidates(path: Path, text: str) -> list[Candidate]:
    from pegcheck._sources import c

    return c.candidates(path, text)


def _board(text: str) -> Board:
    from pegcheck._sources import c

    return c.board(text)


LANGUAGE = Language(
    name="C",
    endings=(".c", ".h"),
    tool=Tool("cc", "install gcc or clang, as with apt install gcc or xcode-select --install"),
    command=_command,
    rejects=lambda error: False,
    reproduce=compiled.reproduce,
    candidates=_candidates,
    examples=_examples,
    board=_board,
)
