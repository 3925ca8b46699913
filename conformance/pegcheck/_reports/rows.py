"""Lays a finding's example out as rows of pegs and of text, for every report to draw.

It goes by the shape of the documents, since a run file may hold anything.
"""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from pegcheck._core import jsontext
from pegcheck._core.run import Finding, Shown, ShownReply, ShownTurn
from pegcheck._core.text import clip, safe
from pegcheck._reports.wording import first_few

_NAMES = {"secretCode": "secret", "guessedCode": "guess"}
_TURNS = ("guesses", "history")
_COUNTS = ("blackExactPegs", "whiteMisplacedPegs")
_MARKS = "perPositionFeedback"
_CODES = ("secretCode", "guessedCode", "secret", "guess", _MARKS)
_LONGEST_CODE, _TURNS_SHOWN, _SEQUENCE_SHOWN = 256, 32, 4


class ReportRow(Struct, frozen=True):
    """Cells that line up with those of the other rows, then text. All of it is safe to print."""

    label: str
    text: str = ""
    cells: tuple[str, ...] = ()
    marks: bool = False  # Whether the cells are per-position marks, and not symbols.
    wrong: frozenset[int] = frozenset()
    counts: tuple[int, int] | None = None  # The black and white pegs that the text states.
    spelt: bool = False  # Whether the text gives the marks again, in the target's notation.


class Block(Struct, frozen=True):
    """The rows at some positions; `wrong` counts from the first. With none, rows of text."""

    positions: range
    rows: list[ReportRow]


def rows(finding: Finding, with_actual: bool = True) -> list[ReportRow]:
    """Without `with_actual`, an invalid input gets just the rule that was broken."""
    found = list(_earlier_rows(finding))
    if finding.shown:
        return [*found, *_shown_rows(finding.shown)]
    found += _question_rows(finding)
    if not (error := rejection(finding)):
        return [*found, *_answer_rows(finding.expected, finding.actual)]
    found.append(ReportRow("expected", safe(clip(error, 240))))
    if with_actual and finding.actual is not None:
        found.append(ReportRow("actual", as_text(finding.actual)))
    return found


def rejection(finding: Finding) -> str:
    """What was expected, if the finding is about an invalid input."""
    error = finding.expected.get("error") if isinstance(finding.expected, dict) else None
    if isinstance(error, dict) and "message" in error:
        return f"a rejection: {error['message']}"
    return "a rejection" if error else ""


def prominent(index: int, finding: Finding) -> bool:
    """Whether to show a finding in full. Without validation, a target has one for every rule."""
    return index < 2 or bool(finding.faults) or not rejection(finding)


def blocks(shown: Sequence[ReportRow], size: int) -> list[Block]:
    """The rows as one block; or, if a code is longer than `size`, its pieces and then the text."""
    length = max((len(row.cells) for row in shown), default=0)
    if length <= size:
        return [Block(range(length), list(shown))]
    spans = (range(start, min(start + size, length)) for start in range(0, length, size))
    pieces = [Block(span, [_piece(row, span) for row in shown if row.cells]) for span in spans]
    texts = [ReportRow(row.label, row.text, counts=row.counts) for row in shown if row.text]
    return [*pieces, Block(range(0), texts)] if texts else pieces


def _piece(row: ReportRow, span: range) -> ReportRow:
    wrong = frozenset(position - span.start for position in row.wrong if position in span)
    return ReportRow(row.label, "", row.cells[span.start : span.stop], row.marks, wrong)


def _earlier_rows(finding: Finding) -> Iterator[ReportRow]:
    if (hidden := len(finding.sequence) - _SEQUENCE_SHOWN) > 0:
        yield ReportRow("after", f"{hidden:,} earlier, and then")
    for earlier in finding.sequence[-_SEQUENCE_SHOWN:]:
        yield ReportRow("after", as_text(earlier))


# A finding in the target's own notation.


def as_shown(finding: Finding) -> Shown | None:
    """The finding's `shown`; or the same for one secret and guess in the contract's notation."""
    given = finding.input
    if finding.shown or rejection(finding) or not isinstance(given, dict):
        return finding.shown
    secret, guess = (given.get(name, given.get(short)) for name, short in _NAMES.items())
    if not (_is_code(secret) and _is_code(guess)):
        return None
    turn = ShownTurn(_cells(guess), _plain_reply(finding.actual), _plain_reply(finding.expected))
    return Shown((turn,), _cells(secret))


def _plain_reply(answer: Any) -> ShownReply | None:
    if answer is None:
        return None
    row = ReportRow("", as_text(answer)) if isinstance(answer, list) else _row("", answer)
    marks = tuple(answer[_MARKS]) if row.marks else ()
    text = f"{row.text} (marks {' '.join(row.cells)})" if marks else row.text
    return ShownReply(text, row.counts, marks if all(type(m) is int for m in marks) else ())


def _shown_rows(shown: Shown) -> Iterator[ReportRow]:
    if shown.secret is not None:
        yield ReportRow("secret", cells=_symbols(shown.secret))
    alone = len(shown.turns) == 1 and shown.secret is not None
    for turn in shown.turns[:_TURNS_SHOWN]:
        label = "guess" if turn.number is None else f"guess {turn.number}"
        guess = ReportRow(label, cells=_symbols(turn.guess))
        given = _reply_row("actual" if turn.right else "reply", turn.reply) if turn.reply else None
        if given and not (alone or turn.right or given.marks):
            yield replace(guess, text=given.text, counts=given.counts)
            continue
        yield guess
        if turn.right:
            right = _reply_row("expected", turn.right, empty="")
            yield right
            given = given and replace(given, wrong=_differences(right, given))
        if given:
            yield given
    if (hidden := len(shown.turns) - _TURNS_SHOWN) > 0:
        yield ReportRow("and", f"{hidden:,} more")


