"""The verdict as lines of text."""

from collections.abc import Iterator, Sequence

from click import style, unstyle

from pegcheck._core.run import Finding, Run, Table
from pegcheck._core.text import board_name, plural, safe
from pegcheck._reports import coverage, explanation, figures, wording
from pegcheck._reports.columns import aligned, board, labelled, wrapped
from pegcheck._reports.figures import BARS
from pegcheck._reports.overview import Overview, summary
from pegcheck._reports.rows import prominent, rows

_RECORDS_SHOWN, _LONGEST_BAR = 25, 20
_ASCII_BARS = "_.:-=+*#"
_COLOURS = {"pass": "green", "ok": "green", "fail": "red", "FAIL": "red"}


def render(
    runs: Sequence[Run], colour: bool = False, encoding: str = "utf-8", brief: bool = False
) -> str:
    """With `brief`, each target gets one line in place of its findings."""
    parts = [_brief(runs)] if brief else [_run(run) for run in runs]
    if len(runs) > 1 and not brief:
        parts.append(_comparison(runs))
    text = "\n\n".join("\n".join(part) for part in parts) + "\n"
    if BARS.encode(encoding, "replace").decode(encoding) != BARS:
        text = text.translate(str.maketrans(BARS, _ASCII_BARS))
    text = text.encode(encoding, "backslashreplace").decode(encoding)
    return text if colour else unstyle(text)


def finding_lines(run: Run, finding: Finding) -> list[str]:
    """A finding's heading, and then all that is known of it."""
    return [unstyle(line) for line in _finding(run, finding, in_full=True)]


def example_lines(run: Run, finding: Finding) -> list[str]:
    return [unstyle(line) for line in _example(run, finding)]


def _run(run: Run) -> Iterator[str]:
    yield style(safe(wording.title(run)), bold=True) + f" against {run.contract}"
    yield f"  profile: {safe(wording.profile(run))}"
    yield from aligned(
        (style(word.ljust(4), fg=_COLOURS.get(word, "yellow")), safe(name), result)
        for word, name, result in wording.suite_rows(run)
    )
    for table in run.tables:
        if table.rows:
            yield from _table(table)
    for number, finding in enumerate(run.findings):
        in_full = prominent(number, finding)
        if in_full or prominent(number - 1, run.findings[number - 1]):
            yield ""
        yield from _finding(run, finding, in_full)
    if run.wrong_records:
        table, more = figures.wrong_records(run, _RECORDS_SHOWN)
        yield from _table(table)
        if more:
            yield f"  {more}"
    remarks = [safe(remark) for remark in (*wording.remarks(run), *coverage.lines(run))]
    remarks.append(safe(wording.made_by([run])))
    remarks += [style("hint: ", fg="cyan") + safe(hint) for hint in run.hints]
    if run.error:  # Indented, so that no line of a target's passes for one of the report.
        error = safe(run.error.strip(), keep="\n").replace("\n", "\n  ")
        remarks.append(style("error: ", fg="red", bold=True) + error)
    yield from ("", *remarks)
    yield from ("", f"{_badge(run)} {safe(wording.conclusion(run))} ({run.seconds:.1f} s)")


def _comparison(runs: Sequence[Run]) -> Iterator[str]:
    groups = Overview(runs)
    if any(len(fault.runs) > 1 for fault in groups.faults):
        yield from (*_faults(runs, groups), "")
    yield from (style(wording.overall(runs), bold=True), *_targets(runs))


def _brief(runs: Sequence[Run]) -> Iterator[str]:
    groups = Overview(runs)
    yield from _targets(runs)
    if groups.faults:
        yield from ("", *_faults(runs, groups))
    remarks = [*coverage.grounds_of_all(runs), coverage.sentence(groups.not_checked)]
    yield from ("", *map(safe, filter(None, remarks)), safe(wording.made_by(runs)))
    closing = wording.overall(runs)
    if groups.errors:
        closing += f"; {len(groups.errors):,} could not be checked"
    yield from ("", style(closing, bold=True))


