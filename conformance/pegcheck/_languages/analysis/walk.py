"""The source files of a project."""

import os
import re
from collections.abc import Collection
from pathlib import Path

MAX_BYTES = 2**19
MAX_FILES = 5000
_NOT_THE_GAME = re.compile(
    r"(?i)\..*|(__)?(tests?|specs?|mocks?)(__)?|(google|unit)[_-]?tests?|e2e|cypress|coverage"
    r"|node_modules|bower_components|vendors?|third[_-]?party|site-packages|__pycache__"
    r"|old|backups?|build|dist|out|target|obj|.*\.egg-info"
)
_TEST_OR_BUNDLE = re.compile(
    r"(?i:\..*|tests?([_.-].*)?|conftest|.*[_.-](tests?|spec|stories|min|bundle|chunk|config)|.*\.d"
    r"|(jquery|bootstrap|popper|lodash|p5)([.-].*)?)|.+Tests?|Test[A-Z].*"
)


def source_files(folder: Path, endings: Collection[str]) -> list[Path]:
    """Shallow files first, and without tests, dependencies, build output and huge files."""
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [
            name
            for name in folders
            if not _NOT_THE_GAME.fullmatch(name) and not Path(parent, name, "pyvenv.cfg").exists()
        ]
        for path in (Path(parent, name) for name in names):
            if path.suffix.lower() in endings and is_own_source(path):
                found.append(path)
    return sorted(found, key=lambda path: (len(path.parts), path))[:MAX_FILES]


def is_own_source(path: Path) -> bool:
    """Whether a file is there, and looks like neither a test nor a library."""
    if _TEST_OR_BUNDLE.fullmatch(path.stem) or not os.path.isfile(path):  # noqa: PTH113
        return False
    return path.stat().st_size <= MAX_BYTES


def read_source(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")
