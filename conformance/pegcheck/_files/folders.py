"""Expands patterns of file and folder names, which not every shell does."""

import glob
import os
from collections.abc import Sequence
from pathlib import Path

from pegcheck._core.errors import UsageError

MAX_FOLDERS = 10_000
_LITTER = ("__pycache__", "__MACOSX")


def matches(pattern: str, root: Path = Path()) -> list[Path]:
    """A path that exists stands for itself, whatever characters it has."""
    pattern = os.path.expanduser(pattern)  # noqa: PTH111
    if os.path.lexists(root / pattern):
        return [root / pattern]
    found = glob.glob(pattern, root_dir=root, recursive=True)  # noqa: PTH207
    return [root / path for path in sorted(found, key=lambda path: (path.casefold(), path))]


def expanded(paths: Sequence[str]) -> list[str]:
    """A pattern that matches nothing stays, so that its reader can say so."""
    found = {path: [] if os.path.lexists(path) else [*map(str, matches(path))] for path in paths}
    return [each for path in paths for each in found[path] or [path]]


def folders_matching(patterns: Sequence[str], root: Path) -> tuple[dict[str, Path], list[Path]]:
    """The folders by their names, and the matches that are not folders."""
    folders: dict[Path, Path] = {}
    files: list[Path] = []
    for pattern in patterns:
        found = [path for path in matches(pattern, root) if path.name not in _LITTER]
        inside = {Path(os.path.abspath(p)): p for p in found if os.path.isdir(p)}  # noqa: PTH100, PTH112
        if not inside:
            advice = "; put each submission in a folder of its own" if found else ""
            raise UsageError(f"--each {pattern} matches no folder{advice}")
        folders |= inside
        files += [path for path in found if not os.path.isdir(path)]  # noqa: PTH112
    if len(folders) > MAX_FOLDERS:
        raise UsageError(f"--each matches {len(folders):,} folders; the limit is {MAX_FOLDERS:,}")
    return dict(zip(_names(list(folders)), folders.values(), strict=True)), files


def _names(folders: list[Path]) -> list[str]:
    """Their last parts; or, where those collide, the parts in which their paths differ."""
    if len({folder.name for folder in folders}) == len(folders):
        return [folder.name for folder in folders]
    parts = [folder.parts for folder in folders]
    for end, rest in ((0, slice(1, None)), (-1, slice(-1))):
        while all(len(path) > 1 and path[end] == parts[0][end] for path in parts):
            parts = [path[rest] for path in parts]
    return ["/".join(path) for path in parts]
