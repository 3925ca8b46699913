"""Tells apart the runs of several files whose targets have the same label."""

from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from msgspec.structs import replace

from pegcheck._core.run import Run


def label_by_file(pairs: Sequence[tuple[str, Run]]) -> list[Run]:
    """The runs, each given with its file. Those that share a label are named after their files."""
    files_of: dict[str, set[str]] = {}
    for path, run in pairs:
        files_of.setdefault(run.name or run.target, set()).add(path)
    stems = Counter(PurePath(path).stem for path in {path for path, _ in pairs})
    runs_in = Counter(path for path, _ in pairs)
    runs = []
    for path, run in pairs:
        if len(files_of[run.name or run.target]) > 1:
            stem = PurePath(path).stem
            name = stem if stems[stem] == 1 else path.removesuffix(".json")
            if run.name and runs_in[path] > 1:
                name = f"{name}: {run.name}"
            runs.append(replace(run, name=name))
        else:
            runs.append(run)
    return runs
