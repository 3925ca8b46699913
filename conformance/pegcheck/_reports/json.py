"""The run file."""

from collections.abc import Sequence

import msgspec

from pegcheck._core import jsontext
from pegcheck._core.run import Run
from pegcheck._files.text import FORMAT_VERSION


def render(runs: Sequence[Run]) -> str:
    return jsontext.pretty({"formatVersion": FORMAT_VERSION, "runs": msgspec.to_builtins(runs)})
