"""A shell that outlives pegcheck, even after SIGKILL, to end its targets and remove their files."""

import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from pegcheck._targets.launching.folder_copy import remove

# Its input ends when pegcheck does. Neither rm nor chmod follows a link that it comes upon.
_SCRIPT = """
while read -r line && [ "$line" != end ]; do groups=$line; done
[ -z "$groups" ] || kill -s KILL -- $groups
rm -rf -- "$1" || { sleep 1; chmod -R u+rwx "$1"; rm -rf -- "$1"; }
"""


class Cleaner:
    def __init__(self, folder: Path) -> None:
        """`folder` need not be there yet."""
        self._folder = folder
        self._shell = None
        if sys.platform != "win32":
            with suppress(OSError):
                self._shell = subprocess.Popen(
                    ["/bin/sh", "-c", _SCRIPT, "sh", folder],
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    env={"PATH": f"/usr/bin:/bin:{os.environ.get('PATH', '')}"},
                    start_new_session=True,
                )

    def track(self, process_groups: Iterable[int]) -> None:
        self._send(" ".join(f"-{group}" for group in process_groups))

    def finish(self) -> None:
        self._send("end")
        if self._shell:
            self._shell.communicate()
        remove(str(self._folder))

    def _send(self, line: str) -> None:
        if self._shell and self._shell.stdin:
            with suppress(OSError, ValueError):
                self._shell.stdin.write(f"{line}\n".encode())
