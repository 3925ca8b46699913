"""Takes out of a run what the author of its target has no use for."""

import re
import sys
from pathlib import Path

from msgspec.structs import replace

from pegcheck._config.options import Options
from pegcheck._config.play import PlayOptions
from pegcheck._core.errors import flag
from pegcheck._core.run import Finding, Run
from pegcheck._core.text import plural
from pegcheck._reports import wording

_PACKAGE = str(Path(__file__).parent.parent)
# A stack frame in pegcheck, with the lines of source that Python indents below it.
_OWN_FRAME = re.compile(
    rf"^([ \t]+)(?:File|at) .*{re.escape(_PACKAGE)}.*\n?(?:\1[ \t].*\n?)*", re.MULTILINE
)
_OPTIONS = (*Options.__annotations__, *PlayOptions.__annotations__)
_OPTIONS += ("call", "url", "menu", "after", "start", "guess", "time_limit")
_OWN_FLAG = re.compile(rf"(?:{'|'.join(map(flag, _OPTIONS))}|pegcheck (?:play|run))(?:[ .,)]|$)")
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
        notes=tuple(filter(None, (_without_flags(_without_paths(note)) for note in run.notes))),
        error=run.error and (_without_flags(_without_paths(run.error)) or run.error),
        hints=(),
        fixed=(),
    )


def headline(run: Run) -> str:
    if run.refuses_repeats and run.verdict != "error":
        return wording.capitalised(wording.REFUSES_REPEATS)
    if run.totals.known or run.failed_probe or (run.verdict == "fail" and not run.findings):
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


def _without_flags(text: str) -> str:
    """Without the sentences that name a flag, and the lines that only lead up to them."""
    kept: list[str] = []
    for number, line in enumerate(text.splitlines()):
        if number == 0 and (found := _OWN_FLAG.search(line)):  # The reason, and then the advice.
            reason = re.fullmatch(r"([^.]*)(?:; | \()[^.]*", line[: found.start()])
            line = reason[1] if reason else line
        if sentences := [s for s in re.split(r"(?<=\.) ", line) if not _OWN_FLAG.search(s)]:
            kept.append(" ".join(sentences))
        while not sentences and kept and kept[-1].endswith(":"):
            kept.pop()
    return "\n".join(kept)


def _without_paths(text: str) -> str:
    return _OWN_FRAME.sub("", text).replace(_PACKAGE, "pegcheck").replace(sys.executable, "python")
