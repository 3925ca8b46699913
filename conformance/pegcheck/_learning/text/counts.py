"""Finds replies that are two numbers, such as `1 black, 2 white`, `1A2B` or `RGBY | 1,2`."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from pegcheck._learning.text.tokens import (
    Token,
    TokenKind,
    TurnSample,
    common_end,
    common_start,
    gap,
    joined,
)
from pegcheck._notation.words import role

FIRST, SECOND = "(?P<first>", "(?P<second>"

_LONGEST_LABEL = 16  # Tokens.
_FARTHEST = 4  # Lines between the two counts.
_MOST_LABELS = 12


@dataclass(frozen=True)
class CountPair:
    pattern: str  # With the groups FIRST and SECOND.
    labels: tuple[str, str]


@dataclass(frozen=True)
class _Number:
    """A number with the tokens between it and its neighbours, within its line."""

    sample: TurnSample
    token: Token
    before: list[Token]
    after: list[Token]
    starts_line: bool  # No number stands before it in its line.
    ends_line: bool  # None stands after it.

    @property
    def value(self) -> int:
        return int(self.token.text[:9])

    @property
    def changed(self) -> bool:
        return self.sample.has_changed(self.token.line)


@dataclass(frozen=True)
class _Pair:
    first: _Number
    between: list[Token]
    second: _Number


def count_pairs(samples: Sequence[TurnSample], length: int) -> list[CountPair]:
    numbers = {sample: list(_numbers(sample)) for sample in samples}
    pairs = [*_always_shown(numbers, length), *_zeros_left_out(numbers)]
    return list(dict.fromkeys(pairs))


def _numbers(sample: TurnSample) -> Iterator[_Number]:
    for tokens in sample.lines.values():
        places = [index for index, token in enumerate(tokens) if token.kind is TokenKind.NUMBER]
        bounds = [-1, *places, len(tokens)]
        for last, index, following in zip(bounds, places, bounds[2:], strict=False):
            before, after = tokens[last + 1 : index], tokens[index + 1 : following]
            yield _Number(sample, tokens[index], before, after, last < 0, following == len(tokens))


def _always_shown(numbers: dict[TurnSample, list[_Number]], length: int) -> Iterator[CountPair]:
    """Two numbers that have the same words between them turn after turn."""
    groups: dict[Hashable, dict[TurnSample, _Pair]] = defaultdict(dict)
    for sample, found in numbers.items():
        tokens = [token for line in sample.lines.values() for token in line]
        index = {token.start: position for position, token in enumerate(tokens)}
        # One number may stand between them, as in "1 of 4 exact, 2 of 4 misplaced".
        neighbours = [*pairwise(found), *zip(found, found[2:], strict=False)]
        for first, second in sorted(neighbours, key=lambda two: two[0].changed or two[1].changed):
            between = tokens[index[first.token.start] + 1 : index[second.token.start]]
            near = second.token.line - first.token.line <= (_FARTHEST if _has_label(between) else 0)
            # A row of digits without words is a code, or a peg for each position.
            in_line = sum(number.token.line == first.token.line for number in found)
            is_row = not _words(between) and in_line >= max(4, length)
            if near and len(between) <= 2 * _LONGEST_LABEL and not is_row:
                pair = _Pair(first, between, second)
                for key in _pair_keys(pair):
                    groups[key][sample] = pair
    for group in groups.values():
        pairs = list(group.values())
        firsts, seconds = [pair.first for pair in pairs], [pair.second for pair in pairs]
        # An old row of a board is there turn after turn too, but does not change.
        changes = sum(pair.first.changed or pair.second.changed for pair in pairs)
        is_current = changes >= len(pairs) / 3 or _words(pairs[0].between)
        if (
            len(pairs) >= len(numbers) / 5
            and is_current
            and _are_counts(firsts)
            and _are_counts(seconds)
        ):
            yield CountPair(_pair_pattern(pairs), _labels(pairs))


def _has_label(tokens: Sequence[Token]) -> bool:
    return any(len(token.text) > 2 or token.text in ":=" for token in tokens) and bool(
        _words(tokens)
    )


def _pair_keys(pair: _Pair) -> Iterator[Hashable]:
    """What tells this pair from others: its words, what stands before it, or the line's end."""
    between = tuple(token.pattern for token in pair.between)
    if words := _stems(pair.between):
        skips = any(token.kind is TokenKind.NUMBER for token in pair.between)
        yield words, skips and _stems(pair.first.after)
        return
    yield tuple(token.pattern for token in pair.first.before[-2:]), between, pair.first.starts_line
    if pair.second.ends_line:
        yield between


