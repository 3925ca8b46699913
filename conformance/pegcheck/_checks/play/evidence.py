"""What the games so far show, under one reader."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from pegcheck._checks.play.games import (
    Ending,
    ReadGame,
    is_right,
    longest,
    shared_words,
    transcript_of,
    with_hidden_ends,
    with_turns,
)
from pegcheck._checks.play.log import GameLog, screen
from pegcheck._checks.play.refusals import find_refusals, guess_kinds, special_kinds
from pegcheck._checks.play.setup import Setup
from pegcheck._checks.play.turns import ReadTurn, TurnReader, marked_rows
from pegcheck._core.ledger import Unknown
from pegcheck._core.transcript import Code, Reply, Transcript, Turn, has_repeats, spelled
from pegcheck._judging import transcript_judge as judge
from pegcheck._judging.transcript_rules import FAULTS, Rule
from pegcheck._learning.reader import NO_REPLIES
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.words import says_mishap
from pegcheck_oracle import feedback

_FEWEST_BLACKS_FOLLOWED = 3

# The same games are judged again after each new one.
_rules_that_fit = lru_cache(maxsize=4096)(judge.rules_that_fit)


class Evidence:
    def __init__(
        self,
        setup: Setup,
        logs: Sequence[GameLog] = (),
        turn_reader: TurnReader | None = None,
        is_chosen: bool = False,
    ) -> None:
        self.setup, self.config, self.vocabulary = setup, setup.config, setup.vocabulary
        self.board, self.logs = setup.config.board, tuple(logs)
        self.turn_reader = turn_reader or TurnReader(NO_REPLIES)
        self.reader = self.turn_reader.reader
        self.is_chosen = is_chosen  # The reader is right, or it supports blame.
        self.exchanges = sum(len(log.exchanges) for log in logs)
        self.turn_reader.learn_usual_words(logs)
        names = self.config.names
        unread = [ReadGame(self.board, log, self.turn_reader.turns(log)) for log in logs]
        self.refusals, games = find_refusals(unread, guess_kinds(names, self.vocabulary))
        self.refused_kinds = [refusal.kind for refusal in self.refusals if refusal.is_proven]
        barred = [kind for kind in self.refused_kinds if kind in special_kinds(names)]
        # It would refuse their secrets as guesses, so they cannot be won, and may well go wrong.
        self.outside = [game for game in games if any(k.was_set_in(game.log) for k in barred)]
        self.games = with_hidden_ends([game for game in games if game not in self.outside])
        self.won = [game for game in self.games if game.ending is Ending.WON]
        self.lost = [game for game in self.games if game.ending is Ending.LOST]
        self.longest = longest(self.games)  # The latest turn with a reply that was no win.

    @cached_property
    def transcripts(self) -> list[Transcript]:
        """The replies of each game that are judged, with the secret if that can be trusted."""
        return list(map(self._transcript, self.games))

    @cached_property
    def wrong(self) -> list[ReadGame]:
        """The games with a reply that is not the rule's."""
        pairs = zip(self.games, self.transcripts, strict=True)
        return [game for game, transcript in pairs if not is_right(transcript)]

    @cached_property
    def disputed(self) -> list[ReadGame]:
        """The games whose replies belong to another secret than was set or revealed."""
        return [game for game in self.games if game.log.secret and not self._trusts(game)]

    @cached_property
    def with_marks(self) -> bool:
        return any(turn.reply.marks for game in self.games for turn in game.hidden.turns)

    @cached_property
    def marks_fit_without_repeats(self) -> bool:
        """A wrong Wordle is nearly always right where no letter repeats. A misread one is not."""
        plain = (
            transcript_of(self.board, (t for t in g.plain if not has_repeats(t.guess)), won)
            for g in self.games
            if not has_repeats((won := g.winning_guess) or ())
        )
        return self.config.by_position and self.with_marks and all(map(is_right, plain))

    @cached_property
    def faults(self) -> tuple[Rule, ...]:
        """The faults that would give every reply so far, and every win."""
        rules = tuple(rule for rule in FAULTS if self.with_marks or rule.changes_counts)
        if self.vocabulary and self.config.names[0] != "0":  # No word is read as a number.
            rules = tuple(rule for rule in rules if not rule.singles_out_zero)
        pairs = zip(self.games, self.transcripts, strict=True)
        for game, transcript in sorted(pairs, key=lambda pair: is_right(pair[1])):
            if game.last and game.last.is_blank and transcript.secret is None:
                transcript = replace(transcript, secret=game.winning_guess)
            rules = tuple(_rules_that_fit((transcript,), rules)) if rules else ()
        return rules if self.logs else ()

    @cached_property
    def replies(self) -> int:
        return sum(len(game.turns) for game in self.transcripts)

    @cached_property
    def has_anagram(self) -> bool:
        """Whether a guess was scored that holds the secret's symbols in another order.

        Not in the last turn, where a false win without words looks like a loss.
        """
        before_last = self.turn_limit - 1 if self.turn_limit else None
        replies = (t.reply for game in self.games for t in game.taken[:before_last] if t.reply)
        return any(each.white and each.black + each.white == self.board.length for each in replies)

    @cached_property
    def times_misplaced(self) -> Counter[int]:
        """How often each symbol has had that mark."""
        rows = (row for game in self.games for row in marked_rows(game.plain))
        return Counter(s for row in rows for s, mark in zip(*row, strict=False) if mark == 1)

    @cached_property
    def secrets(self) -> list[Code]:
        return [secret for game in self.games if (secret := game.secret)]

    @cached_property
    def wins_shown(self) -> int:
        """How many guesses that could be the secret the game took for wins."""
        return sum(g.is_win_shown and g.could_win(g.played[-1]) for g in self.won)

    @property
    def wins_said(self) -> int:
        return sum(game.played[-1].says_win for game in self.won)

    @cached_property
    def may_be_echo(self) -> bool:
        """A reader that counts one symbol in the echo of a guess follows the secret BBBB."""
        guessed = {s for game in self.games for turn in game.plain for s in turn.guess}
        secrets = ((symbol,) * self.board.length for symbol in guessed)
        ways = ((replace(game.hidden, secret=secret) for game in self.games) for secret in secrets)
        return not self.wins_shown and any(all(map(judge.is_right, games)) for games in ways)

    @cached_property
    def turn_limit(self) -> int | None:
        """How many turns a game has, once that is known."""
        if self.config.turns or not self.lost:
            return self.config.turns
        shows_last_reply = any(game.length == len(game.taken) for game in self.lost)
        ends_in_a_turn = any(game.taken[-1:] == (game.last,) for game in self.lost)
        wins = (len(game.taken) for game in self.won if game.played[-1].is_all_black)
        return max([self.longest + (ends_in_a_turn and not shows_last_reply), *wins])

    @cached_property
    def loss_words(self) -> frozenset[str]:
        """The words with which the games that had all their turns were lost."""
        lasts = [game.played[-1] for game in self.lost]
        words = shared_words(last for last in lasts if last.number >= (self.turn_limit or 0))
        return words - {last.named_secret for last in lasts}

    def is_like_a_loss(self, turn: ReadTurn) -> bool:
        return bool(self.loss_words) and self.loss_words <= turn.new_words

    @cached_property
    def shows_the_secret(self) -> bool:
        """Some lost games show it where the last reply would stand, marked as a winning guess."""
        return all(game.played[-1].is_all_black for game in self.lost)

    @cached_property
    def unread(self) -> list[ReadTurn]:
        """Responses that hold no reply, and do not stand for "no pegs" either."""
        pairs = zip(self.games, self.transcripts, strict=True)
        return [
            turn
            for game, transcript in pairs
            for turn in game.plain
            if turn.reply is None and all(each.number != turn.number for each in transcript.turns)
        ]

    def unknown(self, turn: ReadTurn, problem: str) -> Unknown:
        guess = spelled(turn.guess, self.config.names)
        return Unknown(f"the guess {guess} {problem}\n{screen(turn.exchange.response)}")

    def _trusts(self, game: ReadGame) -> bool:
        secret = game.log.secret
        if secret is None:
            return False
        is_proven = game.log.is_replay or game.winning_guess == secret
        if is_proven or is_right(game.stated) or self._blacks_follow:
            return True
        # No other secret fits, and a secret of this kind has won another game.
        won = (g.winning_guess for g in self.games if g.winning_guess == g.log.secret)
        is_like_a_winner = any(code and has_repeats(code) >= has_repeats(secret) for code in won)
        return is_like_a_winner and not is_right(game.hidden)

    @cached_property
    def _blacks_follow(self) -> bool:
        blacks = [
            (turn.reply.black, feedback(game.log.secret, turn.guess).black)
            for game in self.games
            if game.log.secret
            for turn in game.hidden.turns
        ]
        followed = sum(1 for given, _ in blacks if given)
        return followed >= _FEWEST_BLACKS_FOLLOWED and all(a == b for a, b in blacks)

    def _transcript(self, game: ReadGame) -> Transcript:
        """What is sure to be a reply is judged. What only may be one counts if it fits."""
        transcript, last = game.stated if self._trusts(game) else game.hidden, game.last
        no_pegs = Reply.of_marks([0] * self.board.length) if self.with_marks else Reply(0, 0)
        silent = [turn for turn in game.plain if turn.reply is None]
        if silent and self._may_mean_no_pegs(silent):
            transcript = _if_it_fits(transcript, *(turn.with_reply(no_pegs) for turn in silent))
        if not last or last in game.plain or last not in game.taken or last.crash:
            return transcript
        reply = last.reply or last.unsure_reply
        if reply and self._is_sure_reply(game, last, reply):
            return with_turns(transcript, last.with_reply(reply))
        if game.ending is Ending.WON and not (reply and reply.black == self.board.length):
            return transcript
        if reply is None and len(game.taken) <= self.longest and self._may_mean_no_pegs([last]):
            reply = no_pegs
        return _if_it_fits(transcript, last.with_reply(reply)) if reply else transcript

    def _may_mean_no_pegs(self, silent: Sequence[ReadTurn]) -> bool:
        """Not if it speaks of an error, or the game has another way to show no pegs."""
        words = " ".join(word for turn in silent for word in turn.new_words)
        return not (self._shows_no_pegs or says_mishap(words))

    @cached_property
    def _shows_no_pegs(self) -> bool:
        turns = (turn for game in self.games for turn in game.plain if not turn.is_blank)
        return any(turn.reply and not turn.reply.black + turn.reply.white for turn in turns)

    def _is_sure_reply(self, game: ReadGame, last: ReadTurn, reply: Reply) -> bool:
        """A last screen may show an old row, the secret or a score where the reply stood."""
        is_text = isinstance(last.exchange.response.value, ScreenText)
        if last.exchange.response.refused and self.reader.named and not is_text:
            return reply.black < self.board.length and all(reply != t.reply for t in game.taken)
        if last.is_blank or last.is_stale or last.is_all_black:
            return False
        may_be_secret = is_text and not self.with_marks and not any(map(str.isdigit, last.text))
        is_plain = game.ending is Ending.WON or not may_be_secret
        return (self.reader.named and is_plain) or (game in self.lost and self._last_pegs_follow)

    @cached_property
    def _last_pegs_follow(self) -> bool:
        """Whether the blacks are right in each lost game's last turn, as a secret's are not."""
        lost = [game for game in self.lost if game.played[-1].reply]
        games = (transcript_of(self.board, g.taken, g.log.secret) for g in lost)
        return len(lost) > 1 and all(map(judge.blacks_fit, games))


def _if_it_fits(transcript: Transcript, *turns: Turn) -> Transcript:
    longer = with_turns(transcript, *turns)
    return longer if is_right(longer) else transcript
