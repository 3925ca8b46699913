"""Lists the ways that some replies might be read as pegs. It needs no secrets."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import permutations
from typing import Any

from pegcheck._notation.cells import cells
from pegcheck._notation.colors import colors, without_colors
from pegcheck._notation.expressions import joined, literal, member_path, tiles
from pegcheck._notation.parts import Unreadable, members, tokens
from pegcheck._notation.reading import Reading, part_of
from pegcheck._notation.result import COUNTS, MARKS, Counts, Marks, Pegs, Result
from pegcheck._notation.words import is_total

_MOST_MEMBERS = 12
_MOST_FLAGS = 3
_MOST_PEGS = 6
_MOST_LABELS = 8
_MOST_LINES = 4
_MOST_TILES = 10
_MOST_REPLIES = 200
_FEWEST_LAST_WORDS = 7  # Fewer different ones are messages, and no marks.
# A mark that is attached to a symbol, as in a<green>, a[hit], a(near), a:miss or a tag of HTML.
_TAGS = (r"<(\w+)>", r"\[([\w #]+)\]", r"\((\w+)\)", r"\w[:=](\w+)", r'class="([^"]*)"')
_HEADING = re.compile(r"(?:[^\W\d]{2,20} ?:|[-=]>|\|)")
_WORD = re.compile(r"[^\W\d_]+|[^\w\s:=#()\ufe0f]")  # Or a sign, as in +2 or 2●.
_PLURAL = re.compile("(?<=...)s$")
# A label for --result, and the text beside a number in which to look for its word.
_LABEL_SHAPES = {"# {}": r"[0-9]([^0-9\n,;.|]+)", "{} #": r"([^0-9\n,;.|]{1,60})[0-9]"}

# An expression for --response, and what it picks out of each reply.
_Place = tuple[str | None, Sequence[Any]]


def candidate_readings(
    replies: Sequence[Any],
    length: int | None,
    *,
    response: str | None = None,
    result: Result | None = None,
) -> list[Reading]:
    """Every reading that the shapes allow, the simplest first.

    `response` and `result` are what the user stated.
    """
    if response and result:
        return [Reading(response, result)]
    replies = replies[:_MOST_REPLIES]
    values = [value for reply in replies if (value := part_of(response, reply)) is not None]
    found = _readings(values, length, result) if values else ()
    return [
        reading
        for reading in dict.fromkeys(Reading(path, form).within(response) for path, form in found)
        if result or not isinstance(reading.result, Marks) or _fill_a_row(reading, replies, length)
    ]


def _readings(
    values: Sequence[Any], length: int | None, stated: Result | None
) -> Iterator[tuple[str | None, Result]]:
    if not stated and isinstance(values[0], dict) and {*COUNTS, MARKS} <= set(values[0]):
        yield from _contract_readings(values)
        return
    places = list(_members(None, values))
    for path, parts in [*places, *(p for place in places for p in _inner_places(*place, length))]:
        forms = [stated] if stated else [*_marks(parts), *_counts(parts), *_pegs(parts)]
        yield from ((path, form) for form in forms)
    for path, parts in () if stated else places:
        yield from ((path, form) for form in _labelled_counts(parts))


def _contract_readings(values: Sequence[Any]) -> Iterator[tuple[str | None, Result]]:
    """A reply with the contract's own names is held to their meaning."""
    fields = ", ".join(f"{name}: {name}" for name in (*COUNTS, MARKS))
    path = None if len(values[0]) == 3 else f"{{{fields}}}"
    yield path, Marks("2", "1", "0")
    for form in _marks([members(value).get(MARKS, []) for value in values]):
        if not {"2", "1"} <= set(form.words):
            yield path, form


def _members(path: str | None, values: Sequence[Any], depth: int = 2) -> Iterator[_Place]:
    """The replies themselves, each of their members, and one member of each of their items."""
    usual = Counter(map(type, values)).most_common(1)[0][0]
    values = [value for value in values if type(value) is usual]
    first = next(filter(None, values), values[0])
    yield path, values
    if not depth or _are_marks(values):
        return
    if isinstance(first, dict | list):
        for key, part in list(members(first).items())[:_MOST_MEMBERS]:
            if isinstance(part, dict | list) or (isinstance(part, str) and _has_parts(first, part)):
                parts = [members(value).get(key) for value in values]
                yield from _members(member_path(path, first, key), parts, depth - 1)
    if isinstance(first, dict) and all(map(str.isdecimal, first)):
        yield f"values({path or '@'})", [list(value.values()) for value in values]
    if isinstance(first, list) and first and isinstance(first[0], dict | list):
        for key in list(members(first[0]))[:_MOST_MEMBERS]:
            parts = [[members(item).get(key) for item in value] for value in values]
            yield f"map(&{member_path(None, first[0], key)}, {path or '@'})", parts
        for mark in _marks_from_flags(first[0]):
            parts = [part_of(f"map(&({mark}), @)", value) or [] for value in values]
            yield f"map(&({mark}), {path or '@'})", parts


