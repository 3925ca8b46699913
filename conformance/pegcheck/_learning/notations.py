"""What the words and the notation of a reply say that it means, whatever the secret is."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from pegcheck._notation.colors import mark_of_color, without_colors
from pegcheck._notation.expressions import reads_colors
from pegcheck._notation.parts import NUMBER, labelled_number, members, tokens
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import MARKS, Counts, Marks, Pegs, Result
from pegcheck._notation.standards import (
    COUNT_NOTATIONS,
    MARK_NOTATIONS,
    PEG_NOTATIONS,
    PEGS_EITHER_WAY,
)
from pegcheck._notation.words import (
    ABSENT_ROLE,
    EXACT_ROLE,
    MISPLACED_ROLE,
    is_total,
    may_be_total,
    role,
    sure_role,
    token_role,
)

_Notation = tuple[str, str, str]
_DIGITS = ("2", "1", "0")  # Common, but too many programs use 1 for exact to blame by it.
_TWO_NUMBERS = re.compile(r"\s*[(\[]?\s*[0-9]{1,4}\s*[/,:; -]\s*[0-9]{1,4}\s*[)\]]?\s*")
_CLAUSE_END = re.compile(r"[\n,;.|]")
_MOST_REPLIES = 200
_ENOUGH_ORDERS = 6  # Different rows of marks, which do not all stand in order by chance.
_GREEN_AND_YELLOW = ("g green 🟩", "y yellow 🟨", "")


def is_named(reading: Reading, replies: Sequence[Any]) -> bool:
    """Whether words or a standard notation say that the replies mean just this."""
    replies = replies[:_MOST_REPLIES]
    parts = [reading.part(reply) for reply in replies]
    read = [part for r, part in zip(replies, parts, strict=True) if reading.read(r, strict=True)]
    if not read or 2 * len(read) < len(replies):
        return False
    match reading.result:
        case Counts() as counts:
            fullest = max(read, key=lambda part: len(members(part)))
            is_sure = set(map(_bare, labels(counts, fullest))) not in PEGS_EITHER_WAY
            return is_sure and _counts_are_named(counts, fullest)
        case Marks() as marks:
            if isinstance(read[0], dict) and MARKS in read[0]:
                return True
            rows = [found.marks for reply in replies if (found := reading.read(reply))]
            are_pegs = len(set(map(tuple, rows))) >= _ENOUGH_ORDERS and are_in_order_of_pegs(rows)
            return _marks_are_named(marks, read) and (are_green_and_yellow(marks) or not are_pegs)
        case Pegs() as pegs:
            others = {token for part in read for token in pegs.others(part)}
            if len(others) > 1 or any(map(str.isdigit, others)):
                return False  # One sign may fill the empty places, but this is a text, or counts.
            have_positions = len({len(pegs.tokens(part)) for part in read}) == 1
            if any(_is_in(pegs, row) for row in MARK_NOTATIONS):
                return not have_positions and any(pegs.white in pegs.tokens(part) for part in read)
            # A terminal's black and white say nothing: either may be the colour of all its text.
            is_sure = set(map(str.lower, pegs.words)) not in PEGS_EITHER_WAY
            are_peg_words = any(_is_in(pegs, row) for row in PEG_NOTATIONS)
            are_peg_words |= list(map(token_role, pegs.words)) == [EXACT_ROLE, MISPLACED_ROLE]
            return is_sure and not reads_colors(reading.response) and are_peg_words


def are_in_order_of_pegs(rows: Sequence[Sequence[int]]) -> bool:
    """Whether one kind of mark always comes first, or always last."""
    flags = ([[mark == kind for mark in row] for row in rows] for kind in range(3))
    return any(
        any(map(any, each)) and all(row == sorted(row, reverse=first) for row in each)
        for each in flags
        for first in (True, False)
    )


def are_green_and_yellow(result: Result) -> bool:
    """Wordle's own marks, which mean a position each."""
    return not isinstance(result, Counts) and _is_in(result, _GREEN_AND_YELLOW)


def standard_reading(replies: Sequence[Any], length: int | None) -> Reading | None:
    """The one reading that the look of the replies gives, if there is one."""
    found = [
        Reading(None, result)
        for result in (*_token_results(replies, length), *_count_results(replies))
        if all(Reading(None, result).read(reply) for reply in replies)
    ]
    counts = {tuple((reading.read(reply) or ())[:2] for reply in replies) for reading in found}
    return found[0] if len(counts) == 1 else None


def labels(result: Result, value: Any) -> list[str]:
    """The names of what a result reads. In a text, the words before or after each number."""
    if not isinstance(result, Counts):
        return list(result.words)
    names = [result.black, result.total or result.white]
    if not isinstance(value, str):
        return names
    if "#" in result.black:
        return [_clause_of(label, without_colors(value)) for label in names]
    texts = NUMBER.split(without_colors(value))
    before = [_CLAUSE_END.split(text)[-1] for text in texts[:-1]]
    after = [text.partition("\n")[0] for text in texts[1:]]
    first, last = (sum(map(_is_label, side)) for side in (before, after))
    if first == last:
        first, last = _is_label(texts[0]), _is_label(texts[-1])
    found = members([] if first == last else before if first > last else after)
    return [found.get(name, "") for name in names]


def named_counts(value: Any) -> Counts | None:
    """The two members of a reply whose names say that they count the pegs."""
    roles = {role(name): name for name, member in members(value).items() if type(member) is int}
    if EXACT_ROLE in roles and MISPLACED_ROLE in roles:
        return Counts(roles[EXACT_ROLE], roles[MISPLACED_ROLE])
    return None


