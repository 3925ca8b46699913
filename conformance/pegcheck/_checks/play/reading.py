"""Reads logs as games: which guesses were refused, and where each game ended."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pegcheck._checks.play.endings import with_hidden_ends, with_shown_end
from pegcheck._checks.play.log import GameLog
from pegcheck._checks.play.read_game import ReadGame, is_right, with_turns, wrong_count
from pegcheck._checks.play.refusals import (
    AGAINST_HARD_MODE,
    TRIED_BEFORE,
    GuessKind,
    Refusal,
    WithSymbol,
    refusals,
    special_kinds,
)
from pegcheck._checks.play.turns import TurnReader
from pegcheck._checks.play.vocabulary import Vocabulary
from pegcheck._config.play import PlayConfig
from pegcheck._core.transcript import Reply


@dataclass(frozen=True)
class ReadGames:
    refusals: list[Refusal]
    games: list[ReadGame]
    # It would refuse their secrets as guesses, so they cannot be won, and may go wrong by design.
    outside: list[ReadGame]


def read_games(
    reader: TurnReader, logs: Sequence[GameLog], config: PlayConfig, vocabulary: Vocabulary | None
) -> ReadGames:
    reader.learn_usual_words(logs)
    unmarked = [ReadGame(config.board, log, reader.turns(log)) for log in logs]
    games = [with_shown_end(_marked(game, ())) for game in unmarked]
    seen = refusals([game.played for game in games], _kinds(config.names, vocabulary))
    found = [each for each in seen if each.is_said or _explains_wrong_games(each, games)]
    if found:
        games = [with_shown_end(_marked(game, found)) for game in unmarked]
    kinds = [r.kind for r in found if r.is_proven and r.kind in special_kinds(config.names)]
    outside = [game for game in games if any(_was_set_to(kind, game.log) for kind in kinds)]
    return ReadGames(found, with_hidden_ends([g for g in games if g not in outside]), outside)


def _kinds(names: Sequence[str], vocabulary: Vocabulary | None) -> list[GuessKind]:
    """A refused guess is put down to the first kind that explains it."""
    if vocabulary:
        return [TRIED_BEFORE, *vocabulary.unlisted_kinds, *special_kinds(names), AGAINST_HARD_MODE]
    symbols = (WithSymbol(f"that hold {name}", symbol) for symbol, name in enumerate(names))
    return [TRIED_BEFORE, *special_kinds(names), AGAINST_HARD_MODE, *symbols]


def _marked(game: ReadGame, known: Sequence[Refusal]) -> ReadGame:
    """The game with its refused guesses marked. "Game over" with an error status is no refusal."""
    refused = {turn for turn in game.turns if turn.is_refused and not turn.says_loss}
    of_kinds = (turn for turn in game.turns if any(each.explains(turn) for each in known))
    return replace(game, refused=refused.union(of_kinds))


def _was_set_to(kind: GuessKind, log: GameLog) -> bool:
    is_set = log.secret_was_chosen and log.seed is None and not log.is_replay
    return is_set and not isinstance(kind, WithSymbol) and kind.holds(log.secret or ())


def _explains_wrong_games(refusal: Refusal, games: Sequence[ReadGame]) -> bool:
    """Whether fewer games are wrong if the guesses were refused than if they were scored."""

    def is_right_if_scored(game: ReadGame) -> bool:
        silent = (turn for turn in game.plain if turn.reply is None and turn in refusal.turns)
        return is_right(with_turns(game.stated, *(t.with_reply(Reply(0, 0)) for t in silent)))

    kept = (game for game in games if not _was_set_to(refusal.kind, game.log))
    wrong = sum(not is_right_if_scored(game) for game in games)
    return wrong_count(_marked(game, [refusal]) for game in kept) < wrong