def _are_marks(values: Sequence[Any]) -> bool:
    """Lists of three different words are marks. Such a word has no parts, even COLOR_ABSENT."""
    if not all(isinstance(value, list) and len(value) > 3 and _is_text(value) for value in values):
        return False
    return len({item for value in values for item in value}) <= 3


def _marks_from_flags(item: Any) -> Iterator[str]:
    """For items such as {correct: false, present: true}: the name of the first flag that is set."""
    flags = [key for key, value in members(item).items() if type(value) is bool]
    for keys in permutations(flags[:_MOST_FLAGS], 2):
        tests = (f"{member_path(None, item, key)} && {literal(key)}" for key in keys)
        yield " || ".join([*tests, literal("-")])


def _has_parts(container: Any, text: str) -> bool:
    """An item of a list of single characters is one peg, not a reply of its own."""
    return isinstance(container, dict) or len(text) != 1 or len(container) < 4


def _inner_places(path: str | None, values: Sequence[Any], length: int | None) -> Iterator[_Place]:
    """What a number packs, and the colours, the tags and the parts of a text."""
    here = path or "@"
    expressions: list[str] = []
    if type(values[0]) is int and length:
        expressions = list(_packings(here, length))
    elif isinstance(values[0], str | list):
        texts = [joined(value) for value in values if _is_text(value)]
        expressions = [*_colorings(here, texts), *_taggings(here, texts)]
        if length and 1 < length <= _MOST_TILES and not _are_marks(values):
            expressions += _tilings(here, texts, length)
        expressions += _text_parts(here, texts) if isinstance(values[0], str) else ()
        if all(isinstance(value, str) and re.fullmatch(r"\d\d", value) for value in values):
            expressions.append(f"digits(to_number({here}), `10`, `2`)")
    if length and length > 2 and not _are_marks(values) and cells(values[0], length):
        # Fewer looks may be marks that were taken for letters, as the G and Y of `GY-` are.
        looks = {look for value in values for look in cells(value, length) or ()}
        expressions += [f"cells({here}, `{length}`)"] if len(looks) == 3 else []
    for expression in expressions:
        own = re.sub(rf"\({re.escape(here)}(?=[,)])", "(@", expression, count=1)
        if parts := [part for value in values if (part := part_of(own, value)) is not None]:
            yield expression, parts


def _is_text(value: Any) -> bool:
    return all(isinstance(item, str | None) for item in value)


def _packings(path: str, length: int) -> Iterator[str]:
    for base in dict.fromkeys([10, length + 1, 8, 16, 100, 256]):
        yield f"digits({path}, `{base}`, `2`)"
    for base in (3, 4, 10):
        yield f"digits({path}, `{base}`, `{length}`)"
        yield f"reverse(digits({path}, `{base}`, `{length}`))"


def _colorings(path: str, texts: Sequence[str]) -> Iterator[str]:
    if not any("\x1b[" in text for text in texts):
        return
    yield f"colors({path})"
    sample = "".join(texts[:20])
    shapes = Counter(re.findall(r"[^\s'\\]", without_colors(sample)))
    for shape, _ in shapes.most_common(_MOST_PEGS):
        if len(shapes) > 1 and len(set(colors(sample, shape))) > 1:
            yield f"colors({path}, '{shape}')"


