"""Enters every turn in the ledger, and hands that to `decide` with the rest of the `Run`."""

import dataclasses
import shlex
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.doubts import doubt, gaps, listed_misfit
from pegcheck._checks.play.entries import JudgedTurn, judge_turns
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.findings import findings
from pegcheck._checks.play.games import Ending, ReadGame, is_right
from pegcheck._checks.play.keys import KeyJudge
from pegcheck._checks.play.log import GameLog, screen
from pegcheck._checks.play.player import MAX_TURNS
from pegcheck._checks.play.refusals import LEADING_ZERO, REPEATS
from pegcheck._checks.play.series import SLOW_SECONDS, Series
from pegcheck._checks.play.turns import lacks_only_a_copy, marked_rows, pin_advice
from pegcheck._checks.play.wins import ignored_wins
from pegcheck._config.play import ConsoleConfig, FunctionConfig, PlayConfig
from pegcheck._core.errors import flag
from pegcheck._core.ledger import Ledger, Unknown, Wrong
from pegcheck._core.profile import Profile, Repeats
from pegcheck._core.run import Pins, Played, Run
from pegcheck._core.transcript import has_repeats, spelled
from pegcheck._core.verdict import decide, totals_of
from pegcheck._judging.transcript_rules import names_of
from pegcheck._notation.words import offers_new_game
from pegcheck._targets.console.game import as_typed

_FAILURES = (Breach.CRASH, Breach.TIMEOUT)  # These are wrong under any reading.
_FEWEST_FOR_A_HINT = 3


def blank_profile(config: PlayConfig) -> Profile:
    length, symbols = config.board.length, config.board.symbols
    return Profile((length, length), (symbols, symbols), config.repeats, validation=False)


def ledger_of_games(
    logs: Sequence[GameLog], evidence: Evidence, judged: Sequence[JudgedTurn], in_doubt: str
) -> Ledger:
    ledger = _unanswered(logs, evidence.config)
    ledger.observe(sum(len(log.exchanges) for log in logs))
    has_failed = any(each.entry in _FAILURES for each in judged)
    for each in judged:
        entry = Wrong() if isinstance(each.entry, Breach) else each.entry
        is_doubted = in_doubt and entry == Wrong() and each.entry not in _FAILURES
        ledger.enter(Unknown(in_doubt) if has_failed and is_doubted else entry)
    ledger.doubt = "" if has_failed else in_doubt
    for gap in () if ledger.wrong else gaps(evidence):
        ledger.lacks(gap)
    return ledger


def summarise(blank: Run, series: Series) -> Run:
    """`blank` holds what was known before the first game, and the error if there was one."""
    if (evidence := series.evidence) is None:
        return decide(blank, _unread_ledger(series.logs, series.config))
    judged = judge_turns(evidence)
    in_doubt = doubt(evidence, judged)
    ledger = ledger_of_games(series.logs, evidence, judged, in_doubt)
    blamed = [each for each in judged if not in_doubt or each.entry in _FAILURES]
    found = tuple(findings(series, evidence, blamed, not (blank.error or blank.interrupted)))
    is_clean = not (ledger.wrong or ledger.unknown or ledger.gaps)
    is_whole_and_clean = is_clean and not series.config.replay
    learnt = _learnt(series, evidence)
    run = replace(
        blank,
        interrupted=series.stop.requested,
        profile=replace(
            blank.profile, repeats=_repeats(evidence), counts_only=not evidence.with_marks
        ),
        totals=totals_of(ledger),
        suites={"games": totals_of(ledger)},
        findings=found,
        played=Played(
            games=len(evidence.games),
            secrets=max(len(set(evidence.secrets)), 1),
            replies=evidence.replies + sum(game.played[-1].is_blank for game in evidence.won),
            won=len(evidence.won),
            secret_known=any(game.secret for game in evidence.transcripts),
            faults_not_shown=names_of(evidence.faults) if is_whole_and_clean else (),
        ),
        refuses_repeats=REPEATS in evidence.refused_kinds and is_clean,
        learnt=blank.learnt | learnt,
        notes=(*blank.notes, *_notes(series, evidence, learnt)),
        unchecked=tuple(_unchecked(evidence, judged)),
        hints=() if in_doubt else tuple(_hints(evidence, bool(ledger.wrong))),
    )
    return decide(run, ledger)


