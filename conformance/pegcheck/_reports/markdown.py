"""Markdown, for a job summary, a pull request or a handout. What a target wrote stands in code."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from pegcheck._core.run import Finding, Run, Table
from pegcheck._core.text import clip, plural, safe
from pegcheck._reports import coverage, explanation, figures, handout, terminal, wording
from pegcheck._reports.columns import wrapped
from pegcheck._reports.overview import Overview, summary
from pegcheck._reports.rows import prominent

# GitHub takes 65,536 characters in a comment, and 1 MiB in a job summary.
_BUDGET_BYTES = 50_000
_RECORDS_SHOWN, _NAMES_SHOWN = 100, 40
_OVERVIEW, _HEADING, _FACTS, _FINDINGS, _FIGURES = range(5)


class _Part(Struct, frozen=True):
    rank: int  # When room runs out, the highest are left out.
    text: str


def render(runs: Sequence[Run]) -> str:
    parts = list(_comparison(runs)) if len(runs) > 1 else []
    parts += [part for run in runs for part in _run(run)]
    kept, room = set(), _BUDGET_BYTES
    for index, part in sorted(enumerate(parts), key=lambda pair: pair[1].rank):
        if (size := len(part.text.encode()) + 2) <= room:
            kept.add(index)
            room -= size
        elif part.rank == _HEADING:  # No target's details may stand under another's heading.
            break
    texts = [part.text for index, part in enumerate(parts) if index in kept]
    if left_out := len(parts) - len(kept):
        texts.append(
            f"To fit in a comment, this report leaves out {plural(left_out, 'part')}."
            " The `--html` report has them all."
        )
    return "\n\n".join(texts) + "\n"


def render_handout(run: Run) -> str:
    texts = [
        f"# {wording.badge(run)}: {_code(wording.short_title(run))}",
        f"**{_escaped(handout.headline(run))}.**",
    ]
    if run.error:
        texts.append(_error(run.error))
    for number, finding in enumerate(run.findings):
        texts += _finding_for_author(run, finding) if prominent(number, finding) else []
    if others := [f for number, f in enumerate(run.findings) if not prominent(number, f)]:
        rules = (f"- {_escaped(wording.heading(run, finding))}" for finding in others)
        texts += ["## Other rules that it does not check", "\n".join(rules)]
    if run.totals.cases:
        texts += ["## What was checked", coverage.boards(run)]
        texts += map(_escaped, coverage.lines(run))
    if run.notes:
        texts.append(_folded("How it was checked", _remarks(run.notes)))
    return "\n\n".join([*texts, _escaped(wording.made_by([run]))]) + "\n"


def _finding_for_author(run: Run, finding: Finding) -> Iterator[str]:
    said = explanation.Explanation(run, finding)
    yield ": ".join(filter(None, ["## What is wrong", _escaped(wording.fault_names(finding))]))
    yield from map(_escaped, filter(None, [*said.what_is_wrong, said.nearest]))
    if finding.source:
        yield f"Look at {_code(str(finding.source))}."
    yield f"### {explanation.example_title(finding)}"
    yield _fenced(textwrap.dedent("\n".join(terminal.example_lines(run, finding))).splitlines())
    if finding.order_unknown:
        yield explanation.ORDER_UNKNOWN
    if said.why or finding.detail:
        yield "### Why" if said.why else "### What happened"
        yield _escaped(said.why) if said.why else _remarks([finding.detail])
    if said.fixes:
        yield from ("### The fix", *map(_escaped, said.fixes))
    if lines := [*explanation.screen(finding), *explanation.stderr_tail(finding)]:
        yield from ("### What the program printed", _fenced(lines))
    for name, command in explanation.commands(finding).items():
        yield from (f"### {explanation.COMMAND_TITLES[name]}", _fenced([command]))


def _comparison(runs: Sequence[Run]) -> Iterator[_Part]:
    groups = Overview(runs)
    yield _Part(_OVERVIEW, f"## {wording.overall(runs)}")
    if groups.one_profile:
        yield _Part(_OVERVIEW, f"All were checked against {_escaped(groups.profile)}.")
    if groups.not_checked:
        yield _Part(_OVERVIEW, _escaped(coverage.sentence(groups.not_checked)))
    if lines := [f"- **{_escaped(f.name)}**: {_names(runs, f.runs)}" for f in groups.faults]:
        yield _Part(_OVERVIEW, "\n".join(lines))
    profile = [] if groups.one_profile else ["Profile"]
    body = (_comparison_row(run, with_profile=bool(profile)) for run in runs)
    yield _Part(_OVERVIEW, _table(("Target", "Verdict", *profile, "What was found"), body))


def _names(runs: Sequence[Run], indexes: list[int]) -> str:
    names = [_code(wording.short_title(runs[index])) for index in indexes]
    return wording.first_few(names, _NAMES_SHOWN, len(names))


def _comparison_row(run: Run, with_profile: bool) -> Iterator[str]:
    yield _code_cell(wording.short_title(run))
    yield f"**{wording.badge(run)}** {_escaped(wording.selection(run))}".rstrip()
    if with_profile:
        yield _escaped(f"{run.contract}: {wording.profile(run)}")
    yield (_code_cell if run.error else _escaped)(summary(run, with_profile=False))


def _run(run: Run) -> Iterator[_Part]:
    conclusion = wording.claim(run) if run.error else wording.conclusion(run)
    verdict = (
        f"## {wording.badge(run)}: {_code(clip(wording.title(run), 200))} against {run.contract}",
        f"**{_escaped(clip(conclusion, 1000))}**",
        f"Profile: {_escaped(clip(wording.profile(run), 1000))}.",
        _escaped(clip(wording.made_by([run]), 200)),
        *(_escaped(clip(line, 2000)) for line in coverage.lines(run)),
    )
    yield _Part(_HEADING, "\n\n".join(verdict))
    if run.error:
        yield _Part(_FACTS, _error(run.error))
    if run.suites:
        lines = (map(_escaped, row) for row in wording.suite_rows(run))
        yield _Part(_FACTS, _table(("Outcome", "Suite", "Cases"), lines))
    for table in run.tables:
        if table.rows:
            yield _Part(_FIGURES, f"### {_escaped(table.title)}\n\n{_figures(table)}")
    for number, finding in enumerate(run.findings):
        body = _fenced(terminal.finding_lines(run, finding)[1:])
        if not prominent(number, finding):
            body = _folded("The smallest case", body)
        yield _Part(_FINDINGS + number, f"### {_escaped(wording.heading(run, finding))}\n\n{body}")
    if run.wrong_records:
        records, more = figures.wrong_records(run, _RECORDS_SHOWN)
        body = _table(records.columns, ([*map(_code_cell, row)] for row in records.rows))
        yield _Part(_FIGURES, f"### {records.title}\n\n{body}\n\n{more}".rstrip())
    if remarks := [*wording.remarks(run), *(f"hint: {hint}" for hint in run.hints)]:
        yield _Part(_FACTS, _remarks(remarks))


def _error(text: str) -> str:
    return _fenced([safe(clip(text, 4000), keep="\n")])


def _remarks(texts: Iterable[str]) -> str:
    return _fenced(line for text in texts for line in wrapped(safe(text)))


def _folded(label: str, body: str) -> str:
    return f"<details><summary>{label}</summary>\n\n{body}\n\n</details>"


def _figures(table: Table) -> str:
    head, *body = ([_escaped(cell) for cell in line] for line in (table.columns, *table.rows))
    if table.histograms:
        head += ["histogram", "won in 1, 2, ... guesses"]
        for row, (line, counts) in enumerate(zip(body, table.histograms, strict=False)):
            line += [_code(figures.histogram(table, row)), " ".join(map(str, counts))]
    legend = (f"- **{_escaped(name)}**: {_escaped(text)}" for name, text in table.legend.items())
    return "\n".join([_table(head, body), "", *legend]).rstrip()


def _table(head: Sequence[str], body: Iterable[Iterable[str]]) -> str:
    return "\n".join(f"| {' | '.join(line)} |" for line in (head, ["---"] * len(head), *body))


def _ticks(text: str, least: int) -> str:
    """More backticks than any run of them in the text."""
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _fenced(lines: Iterable[str]) -> str:
    text = "\n".join(lines)
    return f"{_ticks(text, 3)}text\n{text}\n{_ticks(text, 3)}"


def _code(text: str) -> str:
    text = safe(text)
    padding = " " if not text or "`" in text else ""
    return f"{_ticks(text, 1)}{padding}{text}{padding}{_ticks(text, 1)}"


def _code_cell(text: str) -> str:
    return _code(text).replace("|", "\\|") if text else ""


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~#!$@]|:(?=\S)", r"\\\g<0>", safe(text))
