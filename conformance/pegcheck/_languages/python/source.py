"""What may be a scorer in a Python file, and the board that the file names.

The readers are imported on use, so that a run that names its function does not pay for them.
"""

from pathlib import Path

from pegcheck._languages.analysis.candidate import Board, Candidate


def candidates(path: Path, source: str) -> list[Candidate]:
    from pegcheck._languages.python import outlining

    return outlining.candidates(path, source)


def board(source: str) -> Board:
    from pegcheck._languages.python import constants

    return constants.board(source)


def error_line(path: Path, source: str) -> int | None:
    from pegcheck._languages.python import nodes

    return nodes.error_line(source)
