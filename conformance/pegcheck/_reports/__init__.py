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
}


def render(format_name: str, runs: Sequence[Run]) -> str:
    text: str = import_module(f"{__name__}.{format_name}").render(runs)
    return text
