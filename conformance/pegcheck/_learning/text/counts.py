"""Finds replies that are two numbers, such as `1 black, 2 white`, `1A2B` or `RGBY | 1,2`."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise, takewhile
from typing import NamedTuple

from pegcheck._learning.text.samples import Samples, TurnSample
from pegcheck._learning.text.tokens import Token, gap, joined, patterns_of
from pegcheck._notation.words import EXACT_ROLE, MISPLACED_ROLE, role

FIRST, SECOND = "(?P<first>", "(?P<second>"

_LONGEST_LABEL = 16  # Tokens.
_FARTHEST = 4  # Lines between the two counts.
_MOST_LABELS = 12
_MOST_PAIRS = 44  # Twice what any game in the tests gives.
_LABEL_KINDS = ("word", "picture")


class CountPair(NamedTuple):
    pattern: str  # With the groups FIRST and SECOND.
    labels: tuple[str, str]


@dataclass(frozen=True)
class _Number:
    """A number with the tokens between it and its neighbours, within its line."""

    sample: TurnSample
    token: Token
    value: int
    changed: bool
    before: list[Token]
    after: list[Token]
    starts_line: bool  # No number stands before it in its line.
    ends_line: bool  # None stands after it.


class _Pair(NamedTuple):
    first: _Number
    between: list[Token]
    second: _Number


_Group = dict[TurnSample, _Number]  # The numbers that have one label.


def count_pairs(samples: Samples) -> list[CountPair]:
    numbers = {sample: list(_numbers(sample)) for sample in samples.turns}
    pairs = list(_always_shown(numbers, samples.length))
    pairs += [*_zeros_left_out(numbers, labels_lead=False), *_zeros_left_out(numbers, True)]
    return list(dict.fromkeys(pairs))[:_MOST_PAIRS]


def _numbers(sample: TurnSample) -> Iterator[_Number]:
    for line, tokens in sample.lines.items():
        places = [index for index, token in enumerate(tokens) if token.kind == "number"]
        for last, index, end in zip([-1, *places], places, [*places[1:], None], strict=False):
            token, before, after = tokens[index], tokens[last + 1 : index], tokens[index + 1 : end]
            value, changed = int(token.text[:9]), sample.has_changed(line)
            yield _Number(sample, token, value, changed, before, after, last < 0, end is None)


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


def _always_shown(numbers: dict[TurnSample, list[_Number]], length: int) -> Iterator[CountPair]:
    """Two numbers that have the same words between them turn after turn."""
    groups: dict[Hashable, dict[TurnSample, _Pair]] = defaultdict(dict)
    for sample, found in numbers.items():
        for pair in _neighbours(sample, found, length):
            for key in _pair_keys(pair):
                groups[key][sample] = pair
    for group in groups.values():
        pairs = list(group.values())
        firsts, betweens, seconds = zip(*pairs, strict=True)
        # An old row of a board is there turn after turn too, but does not change.
        changes = sum(pair.first.changed or pair.second.changed for pair in pairs)
        is_current = changes >= len(pairs) / 3 or _words(betweens[0])
        is_usual = len(pairs) >= len(numbers) / 5
        if is_usual and is_current and _are_counts(firsts) and _are_counts(seconds):
            yield CountPair(_pair_pattern(firsts, betweens, seconds), _labels(firsts, seconds[0]))


def _neighbours(sample: TurnSample, found: Sequence[_Number], length: int) -> Iterator[_Pair]:
    """The pairs that may belong together. Those that have changed come last."""
    tokens = [token for line in sample.lines.values() for token in line]
    index = {token.start: position for position, token in enumerate(tokens)}
    # One number may stand between them, as in "1 of 4 exact, 2 of 4 misplaced".
    pairs = [*pairwise(found), *zip(found, found[2:], strict=False)]
    for first, second in sorted(pairs, key=lambda two: two[0].changed or two[1].changed):
        between = tokens[index[first.token.start] + 1 : index[second.token.start]]
        has_label = _words(between) and any(len(t.text) > 2 or t.text in ":=" for t in between)
        is_near = second.token.line - first.token.line <= (_FARTHEST if has_label else 0)
        # A row of digits without words is a code, or a peg for each position.
        in_line = sum(number.token.line == first.token.line for number in found)
        is_row = not _words(between) and in_line >= max(4, length)
        if is_near and len(between) <= 2 * _LONGEST_LABEL and not is_row:
            yield _Pair(first, between, second)


def _pair_keys(pair: _Pair) -> list[Hashable]:
    """What tells this pair from others: its words, what stands before it, or the line's end."""
    if words := _stems(pair.between):
        skips = any(token.kind == "number" for token in pair.between)
        return [(words, skips and _stems(pair.first.after))]
    between = patterns_of(pair.between)
    by_start = (patterns_of(pair.first.before[-2:]), between, pair.first.starts_line)
    return [by_start, between] if pair.second.ends_line else [by_start]


