"""A row for each target, for a spreadsheet."""

from collections.abc import Sequence
from io import StringIO

from pegcheck._core.ledger import Excuse
from pegcheck._core.run import Finding, Run, ShownReply
from pegcheck._core.text import clip
from pegcheck._reports import coverage, explanation, spreadsheet, wording
from pegcheck._reports.overview import summary
from pegcheck._reports.rows import as_shown, as_text, in_words, rejection

COLUMNS = (
    *("name", "verdict", "faults", "passed", "failed"),
    *("secret", "guess", "expected", "actual", "note"),
    *("excused", "unknown", "source", "recheck", "version"),
)
_LONGEST_CELL = 2000


def render(runs: Sequence[Run]) -> str:
    stream = StringIO()
    write_row = spreadsheet.writer(stream, marked=False)
    write_row(COLUMNS)
    for row in map(_row, runs):
        write_row(clip(cell, _LONGEST_CELL) if isinstance(cell, str) else cell for cell in row)
    text = stream.getvalue()
    return text if text.isascii() else spreadsheet.BYTE_ORDER_MARK + text


def _row(run: Run) -> tuple[str | int, ...]:
    faults = dict.fromkeys(wording.fault_names(f) for f in run.findings if f.faults)
    first = run.findings[0] if run.findings else None
    has_example = first and not wording.unfair_boards(run, first)
    return (
        run.name or run.target,
        run.verdict,
        "; ".join(faults),
        run.totals.passed,
        run.totals.failed,
        *(_example(first) if first and has_example else ("", "", "", "")),
        _note(run),
        run.ledger.count(*Excuse),
        run.ledger.unknown,
        str(first.source or "") if first else "",
        first.recheck if first else "",
        wording.versions(run),
    )


def _example(finding: Finding) -> tuple[str, str, str, str]:
    if not (shown := as_shown(finding)):
        expected, actual = (
            "" if answer is None else as_text(answer)
            for answer in (rejection(finding) or finding.expected, finding.actual)
        )
        return "", "", expected, actual
    turns = [turn for turn in shown.turns if turn.right][:1] or shown.turns
    return (
        _code(shown.secret or ()),
        " | ".join(_code(turn.guess) for turn in turns),
        " | ".join(_reply(turn.right) for turn in turns if turn.right),
        " | ".join(_reply(turn.reply) for turn in turns if turn.reply),
    )


def _code(symbols: Sequence[str]) -> str:
    """Letters are run together. Digits are not: a spreadsheet would take them for a number."""
    letters = all(len(symbol) == 1 and symbol.isalpha() for symbol in symbols)
    return "".join(symbols) if letters else " ".join(symbols)


def _reply(reply: ShownReply) -> str:
    text = " ".join(reply.text.split())
    return text or (in_words(reply.counts) if reply.counts else " ".join(map(str, reply.marks)))


def _note(run: Run) -> str:
    if run.verdict == "error" or run.refuses_repeats or not run.findings:
        sentences = [summary(run)]
    else:
        sentences = explanation.Explanation(run, run.findings[0]).what_is_wrong
        if run.findings[0].order_unknown:
            sentences.append(explanation.ORDER_UNKNOWN)
    if result := wording.in_place_of_counts(run, run.totals):
        sentences.append(wording.capitalised(result))
    if not (limits := coverage.lines(run)):
        return " ".join(sentences)
    return " ".join([*(sentence.removesuffix(".") + "." for sentence in sentences), *limits])
