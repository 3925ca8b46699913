"""The reports. Each is a module with `render(runs) -> str`."""

from collections.abc import Sequence
from importlib import import_module

from pegcheck._core.run import Run

# The flag that asks for each, which is also its module, and the flag's help.
FORMATS = {
    "json": "Write the run file.",
    "junit": "Write JUnit XML, for a CI server.",
    "markdown": "Write Markdown, for a job summary or a pull request.",
    "html": "Write one self-contained page.",
    "csv": "Write a row for each target, for a spreadsheet.",
}
# These also have `render_handout(run)`.
_FOR_PEOPLE = ("markdown", "html")


def render(format_name: str, runs: Sequence[Run], handout: bool = False) -> str:
    """A handout is the report of one run, written for the author of its target."""
    module = import_module(f"{__name__}.{format_name}")
    if handout and format_name in _FOR_PEOPLE:
        from pegcheck._reports.handout import for_author

        (run,) = runs
        return str(module.render_handout(for_author(run)))
    return str(module.render(runs))