def _pair_pattern(
    firsts: Sequence[_Number], betweens: Sequence[list[Token]], seconds: Sequence[_Number]
) -> str:
    before = _common_start(number.before[::-1] for number in firsts)[:_LONGEST_LABEL][::-1]
    after = _common_start(_clause(number.after) for number in seconds)
    starts_line = all(number.starts_line and not number.before for number in firsts)
    start = f"{joined(before)} *" if before else "^ *" if starts_line else r"\b"
    end = f" *{joined(after)}" if after and not _labels_lead(firsts[0], seconds[0]) else ""
    if not _words(betweens[0]) and all(number.ends_line for number in seconds):
        end += r"(?!.*\d)"
    # A wrong game may count below 0.
    one, other = (r"-?\d+" if any(n.value < 0 for n in ns) else r"\d+" for ns in (firsts, seconds))
    between = _between(firsts[0].token, betweens, seconds[0].token)
    return f"{start}{FIRST}{one}){between}{SECOND}{other}){end}"


def _between(first: Token, rows: Sequence[list[Token]], second: Token) -> str:
    """What stands between the counts. Where it varies, as a plural does, anything but a number."""
    row, patterns = rows[0], set(map(patterns_of, rows))
    if not row:
        return " +"
    if len(patterns) == 1:
        return f"{gap(first, row[0])}{joined(row)}{gap(row[-1], second)}"
    anchors = patterns_of(token for token in row if token.kind in ("word", "number"))
    kept = [anchor for anchor in anchors if all(anchor in other for other in patterns)]
    return r"\D*?".join(["", *kept, ""]) if kept else r"\D+?"


def _common_start(rows: Iterable[Sequence[Token]]) -> list[Token]:
    columns = takewhile(lambda column: len(set(patterns_of(column))) == 1, zip(*rows, strict=False))
    return [column[0] for column in columns]


def _zeros_left_out(
    numbers: dict[TurnSample, list[_Number]], labels_lead: bool
) -> Iterator[CountPair]:
    """Two labelled numbers, each of which is missing where it would be 0."""
    groups: dict[Hashable, _Group] = defaultdict(dict)
    for sample, found in numbers.items():
        is_any_current = len(found) <= 4 or not any(number.changed for number in found)
        for number in found:
            # The number of a row, as in "#3", may stand before a peg called "black".
            if (number.changed or is_any_current) and patterns_of(number.before[-1:]) != ("#",):
                groups[_stems(_label(number, labels_lead))][sample] = number
    optional = [group for label, group in groups.items() if label and _may_be_pegs(group)]
    for one, other in combinations(sorted(optional, key=len, reverse=True)[:_MOST_LABELS], 2):
        if one.keys() != other.keys() and _is_never_zero(one, other) and _is_never_zero(other, one):
            yield _optional_pair(one, other, labels_lead)


