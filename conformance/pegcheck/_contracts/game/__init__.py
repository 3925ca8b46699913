"""The `game` contract: the status, the pegs and the score of a game."""

from collections.abc import Iterator, Sequence
from itertools import cycle, product
from typing import Any

from pegcheck._contracts.base import Measures, allowed
from pegcheck._contracts.game.faults import FAULTS
from pegcheck._contracts.shared import boards
from pegcheck._contracts.shared.boards import BoardContract, code_at
from pegcheck._contracts.shared.invalid import replaced
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.case import Document
from pegcheck._core.profile import Profile
from pegcheck_oracle import feedback
from pegcheck_oracle._board import Board
from pegcheck_oracle._game import FIXED_GUESSES
from pegcheck_oracle._kernel import all_codes, consistent

CodeList = list[int]

MOST_GUESSES = 32
_SMALL, _MODEST = 1500, 10_000
_RANDOM_CODES = 600_000  # In all the random cases together.


def game(
    board: Board, secret: CodeList, guesses: Sequence[CodeList], limit: int, scoring: str
) -> Document:
    return board.document() | {
        "secretCode": secret,
        "guesses": list(guesses),
        "maxGuesses": limit,
        "scoring": scoring,
    }


def _scorings(profile: Profile) -> tuple[str, ...]:
    return allowed(profile, "scoring", ("turns", "slagalica", "skill"))


