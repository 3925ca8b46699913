"""Learns how a game wants a code typed, by trying each way in a game of its own.

Many games score whatever they are given, so it is not enough that a guess is not refused. The
trial guesses come in pairs with the same symbols, which earn the same number of pegs in all.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from enum import IntEnum

from pegcheck._checks.play.log import changing_length, is_refusal
from pegcheck._checks.play.targets import code_forms, secret_forms
from pegcheck._config.play import PlayConfig
from pegcheck._config.presets import WORDLE
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response
from pegcheck._core.transcript import Code, Reply
from pegcheck._learning.game_replies import GameReaders
from pegcheck._learning.reader import Reader
from pegcheck._learning.text.refusal import learn_refusal
from pegcheck._learning.text.tokens import echo_pattern, page_of, shape
from pegcheck._notation import words as english
from pegcheck._notation.alphabet import Alphabet
from pegcheck._targets.console.game import Console, ConsoleGame, HungAtStart, as_typed, with_screen
from pegcheck._targets.game import GameBroke, GameLost, GameTarget

_PAIRS, _FEWEST_TURNS = 3, 4
_MOST_WORDS = 10  # A game may know only some of them.
_MOST_HANGS = 2  # Each costs a whole --timeout.


@dataclass(frozen=True)
class Spelling:
    guess: Alphabet
    secret: Alphabet
    after: tuple[str, ...] = ()  # Lines that get a game past a pause after each reply.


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
    swallows_first: bool = False  # As when a menu takes the first guess for a player's name.
    has_marks: bool = False  # A reader that scored it finds a mark for each position.


class Speller:
    """Tries the ways to write a guess, one after another, until the replies add up."""

    def __init__(
        self, target: GameTarget, config: PlayConfig, words: Sequence[Code], readers: GameReaders
    ) -> None:
        self._target, self._config, self._words, self._readers = target, config, words, readers
        self._console = target if isinstance(target, Console) else None
        if self._console:
            self._console.answer_to = english.answer_to_offer
        length, symbols = config.board.length, config.board.symbols
        self._secret = words[-1] if words else tuple((n + 1) % symbols for n in range(length))
        self._untried = _guess_spellings(config)
        self._after: tuple[str, ...] = ()
        self._refuses: Callable[[Response], bool] | None = None
        self.trials: list[SpellingTrial] = []

    @property
    def is_scored(self) -> bool:
        return any(trial.outcome is Reach.SCORED for trial in self.trials)

    def try_some(self, count: int) -> None:
        if self._console:  # What it says to words tells nothing of another board.
            self._console.refuses = self._refuses
        for _ in range(min(count, len(self._untried))):
            if self.is_scored or sum(trial.hung for trial in self.trials) == _MOST_HANGS:
                return
            trial = self._try_form(self._untried.pop(0))
            if trial.after is not None and self._console:
                self._console.after = self._after = (trial.after,)
                trial = self._try_form(trial.guess)
            if not self.trials and self._learn_refusal(trial):
                trial = self._try_form(trial.guess)
            self.trials.append(trial)

    def spelling(self) -> Spelling:
        """How to write a guess and a secret. Raises `TargetError` if the game takes no guess."""
        self.try_some(len(self._untried))
        if self._words and (problem := changing_length([each.opening for each in self.trials])):
            raise TargetError(problem)
        taken = [trial for trial in self.trials if trial.outcome >= Reach.TAKEN]
        best = max(taken, key=self._merit) if taken[1:] else max(self.trials, key=_reach)
        if not taken or best.swallows_first:
            raise TargetError(self._target.redact(self._cannot_play(best)))
        return Spelling(best.guess, self._secret_spelling(best), self._after)

    def _learn_refusal(self, trial: SpellingTrial) -> bool:
        """Whether a console game of words refuses some in a way that was not known."""
        if not (self._console and self._words and trial.turns and not trial.problem):
            return False
        if any(is_refusal(response, trial.opening) for _, response in trial.turns):
            return False
        secret = trial.secret.spell(list(self._secret)) if self._console.sets_secret else None
        with suppress(TargetError, GameBroke), closing(self._console.start(secret)) as game:
            self._console.refuses = self._refuses = learn_refusal(
                lambda code: game.guess(trial.guess.spell(code)), self._words, game.opening
            )
        return self._refuses is not None

    def _merit(self, trial: SpellingTrial) -> tuple[int, int]:
        """A garbled guess may add up by chance, so each form that was taken is tried again.

        Where no reply can be read, the form that got varied responses is likelier.
        """
        again = (self._try(trial.guess, trial.secret, shift) for shift in (1, 2))
        pages = {tuple(_lines(response)) for _, response in trial.turns}
        variety = min(len(pages), 3) if trial.outcome is Reach.TAKEN else 0
        return sum(map(_reach, (trial, *again))), variety

    def _try_form(self, guess: Alphabet) -> SpellingTrial:
        """A trial with the first spelling of the secret that lets the game start."""
        trials = []
        for secret in self._secret_spellings(guess):
            trials.append(self._try(guess, secret))
            if trials[-1].outcome is not Reach.NO_START:
                return trials[-1]
        if not self._target.sets_secret:
            raise TargetError(trials[0].problem)
        return trials[0]

    def _secret_spellings(self, guess: Alphabet) -> list[Alphabet]:
        """A secret is most often written as a guess is, but a word of a command is one line."""
        if not self._target.sets_secret:
            return [guess]
        forms = list(secret_forms(self._config) or (guess.form, *code_forms(self._config)))
        if self._console and not self._console.asks_for_secret:
            forms = ["string", *(form for form in forms if form != "lines")]
        spellings = (Alphabet(guess.names, form) for form in dict.fromkeys(forms))
        return [spelling for spelling in spellings if not spelling.problem]

    def _secret_spelling(self, trial: SpellingTrial) -> Alphabet:
        """The spelling under which guessing the secret wins. The play catches a wrong one."""
        spellings = self._secret_spellings(trial.guess)
        if len(spellings) == 1 or trial.guess.form == trial.secret.form == "string":
            return trial.secret
        readers, secret = self._readers_of(trial)[:1], list(self._secret)
        for spelling in spellings:
            try:
                with closing(self._target.start(spelling.spell(secret))) as game:
                    response = game.guess(trial.guess.spell(secret))
            except (TargetError, GameBroke, GameLost):
                continue
            read = filter(None, (reader.read(response) for reader in readers))
            if english.says_win(response.text) or any(r.black == len(secret) for r, _ in read):
                return spelling
        return trial.secret

    def _try(self, guess: Alphabet, secret: Alphabet, shift: int = 0) -> SpellingTrial:
        """One game with these spellings, or another if the first guesses happen to end it."""
        trial = self._play(SpellingTrial(guess, secret), shift)
        last = trial.turns[-1][1] if 0 < len(trial.turns) < _FEWEST_TURNS else None
        if last and last.over and not last.refused and not trial.problem:
            return max(trial, self._play(SpellingTrial(guess, secret), shift + 1), key=_reach)
        return trial

    def _play(self, trial: SpellingTrial, shift: int) -> SpellingTrial:
        secret = trial.secret.spell(list(self._secret)) if self._target.sets_secret else None
        try:
            game = self._target.start(secret)
        except HungAtStart:
            raise
        except TargetError as error:
            trial.problem = str(error)
            return trial
        trial.opening, console = game.opening, game if isinstance(game, ConsoleGame) else None
        with closing(game):
            for code in self._guesses(shift):
                try:
                    response = game.guess(trial.guess.spell(list(code)))
                except GameLost:
                    break
                except GameBroke as broke:
                    trial.problem, trial.screen = broke.detail, broke.screen
                    trial.hung = broke.kind == "timeout"
                    if broke.response and trial.turns:
                        trial.turns.append((code, broke.response))
                    break
                trial.turns.append((code, response))
                trial.screen = console.screen if console else response.text
                if console and self._console and not self._console.after:
                    trial.after = _answer_to_pause(console.prompt, trial)
                taken = sum(not is_refusal(each, trial.opening) for _, each in trial.turns)
                if response.over or trial.after is not None or taken == 2 * _PAIRS:
                    break
        trial.outcome = self._outcome(trial) if trial.turns else Reach.BROKE
        if console and (_asks_twice(trial) or not console.has_waited_for_a_code):
            trial.outcome = min(trial.outcome, Reach.TAKEN)  # It may have scored parts of a guess.
        return trial

    def _guesses(self, first: int = 0) -> Iterator[Code]:
        """Guesses with no repeats and no leading zero, which some games refuse."""
        if words := self._words[:-1]:
            # Neighbours in a sorted list share their letters, and may all get no marks.
            spread = words[first % len(words) :: max(1, len(words) // _MOST_WORDS)][:_MOST_WORDS]
            # In hard mode, only the first may be taken again.
            yield from (*spread[:_FEWEST_TURNS], spread[0], *spread[_FEWEST_TURNS:])
            return
        length, names = self._config.board.length, self._config.names
        step = max(1, min(length, -(-len(names) // _PAIRS)))
        for pair in range(_PAIRS):
            code = tuple((first + pair * step + place) % len(names) for place in range(length))
            turned = [code[shift:] + code[:shift] for shift in range(length)]
            allowed = [code for code in turned if names[code[0]] != "0" and code != self._secret]
            yield from (allowed or turned)[:2]

    def _readers_of(self, trial: SpellingTrial) -> list[Reader]:
        return self._readers.for_spelling([trial.turns], [trial.opening])

    def _outcome(self, trial: SpellingTrial) -> Reach:
        best, has_words = Reach.NO_START, bool(self._words)
        for reader in self._readers_of(trial):
            read = [reader.read(response) for _, response in trial.turns]
            if read[1:] and not (read[0] and read[0][1]) and _has_pegs(read[1]) and not has_words:
                read[0] = None  # It has the symbols of the second guess, so it was not scored.
            replies = {turn[0]: r[0] for turn, r in zip(trial.turns, read, strict=True) if r}
            if sum(map(_has_pegs, read)) < 2 or (len(replies) < len(read) / 2 and not has_words):
                continue
            if not reader.named and len(set(replies.values())) < 2:
                continue  # It has found some fixed text.
            best = max(best, Reach.READ)
            if has_words or (len(replies) >= len(read) - 2 and _add_up(replies)):
                best = Reach.SCORED
                trial.swallows_first = not read[0] and all(read[1:-1]) and _asks_first(trial)
                trial.has_marks |= any(reply.marks for reply in replies.values())
                if not trial.swallows_first and (trial.has_marks or not has_words):
                    break
        unread = _unread_outcome(trial, has_words)
        return unread if unread is Reach.REFUSED and best is not Reach.SCORED else best or unread

    def _cannot_play(self, best: SpellingTrial) -> str:
        if best.outcome is Reach.NO_START:
            return best.problem
        if best.swallows_first:
            problem = (
                "the game answered every guess but the first, so it asks something before the game"
                " begins. Give the answer with --menu"
            )
            return with_screen(problem, best.opening.text)
        codes = [trial.guess.spell(list(next(self._guesses()))) for trial in self.trials]
        tried = f"(tried {', '.join(map(repr, map(as_typed, codes) if self._console else codes))})"
        problem = {
            Reach.IGNORED: f"no guess got a reply {tried}, so this may be no game.",
            Reach.BROKE: f"no game got past its first guess {tried}: {best.problem}.",
            Reach.REFUSED: f"every guess was refused {tried}.",
        }[best.outcome]
        board = f"{self._config.board.length} pegs of {best.guess.text}"
        advice = [f"If the board is not {board}, give --alphabet and --length."]
        if self._words:
            advice = ["List its words with --words, and give their --length."]
        if self._console:
            advice += [
                "If it asks something first, give each answer with --menu; if after each reply,"
                " with --after."
            ]
        if best.outcome is Reach.REFUSED and not self._words:
            advice += ["If it takes only certain codes, list them with --words."]
        return with_screen(" ".join([problem, *advice]), best.screen)


def _guess_spellings(config: PlayConfig) -> list[Alphabet]:
    forms = [config.code_as] if config.code_as else code_forms(config)
    guesses = [Alphabet(config.symbols, form) for form in forms]
    if config.preset is WORDLE:
        guesses.sort(key=lambda guess: guess.form != "string")
        if "alphabet" not in config.stated:
            guesses.insert(1, Alphabet([name.upper() for name in config.names], guesses[0].form))
    return [guess for guess in guesses if not guess.problem]


def _reach(trial: SpellingTrial) -> Reach:
    return trial.outcome


def _answer_to_pause(prompt: str, trial: SpellingTrial) -> str | None:
    response = trial.turns[-1][1]
    if response.over or prompt in trial.opening.text.splitlines()[-1:]:
        return None
    if english.says_pause(prompt):
        return ""
    # Later, or after a win, "Try again?" may offer a new game.
    is_first = len(trial.turns) == 1 and not english.says_win(response.text)
    return english.answer_to_go_on(prompt) if is_first else None


def _prompt(response: Response) -> str:
    return shape(page_of(response).text.rstrip().rpartition("\n")[2], "")


def _asks_twice(trial: SpellingTrial) -> bool:
    prompt = _prompt(trial.opening)
    shown = [line for _, response in trial.turns[:1] for line in page_of(response).lines]
    return bool(prompt) and sum(shape(line.text, "") == prompt for line in shown) > 1


def _asks_first(trial: SpellingTrial) -> bool:
    """Whether the first guess may have answered another question than the later ones."""
    first = trial.turns[0][1]
    is_same_prompt = _prompt(first) and _prompt(first) == _prompt(trial.opening)
    return not (is_same_prompt or first.refused or english.says_refusal(first.text))


def _has_pegs(found: tuple[Reply, str] | None) -> bool:
    return bool(found and found[0].black + found[0].white)


def _add_up(replies: dict[Code, Reply]) -> bool:
    """Whether guesses with the same symbols got as many pegs, and there were enough to tell."""
    totals = {(frozenset(code), reply.black + reply.white) for code, reply in replies.items()}
    length, is_even = len(next(iter(replies))), len(dict(totals)) == len(totals)
    is_enough = len(replies) - len(totals) >= min(2, length - 1)
    return is_even and is_enough and all(total <= length for _, total in totals)


def _unread_outcome(trial: SpellingTrial, has_words: bool) -> Reach:
    responses = [response for _, response in trial.turns]
    first = responses[0]
    if trial.guess.form == "lines" and first.refused:
        return Reach.IGNORED  # It met all the symbols alike, so it does not ask for each.
    # A menu may have taken the first guess for a name. In hard mode, no other may be legal.
    telling = responses if has_words else responses[1:] or responses
    ends_at_once = first.over and not english.says_win(first.text)
    if ends_at_once or all(is_refusal(each, trial.opening) for each in telling):
        return Reach.REFUSED
    answered = (each for each in responses if not (trial.problem and each.over))
    if {line for each in answered for line in _lines(each)} <= set(_lines(trial.opening)):
        return Reach.BROKE if trial.problem else Reach.IGNORED
    return Reach.TAKEN


def _lines(response: Response) -> list[str]:
    """The lines of a response, with their colours and without the guess."""
    page, echo = page_of(response), echo_pattern(response.typed)
    lines = page.coloured(0, len(page.text)).split("\n")
    return [text for line in lines if (text := re.sub(echo, "", line).strip())]
