"""The candidates that lifting gives."""

import re
from collections.abc import Iterator, Sequence, Set
from contextlib import suppress
from functools import partial

from pegcheck._config.presets import WORDLE
from pegcheck._languages import words
from pegcheck._languages.analysis.candidate import ONLY_BY_NAME, Candidate, SourceBoard
from pegcheck._languages.analysis.outline import Function, walk
from pegcheck._languages.analysis.scorers import reached_functions
from pegcheck._languages.analysis.trace import trace_of
from pegcheck._languages.lifting import pieces, python_pieces
from pegcheck._languages.registry import JAVA, JAVASCRIPT, PYTHON, language_of

_MAY_SCORE = 0.45
_HANDLES_KEYS = re.compile(r"^(handle|on)Key[Bb]oard(Input|Event|Click|Press)?$")


def lifted(
    function: Function, board: SourceBoard, others: Sequence[Candidate], styled: Set[str]
) -> Iterator[Candidate]:
    """`others` are those of the project's functions that compare letters."""
    own = [each for each in others if each.functions == {(function.file, function.line)}]
    is_used = not function.name or function.owner or all(each.is_used for each in own)
    is_beside = words.is_beside_scoring(function.name) and not _HANDLES_KEYS.match(function.name)
    language = language_of(function.file)
    is_javascript = language and language.outline is JAVASCRIPT.outline
    if is_beside or not is_used or not (is_javascript or language in (PYTHON, JAVA)):
        return
    cut_out = partial(pieces.pieces, styled=styled) if is_javascript else python_pieces.pieces
    label = f"tiles in {function.title or 'script'}"
    # Only one that may be right casts doubt on another by not running.
    likelihood = 1 if own and _has_two_passes(function) else _MAY_SCORE
    with suppress(RecursionError):
        for comparison, helpers, program in cut_out(function, board.length or WORDLE.length):
            if not _is_partial(function, helpers, others):
                yield Candidate(
                    function.file,
                    entry=label,
                    scorer=label,
                    likelihood=likelihood,
                    line=comparison.start_point.row + 1,
                    board=board,
                    functions=frozenset((each.file, each.line) for each in (function, *helpers)),
                    is_used=True,
                    is_imported=_is_imported(function),
                    program=program,
                )


def _is_imported(function: Function) -> bool:
    """Not if another file compares letters in two passes: this may then be for a page of help."""
    file, codebase = function.file, function.codebase
    if any(each.file != file and _has_two_passes(each) for each in codebase.functions):
        return False
    texts = [each.source for other, each in codebase.outlines.items() if other != file]
    if file.suffix == ".java":  # A class of the same package needs no import.
        return any(re.search(rf"\b{re.escape(file.stem)}\b", text) for text in texts)
    is_reached = function in reached_functions(codebase)
    return is_reached and any(words.imports(text, file.stem) for text in texts)


def _has_two_passes(function: Function) -> bool:
    """One must compare letters, since every callback of a component counts as a loop."""
    may_score = function.name and not words.is_beside_scoring(function.title)
    passes = [loop for loop in function.loops if may_score and loop.loops == [loop]]
    goals = set(pieces.goals_of(function)) if passes[1:] and trace_of(function).compared else ()
    return any(each.node in goals for loop in passes for each in walk(loop))


def _is_partial(function: Function, helpers: list[Function], others: Sequence[Candidate]) -> bool:
    """Whether it or its caller calls another function that compares letters, as a second pass."""
    callers = [function, *(site.function for site in function.sites)]
    called = {call.callee for each in callers for call in each.calls if call.callee}
    comparing = {place for c in others if c.likelihood > ONLY_BY_NAME for place in c.functions}
    return any(
        (each.file, each.line) in comparing and function not in trace_of(each).called
        for each in called.difference(callers, helpers)
    )
