"""The `solver` contract: the next guess, where any of the best guesses is right."""

from collections.abc import Iterator

from pegcheck._contracts.base import LiveTarget, Measures
from pegcheck._contracts.candidates import (
    history_violations,
    longest_histories,
    plain_position,
    position,
)
from pegcheck._contracts.shared import boards
from pegcheck._contracts.shared.boards import BoardContract, code_at, honest_turn, turn
from pegcheck._contracts.shared.rng import Rng
from pegcheck._contracts.solver import moves, referee
from pegcheck._contracts.solver.faults import FAULTS
from pegcheck._contracts.solver.referee import strategies
from pegcheck._core.case import Case, Document
from pegcheck._core.profile import Profile
from pegcheck_oracle._board import Board
from pegcheck_oracle._solver import MAX_SEARCHED_CODES

_SMALL = 260  # The most codes on a random board. A search scores every pair of them.


class Solver(BoardContract):
    name = "solver"
    suites = ("golden", "boundary", "invalid", "random", "games")
    live_suites = ("games",)
    options = ("knuth_ties", "max_guesses")
    faults = FAULTS
    one_answer = False
    largest = boards.CLASSIC.size
    caveat = "A solver's output is one right guess among those that tie, and no game is played."

    def profile_error(self, profile: Profile) -> str | None:
        if problem := super().profile_error(profile):
            return problem
        if strategies(profile, boards.boards_of(profile)[0]):
            return None
        return f"that strategy is played on boards of up to {MAX_SEARCHED_CODES:,} codes"

    def random_cases(self, profile: Profile) -> int:
        return 100 if boards.cost(boards.boards_of(profile)[0]) <= 1300 else 5

    def sample(self, rng: Rng, profile: Profile) -> Document:
        board = boards.random_board(rng, profile, _SMALL)
        board = board if strategies(profile, board) else boards.boards_of(profile)[0]
        secret = boards.random_code(rng, board)
        guesses = [boards.random_code(rng, board) for _ in range(rng.between(1, 3))]
        history = [honest_turn(secret, guess) for guess in guesses if guess != secret]
        return position(board, history) | {"strategy": rng.pick(strategies(profile, board))}

    def inputs(self, suite: str, profile: Profile, rng: Rng) -> Iterator[Document]:
        for board in boards.plain_boards(profile):
            usual, odd = (code_at(board, rank) for rank in (board.size // 5, board.size // 19))
            if board.size > 1 and boards.cost(board) <= self.largest:
                for place in longest_histories(board, usual, odd):
                    yield from (place | {"strategy": s} for s in strategies(profile, board))

    def inputs_to_break(self, profile: Profile) -> Iterator[Document]:
        for board in boards.plain_boards(profile):
            for strategy in strategies(profile, board)[:2][-1:]:
                yield plain_position(board) | {"strategy": strategy}

    def violations(self, base: Document, profile: Profile) -> Iterator[Document]:
        board = Board.of(base)
        yield from history_violations(base, profile)
        first, last, n = code_at(board, 0), code_at(board, -1), board.length
        yield base | {"history": [turn(last, n, 0)]}
        yield base | {"history": [*base["history"], turn(last, n, 0)]}
        yield base | {"history": [turn(last, n, 0), *base["history"]]}
        yield base | {"history": [turn(first, n - 1, 1)]}
        yield base | {"history": [turn(first, 0, 0), turn(first, 0, 1)]}
        too_large = (b for b in boards.boards_of(profile) if b.size > MAX_SEARCHED_CODES)
        if large := min(too_large, key=lambda b: b.size, default=None):
            for strategy in strategies(profile, Board(1, 1, True)):
                yield position(large, []) | {"strategy": strategy}

    def run_live_suite(self, suite: str, session: LiveTarget, rng: Rng) -> None:
        whole = (session.profile.length == self.length, session.profile.symbols == self.symbols)
        referee.play(session, rng, is_board_stated=not any(whole))

    def check_answer(
        self, case: Case, actual: Document, profile: Profile
    ) -> tuple[str, str] | None:
        return moves.check_answer(case, actual["guessedCode"], profile.knuth_ties)

    def size(self, document: Document) -> tuple[int, ...]:
        return Board.of(document).size, len(document["history"])

    def measures(self, document: Document) -> Measures:
        return super().measures(document) | {f"with the {document['strategy']} strategy": 1}


CONTRACT = Solver()
