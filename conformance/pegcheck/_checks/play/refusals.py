"""Kinds of guess that a game never scores, whatever its secret is. Only those are refusals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pegcheck._checks.play.codes import Vocabulary
from pegcheck._checks.play.games import ReadGame, is_right, with_shown_end, with_turns, wrong_count
from pegcheck._checks.play.log import GameLog
from pegcheck._checks.play.turns import ReadTurn
from pegcheck._core.transcript import Code, Reply, has_repeats

# By chance, a guess may get no pegs or the previous reply, or its repeats may trip a scorer.
_FEWEST_FOR_NO_CHANCE = 4


@dataclass(frozen=True)
class GuessKind:
    phrase: str  # It follows "guesses".
    # A guess is of a kind by its code, or else by what came before it in its game.
    holds: Callable[[Code], bool] = field(default=lambda code: False, compare=False)
    by_history: Callable[[ReadTurn], bool] = field(default=lambda turn: False, compare=False)
    symbol: str = ""  # A symbol that is refused is no excuse: it shows that --alphabet is wrong.

    def covers(self, turn: ReadTurn) -> bool:
        return self.holds(turn.guess) or self.by_history(turn)

    def was_set_in(self, log: GameLog) -> bool:
        """Whether pegcheck set the game's secret to a code of this kind."""
        is_set = log.secret_was_chosen and log.seed is None and not log.is_replay
        return is_set and not self.symbol and self.holds(log.secret or ())


REPEATS = GuessKind("with repeats", has_repeats)
LEADING_ZERO = GuessKind("with a leading zero", lambda code: code[0] == 0)  # 0 is the first symbol.
TRIED_BEFORE = GuessKind("that were tried before", by_history=lambda turn: turn.was_tried)
AGAINST_HARD_MODE = GuessKind("that break hard mode", by_history=lambda turn: turn.breaks_hard_mode)
UNLISTED = GuessKind("that are no known words")  # `guess_kinds` gives it the game's own words.


def special_kinds(names: Sequence[str]) -> list[GuessKind]:
    """The kinds of code that a right game may well refuse, as a guess or as a secret."""
    return [REPEATS, LEADING_ZERO] if names[0] == "0" else [REPEATS]


def guess_kinds(names: Sequence[str], vocabulary: Vocabulary | None) -> list[GuessKind]:
    """A refused guess is put down to the first of these that explains it."""

    def with_symbol(name: str) -> GuessKind:
        return GuessKind(f"that hold {name}", lambda code: names.index(name) in code, symbol=name)

    kinds = [TRIED_BEFORE, *special_kinds(names), AGAINST_HARD_MODE]
    if not vocabulary:
        kinds += map(with_symbol, names)
    elif not vocabulary.is_closed:
        kinds.insert(1, replace(UNLISTED, holds=lambda code: code not in vocabulary.word_set))
    return kinds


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
        is_plain = self.is_said and not self.kind.symbol and self.kind != REPEATS
        return self.games > 1 and (is_plain or len(self.turns) >= _FEWEST_FOR_NO_CHANCE)


def find_refusals(
    unread: Sequence[ReadGame], kinds: Sequence[GuessKind]
) -> tuple[list[Refusal], list[ReadGame]]:
    """The refusals, and the games with their refused guesses and their shown ends marked."""
    games = [with_shown_end(_marked(game, ())) for game in unread]
    found = [r for r in _unscored_kinds(games, kinds) if r.is_said or _explains_wrong(r, games)]
    return found, [with_shown_end(_marked(game, found)) for game in unread] if found else games


def _marked(game: ReadGame, known: Sequence[Refusal]) -> ReadGame:
    """The game with its refused guesses marked. "Game over" with an error status is no refusal."""
    refused = {turn for turn in game.turns if turn.is_refused and not turn.says_loss}
    of_kinds = (turn for each in known for turn in game.turns if each.explains(turn))
    return replace(game, refused=refused.union(of_kinds))


def _explains_wrong(refusal: Refusal, games: Sequence[ReadGame]) -> bool:
    """Whether fewer games are wrong if the guesses were refused than if they were scored."""

    def is_right_if_scored(game: ReadGame) -> bool:
        silent = (turn for turn in game.plain if turn.reply is None and turn in refusal.turns)
        return is_right(with_turns(game.stated, *(t.with_reply(Reply(0, 0)) for t in silent)))

    kept = (game for game in games if not refusal.kind.was_set_in(game.log))
    wrong = sum(not is_right_if_scored(game) for game in games)
    return wrong_count(_marked(game, [refusal]) for game in kept) < wrong


def _unscored_kinds(read: Sequence[ReadGame], kinds: Sequence[GuessKind]) -> Iterator[Refusal]:
    # The turn that ends a game may lack a reply for that reason alone.
    games = [[t for t in g.played if t.is_refused or t.is_all_black or not t.is_last] for g in read]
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
