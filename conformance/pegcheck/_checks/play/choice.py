"""Tells the chooser how each way to read a game's replies fits, though its secret may be hidden."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from pegcheck._checks.play.entries import JudgedTurn, judge_turns
from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.log import Exchange, GameLog
from pegcheck._checks.play.read_game import is_right
from pegcheck._checks.play.refusals import WithSymbol
from pegcheck._checks.play.spelling_trial import ListReaders, is_refusal
from pegcheck._checks.play.turns import TurnReader
from pegcheck._checks.play.vocabulary import Vocabulary
from pegcheck._config.play import PlayConfig
from pegcheck._core.transcript import Reply, Transcript
from pegcheck._judging.transcript_judge import blacks_fit, wrong_turns
from pegcheck._judging.transcript_rules import names_of
from pegcheck._judging.transcript_secrets import LONG_CODE
from pegcheck._learning.chooser import Fit, choose
from pegcheck._learning.fitting import AnsweredPair, is_mostly_right
from pegcheck._learning.outcomes import Ambiguous, Chosen
from pegcheck._learning.reader import NO_REPLIES

_GAMES_LISTED_FROM = 8
_MOST_JUDGED = 150
_FEWEST_FIRST_TURNS = 6
_FEWEST_EXACT_AGAIN = 6
_FEWEST_TO_SHOW_CHANGE = 16
_PEGS_OF_A_WHOLE_REPLY = 3
_MOST_TRIED_WITH_FAULTS = 40
_FEWEST_REPLIES_FOR_LONG_CODES = 8


@dataclass(frozen=True)
class ReaderChoice:
    evidence: Evidence  # Under the chosen reader, or else under the likeliest.
    is_chosen: bool  # It is right, or it supports blame.
    is_final: bool = True  # If not, it was chosen on fewer games than it has now read.

    @cached_property
    def judged(self) -> list[JudgedTurn]:
        return judge_turns(self.evidence)


class ReaderChooser:
    def __init__(
        self, list_readers: ListReaders, config: PlayConfig, vocabulary: Vocabulary | None
    ) -> None:
        self._list_readers, self._config, self._vocabulary = list_readers, config, vocabulary
        self._turn_readers: dict[tuple[str, ...], TurnReader] = {}

    def keep(self, choice: ReaderChoice, logs: Sequence[GameLog]) -> ReaderChoice:
        """The same reader, on more games."""
        evidence = self._evidence(choice.evidence.turn_reader, logs)
        return ReaderChoice(evidence, choice.is_chosen, is_final=False)

    def choose(self, logs: Sequence[GameLog], earlier: ReaderChoice | None) -> ReaderChoice | None:
        """None if no reader has found replies."""
        readers = self._distinct_readers(logs)
        taken = [exchange for log in logs for exchange in self._answered(log)]
        read = {reader: sum(bool(reader.read(e)) for e in taken) for reader in readers}
        most = max(read.values(), default=0)
        options = [self._evidence(reader, logs) for reader in read if 2 * read[reader] >= most]
        options = list(filter(_says_something, options))
        if not options and earlier:
            return ReaderChoice(self._evidence(earlier.evidence.turn_reader, logs), False)
        if not options:
            has_broken = any(e.failure for log in logs if log.is_replay for e in log.exchanges)
            unread = self._evidence(TurnReader(NO_REPLIES), logs)
            return ReaderChoice(unread, False) if has_broken else None
        if self._config.by_position:
            options = [option for option in options if option.with_marks] or options
        options.sort(key=lambda option: _rank(option, read[option.turn_reader]))
        fits = _fits(options, is_stated=bool(self._config.reply or self._config.result))
        fits = [fit for fit in fits if not _is_named_either_way(fit, fits)]
        outcome = choose(fits, self._config.by_position)
        if isinstance(outcome, Chosen):
            return ReaderChoice(outcome.value.reading, True)
        rivals = outcome.options if isinstance(outcome, Ambiguous) else ()
        likeliest = [
            *(f for f in rivals if f.has_plain_fault),
            *(f for f in fits if f.explains_all),
        ]
        return ReaderChoice((likeliest or fits)[0].reading, False)

    def _evidence(self, reader: TurnReader, logs: Sequence[GameLog]) -> Evidence:
        return Evidence(reader, logs, self._config, self._vocabulary)

    def _answered(self, log: GameLog) -> list[Exchange]:
        """A game of words may refuse most guesses, and its replies must still stand out."""
        exchanges = (each for each in log.exchanges if not each.failure)
        return [
            e for e in exchanges if not (self._vocabulary and is_refusal(e.response, log.opening))
        ]

    def _distinct_readers(self, logs: Sequence[GameLog]) -> list[TurnReader]:
        """Of the readers that read the games alike, the first that is named, or else the first."""
        # The first games were varied on purpose, and the last may hold what could not be read.
        recent = [*logs[:2], *logs[2:][2 - _GAMES_LISTED_FROM :]]
        seen = [[(each.guess, each.response) for each in self._answered(log)] for log in recent]
        exchanges = [exchange for log in recent for exchange in log.exchanges]
        distinct: dict[object, TurnReader] = {}
        readers = self._list_readers(seen, [log.opening for log in recent])
        for reader in sorted(readers, key=lambda reader: not reader.named):
            known = self._turn_readers.get(reader.flags)
            if known is None or known.reader.named != reader.named:
                known = self._turn_readers[reader.flags] = TurnReader(reader)
            replies = tuple(read and read[0] for read in map(known.read, exchanges))
            if any(replies) and (reader.named or _may_be_pegs(replies, self._config.board.length)):
                distinct.setdefault(replies, known)
            if len(distinct) == _MOST_JUDGED:
                break
        return list(distinct.values())


def _may_be_pegs(replies: Sequence[Reply | None], length: int) -> bool:
    """A quick test that spares judging a reader of turn numbers or of fixed words."""
    totals = [reply.black + reply.white for reply in replies if reply]
    commonest = max(map(replies.count, set(replies) - {None}))
    is_fixed = len(totals) >= _FEWEST_TO_SHOW_CHANGE and commonest > 0.85 * len(totals)
    return not is_fixed and 4 * sum(total > length for total in totals) <= 3 * len(totals)


def _says_something(option: Evidence) -> bool:
    """Without a name, a reader that always reads the same has found some fixed text."""
    replies = {turn.reply for game in option.transcripts for turn in game.turns}
    return len(replies) > (0 if option.reader.named else 1)


def _is_right(option: Evidence) -> bool:
    return not (option.wrong or option.may_be_echo or _skips_a_symbol(option))


def _skips_a_symbol(option: Evidence) -> bool:
    """A misreading can fit the rule or a fault by taking most replies for refusals."""
    return any(isinstance(r.kind, WithSymbol) and not r.is_said for r in option.refusals)


def _rank(option: Evidence, responses_read: int) -> tuple[float, ...]:
    """The likeliest come first."""
    return (
        not _is_right(option),
        len(option.disputed),
        option.may_be_echo,
        not option.wins_shown,
        -responses_read,
        not option.reader.named,
        not option.with_marks,
        len(option.wrong),
    )


def _fits(options: Sequence[Evidence], is_stated: bool) -> list[Fit[Evidence]]:
    """Fitting the faults is slow, so it is left out where it cannot change the choice."""
    is_long = options[0].board.length >= LONG_CODE
    if is_long and options[0].replies < _FEWEST_REPLIES_FOR_LONG_CODES:
        return [_fit(option, False, is_stated) for option in options]
    fits = [_fit(option, option.reader.named, is_stated) for option in options]
    if any(fit.explains_all for fit in fits):
        # A screen may show a reply twice, as counts and as pegs or marks.
        blacks = [_blacks(fit.reading) for fit in fits if fit.right and fit.named]
        tried = [option for option in options if option.with_marks and _has_right_counts(option)]
        tried += (option for option in options if _blacks(option) in blacks)
    else:
        tried = list(options[: _MOST_TRIED_WITH_FAULTS // (5 if is_long else 1)])
    return [_fit(fit.reading, True, is_stated) if fit.reading in tried else fit for fit in fits]


def _fit(option: Evidence, with_faults: bool, is_stated: bool) -> Fit[Evidence]:
    is_fitted = with_faults and option.wrong and not _skips_a_symbol(option)
    faults = names_of(option.faults) if is_fitted else ()
    is_right_at_first = not option.with_marks and _is_right_in_first_turns(option)
    return Fit(
        reading=option,
        has_marks=option.with_marks,
        named=option.reader.named and bool(faults or is_stated or _is_plausible(option)),
        right=_is_right(option),
        faults=faults,
        mostly_right=bool(option.wrong) and (is_right_at_first or _is_mostly_right(option)),
        shows_positions=option.with_marks and _shows_positions(option.transcripts),
    )


def _is_named_either_way(fit: Fit[Evidence], fits: Sequence[Fit[Evidence]]) -> bool:
    """Red and white pegs are used both ways round, so neither way has them swapped."""

    def counts(option: Evidence) -> list[tuple[int, int]]:
        replies = (turn.reply for game in option.games for turn in game.turns[:1])
        return [(reply.black, reply.white) for reply in replies if reply]

    swapped = [pair[::-1] for pair in counts(fit.reading)] if "pegs-swapped" in fit.faults else None
    return any(each.named and not each.faults and counts(each.reading) == swapped for each in fits)


def _blacks(option: Evidence) -> list[int]:
    return [turn.reply.black if turn.reply else 0 for game in option.games for turn in game.plain]


def _has_right_counts(option: Evidence) -> bool:
    def counts_of(game: Transcript) -> Transcript:
        turns = (replace(each, reply=replace(each.reply, marks=None)) for each in game.turns)
        return replace(game, turns=tuple(turns))

    return all(is_right(counts_of(game)) for game in option.transcripts)


def _shows_positions(games: Sequence[Transcript]) -> bool:
    """Whether a symbol is exact in a place every time or never, in each game, as no peg is."""
    again = 0
    for game in games:
        is_exact: dict[tuple[int, int], bool] = {}
        for turn in game.turns:
            for place, mark in zip(enumerate(turn.guess), turn.reply.marks or (), strict=False):
                again += mark == 2 and place in is_exact
                if is_exact.setdefault(place, mark == 2) != (mark == 2):
                    return False
    return again >= _FEWEST_EXACT_AGAIN


def _is_plausible(option: Evidence) -> bool:
    """Whether it reads whole replies. The right words may also stand in an id, in part of a row,
    or after the number of the turn.
    """
    length = option.board.length
    games = [[turn.reply for turn in game.turns] for game in option.transcripts]
    totals = [reply.black + reply.white for replies in games for reply in replies]
    turns = (turn for game in option.transcripts for turn in game.turns)
    turn_numbers = sum(turn.number in (turn.reply.black, turn.reply.white) for turn in turns)
    if 2 * sum(total > length for total in totals) > len(totals):
        return False
    if option.wrong and 3 * turn_numbers > 2 * len(totals):
        return False
    return (
        not option.wrong
        or option.with_marks
        or any(min(length - 1, _PEGS_OF_A_WHOLE_REPLY) <= total <= length for total in totals)
        or (0 < max(totals) <= length and all(len(set(replies)) <= 1 for replies in games))
        or all(blacks_fit(game) for game in option.transcripts)
    )


def _is_right_in_first_turns(option: Evidence) -> bool:
    """Whether varied first replies all follow known secrets. Only later can a state go wrong."""
    firsts = [replace(g.stated, turns=g.stated.turns[:1]) for g in option.games if g.log.secret]
    replies = [turn.reply for game in firsts for turn in game.turns]
    is_varied = len(replies) >= _FEWEST_FIRST_TURNS and len(set(replies)) >= _FEWEST_FIRST_TURNS - 2
    return is_varied and not any(map(wrong_turns, firsts))


def _is_mostly_right(option: Evidence) -> bool:
    """In the games whose secret is known, or was guessed."""
    rows: list[AnsweredPair] = []
    wrong: list[AnsweredPair] = []
    for game, transcript in zip(option.games, option.transcripts, strict=True):
        if secret := transcript.secret or (game.winning_guess if game.is_win_shown else None):
            own = [AnsweredPair(secret, turn.guess, turn.reply) for turn in transcript.turns]
            rows += own
            wrong += (own[index] for index in wrong_turns(replace(transcript, secret=secret)))
    return len(rows) >= _FEWEST_TO_SHOW_CHANGE and is_mostly_right(rows, wrong)
