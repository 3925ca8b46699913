"""Chooses among the ways to read a game's replies, though its secret may be hidden."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.rows import GameLog, RowReader
from pegcheck._config.play import PlayConfig
from pegcheck._core.observation import Response
from pegcheck._core.transcript import Code, Reply, has_repeats
from pegcheck._judging.transcript_judge import blacks_fit, wrong_turns
from pegcheck._judging.transcript_rules import names_of
from pegcheck._judging.transcript_secrets import LONG_CODE
from pegcheck._learning.chooser import Fit, choose
from pegcheck._learning.outcomes import Chosen
from pegcheck._learning.reader import Reader

ListReaders = Callable[
    [Sequence[Sequence[tuple[Code, Response]]], Sequence[Response]], list[Reader]
]

_GAMES_LISTED_FROM = 8
_MOST_JUDGED = 150
_FEWEST_FIRST_TURNS = 6
_FEWEST_TO_SHOW_CHANGE = 16
_PEGS_OF_A_WHOLE_REPLY = 3
_MOST_TRIED_WITH_FAULTS = 40
_FEWEST_REPLIES_FOR_LONG_CODES = 8


@dataclass(frozen=True)
class Choice:
    best: Evidence  # The reading that explains most, and so the one to play by.
    judged: Evidence | None  # The reading that is right, or that supports blame.
    named: int = 0  # How many readings have words or a standard notation behind them.


class Chooser:
    def __init__(self, list_readers: ListReaders, config: PlayConfig) -> None:
        self._list_readers, self._board, self._names = list_readers, config.board, config.names
        self._is_stated = bool(config.reply or config.result)
        self._row_readers: dict[tuple[str, ...], RowReader] = {}

    def evidence(self, rows: RowReader, logs: Sequence[GameLog]) -> Evidence:
        return Evidence(rows, logs, self._board, self._names)

    def choose(self, logs: Sequence[GameLog]) -> Choice | None:
        """None if no reader finds replies."""
        options = [self.evidence(rows, logs) for rows in self._distinct_readers(logs)]
        most = max((option.responses_read for option in options), default=0)
        options = [o for o in options if 2 * o.responses_read >= most and _says_something(o)]
        if not options:
            return None
        options.sort(key=_rank)
        fits = _fits(options, self._is_stated)
        options.sort(key=lambda option: (not _is_right(option), not fits[id(option)].faults))
        outcome = choose([fits[id(option)] for option in options])
        chosen = outcome.value if isinstance(outcome, Chosen) else None
        judged = next((option for option in options if fits[id(option)] is chosen), None)
        # An unnamed reading may be right by chance, until it wins a game.
        is_proven = judged and (judged.wins_shown if _is_right(judged) else options[0].wrong)
        best = judged if judged and is_proven else options[0]
        return Choice(best, judged, sum(option.reader.named for option in options))

    def _distinct_readers(self, logs: Sequence[GameLog]) -> list[RowReader]:
        """Of the readers that read the games alike, the first that is named, or else the first."""
        # The first games were varied on purpose, and the last may hold what could not be read.
        recent = [*logs[:2], *logs[2:][2 - _GAMES_LISTED_FROM :]]
        seen = [
            [(each.guess, each.response) for each in log.exchanges if not each.failure]
            for log in recent
        ]
        exchanges = [exchange for log in recent for exchange in log.exchanges]
        distinct: dict[object, RowReader] = {}
        readers = self._list_readers(seen, [log.opening for log in recent])
        for reader in sorted(readers, key=lambda reader: not reader.named):
            rows = self._row_readers.get(reader.flags)
            if rows is None or rows.reader.named != reader.named:
                rows = self._row_readers[reader.flags] = RowReader(reader)
            replies = tuple(read and read[0] for read in map(rows.read, exchanges))
            if any(replies) and (reader.named or _may_be_pegs(replies, self._board.length)):
                distinct.setdefault(replies, rows)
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
    # A misreading can look right by taking most replies for refusals.
    skips_symbol = any(r.kind.name == "symbol" and not r.is_said for r in option.refusals)
    return not (option.wrong or option.may_be_echo or skips_symbol)


def _rank(option: Evidence) -> tuple[float, ...]:
    return (
        not _is_right(option),
        len(option.disputed),
        option.may_be_echo,
        not option.wins_shown,
        -option.responses_read,
        not option.reader.named,
        not option.with_marks,
        len(option.wrong),
    )


def _fits(options: Sequence[Evidence], is_stated: bool) -> dict[int, Fit[Evidence]]:
    """Fitting the faults is slow, so it is left out where it cannot change the choice."""
    is_long = options[0].board.length >= LONG_CODE
    if is_long and options[0].replies < _FEWEST_REPLIES_FOR_LONG_CODES:
        return {id(option): _fit(option, False, is_stated) for option in options}
    fits = {id(option): _fit(option, option.reader.named, is_stated) for option in options}
    if any(fit.right or fit.faults for fit in fits.values()):
        tried = [o for o in options if o.with_marks and o.has_right_counts]
    else:
        tried = list(options[: _MOST_TRIED_WITH_FAULTS // (5 if is_long else 1)])
    return fits | {id(option): _fit(option, True, is_stated) for option in tried}


def _fit(option: Evidence, with_faults: bool, is_stated: bool) -> Fit[Evidence]:
    faults = names_of(option.faults) if with_faults and option.wrong else ()
    # This fault has the right counts, but pegs without positions never follow it.
    is_mostly_right = faults == ("right-to-left",) or _is_mostly_right(option)
    is_mostly_right |= _is_right_in_first_turns(option) and not option.with_marks
    is_named = option.reader.named and bool(faults or is_stated or _is_plausible(option))
    return Fit(option, option.with_marks, is_named, _is_right(option), faults, is_mostly_right)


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
    """Whether it is right wherever no symbol repeats, and on most other rows too."""
    plain: list[bool] = []
    others: list[bool] = []
    for game in option.transcripts:
        if game.secret is None:
            return False
        wrong = wrong_turns(game)
        for index, turn in enumerate(game.turns):
            rows = others if has_repeats(game.secret) or has_repeats(turn.guess) else plain
            rows.append(index not in wrong)
    return len(plain) >= 4 and all(plain) and 2 * sum(others) > len(others)
