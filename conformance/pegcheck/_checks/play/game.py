"""Plays one game to a plan."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from pegcheck._checks.play.codes import Reveal
from pegcheck._checks.play.log import Exchange, GameLog
from pegcheck._checks.play.player import Knowledge, Player
from pegcheck._checks.play.spelling import Spelling
from pegcheck._checks.play.spelling_trial import is_refusal
from pegcheck._checks.play.turns import ReadTurn, TurnReader
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.observation import Response
from pegcheck._core.progress import Stop
from pegcheck._core.transcript import Code
from pegcheck._targets.game import Game, GameBroke, GameLost

MAX_TURNS = 12  # Replies in one game, unless --turns is given.
_MOST_REFUSED = 4
_MOST_REFUSED_WORDS = 12  # A game may know few of the words that are tried.
_USUAL_TURNS, _USUAL_TURNS_WITH_WORDS = 10, 6
_MOST_UNANSWERED = 3  # In a row.


class Aim(Enum):
    WIN_SOON = auto()  # A win confirms the reading.
    WIN_EARLY = auto()  # With turns left, it shows whether the game goes on after a win.
    WIN_LATE = auto()
    LOSE = auto()  # It reaches the last turn, shows how many there are, and may reveal the secret.


@dataclass(frozen=True)
class GamePlan:
    aim: Aim
    knowledge: Knowledge
    rng: Rng
    turn_limit: int | None = None
    most_turns: int = MAX_TURNS
    opener: Code | None = None  # It was refused in another game.
    likely_refused: Sequence[Code] = ()  # These show whether that holds under every secret.
    illegal_guesses: int = 0  # How many are to break hard mode.
    lowers_a_key: bool = False
    wants_anagram: bool = False  # Few words have one, so no chance is to be missed.
    repeats_a_guess: bool = False  # Once no secret fits. That shows a secret which changes.


class OpenGame:
    """A game that has started, and the log of it."""

    def __init__(self, game: Game, log: GameLog, spelling: Spelling, reveal: Reveal) -> None:
        self.game, self.log, self._spelling, self._reveal = game, log, spelling, reveal
        self.is_over = self.is_lost = False
        # After a refusal, such a game may be half way through a code.
        self.asks_for_each_symbol = spelling.guess.form == "lines"

    def close(self) -> None:
        self.game.close()

    def guess(self, code: Code) -> None:
        try:
            exchange = Exchange(code, self.game.guess(self._spelling.guess.spell(list(code))))
        except GameLost:
            self.is_over = self.is_lost = True
            return
        except GameBroke as failure:
            shown = failure.response or Response(failure.screen, failure.screen, over=True)
            exchange = Exchange(code, shown, failure)
        self.log.exchanges.append(exchange)
        self.is_over = exchange.is_over
        self.look_for_secret(exchange.response)

    def look_for_secret(self, response: Response) -> None:
        self.log.secret = self.log.secret or self._reveal(response)


def play_blind(game: OpenGame, plan: GamePlan, turns: int, stop: Stop) -> None:
    """Make varied guesses without reading the replies, so that there are some to learn from."""
    player = Player(plan.knowledge, game.log.secret, plan.rng)
    for exchange in game.log.exchanges:
        player.tell(exchange.guess, None)
    while len(game.log.exchanges) < turns and not (game.is_over or stop.requested):
        guess = player.varied_guess() if game.log.exchanges or not plan.opener else plan.opener
        if guess is None:
            return
        game.guess(guess)
        player.tell(guess, None)
        if plan.knowledge.answers and _is_stuck(game.log):
            return


def _is_stuck(log: GameLog) -> bool:
    """In hard mode, no guess but the first may be taken while the replies cannot be read."""
    refusals = [is_refusal(exchange.response, log.opening) for exchange in log.exchanges]
    return refusals[-3:] == [False, True, True]


def play(game: OpenGame, plan: GamePlan, reader: TurnReader, stop: Stop) -> None:
    player, told = Player(plan.knowledge, game.log.secret, plan.rng), 0
    used: list[ReadTurn] = []
    guesses = _guesses(player, plan, used)
    while not (game.is_over or stop.requested):
        turns = reader.turns(game.log)
        for turn in turns[told:]:
            if turn.is_last or (turn.is_blank and not turn.is_refused and _is_win(turn, player)):
                is_open = turn.is_all_black and not (turn.says_win or turn.says_loss)
                if is_open and turn is turns[-1] and (guess := player.testing_guess()):
                    game.guess(guess)  # To see whether the game has ended.
                return
            reply = None if turn.guess in plan.likely_refused else turn.reply
            player.tell(turn.guess, turn.with_reply(reply) if reply else None)
            used += [] if turn.is_refused else [turn]
        told = len(turns)
        if _should_give_up(game, plan, turns) or (guess := next(guesses)) is None:
            return
        game.guess(guess)


def _is_win(turn: ReadTurn, player: Player) -> bool:
    return turn.guess == player.secret


def _should_give_up(game: OpenGame, plan: GamePlan, turns: Sequence[ReadTurn]) -> bool:
    has_words, refused = bool(plan.knowledge.answers), sum(turn.is_refused for turn in turns)
    most = 1 if game.asks_for_each_symbol else _MOST_UNANSWERED + len(plan.likely_refused)
    latest = [turn for turn in turns if not (has_words and turn.is_refused)][-most:]
    return (
        sum(turn.reply is None for turn in latest) == most
        or len(turns) - refused >= plan.most_turns
        or refused
        > (_MOST_REFUSED_WORDS if has_words else _MOST_REFUSED + len(plan.likely_refused))
    )


def _guesses(player: Player, plan: GamePlan, used: Sequence[ReadTurn]) -> Iterator[Code | None]:
    """`used` grows by each turn that is taken, and `player` is told of it, between two guesses."""
    if plan.opener and player.may_guess(plan.opener):
        yield plan.opener
    usual = _USUAL_TURNS_WITH_WORDS if plan.knowledge.answers else _USUAL_TURNS
    limit = min(plan.turn_limit or usual, plan.most_turns)
    limit -= 2 if plan.aim is Aim.WIN_EARLY else 0
    likely_refused, illegal_guesses = list(plan.likely_refused), plan.illegal_guesses
    near_misses: Iterator[Code] | None = None
    lowers_a_key, wants_anagram = plan.lowers_a_key, plan.wants_anagram
    while True:
        guess = None
        is_late = limit - len(used) <= (1 if player.secret else 3)
        if used and likely_refused:
            guess = likely_refused.pop()
        elif illegal_guesses and (guess := player.illegal_guess()):
            illegal_guesses -= 1
        elif plan.repeats_a_guess and player.turns and player.is_lost:
            guess = player.turns[0].guess
        elif wants_anagram and used and player.secret and (guess := player.anagram()):
            wants_anagram = False
        elif plan.aim is Aim.WIN_SOON or (plan.aim is not Aim.LOSE and is_late):
            guess = player.winning_guess()
        elif lowers_a_key and (guess := player.key_lowering_guess()):
            lowers_a_key = False
        elif player.secret and used and (not plan.knowledge.faults or limit - len(used) <= 3):
            near_misses = near_misses or player.near_misses()
            guess = next(filter(player.may_guess, near_misses), None)
        yield guess or player.testing_guess() or player.winning_guess()
