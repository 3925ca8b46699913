"""Lists the ways to read a game's responses: as text, as JSON, or as text inside JSON."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import Any

from pegcheck._core.observation import Response
from pegcheck._core.transcript import Code, Reply
from pegcheck._learning.notations import is_named, named_counts
from pegcheck._learning.reader import Reader
from pegcheck._learning.readings import candidate_readings
from pegcheck._learning.text import text_readers
from pegcheck._notation.expressions import member_path
from pegcheck._notation.reading import Reading, part_of
from pegcheck._notation.result import Counts, parse_result
from pegcheck._notation.screen_text import MAX_TEXT, ScreenText
from pegcheck._notation.words import may_be_total, says_refusal
from pegcheck_oracle import Feedback

Seen = Sequence[Sequence[tuple[Code, Response]]]

_DEPTH, _MOST_MEMBERS, _MOST_PLACES = 4, 16, 8
_REPLIES_FOR_NAMES = 8
_CLAUSE_END = re.compile(r"[\n.!]")


@dataclass(frozen=True)
class GameReaders:
    """`reply`, `response` and `result` are what the user stated."""

    length: int
    names: Sequence[str]
    reply: str | None = None
    response: str | None = None
    result: str | None = None

    def __call__(self, seen: Seen, openings: Sequence[Response]) -> list[Reader]:
        responses = [response for game in seen for _, response in game if not response.refused]
        values = [
            response.value for response in responses if not isinstance(response.value, ScreenText)
        ]
        if 2 * len(values) <= len(responses):
            return self._in_text(seen, openings, self.response) if responses else []
        ongoing = [r.value for r in responses if not (r.over or isinstance(r.value, ScreenText))]
        ids = {
            part
            for each in openings
            for _, part in _parts(each.value)
            if _may_be_id(part, self.length)
        }
        values = [_without(ids, value) for value in ongoing or values]
        readers: list[Reader] = []
        paths = [self.response] if self.response else _text_paths(values)
        for path in [*paths, *([None] if self.reply and not self.response else [])]:
            inner = [[(guess, _member(path, each)) for guess, each in game] for game in seen]
            readers += (_InMember(path, each) for each in self._in_text(inner, (), None))
        return readers if self.reply else [*readers, *self._in_json(values)]

    def for_spelling(self, seen: Seen, openings: Sequence[Response]) -> list[Reader]:
        """Among hundreds of readings of JSON, some find pegs even in a refusal."""
        readers = self(seen, openings)
        if all(isinstance(response.value, ScreenText) for game in seen for _, response in game):
            return readers
        known = {clause for each in openings for clause in _CLAUSE_END.split(each.said)}
        firsts = (set(_CLAUSE_END.split(game[0][1].said)) - known for game in seen if game)
        if all(says_refusal("\n".join(clauses)) for clauses in firsts):
            return [reader for reader in readers if reader.named]
        return readers

    def _in_text(
        self, seen: Seen, openings: Sequence[Response], response: str | None
    ) -> list[Reader]:
        games = [[(guess, _as_page(each)) for guess, each in game] for game in seen]
        pages = [_as_page(opening) for opening in openings]
        return list(
            text_readers(games, pages, self.length, self.names, self.reply, self.result, response)
        )

    def _in_json(self, values: Sequence[Any]) -> Iterator[Reader]:
        """Only so many readers are judged, so the places take turns."""
        paths = [None] if self.response else [None, *_inner_paths(values, self.length)]
        turns = zip_longest(*(self._at_path(path, values) for path in paths))
        return filter(None, chain.from_iterable(turns))

    def _at_path(self, path: str | None, values: Sequence[Any]) -> Iterator[Reader]:
        stated = parse_result(self.result) if self.result else None
        parts = [part for part in (_at(path, value) for value in values) if part is not None]
        found = candidate_readings(parts, self.length, response=self.response, result=stated)
        for reading in found if parts else ():
            named = stated is not None or is_named(reading, _some(parts))
            inner, counts = " | ".join(filter(None, [path, reading.response])), reading.result
            yield _InJson(replace(reading, response=inner or None), named)
            if isinstance(counts, Counts) and not named and may_be_total(counts.white):
                yield _InJson(Reading(inner or None, counts.as_total()), False)


@dataclass(frozen=True)
class _InJson:
    reading: Reading
    named: bool

    @property
    def flags(self) -> tuple[str, ...]:
        return tuple(
            w for name, value in self.reading.options.items() for w in (f"--{name}", value)
        )

    def read(self, response: Response) -> tuple[Reply, str] | None:
        found = (
            self.reading.read(response.value)
            if not isinstance(response.value, ScreenText)
            else None
        )
        if found is None:
            return None
        reply = Reply(found.black, found.white, tuple(found.marks) or None)
        return reply, self.write(reply) or "[]"

    def write(self, reply: Reply) -> str:
        return self.reading.result.show(Feedback(reply.black, reply.white, list(reply.marks or ())))


@dataclass(frozen=True)
class _InMember:
    """Reads the text of one member, or with no `path` the JSON itself as text."""

    path: str | None
    reader: Reader

    @property
    def named(self) -> bool:
        return self.reader.named

    @property
    def flags(self) -> tuple[str, ...]:
        return (*(("--response", self.path) if self.path else ()), *self.reader.flags)

    def read(self, response: Response) -> tuple[Reply, str] | None:
        if self.path and not isinstance(_at(self.path, response.value), str):
            return None
        return self.reader.read(_member(self.path, response))

    def write(self, reply: Reply) -> str:
        return self.reader.write(reply)


def _as_page(response: Response) -> Response:
    if isinstance(response.value, ScreenText):
        return response
    return replace(response, value=ScreenText.of_text(response.text))


def _member(path: str | None, response: Response) -> Response:
    value = _at(path, response.value) if path else response.text
    page = ScreenText.of_text(value[-MAX_TEXT:] if isinstance(value, str) else "")
    return replace(response, value=page, text=page.text)


def _at(path: str | None, value: Any) -> Any:
    return None if isinstance(value, ScreenText) else part_of(path, value)


def _parts(value: Any, path: str = "", depth: int = _DEPTH) -> Iterator[tuple[str, Any]]:
    """The members at any depth. A list may be a history, so its last item has a path too."""
    yield path, value
    if depth and isinstance(value, dict):
        for key in list(value)[:_MOST_MEMBERS]:
            yield from _parts(value[key], member_path(path, value, key), depth - 1)
    elif depth and isinstance(value, list) and value:
        for index in (-1, *range(min(len(value), 5))):
            yield from _parts(value[index], f"{path}[{index}]", depth - 1)


def _some(values: Sequence[Any]) -> Sequence[Any]:
    """Hundreds of readings are asked for their names, so each sees only a few replies."""
    return values[:: len(values) // _REPLIES_FOR_NAMES + 1]


def _may_be_id(part: Any, length: int) -> bool:
    return isinstance(part, str) and len(part) > length


def _without(ids: set[str], value: Any) -> Any:
    """The value without the texts that the opening had too. An id can look like 3b5c."""
    if not isinstance(value, dict):
        return value
    kept = ((k, v) for k, v in value.items() if not (isinstance(v, str) and v in ids))
    return {name: _without(ids, member) for name, member in kept}


def _text_paths(values: Sequence[Any]) -> list[str]:
    """The members that hold text in most responses, those that vary first."""
    texts: dict[str, list[str]] = {}
    for value in values:
        for path, part in _parts(value):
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
        for path, part in _parts(value):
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
