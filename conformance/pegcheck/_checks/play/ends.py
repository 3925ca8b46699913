"""Judges the turn that ends a game. A win is all black, and all black is a win."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise, takewhile

from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.games import SHORTEST_GAME, Ending, ReadGame, shared_words
from pegcheck._checks.play.log import screen
from pegcheck._checks.play.turns import ReadTurn, pin_advice
from pegcheck._config.play import ConsoleConfig
from pegcheck._core.ledger import Entry, Excuse, Excused, Right, Unknown
from pegcheck._core.transcript import spelled
from pegcheck._judging.transcript_secrets import fitting
from pegcheck._learning.text.tokens import echo_pattern
from pegcheck._notation import words as english
from pegcheck._notation.expressions import parts_of

_FEWEST_IGNORED_WINS = 4
_FIGURE = re.compile(r"\b\d{1,3}\b|[^\x00-\x7f]+")  # A number, or signs such as hearts.
_Aside = tuple[int, frozenset[str], frozenset[str]]  # A turn's number, figures and unusual words.
SECOND_ROUNDS = 4  # So many are played, if they are offered.


class EndJudge:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._config = evidence, evidence.config
        self._advice = pin_advice(evidence.config)
        self._ignored_wins, self._limit = ignored_wins(evidence), evidence.turn_limit or 0
        # Some games show the secret where the last reply would stand, marked as a winning guess.
        self._shows_the_secret = all(game.played[-1].is_all_black for game in evidence.lost)

    def entry(self, game: ReadGame, turn: ReadTurn, is_reply_right: bool) -> Entry | Breach:
        """For a last turn that was taken, and whose reply is right or was not judged."""
        if game.ending is Ending.WON:
            return self._win(game, turn, is_reply_right)
        if _announces(game, english.says_you_win):
            return Breach.FALSE_WIN
        if early := self._early_end(game, turn):
            return early
        if is_reply_right:
            return Right()
        longest = self._evidence.longest
        if (turn.reply or turn.unsure_reply) and self._shows_the_secret:
            return Excused(Excuse.NO_LAST_REPLY, "each lost game shows its secret instead")
        if turn.is_blank and not turn.unsure_reply and turn.number > longest:
            return Excused(Excuse.NO_LAST_REPLY, f"no game shows a reply after turn {longest}")
        return self._unknown(turn, f"ends a game, and its reply cannot be told. {self._advice}")

    def keeps_secret(self, game: ReadGame) -> bool:
        """A game that has but one secret, such as the word of the day, may keep it."""
        kept = kept_secrets(self._evidence.games) if game.log.first_round else []
        secrets = {each.secret for each in kept}
        return game in kept and len(kept) >= SECOND_ROUNDS and len(secrets) > 1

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
        return self._unknown(
            turn,
            f"fails, as every guess after turn {game.length} does: {turn.crash.detail}. Say how"
            " many turns a game has, with --turns",
        )

    def _win(self, game: ReadGame, turn: ReadTurn, is_reply_right: bool) -> Entry | Breach:
        lacks_blacks = is_reply_right and not (turn.is_blank or turn.is_all_black)
        if lacks_blacks or not game.could_win(turn):
            return Breach.FALSE_WIN
        if self._is_called_a_loss(game, turn):
            is_sure = game.log.secret or turn.is_all_black or turn.mentions_win
            if is_sure or fitting(game.hidden).count == 1:
                return Breach.WIN_CALLED_LOSS
            return self._unknown(turn, "may be the secret, but loses. Give --reveal or {secret}")
        if self._evidence.wins_said and not turn.new_words and game.goes_on:
            return Breach.NO_WIN
        if turn.says_win and game.goes_on and self._is_one_round(game):
            return Breach.GOES_ON_AFTER_WIN
        if game in self._ignored_wins and (found := self._no_win(game, turn)):
            return found
        if _denies_win(turn):
            return self._unknown(turn, "gets all black, but its response says that it has not won")
        if is_reply_right or (turn.mentions_win and (turn.is_blank or turn.is_stale)):
            return Right()
        if turn.is_blank and not any(won.played[-1].is_all_black for won in self._evidence.won):
            return Excused(Excuse.NO_LAST_REPLY, "no game shows a reply to its winning guess")
        return self._unknown(turn, f"seems to win, but its reply is not all black. {self._advice}")

    def _is_one_round(self, game: ReadGame) -> bool:
        """What follows a win may be a new round, with a secret that was set or is the clock's."""
        taken = [turn for turn in game.turns if not turn.is_refused]
        if len(game.afterwards) > 1 and len(taken) == self._limit and taken[-1].is_last:
            return True  # A new round would have had all its turns.
        evidence = self._evidence
        draws_anew = all(first != second for first, second in pairwise(evidence.secrets))
        longer = [won for won in evidence.won if any(not t.is_last for t in won.afterwards)]
        is_habit = len(longer) >= _FEWEST_IGNORED_WINS and all(won.goes_on for won in longer)
        return is_habit and draws_anew and not game.log.secret_was_chosen

    def _is_called_a_loss(self, game: ReadGame, turn: ReadTurn) -> bool:
        """Wins and losses share words such as "play again", so it takes those of a loss alone."""
        is_in_time = len(game.taken) <= self._evidence.longest and not self._shows_the_secret
        is_lost_by_state = turn.says_loss and _denies_win(turn)
        if is_in_time and (is_lost_by_state or _announces(game, english.says_you_lose)):
            return True
        wins = [last for game in self._evidence.won if (last := game.played[-1]).says_win]
        if turn.mentions_win or not turn.says_loss or not wins:
            return False
        words = self._loss_words.difference(*(win.new_words for win in wins))
        return bool(words) and words <= turn.new_words

    def _no_win(self, game: ReadGame, turn: ReadTurn) -> Entry | Breach | None:
        """None for an object or a server that only scores, and tells of no end at all."""
        ends_with_reply = any(lost.played[-1].reply for lost in self._evidence.lost)
        tells_of_ends = ends_with_reply or english.says_win(turn.exchange.response.text)
        if not (tells_of_ends or isinstance(self._config.game, ConsoleConfig)):
            return None
        length = self._config.board.length
        if not (self._config.stated_length or game.log.secret):
            return self._unknown(
                turn,
                f"gets {length} black, and the game goes on as before, so its code may be longer."
                f" Give --length, also if that is {length}",
            )
        if len(self._ignored_wins) < _FEWEST_IGNORED_WINS:
            return self._unknown(turn, "gets all black, but play seems to go on. Play more --games")
        return Breach.NO_WIN

    def _early_end(self, game: ReadGame, turn: ReadTurn) -> Entry | Breach | None:
        limit = self._limit
        free = [t for t in game.played if t in game.refused and t.new_words in self._free_refusals]
        used = turn.number - (len(free) if turn in game.taken else 0)
        if used < limit:
            is_like_a_loss = bool(self._loss_words) and self._loss_words <= turn.new_words
            wins = (won.played[-1].new_words for won in self._evidence.won)
            if turn.reply and not is_like_a_loss and turn.new_words and turn.new_words in wins:
                return Breach.FALSE_WIN
            is_sure = turn.is_over or self._config.turns
            is_ended = is_like_a_loss or (is_sure and (turn.says_loss or not turn.is_blank))
            # A console game may end after too many guesses that it refuses.
            is_ended = is_ended and (turn.exchange.response.refused or not turn.is_refused)
            if is_ended and (self._config.turns or not self._may_end_by_rule(game, turn)):
                return Breach.ENDS_EARLY
            problem = f"seems to end a game in turn {used} of {limit}, perhaps by a rule"
            return self._unknown(turn, f"{problem} of its own. If it has none, add --turns {limit}")
        if self._config.turns or game.log.is_replay:
            return None
        promised = min(map(int, english.promised_turns(game.log.opening.text)), default=0)
        is_short = limit < SHORTEST_GAME and limit not in (promised, *self._counted_down_from(2))
        if is_short or promised > turn.number or self._has_turns_left(turn.number):
            problem = f"ends a game in turn {turn.number}, which seems early."
            return self._unknown(turn, f"{problem} Say how many turns a game has, with --turns")
        return None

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

    @cached_property
    def _loss_words(self) -> frozenset[str]:
        """The words with which the games that had all their turns were lost."""
        lasts = (game.played[-1] for game in self._evidence.lost)
        return shared_words(last for last in lasts if last.number >= self._limit)

    def _unknown(self, turn: ReadTurn, problem: str) -> Unknown:
        guess = spelled(turn.guess, self._config.names)
        return Unknown(f"the guess {guess} {problem}\n{screen(turn.exchange.response)}")