def _unanswered(logs: Sequence[GameLog], config: PlayConfig) -> Ledger:
    """A guess is never sent again, since it may have cost a turn."""
    ledger, guesses = Ledger(), [log.unanswered for log in logs if log.unanswered]
    if guesses:
        reason = (
            f"the connection dropped at the guess {spelled(guesses[0], config.names)}, as when a"
            " handler crashes. Look in the server's log, and play again if the network was at fault"
        )
        ledger.observe(len(guesses))
        ledger.enter(Unknown(reason), len(guesses))
    return ledger


def _unread_ledger(logs: Sequence[GameLog], config: PlayConfig) -> Ledger:
    """No reader finds replies at all."""
    ledger = _unanswered(logs, config)
    exchanges = [exchange for log in logs for exchange in log.exchanges]
    if not exchanges:
        return ledger
    last = next((e for e in reversed(exchanges) if not e.response.over), exchanges[-1])
    stated = [flag(name) for name in ("reply", "response", "result") if getattr(config, name)]
    problem = f"{' and '.join(stated)} found no reply" if stated else "no reply can be read"
    problem, advice = f"{problem} in what it shows", pin_advice(config)
    said = ({e.response.said.replace(e.response.typed, "") for e in log.exchanges} for log in logs)
    if last.failure:
        problem = f"{last.failure.detail}, before any reply was read"
        advice = "Check --code-as, --length and --alphabet."
    elif isinstance(config.game, ConsoleConfig) and all(len(texts) <= 1 for texts in said):
        advice = (
            "It says the same to every guess of a game. If it asks something first, give each"
            " answer with --menu; if it takes only certain words, list them with --words."
        )
    example = f"After {spelled(last.guess, config.names)}: {screen(last.response)}"
    ledger.observe(len(exchanges))
    ledger.enter(Unknown(f"{problem}. {advice}\n{example}"), len(exchanges))
    return ledger


def _repeats(evidence: Evidence) -> Repeats:
    stated = evidence.config.repeats
    if REPEATS in evidence.refused_kinds:
        return "secret" if any(map(has_repeats, evidence.secrets)) else "none"
    if REPEATS in evidence.setup.refused_secrets:
        return "guess" if stated in ("both", "guess") else "none"
    return stated


def _learnt(series: Series, evidence: Evidence) -> Pins:
    """A reading that is in doubt is not pinned, since a stated one supports blame."""
    spelling, flags = series.dealer.spelling, evidence.reader.flags
    pins: Pins = {"code_as": spelling.guess.form}
    if tuple(spelling.guess.names) != series.config.symbols:
        pins["alphabet"] = spelling.guess.text
    if spelling.after:
        pins["after"] = spelling.after
    if evidence.is_chosen:
        pins |= {name[2:]: value for name, value in zip(flags[::2], flags[1::2], strict=True)}
    return pins


def _notes(series: Series, evidence: Evidence, learnt: Pins) -> Iterator[str]:
    config = series.config
    turns = (turn for game in evidence.transcripts for turn in game.turns)
    example = max(turns, key=lambda t: len({0, t.reply.black, t.reply.white}), default=None)
    pins = series.setup.pins | {n: v for n, v in learnt.items() if config.stated.get(n) != v}
    if example and evidence.is_chosen and pins:
        typed = series.dealer.spelling.guess.spell(list(example.guess))
        if isinstance(config.game, ConsoleConfig):
            typed = as_typed(typed)
        yield (
            f"Learnt: a guess is given as {typed!r}, and {' '.join(example.text.split())[:80]!r}"
            f" means {example.reply.black} black and {example.reply.white} white."
        )
        yield f"To pin that: {_as_options(pins, isinstance(config.game, FunctionConfig))}"
    for refused in series.setup.refused_secrets:
        yield f"It does not start with a secret {refused.phrase}, so no more were set."
    if not evidence.unread and any(t.reply is None for g in evidence.games for t in g.plain):
        yield "It shows no reply to a guess that has no match."
    if series.was_slow and not config.games:
        yield f"It is slow, so play stopped early, after {SLOW_SECONDS} s; --games N plays more."


