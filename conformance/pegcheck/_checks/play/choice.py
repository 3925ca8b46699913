"""Tells the chooser how each way to read a game's replies fits, though its secret may be hidden."""

from collections.abc import Sequence
from dataclasses import replace

from pegcheck._checks.play.evidence import Evidence
from pegcheck._checks.play.games import is_right
from pegcheck._checks.play.log import Exchange, GameLog, is_refusal
from pegcheck._checks.play.setup import Setup
from pegcheck._checks.play.turns import TurnReader
from pegcheck._core.transcript import Reply, Transcript
from pegcheck._judging.transcript_judge import blacks_fit, wrong_turns
from pegcheck._judging.transcript_rules import names_of
from pegcheck._judging.transcript_secrets import LONG_CODE
from pegcheck._learning.chooser import Fit, choose
from pegcheck._learning.fitting import AnsweredPair, is_mostly_right
from pegcheck._learning.outcomes import Ambiguous, Chosen

_GAMES_LISTED_FROM = 8
_MOST_JUDGED = 150
_FEWEST_FIRST_TURNS = 6
_FEWEST_EXACT_AGAIN = 6
_FEWEST_TO_SHOW_CHANGE = 16
_PEGS_OF_A_WHOLE_REPLY = 3
_MOST_TRIED_WITH_FAULTS = 40
_FEWEST_REPLIES_FOR_LONG_CODES = 8


class ReaderChooser:
    def __init__(self, setup: Setup) -> None:
        self._setup, self._config = setup, setup.config
        self._turn_readers: dict[tuple[str, ...], TurnReader] = {}

    def choose(self, logs: Sequence[GameLog], earlier: Evidence | None) -> Evidence | None:
        """The games under the chosen reader, or else the likeliest. None if none finds replies."""
        config = self._config
        taken = [exchange for log in logs for exchange in self._answered(log)]
        read = {each: sum(bool(each.read(e)) for e in taken) for each in self._readers(logs)}
        most = max(read.values(), default=0)
        options = [Evidence(self._setup, logs, each) for each in read if 2 * read[each] >= most]
        options = list(filter(_says_something, options))
        if not options and earlier:
            return Evidence(self._setup, logs, earlier.turn_reader)
        if not options:
            has_broken = any(e.failure for log in logs if log.is_replay for e in log.exchanges)
            return Evidence(self._setup, logs) if has_broken else None
        if config.by_position:
            options = [option for option in options if option.with_marks] or options
        options.sort(key=lambda option: _rank(option, read[option.turn_reader]))
        every = _fits(options)
        fits = [fit for fit in every if not _is_named_either_way(fit, every)]
        outcome = choose(fits, config.by_position)
        if isinstance(outcome, Chosen):
            outcome.value.reading.is_chosen = True
            outcome.value.reading.turn_reader.is_named_either_way = len(fits) < len(every)
            return outcome.value.reading
        rivals = outcome.options if isinstance(outcome, Ambiguous) else ()
        likely = [f for f in rivals if f.faults and f.supports_blame]
        return (likely or [f for f in fits if f.explains_all] or fits)[0].reading

    def _answered(self, log: GameLog) -> list[Exchange]:
        """A game of words may refuse most guesses, and its replies must still stand out."""
        answered = [each for each in log.exchanges if not each.failure]
        if self._setup.vocabulary:
            return [each for each in answered if not is_refusal(each.response, log.opening)]
        return answered

    def _readers(self, logs: Sequence[GameLog]) -> list[TurnReader]:
        """Of the readers that read the games alike, the first that is named, or else the first."""
        # The first games were varied on purpose, and the last may hold what could not be read.
        recent = [*logs[:2], *logs[2:][2 - _GAMES_LISTED_FROM :]]
        seen = [[each.response for each in self._answered(log)] for log in recent]
        exchanges = [exchange for log in recent for exchange in log.exchanges]
        distinct: dict[object, TurnReader] = {}
        readers = self._setup.readers(seen, [log.opening for log in recent])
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
    return any(r.kind.symbol and not r.is_said for r in option.refusals)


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
        bool(option.wrong) and not option.marks_fit_without_repeats,
        len(option.wrong),
    )


def _fits(options: Sequence[Evidence]) -> list[Fit[Evidence]]:
    """Fitting the faults is slow, so it is left out where it cannot change the choice."""
    is_long = options[0].board.length >= LONG_CODE
    if is_long and options[0].replies < _FEWEST_REPLIES_FOR_LONG_CODES:
        return [_fit(option, False) for option in options]
    fits = [_fit(option, option.reader.named) for option in options]
    if any(fit.explains_all for fit in fits):
        # A screen may show a reply twice, as counts and as pegs or marks.
        blacks = [_blacks(fit.reading) for fit in fits if fit.right and fit.named]
        tried = [option for option in options if option.with_marks and _has_right_counts(option)]
        tried += (option for option in options if _blacks(option) in blacks)
    else:
        tried = list(options[: _MOST_TRIED_WITH_FAULTS // (5 if is_long else 1)])
    return [_fit(fit.reading, True) if fit.reading in tried else fit for fit in fits]


def _fit(option: Evidence, with_faults: bool) -> Fit[Evidence]:
    # If only wins have exact marks, it may take two marks for one, and a fault may mimic that.
    has_meaning = option.reader.named or any(0 < n < option.board.length for n in _blacks(option))
    is_fitted = with_faults and has_meaning and option.wrong and not _skips_a_symbol(option)
    faults = names_of(option.faults) if is_fitted else ()
    is_stated = option.config.reply or option.config.result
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
    """Red and white pegs are used both ways round, so neither way to read one text is a swap."""

    def first_replies(option: Evidence, order: int) -> list[object]:
        turns = (turn for game in option.games for turn in game.turns[:1])
        return [(sorted(t.text), (t.reply.black, t.reply.white)[::order]) for t in turns if t.reply]

    swapped = first_replies(fit.reading, -1) if "pegs-swapped" in fit.faults else None
    others = (each.reading for each in fits if each.named and not each.faults)
    return any(first_replies(other, 1) == swapped for other in others)


def _blacks(option: Evidence) -> list[int]:
    return [turn.reply.black if turn.reply else 0 for game in option.games for turn in game.plain]


def _has_right_counts(option: Evidence) -> bool:
    def counts_of(game: Transcript) -> Transcript:
        turns = (replace(t, reply=Reply(t.reply.black, t.reply.white)) for t in game.turns)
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
