"""Sums the games up as a `Run`."""

import shlex
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pegcheck._checks.play import verdict
from pegcheck._checks.play.command import pinned_flags, replay_command
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.game import MAX_TURNS
from pegcheck._checks.play.read_game import is_right
from pegcheck._checks.play.refusals import REPEATS, Kind
from pegcheck._checks.play.session import SLOW_SECONDS, Session
from pegcheck._checks.play.shrinking import Shrinker
from pegcheck._config.play import ConsoleGame, FunctionGame, PlayConfig
from pegcheck._core.profile import Profile, Repeats
from pegcheck._core.run import Advice, Finding, Played, Run, Shown, ShownTurn, Totals
from pegcheck._core.text import plural
from pegcheck._core.transcript import Code, Transcript, has_repeats, spelled
from pegcheck._diagnosis.transcripts import KEEPS_STATE, findings, input_document, symbols_of
from pegcheck._judging.transcript_judge import wrong_turns
from pegcheck._judging.transcript_rules import names_of
from pegcheck._targets.console.game import as_typed

_FEWEST_FOR_A_HINT = 3
_MIXES_GAMES = Advice(
    cause="Only games that were played side by side went wrong, so they share a secret or a state.",
    fix="Keep each game's secret and turns under its own id or session.",
)


def blank_profile(config: PlayConfig) -> Profile:
    length, symbols = config.board.length, config.board.symbols
    return Profile((length, length), (symbols, symbols), config.repeats, validation=False)


def summarise(blank: Run, session: Session) -> Run:
    """`blank` holds what was known before the first game, and the error if there was one."""
    choice, config = session.choice, session.config
    is_finished = not (blank.error or blank.interrupted)
    if choice is None:
        return (
            replace(blank, error=verdict.unreadable(session.logs, config)) if is_finished else blank
        )
    evidence = choice.judged or choice.best
    found = list(_failures(session, evidence))
    problem = verdict.blame_problem(choice, config) if evidence.wrong else None
    if evidence.wrong and not problem:
        found.insert(0, _wrong_replies(session, evidence, may_play=is_finished))
    elif not found and not problem:
        problem = verdict.pass_problem(choice, config)
    interrupted = session.stop.requested
    error = blank.error or (problem if is_finished and not found else None)
    failed = sum(finding.count for finding in found)
    replies = evidence.replies + sum(f.count for f in found if f.kind != "wrong-answer")
    totals = Totals(cases=replies, passed=replies - failed, failed=failed)
    if problem and not found:
        totals = Totals(cases=replies, not_run=replies)
    return replace(
        blank,
        verdict="error" if error or interrupted else "fail" if found else "pass",
        error=error,
        interrupted=interrupted,
        profile=replace(
            blank.profile, repeats=_repeats(session, evidence), counts_only=not evidence.with_marks
        ),
        totals=totals,
        suites={"games": totals},
        findings=tuple(found),
        played=_played(evidence, is_right=not (found or problem)),
        refuses_repeats=REPEATS in evidence.refused_kinds and not (found or problem),
        notes=tuple(_notes(session, evidence)),
        unchecked=tuple(_unchecked(session, evidence)),
        hints=tuple(_hints(evidence, config)) if evidence.wrong and not problem else (),
    )


def _wrong_replies(session: Session, evidence: Evidence, may_play: bool) -> Finding:
    example, config = None, session.config
    is_mixed = all(game.log.side_by_side for game in evidence.wrong) and not evidence.faults
    if session.sets_secret and may_play and not config.replay:
        example = Shrinker(session, evidence).shrink()
    elif config.replay:
        game = evidence.transcripts[0]
        example = Transcript(game.board, game.turns[: wrong_turns(game)[0] + 1], game.secret)
    (finding,) = findings(evidence.transcripts, config.names, evidence.reader.write, example)
    if is_mixed and not example:
        return replace(finding, advice=_MIXES_GAMES)
    if not example or example.secret is None:
        return finding
    if len(example.turns) > 1 and not finding.faults:
        finding = replace(finding, advice=KEEPS_STATE)
    codes = [example.secret, *(turn.guess for turn in example.turns)]
    return replace(finding, reproduce=replay_command(session, evidence, codes))


def _failures(session: Session, evidence: Evidence) -> Iterator[Finding]:
    names, broken = session.config.names, verdict.failures(evidence)
    for kind in ("crash", "timeout"):
        alike = [(game, row) for game, row in broken if row.failure and row.failure.kind == kind]
        if not alike:
            continue
        game, row = min(alike, key=lambda pair: pair[1].number)
        assert row.failure is not None
        secret = game.log.secret
        turn = ShownTurn(
            guess=symbols_of(row.guess, names), number=row.number, screen=row.failure.screen
        )
        codes = [secret or (), *(each.guess for each in game.log.exchanges)]
        yield Finding(
            kind=row.failure.kind,
            count=len(alike),
            faults=(),
            input=input_document(secret, row.guess, evidence.board.symbols),
            expected=None,
            actual=None,
            detail=row.failure.detail,
            shown=Shown(turns=(turn,), secret=symbols_of(secret, names) if secret else None),
            reproduce=replay_command(session, evidence, codes) if session.sets_secret else "",
        )


