"""Plays one game to a plan."""

from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from enum import Enum, auto

from pegcheck._checks.play.codes import Reveal
from pegcheck._checks.play.player import Codes, Player
from pegcheck._checks.play.rows import Exchange, GameLog, RowReader
from pegcheck._checks.play.spelling import Learnt
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.observation import Response
from pegcheck._core.progress import Stop
from pegcheck._core.transcript import Code
from pegcheck._judging.transcript_rules import Rule
from pegcheck._targets.game import Game, GameBroke, GameLost, GameTarget

MAX_TURNS = 12  # Replies in one game.
MAX_TURNS_TO_REVEAL = 24  # While --reveal has found nothing, since it may take a lost game.
_MOST_REFUSED = 4
_USUAL_TURNS = 10
_MOST_UNANSWERED = 3  # In a row.


class Aim(Enum):
    WIN_SOON = auto()  # A win confirms the reading.
    WIN_LATE = auto()
    LOSE = auto()  # It reaches the last turn, shows how many there are, and may reveal the secret.


@dataclass(frozen=True)
class Plan:
    aim: Aim
    codes: Codes
    rng: Rng
    faults: Sequence[Rule] = ()
    turn_limit: int | None = None
    most_turns: int = MAX_TURNS


class OpenGame:
    """A game that has started, and the log of it."""

    def __init__(
        self, target: GameTarget, spelling: Learnt, reveal: Reveal, secret: Code | None
    ) -> None:
        self._spelling, self._reveal = spelling, reveal
        self._game: Game = target.start(spelling.secret.spell(list(secret)) if secret else None)
        self.log = GameLog(self._game.opening, secret)
        self.is_over = self.is_lost = False
        # After a refusal, such a game may be half way through a code.
        self.asks_for_each_symbol = spelling.guess.form == "lines"

    def close(self) -> None:
        self._game.close()

    def guess(self, code: Code) -> None:
        try:
            exchange = Exchange(code, self._game.guess(self._spelling.guess.spell(list(code))))
        except GameLost:
            self.is_over = self.is_lost = True
            return
        except GameBroke as failure:
            shown = failure.response or Response(failure.screen, failure.screen, over=True)
            exchange = Exchange(code, shown, failure)
        self.log.exchanges.append(exchange)
        self.is_over = exchange.response.over or exchange.failure is not None
        self.look_for_secret(exchange.response)

    def look_for_secret(self, response: Response) -> None:
        self.log.secret = self.log.secret or self._reveal(response)


def play_blind(game: OpenGame, plan: Plan, turns: int, stop: Stop) -> None:
    """Make varied guesses without reading the replies, so that there are some to learn from."""
    player = Player(plan.codes, (), game.log.secret, plan.rng)
    for exchange in game.log.exchanges:
        player.tell(exchange.guess, None)
    while len(game.log.exchanges) < turns and not (game.is_over or stop.requested):
        if (guess := player.varied_guess()) is None:
            return
        game.guess(guess)
        player.tell(guess, None)


def play(game: OpenGame, plan: Plan, reader: RowReader, stop: Stop) -> None:
    player, told = Player(plan.codes, plan.faults, game.log.secret, plan.rng), 0
    while not (game.is_over or stop.requested):
        rows = reader.rows(game.log)
        for row in rows[told:]:
            if row.is_blank and not row.is_refused and player.is_sure_of(row.guess):
                return  # It has probably won, without a word.
            player.tell(row.guess, row.turn)
        told, turns = len(rows), sum(not row.is_refused for row in rows)
        most = 1 if game.asks_for_each_symbol else _MOST_UNANSWERED
        if rows and (rows[-1].is_last or sum(row.reply is None for row in rows[-most:]) == most):
            return
        if turns >= plan.most_turns or len(rows) >= plan.most_turns + _MOST_REFUSED:
            return
        if (guess := _next_guess(player, plan, turns)) is None:
            return
        game.guess(guess)


def _next_guess(player: Player, plan: Plan, turns: int) -> Code | None:
    left = min(plan.turn_limit or _USUAL_TURNS, MAX_TURNS) - turns
    is_late = left <= (1 if player.knows_secret else 3)
    wants_win = plan.aim is Aim.WIN_SOON or (plan.aim is Aim.WIN_LATE and is_late)
    if wants_win and (guess := player.winning_guess()):
        return guess
    return player.testing_guess()


def play_through(start: Callable[[], OpenGame], guesses: Sequence[Code]) -> GameLog:
    """A new game with just these guesses."""
    with closing(start()) as game:
        for guess in guesses:
            if not game.is_over:
                game.guess(guess)
    return game.log
