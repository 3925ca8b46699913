"""Judges a win. A win is all black, all black is a win, and it ends the game."""

import re
from functools import cached_property
from itertools import pairwise

from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.games import ReadGame, shared_words
from pegcheck._checks.play.turns import ReadTurn, pin_advice
from pegcheck._config.play import ConsoleConfig
from pegcheck._core.ledger import Entry, Excuse, Excused, Right
from pegcheck._judging.transcript_secrets import fitting
from pegcheck._notation import words as english
from pegcheck._notation.expressions import parts_of

_FEWEST_IGNORED_WINS = _FEWEST_NUMBERED_TURNS = 4
_OWN = re.compile(r"((game|state|data|result)\.)*\w+")  # A member that is about no other player.


class WinJudge:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._config = evidence, evidence.config
        self._advice = pin_advice(evidence.config)
        self._ignored_wins = ignored_wins(evidence)

    def entry(self, game: ReadGame, turn: ReadTurn, is_reply_right: bool) -> Entry | Breach:
        """For the turn that won by what it shows, and whose reply is right or was not judged."""
        lacks_blacks = is_reply_right and not (turn.is_blank or turn.is_all_black)
        if lacks_blacks or not game.could_win(turn):
            if self._may_be_praise(game, turn):
                return self._evidence.unknown(
                    turn, f"gets praise, and no reply is read. {self._advice}"
                )
            return Breach.FALSE_WIN
        if self._is_called_a_loss(game, turn):
            is_sure = game.log.secret or turn.is_all_black or turn.mentions_win
            if is_sure or fitting(game.hidden).count == 1:
                return Breach.WIN_CALLED_LOSS
            return self._evidence.unknown(
                turn, "may be the secret, but loses. Give --reveal or {secret}"
            )
        if self._evidence.wins_said and not turn.new_words and game.goes_on:
            return Breach.NO_WIN
        if game.goes_on and _is_on_the_same_board(game.afterwards[0]):
            return Breach.GOES_ON_AFTER_WIN if turn.new_words else Breach.NO_WIN
        if turn.says_win and game.goes_on and self._is_one_round(game):
            return Breach.GOES_ON_AFTER_WIN
        if game in self._ignored_wins and (found := self._no_win(game, turn)):
            return found
        if _denies_win(turn):
            return self._evidence.unknown(
                turn, "gets all black, but its response says that it has not won"
            )
        if _has_usual_flags(game, turn) and not (turn.mentions_win or self._config.response):
            advice = "If none is meant to, pick the reply with --response, such as '[:2]'"
            return self._evidence.unknown(turn, f"wins, but no flag shows that. {advice}")
        if is_reply_right or (turn.mentions_win and (turn.is_blank or turn.is_stale)):
            return Right()
        if turn.is_blank and not any(won.played[-1].is_all_black for won in self._evidence.won):
            return Excused(Excuse.NO_LAST_REPLY, "no game shows a reply to its winning guess")
        return self._evidence.unknown(
            turn, f"seems to win, but its reply is not all black. {self._advice}"
        )

    def is_called_a_win(self, game: ReadGame, turn: ReadTurn) -> bool:
        """For the last turn of a game that was lost. Wins and losses may end in the same words."""
        if game.announces(english.says_you_win):
            return True
        if not (turn.new_words and any(turn.new_words == w.new_words for w in self._true_wins)):
            return False
        evidence = self._evidence
        if turn.mentions_win and not all(lost.played[-1].mentions_win for lost in evidence.lost):
            return True
        is_early = turn.number < (evidence.turn_limit or 0)
        return bool(turn.reply) and is_early and not evidence.is_like_a_loss(turn)

    @cached_property
    def _true_wins(self) -> list[ReadTurn]:
        return [won.played[-1] for won in self._evidence.won if won.could_win(won.played[-1])]

    def _may_be_praise(self, game: ReadGame, turn: ReadTurn) -> bool:
        """As in "You found the right digits, but...", after which the game goes on."""
        secrets = {log.secret for log in self._evidence.logs}
        sure = (w for w in self._true_wins if w.is_over or w.is_all_black or w.guess in secrets)
        words = shared_words(sure)
        has_ended = turn.is_over or turn.says_loss or game.announces(english.says_you_win)
        return turn.is_blank and not has_ended and not (words and words <= turn.new_words)

    def _is_one_round(self, game: ReadGame) -> bool:
        """What follows a win may be a new round, with a secret that was set or is the clock's."""
        evidence, taken = self._evidence, [turn for turn in game.turns if not turn.is_refused]
        if len(game.afterwards) > 1 and len(taken) == evidence.turn_limit and taken[-1].is_last:
            return True  # A new round would have had all its turns.
        if _counts_on(game):
            return True
        draws_anew = all(first != second for first, second in pairwise(evidence.secrets))
        longer = [won for won in evidence.won if any(not t.is_last for t in won.afterwards)]
        is_habit = len(longer) >= _FEWEST_IGNORED_WINS and all(won.goes_on for won in longer)
        return is_habit and draws_anew and not game.log.secret_was_chosen

    def _is_called_a_loss(self, game: ReadGame, turn: ReadTurn) -> bool:
        """Wins and losses share words such as "play again", so it takes those of a loss alone."""
        evidence = self._evidence
        is_in_time = len(game.taken) <= evidence.longest and not evidence.shows_the_secret
        is_lost_by_state = turn.says_loss and _denies_win(turn)
        if is_in_time and (is_lost_by_state or game.announces(english.says_you_lose)):
            return True
        if turn.says_loss:
            wins = [win for win in self._true_wins if win.says_win]
        else:  # In any language, it lacks the words of the early wins, and has none of its own.
            wins = [win for win in self._true_wins if win.number < evidence.longest]
            losses = (lost.played[-1].new_words for lost in evidence.lost)
            lacks_praise = shared_words(wins) - turn.new_words
            wins = wins if lacks_praise and not turn.new_words.difference(*losses) else []
        words = evidence.loss_words.difference(*(win.new_words for win in wins))
        return bool(wins and words) and words <= turn.new_words and not turn.mentions_win

    def _no_win(self, game: ReadGame, turn: ReadTurn) -> Entry | Breach | None:
        """None for an object or a server that only scores, and tells of no end at all."""
        ends_with_reply = any(lost.played[-1].reply for lost in self._evidence.lost)
        tells_of_ends = ends_with_reply or english.says_win(turn.exchange.response.text)
        if not (tells_of_ends or isinstance(self._config.game, ConsoleConfig)):
            return None
        length = self._config.board.length
        if not (self._config.stated_length or game.log.secret):
            return self._evidence.unknown(
                turn,
                f"gets {length} black, and the game goes on as before, so its code may be longer."
                f" Give --length, also if that is {length}",
            )
        if len(self._ignored_wins) < _FEWEST_IGNORED_WINS:
            return self._evidence.unknown(
                turn, "gets all black, but play seems to go on. Play more --games"
            )
        return Breach.NO_WIN