def _pair_pattern(pairs: Sequence[_Pair]) -> str:
    first, second = pairs[0].first, pairs[0].second
    before = common_end(pair.first.before for pair in pairs)[-_LONGEST_LABEL:]
    after = common_start(_clause(pair.second.after) for pair in pairs)
    if _labels_come_first(first, second):
        after = []
    starts_line = all(pair.first.starts_line and not pair.first.before for pair in pairs)
    start = f"{joined(before)} *" if before else "^ *" if starts_line else r"\b"
    end = f" *{joined(after)}" if after else ""
    digits = [_digits([pair.first for pair in pairs]), _digits([pair.second for pair in pairs])]
    if not _words(pairs[0].between) and all(pair.second.ends_line for pair in pairs):
        end += r"(?!.*\d)"
    return f"{start}{FIRST}{digits[0]}){_between(pairs)}{SECOND}{digits[1]}){end}"


def _digits(numbers: Sequence[_Number]) -> str:
    """A wrong game may count below 0."""
    return r"-?\d+" if any(number.value < 0 for number in numbers) else r"\d+"


def _between(pairs: Sequence[_Pair]) -> str:
    """What stands between the counts. Where it varies, as a plural does, anything but a number."""
    rows = [pair.between for pair in pairs]
    first, second, row = pairs[0].first.token, pairs[0].second.token, rows[0]
    if not row:
        return " +"
    if all(len(other) == len(row) for other in rows) and len(common_start(rows)) == len(row):
        return f"{gap(first, row[0])}{joined(row)}{gap(row[-1], second)}"
    kept = [token for token in row if all(_has(other, token) for other in rows)]
    anchors = [token.pattern for token in kept if token.kind in (TokenKind.WORD, TokenKind.NUMBER)]
    return r"\D*?".join(["", *anchors, ""]) if anchors else r"\D+?"


def _has(tokens: Sequence[Token], wanted: Token) -> bool:
    return any(token.pattern == wanted.pattern for token in tokens)


def _zeros_left_out(numbers: dict[TurnSample, list[_Number]]) -> Iterator[CountPair]:
    """Two labelled numbers, each of which is missing where it would be 0."""
    sides: tuple[Callable[[_Number], list[Token]], ...] = (_label_after, _label_before)
    for label_of in sides:
        groups: dict[Hashable, dict[TurnSample, _Number]] = defaultdict(dict)
        for sample, found in numbers.items():
            for number in found:
                if number.before and number.before[-1].text == "#":
                    continue  # The number of a row, which may stand before a peg called "black".
                is_current = number.changed or not any(other.changed for other in found)
                if (words := _stems(label_of(number))) and (is_current or len(found) <= 4):
                    groups[words][sample] = number
        optional = [
            group
            for group in groups.values()
            if _are_counts(list(group.values())) and _may_be_pegs({n.value for n in group.values()})
        ]
        optional = sorted(optional, key=len, reverse=True)[:_MOST_LABELS]
        for one, other in combinations(optional, 2):
            lone = [(one | other)[sample] for sample in one.keys() ^ other.keys()]
            if lone and _is_never_zero(one, other) and _is_never_zero(other, one):
                yield _optional_pair(one, other, label_of)


def _may_be_pegs(values: set[int]) -> bool:
    """A large number that never changes is the board's size."""
    return len(values) > 1 or values in ({1}, {2})


def _is_never_zero(group: dict[TurnSample, _Number], other: dict[TurnSample, _Number]) -> bool:
    """A count that is sometimes missing beside the other cannot also be written as 0."""
    return other.keys() <= group.keys() or all(number.value for number in group.values())


