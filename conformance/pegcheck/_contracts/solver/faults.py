"""The likely faults of `solver`. Any tie may be guessed, so each lists the moves it could make."""

from collections.abc import Callable

import numpy as np

from pegcheck._contracts.base import Fault
from pegcheck._contracts.shared.boards import with_repetition
from pegcheck._core.case import Document
from pegcheck_oracle._board import MAX_CODES, Board
from pegcheck_oracle._candidates import candidates, history_of
from pegcheck_oracle._kernel import Codes, all_codes, as_codes
from pegcheck_oracle._solver import COSTS, MAX_SEARCHED_CODES, TIE, answer, partitions


def _left(document: Document) -> Codes:
    return candidates(Board.of(document), history_of(document))


def _best(document: Document, guesses: Codes) -> Codes:
    """The moves that are right if no other guesses exist, the oracle's tie-break first."""
    if (strategy := document["strategy"]) == "any":
        return guesses
    left = _left(document)
    if strategy == "simple" or left.shape[1] == 1:
        return left[:, :1]
    parts = partitions(guesses, left)
    costs = COSTS[strategy](parts)
    ties = np.flatnonzero(costs <= costs.min() + TIE)
    return guesses[:, ties[np.argsort(-parts[ties, -1], kind="stable")]]


def _right(document: Document) -> Codes:
    return _best(document, all_codes(Board.of(document)))


def _with_repetition(document: Document) -> Document:
    searches = document["strategy"] in COSTS
    return with_repetition(document, MAX_SEARCHED_CODES if searches else MAX_CODES)


def _candidates_only(document: Document) -> Codes:
    return _best(document, _left(document)) if document["strategy"] in COSTS else _right(document)


def _guess_repeated(document: Document) -> Codes:
    history = document["history"]
    return as_codes([history[-1]["guessedCode"]]) if history else _right(document)


def _last_candidate_missed(document: Document) -> Codes:
    all_tie = document["strategy"] in COSTS and _left(document).shape[1] == 1
    return all_codes(Board.of(document)) if all_tie else _right(document)


def _guesses_repeat_symbols(document: Document) -> Codes:
    return _best(document, all_codes(Board.of(_with_repetition(document))))


def _fault(
    name: str, cause: str, fix: str, moves: Callable[[Document], Codes], *also: str
) -> Fault:
    def model(document: Document) -> Document:
        options = moves(document)
        if document["strategy"] == "any" and options.shape[1] == Board.of(document).size:
            return answer(document)  # The fault does not show here, so it plays well.
        return {"guessedCode": options[:, 0].tolist()}

    def fits(document: Document, actual: Document) -> bool:
        options, guess = moves(document), actual["guessedCode"]
        same_shape = len(guess) == len(options) and all(0 <= symbol < 100 for symbol in guess)
        return same_shape and bool((options == as_codes([guess])).all(0).any())

    return Fault(name, cause, fix, [model], explains=("", *also), fits=fits)


FAULTS = (
    _fault(
        "candidates-only",
        "It considers only the candidates as guesses, though another code may split them better.",
        "Rate every code of the board, and prefer a candidate only among ties.",
        _candidates_only,
    ),
    _fault(
        "guess-repeated",
        "It makes its last guess again, and so never gets further.",
        "Filter the candidates by every reply before choosing.",
        _guess_repeated,
        "stuck",
    ),
    _fault(
        "last-candidate-missed",
        "With one candidate left every guess ties, and it takes another code, for ever.",
        "Among guesses that tie, prefer a candidate.",
        _last_candidate_missed,
    ),
    _fault(
        "repetition-ignored",
        "It plays as if codes could repeat symbols, although allowRepetition is false.",
        "Take both the candidates and the guesses from the codes without repeats.",
        lambda document: _right(_with_repetition(document)),
        "illegal-guess",
    ),
    _fault(
        "guesses-repeat-symbols",
        "Its candidates keep the rule against repeats, but it looks for a guess among all codes.",
        "Without repetition, rate only the codes that repeat no symbol.",
        _guesses_repeat_symbols,
        "illegal-guess",
    ),
)
