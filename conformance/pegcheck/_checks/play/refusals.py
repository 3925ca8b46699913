"""Kinds of guess that a game never scores, whatever its secret is. Only those are refusals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pegcheck._checks.play.turns import ReadTurn
from pegcheck._core.transcript import Code, has_repeats

# By chance, a guess may get no pegs or the previous reply, or its repeats may trip a scorer.
_FEWEST_FOR_NO_CHANCE = 4


@dataclass(frozen=True)
class GuessKind:
    phrase: str  # It follows "guesses".

    def holds(self, code: Code) -> bool:
        """Whether a code is of this kind in any turn."""
        return False

    def covers(self, turn: ReadTurn) -> bool:
        return self.holds(turn.guess)


class _Repeats(GuessKind):
    def holds(self, code: Code) -> bool:
        return has_repeats(code)


class _TriedBefore(GuessKind):
    def covers(self, turn: ReadTurn) -> bool:
        return turn.was_tried


class _AgainstHardMode(GuessKind):
    def covers(self, turn: ReadTurn) -> bool:
        return turn.breaks_hard_mode


@dataclass(frozen=True)
class LeadingZero(GuessKind):
    def holds(self, code: Code) -> bool:
        return code[0] == 0  # A board that has the digit 0 has it first.


@dataclass(frozen=True)
class Unlisted(GuessKind):
    words: frozenset[Code] = field(compare=False)

    def holds(self, code: Code) -> bool:
        return code not in self.words


@dataclass(frozen=True)
class WithSymbol(GuessKind):
    """No excuse: it shows that `--alphabet` is wrong."""

    symbol: int

    def holds(self, code: Code) -> bool:
        return self.symbol in code


REPEATS = _Repeats("with repeats")
LEADING_ZERO = LeadingZero("with a leading zero")
TRIED_BEFORE = _TriedBefore("that were tried before")
AGAINST_HARD_MODE = _AgainstHardMode("that break hard mode")


@dataclass(frozen=True)
class Refusal:
    """Every guess of a kind went unscored, and other guesses did not."""

    kind: GuessKind
    turns: tuple[ReadTurn, ...]
    games: int

    def explains(self, turn: ReadTurn) -> bool:
        """Whether a turn is one of its own, or is like them but for ending the game."""
        is_unscored = not (_is_scored(turn) or turn.crash or turn.says_win)
        is_alike = turn.is_last and is_unscored and self.kind.covers(turn)
        return turn in self.turns or (is_alike and (turn.is_refused or not self.is_said))

    @cached_property
    def is_said(self) -> bool:
        return all(turn.is_refused for turn in self.turns)

    @property
    def is_proven(self) -> bool:
        """Whether it happened with several secrets, and too often for chance."""
        is_plain = self.is_said and not isinstance(self.kind, WithSymbol | _Repeats)
        return self.games > 1 and (is_plain or len(self.turns) >= _FEWEST_FOR_NO_CHANCE)


def special_kinds(names: Sequence[str]) -> list[GuessKind]:
    """The kinds of code that a right game may well refuse, as a guess or as a secret."""
    return [REPEATS, LEADING_ZERO] if names[0] == "0" else [REPEATS]


def refusals(games: Sequence[Sequence[ReadTurn]], kinds: Sequence[GuessKind]) -> Iterator[Refusal]:
    """`games` hold the turns that are not yet past the end."""
    # The turn that ends a game may lack a reply for that reason alone.
    games = [[t for t in game if t.is_refused or t.is_all_black or not t.is_last] for game in games]
    left = list(kinds)
    # A guess may be of two kinds, so all are tried again without the guesses of each that is found.
    while refusal := next(filter(None, (_refusal(kind, games) for kind in left)), None):
        yield refusal
        left.remove(refusal.kind)
        if refusal.is_said or refusal.is_proven:
            games = [[turn for turn in game if not refusal.kind.covers(turn)] for game in games]


def _refusal(kind: GuessKind, games: Sequence[Sequence[ReadTurn]]) -> Refusal | None:
    unscored = []
    for game in games:
        for turn in filter(kind.covers, game):
            # At first there is no previous guess to score again, so any reply may come.
            if _is_scored(turn) and (turn.is_all_black or not turn.is_first):
                return None
            unscored.append(turn)
    later = [turn for turn in unscored if not turn.is_first]
    scores_again = later and all(turn.is_stale or turn.reply is None for turn in later)
    if not unscored or not (all(turn.is_blank for turn in unscored) or scores_again):
        return None
    if any(turn.is_refused for turn in unscored) and not all(turn.is_blank for turn in unscored):
        return None
    if not any(_is_scored(turn) and not kind.covers(turn) for game in games for turn in game[1:]):
        return None
    return Refusal(kind, tuple(unscored), sum(any(map(kind.covers, game)) for game in games))


def _is_scored(turn: ReadTurn) -> bool:
    return not (turn.is_blank or turn.is_stale)
