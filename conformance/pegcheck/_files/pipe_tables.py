"""Reads the pipe tables of Markdown and Gherkin, among other text, as a stream."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, groupby, islice, pairwise

from pegcheck._files.tables import IsHeader, TextRows, column_names, short_lines
from pegcheck._files.text import LineBatches
from pegcheck._notation.words import column_role

_BATCH_ROWS = 4096
# Steps with <placeholders> only say where the cells of a table go.
_SECRET_STEP = re.compile(r"(?:Given|And) [^<]*\b(?:secret|solution|answer)\b[^<]*? is ([^<]+?)\.?")
# As in "Secret number: 604". A plain word there, as in "the secret is hidden", is no code.
_SECRET_IN_PROSE = re.compile(
    r"\b(?i:secret|answer|solution)(?: \w+)?\**(?: is|:)\** "
    r"(\d+|[A-Z]+|`[^`]+`|\*\*[^*]+\*\*)(?!\w| [A-Z\d])"
)
_GUESS_STEP = re.compile(
    r"(When|And) [^<]*\b(guess(es)?\b|(propose|tr(y|ie)|enter|submit|play)s? [\"'\dA-Z])[^<]*[^<:]"
)


def has_pipe_tables(file: str, lines: Sequence[str]) -> bool:
    rows = sum(line.lstrip().startswith("|") for line in lines)
    has_rule = any("|" in line and _is_rule(line) for line in lines)
    return rows >= 2 or has_rule or file.lower().endswith((".md", ".markdown", ".feature"))


def read_pipe_tables(
    batches: LineBatches, file: str, is_header: IsHeader, on_guess_step: Callable[[str], None]
) -> Iterator[TextRows]:
    """The place of a Gherkin step that makes a guess of its own goes to `on_guess_step`."""
    lines = map(str.strip, chain.from_iterable(short_lines(batches, file)))
    for names, rows in groupby(_rows(lines, file, is_header, on_guess_step), lambda row: row[0]):
        while batch := list(islice(rows, _BATCH_ROWS)):
            _, cells, numbers = zip(*batch, strict=True)
            yield TextRows(file, names, list(cells), numbers, is_pipe_table=True)


def _rows(
    lines: Iterable[str], file: str, is_header: IsHeader, on_guess_step: Callable[[str], None]
) -> Iterator[tuple[tuple[str, ...], list[str], int]]:
    """Each row's header, cells and line. Blanks, and Gherkin's comments, may stand between rows.

    A secret that a scenario gives, or the last line above a table, becomes a column of it.
    """
    names: tuple[str, ...] = ()
    secret: list[str] = []
    rule_line, is_gherkin = 0, file.endswith(".feature")  # Only a table of Markdown has a rule.
    text = ""
    for number, pair in enumerate(pairwise(chain(lines, [""])), 1):
        above, text, below = text, *pair
        is_row = text.startswith("|") or (rule_line and "|" in text)
        is_over_rule = "|" in text and _is_rule(below) and not rule_line
        is_first = is_row and (not names or (not above.startswith("|") and is_header(_cells(text))))
        if number == rule_line:
            continue
        if is_over_rule or is_first:
            header, rule_line = _cells(text), number + 1 if is_over_rule else 0
            has_own = not {"secret", "code"}.isdisjoint(map(column_role, header))
            secret = [] if has_own or (names and not is_gherkin) else secret
            names = column_names([*header, *["secret"] * len(secret)], file)
        elif is_row:
            yield names, _cells(text) + secret, number
        elif not text:
            rule_line = 0
        elif not (is_gherkin and text.startswith("#")):
            names, rule_line = (), 0
            if is_gherkin and _GUESS_STEP.fullmatch(text):
                on_guess_step(f"{file}:{number}")
            secret = _secret_after(text, secret, is_gherkin)


def _secret_after(text: str, before: list[str], is_gherkin: bool) -> list[str]:
    if not is_gherkin:
        return [] if "|" in text else list(map(_undecorated, _SECRET_IN_PROSE.findall(text)[-1:]))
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
