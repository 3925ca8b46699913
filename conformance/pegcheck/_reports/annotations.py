"""GitHub's workflow commands, which put a finding beside its line in a pull request."""

import os
import re
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from pegcheck._core.run import Run, SourceLine
from pegcheck._core.text import clip, safe
from pegcheck._reports import terminal, wording

_LONGEST_MESSAGE = 4000  # The runner keeps 4,096 characters.


def render(runs: Sequence[Run], workspace: str) -> str:
    """GitHub wants each file's path from `workspace`, the root of the repository."""
    return "".join(line for run in runs if run.exit_status for line in _errors(run, workspace))


def defused(text: str) -> str:
    """The runner obeys a line that starts with `::`, after any blanks, or holds `##[`."""
    return re.sub(r"(?m)^(\s*):(?=:)", r"\1\\x3a", text).replace("##[", r"##\x5b")


def _errors(run: Run, workspace: str) -> Iterator[str]:
    name = wording.short_title(run)
    if run.verdict == "error" or not run.findings:
        lines = [run.error] if run.error else wording.remarks(run)
        yield _error(f"{name}: {wording.claim(run)}", lines, None, workspace)
        return
    for finding in run.findings:
        heading, *lines = terminal.finding_lines(run, finding)
        yield _error(f"{name}: {heading}", [heading, *lines], finding.source, workspace)


def _error(title: str, lines: Sequence[str], source: SourceLine | None, workspace: str) -> str:
    place = {"file": os.path.relpath(source.file, workspace), "line": source.line} if source else {}
    members = place | {"title": clip(title, 200)}
    listed = ",".join(f"{key}={_escaped(str(value), ':,')}" for key, value in members.items())
    message = clip("\n".join(lines) or title, _LONGEST_MESSAGE)
    return f"::error {listed}::{_escaped(message)}\n"


def _escaped(text: str, also: str = "") -> str:
    shown = safe(text, keep="\n").replace("##[", r"##\x5b")
    return re.sub(f"[%\n{also}]", lambda found: quote(found[0]), shown)
