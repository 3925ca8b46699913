"""The verdict as lines of text."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from click import style, unstyle

from pegcheck._core.run import Finding, Run, Table
from pegcheck._core.text import plural, safe
from pegcheck._reports import wording
from pegcheck._reports.rows import Block, Row, blocks, prominent, rows

_WIDTH, _MARGIN = 100, 12
_BLOCKS_SHOWN = 6
_BARS, _ASCII_BARS = "▁▂▃▄▅▆▇█", "_.:-=+*#"
_COLOURS = {"pass": "green", "ok": "green", "fail": "red", "FAIL": "red"}


def render(runs: Sequence[Run], colour: bool = False, encoding: str = "utf-8") -> str:
    parts = ["\n".join(_run(run)) for run in runs]
    if len(runs) > 1:
        parts.append("\n".join(_comparison(runs)))
    text = "\n\n".join(parts) + "\n"
    if _BARS.encode(encoding, "replace").decode(encoding) != _BARS:
        text = text.translate(str.maketrans(_BARS, _ASCII_BARS))
    return text if colour else unstyle(text)


def finding_lines(run: Run, finding: Finding) -> list[str]:
    """A finding's heading, and then all that is known of it."""
    return [unstyle(line) for line in _finding(run, finding, True)]


def sparkline(histogram: Sequence[int]) -> str:
    most = max(histogram, default=0) or 1
    return "".join(f" {_BARS}"[-(-8 * count // most)] for count in histogram)


def _run(run: Run) -> Iterator[str]:
    yield style(safe(wording.title(run)), bold=True) + f" against {run.contract}"
    yield f"  profile: {safe(wording.profile(run))}"
    yield from _aligned(
        (_coloured(wording.outcome(totals), 4), safe(name), wording.counts(totals))
        for name, totals in run.suites.items()
    )
    for table in run.tables:
        yield from _table(table) if table.rows else ()
    for number, finding in enumerate(run.findings):
        yield from ("", *_finding(run, finding, prominent(number, finding)))
    remarks = [safe(remark) for remark in wording.remarks(run)]
    remarks += [style("hint: ", fg="cyan") + safe(hint) for hint in run.hints]
    if run.error:  # Indented, so that no line of a target's passes for one of the report.
        error = safe(run.error.strip(), keep="\n").replace("\n", "\n  ")
        remarks.append(style("error: ", fg="red", bold=True) + error)
    if remarks:
        yield from ("", *remarks)
    yield from ("", f"{_badge(run)} {safe(wording.conclusion(run))} ({run.seconds:.1f} s)")


def _comparison(runs: Sequence[Run]) -> Iterator[str]:
    yield style(wording.overall(runs), bold=True)
    for run, line in zip(runs, _aligned(map(_summary, runs)), strict=True):
        yield f"{line} ({safe(wording.culprits(run))})" if run.findings else line


def _summary(run: Run) -> tuple[str, ...]:
    return _badge(run), safe(wording.short_title(run)), safe(wording.conclusion(run))


def _badge(run: Run) -> str:
    return style(wording.badge(run), fg=_COLOURS.get(run.verdict, "yellow"), bold=True)


def _coloured(word: str, width: int) -> str:
    return style(word.ljust(width), fg=_COLOURS.get(word, "yellow"))


def _aligned(lines: Iterable[Sequence[str]], right_from: int | None = None) -> Iterator[str]:
    lines = list(lines)
    widths = [max(len(unstyle(c)) for c in column) for column in zip_longest(*lines, fillvalue="")]
    for line in lines:
        text = ""
        for index, cell in enumerate(line):
            gap = " " * (widths[index] - len(unstyle(cell)))
            text += (
                f"  {cell}{gap}" if right_from is None or index < right_from else f"  {gap}{cell}"
            )
        yield text.rstrip()


def _finding(run: Run, finding: Finding, in_full: bool) -> Iterator[str]:
    yield style(safe(wording.heading(finding)), fg="red", bold=True)
    shown, command = rows(finding), safe(wording.command(finding))
    if in_full:
        yield from _board(shown)
        for label, text in wording.explanation(run, finding):
            yield from _labelled(label, wrapped(safe(text)))
    else:
        # The command shows the input as well.
        spare = ("actual", "input") if command and wording.command_fits(finding) else ("actual",)
        yield from _board([row for row in shown if row.label not in spare])
    yield from _labelled("stderr", wording.stderr_tail(finding, 6 if in_full else 3))
    if command:
        yield from _labelled("reproduce", [command])


def wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, _WIDTH - _MARGIN, break_on_hyphens=False, break_long_words=False)


def _labelled(label: str, lines: Iterable[str]) -> Iterator[str]:
    for index, line in enumerate(lines):
        yield " " * _MARGIN + line if index else f"  {style(label.ljust(10), dim=True)}{line}"


def _board(shown: Sequence[Row]) -> Iterator[str]:
    """Rows with their cells in columns. Of a very long code, the pieces that differ come first."""
    width = max((len(cell) for row in shown for cell in row.cells), default=1)
    fitting = (_WIDTH - _MARGIN + 1) // (width + 1)
    pieces = blocks(shown, next((size for size in (32, 25, 10) if size <= fitting), fitting))
    ranked = sorted(pieces, key=lambda b: (bool(b.positions), not any(r.wrong for r in b.rows)))
    for block in pieces:
        if block in ranked[: _BLOCKS_SHOWN + 1]:
            if len(pieces) > 1 and block.positions:
                yield from _labelled("position", [f"{block.positions[0]} to {block.positions[-1]}"])
            yield from _block(block, width)
    if left_out := sum(len(block.positions) for block in ranked[_BLOCKS_SHOWN + 1 :]):
        yield from _labelled("left out", [plural(left_out, "position")])


def _block(block: Block, width: int) -> Iterator[str]:
    for row in block.rows:
        if not row.cells:
            yield from _labelled(row.label, wrapped(row.text) or [""])
            continue
        cells = [cell.rjust(width) for cell in row.cells]
        cells += [" " * width] * (len(block.positions) - len(cells))
        shown = (
            style(c, fg="red", bold=True) if i in row.wrong else c for i, c in enumerate(cells)
        )
        lines = [f"{' '.join(shown)}  {row.text}".rstrip()]
        if row.wrong:
            carets = (("^" if i in row.wrong else "").rjust(width) for i in range(len(cells)))
            lines.append(style(" ".join(carets).rstrip(), fg="red"))
        yield from _labelled(row.label, lines)


def _table(table: Table) -> Iterator[str]:
    yield from ("", style(safe(table.title), bold=True))
    head, *body = ([safe(cell) for cell in line] for line in (table.columns, *table.rows))
    if not table.histograms:
        yield from _aligned([head, *body])
        return
    pairs = list(zip(body, table.histograms, strict=False))
    yield from _aligned([[*head, "histogram"], *([*line, sparkline(h)] for line, h in pairs)])
    yield from ("", style("Games won, by number of guesses", bold=True))
    guesses = map(str, range(1, max(map(len, table.histograms)) + 1))
    counts = ([*line[:2], *map(str, histogram)] for line, histogram in pairs)
    yield from _aligned([[*head[:2], *guesses], *counts], right_from=2)
