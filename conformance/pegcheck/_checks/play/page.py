"""What playing a page adds: it tells its own board and words, and a finding gets a picture."""

import dataclasses
import re
from collections.abc import Callable, Sequence
from statistics import mode

from msgspec.structs import replace

from pegcheck._checks.play.codes import read_replay, wordle_vocabulary
from pegcheck._checks.play.log import GameLog
from pegcheck._checks.play.setup import Setup
from pegcheck._config.play import PlayConfig
from pegcheck._config.presets import WORDLE
from pegcheck._core.errors import TargetError, UsageError
from pegcheck._core.run import Finding, Pins, Run
from pegcheck._core.text import plural
from pegcheck._core.transcript import Code
from pegcheck._notation.alphabet import Alphabet, fits_string
from pegcheck._targets.game import GameTarget
from pegcheck._targets.page.survey import Survey
from pegcheck._targets.page.target import PageTarget
from pegcheck._targets.page.trial import GuessShape, Trial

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
        if target.habits.palette.channel and target.habits.needs_clicks:
            run = replace(run, unchecked=(*run.unchecked, "whether a win ends the game"))
    if not (advice := target.blocked_advice):
        return run
    if run.error:
        return replace(run, error=f"{run.error}\n{advice}")
    return replace(run, notes=(*run.notes, advice))


def surveyed(stated: Setup, target: PageTarget) -> Setup:
    config, vocabulary, survey = stated.config, stated.vocabulary, Survey(target)
    pins = stated.pins | ({} if vocabulary else _kind_of_game(config, survey))
    config = _with_pins(config, pins)
    codes = vocabulary.words if vocabulary else ()
    words = ["".join(config.names[symbol] for symbol in code).lower() for code in codes]
    shape = GuessShape(config.names, config.board.length, "length" in config.stated or bool(words))
    trial = survey.run(shape, words)
    pins |= _way_to_play(config, trial)
    config = _with_pins(config, pins)
    notes = [f"Opened {target.file}."] if target.file else []
    if not vocabulary and (trial.own_words or trial.common_words):
        vocabulary = wordle_vocabulary(config, trial.own_words, trial.common_words)
        if vocabulary and trial.own_words and trial.refuses_other_codes:
            vocabulary = dataclasses.replace(vocabulary, is_closed=True)
        notes.append(
            f"The page's own list has {plural(len(trial.own_words), 'word')}."
            if trial.own_words
            else "No list of words was found on the page; --words FILE gives one."
        )
    return Setup(config, vocabulary, pins, (*notes, *stated.notes))


def _with_pins(config: PlayConfig, pins: Pins) -> PlayConfig:
    try:
        return config.with_options(pins)
    except UsageError as error:
        raise TargetError(f"its board cannot be played: {error}") from None


def _kind_of_game(config: PlayConfig, survey: Survey) -> Pins:
    if not config.stated.keys().isdisjoint({"preset", "alphabet", "symbols", "black"}):
        return {}
    # If its words are in another script, such as Cyrillic, they tell its letters.
    lists = (words for words in survey.word_lists() if mode(map(len, words)) == WORDLE.length)
    letters = set("".join(next(lists, ())))
    if letters and all(letter.islower() and not letter.isascii() for letter in letters):
        return {"preset": "wordle", "alphabet": "".join(sorted(letters))}
    text = f"{survey.controls.title} {survey.controls.text}".lower()
    named = (name for words, name in _PRESETS.items() if re.search(words, text, re.DOTALL))
    return {"preset": "wordle" if len(survey.controls.keys) > 10 else next(named, "wordle")}


def _way_to_play(config: PlayConfig, trial: Trial) -> Pins:
    game = trial.habits.typist.game
    pins: Pins = {name: getattr(game, name) for name in ("click", "input", "key", "submit")}
    if trial.length != config.board.length:
        pins["length"] = trial.length
    # Only a box for a whole guess of pegs leaves it open how that is written.
    if trial.own_words or trial.common_words or trial.habits.palette.channel or not game.input:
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
