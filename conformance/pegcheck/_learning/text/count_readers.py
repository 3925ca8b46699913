"""Decides which pairs of numbers may be replies, and which number is which."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegcheck._core.observation import Response
from pegcheck._learning.notations import is_named
from pegcheck._learning.text.counts import FIRST, SECOND, CountPair, count_pairs
from pegcheck._learning.text.legend import Legend, go_either_way
from pegcheck._learning.text.reader import CountsReader, ReplyPlace
from pegcheck._learning.text.samples import learn_place, responses_of
from pegcheck._learning.text.tokens import OR_NOTHING, TurnSample
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts
from pegcheck._notation.words import is_total, may_be_total, says_part_of

_MOST_READERS = 24


def count_readers(
    samples: Sequence[TurnSample], openings: Sequence[Response], length: int, legend: Legend
) -> list[CountsReader]:
    read: dict[CountsReader, dict[TurnSample, tuple[int, int]]] = {}
    for pair in count_pairs(samples, length):
        for reader in _meanings(pair, samples, legend):
            replies = {sample: reader.read(sample.response) for sample in samples}
            counts = {s: (r[0].black, r[0].white) for s, r in replies.items() if r and r[1]}
            # A wrong game may show a count below 0, but a total below its part is a misreading.
            is_negative = any(white < 0 for _, white in counts.values())
            if counts and not (is_negative and "(?P<total>" in reader.place.pattern):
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


def _meanings(
    pair: CountPair, samples: Sequence[TurnSample], legend: Legend
) -> Iterator[CountsReader]:
    """Which count is which. One labelled `black` is black, even if the other order fits better."""
    place = learn_place(pair.pattern, samples)
    if _omits_no_pegs(place, samples):
        place = replace(place, pattern=place.pattern + OR_NOTHING)

    is_sure = place.is_sure(responses_of(samples))

    def reader(first: str, second: str, named: bool) -> CountsReader:
        pattern = place.pattern.replace(FIRST, f"(?P<{first}>").replace(SECOND, f"(?P<{second}>")
        meant = replace(place, pattern=pattern)
        return CountsReader(meant, named and is_sure, full_example(meant, samples))

    first, second = pair.labels
    if says_part_of(f"{first} {second}"):
        yield reader("total", "black", False)
        return
    either = go_either_way(first, second)
    orders = (pair.labels, pair.labels[::-1])
    named = [legend.names(labels, either or _are_named(*labels)) for labels in orders]
    if named[0] or not named[1]:
        yield reader("black", "white", named[0])
    if named[1] or not named[0]:
        yield reader("white", "black", named[1])
    if not any(named):
        if is_total(second) or may_be_total(second):
            yield reader("black", "total", False)
        if is_total(first) or may_be_total(first):
            yield reader("total", "black", False)


def _omits_no_pegs(place: ReplyPlace, samples: Sequence[TurnSample]) -> bool:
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


def full_example(place: ReplyPlace, samples: Sequence[TurnSample]) -> Response | None:
    for response in responses_of(samples):
        match = place.find(response)
        if match and all(re.fullmatch(r"\d+", text or "") for text in match.groupdict().values()):
            return response
    return None


def _varies(counts: dict[TurnSample, tuple[int, int]]) -> bool:
    """Whether the numbers behave as counts. A large one that never changes is the board's size."""
    blacks, whites = (set(column) for column in zip(*counts.values(), strict=True))
    constant = [column for column in (blacks, whites) if len(column) == 1]
    return len(constant) < 2 and all(max(column) <= 2 for column in constant)


def _reads_less(
    reader: CountsReader, read: dict[CountsReader, dict[TurnSample, tuple[int, int]]]
) -> bool:
    """Whether another reads more turns and is named, or this one pairs two rows of a history."""
    misses_first_turns = all(sample.turn for sample in read[reader])
    return any(
        read[reader].keys() < counts.keys() and (other.named or misses_first_turns)
        for other, counts in read.items()
    )
