"""The findings of a series of games: its wrong replies, and each other way that it went wrong."""

import dataclasses
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.choice import ReaderChoice
from pegcheck._checks.play.entries import JudgedTurn
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.keyboard import KeyboardJudge
from pegcheck._checks.play.series import Series
from pegcheck._checks.play.shrinking import GameShrinker
from pegcheck._checks.play.turns import ReadTurn, marked_rows
from pegcheck._core.ledger import Wrong
from pegcheck._core.run import Advice, Finding, Pins, Shown, ShownTurn
from pegcheck._core.transcript import Code, Transcript, spelled
from pegcheck._diagnosis import transcripts as diagnosis
from pegcheck._diagnosis.hard_mode import broken_rule
from pegcheck._judging.transcript_judge import wrong_turns
from pegcheck._judging.transcript_rules import names_of
from pegcheck_oracle import hard_mode_violation

_MIXES_GAMES = Advice(
    cause="Only games that were played side by side went wrong, so they share a secret or a state.",
    fix="Keep each game's secret and turns under its own id or session.",
)
_KEEPS_FIRST_ROUND = Advice(
    cause="Only second rounds went wrong, so they keep something of the first.",
    fix="Begin each round with a new secret, and with its turns and counts at 0.",
)
_ABOUT_EARLIER_TURNS = (Breach.TAKES_ILLEGAL_GUESS, Breach.REFUSES_LEGAL_GUESS, Breach.WRONG_KEY)
_MARKS = {None: "unmarked", 0: "absent", 1: "misplaced", 2: "exact"}


def findings(series: Series, choice: ReaderChoice, may_play: bool) -> Iterator[Finding]:
    """With `may_play`, new games may be played to find a smaller example."""
    if choice.evidence.wrong:
        count = sum(each.entry == Wrong() and not each.breach for each in choice.judged)
        yield replace(_wrong_replies(series, choice.evidence, may_play), count=count)
    yield from breach_findings(series, choice, list(Breach))


def breach_findings(
    series: Series, choice: ReaderChoice, breaches: Sequence[Breach]
) -> Iterator[Finding]:
    for breach in breaches:
        if alike := [each for each in choice.judged if each.breach is breach]:
            yield _breach(series, choice.evidence, breach, alike)


def _wrong_replies(series: Series, evidence: Evidence, may_play: bool) -> Finding:
    example, config = None, series.config
    if config.replay:
        game = evidence.transcripts[0]
        example = Transcript(game.board, game.turns[: wrong_turns(game)[0] + 1], game.secret)
    elif may_play:
        example = GameShrinker(series, evidence).shrink()
    write, faults = evidence.reader.write, names_of(evidence.faults)
    (finding,) = diagnosis.findings(evidence.transcripts, config.names, write, example, faults)
    if not example or example.secret is None:
        if not faults and all(game.log.side_by_side for game in evidence.wrong):
            return replace(finding, advice=_MIXES_GAMES)
        if not faults and all(game.log.first_round for game in evidence.wrong):
            return replace(finding, advice=_KEEPS_FIRST_ROUND)
        return finding
    if len(example.turns) > 1 and not finding.faults and finding.advice != diagnosis.REDRAWS_SECRET:
        finding = replace(finding, advice=diagnosis.KEEPS_STATE)
    guesses = [turn.guess for turn in example.turns]
    return replace(finding, narrowing=_replay(series, example.secret, guesses))


def _breach(
    series: Series, evidence: Evidence, breach: Breach, alike: Sequence[JudgedTurn]
) -> Finding:
    example = min(alike, key=lambda each: each.turn.number)
    game, turn, names = example.game, example.turn, series.config.names
    secret = game.log.secret
    earlier = [each for each in game.taken if each.number < turn.number and each.reply]
    is_ruled_out = breach is Breach.FALSE_WIN and not (secret or turn.reply)
    shown = [*earlier, turn] if is_ruled_out or breach in _ABOUT_EARLIER_TURNS else [turn]
    advice = breach.advice
    if (
        advice
        and breach is not Breach.KEEPS_SECRET
        and all(each.game.log.first_round for each in alike)
    ):
        advice = Advice(f"{advice.cause} {_KEEPS_FIRST_ROUND.cause}", _KEEPS_FIRST_ROUND.fix)
    can_replay = turn.crash and secret and game.log.secret_was_chosen
    return Finding(
        kind=breach.kind,
        count=len(alike),
        faults=(),
        input=diagnosis.input_document(secret, turn.guess, evidence.board.symbols),
        expected=None,
        actual=None,
        detail=turn.crash.detail if turn.crash else "",
        shown=Shown(
            turns=tuple(_shown_turn(each, names) for each in shown),
            secret=diagnosis.symbols_of(secret, names) if secret else None,
            reason=_reason(evidence, breach, example),
        ),
        advice=advice,
        narrowing=_replay(series, secret, [t.guess for t in game.played])
        if secret and can_replay
        else {},
    )


def _shown_turn(turn: ReadTurn, names: Sequence[str]) -> ShownTurn:
    if turn.reply:
        return diagnosis.shown_turn(turn.with_reply(turn.reply), names)
    screen = turn.crash.screen if turn.crash else turn.exchange.screen
    return ShownTurn(diagnosis.symbols_of(turn.guess, names), number=turn.number, screen=screen)


def _reason(evidence: Evidence, breach: Breach, example: JudgedTurn) -> str:
    game, turn, names = example.game, example.turn, evidence.config.names
    if breach is Breach.ENDS_EARLY:
        return f"It ended in turn {turn.number}, and a game has {evidence.turn_limit}."
    if breach is Breach.WRONG_KEY:
        key = KeyboardJudge(evidence).wrong_keys(game, turn)[0]
        return f"The key {key.letter} is {_MARKS[key.shown]}, and should be {_MARKS[key.right]}."
    earlier = [each for each in game.played[: turn.number - 1] if each.reply]
    broken = hard_mode_violation(marked_rows(earlier), turn.guess)
    if breach is Breach.TAKES_ILLEGAL_GUESS and broken:
        broken = dataclasses.replace(broken, row=earlier[broken.row].number - 1)
        return f"It breaks hard mode: {broken_rule(broken, names.__getitem__)}."
    return ""


def _replay(series: Series, secret: Code, guesses: Sequence[Code]) -> Pins:
    codes = " ".join(spelled(code, series.config.names) for code in [secret, *guesses])
    seed = series.dealer.seed_of(secret)
    return {"replay": codes} if seed is None else {"replay": codes, "seed": seed}