def _reply_row(label: str, reply: ShownReply, empty: str = "(nothing)") -> ReportRow:
    spelling = safe(clip(" ".join(reply.text.splitlines()).strip(), 240))
    text = spelling or empty
    if reply.counts and not (reply.marks and spelling) and spelling != in_words(reply.counts):
        text = f"{text}  ({in_words(reply.counts)})" if text else in_words(reply.counts)
    marks = tuple(map(str, reply.marks[:_LONGEST_CODE]))
    return ReportRow(label, text, marks, bool(marks), counts=reply.counts, spelt=bool(spelling))


def _symbols(code: Sequence[str]) -> tuple[str, ...]:
    return tuple(safe(clip(symbol, 40)) for symbol in code[:_LONGEST_CODE])


def in_words(counts: tuple[int, int]) -> str:
    return f"{counts[0]} black, {counts[1]} white"


# A finding in the contract's notation.


def _question_rows(finding: Finding) -> Iterator[ReportRow]:
    document = finding.input
    if finding.input_text is not None:
        yield ReportRow("input", safe(clip(finding.input_text, 160)))
    elif rejection(finding) or not isinstance(document, dict):
        yield ReportRow("input", safe(clip(jsontext.encode(document).decode(), 160)))
    else:
        codes = {k: v for k, v in document.items() if k in _CODES and _is_code(v)}
        turns = {k: v for k, v in document.items() if k in _TURNS and v and isinstance(v, list)}
        if rest := {k: v for k, v in document.items() if k not in codes and k not in turns}:
            yield ReportRow("given", _members(rest))
        for name in sorted(codes, key=_CODES.index):
            yield _row(_NAMES.get(name, name), codes[name])
        for played in turns.values():
            yield from (_row(f"guess {n}", turn) for n, turn in enumerate(played[:_TURNS_SHOWN], 1))


def _answer_rows(expected: Any, actual: Any) -> Iterator[ReportRow]:
    right, given = _row("expected", expected), _row("actual", actual)
    if isinstance(expected, dict) and isinstance(actual, list):  # Its items are no marks.
        given = ReportRow("actual", as_text(actual))
    if expected is not None:
        yield right
    if actual is None:
        return
    wrong = _differences(right, given)
    yield replace(given, wrong=wrong)
    if len(right.cells) > 10 and wrong:
        listed = first_few([str(position) for position in sorted(wrong)], 8, len(wrong))
        yield ReportRow("differs", f"at {'positions' if len(wrong) > 1 else 'position'} {listed}")
    elif isinstance(expected, dict) and isinstance(actual, dict) and len(right.text) > 40:
        names = [name for name in expected if actual.get(name) != expected[name]]
        if 0 < len(names) < len(expected):
            yield ReportRow("differs", safe(clip(f"in {' and '.join(names)}", 100)))


def _differences(right: ReportRow, given: ReportRow) -> frozenset[int]:
    """Only marks are compared: a solver's guess is right or wrong as a whole."""
    pairs = enumerate(zip(right.cells, given.cells, strict=False)) if right.marks else ()
    return frozenset(position for position, (a, b) in pairs if a != b)


def _row(label: str, value: Any) -> ReportRow:
    if _is_code(value):
        return ReportRow(label, cells=_cells(value))
    if not isinstance(value, dict) or not value:
        return ReportRow(label, as_text(value))
    name = next((name for name in _CODES if _is_code(value.get(name))), None)
    counts = _counts(value)
    rest = {k: v for k, v in value.items() if k != name and not (counts and k in _COUNTS)}
    texts = [in_words(counts) if counts else "", _members(rest)]
    cells = _cells(value[name]) if name else ()
    return ReportRow(label, ", ".join(filter(None, texts)), cells, name == _MARKS, counts=counts)


def _counts(value: Any) -> tuple[int, int] | None:
    black, white = map(value.get, _COUNTS) if isinstance(value, dict) else (None, None)
    return (black, white) if type(black) is int and type(white) is int else None


def _is_code(value: Any) -> bool:
    scalars = isinstance(value, list) and all(type(item) in (int, str) for item in value)
    return scalars and 0 < len(value) <= _LONGEST_CODE


def _cells(code: Any) -> tuple[str, ...]:
    """In ASCII, so that two colours that look alike do not."""
    return tuple(safe(clip(json.dumps(item), 40)) for item in code)


def _members(document: dict[str, Any]) -> str:
    return clip(", ".join(f"{_value(k)} {_value(v)}" for k, v in document.items()), 400)


def _value(value: Any) -> str:
    """As JSON; but a word that cannot be mistaken is bare, and a game's replies are short."""
    if isinstance(value, str) and re.fullmatch(r"(?!true|false|null)[A-Za-z][A-Za-z-]*", value):
        return clip(value, 240)
    if value and isinstance(value, list) and all(_counts(v) and len(v) == 2 for v in value):
        replies = " ".join("/".join(str(reply[name]) for name in _COUNTS) for reply in value)
        return clip(f"(black/white) {replies}", 240)
    return safe(clip(jsontext.encode(value).decode(), 240))


def as_text(value: Any) -> str:
    """A reply that is not JSON is kept as a string, and is shown as it was written."""
    text = value if isinstance(value, str) and value.strip() else jsontext.encode(value).decode()
    return safe(clip(text, 240))
