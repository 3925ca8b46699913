"""Plays one short game with one way to type a guess, and says how far that way got.

Many games score whatever they are given, so it is not enough that a guess is not refused. Trial
guesses that are no words come in pairs with the same symbols, which earn as many pegs in all.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from enum import IntEnum

from pegcheck._checks.play.log import GameLog, OpenGame, is_refusal
from pegcheck._config.play import PlayConfig
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response
from pegcheck._core.transcript import Code, Reply
from pegcheck._learning.game_replies import GameReaders
from pegcheck._learning.reader import Reader
from pegcheck._learning.text.tokens import echo_pattern, page_of, shape
from pegcheck._notation import words as english
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.screen_text import ScreenText
from pegcheck._targets.console.game import ConsoleGame
from pegcheck._targets.console.starting import Console, HungAtStart
from pegcheck._targets.game import Game, GameTarget

_PAIRS, _FEWEST_TURNS = 3, 4
_MOST_WORDS = 10  # A game may know only some of them.


class Reach(IntEnum):
    """How far a way of typing got, from worst to best."""

    NO_START = 0
    IGNORED = 1  # Nothing was shown that was not there before.
    REFUSED = 2
    BROKE = 3
    TAKEN = 4  # Something was shown, but no reply could be read in it.
    READ = 5
    SCORED = 6  # The replies add up.


@dataclass
class SpellingTrial:
    guess: Alphabet
    secret: Alphabet
    log: GameLog
    reach: Reach = Reach.NO_START
    screen: str = ""
    problem: str = ""  # Why the game did not start, or how it broke.
    hung: bool = False
    after: str | None = None  # The line that gets the game past a pause after a reply.
    swallows_first: bool = False  # As when a menu takes the first guess for a player's name.
    has_marks: bool = False  # A reader that scored it finds a mark for each position.

    @property
    def responses(self) -> list[Response]:
        """What a game showed as it broke counts only after another response."""
        turns = enumerate(self.log.exchanges)
        return [
            each.response for n, each in turns if not each.failure or (n and each.failure.response)
        ]

    @property
    def refusals(self) -> list[bool]:
        return [is_refusal(response, self.log.opening) for response in self.responses]

    @property
    def variety(self) -> int:
        """How many different responses it got."""
        return len({tuple(_lines(response)) for response in self.responses})

    def readers(self, readers: GameReaders) -> list[Reader]:
        """Among hundreds of readings of JSON, some find pegs even in a refusal."""
        is_sure = isinstance(self.responses[0].value, ScreenText) or not self.refusals[0]
        return [r for r in readers([self.responses], [self.log.opening]) if is_sure or r.named]


@dataclass(frozen=True)
class TrialPlayer:
    target: GameTarget
    config: PlayConfig
    words: Sequence[Code]  # Empty unless it is a game of words.
    readers: GameReaders

    @property
    def secret(self) -> Code:
        board = self.config.board
        rising = tuple((place + 1) % board.symbols for place in range(board.length))
        return self.words[-1] if self.words else rising

    def start(self, secret: Alphabet) -> Game:
        typed = secret.spell(list(self.secret)) if self.target.sets_secret else None
        return self.target.start(typed)

    def play(self, guess: Alphabet, secret: Alphabet, shift: int = 0) -> SpellingTrial:
        """`shift` picks other guesses. A game that they happen to end early is played again."""
        trial = self._play(guess, secret, shift)
        last = trial.responses[-1] if 0 < len(trial.responses) < _FEWEST_TURNS else None
        if not last or not last.over or last.refused or trial.problem:
            return trial
        return max(trial, self._play(guess, secret, shift + 1), key=lambda t: t.reach)

    def guesses(self, shift: int = 0) -> Iterator[Code]:
        """Words, or else codes with no repeats and no leading zero, which some games refuse."""
        if words := self.words[:-1]:
            # Neighbours in a sorted list share their letters, and may all get no marks.
            spread = words[shift % len(words) :: max(1, len(words) // _MOST_WORDS)][:_MOST_WORDS]
            # In hard mode, only the first may be taken again.
            yield from (*spread[:_FEWEST_TURNS], spread[0], *spread[_FEWEST_TURNS:])
            return
        length, names = self.config.board.length, self.config.names
        step = max(1, min(length, -(-len(names) // _PAIRS)))
        for pair in range(_PAIRS):
            code = tuple((shift + pair * step + place) % len(names) for place in range(length))
            turned = [code[first:] + code[:first] for first in range(length)]
            allowed = [code for code in turned if names[code[0]] != "0" and code != self.secret]
            yield from (allowed or turned)[:2]

    def _play(self, guess: Alphabet, secret: Alphabet, shift: int) -> SpellingTrial:
        try:
            game = self.start(secret)
        except HungAtStart:
            raise
        except TargetError as error:
            return SpellingTrial(guess, secret, GameLog(Response("", "")), problem=str(error))
        trial = SpellingTrial(guess, secret, GameLog(game.opening))
        with closing(OpenGame(game, trial.log, guess, reveal=lambda response: None)) as playing:
            for code in self.guesses(shift):
                playing.guess(code)
                if playing.log.unanswered or not self._goes_on(trial, game):
                    break
        has_words = bool(self.words)
        trial.reach = _reach(trial, self.readers, has_words) if trial.responses else Reach.BROKE
        if isinstance(game, ConsoleGame) and (_asks_twice(trial) or not game.has_waited_for_a_code):
            trial.reach = min(trial.reach, Reach.TAKEN)  # It may have scored parts of a guess.
        return trial

    def _goes_on(self, trial: SpellingTrial, game: Game) -> bool:
        """Note what the last guess has shown."""
        last, target = trial.log.exchanges[-1], self.target
        if last.failure:
            trial.problem, trial.screen = last.failure.detail, last.failure.screen
            trial.hung = last.failure.kind == "timeout"
            return False
        trial.screen = game.screen if isinstance(game, ConsoleGame) else last.response.text
        if isinstance(game, ConsoleGame) and isinstance(target, Console) and not target.after:
            trial.after = _answer_to_pause(game.prompt, trial)
        is_slow = self.words and isinstance(target, Console) and target.pauses
        has_enough = trial.refusals.count(False) >= (_FEWEST_TURNS if is_slow else 2 * _PAIRS)
        return not (last.is_over or has_enough) and trial.after is None


def _reach(trial: SpellingTrial, readers: GameReaders, has_words: bool) -> Reach:
    """Under the best reader. It also sets what that reader shows of the trial."""
    best = Reach.NO_START
    for reader in trial.readers(readers):
        replies = _replies(trial, reader, has_words)
        if not any(replies):
            continue
        best = max(best, Reach.READ)
        if has_words or _add_up(trial, replies):
            best = Reach.SCORED
            trial.swallows_first = not replies[0] and all(replies[1:-1]) and _asks_first(trial)
            trial.has_marks |= any(reply and reply.marks for reply in replies)
            if not trial.swallows_first and (trial.has_marks or not has_words):
                break
    unread = _reach_without_replies(trial, has_words)
    return unread if unread is Reach.REFUSED and best is not Reach.SCORED else best or unread


def _replies(trial: SpellingTrial, reader: Reader, has_words: bool) -> list[Reply | None]:
    """One for each turn. Empty if the reader finds too few, or only some fixed text."""
    read = [reader.read(response) or (None, "") for response in trial.responses]
    replies = [reply for reply, _ in read]
    with_pegs = [bool(reply and reply.black + reply.white) for reply in replies]
    if not has_words and not read[0][1] and any(with_pegs[1:2]):
        replies[0] = None  # It has the symbols of the second guess, so it was not scored.
    found = list(filter(None, replies))
    fewest = 1 if has_words and reader.named else 2  # Words may well miss the secret's letters.
    is_too_few = sum(with_pegs) < fewest or (2 * len(found) < len(replies) and not has_words)
    return [] if is_too_few or (len(set(found)) < 2 and not reader.named) else replies


def _add_up(trial: SpellingTrial, replies: Sequence[Reply | None]) -> bool:
    """Whether guesses with the same symbols got as many pegs, and there were enough to tell."""
    guesses = [each.guess for each in trial.log.exchanges]
    pegs = {code: r.black + r.white for code, r in zip(guesses, replies, strict=False) if r}
    totals = {(frozenset(code), total) for code, total in pegs.items()}
    length, is_even = len(guesses[0]), len(dict(totals)) == len(totals)
    is_enough = len(pegs) >= max(len(replies) - 2, len(totals) + min(2, length - 1))
    return is_even and is_enough and max(pegs.values()) <= length


def _reach_without_replies(trial: SpellingTrial, has_words: bool) -> Reach:
    first, refusals = trial.responses[0], trial.refusals
    if trial.guess.form == "lines" and first.refused:
        return Reach.IGNORED  # It met all the symbols alike, so it does not ask for each.
    # A menu may have taken the first guess for a name. In hard mode, no other may be legal.
    refuses_all = all(refusals if has_words else refusals[1:] or refusals)
    if refuses_all or (first.over and not english.says_win(first.text)):
        return Reach.REFUSED
    answered = (each for each in trial.responses if not (trial.problem and each.over))
    if {line for each in answered for line in _lines(each)} <= set(_lines(trial.log.opening)):
        return Reach.BROKE if trial.problem else Reach.IGNORED
    return Reach.TAKEN


def _answer_to_pause(prompt: str, trial: SpellingTrial) -> str | None:
    """Only early in a game: at its end, it may pause just once, or offer another."""
    last, taken = trial.responses[-1], trial.refusals.count(False)
    is_late = taken >= _FEWEST_TURNS or (taken > 1 and english.says_end(last.text))
    if last.over or is_late or prompt in trial.log.opening.text.splitlines()[-1:]:
        return None
    is_first = len(trial.responses) == 1 and not english.says_win(last.text)
    go_on = english.answer_to_go_on(prompt) if is_first else None
    return "" if english.says_pause(prompt) else go_on


def _asks_twice(trial: SpellingTrial) -> bool:
    prompt = _prompt(trial.log.opening)
    shown = [line for response in trial.responses[:1] for line in page_of(response).lines]
    return bool(prompt) and sum(shape(line.text, "") == prompt for line in shown) > 1


def _asks_first(trial: SpellingTrial) -> bool:
    """Whether the first guess may have answered another question than the later ones."""
    first = trial.responses[0]
    is_same_prompt = _prompt(first) and _prompt(first) == _prompt(trial.log.opening)
    return not (is_same_prompt or first.refused or english.says_refusal(first.text))


def _prompt(response: Response) -> str:
    return shape(page_of(response).text.rstrip().rpartition("\n")[2], "")


def _lines(response: Response) -> list[str]:
    """The lines of a response, with their colours and without the guess."""
    page, echo = page_of(response), echo_pattern(response.typed)
    lines = page.coloured(0, len(page.text)).split("\n")
    return [text for line in lines if (text := re.sub(echo, "", line).strip())]