def _may_be_pegs(group: _Group) -> bool:
    """A large number that never changes is the board's size."""
    values = {number.value for number in group.values()}
    return _are_counts(list(group.values())) and (len(values) > 1 or values in ({1}, {2}))


def _is_never_zero(group: _Group, other: _Group) -> bool:
    """A count that is sometimes missing beside the other cannot also be written as 0."""
    return other.keys() <= group.keys() or all(number.value for number in group.values())


def _optional_pair(one: _Group, other: _Group, labels_lead: bool) -> CountPair:
    both = [(one[sample].token, other[sample].token) for sample in one if sample in other]
    if both and both[0][0].start > both[0][1].start:
        one, other = other, one
    in_one_line = both and all(first.line == second.line for first, second in both)
    between = r"[^\d\n]{0,40}?" if in_one_line else r"\D{0,60}?"
    parts, labels = [], []
    for group, name in ((one, FIRST), (other, SECOND)):
        rows = [_label(number, labels_lead) for number in group.values()]
        label = "|".join(sorted({joined(row) for row in rows}, key=lambda text: (-len(text), text)))
        label = f"(?:{label})" if "|" in label else label
        parts.append(rf"{label} *{name}\d+)" if labels_lead else rf"{name}\d+) *{label}")
        labels.append(_words(rows[0]))
    return CountPair(f"(?:{parts[0]})?(?:(?(1){between}){parts[1]})?", (labels[0], labels[1]))


def _label(number: _Number, leads: bool) -> list[Token]:
    if leads:
        signs = [token for token in number.before[-1:] if token.text in (":", "=")]
        return [*_clause(number.before[::-1][len(signs) :])[::-1], *signs]
    label = _clause(number.after)
    # A short last word before the next number joins the two, as "and" does.
    joins = len(label) > 1 and label == number.after and len(label[-1].text) <= 3
    return label[:-1] if joins else label


def _labels(firsts: Sequence[_Number], second: _Number) -> tuple[str, str]:
    first = firsts[0]
    if _labels_lead(first, second):
        one, other = _words(first.before), _words(second.before)
        return one.rpartition(" ")[2] if len(other) == 1 else one, other  # As in "Hint: A1 B2".
    if _words(first.after) or _words(second.after):
        return _words(first.after), _words(second.after)
    # A row of marks in words, such as "Exact Nope Near Nope", looks like headings but changes.
    headings = list(filter(None, map(_headings, firsts)))
    if len(headings) < 2 or len(set(headings)) > 1 or not _headings(first):
        return "", ""
    one, other = filter(_names_a_count, headings[0])
    return one, other


def _labels_lead(first: _Number, second: _Number) -> bool:
    if not (_words(first.before) and _words(second.before)):
        return False
    return not _clause(second.after) or second.before[-1].text in (":", "=")


def _headings(number: _Number) -> tuple[str, ...]:
    """The cells of the nearest line above in which two of them name counts."""
    for line in number.sample.page.lines[: number.token.line][::-1]:
        cells = tuple(map(str.strip, re.split(r"  +|\.\.+|[|│║]", line.text)))
        if sum(map(_names_a_count, cells)) == 2 and not re.search(r"[=:\d]", line.text):
            return cells
    return ()


def _names_a_count(cell: str) -> bool:
    return role(cell) in (EXACT_ROLE, MISPLACED_ROLE)


def _clause(tokens: Sequence[Token]) -> list[Token]:
    """The words that the tokens begin with."""
    return list(takewhile(lambda token: token.kind in _LABEL_KINDS, tokens[:_LONGEST_LABEL]))


def _words(tokens: Sequence[Token]) -> str:
    return " ".join(token.text for token in tokens if token.kind in _LABEL_KINDS)


def _stems(tokens: Sequence[Token]) -> tuple[str, ...]:
    """The start of each long word, which is the same for one peg and for several."""
    words = [word.lower().removesuffix("s") or word for word in _words(tokens).split()]
    return tuple(word[:4] for word in words if len(word) > 3) or tuple(words[:1])
