"""Enters every turn in the ledger, and sums the games up as a `Run`."""

from collections.abc import Sequence

from msgspec.structs import replace

from pegcheck._checks.play import remarks
from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.choice import ReaderChoice
from pegcheck._checks.play.doubts import doubt
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.findings import breach_findings, findings
from pegcheck._checks.play.gaps import gaps, seen_secrets
from pegcheck._checks.play.log import GameLog
from pegcheck._checks.play.planning import Planner
from pegcheck._checks.play.refusals import REPEATS
from pegcheck._checks.play.screens import PIN_ADVICE, screen
from pegcheck._checks.play.series import Series
from pegcheck._config.play import ConsoleConfig, PlayConfig
from pegcheck._core.ledger import Ledger, Unknown, Wrong
from pegcheck._core.profile import Profile, Repeats
from pegcheck._core.run import Played, Run
from pegcheck._core.transcript import has_repeats, spelled
from pegcheck._core.verdict import decide, totals_of
from pegcheck._judging.transcript_rules import names_of

_FAILURES = (Breach.CRASH, Breach.TIMEOUT)  # These are wrong under any reading.


def blank_profile(config: PlayConfig) -> Profile:
    length, symbols = config.board.length, config.board.symbols
    return Profile((length, length), (symbols, symbols), config.repeats, validation=False)


def ledger_of_games(
    logs: Sequence[GameLog], choice: ReaderChoice | None, config: PlayConfig, planner: Planner
) -> Ledger:
    ledger = Ledger()
    ledger.observe(sum(len(log.exchanges) for log in logs))
    if choice is None:
        ledger.enter(Unknown(_unreadable(logs, config)), ledger.observed)
        return ledger
    has_failed = any(each.breach in _FAILURES for each in choice.judged)
    in_doubt = doubt(choice)
    for each in choice.judged:
        is_doubted = in_doubt and each.entry == Wrong() and each.breach not in _FAILURES
        ledger.enter(Unknown(in_doubt) if has_failed and is_doubted else each.entry)
    ledger.doubt = "" if has_failed else in_doubt
    for gap in () if ledger.wrong else gaps(choice, planner):
        ledger.lacks(gap)
    return ledger


def summarise(blank: Run, series: Series) -> Run:
    """`blank` holds what was known before the first game, and the error if there was one."""
    choice = series.choice
    ledger = ledger_of_games(series.logs, choice, series.config, series.planner)
    if choice is None:
        return decide(blank, ledger)
    evidence, is_blamed = choice.evidence, not doubt(choice)
    if is_blamed:
        found = tuple(findings(series, choice, may_play=not (blank.error or blank.interrupted)))
    else:
        found = tuple(breach_findings(series, choice, _FAILURES))
    is_right = not (ledger.wrong or ledger.unknown or ledger.gaps)
    run = replace(
        blank,
        interrupted=series.stop.requested,
        profile=replace(
            blank.profile, repeats=_repeats(series, evidence), counts_only=not evidence.with_marks
        ),
        totals=totals_of(ledger),
        suites={"games": totals_of(ledger)},
        findings=found,
        played=_played(evidence, is_right),
        refuses_repeats=REPEATS in evidence.refused_kinds and is_right,
        learnt=blank.learnt | remarks.learnt(series, choice),
        notes=(*blank.notes, *remarks.notes(series, choice, blank.learnt)),
        unchecked=tuple(remarks.unchecked(choice)),
        hints=tuple(remarks.hints(evidence)) if is_blamed else (),
    )
    return decide(run, ledger)


def _unreadable(logs: Sequence[GameLog], config: PlayConfig) -> str:
    """No reader finds replies at all."""
    exchanges = [exchange for log in logs for exchange in log.exchanges]
    if not exchanges:
        return "it answered no guess"
    last = next((e for e in reversed(exchanges) if not e.response.over), exchanges[-1])
    guess = spelled(last.guess, config.names)
    if last.failure:
        return (
            f"{last.failure.detail} at the guess {guess}, before any reply was read; check"
            f" --code-as, --length and --alphabet\n{screen(last.response)}"
        )
    stated = [name for name in ("reply", "response", "result") if getattr(config, name)]
    problem = f"--{' and --'.join(stated)} found no reply" if stated else "no reply can be read"
    advice = PIN_ADVICE
    said = {each.response.said.replace(each.response.typed, "") for each in exchanges}
    if isinstance(config.game, ConsoleConfig) and len(said) == 1:
        advice = (
            "It says the same to every guess. If it asks something first, give each answer with"
            " --menu; if it takes only certain words, list them with --words."
        )
    return f"{problem} in what it shows. {advice}\nAfter {guess}: {screen(last.response)}"


def _repeats(series: Series, evidence: Evidence) -> Repeats:
    stated = series.config.repeats
    in_guess = stated in ("both", "guess") and REPEATS not in evidence.refused_kinds
    is_refused = evidence.ignores_repeats_in_secret or REPEATS in series.planner.refused_secrets
    in_secret = stated in ("both", "secret") and not is_refused
    if REPEATS in evidence.refused_kinds:
        in_secret = any(map(has_repeats, seen_secrets(evidence)))
    if in_secret:
        return "both" if in_guess else "secret"
    return "guess" if in_guess else "none"


def _played(evidence: Evidence, is_right: bool) -> Played:
    return Played(
        games=len(evidence.games),
        secrets=max(len(set(seen_secrets(evidence))), 1),
        replies=evidence.replies + sum(game.played[-1].is_blank for game in evidence.won),
        won=len(evidence.won),
        secret_known=any(game.secret for game in evidence.transcripts),
        faults_not_shown=names_of(evidence.faults) if is_right else (),
    )
