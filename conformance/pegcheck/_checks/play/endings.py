"""Where and how each game ended. Many say so in no words that pegcheck knows."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from pegcheck._checks.play.read_game import (
    SHORTEST_GAME,
    Ending,
    ReadGame,
    common_words,
    is_right,
    longest,
    transcript_of,
    wrong_count,
)
from pegcheck._checks.play.turns import ReadTurn
from pegcheck._core.transcript import Reply
from pegcheck._notation.screen_text import ScreenText


def with_shown_end(game: ReadGame) -> ReadGame:
    """End a game at the first turn that says or shows that it is over."""
    for turn, following in zip(game.turns, [*game.turns[1:], None], strict=False):
        if turn.crash:
            return game.ended(Ending.BROKE, turn)
        stops = following and following.is_blank and (following.is_refused or following.says_loss)
        if turn.says_win or (turn.mentions_win and stops):
            return game.ended(Ending.WON, turn)
        if turn.is_all_black and (game.could_win(turn) or not turn.says_loss):
            return game.ended(Ending.WON, turn)
        if turn.is_last:
            return game.ended(Ending.NONE if turn in game.refused else Ending.LOST, turn)
    return game


def with_hidden_ends(games: Sequence[ReadGame]) -> list[ReadGame]:
    """Correct the ends by what the games have in common."""
    most = longest(games)
    wins = [g.last for g in games if g.last and g.last.mentions_win and g.could_win(g.last)]
    games = [_with_quiet_win(_with_win_by_words(game, wins, most), most) for game in games]
    no_pegs = {
        turn.new_words
        for game in games
        for turn, following in pairwise(game.taken)
        if turn.is_blank and turn.new_words and not following.is_blank
    }
    return _with_restarts([_with_quiet_loss(game, most, no_pegs) for game in games])


def _with_win_by_words(game: ReadGame, wins: Sequence[ReadTurn], most: int) -> ReadGame:
    """Words of praise are a win if they are those of the true wins. "The computer won" is none."""
    words = common_words(wins)
    for turn in game.taken:
        if turn is not game.last and turn.mentions_win and words and words <= turn.new_words:
            return game.ended(Ending.WON, turn)
    last = game.last
    if last and last.mentions_win and last.number >= most and not game.could_win(last):
        is_like_a_win = last.is_all_black or any(last.new_words == win.new_words for win in wins)
        return game if is_like_a_win else game.ended(Ending.LOST, last)
    return game


def _with_quiet_win(game: ReadGame, most: int) -> ReadGame:
    """A win may get no reply. The guess could be the secret, and the game is not as before."""
    for used, turn in enumerate(game.taken, 1):
        if not turn.is_blank or turn.crash or turn.says_win or not game.could_win(turn):
            continue
        later = game.taken[used:]
        stops = turn.is_over or (bool(later) and all(each.is_blank for each in later))
        if later and not (stops or turn.new_words):
            continue
        onward = transcript_of(game.board, game.taken)
        onward = replace(onward, turns=(*onward.turns, turn.with_reply(Reply(0, 0))))
        # In the last turn, a game that is lost may leave out the reply too.
        is_unlike_a_loss = used <= most or not (turn.says_loss or stops or turn is game.last)
        is_likely = (stops and used < most) or (is_unlike_a_loss and not is_right(onward))
        is_asked_for = isinstance(turn.exchange.response.value, ScreenText) and used == most + 1
        if game.log.secret or is_likely or (is_asked_for and turn.guess == game.secret):
            return game.ended(Ending.WON, turn)
    return game


def _with_quiet_loss(game: ReadGame, most: int, no_pegs: set[frozenset[str]]) -> ReadGame:
    """End a game where its replies stop for good, if no game has had a reply in so late a turn.

    `no_pegs` holds the words, such as "no matches", that stand for a reply in the course of a game.
    """
    if game.ending is Ending.WON or most < SHORTEST_GAME - 1:
        return game
    answered = [t.number for t in game.taken if not t.is_blank or t.new_words in no_pegs]
    rest = game.played[max(answered, default=0) :]
    if game.length >= most and len(rest) > 1 and all(turn in game.refused for turn in rest):
        return game.ended(Ending.LOST, rest[0])
    late = [turn for turn in rest if turn.number > most and turn not in game.refused]
    is_over = late and not late[0].crash and (late[1:] or late[0].new_words)
    return game.ended(Ending.LOST, late[0]) if is_over else game


def _with_restarts(games: list[ReadGame]) -> list[ReadGame]:
    """End the games at a turn where they all say something special and go on with a new secret."""
    if not wrong_count(games):
        return games
    for last in range(SHORTEST_GAME, max(len(game.taken) for game in games)):
        longer = [game for game in games if len(game.taken) > last]
        if not common_words(game.taken[last - 1] for game in longer):
            continue
        cut = [g.ended(Ending.LOST, g.taken[last - 1]) if g in longer else g for g in games]
        rests = (transcript_of(game.board, game.taken[last : 2 * last - 1]) for game in longer)
        if not wrong_count(cut) and all(map(is_right, rests)):
            return cut
    return games


def announced_turns(games: Sequence[ReadGame]) -> int | None:
    """The number of turns that a countdown, such as "4 turns left", promises."""
    totals = [
        {int(n) + used for n in re.findall(r"\b\d{1,2}\b", turn.exchange.response.text)}
        for game in games
        for used, turn in enumerate(game.plain, 1)
        if turn.reply and not turn.is_all_black and not any(t in game.refused for t in game.played)
    ]
    return min(set.intersection(*totals), default=None) if len(totals) >= SHORTEST_GAME else None


def ignored_wins(games: Sequence[ReadGame]) -> list[ReadGame]:
    """The games that went on with their secret after all black, if that is the habit."""
    most = longest(games)
    early = [game for game in games if game.winning_guess and len(game.taken) < most]
    ignored = [game for game in early if _goes_on(game)]
    ordinary = (turn.new_words for game in games for turn in game.plain if turn is not game.last)
    is_announced = common_words(game.played[-1] for game in early).difference(*ordinary)
    # A new secret gives the old one's reply about one time in four.
    return [] if is_announced or 4 * len(ignored) < 3 * len(early) else ignored


def _goes_on(game: ReadGame) -> bool:
    following = game.afterwards[:1]
    replies = transcript_of(game.board, following, game.winning_guess)
    return any(not turn.is_blank for turn in following) and is_right(replies)


def kept_secrets(games: Sequence[ReadGame]) -> list[ReadGame]:
    """The second rounds whose secrets are known, if each had that of its first round."""
    drawn = {game.log: game for game in games if not game.log.secret_was_chosen}
    pairs = ((drawn[g.log.first_round], g) for g in games if g.log.first_round in drawn)
    known = [(first, second) for first, second in pairs if first.secret and second.secret]
    return [second for _, second in known] if all(a.secret == b.secret for a, b in known) else []
