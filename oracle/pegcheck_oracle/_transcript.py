"""The secrets that fit a game. This function is the specification: keep it plain."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any

from pegcheck_oracle._board import Board
from pegcheck_oracle._feedback import feedback
from pegcheck_oracle._rules import _with_ints
from pegcheck_oracle._validation import Document, check_length, check_schema, check_symbols


def fitting_secrets(transcript: Any) -> Iterator[list[int]]:
    """Every secret that gives all the replies of a transcript, in lexicographic order.

    A transcript that states its secret is fitted by that secret or by none. One that is not
    valid raises `InvalidInput`.
    """
    check_schema("transcript", transcript)
    document = _with_ints(transcript)
    board = Board.of(document)
    _check(board, document)
    return (
        list(secret)
        for secret in _secrets(board, document)
        if all(_gives(secret, turn) for turn in document["history"])
    )


def _check(board: Board, document: Document) -> None:
    if "secretCode" in document:
        board.check_code("/secretCode", document["secretCode"])
    else:
        board.check()
    for index, turn in enumerate(document["history"]):
        for field in ("guessedCode", "perPositionFeedback"):
            if field in turn:
                check_length(f"/history/{index}/{field}", turn[field], board.length)
        check_symbols(f"/history/{index}/guessedCode", turn["guessedCode"], board.symbols)


def _secrets(board: Board, document: Document) -> Iterator[Sequence[int]]:
    if "secretCode" in document:
        return iter([document["secretCode"]])
    if board.repetition:
        return product(range(board.symbols), repeat=board.length)
    return permutations(range(board.symbols), board.length)


def _gives(secret: Sequence[int], turn: Document) -> bool:
    black, white, marks = feedback(secret, turn["guessedCode"])
    return bool(
        turn.get("blackExactPegs", black) == black
        and turn.get("whiteMisplacedPegs", white) == white
        and turn.get("perPositionFeedback", marks) == marks
    )
