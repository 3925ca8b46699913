import gc
import os
import signal
import sys
import threading

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

# Targets that are meant to buffer their output must really do so.
os.environ.pop("PYTHONUNBUFFERED", None)

# Or else the findings that tests provoke would be annotations of the job that runs them.
os.environ.pop("GITHUB_ACTIONS", None)

# Reading certificates triples the start-up time of Node, and no test has it use one.
os.environ.pop("NODE_EXTRA_CA_CERTS", None)

# Or else each of thousands of processes compiles its imports anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# As in the command: a run makes many small objects and next to no cycles. So does collecting.
gc.set_threshold(200_000)

# As in the command, NumPy starts no idle threads that spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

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


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Many tests wait on a slow target, so spare workers keep the cores busy."""
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return usable + 2


def pytest_collection_finish():
    gc.freeze()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    """So that no test meets the project's own files, or leaves any."""
    monkeypatch.chdir(tmp_path)
    # A scratch copy links all the neighbours of its folder, so pytest's own must not pile up.
    for link in tmp_path.parent.glob("*current"):
        link.unlink()


@pytest.fixture
def unshrunk(monkeypatch):
    """For tests that are not about the smallest input: its search doubles the processes."""
    monkeypatch.setattr("pegcheck._diagnosis.findings.Diagnosis._may_shrink", lambda *_: False)


@pytest.fixture
def seeded_python(tmp_path_factory, monkeypatch):
    """For games that draw as they like: each Python process takes the next seed from a pipe."""
    if os.name != "posix":
        yield
        return
    folder = tmp_path_factory.mktemp("seeds")
    os.mkfifo(pipe := folder / "pipe")
    seeding = f"with open({str(pipe)!r}, 'rb', 0) as pipe: random.seed(pipe.read(4))"
    (folder / "sitecustomize.py").write_text(f"import random\n{seeding}")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    with pipe.open("r+b", buffering=0) as seeds:
        seeds.write(b"".join(b"%04d" % seed for seed in range(2000)))
        yield


@pytest.fixture
def no_waits():
    """When a secret repeats, pegcheck waits for the next second. That helps only with a clock."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pegcheck._checks.play.dealer._wait_for_the_next_second", lambda: None)
        yield patch


@pytest.fixture(scope="session")
def chromium():
    """One headless Chromium for all the tests, as Playwright's `Browser`."""
    from playwright.sync_api import sync_playwright

    from pegcheck._targets.page.chromium import launch_options
    from support import LIGHT_BROWSER, need

    need("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options(LIGHT_BROWSER))


@pytest.fixture(scope="module")
def tab(chromium):
    """A Playwright `Page`, which the tests of a file load in turn."""
    with chromium.new_context() as context:
        yield context.new_page()
