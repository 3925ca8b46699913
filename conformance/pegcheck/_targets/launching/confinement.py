"""Has the system deny writes and the network: Landlock on Linux, and Seatbelt on macOS."""

import json
import os
import sys
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

_SANDBOX_EXEC = "/usr/bin/sandbox-exec"
# Programs write to these as a matter of course. Python's multiprocessing needs /dev/shm.
DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx", "/dev/pts")
SHARED_MEMORY = "/dev/shm"


class Limits(Struct, frozen=True):
    scratch: str
    writable: tuple[str, ...]  # The scratch folder, and a few others.
    offline: bool


@cache
def has_landlock() -> bool:
    if sys.platform != "linux":
        return False
    import landlockpy

    try:
        return landlockpy.abi_version() > 0
    except OSError:  # The kernel is older than 5.13, or a container forbids the call.
        return False


def has_seatbelt() -> bool:
    return sys.platform == "darwin" and os.path.exists(_SANDBOX_EXEC)


def restrict_this_thread(limits: Limits) -> None:
    """For good, with every process that it starts. Other threads stay free."""
    from landlockpy import AccessFS, AccessNet, Ruleset

    to_file = AccessFS.WRITE_FILE | AccessFS.TRUNCATE
    to_folder = to_file | AccessFS.REFER
    for right in AccessFS:
        if str(right.name).startswith(("MAKE_", "REMOVE_")):
            to_folder |= right
    network = None if limits.offline else AccessNet.NONE  # None stands for all that it can deny.
    with Ruleset(handled_fs=to_folder, handled_net=network) as rules:
        for folder in filter(os.path.isdir, limits.writable):
            rules.allow_path(folder, to_folder)
        for device in filter(os.path.exists, DEVICES):
            rules.allow_path(device, to_file)
        rules.restrict()


def under_seatbelt(command: Sequence[str], limits: Limits) -> list[str]:
    """Written from Apple's profiles. It has never been run."""
    folders = (json.dumps(folder, ensure_ascii=False) for folder in ("/dev", *limits.writable))
    rules = ["(version 1)", "(allow default)", "(deny file-write*)"]
    rules += [f"(allow file-write* (subpath {folder}))" for folder in folders]
    if limits.offline:
        rules.append("(deny network-outbound (remote ip))")
    return [_SANDBOX_EXEC, "-p", "".join(rules), *command]
