"""What each response was, under one reader: a reply, a win in words, a refusal or the end."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Code, Reply, Turn
from pegcheck._learning.reader import Reader
from pegcheck._notation.words import says_loss, says_refusal, says_win
from pegcheck._targets.game import GameBroke

_WORD = re.compile(r"[^\W\d_]+")
_CLAUSE_END = re.compile(r"[\n.!?]")
_MOST_CLAUSES = 500


@dataclass(frozen=True, eq=False)
class Exchange:
    guess: Code
    response: Response
    failure: GameBroke | None = None

    @cached_property
    def clauses(self) -> dict[str, frozenset[str]]:
        """The parts of what was said, each with its words."""
        clauses = _CLAUSE_END.split(self.response.said.lower())[-_MOST_CLAUSES:]
        return {clause.strip(): frozenset(_WORD.findall(clause)) for clause in clauses}

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset().union(*self.clauses.values())


@dataclass(eq=False)
class GameLog:
    """A game as it happened, before any reply is read."""

    opening: Response
    secret: Code | None = None  # As it was set or revealed. It may yet be wrong.
    exchanges: list[Exchange] = field(default_factory=list)
    side_by_side: bool = False
    is_replay: bool = False  # The user vouches for its secret and its guesses.


@dataclass(frozen=True)
class Row:
    exchange: Exchange
    number: int
    failure: GameBroke | None
    reply: Reply | None
    text: str
    new_words: frozenset[str]  # Those that its usual responses lack.
    is_blank: bool  # Nothing stands where the reply should, which may mean no pegs.
    is_stale: bool  # It is the previous reply again.
    is_refused: bool
    says_refusal: bool
    says_win: bool
    is_last: bool

    @property
    def guess(self) -> Code:
        return self.exchange.guess

    @property
    def is_all_black(self) -> bool:
        return self.reply is not None and self.reply.black == len(self.guess)

    @property
    def turn(self) -> Turn | None:
        if self.reply is None:
            return None
        return Turn(self.guess, self.reply, self.number, self.text, self.exchange.response.text)


class RowReader:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._read: dict[Exchange, tuple[Reply, str] | None] = {}
        self._usual: frozenset[str] = frozenset()
        self._rows: dict[Exchange, Row] = {}

    def read(self, exchange: Exchange) -> tuple[Reply, str] | None:
        if exchange not in self._read:
            response = exchange.response
            is_unscored = response.refused or (exchange.failure and not exchange.failure.response)
            self._read[exchange] = None if is_unscored else self.reader.read(response)
        return self._read[exchange]

    def learn_usual_words(self, logs: Sequence[GameLog]) -> None:
        """The words around an ordinary reply, such as a legend's, tell nothing about a turn."""
        ordinary = []
        for log in logs:
            previous = None
            for exchange in log.exchanges:
                reply, _ = self.read(exchange) or (None, "")
                is_news = reply and reply != previous and reply.black + reply.white
                if reply and is_news and reply.black < len(exchange.guess):
                    ordinary += [] if exchange.response.over else [exchange.words]
                previous = reply
        counts = Counter(word for words in ordinary for word in words)
        usual = frozenset(word for word, count in counts.items() if 3 * count > len(ordinary))
        if usual != self._usual:
            self._usual, self._rows = usual, {}

    def rows(self, log: GameLog) -> list[Row]:
        """The rows up to the end of the game. What follows may belong to another game."""
        rows: list[Row] = []
        for exchange in log.exchanges:
            if exchange not in self._rows:
                self._rows[exchange] = self._row(exchange, rows)
            rows.append(self._rows[exchange])
            if rows[-1].is_last:
                break
        return rows

    def _row(self, exchange: Exchange, earlier: Sequence[Row]) -> Row:
        response, length, number = exchange.response, len(exchange.guess), len(earlier) + 1
        reply, text = self.read(exchange) or (None, "")
        new = exchange.words - self._usual
        said = "\n".join(clause for clause, words in exchange.clauses.items() if words & new)
        win, loss, refusal = _meanings(said)
        previous = next((row.reply for row in reversed(earlier) if row.reply), None)
        is_blank = reply is None or (reply == Reply(0, 0) and not text.strip())
        is_stale = reply is not None and reply == previous
        is_full = reply is not None and length in (reply.black, reply.white)
        has_news = not (is_blank or is_stale)
        # After a win, the word "error" may come from a traceback.
        has_crashed = exchange.failure is not None and not response.refused
        win = win and (is_full or has_crashed or not refusal)
        win = win and (is_full or response.over or not has_news)
        is_refused = not win and (response.refused or (refusal and not has_news))
        is_all_black = reply is not None and reply.black == length
        is_last = bool(exchange.failure) or response.over or win or is_all_black
        # A game may break after its end, as when it saves a score. That is no fault of scoring.
        has_ended = win or is_all_black or loss
        # Every page for a 500 says "error", so that word excuses nothing.
        is_excused = has_ended or (response.refused and says_refusal(said.replace("error", "")))
        failure = exchange.failure
        if failure and failure.response and is_excused:
            failure = None
        return Row(
            exchange=exchange,
            number=number,
            failure=failure,
            reply=None if is_refused or failure else reply,
            text=text,
            new_words=new,
            is_blank=is_blank,
            is_stale=is_stale,
            is_refused=is_refused and not failure,
            says_refusal=refusal,
            says_win=win,
            is_last=is_last or has_ended,
        )


@lru_cache(maxsize=1024)
def _meanings(words: str) -> tuple[bool, bool, bool]:
    return says_win(words), says_loss(words), says_refusal(words)