def _optional_pair(
    one: dict[TurnSample, _Number],
    other: dict[TurnSample, _Number],
    label_of: Callable[[_Number], list[Token]],
) -> CountPair:
    both = [(one[sample].token, other[sample].token) for sample in one if sample in other]
    if both and both[0][0].start > both[0][1].start:
        one, other = other, one
    in_one_line = both and all(first.line == second.line for first, second in both)
    between = r"[^\d\n]{0,40}?" if in_one_line else r"\D{0,60}?"
    parts, labels = [], []
    for group, name in ((one, FIRST), (other, SECOND)):
        rows = [label_of(number) for number in group.values()]
        label = "|".join(sorted({joined(row) for row in rows}, key=lambda text: (-len(text), text)))
        label = f"(?:{label})" if "|" in label else label
        follows = label_of is _label_after
        parts.append(rf"{name}\d+) *{label}" if follows else rf"{label} *{name}\d+)")
        labels.append(_words(rows[0]))
    return CountPair(f"(?:{parts[0]})?(?:(?(1){between}){parts[1]})?", (labels[0], labels[1]))


def _are_counts(numbers: Sequence[_Number]) -> bool:
    """False for numbers of several digits, and for a count of the turns that are gone or left."""
    if sum(number.value > 16 for number in numbers) > len(numbers) / 4:
        return False
    steps = [
        (second.value - first.value) / (second.sample.turn - first.sample.turn)
        for first, second in pairwise(numbers)
        if first.sample.game == second.sample.game
    ]
    return len(steps) < 3 or max(steps.count(1), steps.count(-1)) < 0.8 * len(steps)


def _labels(pairs: Sequence[_Pair]) -> tuple[str, str]:
    first, second = pairs[0].first, pairs[0].second
    if _labels_come_first(first, second):
        one, other = _words(first.before), _words(second.before)
        return one.rpartition(" ")[2] if len(other) == 1 else one, other  # As in "Hint: A1 B2".
    if _words(first.after) or _words(second.after):
        return _words(first.after), _words(second.after)
    # A row of marks in words, such as "Exact Nope Near Nope", looks like headings but changes.
    headings = [cells for pair in pairs if (cells := _headings(pair.first))]
    if len(headings) < 2 or len(set(headings)) > 1 or not _headings(first):
        return "", ""
    one, other = filter(_names_a_count, headings[0])
    return one, other


def _names_a_count(cell: str) -> bool:
    return role(cell) in (0, 1)


def _headings(number: _Number) -> tuple[str, ...]:
    """The cells of the nearest line above in which two of them name counts."""
    for line in number.sample.page.lines[: number.token.line][::-1]:
        cells = tuple(map(str.strip, re.split(r"  +|\.\.+|[|│║]", line.text)))
        if sum(map(_names_a_count, cells)) == 2 and not re.search(r"[=:\d]", line.text):
            return cells
    return ()


def _labels_come_first(first: _Number, second: _Number) -> bool:
    if not (_words(first.before) and _words(second.before)):
        return False
    return not _words(_clause(second.after)) or second.before[-1].text in (":", "=")


def _label_after(number: _Number) -> list[Token]:
    label = _clause(number.after)
    # A short last word before the next number joins the two, as "and" does.
    joins = len(label) > 1 and label == number.after and len(label[-1].text) <= 3
    return label[:-1] if joins else label


def _label_before(number: _Number) -> list[Token]:
    signs = [token for token in number.before[-1:] if token.text in (":", "=")]
    words = number.before[: len(number.before) - len(signs)]
    return [*_clause(words[::-1])[::-1], *signs]


def _clause(tokens: Sequence[Token]) -> list[Token]:
    """The words that the tokens begin with."""
    ends = [index for index, token in enumerate(tokens) if token.kind not in _LABEL_KINDS]
    return list(tokens[: min([*ends, _LONGEST_LABEL])])


_LABEL_KINDS = (TokenKind.WORD, TokenKind.PICTURE)


def _words(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens if token.kind in _LABEL_KINDS)


def _stems(tokens: Sequence[Token]) -> tuple[str, ...]:
    """The start of each long word, which is the same for one peg and for several."""
    words = [word.lower().removesuffix("s") or word for word in _words(tokens).split()]
    return tuple(word[:4] for word in words if len(word) > 3) or tuple(words[:1])
