"""What may be a scorer in a Python file, and the board that the file names.

The readers are imported on use, so that a run that names its function does not pay for them.
"""

import ast
from contextlib import suppress
from pathlib import Path
from warnings import catch_warnings

from pegcheck._sources.candidate import Board, Candidate


def candidates(path: Path, source: str) -> list[Candidate]:
    from pegcheck._sources.python import outlining

    return outlining.candidates(path, source)


def board(source: str) -> Board:
    from pegcheck._sources.python import constants

    return constants.board(source)


def line_of_syntax_error(text: str) -> int | None:
    try:
        with suppress(ValueError, RecursionError), catch_warnings(action="ignore"):
            ast.parse(text)
    except SyntaxError as error:
        return error.lineno
    return None
