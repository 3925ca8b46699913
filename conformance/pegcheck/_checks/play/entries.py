"""Ends every turn as right, wrong, excused or unknown. The excuses are those of the manual.

`summary` then counts these entries in the ledger.
"""

import shlex
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pegcheck._checks.play.breaches import Breach
from pegcheck._checks.play.ends import EndJudge, is_turn_after_loss
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.games import Ending, ReadGame, is_right
from pegcheck._checks.play.keys import KeyJudge
from pegcheck._checks.play.log import screen
from pegcheck._checks.play.refusals import Refusal
from pegcheck._checks.play.second_rounds import keeps_secret
from pegcheck._checks.play.turns import ReadTurn, as_read, pin_advice
from pegcheck._checks.play.wins import WinJudge
from pegcheck._core.ledger import Entry, Excuse, Excused, Right, Unknown, Wrong
from pegcheck._core.transcript import Code, Transcript, spelled
from pegcheck._judging.transcript_judge import wrong_turns
from pegcheck._judging.transcript_secrets import Secrets

_OUTSIDE = Excused(Excuse.OUTSIDE_PROFILE, "the secret was set to a code that it never scores")
_AFTER_THE_END = Excused(Excuse.GAME_OVER, "the guess followed a win or the last turn")
_NOT_A_WORD = Excused(Excuse.REFUSED, "it refuses some words, and the same ones in every game")
_IN_A_WRONG_GAME = Unknown("Some turns could not be judged, since other replies are wrong.")


@dataclass(frozen=True)
class JudgedTurn:
    game: ReadGame
    turn: ReadTurn
    entry: Entry | Breach  # A breach is wrong, but not by its reply.


def judge_turns(evidence: Evidence) -> list[JudgedTurn]:
    """One for each turn. A game's transcript is the replies of its turns, and its secret."""
    judge = _TurnJudge(evidence)
    judged = [JudgedTurn(game, turn, _OUTSIDE) for game in evidence.outside for turn in game.turns]
    for game, transcript in zip(evidence.games, evidence.transcripts, strict=True):
        replies = dict(_judge_replies(transcript))
        for turn in game.turns:
            entry = judge.entry(game, turn, replies.get(turn.number))
            judged.append(JudgedTurn(game, turn, entry))
    return judged


def _judge_replies(transcript: Transcript) -> Iterator[tuple[int | None, Entry]]:
    """With a known secret, a reply is wrong if the oracle gives another. With a hidden one, it is
    wrong if no secret gives both it and the right replies before it.
    """
    if transcript.secret or is_right(transcript):
        wrong = wrong_turns(transcript) if transcript.secret else ()
        for index, turn in enumerate(transcript.turns):
            yield turn.number, Wrong() if index in wrong else Right()
        return
    secrets = Secrets.of(transcript.board)
    for turn in transcript.turns:
        left = secrets.after(turn)
        secrets = left or secrets
        yield turn.number, Right() if left else Wrong()


