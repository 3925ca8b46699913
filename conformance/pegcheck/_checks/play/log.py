"""Makes a guess, and keeps what came back. Nothing here is edited or dropped: `turns` reads it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Code
from pegcheck._learning.text.tokens import page_of, shape
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.words import before_traceback, says_refusal, word_lengths, words_in
from pegcheck._targets.game import Game, GameBroke, GameLost

_CLAUSE_END = re.compile(r"[\n.!?]")
_MOST_CLAUSES, _LINES_SHOWN = 500, 20


@dataclass(frozen=True, eq=False)
class Exchange:
    """A guess and what came back: one observation of the ledger."""

    guess: Code
    response: Response
    failure: GameBroke | None = None

    @property
    def is_over(self) -> bool:
        """Whether the game takes no other guess. It outlives an exception or an error status."""
        return self.response.over or bool(self.failure and not self.response.refused)

    @property
    def screen(self) -> str:
        """What it showed, under the guess as it was typed, which a game need not repeat."""
        typed = "".join(f"> {line}\n" for line in self.response.typed.splitlines())
        return typed + self.response.text

    @cached_property
    def clauses(self) -> dict[str, frozenset[str]]:
        """The parts of what was said, each with its words but for the guess."""
        said, typed = self.response.said.lower(), self.response.typed.lower()
        if self.failure and not self.response.refused:
            said = before_traceback(said)  # It may quote the line that would have said "You win".
        echo = {*words_in(typed), "".join(filter(str.isalpha, typed))}
        clauses = _CLAUSE_END.split(said)[-_MOST_CLAUSES:]
        return {clause.strip(): words_in(clause) - echo for clause in clauses}

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset().union(*self.clauses.values())


@dataclass(eq=False)
class GameLog:
    opening: Response
    secret: Code | None = None  # As it was set or revealed. It may yet be wrong.
    exchanges: list[Exchange] = field(default_factory=list)
    secret_was_chosen: bool = False  # By pegcheck, and not by the game.
    seed: int | None = None  # That from which the game drew its secret.
    side_by_side: bool = False
    unanswered: Code | None = None  # The guess at which the connection dropped.
    first_round: "GameLog | None" = None  # That after which the program offered this game.
    is_replay: bool = False  # The user vouches for its secret and its guesses.


@dataclass
class OpenGame:
    """A game that has started, on a console, a page, a server or an object, and the log of it."""

    game: Game
    log: GameLog
    alphabet: Alphabet
    reveal: Callable[[Response], Code | None]
    is_over: bool = False

    def close(self) -> None:
        self.game.close()

    def guess(self, code: Code) -> None:
        try:
            exchange = Exchange(code, self.game.guess(self.alphabet.spell(list(code))))
        except GameLost:
            self.is_over, self.log.unanswered = True, code
            return
        except GameBroke as failure:
            shown = failure.response or Response(failure.screen, failure.screen, over=True)
            exchange = Exchange(code, shown, failure)
        self.log.exchanges.append(exchange)
        self.is_over = exchange.is_over
        self.log.secret = self.log.secret or self.reveal(exchange.response)


def is_refusal(response: Response, opening: Response) -> bool:
    """A prompt may state the rules too, so only lines that were not there at the start count."""
    is_json = isinstance(response.value, dict | list)
    parts = _CLAUSE_END.split if is_json else str.splitlines
    known = {shape(line, "") for line in parts(opening.said)}
    lines = parts(response.said if is_json else page_of(response).text)
    news = [line for line in lines if shape(line, response.typed) not in known]
    return response.refused or says_refusal("\n".join(news))


def changing_length(openings: list[Response]) -> str:
    """What is amiss if the games announce words of different lengths, or else nothing."""
    announced = {lengths for each in openings if (lengths := word_lengths(each.text))}
    if not announced or frozenset.intersection(*announced):
        return ""
    advice = "Give it words of one length, or check its scorer with: pegcheck run --call ."
    return f"the length of its word changes from game to game, so it cannot be played. {advice}"


def screen(response: Response) -> str:
    """A response as a message quotes it."""
    lines = [line[:200] for line in response.text.strip("\n").splitlines()[-_LINES_SHOWN:]]
    if not any(map(str.strip, lines)):
        return "It showed nothing."
    return "It showed:\n" + "\n".join(f"  | {line}".rstrip() for line in lines)
