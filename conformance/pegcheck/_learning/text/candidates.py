"""Lists the ways to read a game's text as replies. The answers decide among them later."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Code
from pegcheck._learning.reader import Reader
from pegcheck._learning.text.count_readers import count_readers, full_example
from pegcheck._learning.text.legend import Legend
from pegcheck._learning.text.peg_readers import peg_places, peg_readers, stated_pegs
from pegcheck._learning.text.reader import CountsReader, ReplyPlace, compiled
from pegcheck._learning.text.samples import learn_place, responses_of, samples_of
from pegcheck._learning.text.sentences import SentenceReader, counts_sentences, sentence_readers
from pegcheck._learning.text.tile_readers import TILES, stated_tiles, tile_readers
from pegcheck._learning.text.tokens import TurnSample
from pegcheck._notation.result import Marks, Pegs, Result, parse_result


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
    responses, stated = responses_of(samples), parse_result(result) if result else None
    legend = Legend.of(openings, responses)
    readers: list[Reader] = []
    if reply in (None, TILES) and response is None:
        readers += _tiles(responses, legend, stated, is_asked_for=reply == TILES)
    if reply == TILES:
        return readers
    kinds: tuple[type[Result], ...] | None = None
    if reply is None:
        if stated is None and response is None:
            readers += _counts(samples, openings, length, names, legend)
        places, kinds = peg_places(samples, length), (Marks, Pegs)
    elif counts_sentences(reply):
        return [SentenceReader(reply, named=True)]
    else:
        places = [learn_place(reply, samples)]
        if places[0].has_counts:
            return [CountsReader(places[0], True, full_example(places[0], samples))]
    for place in places:
        if stated:
            readers.append(stated_pegs(place, responses, stated, response))
        else:
            readers += peg_readers(place, responses, length, legend, response, kinds)
    return sorted(readers, key=lambda reader: not reader.named)


def _tiles(
    responses: Sequence[Response], legend: Legend, stated: Result | None, is_asked_for: bool
) -> list[Reader]:
    if stated is None:
        return list(tile_readers(responses, legend))
    reader = stated_tiles(stated, responses)
    finds_pegs = any(read[0].black + read[0].white for read in map(reader.read, responses) if read)
    return [reader] if is_asked_for or finds_pegs else []


def _counts(
    samples: Sequence[TurnSample],
    openings: Sequence[Response],
    length: int,
    names: Sequence[str],
    legend: Legend,
) -> Iterator[Reader]:
    sentences = sentence_readers(samples, length, names)
    for counts in count_readers(samples, openings, length, legend):
        # The number in a sentence about one peg is its symbol or its position, and no count.
        is_of_a_peg = bool(sentences) and _matches_twice(counts.place, samples)
        yield replace(counts, named=False) if is_of_a_peg else counts
    yield from sentences


def _matches_twice(place: ReplyPlace, samples: Sequence[TurnSample]) -> bool:
    found = (compiled(place.pattern, s.response.typed).finditer(s.page.text) for s in samples)
    return any(sum(bool(match[0]) for match in matches) > 1 for matches in found)
