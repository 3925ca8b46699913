"""The findings of a series of games: its wrong replies, and each other way that it went wrong."""

import dataclasses
import time
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.entries import JudgedTurn
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.games import ReadGame, transcript_of, with_shown_end
from pegcheck._checks.play.keys import KeyJudge
from pegcheck._checks.play.pools import guess_pool, secret_pool
from pegcheck._checks.play.series import Series
from pegcheck._checks.play.turns import ReadTurn, marked_rows
from pegcheck._core.errors import TargetError
from pegcheck._core.ledger import Wrong
from pegcheck._core.run import Advice, Finding, Pins, Shown, ShownTurn
from pegcheck._core.transcript import Code, Transcript, spelled
from pegcheck._diagnosis import transcripts as diagnosis
from pegcheck._diagnosis.hard_mode import broken_rule
from pegcheck._judging.transcript_judge import wrong_turns
from pegcheck._judging.transcript_rules import RIGHT, names_of
from pegcheck_oracle import hard_mode_violation

_GAMES_TO_SHRINK, _SECONDS_TO_SHRINK = 40, 10.0
_MIXES_GAMES = Advice(
    cause="Only games that were played side by side went wrong, so they share a secret or a state.",
    fix="Keep each game's secret and turns under its own id or session.",
)
_KEEPS_FIRST_ROUND = Advice(
    cause="Only second rounds went wrong, so they keep something of the first.",
    fix="Begin each round with a new secret, its turns and counts at 0, and no key marked.",
)
_ABOUT_EARLIER_TURNS = (
    Breach.TAKES_ILLEGAL_GUESS,
    Breach.REFUSES_LEGAL_GUESS,
    Breach.WRONG_KEY,
    Breach.NAMES_ANOTHER_SECRET,
)


def findings(
    series: Series, evidence: Evidence, judged: Sequence[JudgedTurn], may_play: bool
) -> Iterator[Finding]:
    """With `may_play`, new games may be played to find a smaller example."""
    if count := sum(each.entry == Wrong() for each in judged):
        yield replace(_wrong_replies(series, evidence, may_play), count=count)
    for breach in Breach:
        if alike := [each for each in judged if each.entry is breach]:
            yield _breach(series, evidence, breach, alike)


def _wrong_replies(series: Series, evidence: Evidence, may_play: bool) -> Finding:
    example, config = None, series.config
    if config.replay:
        example = _up_to_first_wrong(evidence.transcripts[0])
    elif may_play:
        example = _Shrinker(series, evidence).shrink()
    write, faults = evidence.reader.write, names_of(evidence.faults)
    (finding,) = diagnosis.findings(evidence.transcripts, config.names, write, example, faults)
    if not example or example.secret is None:
        if not faults and all(game.log.side_by_side for game in evidence.wrong):
            return replace(finding, advice=_MIXES_GAMES)
        if not faults and all(game.log.first_round for game in evidence.wrong):
            return replace(finding, advice=_KEEPS_FIRST_ROUND)
        return finding
    if len(example.turns) > 1 and not faults and finding.advice != diagnosis.REDRAWS_SECRET:
        finding = replace(finding, advice=diagnosis.KEEPS_STATE)
    return replace(finding, narrowing=_replay(series, _codes(example)))


def _breach(
    series: Series, evidence: Evidence, breach: Breach, alike: Sequence[JudgedTurn]
) -> Finding:
    example = min(alike, key=lambda each: each.turn.number)
    game, turn, names = example.game, example.turn, series.config.names
    secret, advice, narrowing = game.log.secret, breach.advice, Pins()
    earlier = [each for each in game.taken if each.number < turn.number and each.reply]
    is_ruled_out = breach is Breach.FALSE_WIN and not (secret or turn.reply)
    shown = [*earlier, turn] if is_ruled_out or breach in _ABOUT_EARLIER_TURNS else [turn]
    if advice and breach is not Breach.KEEPS_SECRET and all(e.game.log.first_round for e in alike):
        advice = Advice(f"{advice.cause} {_KEEPS_FIRST_ROUND.cause}", _KEEPS_FIRST_ROUND.fix)
    if turn.crash and secret and game.log.secret_was_chosen:
        narrowing = _replay(series, [secret, *(each.guess for each in game.played)])
    reason, broken = "", hard_mode_violation(marked_rows(earlier), turn.guess)
    if breach is Breach.ENDS_EARLY:
        reason = f"It ended in turn {turn.number}, and a game has {evidence.turn_limit}."
    elif breach is Breach.WRONG_KEY:
        reason = KeyJudge(evidence).wrong_key(game, turn)
    elif breach is Breach.TAKES_ILLEGAL_GUESS and broken:
        broken = dataclasses.replace(broken, row=earlier[broken.row].number - 1)
        reason = f"It breaks hard mode: {broken_rule(broken, names.__getitem__)}."
    turns = tuple(_shown_turn(each, names) for each in shown)
    return Finding(
        kind=breach.kind,
        count=len(alike),
        faults=(),
        input=diagnosis.input_document(secret, turn.guess, evidence.board.symbols),
        expected=None,
        actual=None,
        detail=turn.crash.detail if turn.crash else "",
        shown=Shown(turns, diagnosis.symbols_of(secret, names) if secret else None, reason),
        advice=advice,
        narrowing=narrowing,
    )


