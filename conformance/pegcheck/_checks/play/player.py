"""Plays one game, so that it shows what the earlier ones have left open."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import islice

from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.games import is_right, transcript_of
from pegcheck._checks.play.guesses import Guesser
from pegcheck._checks.play.keys import KeyJudge
from pegcheck._checks.play.log import OpenGame, is_refusal
from pegcheck._checks.play.pools import guess_pool, pool_without
from pegcheck._checks.play.refusals import AGAINST_HARD_MODE, TRIED_BEFORE, UNLISTED, Refusal
from pegcheck._checks.play.turns import ReadTurn, TurnReader
from pegcheck._config.play import DEFAULT_GAMES, ConsoleConfig
from pegcheck._contracts.shared.rng import Rng
from pegcheck._core.progress import Stop
from pegcheck._core.transcript import Code

MAX_TURNS, _TURNS_TO_WIN = 24, 12  # Replies in one game, unless --turns is given.
_USUAL_TURNS, _USUAL_TURNS_WITH_WORDS = 10, 6
_MOST_REFUSED, _MOST_REFUSED_WORDS = 4, 12  # A game may know few of the words that are tried.
_MOST_UNANSWERED = 3  # In a row.
_SHORT_GAME = 7  # If its secret is known, it is won at once: a first turn often has its own code.
_GAME_WITH_A_GUESS_AGAIN = 8  # By then the reading has settled.
# An error in a scorer may strike two guesses with repeats in three, but hardly this many in a row.
_REFUSALS_TO_BE_SURE = 16


class Aim(Enum):
    WIN_SOON = auto()  # A win confirms the reading.
    WIN_EARLY = auto()  # With turns left, it shows whether the game goes on after a win.
    WIN_LATE = auto()
    LOSE = auto()  # It reaches the last turn, shows how many there are, and may reveal the secret.


class Player:
    def __init__(self, game: OpenGame, evidence: Evidence, number: int, stop: Stop) -> None:
        """`number` counts the games before this one, of which `evidence` tells."""
        config = evidence.config
        self.game, self._evidence, self._number, self._stop = game, evidence, number, stop
        self.aim = _aim(evidence, number)
        rng = Rng.seeded(config.seed, f"guesses/{number}")
        # A second round may still refuse the guesses of the first, as made before.
        before = game.log.first_round.exchanges[1:-1] if game.log.first_round else []
        self._opener = before[0].guess if before else _opener(evidence, rng)
        # These show whether a refusal holds under every secret.
        self._likely_refused = [c for r in evidence.refusals for c in _of_kind(r, evidence, rng)]
        self._guesser = Guesser(evidence, game.log.secret, rng)
        self._told = self._used = 0  # The turns that were read, and those that were not refused.
        self._guesses = self._plan()

    def play_blind(self, turns: int) -> None:
        """Make varied guesses without reading the replies, so that there are some to learn from."""
        log = self.game.log
        while len(log.exchanges) < min(turns, self._most_turns):
            if self._is_stopped or (guess := self._guesser.varied_guess()) is None:
                return
            self.game.guess(guess)
            self._guesser.tell(guess, None)
            # In hard mode, no guess but the first may be taken while the replies cannot be read.
            latest = log.exchanges[-3:] if self._evidence.vocabulary else []
            if [is_refusal(each.response, log.opening) for each in latest] == [False, True, True]:
                return

    def play(self, reader: TurnReader) -> None:
        while self.take_turn(reader):
            pass

    def take_turn(self, reader: TurnReader) -> bool:
        """Read the new replies, and make a guess. False if there is no more to play."""
        if self._is_stopped:
            return False
        guesser, turns = self._guesser, reader.turns(self.game.log)
        for turn in turns[self._told :]:
            is_quiet_win = turn.is_blank and not turn.is_refused and turn.guess == guesser.secret
            if turn.is_last or is_quiet_win:
                if (turn.is_all_black or turn.says_win) and turn is turns[-1]:
                    self._play_on(turn, reader)
                elif turn.says_loss and turn.exchange.response.asks_again and turn is turns[-1]:
                    self.game.guess(guesser.testing_guess() or turn.guess)  # It may not have ended.
                return False
            reply = None if turn.guess in self._likely_refused else turn.reply
            guesser.tell(turn.guess, turn.with_reply(reply) if reply else None)
            self._told, self._used = self._told + 1, self._used + (not turn.is_refused)
        if self._should_give_up(turns) or (guess := next(self._guesses)) is None:
            return False
        self.game.guess(guess)
        return True

    @property
    def _is_stopped(self) -> bool:
        return self.game.is_over or self._stop.requested

    @property
    def _most_turns(self) -> int:
        may_reach_the_end = self.aim is Aim.LOSE or self._evidence.lost
        return self._evidence.config.turns or (MAX_TURNS if may_reach_the_end else _TURNS_TO_WIN)

    def _play_on(self, win: ReadTurn, reader: TurnReader) -> None:
        """To see whether a win has ended the game, guess for as long as its secret is scored."""
        is_silent, latest = not (win.says_win or win.says_loss), win
        for _ in range(max(1, _last_turn(self._evidence) - self._used - 1)):
            takes_more = (is_silent or latest.exchange.response.asks_again) and not self._is_stopped
            if not (takes_more and (guess := self._guesser.testing_guess())):
                return
            self.game.guess(guess)
            self._guesser.tell(guess, None)
            latest = reader.turns(self.game.log)[-1]
            replies = transcript_of(self._evidence.board, [latest], win.guess)
            if is_silent or not (replies.turns and is_right(replies)):
                return

    def _should_give_up(self, turns: Sequence[ReadTurn]) -> bool:
        has_words, expected = self._evidence.vocabulary, len(self._likely_refused)
        # After a refusal, a game that asks for each symbol may be half way through a code.
        most = 1 if self.game.alphabet.form == "lines" else _MOST_UNANSWERED + expected
        latest = [turn for turn in turns if not (has_words and turn.is_refused)][-most:]
        most_refused = _MOST_REFUSED_WORDS if has_words else _MOST_REFUSED + expected
        # One more guess shows whether it keeps to the stated turns.
        extra = bool(self._evidence.config.turns and turns and turns[-1].just_goes_on)
        return (
            sum(turn.reply is None for turn in latest) == most
            or self._used >= self._most_turns + extra
            or len(turns) - self._used > most_refused
        )

    def _plan(self) -> Iterator[Code | None]:
        """Each guess, once the guesser has been told of the one before."""
        evidence, guesser, aim = self._evidence, self._guesser, self.aim
        if self._opener and guesser.may_guess(self._opener):
            yield self._opener
        limit = min(_last_turn(evidence), self._most_turns) - 2 * (aim is Aim.WIN_EARLY)
        likely_refused, near_misses = list(self._likely_refused), None
        hard_mode = (each for each in evidence.refusals if each.kind == AGAINST_HARD_MODE)
        illegal_guesses = 2 if evidence.config.hard_mode else sum(map(_wanted, hard_mode))
        drops_a_copy = evidence.config.hard_mode
        guesses_again = _guesses_to_make_again(evidence, self._number)
        lowers_a_key = bool(KeyJudge(evidence).marks_shown)
        # Few words have an anagram, so no chance is to be missed.
        anagrams = 2 if evidence.vocabulary and not evidence.has_anagram else 0
        # Nor is one to show a fault that needs a rare secret, in a game that takes only words.
        exposes = bool(evidence.vocabulary and evidence.won) and aim is not Aim.WIN_SOON
        misplaces = bool(evidence.vocabulary)
        is_unexplained = evidence.reader.named and len(evidence.wrong) > 1 and not evidence.faults
        while True:
            guess, used = None, self._used
            is_late = limit - used <= (1 if guesser.secret else 3)
            if used and likely_refused:
                guess = likely_refused.pop()
            elif drops_a_copy and (guess := guesser.guess_that_lacks_a_copy()):
                drops_a_copy = False
            elif illegal_guesses and (guess := guesser.illegal_guess()):
                illegal_guesses -= 1
            elif is_unexplained and self._number % 2 == 0 and guesser.turns and guesser.is_lost:
                guess = guesser.turns[0].guess  # That shows a secret which changes.
            elif guesses_again and not is_late and (guess := guesser.earlier_guess()):
                guesses_again -= 1
            elif anagrams and used and limit - used > 1 and (guess := guesser.anagram()):
                anagrams -= 1
            elif exposes and limit - used > 1 and (exposing := guesser.exposing_guess()):
                guess = exposing
            elif aim is Aim.WIN_SOON or (aim is not Aim.LOSE and is_late):
                guess = guesser.winning_guess()
            elif lowers_a_key and (guess := guesser.key_lowering_guess()):
                lowers_a_key = False
            elif misplaces and used and (guess := guesser.misplacing_guess()):
                misplaces = False
            elif guesser.secret and used and (not evidence.faults or limit - used <= 3):
                near_misses = near_misses or guesser.near_misses()
                guess = next(filter(guesser.may_guess, near_misses), None)
            yield guess or guesser.testing_guess() or guesser.winning_guess()


def _aim(evidence: Evidence, number: int) -> Aim:
    is_revealed_late = evidence.config.reveal and not all(g.log.secret for g in evidence.games)
    if evidence.logs and (number % 4 == 2 or (number % 2 == 0 and is_revealed_late)):
        return Aim.LOSE
    if number == _SHORT_GAME or (not evidence.won and (not evidence.wrong or number % 2)):
        return Aim.WIN_SOON
    if number % 4 == 3 and any(game.goes_on for game in evidence.won if game.is_win_shown):
        return Aim.WIN_SOON
    early = [game for game in evidence.won if len(game.taken) < evidence.longest]
    stops_after_a_win = any(game.is_win_shown for game in early) or any(
        turn.says_loss or turn.exchange.response.refused for g in early for turn in g.afterwards
    )
    return Aim.WIN_LATE if evidence.wrong or stops_after_a_win else Aim.WIN_EARLY


def _last_turn(evidence: Evidence) -> int:
    """A console game ends in its last turn. Others may say so only at the guess after it."""
    is_console = isinstance(evidence.config.game, ConsoleConfig)
    if evidence.config.turns or (is_console and any(g.played[-1].is_last for g in evidence.lost)):
        last = evidence.turn_limit
    else:
        last = evidence.longest if evidence.lost else None
    return last or (_USUAL_TURNS_WITH_WORDS if evidence.vocabulary else _USUAL_TURNS)


def _of_kind(refusal: Refusal, evidence: Evidence, rng: Rng) -> list[Code]:
    """More guesses of a kind that it seems to refuse, and of no other such kind."""
    others = [each.kind for each in evidence.refusals if each is not refusal]
    words = () if refusal.kind == UNLISTED else guess_pool(evidence).words
    codes = pool_without(evidence.board, others, words).drawn([], rng)
    return list(islice(filter(refusal.kind.holds, codes), _wanted(refusal)))


def _wanted(refusal: Refusal) -> int:
    """How many more guesses of its kind to make in a game."""
    most = _REFUSALS_TO_BE_SURE // (2 if refusal.turns[-1].is_over else 1)  # Each may cost a game.
    is_sure = refusal.is_proven and (len(refusal.turns) >= most or refusal.kind == UNLISTED)
    return 0 if is_sure else 2


def _guesses_to_make_again(evidence: Evidence, number: int) -> int:
    """A game may refuse a guess that was made before, so there must be games left to prove that."""
    has_room = (evidence.config.games or DEFAULT_GAMES) >= 2 * _GAME_WITH_A_GUESS_AGAIN
    refusals = [each for each in evidence.refusals if each.kind == TRIED_BEFORE]
    if refusals:
        return 0 if refusals[0].is_proven else 2
    return int(number == _GAME_WITH_A_GUESS_AGAIN and has_room and not evidence.wrong)


def _opener(evidence: Evidence, rng: Rng) -> Code | None:
    """A guess that was refused for no known reason. In a first turn, only the secret can be why.

    Or else an answer that its list of allowed guesses lacks.
    """
    refused = Counter(
        turn.guess
        for game in evidence.games
        for turn in game.played
        if turn.is_refused and turn is not game.last
        if not any(refusal.explains(turn) for refusal in evidence.refusals)
    )
    taken = {turn.guess for game in evidence.games for turn in game.taken}
    openers = {turn.guess for game in evidence.games for turn in game.turns[:1]}
    untold = [code for code in refused if refused[code] == 1 or code not in openers]
    codes = [code for code in refused if code in taken] if rng.below(4) else []
    forgotten = evidence.vocabulary.forgotten[:1] if evidence.vocabulary and evidence.won else ()
    codes = codes or untold or [code for code in forgotten if code not in openers]
    return rng.pick(codes) if codes else None