def _targets(runs: Sequence[Run]) -> Iterator[str]:
    return aligned((_badge(r), safe(wording.short_title(r)), safe(summary(r))) for r in runs)


def _faults(runs: Sequence[Run], groups: Overview) -> Iterator[str]:
    yield style("Faults", bold=True)
    for fault in groups.faults:
        yield f"  {style(safe(fault.name), fg='red')} ({plural(len(fault.runs), 'target')})"
        names = ", ".join(safe(wording.short_title(runs[index])) for index in fault.runs)
        yield from (f"    {line}" for line in wrapped(names))


def _badge(run: Run) -> str:
    return style(wording.badge(run), fg=_COLOURS.get(run.verdict, "yellow"), bold=True)


def _finding(run: Run, finding: Finding, in_full: bool) -> Iterator[str]:
    yield style(safe(wording.heading(run, finding)), fg="red", bold=True)
    if in_full:
        yield from _example(run, finding)
        for label, text in _sentences(run, finding):
            yield from labelled(label, wrapped(safe(text)))
    else:
        yield from board(rows(finding, with_actual=False))
    yield from labelled("screen", explanation.screen(finding))
    yield from labelled("printed", explanation.stderr_tail(finding, 6 if in_full else 3))
    for name, command in explanation.commands(finding).items():
        if in_full or name == "recheck":
            yield from labelled(name, [command])


def _example(run: Run, finding: Finding) -> Iterator[str]:
    if not (unfair := wording.unfair_boards(run, finding)):
        yield from board(rows(finding))
        return
    yield from labelled("boards", wrapped(", ".join(board_name(each.board) for each in unfair)))
    if bias := figures.bias_of(run, finding):
        counts = figures.deviations(bias)
        lines = aligned(((safe(c.label), f"{c.count:,}", f"{c.share:+.1%}") for c in counts), 1)
        chart = (f"{line}  {_bar(c)}".rstrip() for line, c in zip(lines, counts, strict=True))
        yield from labelled("bias", [f"{safe(bias.title)} (fair: {bias.fair:,.0f})", *chart])


def _bar(count: figures.Deviation) -> str:
    return ("+" if count.scaled > 0 else "-") * round(abs(count.scaled) * _LONGEST_BAR)


def _sentences(run: Run, finding: Finding) -> Iterator[tuple[str, str]]:
    said = explanation.Explanation(run, finding)
    pairs = [
        ("shown", f"{explanation.example_title(finding)}." if finding.smallest else ""),
        ("source", "" if said.records else str(finding.source or "")),
        ("order", explanation.ORDER_UNKNOWN if finding.order_unknown else ""),
        *(("record", record) for record in said.records),
        ("why", said.why if finding.shown else ""),
        *(("cause", cause) for cause in said.causes),
        ("seen", said.symptom),
        ("nearest", said.nearest),
        *(("fix", fix) for fix in said.fixes),
        ("seen", said.seen),
        ("detail", finding.detail),
        ("cases", said.cases),
    ]
    return ((label, text) for label, text in pairs if text)


def _table(table: Table) -> Iterator[str]:
    yield from ("", style(safe(table.title), bold=True))
    head, *body = ([safe(cell) for cell in line] for line in (table.columns, *table.rows))
    pairs = list(zip(body, table.histograms, strict=False))
    if pairs:
        drawn = ([*line, figures.histogram(table, row)] for row, (line, _) in enumerate(pairs))
        yield from aligned([[*head, "histogram"], *drawn])
    else:
        yield from aligned([head, *body])
    if table.legend:
        yield ""
    for column, meaning in table.legend.items():
        yield from labelled(safe(column), wrapped(safe(meaning)))
    if pairs:
        yield from ("", style("Games won, by number of guesses", bold=True))
        guesses = map(str, range(1, max(map(len, table.histograms)) + 1))
        counts = ([*line[:2], *map(str, histogram)] for line, histogram in pairs)
        yield from aligned([[*head[:2], *guesses], *counts], right_from=2)
