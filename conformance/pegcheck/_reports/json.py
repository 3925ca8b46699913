"""The run file."""

from collections.abc import Sequence

import msgspec

from pegcheck._core import jsontext
from pegcheck._core.case import Document
from pegcheck._core.run import Run
from pegcheck._files.text import FORMAT_VERSION
from pegcheck._reports.coverage import not_checked

# Members that are written only where they hold something.
_OPTIONAL = {"shown", "advice", "smallest", "orderUnknown", "narrowing", "source", "lost", "legend"}


def render(runs: Sequence[Run]) -> str:
    return jsontext.pretty({"formatVersion": FORMAT_VERSION, "runs": list(map(_document, runs))})


def _document(run: Run) -> Document:
    document: Document = msgspec.to_builtins(run)
    for name in ("findings", "games", "tables"):
        document[name] = [
            {member: value for member, value in item.items() if value or member not in _OPTIONAL}
            for item in document[name]
        ]
    return document | {"notChecked": not_checked(run)}
