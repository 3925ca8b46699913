"""Learns how a game wants a code typed, by giving each way one of the `trials`."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain

from pegcheck._checks.play.targets import code_forms, secret_forms
from pegcheck._checks.play.trials import Reach, SpellingTrial, TrialPlayer
from pegcheck._config.play import PlayConfig
from pegcheck._config.presets import WORDLE
from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Response
from pegcheck._learning.text.refusal import learn_refusal
from pegcheck._notation.alphabet import Alphabet
from pegcheck._notation.words import says_win
from pegcheck._targets.console.game import as_typed, with_screen
from pegcheck._targets.console.starting import Console
from pegcheck._targets.game import GameBroke, GameLost

_MOST_HANGS = 2  # Each costs a whole --timeout.


@dataclass(frozen=True)
class Spelling:
    guess: Alphabet
    secret: Alphabet
    after: tuple[str, ...] = ()  # Lines that get a game past a pause after each reply.


class Speller:
    """Tries the ways to write a guess, one after another, until the replies add up."""

    def __init__(self, player: TrialPlayer) -> None:
        self._player, self._untried = player, _guess_spellings(player.config)
        self._console = player.target if isinstance(player.target, Console) else None
        self._after: tuple[str, ...] = ()
        self._refuses: Callable[[Response], bool] | None = None
        self.trials: list[SpellingTrial] = []

    @property
    def is_scored(self) -> bool:
        """A Wordle that wants capitals may give small letters a reply that seems to be counts."""
        trials = (t for t in self.trials if t.has_marks or not self._player.config.by_position)
        return any(trial.reach is Reach.SCORED for trial in trials)

    def try_some(self, count: int) -> None:
        player = self._player
        if self._console:  # What holds for words tells nothing of another board.
            self._console.refuses = self._refuses
            self._console.word_length = player.config.board.length if player.words else None
        for _ in range(min(count, len(self._untried))):
            if self.is_scored or sum(trial.hung for trial in self.trials) == _MOST_HANGS:
                return
            # Words that were taken may have got no marks, so the next trial has others.
            shift = sum(each.reach is Reach.TAKEN for each in self.trials) if player.words else 0
            play = partial(_first_to_start, player, self._untried.pop(0), shift)
            trial = play()
            if trial.after is not None and self._console:
                self._console.after = self._after = (trial.after,)
                trial = play()
            if not self.trials and self._learn_refusal(trial):
                trial = play()
            self.trials.append(trial)

    def spelling(self) -> Spelling:
        """How to write a guess and a secret. Raises `TargetError` if the game takes no guess."""
        self.try_some(len(self._untried))
        taken = [trial for trial in self.trials if trial.reach >= Reach.TAKEN]
        best = max(taken, key=self._merit) if taken[1:] else max(self.trials, key=lambda t: t.reach)
        if not taken or best.swallows_first:
            raise TargetError(self._player.target.redact(self._cannot_play(best)))
        return Spelling(best.guess, _winning_spelling(self._player, best), self._after)

    def _learn_refusal(self, trial: SpellingTrial) -> bool:
        """Learn how a console game refuses words. True if that may change what the trial shows."""
        words = self._player.words
        seems_to_take_all = trial.responses and not (trial.problem or any(trial.refusals))
        if not (self._console and words and seems_to_take_all):
            return False
        with suppress(TargetError, GameBroke), closing(self._player.start(trial.secret)) as game:
            self._console.refuses = self._refuses = learn_refusal(
                lambda code: game.guess(trial.guess.spell(code)), words, game.opening
            )
        return self._refuses is not None and (trial.swallows_first or not trial.has_marks)

    def _merit(self, trial: SpellingTrial) -> tuple[int, ...]:
        """Where no reply can be read, the form that got varied responses is likelier."""
        shifts = () if self._player.words else (1, 2)  # A garbled code may add up by chance.
        again = (self._player.play(trial.guess, trial.secret, shift) for shift in shifts)
        variety = min(trial.variety, 3) if trial.reach is Reach.TAKEN else 0
        return sum(each.reach for each in (trial, *again)), trial.has_marks, variety

    def _cannot_play(self, best: SpellingTrial) -> str:
        if best.reach is Reach.NO_START:
            return best.problem
        if best.swallows_first:
            problem = (
                "the game answered every guess but the first, so it asks something before the game"
                " begins. Give the answer with --menu"
            )
            return with_screen(problem, best.log.opening.text)
        player = self._player
        codes = [trial.guess.spell(list(next(player.guesses()))) for trial in self.trials]
        tried = f"(tried {', '.join(map(repr, map(as_typed, codes) if self._console else codes))})"
        problem = {
            Reach.IGNORED: f"no guess got a reply {tried}, so this may be no game.",
            Reach.BROKE: f"no game got past its first guess {tried}: {best.problem}.",
            Reach.REFUSED: f"every guess was refused, or ended the game {tried}.",
        }[best.reach]
        board = f"{player.config.board.length} pegs of {best.guess.text}"
        advice = [f"If the board is not {board}, give --alphabet and --length."]
        if player.words:
            advice = [
                "List its words with --words and their --length, or its pegs with --alphabet."
            ]
        elif best.reach is Reach.REFUSED:
            advice += ["If it takes only certain codes, list them with --words."]
        if self._console:
            advice += ["Answer a first question with --menu, one after each reply with --after."]
        return with_screen(" ".join([problem, *advice]), best.screen)


def _guess_spellings(config: PlayConfig) -> list[Alphabet]:
    forms = [config.code_as] if config.code_as else code_forms(config)
    guesses = [Alphabet(config.symbols, form) for form in forms]
    if config.preset is WORDLE:
        guesses.sort(key=lambda guess: guess.form != "string")
        if "alphabet" not in config.stated:
            guesses.insert(1, Alphabet([name.upper() for name in config.names], guesses[0].form))
    return [guess for guess in guesses if not guess.problem]


def _secret_spellings(player: TrialPlayer, guess: Alphabet) -> list[Alphabet]:
    """A secret is most often written as a guess is, but a word of a command is one line."""
    target, config = player.target, player.config
    if not target.sets_secret:
        return [guess]
    forms = list(secret_forms(config) or (guess.form, *code_forms(config)))
    if isinstance(target, Console) and not target.asks_for_secret:
        forms = ["string", *(form for form in forms if form != "lines")]
    spellings = (Alphabet(guess.names, form) for form in dict.fromkeys(forms))
    return [spelling for spelling in spellings if not spelling.problem]


def _first_to_start(player: TrialPlayer, guess: Alphabet, shift: int) -> SpellingTrial:
    """A trial with the first spelling of the secret that lets the game start."""
    trials = (player.play(guess, secret, shift) for secret in _secret_spellings(player, guess))
    first = next(trials)
    if first.reach is Reach.NO_START and not player.target.sets_secret:
        raise TargetError(first.problem)
    return next((each for each in chain([first], trials) if each.reach > Reach.NO_START), first)


def _winning_spelling(player: TrialPlayer, trial: SpellingTrial) -> Alphabet:
    """The secret's spelling under which guessing it wins. The play catches a wrong one."""
    spellings = _secret_spellings(player, trial.guess)
    if len(spellings) == 1 or trial.guess.form == trial.secret.form == "string":
        return trial.secret
    readers, secret = trial.readers(player.readers)[:1], list(player.secret)
    for spelling in spellings:
        with suppress(TargetError, GameBroke, GameLost), closing(player.start(spelling)) as game:
            response = game.guess(trial.guess.spell(secret))
            read = filter(None, (reader.read(response) for reader in readers))
            if says_win(response.text) or any(reply.black == len(secret) for reply, _ in read):
                return spelling
    return trial.secret
