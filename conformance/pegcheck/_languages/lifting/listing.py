"""The candidates that lifting gives."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pegcheck._languages import words
from pegcheck._languages.analysis.candidate import ONLY_BY_NAME, Candidate, SourceBoard
from pegcheck._languages.analysis.outline import Function
from pegcheck._languages.analysis.scorers import reached_functions
from pegcheck._languages.analysis.trace import trace_of
from pegcheck._languages.lifting.letters import comparisons
from pegcheck._languages.lifting.paints import Painting
from pegcheck._languages.lifting.program import Program
from pegcheck._languages.lifting.selection import KeptStatements, NotLifted

_TEMPLATES = {".py": ".py", ".java": ".java", ".rb": "", ".c": "", ".h": ""}  # Else JavaScript's.


def lifted(
    function: Function, board: SourceBoard, others: Sequence[Candidate]
) -> Iterator[Candidate]:
    """`others` are those of the project's functions that compare letters."""
    ending, name = _TEMPLATES.get(function.file.suffix.lower(), ".js"), function.title
    is_for_tiles = not words.is_beside_scoring(name)
    own = (each for each in others if each.functions == {(function.file, function.line)})
    is_used = not function.name or function.owner or all(each.is_used for each in own)
    for comparison in comparisons(function) if ending and is_for_tiles and is_used else ():
        with suppress(NotLifted, RecursionError):
            painting = Painting(comparison)
            programs = (Program(KeptStatements(painting, row), ending) for row in painting.rows())
            program, source = next(((p, s) for p in programs if (s := p.source())), (None, ""))
            if program and not _is_partial(function, [*program.helpers], others):
                label, line = f"tiles in {name or 'script'}", comparison.node.start_point.row + 1
                places = frozenset((each.file, each.line) for each in (function, *program.helpers))
                candidate = Candidate(function.file, label, label, 1, line, board, functions=places)
                is_imported = _is_imported(function)
                yield replace(candidate, is_used=True, is_imported=is_imported, program=source)


def _is_imported(function: Function) -> bool:
    """Not if another file marks tiles in two passes: this may then be for a page of help."""
    file, codebase = function.file, function.codebase
    others = (each for each in codebase.functions if each.file != file and each.loops[1:])
    rows = (row for each in others for c in comparisons(each) for row in Painting(c).rows())
    if any(row[0].loop != row[-1].loop for row in rows):
        return False
    texts = [each.source for other, each in codebase.outlines.items() if other != file]
    if file.suffix == ".java":  # A class of the same package needs no import.
        return any(re.search(rf"\b{re.escape(file.stem)}\b", text) for text in texts)
    is_reached = function in reached_functions(codebase)
    return is_reached and any(words.imports(text, file.stem) for text in texts)


def _is_partial(function: Function, helpers: list[Function], others: Sequence[Candidate]) -> bool:
    """Whether it or its caller calls another function that compares letters, as a second pass."""
    callers = [function, *(site.function for site in function.sites)]
    called = {call.callee for each in callers for call in each.calls if call.callee}
    comparing = {place for c in others if c.likelihood > ONLY_BY_NAME for place in c.functions}
    return any(
        (each.file, each.line) in comparing and function not in trace_of(each).called
        for each in called.difference(callers, helpers)
    )
