"""Takes out of a run what the author of its target has no use for."""

import re
import sys
from pathlib import Path

from msgspec.structs import replace

from pegcheck._core.run import Finding, Run
from pegcheck._core.text import plural
from pegcheck._reports import wording

_PACKAGE = str(Path(__file__).parent.parent)
# A stack frame in pegcheck, with the lines of source that Python indents below it.
_OWN_FRAME = re.compile(
    rf"^([ \t]+)(?:File|at) .*{re.escape(_PACKAGE)}.*\n?(?:\1[ \t].*\n?)*", re.MULTILINE
)
_HEADLINES = {
    "pass": "No mistake was found",
    "fail": "A mistake was found",
    "error": "This could not be checked",
}


def for_author(run: Run) -> Run:
    """Without case ids, hints at flags, others' faults, and paths into pegcheck's installation."""
    if run.played and (count := len(run.played.faults_not_shown)):
        phrase = f"{plural(count, 'known mistake')} that these games could not have shown"
        played = replace(run.played, faults_not_shown=())
        run = replace(run, played=played, unchecked=(*run.unchecked, phrase))
    return replace(
        run,
        target=_without_paths(run.target),
        findings=tuple(map(_finding, run.findings)),
        notes=tuple(map(_without_paths, run.notes)),
        error=run.error and _without_paths(run.error),
        hints=(),
        fixed=(),
    )


def headline(run: Run) -> str:
    if run.refuses_repeats and run.verdict != "error":
        return wording.capitalised(wording.REFUSES_REPEATS)
    if run.totals.known or (run.verdict == "fail" and not run.findings):
        return wording.capitalised(wording.claim(run))
    return _HEADLINES[run.verdict]


def _finding(finding: Finding) -> Finding:
    return replace(
        finding,
        case_ids=(),
        detail=_without_paths(finding.detail),
        stderr=_without_paths(finding.stderr),
        reproduce="" if _PACKAGE in finding.reproduce else _without_paths(finding.reproduce),
    )


def _without_paths(text: str) -> str:
    return _OWN_FRAME.sub("", text).replace(_PACKAGE, "pegcheck").replace(sys.executable, "python")
