"""Lists the ways to read a game's responses: as text, as JSON, or as text inside JSON.

The answers decide among them later.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Any

from pegcheck._core.observation import Response
from pegcheck._learning.notations import is_named, named_counts
from pegcheck._learning.reader import Reader, reader_of
from pegcheck._learning.readings import candidate_readings
from pegcheck._learning.text.cells import learn_layouts
from pegcheck._learning.text.count_readers import count_readers, stated_counts
from pegcheck._learning.text.peg_readers import peg_places, peg_readers
from pegcheck._learning.text.place import ReplyPlace
from pegcheck._learning.text.samples import Samples, Seen
from pegcheck._learning.text.tile_readers import TILES, tile_readers, usual_layouts
from pegcheck._notation.expressions import parts_of
from pegcheck._notation.reading import part_of
from pegcheck._notation.result import Counts, parse_result
from pegcheck._notation.screen_text import MAX_TEXT, ScreenText
from pegcheck._notation.words import may_be_total

_MOST_PLACES = 8
_REPLIES_FOR_NAMES = 8  # Hundreds of readings are asked for their names, so each sees only a few.


@dataclass(frozen=True)
class GameReaders:
    """`reply`, `response` and `result` are what the user stated."""

    length: int
    names: Sequence[str]
    reply: str | None = None
    response: str | None = None
    result: str | None = None
    by_position: bool = False  # As in Wordle, marks are never pegs.

    def __call__(self, seen: Seen, openings: Sequence[Response]) -> list[Reader]:
        """The likeliest come first."""
        responses = [response for game in seen for response in game if not response.refused]
        in_json = [response for response in responses if _json_of(response) is not None]
        if 2 * len(in_json) <= len(responses):
            return self._in_text(seen, openings, self.response) if responses else []
        # An id can look like a reply, as 3b5c does. The opening has it too.
        texts = (part for each in openings for _, part in parts_of(each.value) if type(part) is str)
        ids = {text for text in texts if len(text) > self.length}
        ongoing = [response for response in in_json if not response.over]
        values = [_without(ids, response.value) for response in ongoing or in_json]
        paths = [self.response] if self.response else _text_paths(values)
        readers: list[Reader] = []
        for path in [*paths, *([None] if self.reply and not self.response else [])]:
            inner = [[_member(path, each) for each in game] for game in seen]
            readers += (_in_member(path, reader) for reader in self._in_text(inner, (), None))
        if not self.reply:  # Only so many readers are judged, so the places take turns.
            places = [None] if self.response else [None, *_inner_paths(values, self.length)]
            turns = zip_longest(*(self._in_json(path, values) for path in places))
            readers += filter(None, chain.from_iterable(turns))
        return readers

    def _in_text(
        self, seen: Seen, openings: Sequence[Response], response: str | None
    ) -> list[Reader]:
        samples = Samples.of(seen, openings, self.length)
        stated = parse_result(self.result) if self.result else None
        usual, cells = usual_layouts(samples.responses), frozenset(stated.words if stated else ())
        readers = [] if self.reply or response else [*tile_readers(samples, usual, stated, False)]
        is_open = self.reply in (None, TILES) and not any(reader.named for reader in readers)
        learns = self.by_position and is_open and not response
        learnt = learn_layouts(samples.responses, cells) if learns else []
        if self.reply == TILES:
            return [] if response else list(tile_readers(samples, usual + learnt, stated, True))
        if self.reply:
            places = [ReplyPlace.learn(self.reply, samples.responses)]
            if counts := stated_counts(places[0], samples):
                return [counts]
        else:
            places = peg_places(samples)
            readers += () if stated or response else count_readers(samples, self.names)
        for place in places:
            readers += peg_readers(place, samples, response, stated, with_counts=bool(self.reply))
        readers += () if stated else tile_readers(samples, learnt, None, False)
        return sorted(dict.fromkeys(readers), key=lambda reader: not reader.named)

    def _in_json(self, path: str | None, values: Sequence[Any]) -> Iterator[Reader]:
        parts = [part for value in values if (part := part_of(path, value)) is not None]
        few = parts[:: len(parts) // _REPLIES_FOR_NAMES + 1]
        stated = parse_result(self.result) if self.result else None
        for inner in candidate_readings(parts, self.length, response=self.response, result=stated):
            named = bool(self.result) or is_named(inner, few)
            reading = inner.within(path)
            yield reader_of(reading, named, _json_of)
            if isinstance(inner.result, Counts) and not named and may_be_total(inner.result.white):
                yield reader_of(replace(reading, result=inner.result.as_total()), False, _json_of)


def _json_of(response: Response) -> Any:
    return None if isinstance(response.value, ScreenText) else response.value


def _member(path: str | None, response: Response) -> Response:
    """The response as the text of one member, or with no `path` as the text of its JSON."""
    text = part_of(path, _json_of(response)) if path else response.text
    page = ScreenText.of_text(text[-MAX_TEXT:] if isinstance(text, str) else "")
    return replace(response, value=page, text=page.text)


def _in_member(path: str | None, reader: Reader) -> Reader:
    def read(response: Response) -> Any:
        has_text = not path or isinstance(part_of(path, _json_of(response)), str)
        return reader.read(_member(path, response)) if has_text else None

    flags = ("--response", path) if path else ()
    return replace(reader, flags=(*flags, *reader.flags), read=read)


def _without(ids: set[str], value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    kept = ((k, v) for k, v in value.items() if not (isinstance(v, str) and v in ids))
    return {name: _without(ids, member) for name, member in kept}


def _text_paths(values: Sequence[Any]) -> list[str]:
    """The members that hold text in most responses, those that vary first."""
    texts: dict[str, list[str]] = {}
    for value in values:
        for path, part in parts_of(value):
            if path and isinstance(part, str):
                texts.setdefault(path, []).append(part)
    distinct: dict[tuple[str, ...], str] = {}
    for path, found in sorted(texts.items(), key=lambda item: item[0].endswith("[-1]")):
        if 2 * len(found) > len(values) and max(map(len, found)) > 1:
            distinct.setdefault(tuple(found), path)
    by_variety = sorted(distinct, key=lambda found: len(set(found)) == 1)
    return [distinct[found] for found in by_variety[:_MOST_PLACES]]


def _inner_paths(values: Sequence[Any], length: int) -> list[str]:
    """Places that the readings of a whole response do not reach."""
    sizes: dict[str, set[int]] = {}
    others: dict[str, None] = {}
    for value in values:
        for path, part in parts_of(value):
            if "]." in path or "][" in path or not isinstance(part, dict | list) or not part:
                continue
            if isinstance(part, dict):
                others |= {path: None} if path.count(".") > 1 and named_counts(part) else {}
            elif isinstance(part[0], dict | list):
                sizes.setdefault(path, set()).add(len(part))
            elif len(part) == 2 * length:  # A gym's observation may be the guess, then the pegs.
                others[f"{path}[{length}:]"] = None
    # Either end of each list of rows that grows, or that is cut down to the last guess.
    growing = [path for path, found in sizes.items() if len(found) > 1 or found == {1}]
    ends = [f"{path}[{index}]" for path in growing[:_MOST_PLACES] for index in (-1, 0)]
    return [*ends, *list(others)[:_MOST_PLACES]]
