"""What a target was kept from doing. A wrong answer after that may be our doing, not its own."""

import os
import re
from collections.abc import Iterable

from msgspec import Struct

_IN_PLACE = "To let it, add --in-place: it can then change your files."
# How the runtimes word a denied call.
_DENIED = re.compile(
    r"(?i)permission denied|operation not permitted|\bEACCES\b|\bEPERM\b|AccessDenied"
    r"|read-?only (database|file system)"
)
_MISSING = re.compile(r"(?i)no ?such ?file|file ?not ?found|ENOENT")
_STUMBLED_ON_A_LINK = "Cannot call rmtree on a symbolic link"  # Python's shutil.


class Denials(Struct):
    are_all_seen: bool = True  # If not, only what the target says can show one.
    write: str = ""  # The first path that it could not change.
    network: bool = False
    earlier: str = ""  # What had been seen by the last `start_again`.

    def start_again(self) -> None:
        """What was denied to other code does not excuse the scorer that is checked next."""
        self.earlier, self.write, self.network = self.seen or self.earlier, "", False

    @property
    def seen(self) -> str:
        """A sentence for the report, or nothing."""
        if self.write:
            denied = f"It was not allowed to change {self.write}, outside its scratch folder."
            return f"{denied} {_IN_PLACE}"
        if self.network:
            return (
                "It was not allowed to use the network, since pegcheck chose the code to call."
                " To let it, name the function (--call FILE:FUNCTION), or add --in-place."
            )
        return ""

    def told(self, texts: Iterable[str], homes: Iterable[str], is_partial: bool) -> str:
        """The same, from what the target said. `is_partial`: some file is not in the copy."""
        in_home = re.compile(rf"(?:{'|'.join(map(re.escape, homes))})[/\\]([^\s'\":)]+)")
        for line in (line.strip() for text in texts for line in text.splitlines()):
            if _STUMBLED_ON_A_LINK in line or (not self.are_all_seen and _DENIED.search(line)):
                return f"It seems to have been denied a write ({line[-200:]}). {_IN_PLACE}"
            if (found := in_home.search(line)) and _MISSING.search(line):
                real = os.path.expanduser(f"~/{found[1]}")
                if os.path.exists(real):
                    return (
                        f"It looked for {real} in its scratch home, which lacks it. To let it read"
                        " your home, add --env HOME; to let it write there too, --in-place."
                    )
            if is_partial and _MISSING.search(line):
                return (
                    "It missed a file, and a folder was too large to copy whole."
                    " To run in the real one, add --in-place."
                )
        return ""
