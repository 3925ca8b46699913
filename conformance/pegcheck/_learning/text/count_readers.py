"""Decides which pairs of numbers may be replies, and which number is which."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegcheck._core.observation import Response
from pegcheck._learning.notations import is_named
from pegcheck._learning.text.counts import FIRST, SECOND, CountPair, count_pairs
from pegcheck._learning.text.legend import go_either_way
from pegcheck._learning.text.reader import CountsReader, Place
from pegcheck._learning.text.samples import is_sure, learn_place, responses_of
from pegcheck._learning.text.tokens import OR_NOTHING, Sample
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts
from pegcheck._notation.screen_text import ScreenText
from pegcheck._notation.words import NUMBER_WORDS, is_total, may_be_total, says_part_of

_MOST_READERS = 24


def count_readers(
    samples: Sequence[Sample], openings: Sequence[Response], length: int
) -> list[CountsReader]:
    read: dict[CountsReader, dict[Sample, tuple[int, int]]] = {}
    for pair in count_pairs(samples, length) or _pairs_in_words(samples, length):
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
    return sorted(readers, key=lambda reader: -len(read[reader]))[:_MOST_READERS]


def _pairs_in_words(samples: Sequence[Sample], length: int) -> list[CountPair]:
    """Counts such as "two black", found in a copy of the text that has digits for them."""
    words = f"(?i:{'|'.join(NUMBER_WORDS)})"

    def with_digits(sample: Sample) -> Sample:
        text = re.sub(rf"\b{words}\b", lambda m: _digit(m[0]), sample.page.text)
        return replace(sample, response=replace(sample.response, value=ScreenText.of_text(text)))

    return [
        replace(pair, pattern=pair.pattern.replace(r">\d+)", rf">\d+|\b{words}\b)"))
        for pair in count_pairs(list(map(with_digits, samples)), length)
        if all(pair.labels)
    ]


def _digit(word: str) -> str:
    return str(NUMBER_WORDS.get(word.lower(), word))


def _meanings(pair: CountPair, samples: Sequence[Sample]) -> Iterator[CountsReader]:
    """Which count is which. Names outrank answers, so a pair with clear labels has one meaning."""
    place = learn_place(pair.pattern, samples)
    if _omits_no_pegs(place, samples):
        place = replace(place, pattern=place.pattern + OR_NOTHING)

    def reader(first: str, second: str, named: bool) -> CountsReader:
        pattern = place.pattern.replace(FIRST, f"(?P<{first}>").replace(SECOND, f"(?P<{second}>")
        meant = replace(place, pattern=pattern)
        return CountsReader(meant, named and is_sure(place, samples), full_example(meant, samples))

    first, second = pair.labels
    if says_part_of(f"{first} {second}"):
        yield reader("total", "black", False)
        return
    either = go_either_way(first, second)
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


def full_example(place: Place, samples: Sequence[Sample]) -> Response | None:
    for response in responses_of(samples):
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
