"""What a report says of played games, besides the verdict and the findings."""

import shlex
from collections.abc import Iterator
from dataclasses import replace

from pegcheck._checks.play.choice import ReaderChoice
from pegcheck._checks.play.endings import ignored_wins
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.game import MAX_TURNS
from pegcheck._checks.play.read_game import Ending, is_right
from pegcheck._checks.play.refusals import LEADING_ZERO
from pegcheck._checks.play.series import SLOW_SECONDS, Series
from pegcheck._config.play import ConsoleConfig, FunctionConfig
from pegcheck._core.errors import flag
from pegcheck._core.run import Pins
from pegcheck._core.text import plural
from pegcheck._core.transcript import Code, has_repeats
from pegcheck._judging.transcript_judge import wrong_turns
from pegcheck._targets.console.game import as_typed

_FEWEST_FOR_A_HINT = 3


def learnt(series: Series, choice: ReaderChoice) -> Pins:
    """A reading that is in doubt is not pinned, since a stated one supports blame."""
    spelling, flags = series.dealer.spelling, choice.evidence.reader.flags
    pins: Pins = {"code_as": spelling.guess.form}
    if tuple(spelling.guess.names) != series.config.symbols:
        pins["alphabet"] = spelling.guess.text
    if spelling.after:
        pins["after"] = spelling.after
    if choice.is_chosen:
        pins |= {name[2:]: value for name, value in zip(flags[::2], flags[1::2], strict=True)}
    return pins


def notes(series: Series, choice: ReaderChoice, recognised: Pins) -> Iterator[str]:
    config, evidence = series.config, choice.evidence
    turns = (turn for game in evidence.transcripts for turn in game.turns)
    example = max(turns, key=lambda t: len({0, t.reply.black, t.reply.white}), default=None)
    pins = {n: v for n, v in learnt(series, choice).items() if config.stated.get(n) != v}
    if example and choice.is_chosen and (pins := recognised | pins):
        typed = series.dealer.spelling.guess.spell(list(example.guess))
        if isinstance(config.game, ConsoleConfig):
            typed = as_typed(typed)
        yield (
            f"Learnt: a guess is given as {typed!r}, and {' '.join(example.text.split())[:80]!r}"
            f" means {example.reply.black} black and {example.reply.white} white."
        )
        yield f"To pin that: {_as_typed(pins, isinstance(config.game, FunctionConfig))}"
    for refused in series.planner.refused_secrets:
        yield f"It does not start with a secret {refused.phrase}, so no more were set."
    if evidence.ignores_repeats_in_secret:
        yield "It draws its own secret in place of one with repeats, so no more were set."
    if not evidence.unread and any(t.reply is None for g in evidence.games for t in g.plain):
        yield "It shows no reply to a guess that has no match."
    if series.dropped:
        yield f"The connection dropped in {plural(series.dropped, 'game')}; no guess was resent."
    if series.was_slow and not config.games:
        yield f"It is slow, so play stopped early, after {SLOW_SECONDS} s; --games N plays more."


def _as_typed(pins: Pins, as_keywords: bool) -> str:
    if as_keywords:
        return ", ".join(f"{name}={value!r}" for name, value in pins.items())
    values = {name: v if isinstance(v, tuple) else (v,) for name, v in pins.items()}
    return shlex.join(
        w for name in values for value in values[name] for w in (flag(name), str(value))
    )


def unchecked(choice: ReaderChoice) -> Iterator[str]:
    evidence = choice.evidence
    if LEADING_ZERO in evidence.refused_kinds:
        yield "guesses with a leading zero"
    if not (evidence.has_anagram or evidence.wrong or evidence.config.replay):
        yield "a guess that is an anagram of the secret"
    unended = (game for game in evidence.games if game.ending is Ending.NONE)
    if not evidence.config.turns and any(game.length >= MAX_TURNS for game in unended):
        yield f"more than {MAX_TURNS} turns"
    if ignored_wins(evidence.games) and not any(each.breach for each in choice.judged):
        yield "the end of a game, of which its replies say nothing"


def hints(evidence: Evidence) -> Iterator[str]:
    """A game may never have been meant to meet repeats. A game of words always is."""
    if evidence.vocabulary or evidence.config.by_position or not evidence.wrong:
        return
    pairs: list[tuple[Code, Code]] = []
    for game in evidence.transcripts:
        if game.secret is not None:
            pairs += ((game.secret, game.turns[index].guess) for index in wrong_turns(game))
    if len(pairs) < _FEWEST_FOR_A_HINT:
        plain = (
            replace(game, turns=tuple(turn for turn in game.turns if not has_repeats(turn.guess)))
            for game in evidence.transcripts
        )
        if len(evidence.wrong) >= _FEWEST_FOR_A_HINT and all(map(is_right, plain)):
            yield "Only guesses with repeats go wrong. If it forbids them, add --repeats none."
    elif all(has_repeats(secret) for secret, _ in pairs):
        option = "guess" if evidence.config.repeats == "both" else "none"
        yield f"Only secrets with repeats go wrong. If the game has none, add --repeats {option}."
    elif all(has_repeats(secret) or has_repeats(guess) for secret, guess in pairs):
        yield "Only codes with repeats go wrong. If the game has none, add --repeats none."
