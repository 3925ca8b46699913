"""What playing a page adds: it tells its own board and words, and a finding gets a picture."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from pegcheck._checks.play.codes import read_replay, stated_vocabulary, wordle_vocabulary
from pegcheck._checks.play.log import GameLog
from pegcheck._checks.play.setup import Setup
from pegcheck._config.play import PlayConfig
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.run import Finding, Pins, Run
from pegcheck._core.text import plural
from pegcheck._core.transcript import Code
from pegcheck._files.words import read_words
from pegcheck._notation.alphabet import Alphabet, fits_string
from pegcheck._targets.game import GameTarget
from pegcheck._targets.page.survey import GuessShape, Survey
from pegcheck._targets.page.target import PageTarget
from pegcheck._targets.page.trial import Trial

# What a page calls its game, and the preset of that. One that says neither is tried as a Wordle.
_PRESETS = {
    r"word|letter": "wordle",
    r"bulls?\b.*cows?\b": "bulls-and-cows",
    r"master ?mind|digit|number": "mastermind",
}


def play_page(
    blank: Run,
    stated: Setup,
    target: GameTarget,
    play: Callable[[Setup, GameTarget], tuple[Run, list[GameLog]]],
) -> Run:
    assert isinstance(target, PageTarget)
    try:
        setup = surveyed(stated, target)
    except TargetError as error:
        run = replace(blank, error=str(error))
    else:
        run, logs = play(setup, target)
        config = setup.config.with_options(run.learnt)
        pictured = (_with_picture(each, target, config, logs) for each in run.findings)
        run = replace(run, findings=tuple(pictured))
    if not (advice := target.blocked_advice):
        return run
    if run.error:
        return replace(run, error=f"{run.error}\n{advice}")
    return replace(run, notes=(*run.notes, advice))


def surveyed(stated: Setup, target: PageTarget) -> Setup:
    config, survey = stated.config, Survey(target)
    pins: Pins = {}
    if config.stated.keys().isdisjoint({"preset", "alphabet", "symbols", "black"}):
        text = f"{survey.controls.title} {survey.controls.text}".lower()
        named = (name for words, name in _PRESETS.items() if re.search(words, text, re.DOTALL))
        pins["preset"] = "wordle" if len(survey.controls.keys) > 10 else next(named, "wordle")
        config = config.with_options(pins)
    given = [word.lower() for word in read_words(config.words)] if config.words else None
    trial = survey.run(
        GuessShape(config.names, config.board.length, "length" in config.stated, given)
    )
    pins |= _way_to_play(config, trial)
    try:
        config = config.with_options(pins)
    except UsageError as error:
        raise TargetError(f"its board is too large: {error}") from None
    vocabulary, notes = stated_vocabulary(config), []
    if target.file:
        notes.append(f"Opened {target.file}.")
    if not vocabulary and trial.words:
        own = trial.own_words
        vocabulary = wordle_vocabulary(config, own, trial.words)
        notes.append(
            f"The page's own list has {plural(len(own), 'word')}."
            if own
            else "No list of words was found on the page; --words FILE gives one."
        )
    return Setup(config, vocabulary, pins, (*notes, *(vocabulary.notes if vocabulary else ())))


def _way_to_play(config: PlayConfig, trial: Trial) -> Pins:
    game = trial.habits.typist.game
    pins: Pins = {name: getattr(game, name) for name in ("click", "input", "key", "submit")}
    if trial.length != config.board.length:
        pins["length"] = trial.length
    # Only a box for a whole guess of pegs leaves it open how that is written.
    if trial.words or not (game.input and not trial.habits.palette.channel):
        pins["code_as"] = "string" if fits_string(config.names) else "list"
    return {name: value for name, value in pins.items() if value and name not in config.stated}


def _with_picture(
    finding: Finding, target: PageTarget, config: PlayConfig, logs: Sequence[GameLog]
) -> Finding:
    """Its game is played once more, since a picture of every turn would cost far more."""
    if finding.kind == "timeout" or not (game := _game_of(finding, config, logs)):
        return finding
    seed, guesses = game
    alphabet = Alphabet(config.symbols, config.code_as or "string")
    typed = [alphabet.spell(list(guess)) for guess in guesses]
    return replace(finding, picture=target.picture(seed, typed))


def _game_of(
    finding: Finding, config: PlayConfig, logs: Sequence[GameLog]
) -> tuple[int, Sequence[Code]] | None:
    """The seed and the guesses that lead to a finding."""
    if "seed" in finding.narrowing:
        replay = config.with_options(finding.narrowing)
        return replay.seed, (read_replay(replay) or [])[1:]
    shown = [turn.guess for turn in finding.shown.turns] if finding.shown else []
    for log in logs if shown else ():
        guesses = [exchange.guess for exchange in log.exchanges]
        named = [tuple(config.names[symbol] for symbol in guess) for guess in guesses]
        if set(shown) <= set(named):
            return log.seed or 0, guesses[: max(map(named.index, shown)) + 1]
    return None
