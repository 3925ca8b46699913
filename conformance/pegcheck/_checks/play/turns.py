"""Reads each response: its reply, and words for a win, a loss or a refusal.

`entries` then judges each of these turns.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest

from pegcheck._checks.play.log import Exchange, GameLog
from pegcheck._config.play import PlayConfig
from pegcheck._core.transcript import Code, Reply, Turn, spelled
from pegcheck._learning.reader import Reader
from pegcheck._notation import words as english
from pegcheck._targets.game import GameBroke
from pegcheck_oracle import hard_mode_violation

_FEWEST_TO_SHOW_A_LABEL = 3
TURNS_SHOWN = 6


def pin_advice(config: PlayConfig) -> str:
    counts = "--reply '(?P<black>\\d) exact, (?P<white>\\d) near', or with --response and --result"
    marks = "--reply '([GY-]+)', and how exact, misplaced and absent look with --result marks:G,Y,-"
    example = marks if config.by_position else counts
    return f"Say where the reply stands with --reply REGEX, such as {example}."


@dataclass(frozen=True, eq=False)
class ReadTurn:
    exchange: Exchange
    number: int  # From 1. A refused guess counts too.
    reply: Reply | None
    text: str
    unsure_reply: Reply | None  # On a last screen, what may as well be an old row or the secret.
    new_words: frozenset[str]  # Those that its usual responses lack.
    is_blank: bool  # Nothing stands where the reply should, which may mean no pegs.
    is_stale: bool  # It is the previous reply again.
    is_first: bool  # No reply came before it.
    is_refused: bool
    crash: GameBroke | None  # A failure, unless it refuses the guess or follows the game's end.
    mentions_win: bool
    says_win: bool  # It mentions one, and is no ordinary reply in other ways too.
    says_loss: bool
    was_tried: bool
    breaks_hard_mode: bool

    @property
    def guess(self) -> Code:
        return self.exchange.guess

    @property
    def is_all_black(self) -> bool:
        return self.reply is not None and self.reply.black == len(self.guess)

    @property
    def is_over(self) -> bool:
        return self.exchange.is_over or self.crash is not None

    @property
    def is_last(self) -> bool:
        return self.is_over or self.is_all_black or self.says_win or self.says_loss

    @property
    def named_secret(self) -> str:
        return english.named_secret(self.exchange.response.said.lower()) or ""

    @property
    def just_goes_on(self) -> bool:
        """Whether a console asks for the next guess, and has said nothing unusual."""
        return self.exchange.response.asks_again and not self.new_words

    def with_reply(self, reply: Reply) -> Turn:
        return Turn(self.guess, reply, self.number, self.text, self.exchange.screen)


def marked_rows(turns: Sequence[ReadTurn]) -> list[tuple[Code, tuple[int, ...]]]:
    """The guesses that got marks, as the oracle's keyboard and hard mode take them."""
    rows = ((turn.guess, turn.reply.marks or ()) for turn in turns if turn.reply)
    return [(guess, marks) for guess, marks in rows if len(marks) == len(guess)]


def lacks_only_a_copy(rows: Sequence[tuple[Code, tuple[int, ...]]], guess: Code) -> bool:
    """Whether a guess breaks hard mode only by using once a letter that a row has found twice."""
    found = ((place, row[place], mark) for row, marks in rows for place, mark in enumerate(marks))
    has_each = all(guess[p] == s if mark == 2 else s in guess for p, s, mark in found if mark)
    return has_each and hard_mode_violation(rows, guess) is not None


def as_read(turns: Sequence[ReadTurn], names: Sequence[str]) -> str:
    """The first turns of a game, as a message lists them."""
    return "\n".join(
        f"  {spelled(turn.guess, names)}  {' '.join(turn.text.split())[:80] or '(nothing)'}"
        f"  read as {turn.reply.black} black, {turn.reply.white} white"
        for turn in turns[:TURNS_SHOWN]
        if turn.reply
    )


