"""Finds replies that are a row of pegs or marks, such as `XO--`, `red white` or coloured dots.

A row is found by what stands before it in every turn: a label, the guess, or the start of a line.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile

from pegcheck._learning.text.place import OR_NOTHING
from pegcheck._learning.text.samples import Samples, TurnSample
from pegcheck._learning.text.tokens import BARS, GUESS, Token, escape, has_echo, joined, patterns_of

_FEW_TURNS = 6
_ANCHORS_TRIED = 2  # Of those that stand before the very same text.
_MOST_PATTERNS = 40  # Twice what any game in the tests gives. Noise gives hundreds.
_SEPARATORS = ",'\"[]()"
_MOST_KINDS = 3  # Black, white, and a filler.
_LONGEST_ANCHOR = 3  # Tokens, unless it reaches back to the guess or the start of the line.


@dataclass(frozen=True)
class _Anchor:
    """What stands before a row. Two anchors are equal if their tokens match the same texts."""

    start: str  # "^", "\A" or "".
    tokens: Sequence[Token] = field(default=(), compare=False)
    patterns: tuple[str, ...] = ()
    on_line_above: bool = False
    before_echo: bool = False
    separators: str = _SEPARATORS  # What may stand between the pegs.

    @property
    def rank(self) -> tuple[bool, bool, bool, int]:
        """The guess ties a row to its turn, and a word is less likely than a sign to recur."""
        has_word = any(re.fullmatch(r"\w{3,}", pattern) for pattern in self.patterns)
        is_tied, size = GUESS in self.patterns or self.before_echo, len(self.patterns)
        return not is_tied, not has_word, not self.start, size if has_word or is_tied else -size

    @property
    def pattern(self) -> str:
        text = self.start + (" *" if self.start and self.tokens else "") + joined(self.tokens)
        return (r"\b" if text[:1].isalpha() else "") + text + (r"\n" if self.on_line_above else "")


@dataclass(frozen=True)
class _Row:
    """The rest of the line after an anchor in one turn, or the start of that."""

    sample: TurnSample
    changed: bool
    tokens: Sequence[Token]
    separators: str = _SEPARATORS

    @cached_property
    def items(self) -> list[str]:
        return [token.text for token in self.tokens if token.text not in self.separators]

    @cached_property
    def looks(self) -> tuple[tuple[str, str], ...]:
        """The text of each item, and the same with its colours."""
        coloured = self.sample.page.coloured
        return tuple(
            (GUESS, "") if token.kind == "echo" else (token.text, coloured(token.start, token.end))
            for token in self.tokens
            if token.text not in self.separators
        )

    def is_made_of(self, pegs: Sequence[str]) -> bool:
        return all(_is_made_of(item, pegs) for item in self.items)

    def is_full(self, length: int) -> bool:
        """Whether a filler makes it as long as the code."""
        return length in (len(self.items), len("".join(self.items)))


def peg_patterns(samples: Samples) -> list[str]:
    """Patterns whose first group may be the reply. The most specific come first."""
    tails: dict[_Anchor, dict[TurnSample, _Row]] = defaultdict(dict)
    for sample in samples.turns:
        for number in sorted(sample.lines, key=sample.has_changed):
            for anchor, tail in _anchors(sample, number, samples.length):
                row = _Row(sample, sample.has_changed(number), tail, anchor.separators)
                tails[anchor][sample] = row
    patterns: list[str] = []
    anchors_by_place = Counter[Hashable]()
    for anchor in sorted(tails, key=lambda anchor: anchor.rank):
        found = list(tails[anchor].values())
        # An old row of a board is there turn after turn too, but does not change.
        if sum(row.changed for row in found) < max(2, len(samples.turns) / 5, len(found) / 3):
            continue
        place = tuple((r.sample, r.tokens[0].start, r.separators) for r in found if r.tokens)
        anchors_by_place[place] += 1
        if place and anchors_by_place[place] <= _ANCHORS_TRIED and len(patterns) < _MOST_PATTERNS:
            patterns += _row_patterns(anchor, found, samples)
    return list(dict.fromkeys([*patterns, *_lone_rows(samples)]))


def _anchors(sample: TurnSample, number: int, length: int) -> list[tuple[_Anchor, list[Token]]]:
    """Each anchor for this line, with the tokens that follow it."""
    line, found = sample.lines[number], []
    if number == 0:
        found.append((_Anchor(r"\A"), line))
    if has_echo(line):
        found.append((_Anchor("^", before_echo=True), line))
    if label := sample.lines.get(number - 1, [])[-_LONGEST_ANCHOR:]:
        found.append((_Anchor("", label, patterns_of(label), on_line_above=True), line))
    for end, last in enumerate(line, 1):
        # Pictures end an anchor only if they are as many as a guess has symbols.
        pictures = list(takewhile(lambda token: token.kind == "picture", reversed(line[:end])))
        if last.text in _SEPARATORS or len(pictures) not in (0, length):
            continue
        found.append((_Anchor("^", line[:end], patterns_of(line[:end])), line[end:]))
        for start, first in enumerate(line[:end]):
            is_label = first.kind == "word" or last.kind == "punctuation"
            if first.kind == "echo" or (is_label and end - start <= _LONGEST_ANCHOR):
                label = line[start:end]
                found.append((_Anchor("", label, patterns_of(label)), line[end:]))
    # Where there are enough bars, they may part the pegs, and not end the row.
    return found + [
        (replace(anchor, separators=_SEPARATORS + BARS), tail)
        for anchor, tail in [(_Anchor("^"), line), *found]
        if sum(token.text in BARS for token in tail) >= length - 1
    ]


def _row_patterns(anchor: _Anchor, tails: Sequence[_Row], samples: Samples) -> list[str]:
    ends = _constant_tokens(tails)
    # In a few turns, a peg too may happen to be shown equally often.
    for stops in (ends, set()) if ends and len(tails) <= _FEW_TURNS else (ends,):
        rows = [replace(tail, tokens=list(_until(stops, tail.tokens))) for tail in tails]
        pegs = _pegs(rows, samples.length)
        head = () if anchor.on_line_above else anchor.tokens
        if not pegs or (head and _is_made_of(head[-1].text, pegs)):
            continue
        rests = [tail.tokens[len(row.tokens) :] for tail, row in zip(tails, rows, strict=True)]
        all_fit = all(row.is_made_of(pegs) for row in rows)
        pattern = f"{anchor.pattern}({_one_of(pegs, rows)}*){_end(rests, all_fit)}"
        # A game that never shows an empty row may leave out the label too.
        may_omit = len(tails) < len(samples.turns) and all(row.items for row in rows)
        are_full = all(row.is_full(samples.length) for row in rows)
        return [pattern, pattern + OR_NOTHING] if may_omit and not are_full else [pattern]
    return []


def _constant_tokens(tails: Sequence[_Row]) -> set[str]:
    """The tokens that nearly every turn shows equally often, and so are no pegs."""
    turns = Counter(counted for tail in tails for counted in Counter(tail.looks).items())
    # A turn that was refused shows other text, so a label is only in most of them.
    ways = Counter(text for (text, _), _ in turns)
    return {
        text
        for ((text, _), _), count in turns.items()
        if count == len(tails)
        or (count >= 0.6 * len(tails) and ways[text] == 1 and _is_label(text))
    }


def _is_label(text: str) -> bool:
    return text in (":", "|", "=") or (text.isalpha() and len(set(text)) > _MOST_KINDS)


def _until(stops: set[str], tokens: Sequence[Token]) -> Iterator[Token]:
    """A row ends at the guess, at a constant, or at a number that follows other pegs."""
    has_other_pegs = False
    for token in tokens:
        is_number = token.kind == "number"
        if token.kind == "echo" or token.text in stops or (is_number and has_other_pegs):
            return
        has_other_pegs |= not is_number and token.text not in _SEPARATORS
        yield token


def _pegs(rows: Sequence[_Row], length: int) -> list[str]:
    """The few words or characters that most rows consist of, if they vary from row to row."""
    if len({row.looks for row in rows}) < 2:
        return []
    filled = [row.items for row in rows if row.items]
    for split in ([list("".join(items)) for items in filled], filled):
        short = [pegs for pegs in split if len(pegs) <= 2 * length]
        common = Counter(peg for pegs in short for peg in dict.fromkeys(pegs))
        kinds = [peg for peg, _ in common.most_common(_MOST_KINDS)]
        fitting = [pegs for pegs in short if set(pegs) <= set(kinds)]
        kinds = [kind for kind in kinds if any(kind in pegs for pegs in fitting)]
        if len(fitting) < 0.7 * len(split) or not fitting:
            continue
        sizes = {len(pegs) for pegs in fitting}
        is_never_empty = len(filled) == len(rows) > 2 * _FEW_TURNS
        if len(sizes) == 1 and max(sizes) < length and (is_never_empty or kinds[0].isdigit()):
            continue  # Always as many, but not one for each position: counts, or a message.
        if kinds[0].isalpha() and length > 2 and all(len(set(row)) == len(row) for row in fitting):
            continue  # The words of a sentence, or the letters of a word. Pegs repeat.
        looks = {look for row in rows for look in row.looks if look[0] in kinds}
        if len(looks) <= _MOST_KINDS + 1:  # More colours than that show the guess.
            return kinds
    return []


def _is_made_of(text: str, pegs: Sequence[str]) -> bool:
    return text in pegs or set(text) <= set(pegs)


def _one_of(pegs: Sequence[str], rows: Sequence[_Row]) -> str:
    """What matches one peg, or one of the signs between pegs."""
    signs = {token.text for row in rows for token in row.tokens if token.text in row.separators}
    if "[" in signs or "(" in signs:
        signs.add(",")
    chars = sorted(peg for peg in pegs if len(peg) == 1) + sorted(signs)
    chars_class = "[ " + re.sub(r"[\[\]\\^&~|-]", r"\\\g<0>", "".join(chars)) + "]"
    words = [escape(peg) for peg in sorted(pegs, reverse=True) if len(peg) > 1]
    return f"(?:{'|'.join([*words, chars_class])})" if words else chars_class


def _end(rests: Sequence[Sequence[Token]], all_fit: bool) -> str:
    """What must follow the row, so that a part of some other text is not taken for one."""
    if not all_fit or len({patterns_of(rest[:1]) for rest in rests}) > 1:
        return r"(?:$|(?<= ))"
    if not rests[0]:
        return "$"
    if all(map(has_echo, rests)):
        return f"(?=.*{GUESS})"
    # A sign that has ended every row so far may be a filler, which a full row lacks.
    return f"(?={rests[0][0].pattern}{'' if _is_label(rests[0][0].text) else '|$'})"


def _lone_rows(samples: Samples) -> Iterator[str]:
    """Pegs on a line of their own, under a line that is never the same."""
    length = samples.length
    lines = [_Row(s, s.has_changed(n), line) for s in samples.turns for n, line in s.lines.items()]
    lines = [row for row in lines if 0 < len(row.items) <= length and not has_echo(row.tokens)]
    turns = Counter(looks for _, looks in {(row.sample, row.looks) for row in lines})
    rows = [row for row in lines if row.changed and turns[row.looks] < len(samples.turns)]
    pegs = _pegs(rows, length)
    # A ruled line of the same signs would be read as pegs. A full row is a board's first.
    constant = (row for row in lines if turns[row.looks] == len(samples.turns))
    if pegs and all(row.is_full(length) for row in constant if row.is_made_of(pegs)):
        are_full = all(row.is_full(length) for row in rows)
        yield f"^({_one_of(pegs, rows)}+)$" + ("" if are_full else OR_NOTHING)
