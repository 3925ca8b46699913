"""Walks a solver's whole game tree, a batch for each depth."""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct

from pegcheck._contracts.base import LiveTarget, allowed
from pegcheck._contracts.candidates import LONGEST_HISTORY, position
from pegcheck._contracts.shared import boards
from pegcheck._contracts.shared.boards import CLASSIC, EIGHTEEN, turn
from pegcheck._contracts.shared.rng import Rng
from pegcheck._contracts.solver.results import Match, lost_game, tables
from pegcheck._core.case import Document
from pegcheck._core.profile import DEFAULT_GUESSES, Profile
from pegcheck_oracle._board import Board
from pegcheck_oracle._candidates import History, candidates
from pegcheck_oracle._kernel import Codes, all_codes, codes_at, replies_to
from pegcheck_oracle._solver import COSTS, MAX_SEARCHED_CODES

DEFAULT_BOARDS = (Board(3, 4, True), Board(3, 5, False), CLASSIC)
EVERY_SECRET_UP_TO, SAMPLED_SECRETS = 5040, 40


def strategies(profile: Profile, board: Board) -> tuple[str, ...]:
    searching = COSTS if board.size <= MAX_SEARCHED_CODES else ()
    return allowed(profile, "strategy", ("any", "simple", *searching))


class _Position(Struct, frozen=True):
    match: Match
    history: History
    secrets: Codes  # The secrets of the games that reach this position.

    def document(self) -> Document:
        turns = (turn(*entry) for entry in self.history)
        return position(self.match.board, turns) | {"strategy": self.match.strategy}


def play(session: LiveTarget, rng: Rng, is_board_stated: bool) -> None:
    """Large boards are slow to search, so they are played only if both ranges ask for them."""
    known = DEFAULT_BOARDS + EIGHTEEN if is_board_stated else DEFAULT_BOARDS
    chosen = boards.known_boards(session.profile, known)
    matches: list[Match] = []
    for board in chosen:  # A board at a time, so that neither side must hold many boards' codes.
        secrets = _secrets(board, rng)
        played = strategies(session.profile, board)
        limit = _limit(session, board) if "any" in played else 0
        fresh = [Match(board, strategy, secrets.shape[1], limit) for strategy in played]
        positions = [_Position(match, (), secrets) for match in fresh]
        while positions:
            answers = session.ask([place.document() for place in positions])
            positions = [
                later
                for place, answer in zip(positions, answers, strict=True)
                if answer
                for later in _follow(session, place, answer["guessedCode"])
            ]
        matches += fresh
    session.games += (match.games() for match in matches)
    session.tables += tables(matches)


def _limit(session: LiveTarget, board: Board) -> int:
    """The default limit must not fail a solver on a board of our choice that none could win."""
    profile = session.profile
    named = profile.length[0] == profile.length[1] and profile.symbols[0] == profile.symbols[1]
    if named or profile.max_guesses != DEFAULT_GUESSES or board.symbols <= DEFAULT_GUESSES:
        return profile.max_guesses
    session.notes.append(
        f"{DEFAULT_GUESSES} guesses may be too few for {board.symbols} symbols, so `any` had one"
        " for each symbol and peg. --max-guesses sets another limit."
    )
    return board.symbols + board.length


def _secrets(board: Board, rng: Rng) -> Codes:
    if board.size <= EVERY_SECRET_UP_TO:
        return all_codes(board)
    ranks: set[int] = set()
    while len(ranks) < SAMPLED_SECRETS:
        ranks.add(rng.below(board.size))
    return codes_at(board, np.array(sorted(ranks)))


def _follow(session: LiveTarget, place: _Position, guess: list[int]) -> Iterator[_Position]:
    match, depth = place.match, len(place.history) + 1
    board, earlier = match.board, [made for made, _, _ in place.history]
    if boards.illegality(board, "", guess):
        _lose([place], [*earlier, guess], "the last guess is no code of the board")
        return
    keys = replies_to(guess, place.secrets)
    going_on = []
    for key in np.unique(keys).tolist():
        black, white = divmod(key, board.length + 1)
        if black == board.length:
            match.wins[depth] += 1
        else:
            history = (*place.history, (tuple(guess), black, white))
            going_on.append(_Position(match, history, place.secrets.compress(keys == key, axis=1)))
    if not going_on:
        return
    again = tuple(guess) in earlier
    if match.strategy == "any" and (depth >= match.limit or (again and depth > LONGEST_HISTORY)):
        secret, last = going_on[0].secrets[:, 0].tolist(), f"{guess} again" if again else guess
        problem = (
            f"the game was not won in {depth} guesses: the last was {last},"
            f" and the secret was {secret}; --max-guesses sets the limit"
        )
        session.conclude(place.document(), "stuck" if again else "not-won", problem)
        _lose(going_on, [*earlier, guess], f"not won in {depth} guesses")
    elif depth > LONGEST_HISTORY:
        session.notes.append(f"Some games were left after {depth} guesses: no history is longer.")
    elif match.strategy == "any" or _informative(board, place.history, guess):
        yield from going_on
    else:
        _lose(going_on, [*earlier, guess], "the last guess can tell nothing new")


def _lose(places: Sequence[_Position], guesses: Sequence[Sequence[int]], ending: str) -> None:
    """Count the games at these positions as lost, and keep one as an example."""
    match = places[0].match
    match.lost += sum(place.secrets.shape[1] for place in places)
    if not match.first_lost:
        match.first_lost = lost_game(places[0].secrets[:, 0].tolist(), guesses, ending)


def _informative(board: Board, history: History, guess: list[int]) -> bool:
    """Whether the guess splits the candidates. If not, it has failed, and its game is ended."""
    return bool(np.ptp(replies_to(guess, candidates(board, history))))
