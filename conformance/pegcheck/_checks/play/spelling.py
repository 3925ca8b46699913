"""Learns how a game wants a code typed, by trying each way."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass

from pegcheck._checks.play.spelling_trial import (
    Reach,
    Setting,
    SpellingTrial,
    trial_guesses,
    try_out,
    variety,
)
from pegcheck._core.errors import TargetError
from pegcheck._notation.alphabet import Alphabet, CodeForm
from pegcheck._notation.words import answer_to_offer, says_win
from pegcheck._targets.console.game import Console, as_typed, with_screen
from pegcheck._targets.game import GameBroke, GameLost

CONSOLE_FORMS: tuple[CodeForm, ...] = ("string", "spaces", "lines", "commas", "list")
_MOST_HANGS = 2  # Each costs a whole --timeout.


@dataclass(frozen=True)
class Spelling:
    guess: Alphabet
    secret: Alphabet
    after: tuple[str, ...] = ()  # Lines that get a game past a pause after each reply.


class Speller:
    """Tries the ways to write a guess, one after another, until the replies add up."""

    def __init__(self, setting: Setting, guesses: Sequence[Alphabet]) -> None:
        self._setting, self._untried = setting, list(guesses)
        self._after: tuple[str, ...] = ()
        self.trials: list[SpellingTrial] = []
        if isinstance(setting.target, Console):
            setting.target.answer_to = answer_to_offer

    @property
    def is_scored(self) -> bool:
        return any(trial.outcome is Reach.SCORED for trial in self.trials)

    def try_some(self, count: int) -> None:
        target = self._setting.target
        for _ in range(min(count, len(self._untried))):
            if self.is_scored or sum(trial.hung for trial in self.trials) == _MOST_HANGS:
                return
            guess = self._untried.pop(0)
            trial = _try_form(self._setting, guess)
            if trial.after is not None and isinstance(target, Console):
                target.after = self._after = (trial.after,)
                trial = _try_form(self._setting, guess)
            self.trials.append(trial)

    def spelling(self) -> Spelling:
        """How to write a guess and a secret. Raises `TargetError` if the game takes no guess."""
        self.try_some(len(self._untried))
        setting, best = self._setting, _best(self._setting, self.trials)
        if best.outcome < Reach.TAKEN or best.swallows_first:
            raise TargetError(setting.target.redact(_cannot_play(setting, best, self.trials)))
        return Spelling(best.guess, _secret_spelling(setting, best), self._after)


def _best(setting: Setting, trials: Sequence[SpellingTrial]) -> SpellingTrial:
    """A garbled guess may add up by chance, so forms that were all taken are tried again."""
    taken = [trial for trial in trials if trial.outcome >= Reach.TAKEN]
    if len(taken) < 2:
        return max(trials, key=lambda trial: trial.outcome)

    def merit(trial: SpellingTrial) -> tuple[int, int]:
        again = (try_out(setting, trial.guess, trial.secret, shift) for shift in (1, 2))
        return sum(each.outcome for each in (trial, *again)), variety(trial)

    return max(taken, key=merit)


def _try_form(setting: Setting, guess: Alphabet) -> SpellingTrial:
    """A trial with the first spelling of the secret that lets the game start."""
    trials = []
    for secret in _secret_spellings(setting, guess):
        trials.append(try_out(setting, guess, secret))
        if trials[-1].outcome is not Reach.NO_START:
            return trials[-1]
    if not setting.target.sets_secret:
        raise TargetError(trials[0].problem)
    return trials[0]


def _secret_spellings(setting: Setting, guess: Alphabet) -> list[Alphabet]:
    """A secret is most often written as a guess is, but a word of a command is one line."""
    target, order = setting.target, [guess.form, *setting.forms]
    if not target.sets_secret:
        order = [guess.form]
    elif setting.secret_forms:
        order = list(setting.secret_forms)
    elif isinstance(target, Console) and not target.asks_for_secret:
        order = sorted((other for other in order if other != "lines"), key="string".__ne__)
    spellings = (Alphabet(guess.names, other) for other in dict.fromkeys(order))
    return [spelling for spelling in spellings if not spelling.problem]


def _secret_spelling(setting: Setting, trial: SpellingTrial) -> Alphabet:
    """The spelling under which guessing the secret wins. The play itself catches a wrong one."""
    spellings = _secret_spellings(setting, trial.guess)
    if len(spellings) == 1 or trial.guess.form == trial.secret.form == "string":
        return trial.secret
    readers, secret = setting.readers(trial), list(setting.secret)
    for spelling in spellings:
        try:
            with closing(setting.target.start(spelling.spell(secret))) as game:
                response = game.guess(trial.guess.spell(secret))
        except (TargetError, GameBroke, GameLost):
            continue
        read = filter(None, (reader.read(response) for reader in readers[:1]))
        if says_win(response.text) or any(reply.black == len(secret) for reply, _ in read):
            return spelling
    return trial.secret


def _cannot_play(setting: Setting, best: SpellingTrial, trials: Sequence[SpellingTrial]) -> str:
    if best.outcome is Reach.NO_START:
        return best.problem
    first, is_console = list(next(trial_guesses(setting))), isinstance(setting.target, Console)
    codes = [trial.guess.spell(first) for trial in trials]
    typed = ", ".join(map(repr, map(as_typed, codes) if is_console else codes))
    board = f"the board is not {setting.board.length} pegs of {best.guess.text}"
    advice = f"If {board}, give --length and --alphabet."
    if is_console:
        advice = (
            "If it asks something first, give each answer with --menu; if after each reply, with"
            f" --after. {advice}"
        )
    if best.swallows_first:
        problem = (
            "the game answered every guess but the first, so it asks something before the game"
            " begins. Give the answer with --menu"
        )
        return with_screen(problem, best.opening.text)
    if best.outcome is Reach.BROKE:
        problem = f"no game got past its first guess (tried {typed}): {best.problem}. {advice}"
    elif best.outcome is Reach.REFUSED:
        problem = (
            f"every guess was refused (tried {typed}). {advice} If it takes only certain codes,"
            " list them with --words."
        )
    else:
        problem = f"no guess got a reply (tried {typed}), so this may be no game. {advice}"
    return with_screen(problem, best.screen)