def _tilings(path: str, texts: Sequence[str], length: int) -> Iterator[str]:
    """The guess itself, if the colours or the signs of its tiles tell a few kinds apart."""
    # In HTML, what stands between two letters belongs to both.
    sample = [text for text in texts[:: len(texts) // 20 + 1] if "</" not in text]
    rows = [row for text in sample if (row := tiles(text, length))]
    for aspect in ("color", "text") if 2 * len(rows) > len(sample) else ():
        looks = [{tile[aspect] for tile in row} for row in rows]
        if any(len(row) > 1 for row in looks) and len(set().union(*looks)) <= 3:
            yield f"tiles({path}, `{length}`)[*].{aspect}"


def _taggings(path: str, texts: Sequence[str]) -> Iterator[str]:
    for tag in _TAGS:
        if any(len(re.findall(tag, text)) > 1 for text in texts[:20]):
            yield f"find_all({path}, '{tag}')"


def _text_parts(path: str, texts: Sequence[str]) -> Iterator[str]:
    """What follows a heading that nearly every text has, the last word, and each line."""
    texts = [without_colors(text) for text in texts]
    headings = Counter(word for text in texts for word in dict.fromkeys(_HEADING.findall(text)))
    for heading, count in headings.most_common(_MOST_LINES):
        if 5 * count >= 4 * len(texts):
            yield rf"find({path}, '{re.escape(heading)} *\n?(.*)')"
    last_words = {text.split()[-1] for text in texts if len(text.split()) > 1}
    if len(last_words) >= _FEWEST_LAST_WORDS and len(set(map(len, map(tokens, last_words)))) == 1:
        yield rf"find({path}, '(\S+)')"
    lines = max((text.count("\n") + 1 for text in texts), default=1)
    for skipped in range(min(lines, _MOST_LINES)) if lines > 1 else ():
        yield rf"find({path}, '\A(?:.*\n){{{skipped}}}(.*)')"
    if lines > _MOST_LINES:
        yield rf"find({path}, '(?m)^(.+)$')"


def _counts(values: Sequence[Any]) -> Iterator[Result]:
    found = {n: None for value in values for n, v in members(value).items() if type(v) is int}
    names = [name for name in found if not is_total(name)][:_MOST_MEMBERS]
    yield from (Counts(*pair) for pair in permutations(names, 2))
    for total in filter(is_total, found):
        yield from (Counts(black, total).as_total() for black in names)


def _labelled_counts(values: Sequence[Any]) -> Iterator[Result]:
    """Numbers by the words beside them, for texts that do not all hold as many numbers."""
    if not isinstance(values[0], str) or len({len(members(text)) for text in values}) < 2:
        return
    texts = [without_colors(text) for text in values]
    for shape, pattern in _LABEL_SHAPES.items():
        beside = (found for text in texts for found in re.findall(pattern, text))
        words = Counter(_PLURAL.sub("", word) for found in beside for word in _WORD.findall(found))
        labels = [shape.format(word) for word, _ in words.most_common(_MOST_LABELS)]
        for black, white in permutations(labels, 2):
            yield Counts(black, white).as_total() if is_total(white) else Counts(black, white)


def _marks(values: Sequence[Any]) -> Iterator[Result]:
    for tallies in _tallies(values):
        words = _commonest(tallies, 3)
        words += [word for word in "?!~" if word not in words]  # For marks that never came up.
        yield from (Marks(*chosen) for chosen in permutations(words[:3]))


def _pegs(values: Sequence[Any]) -> Iterator[Result]:
    for tallies in _tallies(values):
        common = _commonest(tallies, 50)
        words = [word for word in common if any(t[word] != tallies[0][word] for t in tallies)]
        words = [*(words or common)[:_MOST_PEGS], "?"]  # A board of one peg has no whites.
        yield from (Pegs(*chosen) for chosen in permutations(dict.fromkeys(words), 2))


def _tallies(values: Sequence[Any]) -> Iterator[list[Counter[str]]]:
    """The tokens of each reply. A text has words, or characters with or without blanks."""
    distinct = {str(value): value for value in values}.values()
    for sample in (("words",), (), (" ",)) if isinstance(values[0], str) else ((),):
        with suppress(Unreadable):
            yield [Counter(tokens(value, sample)) for value in distinct]


def _commonest(tallies: Sequence[Counter[str]], count: int) -> list[str]:
    total = Counter(word for tally in tallies for word in tally.elements())
    return [word for word, _ in total.most_common(count)]


def _fill_a_row(reading: Reading, replies: Sequence[Any], length: int | None) -> bool:
    """Whether most replies have a mark for each position."""
    rows = [found.marks for reply in replies if (found := reading.read(reply))]
    return 2 * sum(len(row) == (length or len(row)) for row in rows) > len(replies)
