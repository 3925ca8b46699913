"""Decides which pairs of numbers may be replies, and which number is which."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Reply
from pegcheck._learning.notations import is_named
from pegcheck._learning.reader import Reader, one_line
from pegcheck._learning.text.counts import FIRST, SECOND, CountPair, count_pairs
from pegcheck._learning.text.legend import go_either_way
from pegcheck._learning.text.place import OR_NOTHING, ReplyPlace
from pegcheck._learning.text.samples import Samples, TurnSample
from pegcheck._learning.text.sentences import BLACK, WHITE, sentence_reader, sentence_readers
from pegcheck._learning.text.tokens import BARS, echo_pattern
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import Counts
from pegcheck._notation.words import NUMBER_WORDS, is_total, may_be_total, says_part_of

_MOST_READERS = 24
_GROUPS = ("black", "white", "total")

_Replies = dict[TurnSample, Reply]


def stated_counts(place: ReplyPlace, samples: Samples) -> Reader | None:
    """The reader for a `--reply` whose groups are named for the counts."""
    if place.has_group(BLACK, WHITE):
        return sentence_reader(place.pattern, named=True)
    return _reader(place, True, samples) if place.has_group(*_GROUPS) else None


def count_readers(samples: Samples, names: Sequence[str]) -> list[Reader]:
    sentences = sentence_readers(samples, names)
    read: dict[Reader, _Replies] = {}
    for pair in count_pairs(samples):
        place = _place(pair.pattern, samples.responses)
        # The number in a sentence about one peg is its symbol or its position, and no count.
        is_of_a_peg = sentences and any(_matches_twice(place, each) for each in samples.responses)
        is_sure = not is_of_a_peg and place.is_sure(samples.responses)
        for first, second, named in _meanings(pair, samples):
            pattern = place.pattern.replace(FIRST, f"(?P<{first}>")
            pattern = pattern.replace(SECOND, f"(?P<{second}>")
            reader = _reader(replace(place, pattern=pattern), named and is_sure, samples)
            replies = {s: r[0] for s in samples.turns if (r := reader.read(s.response)) and r[1]}
            # A wrong game may show a count below 0, but a total below its part is a misreading.
            is_negative = any(reply.white < 0 for reply in replies.values())
            if replies and not (is_negative and "total" in (first, second)):
                read[reader] = replies
    read = _varying(read, samples.openings)
    readers = [reader for reader in read if not _reads_less(read[reader], read)]
    return [*sorted(readers, key=lambda reader: -len(read[reader]))[:_MOST_READERS], *sentences]


def _place(pattern: str, responses: Sequence[Response]) -> ReplyPlace:
    """If 0 and 0 is never written, an ordinary turn that shows no counts has no pegs."""
    place = ReplyPlace.learn(pattern, responses)
    lenient = replace(place, pattern=pattern + OR_NOTHING)
    found = [match.groups() for match in map(place.find, responses) if match]
    if ("0", "0") in found or 2 * len(found) <= len(responses):
        return place
    return lenient if any(lenient.find(r) and not place.find(r) for r in responses) else place


def _matches_twice(place: ReplyPlace, response: Response) -> bool:
    return sum(bool(match[0]) for match in place.matches(response)) > 1


def _meanings(pair: CountPair, samples: Samples) -> Iterator[tuple[str, str, bool]]:
    """Which count is which. One labelled `black` is black, even if the other order fits better."""
    first, second = pair.labels
    if says_part_of(f"{first} {second}"):
        yield "total", "black", False
        return
    either = go_either_way(first, second)
    orders = (pair.labels, pair.labels[::-1])
    named = [samples.legend.names(labels, either or _are_named(*labels)) for labels in orders]
    if named[0] or not named[1]:
        yield "black", "white", named[0]
    if named[1] or not named[0]:
        yield "white", "black", named[1]
    if not any(named) and (is_total(second) or may_be_total(second)):
        yield "black", "total", False
    if not any(named) and (is_total(first) or may_be_total(first)):
        yield "total", "black", False


def _are_named(black: str, white: str) -> bool:
    if not black or not white or black == white:
        return False
    # A screen holds other numbers too, so one clear name does not tell what the other count is.
    return is_named(Reading(None, Counts(black, white)), [{black: 1, white: 0, "": 0}])


def _varying(read: dict[Reader, _Replies], openings: Sequence[Response]) -> dict[Reader, _Replies]:
    """The readers whose numbers behave most as counts do."""

    def rank(reader: Reader) -> int:
        replies = read[reader].values()
        columns = ({reply.black for reply in replies}, {reply.white for reply in replies})
        constants = [max(column) for column in columns if len(column) == 1]
        if not constants or (len(constants) == 1 and constants[0] <= 2):  # More is a board's size.
            return 3 if reader.named or not constants else 2
        # A game may give one reply for ever. A legend does so too, but is there from the start.
        return reader.named and not any((reader.read(page) or (0, ""))[1] for page in openings)

    best = max([1, *map(rank, read)])
    return {reader: replies for reader, replies in read.items() if rank(reader) == best}


def _reads_less(replies: _Replies, read: dict[Reader, _Replies]) -> bool:
    """Whether another reads more turns and is named, or these pair two rows of a history."""
    misses_first_turns = all(sample.turn for sample in replies)
    fuller = (reader for reader, others in read.items() if replies.keys() < others.keys())
    return any(reader.named or misses_first_turns for reader in fuller)


def _reader(place: ReplyPlace, named: bool, samples: Samples) -> Reader:
    def read(response: Response) -> tuple[Reply, str] | None:
        match = place.find(response)
        if match is None:
            return None
        groups = match.groupdict("")
        black, white, total = (_count(groups.get(name, "")) for name in _GROUPS)
        if black is None or white is None or total is None:
            return None
        reply = Reply(black, total - black if "total" in groups else white)
        return reply, _without_echo(match[0], response)

    def write(reply: Reply) -> str:
        """The first reply that shows both counts as numbers, with these in their place."""
        counts = {"black": reply.black, "white": reply.white, "total": reply.black + reply.white}
        for response in samples.responses:
            match = place.find(response)
            if match and all(map(str.isdecimal, match.groupdict("").values())):
                text = match.string[: match.end()]
                for name in sorted(filter(place.has_group, counts), key=match.start, reverse=True):
                    text = f"{text[: match.start(name)]}{counts[name]}{text[match.end(name) :]}"
                return _without_echo(text[match.start() :], response)
        return ""

    return Reader(("--reply", place.pattern), named, read, write)


def _count(text: str) -> int | None:
    """A number, its word, or one peg written that many times. A group that took no part is 0."""
    text = "".join(text.split())
    if text.removeprefix("-").isdecimal():
        return int(text) if len(text) < 10 else None
    return NUMBER_WORDS.get(text.lower(), len(text) if len(set(text)) <= 1 else None)


def _without_echo(text: str, response: Response) -> str:
    """The text on one line, without the guess and the sides of a box."""
    text = re.sub(echo_pattern(response.typed), "", text, count=1)
    return one_line("\n".join(line.strip(f"{BARS} ") for line in text.split("\n")))
