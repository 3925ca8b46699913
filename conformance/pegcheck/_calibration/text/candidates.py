"""Lists the ways to read a game's text as replies. The answers decide among them later."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegcheck._calibration.notations import is_named
from pegcheck._calibration.readings import candidate_readings
from pegcheck._calibration.text.counts import FIRST, SECOND, CountPair, count_pairs
from pegcheck._calibration.text.legend import legend_agrees, legend_roles
from pegcheck._calibration.text.pegs import ECHO, peg_patterns
from pegcheck._calibration.text.reader import CountsReader, PegsReader, Place, compiled
from pegcheck._calibration.text.tokens import OR_NOTHING, Sample, page_of, shape
from pegcheck._calibration.words import is_total, may_be_total, says_loss, says_refusal, says_win
from pegcheck._core.transcript import Code
from pegcheck._games.base import Reader, Response
from pegcheck._mapping.colors import without_colors
from pegcheck._mapping.reading import Reading
from pegcheck._mapping.result import Counts, Marks, Pegs, Result, parse_result

_MOST_SAMPLES = 60
_MOST_PLACES = 6
_COLOURS = "colors(@)"
PEGS_EITHER_WAY = ({"●", "○"}, {"red", "white"}, {"🔴", "⚪"})

_Spans = dict[Sample, tuple[int, int]]


def text_readers(
    seen: Sequence[Sequence[tuple[Code, Response]]],
    openings: Sequence[Response],
    length: int,
    names: Sequence[str],
    reply: str | None = None,
    result: str | None = None,
    response: str | None = None,
) -> list[Reader]:
    """The readers that the turns of these games allow, the likeliest first.

    `reply`, `result` and `response` are those flags, where the user gave them.
    """
    samples = _samples(seen)
    readers: list[Reader] = []
    if reply is not None:
        places = [_place(reply, samples)]
        if places[0].has_counts:
            return [CountsReader(places[0], True, _example(places[0], samples))]
    else:
        if result is None and response is None:
            readers += _count_readers(samples, openings, length)
        is_settled = any(reader.named for reader in readers)
        patterns = [] if is_settled else peg_patterns(samples, length)
        places = _distinct([_place(pattern, samples) for pattern in patterns], samples)
    legend = "\n".join(page_of(page).text for page in [*openings[:1], *_responses(samples[:1])])
    for place in places:
        values = [value for value in map(place.value, _responses(samples)) if value is not None]
        if result is not None:
            reading = _stated(values, parse_result(result), response)
            readers.append(PegsReader(place, reading, True, tuple(values)))
            continue
        readings = _readings(values, length, _COLOURS if place.pattern == ECHO else response)
        if reply is None:
            kinds = Marks if place.pattern == ECHO else (Marks, Pegs)
            readings = [reading for reading in readings if isinstance(reading.result, kinds)]
        pegs = {word for found in readings if not found.response for word in found.result.words}
        roles, is_sure = legend_roles(legend, pegs), _is_sure(place, samples)
        for reading in readings:
            agrees = None if reading.response else legend_agrees(reading.result, roles)
            named = _is_usual(reading, values) if agrees is None else agrees
            readers.append(PegsReader(place, reading, named and is_sure, tuple(values)))
    return sorted(readers, key=lambda reader: not reader.named)


def _samples(seen: Sequence[Sequence[tuple[Code, Response]]]) -> list[Sample]:
    """The first and the latest turns. A last turn shows more than a reply, and is left out."""
    ordinary: list[Sample] = []
    last: list[Sample] = []
    for game, turns in enumerate(seen):
        # A legend may speak of winning or losing in every turn.
        may_tell_end = bool(turns) and not _tells_end(turns[0][1])
        for turn, response in enumerate(_before_menu([response for _, response in turns])):
            is_last = response.over or (may_tell_end and _tells_end(response))
            if not response.refused:
                (last if is_last else ordinary).append(Sample(response, game, turn))
            if is_last:
                break
    samples = ordinary if len(ordinary) > 2 else [*ordinary, *last]
    if len(samples) > _MOST_SAMPLES:
        samples = samples[: _MOST_SAMPLES // 2] + samples[-_MOST_SAMPLES // 2 :]
    return samples


def _before_menu(responses: Sequence[Response]) -> Sequence[Response]:
    """A game that has gone back to its menu meets every guess with one page, of other words."""
    pages = [
        {shape(line.text, response.typed) for line in page_of(response).lines}
        for response in responses
    ]
    end = len(pages)
    while end and page_of(responses[end - 1]).text == page_of(responses[-1]).text:
        end -= 1
    is_menu = len(pages) - end > 1 and end and pages[-1] not in pages[:end]
    return responses[:end] if is_menu and len(pages[-1] ^ pages[end - 1]) > 2 else responses


def _tells_end(response: Response) -> bool:
    text = page_of(response).text
    return says_win(text) or says_loss(text)


def _responses(samples: Sequence[Sample]) -> list[Response]:
    return [sample.response for sample in samples]


def _place(pattern: str, samples: Sequence[Sample]) -> Place:
    """The place, knowing the lines that come with most replies. A refusal is not among those."""
    compiled(pattern, "")
    turns_by_shape: dict[str, int] = {}
    answered = [sample for sample in samples if _shows_a_reply(pattern, sample)]
    for sample in answered:
        for text in {shape(line.text, sample.response.typed) for line in sample.page.lines}:
            turns_by_shape[text] = turns_by_shape.get(text, 0) + 1
    usual = (
        text
        for text, turns in turns_by_shape.items()
        if turns > 0.9 * len(answered) or (turns > 0.2 * len(answered) and not says_refusal(text))
    )
    return Place(pattern, frozenset(usual))


def _is_usual(reading: Reading, values: Sequence[str]) -> bool:
    is_pegs = isinstance(reading.result, Pegs)
    return is_named(reading, values) or (is_pegs and _go_either_way(*reading.result.words))


def _go_either_way(*words: str) -> bool:
    return {word.lower().removeprefix("bright-") for word in words} in PEGS_EITHER_WAY


def _is_sure(place: Place, samples: Sequence[Sample]) -> bool:
    return not any(map(place.guesses_no_pegs, _responses(samples)))


def _shows_a_reply(pattern: str, sample: Sample) -> bool:
    matches = compiled(pattern, sample.response.typed).finditer(sample.page.text)
    return any((text or "").strip() for match in matches for text in match.groups())


def _distinct(places: Sequence[Place], samples: Sequence[Sample]) -> list[Place]:
    """The places without those that find only a part of what another finds."""
    kept: dict[Place, _Spans] = {}
    for place in places:
        matches = {sample: place.find(sample.response) for sample in samples}
        read = {sample: match for sample, match in matches.items() if match}
        spans = {s: _without_blanks(match) for s, match in read.items() if (match[1] or "").strip()}
        if len(spans) < max(2, len(samples) / 5):
            continue
        strict = Place(place.pattern.removesuffix(OR_NOTHING))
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


def _stated(values: Sequence[str], result: Result, response: str | None) -> Reading:
    """A stated `--result` speaks of the text or, if it finds no pegs there, of its colours."""
    options = [Reading(response, result), Reading(response or _COLOURS, result)]
    finding = (o for o in options if any(any((o.read(value) or ())[:2]) for value in values))
    return next(finding, options[0])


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
    return [*by_character, *_whole_readings(values, length, _COLOURS)]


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


def _count_readers(
    samples: Sequence[Sample], openings: Sequence[Response], length: int
) -> list[CountsReader]:
    read: dict[CountsReader, dict[Sample, tuple[int, int]]] = {}
    for pair in count_pairs(samples, length):
        for reader in _meanings(pair, samples):
            replies = {sample: reader.read(sample.response) for sample in samples}
            counts = {s: (r[0].black, r[0].white) for s, r in replies.items() if r and r[1]}
            if counts and min(white for _, white in counts.values()) >= 0:
                read[reader] = counts
    varied = {reader: counts for reader, counts in read.items() if _varies(counts)}
    # A game may give one reply for ever. A legend does so too, but is there from the start.
    both_vary = {
        reader: counts
        for reader, counts in varied.items()
        if reader.named
        or all(len(set(column)) > 1 for column in zip(*counts.values(), strict=True))
    }
    read = (
        both_vary
        or varied
        or {
            reader: counts
            for reader, counts in read.items()
            if reader.named and not any((reader.read(page) or (0, ""))[1] for page in openings)
        }
    )
    readers = [reader for reader in read if not _reads_less(reader, read)]
    return sorted(readers, key=lambda reader: -len(read[reader]))[: 4 * _MOST_PLACES]


def _meanings(pair: CountPair, samples: Sequence[Sample]) -> Iterator[CountsReader]:
    """Which count is which. Names outrank answers, so a pair with clear labels has one meaning."""
    place = _place(pair.pattern, samples)
    if _omits_no_pegs(place, samples):
        place = replace(place, pattern=place.pattern + OR_NOTHING)

    def reader(first: str, second: str, named: bool) -> CountsReader:
        pattern = place.pattern.replace(FIRST, f"(?P<{first}>").replace(SECOND, f"(?P<{second}>")
        meant = replace(place, pattern=pattern)
        return CountsReader(meant, named and _is_sure(place, samples), _example(meant, samples))

    first, second = pair.labels
    either = _go_either_way(first, second)
    named = [either or _are_named(first, second), either or _are_named(second, first)]
    if named[0] or not named[1]:
        yield reader("black", "white", named[0])
    if named[1] or not named[0]:
        yield reader("white", "black", named[1])
    if not any(named):
        if is_total(second) or may_be_total(second):
            yield reader("black", "total", False)
        if is_total(first) or may_be_total(first):
            yield reader("total", "black", False)


def _omits_no_pegs(place: Place, samples: Sequence[Sample]) -> bool:
    """Whether 0 and 0 is never written, and some ordinary turn shows no counts."""
    matches = {sample: place.find(sample.response) for sample in samples}
    if any(match and set(match.groups()) == {"0"} for match in matches.values()):
        return False
    if 2 * sum(map(bool, matches.values())) <= len(samples):
        return False
    lenient = replace(place, pattern=place.pattern + OR_NOTHING)
    return any(lenient.find(sample.response) for sample, match in matches.items() if not match)


def _are_named(black: str, white: str) -> bool:
    if not black or not white or black == white:
        return False
    # A screen holds other numbers too, so one clear name does not tell what the other count is.
    return is_named(Reading(None, Counts(black, white)), [{black: 1, white: 0, "": 0}])


def _example(place: Place, samples: Sequence[Sample]) -> Response | None:
    for response in _responses(samples):
        match = place.find(response)
        if match and all(re.fullmatch(r"\d+", text or "") for text in match.groupdict().values()):
            return response
    return None


def _varies(counts: dict[Sample, tuple[int, int]]) -> bool:
    """Whether the numbers behave as counts. A large one that never changes is the board's size."""
    blacks, whites = (set(column) for column in zip(*counts.values(), strict=True))
    constant = [column for column in (blacks, whites) if len(column) == 1]
    return len(constant) < 2 and all(max(column) <= 2 for column in constant)


def _reads_less(
    reader: CountsReader, read: dict[CountsReader, dict[Sample, tuple[int, int]]]
) -> bool:
    """Whether another reads more turns and is named, or this one pairs two rows of a history."""
    misses_first_turns = all(sample.turn for sample in read[reader])
    return any(
        read[reader].keys() < counts.keys() and (other.named or misses_first_turns)
        for other, counts in read.items()
    )
