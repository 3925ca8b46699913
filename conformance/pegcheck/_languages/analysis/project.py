"""Where a file's project begins."""

from pathlib import Path

_SOURCE_FOLDERS = ("lib", "src", "source")
_DEEPEST = 3


def project_folder(file: Path) -> Path:
    """The file's own folder, or the one that holds the lib/ or src/ which it is in.

    It goes no further up, where other people's games may lie beside this one.
    """
    file = file.absolute()
    inside = (folder for folder in file.parents[:_DEEPEST] if folder.name in _SOURCE_FOLDERS)
    return next((folder.parent for folder in inside), file.parent)