class _TurnJudge:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence, self._names = evidence, evidence.config.names
        self._wins, self._ends = WinJudge(evidence), EndJudge(evidence)
        self._keys = KeyJudge(evidence)
        self._unknown: dict[object, Unknown] = {}

    def entry(self, game: ReadGame, turn: ReadTurn, reply: Entry | None) -> Entry | Breach:
        """`reply` is the entry of its reply, if it has one that is judged."""
        if turn not in game.played:
            return Breach.ENDS_LATE if is_turn_after_loss(game, turn) else _AFTER_THE_END
        if isinstance(reply, Wrong):
            return reply
        if turn.crash:
            return self._once("crash", self._crash(game, turn))
        if turn in game.refused:
            return self._refused(game, turn)
        if game in self._evidence.disputed:
            return self._once("disputed", self._disputed(game))
        if self._evidence.config.hard_mode and turn.breaks_hard_mode and reply:
            return Breach.TAKES_ILLEGAL_GUESS
        found = self._last(game, turn, bool(reply)) if turn is game.last else reply
        if found == Right():
            found = self._ends.extra_turn(game, turn) or found
        if self._evidence.wrong and not isinstance(found, Right | Excused):
            return _IN_A_WRONG_GAME  # A fault of scoring may be why it ended there.
        unread = (each for each in self._evidence.unread if each in game.taken)
        if isinstance(found, Breach) and (first := next(unread, None)):
            # That guess may have answered another question, and the rest be out of step.
            return self._once("unread", self._unread(first))
        if (
            found == Right()
            and turn is game.played[-1]
            and keeps_secret(game, self._evidence.games)
        ):
            return Breach.KEEPS_SECRET
        if found == Right() and self._keys.wrong_key(game, turn):
            return Breach.WRONG_KEY
        return self._once(game.ending, found) if found else self._once("unread", self._unread(turn))

    def _last(self, game: ReadGame, turn: ReadTurn, is_reply_right: bool) -> Entry | Breach:
        if game.ending is Ending.WON:
            return self._wins.entry(game, turn, is_reply_right)
        if self._wins.is_called_a_win(game, turn):
            return Breach.FALSE_WIN
        return self._ends.entry(game, turn, is_reply_right)

    def _once(self, topic: object, found: Entry | Breach) -> Entry | Breach:
        """One example is enough to show what could not be judged."""
        return self._unknown.setdefault(topic, found) if isinstance(found, Unknown) else found

    @cached_property
    def _taken(self) -> set[Code]:
        games = self._evidence.games
        return {turn.guess for game in games for turn in game.taken if not turn.is_blank}

    def _crash(self, game: ReadGame, turn: ReadTurn) -> Entry | Breach:
        assert turn.crash is not None
        symbols = {symbol for guess in self._taken for symbol in guess}
        if not (game.log.is_replay or self._evidence.vocabulary or symbols >= set(turn.guess)):
            return Unknown(
                f"{turn.crash.detail} at the guess {spelled(turn.guess, self._names)}, which has a"
                f" symbol that it never scored; check --alphabet\n{screen(turn.exchange.response)}"
            )
        breach = Breach.TIMEOUT if turn.crash.kind == "timeout" else Breach.CRASH
        return self._ends.late_error(game, turn) or breach

    def _refused(self, game: ReadGame, turn: ReadTurn) -> Entry | Breach:
        if refusal := next((r for r in self._evidence.refusals if r.explains(turn)), None):
            return self._once(refusal.kind, self._of_a_kind(refusal))
        if turn is game.last and (late := self._ends.late_refusal(game)):
            return late
        if turn.guess in self._taken and self._is_legal(game, turn):
            is_by_rule = self._evidence.config.hard_mode and turn.number > 1
            return Breach.REFUSES_LEGAL_GUESS if is_by_rule else Breach.REFUSES_VALID_GUESS
        # More of a screen may be new than the message. A silent refusal must stay silent.
        alike = (w <= turn.new_words if w else not turn.new_words for w in self._words_for_no_word)
        if turn.guess not in self._taken and any(alike):
            return _NOT_A_WORD
        unknown = Unknown(
            f"it refused {spelled(turn.guess, self._names)}, and no kind of guess explains that. If"
            " the guess is valid, that is a bug; if not, check --length, --alphabet and --repeats,"
            f" or list the codes that it takes in --words FILE\n{screen(turn.exchange.response)}"
        )
        return self._once("refused", unknown)

    def _is_legal(self, game: ReadGame, turn: ReadTurn) -> bool:
        """Whether nothing earlier in its game can be why a guess was refused."""
        if self._evidence.vocabulary and not any(each.reply for each in game.taken):
            return False  # This game's word may have another length.
        if turn.number == 1:
            return True
        has_rules = self._evidence.with_marks and not self._evidence.config.hard_mode
        goes_on = any(each.number > turn.number and not each.is_blank for each in game.taken)
        # A refused guess may cost a turn, unless replies come later than there are turns.
        used = sum(each.number < turn.number for each in game.taken)
        latest = max(each.number for g in self._evidence.games for each in g.taken if each.reply)
        most = self._evidence.longest
        is_in_time = goes_on or (used < most and (turn.number <= most or latest > most))
        return is_in_time and not (has_rules or turn.was_tried or turn.breaks_hard_mode)

    @cached_property
    def _words_for_no_word(self) -> set[frozenset[str]]:
        """What a game of words says to a guess that it has refused in another game too.

        In a first turn, no rule about earlier guesses can be why.
        """
        games = self._evidence.games if self._evidence.vocabulary else []
        refused = Counter(g for game in games for g in {t.guess for t in game.refused})
        firsts = (turn for game in games for turn in game.turns[:1] if turn.is_refused)
        return {t.new_words for t in firsts if refused[t.guess] > 1 and t.guess not in self._taken}

    def _of_a_kind(self, refusal: Refusal) -> Entry:
        kind, example, config = refusal.kind, refusal.turns[0], self._evidence.config
        if kind.symbol:
            return Unknown(
                f"it scores no guess that holds {kind.symbol}; check --alphabet,"
                f" which is {config.alphabet}\n{screen(example.exchange.response)}"
            )
        if refusal.is_proven:
            return Excused(Excuse.REFUSED, f"it scores no guesses {kind.phrase}, in any game")
        return Unknown(
            f"it may refuse guesses {kind.phrase}, such as {spelled(example.guess, self._names)},"
            f" but too few were made; play more --games\n{screen(example.exchange.response)}"
        )

    def _disputed(self, game: ReadGame) -> Unknown:
        assert game.log.secret is not None
        source = "where the secret is given and how it is written, and --repeats"
        source = "--reveal" if self._evidence.config.reveal else source
        return Unknown(
            f"the replies do not belong to the secret {spelled(game.log.secret, self._names)}, but"
            f" they all fit another; check {source}\n{as_read(game.taken, self._names)}"
        )

    def _unread(self, turn: ReadTurn) -> Unknown:
        return Unknown(
            f"no reply can be read after {spelled(turn.guess, self._names)}, with"
            f" {shlex.join(self._evidence.reader.flags)}\n{pin_advice(self._evidence.config)}\n"
            f"{screen(turn.exchange.response)}"
        )
