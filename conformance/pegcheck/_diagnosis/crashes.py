"""For a crash or a hang: its line in the user's code, its likely cause, and what to look at."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from pegcheck._core.run import Advice, Finding, Run, SourceLine

# Python lists the innermost frame last. Node, Ruby, Java, Go and Rust list it first.
_PYTHON_FRAME = re.compile(r'File "([^"\n]+)", line (\d{1,9})')
_FRAME = re.compile(r"(?<![^\s(])(?:file://)?([^\s():]{1,300}\.\w{1,5}):(\d{1,9})")
_NOT_THE_USERS = {"node_modules", "site-packages", "vendor"}

# The errors as the languages name them, with the cause and the fix of each.
_ERRORS = {
    r"IndexError|OutOfBounds|out of (range|bounds)": (
        "An index lies outside its list or array.",
        "Check the loop's bounds, whether symbols count from 0 or 1, and whether the list shrinks"
        " while the loop goes through it.",
    ),
    r"KeyError|not in list|substring not found|NoSuchElement": (
        "It looks up or removes a symbol that is not there, or is there no longer.",
        "Check that the symbol is still there first: a code may repeat a symbol, or lack it.",
    ),
    r"NoneType|NilClass|for nil|NullPointer|of (null|undefined)|nil pointer": (
        "It uses a value that is missing.",
        "Look for a lookup that finds nothing, or a peg that was blanked out and is used again.",
    ),
    r"NameError|UnboundLocalError|ReferenceError": (
        "It uses a name that has no value there.",
        "Check the spelling, and that every path to this line sets it.",
    ),
    r"RecursionError|StackOverflow|SystemStackError|Maximum call stack": (
        "A function calls itself without end.",
        "Check that each call has less to do than the one before.",
    ),
    r"Segmentation fault|Bus error|stack smashing": (
        "It reads or writes memory that is not its own.",
        "Check each index against the size of its array. Compiled with -g -fsanitize=address, the"
        " program names the line.",
    ),
}
_OTHER = ("It stops with an error on a valid input.", "Follow this example through its code.")
_HANG = (
    "It does not come to an answer: most likely, a loop never ends for these codes.",
    "Check that every path through each loop moves it on, also when a symbol is repeated or is"
    " not found. If it is only slow, raise --timeout.",
)


def located(run: Run, folder: Path) -> Run:
    """The run with a line for each finding, and advice on each crash. It ran in `folder`."""
    return replace(run, findings=tuple(_located(run, f, folder) for f in run.findings))


def _located(run: Run, finding: Finding, folder: Path) -> Finding:
    turns = finding.shown.turns if finding.shown else ()
    if finding.kind not in ("crash", "timeout"):
        places = (turn.place.rpartition(":") for turn in reversed(turns))
        records = (SourceLine(file, int(line)) for file, _, line in places if line.isdecimal())
        return replace(finding, source=finding.source or next(records, run.scorer))
    said = "\n".join([finding.detail, finding.stderr, *(turn.screen for turn in turns)])
    frames = filter(None, (_in_folder(frame, folder, run.scorer) for frame in _frames(said)))
    source = next(frames, finding.source or run.scorer)
    advice = finding.advice
    if not (advice or run.refuses_repeats or finding.cause == "invalid-input"):
        known = (pair for error, pair in _ERRORS.items() if re.search(error, said))
        advice = Advice(*(_HANG if finding.kind == "timeout" else next(known, _OTHER)))
    return replace(finding, source=source, advice=advice)


def _frames(text: str) -> Iterator[SourceLine]:
    """Innermost first."""
    for file, line in (*reversed(_PYTHON_FRAME.findall(text)), *_FRAME.findall(text)):
        yield SourceLine(file, int(line))


def _in_folder(frame: SourceLine, folder: Path, scorer: SourceLine | None) -> SourceLine | None:
    """Java and the bridges give only a file's name, so it is also looked for beside the scorer."""
    path = Path(frame.file)
    if path.is_absolute() and path.is_relative_to(folder.resolve()):
        path = path.relative_to(folder.resolve())
    if path.is_absolute() or not _NOT_THE_USERS.isdisjoint(path.parts):
        return None
    places = [*([Path(scorer.file).parent / path] if scorer else []), path]
    found = next((place for place in places if os.path.isfile(folder / place)), None)  # noqa: PTH113
    return SourceLine(found.as_posix(), frame.line) if found else None
