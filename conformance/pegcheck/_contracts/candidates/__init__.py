"""The `candidates` contract: the codes that fit a history."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from pegcheck._contracts.base import Measures
from pegcheck._contracts.candidates.faults import FAULTS
from pegcheck._contracts.shared import boards
from pegcheck._contracts.shared.boards import BoardContract, code_at, honest_turn, plain_codes, turn
from pegcheck._contracts.shared.invalid import replaced
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Document
from pegcheck._core.profile import Profile
from pegcheck_oracle._board import Board
from pegcheck_oracle._candidates import history_of

LONGEST_HISTORY = 32
_SMALL = 1500
_RANDOM_CODES = 400_000  # In all the random cases together.


def position(board: Board, history: Iterable[Document]) -> Document:
    return board.document() | {"history": list(history)}


def replies_of(board: Board) -> Iterator[tuple[int, int]]:
    """Every reply that the input rules allow, possible or not."""
    return ((b, w) for b in range(board.length + 1) for w in range(board.length + 1 - b))


def history_violations(base: Document, profile: Profile) -> Iterator[Document]:
    board, history = Board.of(base), base["history"]
    for bad_board in boards.bad_boards(board, profile):
        yield base | position(bad_board, [])
    for index in sorted({0, len(history) - 1}) if history else ():
        guess = history[index]["guessedCode"]
        n, codes = board.length, list(boards.bad_codes(board, guess))
        turns = [history[index] | {"guessedCode": bad} for bad in codes]
        # A solver's history must still leave a candidate, or that would be a second defect.
        turns += [honest_turn(code_at(board, -1), bad) for bad in codes if len(bad) == n]
        turns += [turn(guess, *pegs) for pegs in ((n, 1), (1, n), (0, n + 1), (n + 1, 0))]
        yield from (base | {"history": replaced(history, index, bad)} for bad in turns)


def plain_position(board: Board) -> Document:
    """Honest turns that do not win."""
    secret = code_at(board, -1)
    return position(board, (honest_turn(secret, guess) for guess in boards.plain_guesses(board)))


def longest_histories(board: Board, usual: list[int], odd: list[int]) -> Iterator[Document]:
    """Histories that repeat one guess, but for a single turn that a filter must not skip."""
    secret = _some_secret(board)
    filler = [honest_turn(secret, usual)] * LONGEST_HISTORY
    for index in (0, LONGEST_HISTORY // 2, LONGEST_HISTORY - 1):
        yield position(board, replaced(filler, index, honest_turn(secret, odd)))


def _some_secret(board: Board) -> list[int]:
    return code_at(board, board.size * 5 // 7)


class Candidates(BoardContract):
    name = "candidates"
    faults = FAULTS

    def random_cases(self, profile: Profile) -> int:
        return max(2, min(300, _RANDOM_CODES // boards.cost(boards.boards_of(profile)[0])))

    def sample(self, rng: Rng, profile: Profile) -> Document:
        board = boards.random_board(rng, profile, _SMALL)
        secret = boards.random_code(rng, board)
        guesses = [boards.random_code(rng, board) for _ in range(rng.between(1, 4))]
        history = [honest_turn(secret, guess) for guess in guesses]
        if not rng.below(8):  # A player who lies.
            history[rng.below(len(history))] = turn(guesses[0], *rng.pick(list(replies_of(board))))
        return position(board, history)

    def inputs(self, suite: str, profile: Profile, rng: Rng) -> Iterator[Document]:
        edges = boards.edge_boards(profile, 10_000)
        for board in edges:
            first, last = code_at(board, 0), code_at(board, -1)
            yield position(board, [])
            yield position(board, [honest_turn(last, first)])
            yield position(board, [honest_turn(first, last)])
            if boards.cost(board) <= _SMALL:
                yield position(board, [turn(last, board.length, 0)])
                yield position(board, [honest_turn(last[::-1], last)])
        for board in boards.plain_boards(profile):
            yield from _turns(board) if boards.cost(board) <= 10_000 else ()
        # More candidates than 16 bits can count.
        for board in boards.boards_of(profile, boards.PLAIN_LIMIT):
            if board.size == boards.PLAIN_LIMIT:
                yield position(board, [])

    def inputs_to_break(self, profile: Profile) -> Iterable[Document]:
        return map(plain_position, boards.plain_boards(profile))

    def violations(self, base: Document, profile: Profile) -> Iterable[Document]:
        return history_violations(base, profile)

    def smaller(self, document: Document, profile: Profile) -> Iterator[Document]:
        board, history = Board.of(document), document["history"]
        for index in range(len(history)):
            yield position(board, history[:index] + history[index + 1 :])
            yield position(board, history[index : index + 1])
        guesses = [entry["guessedCode"] for entry in history]
        for small, codes in boards.simpler_codes(board, guesses, profile):
            changed = (e | {"guessedCode": code} for e, code in zip(history, codes, strict=True))
            yield position(small, changed)
        for small in boards.tiny_boards(profile):
            turns = [turn(c, *pegs) for c in plain_codes(small) for pegs in replies_of(small)]
            yield from (position(small, chosen) for chosen in ([], *([t] for t in turns)))
            if small.size <= 2:
                yield from (position(small, two) for two in product(turns, repeat=2))

    def size(self, document: Document) -> tuple[Any, ...]:
        return *self.shape(document), len(document["history"]), history_of(document)

    def measures(self, document: Document) -> Measures:
        count = len(document["history"])
        return super().measures(document) | {"at a history length of {}": count}


def _turns(board: Board) -> Iterator[Document]:
    """Every reply to a few guesses, and the longest histories with one turn that matters."""
    secret = _some_secret(board)
    guesses = [code_at(board, rank) for rank in (0, 1, board.size // 5, board.size // 19)]
    for guess, pegs in product(guesses, replies_of(board)):
        yield position(board, [turn(guess, *pegs)])
    yield from longest_histories(board, guesses[0], guesses[2])
    win = honest_turn(secret, secret)
    # A win need not come last.
    for after in (honest_turn(secret, guesses[0]), honest_turn(guesses[1], guesses[1])):
        yield position(board, [win, after])


CONTRACT = Candidates()