class GameContract(BoardContract):
    name = "game"
    faults = FAULTS

    def random_cases(self, profile: Profile) -> int:
        return max(6, min(400, _RANDOM_CODES // boards.cost(boards.boards_of(profile)[0])))

    def sample(self, rng: Rng, profile: Profile) -> Document:
        board, scoring = boards.random_board(rng, profile, _SMALL), rng.pick(_scorings(profile))
        limit = rng.often_small(1, MOST_GUESSES) if scoring == "turns" else FIXED_GUESSES
        secret = boards.random_code(rng, board)
        guesses = [boards.random_code(rng, board) for _ in range(rng.between(0, limit))]
        guesses = [guess for guess in guesses if guess != secret]
        if rng.below(3):
            guesses = [*guesses[: limit - 1], secret]
        return game(board, secret, guesses, limit, scoring)

    def inputs(self, suite: str, profile: Profile, rng: Rng) -> Iterator[Document]:
        for board, scoring in product(boards.plain_boards(profile), _scorings(profile)):
            yield from _endings(board, scoring)
            if scoring == "skill":
                yield from _certain_misses(board)
        modest = boards.edge_boards(profile, _MODEST)
        for board in dict.fromkeys(modest + boards.edge_boards(profile, self.largest)):
            secret = code_at(board, -1)
            wrong = [code for code in (code_at(board, 0), secret[::-1]) if code != secret]
            for scoring in _scorings(profile)[: None if board in modest else 1]:
                yield game(board, secret, [*wrong, secret], FIXED_GUESSES, scoring)

    def inputs_to_break(self, profile: Profile) -> Iterator[Document]:
        for board, scoring in zip(boards.plain_boards(profile), cycle(_scorings(profile))):
            wrong = boards.plain_guesses(board)
            yield game(board, code_at(board, -1), wrong, FIXED_GUESSES, scoring)

    def violations(self, base: Document, profile: Profile) -> Iterator[Document]:
        board, secret, guesses = Board.of(base), base["secretCode"], base["guesses"]
        for bad in boards.bad_boards(board, profile):
            code = [position % max(1, bad.symbols) for position in range(bad.length)]
            yield base | bad.document() | {"secretCode": code, "guesses": []}
        yield from (base | {"secretCode": code} for code in boards.bad_codes(board, secret))
        for index in sorted({0, len(guesses) - 1}) if guesses else ():
            for code in boards.bad_codes(board, guesses[index]):
                yield base | {"guesses": replaced(guesses, index, code)}
        for scoring in _scorings(profile):
            played = base | {"scoring": scoring}
            yield from (played | {"maxGuesses": limit} for limit in (5, 7, MOST_GUESSES))
            first = guesses[:1]
            after_win = ([secret, *first], [secret, *guesses], [*guesses, secret, secret])
            too_many = (first * 7, [*first * FIXED_GUESSES, secret])
            yield from (played | {"guesses": bad} for bad in (*after_win, *too_many))
            if scoring == "turns":
                yield played | {"maxGuesses": 1}
                yield from (played | {"guesses": [], "maxGuesses": n} for n in (-1, 0, 33))

    def smaller(self, document: Document, profile: Profile) -> Iterator[Document]:
        board, secret, guesses = Board.of(document), document["secretCode"], document["guesses"]
        limit, scoring = document["maxGuesses"], document["scoring"]
        yield from (document | {"maxGuesses": fewer} for fewer in range(1, limit))
        for index in range(len(guesses)):
            for kept in (guesses[:index] + guesses[index + 1 :], guesses[index : index + 1]):
                for fewer in (limit, max(1, limit - 1)):
                    yield game(board, secret, kept, fewer, scoring)
        for small, (first, *rest) in boards.simpler_codes(board, [secret, *guesses], profile):
            yield game(small, first, rest, limit, scoring)
        for small in boards.tiny_boards(profile):
            yield from _endings(small, scoring, FIXED_GUESSES)
            yield from _certain_misses(small) if scoring == "skill" and small.length < 3 else ()
            codes = list(map(list, boards.plain_codes(small)))
            yield from (game(small, s, [g], limit, scoring) for s in codes for g in codes)

    def size(self, document: Document) -> tuple[Any, ...]:
        codes = [document["secretCode"], *document["guesses"]]
        return *self.shape(document), len(codes), document["maxGuesses"], codes

    def measures(self, document: Document) -> Measures:
        guesses, won = document["guesses"], document["secretCode"] in document["guesses"]
        return super().measures(document) | {
            f"with {document['scoring']} scoring": 1,
            "when the game is won" if won else "when the game is not won": 1,
            "at a guess count of {}": len(guesses),
            **({"when every guess is used": 1} if len(guesses) == document["maxGuesses"] else {}),
        }


def _endings(board: Board, scoring: str, most: int = MOST_GUESSES) -> Iterator[Document]:
    """A win on every turn, play up to every turn, and a loss, at the ends of the limits."""
    secret, wrong = code_at(board, -1), [code_at(board, 0)] if board.size > 1 else []
    for limit in sorted({1, 2, FIXED_GUESSES, most}) if scoring == "turns" else (FIXED_GUESSES,):
        for count in range(limit + 1):
            yield game(board, secret, wrong * count, limit, scoring)
            if count < limit:
                yield game(board, secret, [*wrong * count, secret], limit, scoring)


def _certain_misses(board: Board) -> Iterator[Document]:
    """Play until the secret is certain, or nearly so; then miss it every number of times."""
    small, half = boards.cost(board) <= _MODEST, board.length // 2
    secrets = [[position % board.symbols for position in range(board.length)]]
    if small:
        secrets += [code_at(board, -1), code_at(board, board.size // 3)]
    if board.repetition and board.symbols > 1:  # At an even length, one guess pins this one down.
        secrets.append([1] * half + [0] * (board.length - half))
    plays = [(secret, _shortest_path(board, secret, 40 if small else 2)) for secret in secrets]
    if not board.repetition and 1 < board.length < board.symbols:
        # After these guesses the secret is certain only because codes may not repeat a symbol.
        plays.append((secrets[0], [replaced(secrets[0], i, board.length) for i in (-1, -2)]))
    for secret, path in plays:
        known = range(1, len(path) + 1) if small else [len(path)]
        for count, misses in product(known, range(FIXED_GUESSES)):
            guesses = path[:count] + path[:1] * misses
            for played in (guesses[:FIXED_GUESSES], [*guesses[: FIXED_GUESSES - 1], secret]):
                yield game(board, secret, played, FIXED_GUESSES, "skill")


def _shortest_path(board: Board, secret: CodeList, sample: int) -> list[CodeList]:
    """Wrong guesses, each leaving as few candidates as a near miss or a sampled code does."""
    swaps = (replaced(replaced(secret, i, secret[i - 1]), i - 1, s) for i, s in enumerate(secret))
    spread = (code_at(board, rank) for rank in range(0, board.size, board.size // sample + 1))
    options = [code for code in (secret[::-1], *swaps, *spread) if code != secret]
    left, path = all_codes(board), list[CodeList]()
    while options and left.shape[1] > 1 and len(path) < FIXED_GUESSES - 1:
        outcomes = ((consistent(left, g, *feedback(secret, g)[:2]), g) for g in options)
        left, guess = min(outcomes, key=lambda outcome: outcome[0].shape[1])
        path.append(guess)
    return path


CONTRACT = GameContract()
