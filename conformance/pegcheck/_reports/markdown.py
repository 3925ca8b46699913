"""Markdown, for a job summary or a pull request. What a target wrote stands in code."""

import re
from collections.abc import Iterable, Iterator, Sequence

from pegcheck._core.run import Run, Table, Totals
from pegcheck._core.text import clip, plural, safe
from pegcheck._reports import terminal, wording
from pegcheck._reports.rows import prominent

# GitHub takes 65,536 characters in a comment, and 1 MiB in a job summary.
_BUDGET_BYTES = 50_000
_COUNTS = ("Passed", "Failed", "Known", "Not run")

# A block, with its rank: when room runs out, the highest go.
_Ranked = tuple[int, str]


def render(runs: Sequence[Run]) -> str:
    ranked = list(_comparison(runs)) if len(runs) > 1 else []
    ranked += [block for run in runs for block in _run(run)]
    kept, room = set(), _BUDGET_BYTES
    for index in sorted(range(len(ranked)), key=lambda index: ranked[index][0]):
        rank, text = ranked[index]
        if (size := len(text.encode()) + 2) <= room:
            kept.add(index)
            room -= size
        elif rank == 1:  # No target's details may stand under another's heading.
            break
    texts = [text for index, (_, text) in enumerate(ranked) if index in kept]
    if left_out := len(ranked) - len(kept):
        texts.append(
            f"To fit in a comment, this report leaves out {plural(left_out, 'part')}."
            " The `--html` report has them all."
        )
    return "\n\n".join(texts) + "\n"


def _comparison(runs: Sequence[Run]) -> Iterator[_Ranked]:
    yield 0, f"## {wording.overall(runs)}"
    lines = (
        (
            _code(wording.short_title(run)).replace("|", "\\|"),
            f"**{wording.badge(run)}** {_escaped(wording.selection(run))}".rstrip(),
            _escaped(f"{run.contract}: {wording.profile(run)}"),
            _escaped(wording.culprits(run)),
            *_numbers(run.totals),
        )
        for run in runs
    )
    yield 0, _table(("Target", "Verdict", "Profile", "Findings", *_COUNTS), lines)


def _run(run: Run) -> Iterator[_Ranked]:
    verdict = (
        f"## {wording.badge(run)}: {_code(clip(wording.title(run), 200))} against {run.contract}",
        f"**{_escaped(clip(wording.conclusion(run), 1000))}**",
        f"Profile: {_escaped(clip(wording.profile(run), 1000))}.",
    )
    yield 1, "\n\n".join(verdict)
    if run.error:
        yield 2, _fenced([safe(clip(run.error, 4000), keep="\n")])
    if run.suites:
        lines = (
            (_escaped(name), wording.outcome(totals), *_numbers(totals))
            for name, totals in run.suites.items()
        )
        yield 2, _table(("Suite", "Outcome", *_COUNTS), lines)
    for table in run.tables:
        if table.rows:
            yield 4, f"### {_escaped(table.title)}\n\n{_figures(table)}"
    for number, finding in enumerate(run.findings):
        body = _fenced(terminal.finding_lines(run, finding)[1:])
        if not prominent(number, finding):
            body = f"<details><summary>The smallest case</summary>\n\n{body}\n\n</details>"
        yield 3 + number, f"### {_escaped(wording.heading(finding))}\n\n{body}"
    if remarks := [*wording.remarks(run), *(f"hint: {hint}" for hint in run.hints)]:
        yield 2, _fenced(line for text in remarks for line in terminal.wrapped(safe(text)))


def _figures(table: Table) -> str:
    head, *body = ([_escaped(cell) for cell in line] for line in (table.columns, *table.rows))
    if table.histograms:
        head += ["histogram", "won in 1, 2, ... guesses"]
        for line, counts in zip(body, table.histograms, strict=False):
            line += [_code(terminal.sparkline(counts)), " ".join(map(str, counts))]
    return _table(head, body)


def _numbers(totals: Totals) -> list[str]:
    return [f"{n:,}" for n in (totals.passed, totals.failed, totals.known, totals.not_run)]


def _table(head: Sequence[str], body: Iterable[Sequence[str]]) -> str:
    rule = ["---:" if name in _COUNTS else "---" for name in head]
    return "\n".join(f"| {' | '.join(line)} |" for line in (head, rule, *body))


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _fenced(lines: Iterable[str]) -> str:
    text = "\n".join(lines)
    return f"{_ticks(text, 3)}text\n{text}\n{_ticks(text, 3)}"


def _code(text: str) -> str:
    text = safe(text)
    padding = " " if not text or "`" in text else ""
    return f"{_ticks(text, 1)}{padding}{text}{padding}{_ticks(text, 1)}"


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~#!$@]|:(?=\S)", r"\\\g<0>", safe(text))
