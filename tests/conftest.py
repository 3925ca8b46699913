import os
import signal
import threading

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

# Targets that are meant to buffer their output must really do so.
os.environ.pop("PYTHONUNBUFFERED", None)

# A shell that starts the tests in the background has them, and so their children, ignore these.
if threading.current_thread() is threading.main_thread() and os.name == "posix":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """So that no test meets the project's own files, or leaves any."""
    monkeypatch.chdir(tmp_path)