def _is_on_the_same_board(turn: ReadTurn) -> bool:
    board = turn.exchange.response.board
    return board is not None and board.has_earlier_rows


def _counts_on(game: ReadGame) -> bool:
    """Whether its prompts number the turns, before and after the win, as "Guess 4:" does."""
    taken = (turn for turn in game.turns if not (turn.is_refused or turn.is_over))
    prompts = [turn.exchange.response.text.rstrip().rpartition("\n")[2] for turn in taken]
    are_numbered = all(str(n) in re.findall(r"\d+", text) for n, text in enumerate(prompts, 2))
    return are_numbered and len(set(prompts)) == len(prompts) >= _FEWEST_NUMBERED_TURNS


def _denies_win(turn: ReadTurn) -> bool:
    """Whether all black comes with a member such as `"won": false` or `"state": "lost"`."""
    parts = (each for each in parts_of(turn.exchange.response.value) if _OWN.fullmatch(each[0]))
    said = {english.announced_win(path.rpartition(".")[2], part) for path, part in parts}
    return turn.is_all_black and said - {None} == {False} and not turn.mentions_win


def _has_usual_flags(game: ReadGame, turn: ReadTurn) -> bool:
    """Whether a tuple such as `(4, 0, False)` has the flags of a turn that did not win."""
    values = (each.exchange.response.value for each in (turn, *game.taken[:-1]))
    own, *earlier = ([p for p in v if type(p) is bool] if type(v) is list else [] for v in values)
    return own in earlier and any(False in flags for flags in earlier)


def ignored_wins(evidence: Evidence) -> list[ReadGame]:
    """The games that went on with their secret after all black, if that is the habit."""
    games, most = evidence.games, evidence.longest
    tried = (game for game in games if game.afterwards or game.is_win_shown)
    early = [game for game in tried if game.winning_guess and len(game.taken) < most]
    ignored = [game for game in early if game.goes_on]
    ordinary = (turn.new_words for game in games for turn in game.plain if turn is not game.last)
    is_announced = shared_words(game.played[-1] for game in early).difference(*ordinary)
    # A new secret gives the old one's reply about one time in four.
    return [] if is_announced or 4 * len(ignored) < 3 * len(early) else ignored
