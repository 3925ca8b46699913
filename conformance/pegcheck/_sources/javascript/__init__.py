"""What may be a scorer in a JavaScript file."""

from pathlib import Path

from pegcheck._sources.candidate import Board, Candidate


def candidates(path: Path, source: str) -> list[Candidate]:
    return []


def board(source: str) -> Board:
    return Board()


board_of_page = board
