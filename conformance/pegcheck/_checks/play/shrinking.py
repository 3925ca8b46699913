"""Where the secret can be set, plays new games to find the smallest one that goes wrong."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegcheck._checks.play.endings import with_shown_end
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.read_game import ReadGame, transcript_of
from pegcheck._checks.play.series import Series
from pegcheck._core.errors import TargetError
from pegcheck._core.transcript import Code, Transcript
from pegcheck._diagnosis.transcripts import size, smallest_wrong
from pegcheck._judging.transcript_judge import wrong_turns
from pegcheck._judging.transcript_rules import RIGHT

MAX_GAMES, _MAX_SECONDS = 40, 10.0


class GameShrinker:
    def __init__(self, series: Series, evidence: Evidence) -> None:
        self._series, self._evidence = series, evidence
        self._secrets, self._guesses = (
            series.planner.secrets(evidence),
            series.planner.guesses(evidence),
        )
        self._deadline = time.monotonic() + _MAX_SECONDS
        self._games = 0

    def shrink(self) -> Transcript | None:
        """A game whose last reply is wrong, or None if no new game went wrong."""
        games, dealer = self._evidence.transcripts, self._series.dealer
        known = [g for g in games if g.secret and dealer.can_set(g.secret) and wrong_turns(g)]
        if not known:
            return None
        smallest = None
        try:
            smallest = self._again(smallest_wrong(known))
            smallest = smallest or self._again(smallest_wrong(known, whole=True))
            while smallest and (smaller := next(filter(None, self._smaller(smallest)), None)):
                smallest = smaller
        except TargetError:
            pass  # The finding stands as it is.
        except KeyboardInterrupt:
            self._series.stop.request()
        return smallest

    def _again(self, game: Transcript) -> Transcript | None:
        assert game.secret is not None
        return self._wrong(game.secret, [turn.guess for turn in game.turns])

    def _smaller(self, game: Transcript) -> Iterator[Transcript | None]:
        assert game.secret is not None
        guesses = [turn.guess for turn in game.turns]
        for index in range(len(guesses) - 1):
            yield self._wrong(game.secret, [*guesses[:index], *guesses[index + 1 :]])
        for secret, *simpler in _simpler([game.secret, *guesses]):
            if self._may_be_wrong(secret, simpler):
                yield self._wrong(secret, simpler)

    def _may_be_wrong(self, secret: Code, guesses: Sequence[Code]) -> bool:
        """Whether the game takes these codes, and its fault, if that is known, shows in them."""
        faults = self._evidence.faults
        if secret in guesses[:-1] or len(set(guesses)) < len(guesses):
            return False
        is_secret = self._series.dealer.can_set(secret) and self._secrets.takes(secret)
        if not (is_secret and all(map(self._guesses.takes, guesses))):
            return False
        pair = secret, guesses[-1], self._evidence.with_marks
        return not faults or any(rule.reply(*pair) != RIGHT.reply(*pair) for rule in faults)

    def _wrong(self, secret: Code, guesses: Sequence[Code]) -> Transcript | None:
        """A new game with these codes, up to its first wrong reply."""
        if self._games >= MAX_GAMES or time.monotonic() > self._deadline:
            return None
        log = self._series.dealer.play_through(secret, guesses)
        board, reader = self._evidence.board, self._evidence.turn_reader
        played = with_shown_end(ReadGame(board, log, reader.turns(log))).played
        game = transcript_of(board, (t for t in played if not (t.is_last and t.is_blank)), secret)
        self._games += 1
        wrong = wrong_turns(game)
        return replace(game, turns=game.turns[: wrong[0] + 1]) if wrong else None


def _simpler(codes: Sequence[Code]) -> list[list[Code]]:
    """The codes with their symbols renamed or merged, or with one peg lowered; simplest first."""
    length, pegs = len(codes[0]), [symbol for code in codes for symbol in code]
    used = list(dict.fromkeys(pegs))
    options = [[used.index(symbol) for symbol in pegs]]
    for old in used:
        options += (
            [new if s == old else s for s in pegs] for new in {*used, *range(old)} if new < old
        )
    for place, old in enumerate(pegs):
        options += ([*pegs[:place], new, *pegs[place + 1 :]] for new in used if new < old)
    sizes = sorted({size(None, tuple(option)) for option in options})
    return [
        [option[start : start + length] for start in range(0, len(option), length)]
        for *measures, option in sizes
        if (*measures, option) < size(None, tuple(pegs))
    ]
