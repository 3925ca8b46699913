"""The candidates in a file or a folder, in every language."""

import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pegcheck._languages.analysis.candidate import ONLY_BY_NAME, Board, Candidate
from pegcheck._languages.analysis.walk import MAX_BYTES, read_source, source_files
from pegcheck._languages.analysis.words import promise
from pegcheck._languages.language import Language
from pegcheck._languages.registry import LANGUAGES, language_of

_LISTING_SECONDS = 4
_MOST_NEIGHBOURS = 30


def find_candidates(path: Path, name: str | None = None) -> list[Candidate]:
    """Likeliest first. `name` keeps those that try one function, or a method such as Game.check."""
    found: list[Candidate] = []
    for file, language, text in _sources(path):
        with suppress(RecursionError):  # It is nested too deeply to be read.
            found += language.candidates(file, text)
    if name:
        found = [each for each in found if name == each.scorer or name in each.names]
    else:
        plain = {name for each in found if each.plainly_scorer for name in each.names}
        found = [
            each
            for each in found
            # What calls a scorer of another file is the game or the solver around it.
            if each.likelihood > ONLY_BY_NAME
            and (each.plainly_scorer or plain.isdisjoint(each.calls.difference(each.names)))
        ]
    boards = {file: board_of(file) for file in {candidate.file for candidate in found}}
    found = [replace(each, board=each.board.completed(boards[each.file])) for each in found]
    return sorted(found, key=lambda candidate: -candidate.likelihood)


def first_syntax_error(path: Path) -> tuple[Path, int] | None:
    """A file that its language's parser cannot read, and the line."""
    lines = ((file, language.error_line(file, text)) for file, language, text in _sources(path))
    return next(((file, line) for file, line in lines if line), None)


def _sources(path: Path) -> Iterator[tuple[Path, Language, str]]:
    """The files with the most signs of the game come first, since time may run out."""
    endings = [ending for language in LANGUAGES for ending in language.endings]
    files = source_files(path, endings) if path.is_dir() else [path]
    texts = {file: _text(file) for file in files}
    deadline = time.thread_time() + _LISTING_SECONDS
    for file in sorted(texts, key=lambda file: -promise(file, texts[file])):
        if time.thread_time() < deadline and (language := language_of(file)):
            yield file, language, texts[file]


def board_of(path: Path) -> Board:
    """What a file says of the board, completed from the files that it names and its neighbours."""
    language = language_of(path)
    if not language or not path.is_file():
        return Board()
    text = _text(path)
    board = language.board(text)
    neighbours = [
        file for file in sorted(path.parent.iterdir()) if file.suffix.lower() in language.endings
    ]
    neighbours.sort(key=lambda file: file.stem not in text)
    # A folder of many files holds more than one program.
    for file in neighbours if len(neighbours) <= _MOST_NEIGHBOURS else ():
        if file != path and not (board.length and board.alphabets):
            board = board.completed(language.board(_text(file)))
    return board


def _text(path: Path) -> str:
    try:
        return read_source(path) if path.stat().st_size <= 4 * MAX_BYTES else ""
    except OSError:
        return ""
