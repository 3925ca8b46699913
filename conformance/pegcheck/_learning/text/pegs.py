"""Finds replies that are a row of pegs or marks, such as `XO--`, `red white` or coloured dots.

A row is found by what stands before it in every turn: a label, the guess, or the start of a line.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pegcheck._learning.text.tokens import (
    BARS,
    GUESS,
    OR_NOTHING,
    Token,
    TokenKind,
    TurnSample,
    escape,
    joined,
)

_FEW_TURNS = 6
_ANCHORS_TRIED = 2  # Of those that stand before the very same text.
_SEPARATORS = ",'\"[]()"
_MOST_KINDS = 3  # Black, white, and a filler.
_LONGEST_ANCHOR = 3  # Tokens, unless it reaches back to the guess or the start of the line.


@dataclass(frozen=True)
class _Anchor:
    """What stands before a row. Two anchors are equal if their tokens match the same texts."""

    start: str  # "^", "\A" or "".
    patterns: tuple[str, ...]
    on_line_above: bool = False
    before_echo: bool = False
    in_cells: bool = False


@dataclass(frozen=True)
class _Tail:
    """The rest of the line after an anchor, in one turn."""

    sample: TurnSample
    line: int
    anchor: Sequence[Token]
    tokens: Sequence[Token]
    separators: str = _SEPARATORS

    @property
    def items(self) -> list[Token]:
        return [token for token in self.tokens if token.text not in self.separators]


def peg_patterns(samples: Sequence[TurnSample], length: int) -> list[str]:
    """Patterns whose first group may be the reply. The most specific come first."""
    tails: dict[_Anchor, dict[TurnSample, _Tail]] = defaultdict(dict)
    for sample in samples:
        for number in sorted(sample.lines, key=sample.has_changed):
            for anchor, tail in _tails(sample, number, length):
                tails[anchor][sample] = tail
            for anchor, tail in _tails_in_cells(sample, number, length):
                tails[anchor][sample] = tail
    patterns: list[str] = []
    anchors_by_place = Counter[tuple[tuple[TurnSample, int, bool], ...]]()
    for anchor in sorted(tails, key=_rank):
        found = list(tails[anchor].values())
        # An old row of a board is there turn after turn too, but does not change.
        changes = sum(tail.sample.has_changed(tail.line) for tail in found)
        if changes < max(2, len(samples) / 5, len(found) / 3):
            continue
        place = tuple((t.sample, t.tokens[0].start, anchor.in_cells) for t in found if t.tokens)
        anchors_by_place[place] += 1
        if place and anchors_by_place[place] <= _ANCHORS_TRIED:
            patterns += _row_patterns(anchor, found, length, len(found) < len(samples))
    return list(dict.fromkeys([*patterns, *_lone_rows(samples, length)]))


def _rank(anchor: _Anchor) -> tuple[bool, bool, bool, int]:
    """The guess ties a row to its turn, and a word is less likely than a sign to be elsewhere."""
    has_word = any(re.fullmatch(r"\w{3,}", pattern) for pattern in anchor.patterns)
    size = len(anchor.patterns)
    is_tied = GUESS in anchor.patterns or anchor.before_echo
    return not is_tied, not has_word, not anchor.start, size if has_word or is_tied else -size


def _tails(sample: TurnSample, number: int, length: int) -> Iterator[tuple[_Anchor, _Tail]]:
    line = sample.lines[number]
    tail = _Tail(sample, number, [], line)
    if number == 0:
        yield _Anchor(r"\A", ()), tail
    if any(token.kind is TokenKind.ECHO for token in line):
        yield _Anchor("^", (), before_echo=True), tail
    if label := sample.lines.get(number - 1, [])[-_LONGEST_ANCHOR:]:
        yield _Anchor("", _patterns(label), on_line_above=True), _Tail(sample, number, label, line)
    for end in range(1, len(line) + 1):
        if line[end - 1].text in _SEPARATORS or _ends_inside_pictures(line[:end], length):
            continue
        echoes = [index for index in range(end) if line[index].kind is TokenKind.ECHO]
        yield _Anchor("^", _patterns(line[:end])), _Tail(sample, number, line[:end], line[end:])
        for start in {*range(max(0, end - _LONGEST_ANCHOR), end), *echoes}:
            head = line[start:end]
            if (
                head[0].kind in (TokenKind.WORD, TokenKind.ECHO)
                or head[-1].kind is TokenKind.PUNCTUATION
            ):
                yield _Anchor("", _patterns(head)), _Tail(sample, number, head, line[end:])


def _tails_in_cells(
    sample: TurnSample, number: int, length: int
) -> Iterator[tuple[_Anchor, _Tail]]:
    """Where there are enough bars, they may part the pegs, and not end the row."""
    line = sample.lines[number]
    if sum(token.text in BARS for token in line) < length - 1:
        return
    whole = _Anchor("^", ()), _Tail(sample, number, [], line)
    for anchor, tail in (whole, *_tails(sample, number, length)):
        if sum(token.text in BARS for token in tail.tokens) >= length - 1:
            yield replace(anchor, in_cells=True), replace(tail, separators=_SEPARATORS + BARS)


def _patterns(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple(token.pattern for token in tokens)


def _ends_inside_pictures(tokens: Sequence[Token], length: int) -> bool:
    """Pictures end an anchor only if they are as many as a guess has symbols."""
    others = [index for index, token in enumerate(tokens) if token.kind is not TokenKind.PICTURE]
    return len(tokens) - 1 - max(others, default=-1) not in (0, length)


def _row_patterns(
    anchor: _Anchor, tails: Sequence[_Tail], length: int, is_sometimes_missing: bool
) -> Iterator[str]:
    ends = _constant_tokens(tails)
    # In a few turns, a peg too may happen to be shown equally often.
    for stops in (ends, set()) if ends and len(tails) <= _FEW_TURNS else (ends,):
        cuts = [_row_end(tail.tokens, stops) for tail in tails]
        rows = [
            replace(tail, tokens=tail.tokens[:cut]) for tail, cut in zip(tails, cuts, strict=True)
        ]
        pegs = _pegs(rows, length)
        head = tails[0].anchor
        if not pegs or (head and not anchor.on_line_above and _is_made_of(head[-1].text, pegs)):
            continue
        fitting = [all(_is_made_of(item.text, pegs) for item in row.items) for row in rows]
        rests = [tail.tokens[cut:] for tail, cut in zip(tails, cuts, strict=True)]
        start = anchor.start + (" *" if anchor.start and head else "") + joined(head)
        start += r"\n" if anchor.on_line_above else ""
        start = rf"\b{start}" if start[:1].isalpha() else start
        pattern = f"{start}({_row(pegs, rows)}*){_end(rests, all(fitting))}"
        yield pattern
        # A game that never shows an empty row may leave out the label too.
        if is_sometimes_missing and all(row.items for row in rows) and not _are_full(rows, length):
            yield pattern + OR_NOTHING
        return


def _constant_tokens(tails: Sequence[_Tail]) -> set[str]:
    """The tokens that nearly every turn shows equally often, and so are no pegs."""
    turns = Counter(
        counted for tail in tails for counted in Counter(_looks(tail, tail.items)).items()
    )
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


def _looks(tail: _Tail, items: Sequence[Token]) -> list[tuple[str, str]]:
    """The text of each item, and the same with its colours."""
    page = tail.sample.page
    return [
        (GUESS, "")
        if item.kind is TokenKind.ECHO
        else (item.text, page.coloured(item.start, item.end))
        for item in items
    ]


def _row_end(tokens: Sequence[Token], stops: set[str]) -> int:
    """A row ends at the guess, at a constant, or at a number that follows other pegs."""
    after_other_pegs = False
    for index, token in enumerate(tokens):
        is_number = token.kind is TokenKind.NUMBER
        if token.kind is TokenKind.ECHO or token.text in stops or (is_number and after_other_pegs):
            return index
        after_other_pegs |= not is_number and token.text not in _SEPARATORS
    return len(tokens)


def _pegs(rows: Sequence[_Tail], length: int) -> list[str]:
    """The few words or characters that most rows consist of, if they vary from row to row."""
    if len({tuple(_looks(row, row.items)) for row in rows}) < 2:
        return []
    filled = [[item.text for item in row.items] for row in rows if row.items]
    for split in ([list("".join(texts)) for texts in filled], filled):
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
        looks = {look for row in rows for look in _looks(row, row.items) if look[0] in kinds}
        if len(looks) <= _MOST_KINDS + 1:  # More colours than that show the guess.
            return kinds
    return []


def _is_made_of(text: str, pegs: Sequence[str]) -> bool:
    return text in pegs or set(text) <= set(pegs)


def _are_full(rows: Sequence[_Tail], length: int) -> bool:
    """Whether a filler makes every row as long as the code."""
    sizes = ((len(row.items), sum(len(item.text) for item in row.items)) for row in rows)
    return all(length in size for size in sizes)


def _row(pegs: Sequence[str], rows: Sequence[_Tail]) -> str:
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
    if not all_fit or len({rest[0].pattern if rest else "" for rest in rests}) > 1:
        return r"(?:$|(?<= ))"
    if not rests[0]:
        return "$"
    if all(map(_has_echo, rests)):
        return f"(?=.*{GUESS})"
    # A sign that has ended every row so far may be a filler, which a full row lacks.
    return f"(?={rests[0][0].pattern}{'' if _is_label(rests[0][0].text) else '|$'})"


def _has_echo(tokens: Sequence[Token]) -> bool:
    return any(token.kind is TokenKind.ECHO for token in tokens)


def _lone_rows(samples: Sequence[TurnSample], length: int) -> Iterator[str]:
    """Pegs on a line of their own, under a line that is never the same."""
    lines = [_Tail(s, number, [], tokens) for s in samples for number, tokens in s.lines.items()]
    lines = [line for line in lines if 0 < len(line.items) <= length and not _has_echo(line.tokens)]
    turns = Counter(look for _, look in {(r.sample, tuple(_looks(r, r.items))) for r in lines})
    constant: list[_Tail] = []
    rows: list[_Tail] = []
    for row in lines:
        if turns[tuple(_looks(row, row.items))] == len(samples):
            constant.append(row)
        elif row.sample.has_changed(row.line):
            rows.append(row)
    pegs = _pegs(rows, length)
    # A ruled line of the same signs would be read as pegs. A full row is a board's first.
    alike = [row for row in constant if all(_is_made_of(item.text, pegs) for item in row.items)]
    if pegs and (not alike or _are_full(alike, length)):
        yield f"^({_row(pegs, rows)}+)$" + ("" if _are_full(rows, length) else OR_NOTHING)
