"""Decides which rows of pegs or marks may be replies, and what they may mean."""

import re
from collections.abc import Iterator, Sequence
from math import gcd

from pegcheck._learning.notations import is_named
from pegcheck._learning.reader import Reader, reader_of
from pegcheck._learning.readings import candidate_readings
from pegcheck._learning.text.legend import Legend, go_either_way
from pegcheck._learning.text.pegs import peg_patterns
from pegcheck._learning.text.place import OR_NOTHING, ReplyPlace
from pegcheck._learning.text.samples import Samples, TurnSample
from pegcheck._notation.colors import PLAIN, colors, without_colors
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts, Pegs, Result

_MOST_PLACES = 6
_COLOURS = "colors(@)"

_Spans = dict[TurnSample, tuple[int, int]]


def peg_places(samples: Samples) -> list[ReplyPlace]:
    """Where a row may stand, without the places that find only a part of what another finds."""
    kept: dict[ReplyPlace, _Spans] = {}
    for pattern in peg_patterns(samples):
        place = ReplyPlace.learn(pattern, samples.responses)
        read = {sample: match for sample in samples.turns if (match := place.find(sample.response))}
        spans = {s: _without_blanks(match) for s, match in read.items() if (match[1] or "").strip()}
        if len(spans) < max(2, len(samples.turns) / 5) or len(set(_values(place, samples))) < 2:
            continue
        strict = ReplyPlace(place.pattern.removesuffix(OR_NOTHING))
        if strict in kept and len(read) > len(spans):
            del kept[strict]
        if not any(_lie_within(spans, other) for other in kept.values()):
            kept = {other: found for other, found in kept.items() if not _lie_within(found, spans)}
            kept[place] = spans
    most = max(map(len, kept.values()), default=0)
    ranked = sorted(kept, key=lambda place: -len(kept[place]))
    return [place for place in ranked if 2 * len(kept[place]) > most][:_MOST_PLACES]


def _without_blanks(match: re.Match[str]) -> tuple[int, int]:
    start = match.end(1) - len(match[1].lstrip())
    return start, start + len(match[1].strip())


def _lie_within(inner: _Spans, outer: _Spans) -> bool:
    return all(
        sample in outer and outer[sample][0] <= start and end <= outer[sample][1]
        for sample, (start, end) in inner.items()
    )


def peg_readers(
    place: ReplyPlace,
    samples: Samples,
    response: str | None,
    stated: Result | None,
    with_counts: bool,
) -> Iterator[Reader]:
    values = _values(place, samples)
    if stated:  # It speaks of the text or, if it finds no pegs there, of its colours.
        options = [Reading(response, stated), Reading(response or _COLOURS, stated)]
        reading = max(options, key=lambda option: any(map(option.count_pegs, values)))
        yield reader_of(reading, True, place.value, place.pattern, values)
        return
    readings = _readings(values, samples.length, response)
    readings += [] if response else _with_blank_marks(values, samples.length)
    is_sure = place.is_sure(samples.responses)
    readings_to_try = [r for r in readings if with_counts or not isinstance(r.result, Counts)]
    named = [r for r in readings_to_try if _is_named(r, readings, values, samples.legend)]
    # A place in doubt supports no blame, but its pegs still may not pass the other way round.
    swapped = [] if is_sure else [(r.response, r.result.words[::-1]) for r in named]
    for reading in readings_to_try:
        if reading in named or (reading.response, reading.result.words) not in swapped:
            supports_blame = is_sure and reading in named
            yield reader_of(reading, supports_blame, place.value, place.pattern, values)


def _values(place: ReplyPlace, samples: Samples) -> list[str]:
    return [value for value in map(place.value, samples.responses) if value is not None]


def _is_named(
    reading: Reading, others: Sequence[Reading], values: Sequence[str], legend: Legend
) -> bool:
    """Whether the legend or a notation says what the pegs mean, or which two are the pegs."""
    result = reading.result
    alike = (other.result for other in others if other.response == reading.response)
    rest = {word for other in alike for word in other.words} - set(result.words[:2])
    agrees = None if isinstance(result, Counts) else legend.agrees([*result.words[:2], *rest])
    if not isinstance(result, Pegs):  # A legend seldom says whether its pegs follow the positions.
        return agrees is not False and is_named(reading, values)
    if agrees is not None:
        return agrees
    rest = {word for word in rest if word.isalpha() and len(word) > 1 and word != PLAIN}
    if any(go_either_way(peg, word) for peg in result.words for word in rest):
        return False  # In red, white and black, any of them may be the empty hole.
    are_colours = reading.response == _COLOURS and set(result.words) == {"black", "white"}
    return is_named(reading, values) or (not rest and (are_colours or go_either_way(*result.words)))


def _readings(values: Sequence[str], length: int, response: str | None) -> list[Reading]:
    """The readings of the text, and of its colours unless its pegs are words."""
    if response:
        return _whole_readings(values, length, response)
    plain = list(map(without_colors, values))
    readings = _whole_readings(plain, length, None)
    # Where single characters will do, a "word" is a whole row of them.
    by_character = [found for found in readings if max(map(len, found.result.words)) == 1]
    if plain == values or (readings and not by_character):
        return by_character or readings
    # A bar counts as a peg only if it is asked for, since it more often parts a table's cells.
    colours = "colors(@, '|')" if set("".join(plain)) <= set(" |") else _COLOURS
    widths = {len(colors(value)) for value in values} - {0}
    if len(widths) == 1 and (width := widths.pop()) > length and width % length == 0:
        colours = f"{_COLOURS}[::{width // length}]"  # Two blocks side by side make a square.
    return [*by_character, *_whole_readings(values, length, colours)]


def _with_blank_marks(values: Sequence[str], length: int) -> list[Reading]:
    """Marks in columns, where a blank stands for absent. Pegs would leave no holes."""
    rows = [[c.start() for c in re.finditer(r"\S", without_colors(value))] for value in values]
    columns = sorted({column for row in rows for column in row})
    if all(row == columns[: len(row)] for row in rows):
        return []
    first, step = columns[0], gcd(*(column - columns[0] for column in columns))
    end = first + step * length
    if columns[-1] >= end:
        return []
    cells = f"find_all(join('', [@, '{' ' * end}']), '.')[{first}:{end}:{step}]"
    readings = candidate_readings(values, length, response=cells)
    return [r for r in readings if r.response == cells and r.result.words[2:] == (" ",)]


def _whole_readings(values: Sequence[str], length: int, response: str | None) -> list[Reading]:
    """The readings that account for all of nearly every value."""
    values, kept = list(dict.fromkeys(values)), []
    for reading in candidate_readings(values, length, response=response):
        if reading.response == response and " " not in reading.result.words:
            read = [reply for value in values if (reply := reading.read(value, strict=True))]
            whole = [reply for reply in read if len(reply.marks) in (0, length)]
            if len(whole) >= 0.75 * len(values) and any(any(reply[:2]) for reply in whole):
                kept.append(reading)
    return kept
