"""Lists the ways to read a game's text as replies. The answers decide among them later."""

import re
from collections.abc import Sequence
from dataclasses import replace

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Code
from pegcheck._learning.notations import is_named
from pegcheck._learning.reader import Reader
from pegcheck._learning.readings import candidate_readings
from pegcheck._learning.text.count_readers import count_readers, full_example
from pegcheck._learning.text.legend import go_either_way, legend_agrees, legend_roles
from pegcheck._learning.text.pegs import ECHO, peg_patterns
from pegcheck._learning.text.reader import CountsReader, PegsReader, Place, compiled
from pegcheck._learning.text.samples import is_sure, learn_place, responses_of, samples_of
from pegcheck._learning.text.sentences import SentenceReader, counts_sentences, sentence_readers
from pegcheck._learning.text.tokens import OR_NOTHING, Sample, page_of
from pegcheck._notation.colors import without_colors
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Marks, Pegs, Result, parse_result

_MOST_PLACES = 6
_COLOURS = "colors(@)"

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
    samples = samples_of(seen)
    readers: list[Reader] = []
    if reply is not None:
        if counts_sentences(reply):
            return [SentenceReader(reply, named=True)]
        places = [learn_place(reply, samples)]
        if places[0].has_counts:
            return [CountsReader(places[0], True, full_example(places[0], samples))]
    else:
        if result is None and response is None:
            sentences = sentence_readers(samples, length, names)
            # The number in a sentence about one peg is its symbol or its position, and no count.
            for counts in count_readers(samples, openings, length):
                is_of_a_peg = bool(sentences) and _matches_twice(counts.place, samples)
                readers.append(replace(counts, named=False) if is_of_a_peg else counts)
            readers += sentences
        is_settled = any(reader.named and _reads_most(reader, samples) for reader in readers)
        patterns = [] if is_settled else peg_patterns(samples, length)
        places = _distinct([learn_place(pattern, samples) for pattern in patterns], samples)
    legend = "\n".join(page_of(page).text for page in [*openings[:1], *responses_of(samples[:1])])
    for place in places:
        values = [value for value in map(place.value, responses_of(samples)) if value is not None]
        if result is not None:
            reading = _stated(values, parse_result(result), response)
            readers.append(PegsReader(place, reading, True, tuple(values)))
            continue
        readings = _readings(values, length, _COLOURS if place.pattern == ECHO else response)
        if reply is None:
            kinds = Marks if place.pattern == ECHO else (Marks, Pegs)
            readings = [reading for reading in readings if isinstance(reading.result, kinds)]
        pegs = {word for found in readings if not found.response for word in found.result.words}
        roles, sure = legend_roles(legend, pegs), is_sure(place, samples)
        for reading in readings:
            agrees = None if reading.response else legend_agrees(reading.result, roles)
            named = _is_usual(reading, readings, values) if agrees is None else agrees
            readers.append(PegsReader(place, reading, named and sure, tuple(values)))
    return sorted(readers, key=lambda reader: not reader.named)


def _reads_most(reader: Reader, samples: Sequence[Sample]) -> bool:
    """Whether it finds two numbers in most turns. One number beside a word may count the turns."""
    texts = [found[1] for found in map(reader.read, responses_of(samples)) if found]
    return 2 * sum(len(re.findall(r"\d+", text)) > 1 for text in texts) > len(samples)


def _matches_twice(place: Place, samples: Sequence[Sample]) -> bool:
    found = (compiled(place.pattern, s.response.typed).finditer(s.page.text) for s in samples)
    return any(sum(bool(match[0]) for match in matches) > 1 for matches in found)


def _is_usual(reading: Reading, others: Sequence[Reading], values: Sequence[str]) -> bool:
    """Whether a notation says what the pegs mean, or at least which two are the pegs."""
    if not isinstance(reading.result, Pegs):
        return is_named(reading, values)
    pegs = set(reading.result.words)
    words = {
        word
        for other in others
        if other.response == reading.response
        for word in other.result.words
    }
    rest = {word for word in words - pegs if word.isalpha() and len(word) > 1 and word != "plain"}
    if any(go_either_way(peg, word) for peg in pegs for word in rest):
        return False  # In red, white and black, any of them may be the empty hole.
    are_colours = reading.response == _COLOURS and pegs == {"black", "white"}
    return is_named(reading, values) or (not rest and (are_colours or go_either_way(*pegs)))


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
    # A bar counts as a peg only if it is asked for, since it more often parts a table's cells.
    colours = "colors(@, '|')" if set("".join(plain)) <= set(" |") else _COLOURS
    return [*by_character, *_whole_readings(values, length, colours)]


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
