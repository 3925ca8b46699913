"""Tries one way of typing a code, in a game of its own.

Many games score whatever they are given, so it is not enough that a guess is not refused. The
trial guesses come in pairs with the same symbols, which earn the same number of pegs in all.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from enum import IntEnum

from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response
from pegcheck._core.transcript import Board, Code, Reply
from pegcheck._learning.reader import Reader
from pegcheck._learning.text.tokens import echo_pattern, page_of, shape
from pegcheck._notation.alphabet import Alphabet, CodeForm, Names
from pegcheck._notation.words import answer_to_go_on, says_pause, says_refusal, says_win
from pegcheck._targets.console.game import Console, ConsoleGame, HungAtStart
from pegcheck._targets.game import GameBroke, GameLost, GameTarget

_PAIRS = 3
_FEWEST_TURNS = 4
_MOST_WORDS = 10  # A game may know only some of them.

# From the turns of each game and what each showed first, to the ways of reading them.
ListReaders = Callable[
    [Sequence[Sequence[tuple[Code, Response]]], Sequence[Response]], list[Reader]
]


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
    outcome: Reach = Reach.NO_START
    opening: Response = field(default=Response("", ""))
    turns: list[tuple[Code, Response]] = field(default_factory=list)
    screen: str = ""
    problem: str = ""  # Why the game did not start, or how it broke.
    hung: bool = False
    after: str | None = None  # The line that gets the game past a pause after a reply.
    swallows_first: bool = False
    has_marks: bool = False  # A reader that scored it finds a mark for each position.


@dataclass(frozen=True)
class Setting:
    target: GameTarget
    board: Board
    names: Names
    words: Sequence[Code] | None
    list_readers: ListReaders
    forms: Sequence[CodeForm]
    secret_forms: Sequence[CodeForm]

    @property
    def secret(self) -> Code:
        if self.words:
            return self.words[-1]
        return tuple((place + 1) % self.board.symbols for place in range(self.board.length))

    def readers(self, trial: SpellingTrial) -> list[Reader]:
        return self.list_readers([trial.turns], [trial.opening])


def try_out(setting: Setting, guess: Alphabet, secret: Alphabet, shift: int = 0) -> SpellingTrial:
    """One game with these spellings, or another if the first guesses happen to end it."""
    trial = _play(setting, SpellingTrial(guess, secret), shift)
    last = trial.turns[-1][1] if 0 < len(trial.turns) < _FEWEST_TURNS else None
    if last and last.over and not last.refused and not trial.problem:
        again = _play(setting, SpellingTrial(guess, secret), shift + 1)
        return max(trial, again, key=lambda each: each.outcome)
    return trial


def _play(setting: Setting, trial: SpellingTrial, shift: int) -> SpellingTrial:
    target = setting.target
    try:
        game = target.start(
            trial.secret.spell(list(setting.secret)) if target.sets_secret else None
        )
    except HungAtStart:
        raise
    except TargetError as error:
        trial.problem = str(error)
        return trial
    trial.opening = game.opening
    with closing(game):
        for code in trial_guesses(setting, shift):
            try:
                response = game.guess(trial.guess.spell(list(code)))
            except GameLost:
                break
            except GameBroke as broke:
                trial.problem, trial.screen = broke.detail, broke.screen
                trial.hung = broke.kind == "timeout"
                trial.turns += [(code, broke.response)] if broke.response and trial.turns else []
                break
            trial.turns.append((code, response))
            trial.screen = game.screen if isinstance(game, ConsoleGame) else response.text
            if isinstance(game, ConsoleGame) and isinstance(target, Console) and not target.after:
                trial.after = _answer_to_pause(game, trial)
            taken = sum(not is_refusal(each, trial.opening) for _, each in trial.turns)
            if response.over or trial.after is not None or taken == 2 * _PAIRS:
                break
    trial.outcome = _outcome(setting, trial)
    if isinstance(game, ConsoleGame) and (_asks_twice(trial) or not game.has_waited_for_a_code):
        trial.outcome = min(trial.outcome, Reach.TAKEN)  # It may have scored parts of the guess.
    return trial


def _answer_to_pause(game: ConsoleGame, trial: SpellingTrial) -> str | None:
    response = trial.turns[-1][1]
    if response.over or game.prompt in game.opening.text.splitlines()[-1:]:
        return None
    if says_pause(game.prompt):
        return ""
    # Later, or after a win, "Try again?" may offer a new game.
    is_first = len(trial.turns) == 1 and not says_win(response.text)
    return answer_to_go_on(game.prompt) if is_first else None


def _prompt(response: Response) -> str:
    return shape(page_of(response).text.rstrip().rpartition("\n")[2], "")


def _asks_twice(trial: SpellingTrial) -> bool:
    prompt = _prompt(trial.opening)
    shown = [line for _, response in trial.turns[:1] for line in page_of(response).lines]
    return bool(prompt) and sum(shape(line.text, "") == prompt for line in shown) > 1


def trial_guesses(setting: Setting, first: int = 0) -> Iterator[Code]:
    """Guesses with no repeats and no leading zero, which some games refuse."""
    if setting.words:
        # Neighbours in a sorted list share their letters, and may all get no marks.
        words = setting.words[:-1]
        spread = words[first % len(words) :: max(1, len(words) // _MOST_WORDS)][:_MOST_WORDS]
        # In hard mode, only the first may be taken again.
        yield from (*spread[:_FEWEST_TURNS], spread[0], *spread[_FEWEST_TURNS:])
        return
    length, symbols = setting.board.length, setting.board.symbols
    step = max(1, min(length, -(-symbols // _PAIRS)))
    for pair in range(_PAIRS):
        code = tuple((first + pair * step + place) % symbols for place in range(length))
        turned = [code[shift:] + code[:shift] for shift in range(length)]
        allowed = [
            code for code in turned if str(setting.names[code[0]]) != "0" and code != setting.secret
        ]
        yield from (allowed or turned)[:2]


def _outcome(setting: Setting, trial: SpellingTrial) -> Reach:
    if not trial.turns:
        return Reach.BROKE
    best = Reach.NO_START
    for reader in setting.readers(trial):
        read = [reader.read(response) for _, response in trial.turns]
        if (
            len(read) > 1
            and not (read[0] and read[0][1])
            and _has_pegs(read[1])
            and not setting.words
        ):
            read[0] = None  # It has the symbols of the second guess, so it was not scored.
        replies = {
            code: found[0] for (code, _), found in zip(trial.turns, read, strict=True) if found
        }
        if sum(map(_has_pegs, read)) < 2 or (len(replies) < len(read) / 2 and not setting.words):
            continue
        if not reader.named and len(set(replies.values())) < 2:
            continue  # It has found some fixed text.
        adds_up = len(replies) >= len(read) - 2 and _add_up(replies, setting.board.length)
        if adds_up or setting.words:
            best, trial.swallows_first = Reach.SCORED, _swallows_first(trial, read)
            trial.has_marks |= any(reply.marks for reply in replies.values())
            if not trial.swallows_first and (trial.has_marks or not setting.words):
                break
        best = max(best, Reach.READ)
    unread = _unread_outcome(trial, bool(setting.words))
    is_refused = unread is Reach.REFUSED and best is not Reach.SCORED
    return unread if is_refused else best or unread


def _has_pegs(found: tuple[Reply, str] | None) -> bool:
    return bool(found and found[0].black + found[0].white)


def _add_up(replies: dict[Code, Reply], length: int) -> bool:
    """Whether guesses with the same symbols got as many pegs, and there were enough to tell."""
    totals: dict[frozenset[int], list[int]] = {}
    for code, reply in replies.items():
        totals.setdefault(frozenset(code), []).append(reply.black + reply.white)
    is_even = all(min(found) == max(found) <= length for found in totals.values())
    return is_even and len(replies) - len(totals) >= min(2, length - 1)


def _swallows_first(trial: SpellingTrial, read: Sequence[tuple[Reply, str] | None]) -> bool:
    """Whether only the first guess got no reply, as when a menu takes it for a player's name."""
    first = trial.turns[0][1]
    if _prompt(first) and _prompt(first) == _prompt(trial.opening):
        return False
    return not read[0] and all(read[1:-1]) and not first.refused and not says_refusal(first.text)