def _is_label(text: str) -> bool:
    return role(text) is not None or may_be_total(text)


def _clause_of(label: str, text: str) -> str:
    """The words that stand with a labelled number, or just the label if the text lacks it."""
    found = labelled_number(text, label)
    if not found:
        return label.replace("#", "")
    if label.startswith("#"):
        return re.split(r"[0-9\n,;.|]", text[found.end(1) :])[0]
    return re.split(r"[0-9\n,;.|]", text[: found.start(1)])[-1]


def _counts_are_named(counts: Counts, value: Any) -> bool:
    black, white = labels(counts, value)
    if counts.total:
        return role(black) == EXACT_ROLE and is_total(white)
    if (_bare(black), _bare(white)) in COUNT_NOTATIONS:
        return True
    if (role(black), role(white)) == (EXACT_ROLE, MISPLACED_ROLE):
        return True
    # One sure name tells both, if there is no third number and the other may not be a total.
    if len(members(value)) != 2 or "#" in counts.black or may_be_total(white) or is_total(white):
        return False
    known = (sure_role(black), sure_role(white))
    return known in ((EXACT_ROLE, None), (None, MISPLACED_ROLE)) and role(white) != EXACT_ROLE


def _marks_are_named(marks: Marks, parts: Sequence[Any]) -> bool:
    *roles, third = map(token_role, marks.words)
    if roles == [EXACT_ROLE, MISPLACED_ROLE] and (third == ABSENT_ROLE or marks.absent == "-"):
        return True
    # A single character means little by itself, so the third mark must be of the notation too.
    absent = marks.absent.split("|")[0]
    is_free = len(marks.exact) > 1 or not any(absent in marks.tokens(part) for part in parts)
    return any(
        _is_in(marks, row) and (is_free or absent.lower() in row[2].split())
        for row in MARK_NOTATIONS
    )


def _is_in(result: Pegs | Marks, notation: _Notation) -> bool:
    """Whether its words for exact and misplaced are those of the notation, or such colours."""
    return all(
        _usual_name(word) in spellings.split()
        for word, spellings in zip(result.words[:2], notation, strict=False)
    )


def _usual_name(word: str) -> str:
    """Its first spelling in small letters. Any green is "green", and any yellow "yellow"."""
    name = re.sub("^(on-)?(bright-)?(peg)?|peg$", "", word.split("|")[0].lower())
    return {2: "green", 1: "yellow"}.get(mark_of_color(name) or 0, name)


def _bare(label: str) -> str:
    return re.sub(r"\b(and|pegs?)\b|[^a-z]", "", label.lower())


def _token_results(replies: Sequence[Any], length: int | None) -> Iterator[Result]:
    if not all(isinstance(reply, str | list) for reply in replies):
        return
    for notation in (*MARK_NOTATIONS, _DIGITS, *PEG_NOTATIONS):
        known = " ".join(notation).split()
        rows = [tokens(reply, known) for reply in replies]
        seen = list(dict.fromkeys(token for row in rows for token in row))
        if not all(token.lower() in known for token in seen):
            continue
        words = [_as_seen(spellings.split(), seen) for spellings in notation]
        if notation in PEG_NOTATIONS:
            if all(len(row) <= (length or len(row)) for row in rows):
                yield Pegs(*words[:2])
        elif all(len(row) == length if length else len(row) > 2 for row in rows):
            yield Marks(*words)


def _as_seen(spellings: Sequence[str], seen: Sequence[str]) -> str:
    """A word for --result: the spellings that were seen, or else the usual one in their case."""
    usual = spellings[0].upper() if "".join(seen).isupper() else spellings[0]
    return "|".join(token for token in seen if token.lower() in spellings) or usual


def _count_results(replies: Sequence[Any]) -> Iterator[Result]:
    if all(map(_is_two_numbers, replies)):
        yield Counts("0", "1")
    elif all(isinstance(reply, dict) for reply in replies):
        yield from filter(None, [named_counts(replies[0])])
    elif all(isinstance(reply, str) for reply in replies) and (counts := _text_counts(replies)):
        yield counts


def _is_two_numbers(reply: Any) -> bool:
    if isinstance(reply, str):
        return bool(_TWO_NUMBERS.fullmatch(reply))
    return isinstance(reply, list) and list(map(type, reply)) == [int, int]


def _text_counts(texts: Sequence[str]) -> Counts | None:
    """Counts by their labels, such as 1A2B or "2 black"."""
    candidates = []
    if all(len(members(text)) == 2 for text in texts):
        candidates += [Counts("0", "1"), Counts("1", "0")]
    shape = "# {}" if next(filter(None, texts), "").lstrip()[:1].isdigit() else "{} #"
    words = {role(word): word for text in texts for word in re.findall(r"[^\W\d_]{3,}", text)}
    black, white = words.get(EXACT_ROLE, "black"), words.get(MISPLACED_ROLE, "white")
    for pair in ((black.removesuffix("s"), white.removesuffix("s")), *COUNT_NOTATIONS):
        labelled = (shape.replace(" ", "" if len(word) == 1 else " ").format(word) for word in pair)
        candidates.append(Counts(*labelled))
    found = [counts for counts in candidates if all(_names_all(counts, text) for text in texts)]
    outputs = {str([counts.read(text) for text in texts]) for counts in found}
    return found[0] if len(outputs) == 1 else None


def _names_all(counts: Counts, text: str) -> bool:
    """Whether the labels of the counts account for every number of the text."""
    if "#" not in counts.black:
        return _counts_are_named(counts, text)
    matches = {found.span(1) for word in counts.words if (found := labelled_number(text, word))}
    return len(matches) == len(members(text)) and bool(matches or not text.strip())
