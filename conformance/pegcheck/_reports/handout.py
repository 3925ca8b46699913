"""Takes out of a run what the author of its target has no use for, or should not see."""

import os
import re
import sys
from pathlib import Path

from msgspec.structs import replace

from pegcheck._core.run import Run
from pegcheck._core.text import plural, with_texts
from pegcheck._reports import wording

_PACKAGE = str(Path(__file__).parent.parent)
# A stack frame in pegcheck, with the lines of source that Python indents below it.
_OWN_FRAME = re.compile(
    rf"^([ \t]+)(?:File|at) .*{re.escape(_PACKAGE)}.*\n?(?:\1[ \t].*\n?)*", re.MULTILINE
)
# The folders of a path that leads out of the author's own: up to the name of its file.
_FOLDERS = re.compile(r"(?:file://|(?<![\w.:/]))(?:\.\./|/[\w.+@-]+/)(?:[\w.+@-]+/)*")
_HEADLINES = {
    "pass": "No mistake was found",
    "fail": "A mistake was found",
    "error": "This could not be checked",
}


def for_author(run: Run) -> Run:
    """Without case ids, hints at the teacher's flags, and the names of others' faults."""
    if run.played and (count := len(run.played.faults_not_shown)):
        phrase = f"{plural(count, 'known mistake')} that these games could not have shown"
        played = replace(run.played, faults_not_shown=())
        run = replace(run, played=played, unchecked=(*run.unchecked, phrase))
    findings = tuple(replace(finding, case_ids=()) for finding in run.findings)
    return replace(run, findings=findings, hints=(), fixed=())


def headline(run: Run) -> str:
    if run.refuses_repeats and run.verdict != "error":
        return wording.capitalised(wording.REFUSES_REPEATS)
    if run.totals.known or run.failed_probe or (run.verdict == "fail" and not run.findings):
        return wording.capitalised(wording.claim(run))
    return _HEADLINES[run.verdict]


def without_paths(run: Run, folder: Path) -> Run:
    """A path starts from the author's `folder`. Of a file outside it, only the name is left."""
    own = [str(folder.resolve()), str(folder.absolute())]
    # These may hold blanks, at which the pattern for all others stops.
    teachers = [place for place in (Path.cwd(), Path("~").expanduser()) if place.name]

    def cleaned(text: str) -> str:
        if os.sep not in text:
            return text
        text = _OWN_FRAME.sub("", text).replace(sys.executable, "python")
        for place in own:
            text = text.replace(f"file://{place}/", "").replace(place + os.sep, "")
            text = re.sub(rf"{re.escape(place)}(?![\w-])", ".", text)
        for teacher in teachers:
            text = re.sub(rf"{re.escape(str(teacher))}(?![\w-])(/([\w.+@-]+/)*)?", "", text)
        return _FOLDERS.sub(lambda found: "" if _is_folder(found[0], folder) else found[0], text)

    result: Run = with_texts(run, cleaned)
    return result


def _is_folder(path: str, start: Path) -> bool:
    """The path of a URL looks the same."""
    return os.path.isdir(start / path.removeprefix("file://"))  # noqa: PTH112 (it never raises)