def _unread_outcome(trial: SpellingTrial, has_words: bool) -> Reach:
    known = set(_lines(trial.opening, ""))
    first = trial.turns[0][1]
    if trial.guess.form == "lines" and first.refused:
        return Reach.IGNORED  # It met all the symbols alike, so it does not ask for each.
    # A menu may have taken the first guess for a name. In hard mode, no other may be legal.
    turns = trial.turns if has_words else trial.turns[1:] or trial.turns
    if all(is_refusal(response, trial.opening) for _, response in turns):
        return Reach.REFUSED
    if first.over and not says_win(first.text):
        return Reach.REFUSED
    answered = [response for _, response in trial.turns if not (trial.problem and response.over)]
    shown = {line for response in answered for line in _lines(response, response.typed)}
    if shown <= known:
        return Reach.BROKE if trial.problem else Reach.IGNORED
    return Reach.TAKEN


def is_refusal(response: Response, opening: Response) -> bool:
    """A prompt may state the rules too, so only lines that were not there at the start count."""
    known = {shape(line, "") for line in opening.said.split("\n")}
    is_json = isinstance(response.value, dict | list)
    lines = (response.said if is_json else page_of(response).text).split("\n")
    news = [line for line in lines if shape(line, response.typed) not in known]
    return response.refused or says_refusal("\n".join(news))


def variety(trial: SpellingTrial) -> int:
    """How many different responses a form got, where that is all there is to go by."""
    pages = {tuple(_lines(response, response.typed)) for _, response in trial.turns}
    return min(len(pages), 3) if trial.outcome is Reach.TAKEN else 0


def _lines(response: Response, typed: str) -> list[str]:
    """The lines of a response, with their colours and without the guess."""
    page = page_of(response)
    lines = page.coloured(0, len(page.text)).split("\n")
    return [text for line in lines if (text := re.sub(echo_pattern(typed), "", line).strip())]