class TurnReader:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.is_named_either_way = False  # As red and white pegs are.
        self._replies: dict[Exchange, tuple[Reply, str] | None] = {}
        self._usual: frozenset[str] = frozenset()
        self._turns: dict[Exchange, ReadTurn] = {}

    def read(self, exchange: Exchange) -> tuple[Reply, str] | None:
        """The reply and its text, where the reader's `--reply` and `--result` find one."""
        if exchange not in self._replies:
            response = exchange.response
            is_unscored = response.refused or (exchange.failure and not exchange.failure.response)
            self._replies[exchange] = None if is_unscored else self.reader.read(response)
        return self._replies[exchange]

    def learn_usual_words(self, logs: Sequence[GameLog]) -> None:
        """The words around an ordinary reply, such as a legend's, tell nothing about a turn."""
        ordinary, with_black = [], []
        for log in logs:
            previous = None
            for exchange, following in zip_longest(log.exchanges, log.exchanges[1:]):
                after = following.response.said if following and not self.read(following) else ""
                if english.says_sure_loss(after):
                    continue  # It ended its game.
                reply, _ = self.read(exchange) or (None, "")
                is_news = reply and reply != previous and reply.black + reply.white
                goes_on = reply and reply.black < len(exchange.guess) and not exchange.response.over
                if reply and is_news and goes_on:
                    ordinary.append(exchange.words)
                    with_black += [exchange.words] if reply.black else []
                previous = reply
        counts = Counter(word for words in ordinary for word in words)
        usual = frozenset(word for word, count in counts.items() if 3 * count > len(ordinary))
        if len(with_black) >= _FEWEST_TO_SHOW_A_LABEL:  # Such as "correct", which is then no win.
            usual |= frozenset.intersection(*with_black)
        if usual != self._usual:
            self._usual, self._turns = usual, {}

    def turns(self, log: GameLog) -> tuple[ReadTurn, ...]:
        """One for each exchange."""
        turns: list[ReadTurn] = []
        for exchange in log.exchanges:
            if exchange not in self._turns:
                self._turns[exchange] = self._turn(exchange, turns)
            turns.append(self._turns[exchange])
        return tuple(turns)

    def _turn(self, exchange: Exchange, earlier: Sequence[ReadTurn]) -> ReadTurn:
        response, guess = exchange.response, exchange.guess
        reply, text = self.read(exchange) or (None, "")
        # A row of pegs may look like a word.
        new = exchange.words - self._usual - english.words_in(text)
        said = "\n".join(clause for clause, words in exchange.clauses.items() if words & new)
        win, loss, refusal = _meanings(said)
        previous = next((turn.reply for turn in reversed(earlier) if turn.reply), None)
        is_all_black = reply is not None and reply.black == len(guess)
        has_news = not _is_blank(reply, text) and reply != previous
        was_tried = any(turn.guess == guess for turn in earlier)
        only_seems_to_end = response.asks_again if loss else win and not response.over
        if was_tried and not has_news and only_seems_to_end:
            # As in "You guessed it before", or "You lose this turn".
            win, loss, refusal = False, False, True
        loss = loss and not (response.asks_again and english.may_be_a_warning(said))
        win = win and (is_all_black or not refusal)
        is_win = win and (is_all_black or response.over or _is_blank(reply, text))
        # Every page for a 500 says "error", so that word excuses nothing.
        is_refusal = response.refused and english.says_refusal(said.replace("error", ""))
        has_ended = is_win or loss or (is_all_black and bool(new))
        crash = exchange.failure
        if crash and crash.response and (is_refusal or has_ended):
            crash = None
        is_refused = (response.refused or (refusal and not has_news)) and not (is_win or crash)
        unsure = None
        if response.refused and has_ended:  # An error status may come with the last reply.
            other, text = self.reader.read(response) or (None, "")
            unsure = other if other and other.black + other.white else None
        elif crash or is_refused or (_is_blank(reply, text) and english.says_mishap(said)):
            reply = None
        elif (is_win or loss or response.over) and not (is_all_black or response.refused):
            reply, text = self.reader.read(replace(response, over=True)) or (None, "")
            other, other_text = self.reader.read(replace(response, over=False)) or (None, "")
            unsure = None if reply or _is_blank(other, other_text) else other
        return ReadTurn(
            exchange=exchange,
            number=len(earlier) + 1,
            reply=reply,
            text=text,
            unsure_reply=unsure,
            new_words=new,
            is_blank=_is_blank(reply, text),
            is_stale=reply is not None and reply == previous,
            is_first=previous is None,
            is_refused=is_refused,
            crash=crash,
            mentions_win=win,
            says_win=is_win,
            says_loss=loss,
            was_tried=was_tried,
            breaks_hard_mode=hard_mode_violation(marked_rows(earlier), guess) is not None,
        )


def _is_blank(reply: Reply | None, text: str) -> bool:
    return reply is None or (reply == Reply(0, 0) and not text.strip())


@lru_cache(maxsize=1024)
def _meanings(words: str) -> tuple[bool, bool, bool]:
    return english.says_win(words), english.says_sure_loss(words), english.says_refusal(words)
