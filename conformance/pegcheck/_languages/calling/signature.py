"""What is known of a function once it is loaded, and why one could not be loaded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pegcheck._languages.calling.protocol import (
    Description,
    Error,
    Parameter,
    Problem,
    StoppedStatement,
)
from pegcheck._languages.language import OTHER_ENVIRONMENT, CallEntry, Language

_MOST_NOTES = 5


@dataclass(frozen=True)
class Signature:
    location: str  # As --call takes it; empty for a function of this process.
    name: str
    parameters: Sequence[str]  # Those that need a value.
    constants: tuple[tuple[str, ...], ...]
    file: str
    language: Language
    stopped: tuple[StoppedStatement, ...] = ()

    @property
    def summary(self) -> list[str]:
        if len(self.stopped) < 2:
            return _notes(self.stopped)
        count = len(self.stopped) - 1
        more = f"and so were {count} more statements" if count > 1 else "and so was one more"
        return [f"While loading, {_stopped(self.stopped[0])}, {more}."]

    @property
    def lacks_a_package(self) -> bool:
        return _lacks_a_package([statement.error for statement in self.stopped])

    @property
    def details(self) -> list[str]:
        advice = [self.language.if_a_package_is_missing] if self.lacks_a_package else []
        return [*_notes(self.stopped), *advice]


def signature_of(entry: CallEntry, language: Language, description: Description) -> Signature:
    shown = language.parameters(description.source) if description.source else None
    needed = _needed(description.parameters if shown is None else shown)
    return Signature(
        entry.location,
        entry.expression,
        [parameter.name for parameter in needed],
        (*description.enums, *description.constants),
        str(entry.folder / description.file) if description.file else "",
        language,
        description.stopped,
    )


def _needed(parameters: Sequence[Parameter]) -> Sequence[Parameter]:
    """The parameters to pass. A scorer may give either code a default, or take `*codes`."""
    positional = [parameter for parameter in parameters if not parameter.rest]
    needed = [parameter for parameter in positional if not parameter.optional]
    first_two = positional[:2]
    names_a_code = any(re.match(r"\w*(guess|secret)", each.name, re.I) for each in first_two)
    if not needed or (len(needed) == 1 and names_a_code):
        needed = first_two
    if not needed and len(positional) < len(parameters):
        return [Parameter(), Parameter()]
    return needed


def load_failure(entry: CallEntry, language: Language, problem: Problem) -> str:
    error = problem.error
    lines = [f"{entry.location}:{entry.expression} could not be loaded: {error.text}"]
    if error.kind == "syntax" and error.place:
        lines[0] += f" ({error.place})"
    if problem.defines:
        lines.append(f"It defines {', '.join(problem.defines)}.")
    lines += _notes(problem.stopped)
    if _lacks_a_package([error, *(statement.error for statement in problem.stopped)]):
        lines.append(language.if_a_package_is_missing)
    elif error.kind == "syntax":
        lines.append(OTHER_ENVIRONMENT)
    return "\n".join(lines)


def _lacks_a_package(errors: Sequence[Error | None]) -> bool:
    return any(error and error.kind == "missing-package" for error in errors)


def _notes(stopped: Sequence[StoppedStatement]) -> list[str]:
    return [f"While loading, {_stopped(statement)}." for statement in stopped[:_MOST_NOTES]]


def _stopped(statement: StoppedStatement) -> str:
    why = "it waits for input" if statement.why == "waited" else "it ran too long"
    return f"{statement.place} was stopped ({statement.error.text if statement.error else why})"