def _as_options(pins: Pins, as_keywords: bool) -> str:
    if as_keywords:
        return ", ".join(f"{name}={value!r}" for name, value in pins.items())
    values = {name: v if isinstance(v, tuple) else (v,) for name, v in pins.items()}
    return shlex.join(w for name in values for v in values[name] for w in (flag(name), str(v)))


def _unchecked(evidence: Evidence, judged: Sequence[JudgedTurn]) -> Iterator[str]:
    if LEADING_ZERO in evidence.refused_kinds:
        yield "guesses with a leading zero"
    has_order = evidence.reader.named and not evidence.turn_reader.is_named_either_way
    if not (has_order or evidence.with_marks or evidence.wrong):
        yield "which count is black"
    if evidence.config.replay:
        yield "any other game, for which leave out --replay"
    elif not (evidence.has_anagram or evidence.wrong):
        yield "a guess that is an anagram of the secret"
    if evidence.config.by_position and not KeyJudge(evidence).marks_shown:
        yield "a keyboard, since none was read"
    if evidence.config.hard_mode and not any(map(_has_dropped_a_copy, evidence.games)):
        yield "hard mode on a letter that was found twice"
    unended = (game for game in evidence.games if game.ending is Ending.NONE)
    most = evidence.config.turns or MAX_TURNS
    if any(game.length >= most for game in unended):
        yield f"more than {most} turns"
    offers = (game.played[-1].exchange.response.said for game in evidence.games if game.last)
    if any(map(offers_new_game, offers)) and not any(log.first_round for log in evidence.logs):
        yield "a second round"
    if any(isinstance(each.entry, Breach) for each in judged):
        return
    if ignored_wins(evidence):
        yield "the end of a game, of which its replies say nothing"
    elif (longer := [won for won in evidence.won if won.afterwards]) and all(
        g.goes_on for g in longer
    ):
        yield "whether a win ends the game, since the same secret follows it"


def _has_dropped_a_copy(game: ReadGame) -> bool:
    turns = enumerate(game.played)
    return any(lacks_only_a_copy(marked_rows(game.played[:n]), turn.guess) for n, turn in turns)


def _hints(evidence: Evidence, has_failed: bool) -> Iterator[str]:
    """A game may never have been meant to meet repeats. A game of words always is."""
    config = evidence.config
    if has_failed and not evidence.faults and (word := listed_misfit(evidence)):
        yield f"Its secrets include {word!r}, of another length."
    if evidence.vocabulary or config.by_position or len(evidence.wrong) < _FEWEST_FOR_A_HINT:
        return
    drawn = (game for game in evidence.games if not game.log.secret_was_chosen)
    if any(has_repeats(game.winning_guess or ()) for game in drawn):
        return  # It has drawn a secret with repeats by itself.
    games = [game for game in evidence.transcripts if not has_repeats(game.secret or ())]
    plain = (
        dataclasses.replace(game, turns=tuple(t for t in game.turns if not has_repeats(t.guess)))
        for game in games
    )
    if all(map(is_right, games)):
        option = "guess" if config.repeats == "both" else "none"
        yield f"Only secrets with repeats go wrong. If the game has none, add --repeats {option}."
    elif all(map(is_right, plain)):
        yield "Only codes with repeats go wrong. If the game has none, add --repeats none."
