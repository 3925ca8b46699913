"""Finds the end of a game that does not announce it in words that pegcheck knows."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pegcheck._checks.play.read_game import SHORTEST_GAME, ReadGame, is_right, wrong_count
from pegcheck._core.transcript import Reply, Turn
from pegcheck._judging.transcript_secrets import fitting

_FEWEST_TURNS = 6  # An error in an earlier turn is not taken for the end of the game.


def cut_at_ends(games: Sequence[ReadGame]) -> list[ReadGame]:
    longest = max(map(_last_reply, games), default=0)
    no_pegs = {
        row.new_words
        for game in games
        for row, following in pairwise(game.rows)
        if row.is_blank and row.new_words and not row.is_refused and not following.is_blank
    }
    return _cut_at_restart(
        [_cut_at_silent_loss(_cut_at_silent_win(game), longest, no_pegs) for game in games]
    )


def with_late_errors_as_refusals(games: list[ReadGame]) -> list[ReadGame]:
    """A server or an object may answer a guess after its last turn with an error of any kind."""
    longest = max((sum(row.reply is not None for row in game.rows) for game in games), default=0)

    def changed(game: ReadGame) -> ReadGame:
        *earlier, last = game.rows
        is_late = _FEWEST_TURNS <= longest == sum(row.reply is not None for row in earlier)
        is_late = is_late or any(row.guess == game.log.secret for row in earlier)
        if not (last.failure and last.exchange.response.refused and is_late):
            return game
        return replace(game, rows=(*earlier, replace(last, failure=None, is_refused=True)))

    return [changed(game) if game.rows else game for game in games]


def _last_reply(game: ReadGame) -> int:
    """How many turns the game had used when it last showed a reply."""
    turns = [row for row in game.rows if not row.is_refused]
    return max((n for n, row in enumerate(turns, 1) if not row.is_blank), default=0)


def _cut_at_silent_loss(game: ReadGame, longest: int, no_pegs: set[frozenset[str]]) -> ReadGame:
    """End a game where its replies stop for good, if no game has gone much further.

    `no_pegs` holds the words, such as "no matches", that stand for a reply in the course of a game.
    """
    if _last_reply(game) < max(longest - 1, SHORTEST_GAME - 1):
        return game
    is_reply = [not row.is_blank or row.new_words in no_pegs for row in game.rows]
    end = len(is_reply) - is_reply[::-1].index(True)
    rest = game.rows[end:]
    if not rest or rest[0].is_last or rest[0].is_refused:
        return game
    return replace(game, rows=(*game.rows[:end], replace(rest[0], reply=None, is_last=True)))


def _cut_at_silent_win(game: ReadGame) -> ReadGame:
    """End a game where it shows no pegs for a guess that may well be its secret.

    That counts as a win only if the earlier replies leave no other secret.
    """
    for index, row in enumerate(game.rows):
        if not row.is_blank or row.is_refused or row.says_win or row.failure:
            continue
        earlier = replace(game, rows=game.rows[:index]).stated
        if earlier.secret not in (None, row.guess) or not is_right(
            replace(earlier, secret=row.guess)
        ):
            continue
        no_pegs = Turn(row.guess, Reply(0, 0))
        if row.reply and is_right(replace(earlier, turns=(*earlier.turns, no_pegs))):
            continue
        is_win = fitting(replace(earlier, secret=None)).count == 1
        last = replace(row, reply=None, says_win=is_win, is_last=True)
        return replace(game, rows=(*game.rows[:index], last))
    return game


def _cut_at_restart(games: list[ReadGame]) -> list[ReadGame]:
    """End the games at a turn where they all say something special and go on with a new secret."""
    if not wrong_count(games):
        return games
    for last in range(SHORTEST_GAME, max(len(game.rows) for game in games)):
        longer = [game for game in games if len(game.rows) > last]
        if not frozenset.intersection(*(game.rows[last - 1].new_words for game in longer)):
            continue
        cut = [
            replace(game, rows=(*game.rows[: last - 1], replace(game.rows[last - 1], is_last=True)))
            if game in longer
            else game
            for game in games
        ]
        rests = (replace(game, rows=game.rows[last : 2 * last - 1]).hidden for game in longer)
        if not wrong_count(cut) and all(map(is_right, rests)):
            return cut
    return games
