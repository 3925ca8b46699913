"""The files of a project."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path

MAX_BYTES = 2**21
MAX_FILES = 5000
_SOURCE_FOLDERS = ("lib", "src", "source")
_BUILT = re.compile(r"(?i)old|backups?|build|dist|out|target|obj")
_NOT_THE_GAME = re.compile(
    r"(?i)\..*|(__)?(tests?|specs?|mocks?)(__)?|(google|unit)[_-]?tests?|e2e|cypress|coverage"
    r"|node_modules|bower_components|vendors?|third[_-]?party|site-packages|__pycache__"
    r"|.*\.egg-info|cmake-build-.*|staticfiles"
)
_TEST_OR_BUNDLE = re.compile(
    r"(?i:\..*|tests?([_.-].*)?|conftest|.*[_.-](tests?|spec|stories|min|bundle|chunk|config)|.*\.d"
    r"|(jquery|bootstrap|popper|lodash|p5)([.-].*)?)|.+Tests?|Test[A-Z].*"
)


def project_folder(file: Path) -> Path:
    """The file's own folder, or the one that holds the lib/ or src/ which it is in.

    It goes no further up, where other people's games may lie beside this one.
    """
    file = file.absolute()
    inside = (folder for folder in file.parents[:3] if folder.name in _SOURCE_FOLDERS)
    return next((folder.parent for folder in inside), file.parent)


def source_files(folder: Path, endings: Collection[str]) -> list[Path]:
    """Shallow files first, and without tests, dependencies and build output."""
    if folder.is_file():
        return [folder]
    found = (
        parent / name
        for parent, _, names in _walk(folder)
        for name in names
        if os.path.splitext(name)[1].lower() in endings  # noqa: PTH122 (a Path for each is slow)
    )
    return sorted(filter(is_own_source, found), key=lambda path: (len(path.parts), path))


def built_folders(folder: Path) -> list[Path]:
    """Those that are skipped as build output or old copies."""
    return [parent / name for parent, built, _ in _walk(folder) for name in built]


def _walk(folder: Path) -> Iterator[tuple[Path, list[str], list[str]]]:
    for parent, folders, names in os.walk(folder):
        built = sorted(filter(_BUILT.fullmatch, folders))
        folders[:] = [
            name
            for name in folders
            if name not in built and not _NOT_THE_GAME.fullmatch(name)
            if not os.path.exists(Path(parent, name, "pyvenv.cfg"))  # noqa: PTH110 (never raises)
        ]
        yield Path(parent), built, names


def is_own_source(path: Path) -> bool:
    """Whether a file is there, and looks like neither a test nor a library."""
    return not _TEST_OR_BUNDLE.fullmatch(path.stem) and os.path.isfile(path)  # noqa: PTH113


def read_source(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")