def _announces(game: ReadGame, says: Callable[[str], bool]) -> bool:
    """In its last turn. A game that starts again may repeat the rules that it opened with."""
    last, opening = game.played[-1], game.log.opening.said.lower()
    news = (clause for clause, words in last.exchange.clauses.items() if words & last.new_words)
    return any(says(clause) and clause not in opening for clause in news)


def _denies_win(turn: ReadTurn) -> bool:
    """Whether all black comes with a member such as `"won": false` or `"state": "lost"`."""
    parts = (each for each in parts_of(turn.exchange.response.value) if "[" not in each[0])
    said = {english.announced_win(path.rpartition(".")[2], part) for path, part in parts}
    return turn.is_all_black and said - {None} == {False} and not turn.mentions_win


def _asides_of(game: ReadGame) -> Iterator[_Aside]:
    """What its opening and its first turns show, besides the guess and the reply."""
    yield 0, frozenset(_FIGURE.findall(game.log.opening.text)), frozenset()
    for turn in takewhile(lambda t: t not in game.refused and t is not game.last, game.played):
        response = turn.exchange.response
        figures = Counter(_FIGURE.findall(re.sub(echo_pattern(response.typed), "", response.text)))
        figures -= Counter(_FIGURE.findall(turn.text))
        if not turn.is_blank:
            yield turn.number, frozenset(figures), turn.new_words


def ignored_wins(evidence: Evidence) -> list[ReadGame]:
    """The games that went on with their secret after all black, if that is the habit."""
    games, most = evidence.games, evidence.longest
    early = [game for game in games if game.winning_guess and len(game.taken) < most]
    ignored = [game for game in early if game.goes_on]
    ordinary = (turn.new_words for game in games for turn in game.plain if turn is not game.last)
    is_announced = shared_words(game.played[-1] for game in early).difference(*ordinary)
    # A new secret gives the old one's reply about one time in four.
    return [] if is_announced or 4 * len(ignored) < 3 * len(early) else ignored


def kept_secrets(games: Sequence[ReadGame]) -> list[ReadGame]:
    """The second rounds whose secrets are known, if each had that of its first round."""
    drawn = {game.log: game for game in games if not game.log.secret_was_chosen}
    pairs = ((drawn[g.log.first_round], g) for g in games if g.log.first_round in drawn)
    known = [(first, second) for first, second in pairs if first.secret and second.secret]
    return [second for _, second in known] if all(a.secret == b.secret for a, b in known) else []
