"""Which browser to start, and how."""

import os
import shutil
from typing import Any

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
# Chromium calls home by itself unless it is told not to.
_QUIET = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-domain-reliability",
    "--disable-quic",
    "--disable-sync",
    "--no-pings",
)


def launch_options(path: str | None = None) -> dict[str, Any]:
    """For Playwright's `launch`. Without a browser on `PATH`, it takes the one it installed."""
    return {
        "executable_path": path or next(filter(None, map(shutil.which, _NAMES)), None),
        "args": [*_QUIET, "--disable-gpu"],
        # The sandbox cannot run as root.
        "chromium_sandbox": not (os.name == "posix" and os.geteuid() == 0),
    }
