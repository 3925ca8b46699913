"""Judges a game that ends without a win. It has had all its turns, and no more."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile

from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.games import SHORTEST_GAME, Ending, ReadGame, is_right, transcript_of
from pegcheck._checks.play.turns import ReadTurn, pin_advice
from pegcheck._core.ledger import Entry, Excuse, Excused, Right
from pegcheck._core.transcript import Code
from pegcheck._learning.text.tokens import echo_pattern
from pegcheck._notation import words as english

_FIGURE = re.compile(r"\b\d{1,3}\b|[^\x00-\x7f]+")  # A number, or signs such as hearts.
_Aside = tuple[int, frozenset[str], frozenset[str]]  # A turn's number, figures and unusual words.
_SAY_HOW_MANY = "Say how many turns a game has, with --turns"


class EndJudge:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._config = evidence, evidence.config
        self._advice, self._limit = pin_advice(evidence.config), evidence.turn_limit or 0

    def entry(self, game: ReadGame, turn: ReadTurn, is_reply_right: bool) -> Entry | Breach:
        """For a last turn that was taken, and whose reply is right or was not judged."""
        if early := self._early_end(game, turn):
            return early
        if self._names_another_secret(game, is_reply_right):
            return Breach.NAMES_ANOTHER_SECRET
        if is_reply_right:
            return Right()
        longest = self._evidence.longest
        if (turn.reply or turn.unsure_reply) and self._evidence.shows_the_secret:
            return Excused(Excuse.NO_LAST_REPLY, "each lost game shows its secret instead")
        if turn.is_blank and not turn.unsure_reply and turn.number > longest:
            return Excused(Excuse.NO_LAST_REPLY, f"no game shows a reply after turn {longest}")
        return self._evidence.unknown(
            turn, f"ends a game, and its reply cannot be told. {self._advice}"
        )

    def extra_turn(self, game: ReadGame, turn: ReadTurn) -> Entry | Breach | None:
        """For the first reply beyond the turns that were stated, or that the game promised."""
        promised = max(english.promised_turns(game.log.opening.text), default=0)
        limit = self._config.turns or promised
        replies = [each for each in game.taken if not each.is_blank]
        if not limit or replies[limit : limit + 1] != [turn] or not replies[limit - 1].just_goes_on:
            return None
        if not self._config.turns:
            return self._evidence.unknown(turn, f"is scored after {limit} turns. {_SAY_HOW_MANY}")
        return Breach.ENDS_LATE if limit == promised or turn is game.last else None

    def late_refusal(self, game: ReadGame) -> Entry | None:
        if game.length < self._evidence.longest or game.length < SHORTEST_GAME:
            return None
        return Excused(Excuse.GAME_OVER, f"no game goes on after turn {game.length}")

    def late_error(self, game: ReadGame, turn: ReadTurn) -> Entry | None:
        """A guess may meet any error after the last turn, such as at the next question."""
        assert turn.crash is not None
        if turn.exchange.response.refused and game.log.secret in [t.guess for t in game.plain]:
            return Excused(Excuse.GAME_OVER, "the secret had been guessed")
        if not len(game.taken) > self._evidence.longest >= SHORTEST_GAME:
            return None
        if self._config.turns or game.log.is_replay or self._has_turns_left(game.length):
            return None
        # A console game would have said that it was over, and would score no more.
        is_scored = self._evidence.turn_reader.read(turn.exchange)
        if not turn.exchange.response.refused and (is_scored or not game.taken[-2].new_words):
            return None
        after_wins = (each for won in self._evidence.won for each in won.afterwards)
        if any(each.crash and each.crash.detail == turn.crash.detail for each in after_wins):
            return self.late_refusal(game)
        return self._evidence.unknown(
            turn,
            f"fails, as every guess after turn {game.length} does: {turn.crash.detail}."
            f" {_SAY_HOW_MANY}",
        )

    def _early_end(self, game: ReadGame, turn: ReadTurn) -> Entry | Breach | None:
        limit = self._limit
        free = [t for t in game.played if t in game.refused and t.new_words in self._free_refusals]
        used = turn.number - (len(free) if turn in game.taken else 0)
        if used < limit:
            may_go_on = turn.exchange.response.asks_again and not game.announces(
                english.says_you_lose
            )
            is_sure = turn.is_over or (self._config.turns and not may_go_on)
            is_ended = is_sure and (turn.says_loss or not turn.is_blank)
            is_ended = is_ended or self._evidence.is_like_a_loss(turn)
            # A console game may end after too many guesses that it refuses.
            is_ended = is_ended and (turn.exchange.response.refused or not turn.is_refused)
            if is_ended and (self._config.turns or not self._may_end_by_rule(game, turn)):
                return Breach.ENDS_EARLY
            problem = f"seems to end a game in turn {used} of {limit}, perhaps by a rule"
            return self._evidence.unknown(
                turn, f"{problem} of its own. If it has none, add --turns {limit}"
            )
        if self._config.turns or game.log.is_replay:
            return None
        promised = min(english.promised_turns(game.log.opening.text), default=0)
        is_short = limit < SHORTEST_GAME and limit not in (promised, *self._counted_down_from(2))
        board = turn.exchange.response.board
        is_short = is_short or promised > turn.number or bool(board and board.empty_rows == 1)
        if is_short or self._has_turns_left(turn.number):
            problem = f"ends a game in turn {turn.number}, which seems early."
            return self._evidence.unknown(turn, f"{problem} {_SAY_HOW_MANY}")
        return None

    def _names_another_secret(self, game: ReadGame, is_last_reply_right: bool) -> bool:
        """As in "The word was CRANE". If every game has the same word there, it may be "wrong"."""
        named = self._named_secrets
        if game not in named or len(set(named.values())) < 2:
            return False
        turns = game.taken if is_last_reply_right else game.plain
        return not is_right(transcript_of(game.board, turns, named[game]))

    @cached_property
    def _named_secrets(self) -> dict[ReadGame, Code]:
        letters, named = [name.lower() for name in self._config.names], {}
        for game in self._evidence.lost if self._evidence.with_marks else ():
            word = game.played[-1].named_secret
            if len(word) == game.board.length and set(word) <= set(letters):
                named[game] = tuple(map(letters.index, word))
        return named

    def _may_end_by_rule(self, game: ReadGame, turn: ReadTurn) -> bool:
        """It may charge for a refusal or count lives, or it offered to give up or fewer turns."""
        opening = game.log.opening.text
        return (
            turn.number >= self._limit
            or len(self._asides) > len({number for number, _, _ in self._asides})
            or (turn.is_blank and turn.exchange.response.typed in opening)
            or bool(game.log.first_round and str(turn.number) in _FIGURE.findall(opening))
        )

    def _has_turns_left(self, used: int) -> bool:
        """A countdown may count the turn that it is shown in."""
        return min(self._counted_down_from(SHORTEST_GAME), default=0) > used + 1

    def _counted_down_from(self, fewest: int) -> set[int]:
        """By a countdown such as "4 turns left", if at least so many turns show it."""
        shown = [(number, figures) for number, figures, _ in self._asides if number]
        totals = [{int(f) + number for f in figures if f.isdecimal()} for number, figures in shown]
        return set.intersection(*totals) if len(totals) >= fewest else set()

    @cached_property
    def _free_refusals(self) -> set[frozenset[str]]:
        """The words of the refusals that cost no turn: a game that had them still had all turns.

        If each cost a turn, all losses would come after the same number of guesses.
        """
        if len({game.played[-1].number for game in self._evidence.lost}) < 2:
            return set()
        whole = (game for game in self._evidence.games if len(game.taken) >= self._limit)
        return {turn.new_words for game in whole for turn in game.played if turn in game.refused}

    @cached_property
    def _asides(self) -> set[_Aside]:
        """One for each turn's number, unless lives, points or a bonus are counted too."""
        firsts = (game for game in self._evidence.games if not game.log.first_round)
        return {aside for game in firsts for aside in _asides_of(game)}


def is_turn_after_loss(game: ReadGame, turn: ReadTurn) -> bool:
    """Whether it says "You lose", scores one more guess, and ends. A new round would go on."""
    is_scored = not (turn.is_blank or turn.is_stale or turn.is_refused)
    is_only_one = game.afterwards == (turn,) and turn.is_over and game.ending is Ending.LOST
    return is_scored and is_only_one and game.announces(english.says_you_lose)


def _asides_of(game: ReadGame) -> Iterator[_Aside]:
    """What its opening and its first turns show, besides the guess and the reply."""
    yield 0, frozenset(_FIGURE.findall(game.log.opening.text)), frozenset()
    for turn in takewhile(lambda t: t not in game.refused and t is not game.last, game.played):
        response = turn.exchange.response
        figures = Counter(_FIGURE.findall(re.sub(echo_pattern(response.typed), "", response.text)))
        figures -= Counter(_FIGURE.findall(turn.text))
        if not turn.is_blank:
            yield turn.number, frozenset(figures), turn.new_words
