"""Reads the pipe tables of Markdown and Gherkin, among other text, as a stream."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from pegcheck._files.lines import LineBatches
from pegcheck._files.tables import IsHeader, TextRows, column_names, short_lines
from pegcheck._notation.words import column_role

_BATCH_ROWS = 4096
# Steps with <placeholders> only say where the cells of a table go.
_SECRET_STEP = re.compile(r"(?:Given|And) [^<]*\b(?:secret|solution|answer)\b[^<]*? is ([^<]+?)\.?")
# As in "Secret number: 604". A plain word there, as in "the secret is hidden", is no code.
_SECRET_IN_PROSE = re.compile(
    r"\b(?i:secret|answer|solution)(?: \w+)?\**(?: is|:)\** "
    r"(\d+|[A-Z]+|`[^`]+`|\*\*[^*]+\*\*)(?!\w| [A-Z\d])"
)
_GUESS_STEP = re.compile(r"(When|And) [^<]*\bguess(es)?\b[^<]*[^<:]")


def has_pipe_table(lines: Sequence[str]) -> bool:
    rows = sum(line.lstrip().startswith("|") for line in lines)
    return rows >= 2 or any("|" in line and _is_rule(line) for line in lines)


def read_pipe_tables(
    batches: LineBatches, file: str, is_header: IsHeader, on_guess_step: Callable[[str], None]
) -> Iterator[TextRows]:
    """Comments and blank lines may stand between Gherkin's rows.

    A secret that a scenario gives, or the last line above a table, becomes a column of it. The
    place of a step that makes a guess of its own goes to `on_guess_step`.
    """
    names: tuple[str, ...] = ()
    rows: list[list[str]] = []
    lines: list[int] = []
    secret: list[str] = []
    before, has_rule, is_gherkin = "", False, file.endswith(".feature")
    source = chain.from_iterable(short_lines(batches, file))
    for number, line in enumerate(chain(source, ["text that ends the last table"]), 1):
        text = line.strip()
        is_row = text.startswith("|") or (has_rule and "|" in text)
        cells = _cells(text) if is_row else []
        is_gap = not has_rule and (not text or (text.startswith("#") and is_gherkin))
        is_rule = "|" in before and _is_rule(text) and not has_rule
        if is_rule and lines and lines[-1] == number - 1:  # That row was this table's header.
            del rows[-1], lines[-1]
        begins_table = is_row and (not names or (not before.startswith("|") and is_header(cells)))
        if rows and (is_rule or begins_table or not (is_row or is_gap) or len(rows) == _BATCH_ROWS):
            yield TextRows(file, names, rows, lines, is_pipe_table=True)
            rows, lines = [], []
        if is_rule or begins_table:
            header = _cells(before) if is_rule else cells
            secret = secret if {"secret", "code"}.isdisjoint(map(column_role, header)) else []
            names, has_rule = column_names([*header, *["secret"] * len(secret)], file), is_rule
        elif is_row:
            rows.append(cells + secret)
            lines.append(number)
        elif not is_gap:
            if names and not is_gherkin:
                secret = []
            names, has_rule = (), False
            if is_gherkin:
                secret = _secret_after_step(text, secret)
                if _GUESS_STEP.fullmatch(text):
                    on_guess_step(f"{file}:{number}")
            elif text and "|" not in text:
                secret = [_undecorated(code) for code in _SECRET_IN_PROSE.findall(text)[-1:]]
        before = text


def _secret_after_step(text: str, before: list[str]) -> list[str]:
    if step := _SECRET_STEP.fullmatch(text):
        return [_undecorated(step[1])]
    return [] if text.startswith(("Scenario Outline", "Scenario:", "Example:", "Rule:")) else before


def _is_rule(line: str) -> bool:
    """Whether this is the line under a Markdown header."""
    return "-" in line and not line.strip("|-: \t\n")


def _cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.removeprefix("|").removesuffix("|"))
    return [_undecorated(cell.strip().replace("\\|", "|")) for cell in cells]


def _undecorated(cell: str) -> str:
    """Without the backticks, bold marks and quotes around it."""
    for mark in ("**", "`", '"', "'"):
        inner = cell.removeprefix(mark).removesuffix(mark)
        if len(inner) == len(cell) - 2 * len(mark) and mark[0] not in inner:
            cell = inner if inner or mark != "**" else cell
    return cell