def _shown_turn(turn: ReadTurn, names: Sequence[str]) -> ShownTurn:
    if turn.reply:
        return diagnosis.shown_turn(turn.with_reply(turn.reply), names)
    screen = turn.crash.screen if turn.crash else turn.exchange.screen
    return ShownTurn(diagnosis.symbols_of(turn.guess, names), number=turn.number, screen=screen)


def _codes(game: Transcript) -> list[Code]:
    """The secret, and then the guesses."""
    assert game.secret is not None
    return [game.secret, *(turn.guess for turn in game.turns)]


def _replay(series: Series, codes: Sequence[Code]) -> Pins:
    pins: Pins = {"replay": " ".join(spelled(code, series.config.names) for code in codes)}
    seed = series.dealer.seeds.get(codes[0])
    return pins if seed is None else pins | {"seed": seed}


def _up_to_first_wrong(game: Transcript) -> Transcript | None:
    wrong = wrong_turns(game)
    return dataclasses.replace(game, turns=game.turns[: wrong[0] + 1]) if wrong else None


class _Shrinker:
    """Where the secret can be set, plays new games to find the smallest one that goes wrong."""

    def __init__(self, series: Series, evidence: Evidence) -> None:
        self._dealer, self._stop, self._evidence = series.dealer, series.stop, evidence
        self._secrets, self._guesses = secret_pool(evidence), guess_pool(evidence)
        self._deadline, self._games = time.monotonic() + _SECONDS_TO_SHRINK, 0

    def shrink(self) -> Transcript | None:
        """A game whose last reply is wrong, or None if no new game went wrong."""
        games, smallest = self._evidence.transcripts, None
        known = [g for g in games if g.secret and self._dealer.can_set(g.secret) and wrong_turns(g)]
        starts = [diagnosis.smallest_wrong(known, whole) for whole in (False, True) if known]
        tries: Iterator[list[Code]] = map(_codes, starts)
        try:
            while smaller := next(filter(None, map(self._play, tries)), None):
                smallest, tries = smaller, self._smaller(_codes(smaller))
        except TargetError:
            pass  # The finding stands as it is.
        except KeyboardInterrupt:
            self._stop.request()
        return smallest

    def _smaller(self, codes: list[Code]) -> Iterator[list[Code]]:
        yield from ([*codes[:index], *codes[index + 1 :]] for index in range(1, len(codes) - 1))
        yield from filter(self._may_be_wrong, _simpler(codes))

    def _may_be_wrong(self, codes: Sequence[Code]) -> bool:
        """Whether the game takes these codes, and its fault, if that is known, shows in them."""
        (secret, *guesses), faults = codes, self._evidence.faults
        if secret in guesses[:-1] or len(set(guesses)) < len(guesses):
            return False
        is_secret = self._dealer.can_set(secret) and self._secrets.takes(secret)
        if not (is_secret and all(map(self._guesses.takes, guesses))):
            return False
        pair = secret, guesses[-1], self._evidence.with_marks
        return not faults or any(rule.reply(*pair) != RIGHT.reply(*pair) for rule in faults)

    def _play(self, codes: Sequence[Code]) -> Transcript | None:
        if self._games >= _GAMES_TO_SHRINK or time.monotonic() > self._deadline:
            return None
        self._games += 1
        log, board = self._dealer.play_through(codes[0], codes[1:]), self._evidence.board
        played = with_shown_end(ReadGame(board, log, self._evidence.turn_reader.turns(log))).played
        scored = (turn for turn in played if not (turn.is_last and turn.is_blank))
        return _up_to_first_wrong(transcript_of(board, scored, codes[0]))


def _simpler(codes: Sequence[Code]) -> list[list[Code]]:
    """The codes with their symbols renamed or merged, or with one peg lowered; simplest first."""
    length, pegs = len(codes[0]), [symbol for code in codes for symbol in code]
    used = list(dict.fromkeys(pegs))
    options = [[used.index(symbol) for symbol in pegs]]
    for old in used:
        options += ([new if s == old else s for s in pegs] for new in range(old))
    for place, old in enumerate(pegs):
        options += ([*pegs[:place], new, *pegs[place + 1 :]] for new in used if new < old)
    distinct = {tuple(option) for option in options}
    simpler = (each for each in distinct if diagnosis.size(each) < diagnosis.size(tuple(pegs)))
    starts = range(0, len(pegs), length)
    return [[each[n : n + length] for n in starts] for each in sorted(simpler, key=diagnosis.size)]