def _repeats(session: Session, evidence: Evidence) -> Repeats:
    stated = session.config.repeats
    in_guess = stated in ("both", "guess") and REPEATS not in evidence.refused_kinds
    in_secret = stated in ("both", "secret") and not _refuses_repeats_in_secret(session, evidence)
    if REPEATS in evidence.refused_kinds:
        in_secret = any(has_repeats(game.secret or ()) for game in evidence.games)
    if in_secret:
        return "both" if in_guess else "secret"
    return "guess" if in_guess else "none"


def _refuses_repeats_in_secret(session: Session, evidence: Evidence) -> bool:
    return evidence.ignores_repeats_in_secret or REPEATS in session.refused_secrets


def _played(evidence: Evidence, is_right: bool) -> Played:
    secrets = {game.secret for game in evidence.games if game.secret}
    return Played(
        games=len(evidence.games),
        secrets=max(len(secrets), 1),
        replies=evidence.replies,
        won=sum(game.winning_guess is not None for game in evidence.games),
        secret_known=any(game.secret for game in evidence.transcripts),
        faults_not_shown=names_of(evidence.faults) if is_right else (),
    )


def _notes(session: Session, evidence: Evidence) -> Iterator[str]:
    config = session.config
    turns = (turn for game in evidence.transcripts for turn in game.turns)
    example = max(
        turns,
        key=lambda t: len({0, t.reply.black, t.reply.white}),
        default=None,
    )
    if example and (flags := pinned_flags(session, evidence)):
        typed = session.spelling.guess.spell(list(example.guess))
        if isinstance(config.game, ConsoleGame):
            typed = as_typed(typed)
        said = " ".join(example.text.split())[:80]
        yield (
            f"Learnt: a guess is given as {typed!r}, and {said!r} means"
            f" {example.reply.black} black and {example.reply.white} white."
        )
        yield f"To pin that: {_flags_text(flags, config)}"
    for refusal in evidence.refusals:
        if refusal.kind.name != "symbol":
            how = "refuses" if refusal.is_said else "does not score"
            guess = spelled(refusal.example.guess, config.names)
            kind = _described(refusal.kind)
            yield f"It {how} guesses {kind}, such as {guess}, so no more were made."
    for refused in session.refused_secrets:
        yield f"It does not start with a secret {_described(refused)}, so no more were set."
    if evidence.ignores_repeats_in_secret:
        yield "It draws its own secret in place of one with repeats, so no more were set."
    if any(game.silent for game in evidence.games) and not evidence.unread:
        yield "It shows no reply to a guess that has no match."
    if session.lost:
        yield f"The connection dropped in {plural(session.lost, 'game')}; no guess was sent again."
    if session.was_slow:
        yield f"It is slow, so play stopped after {SLOW_SECONDS} s; --games N plays more."


def _flags_text(flags: Sequence[str], config: PlayConfig) -> str:
    if isinstance(config.game, FunctionGame):
        pairs = zip(flags[::2], flags[1::2], strict=True)
        return ", ".join(f"{name[2:].replace('-', '_')}={value!r}" for name, value in pairs)
    return shlex.join(flags)


def _described(kind: Kind) -> str:
    return "with repeats" if kind == REPEATS else "with a leading zero"


def _unchecked(session: Session, evidence: Evidence) -> Iterator[str]:
    if any(kind.name == "leading-zero" for kind in evidence.refused_kinds):
        yield "guesses with a leading zero"
    if refused := verdict.refused_rows(evidence):
        count = "a guess" if len(refused) == 1 else f"{len(refused)} guesses"
        yield f"{count} that it refused, such as {spelled(refused[0].guess, session.config.names)}"
    if any(len(g.hidden.turns) == MAX_TURNS and not g.rows[-1].is_last for g in evidence.games):
        yield f"more than {MAX_TURNS} turns"
    lost = (game for game in evidence.games if game.ending and not game.winning_guess)
    if not evidence.wrong and not all(is_right(evidence.completed(game)) for game in lost):
        yield "the last turn of a lost game, where it may show something else than the reply"


def _hints(evidence: Evidence, config: PlayConfig) -> Iterator[str]:
    """A game may never have been meant to meet repeats."""
    pairs: list[tuple[Code, Code]] = []
    for game in evidence.transcripts:
        if game.secret is not None:
            pairs += ((game.secret, game.turns[index].guess) for index in wrong_turns(game))
    if len(pairs) < _FEWEST_FOR_A_HINT:
        if len(evidence.wrong) >= _FEWEST_FOR_A_HINT and evidence.is_right_without(REPEATS):
            yield "Only guesses with repeats go wrong. If it forbids them, add --repeats none."
    elif all(has_repeats(secret) for secret, _ in pairs):
        option = "guess" if config.repeats == "both" else "none"
        yield f"Only secrets with repeats go wrong. If the game has none, add --repeats {option}."
    elif all(has_repeats(secret) or has_repeats(guess) for secret, guess in pairs):
        yield "Only codes with repeats go wrong. If the game has none, add --repeats none."
