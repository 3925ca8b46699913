"""Runs pegcheck as its users do: as a process."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from pegcheck._config.config import parse_options

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
PEGCHECK = [sys.executable, "-m", "pegcheck"]
SERVE = [*PEGCHECK, "serve"]
PYTHON_EXAMPLE = [sys.executable, str(EXAMPLES / "python" / "score.py")]
CLASSIC = ["--length", "4", "--symbols", "6"]
# Chromium without its windows draws the same pages for two thirds of the work. None is the usual.
LIGHT_BROWSER = shutil.which("chromium-headless-shell")


def cli(*arguments, env=None, **settings):
    """The finished process. Whatever the test is about, a traceback of ours fails it."""
    done = subprocess.run(
        [*PEGCHECK, *map(str, arguments)],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **(env or {})},
        timeout=300,
        **settings,
    )
    assert not done.stderr.startswith("Traceback"), done.stderr
    assert "Exception in thread" not in done.stderr, done.stderr
    return done


def run_of(*arguments, command="run", **settings):
    return run_in(cli(command, "--json", "-", *arguments, **settings))


def run_in(done):
    """The one run of the JSON report, whose verdict must agree with the exit status."""
    assert done.stdout, done.stderr
    (run,) = json.loads(done.stdout)["runs"]
    assert done.returncode == {"pass": 0, "fail": 1, "error": 2}[run["verdict"]], done.stderr
    return run


@contextmanager
def served(*arguments):
    """The URL of `pegcheck serve` on a free loopback port."""
    command = [*SERVE, "--port", "0", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.kill()


def need(*programs):
    """Skip without these programs; but CI installs them, so there their absence is a failure."""
    for program in programs:
        if not shutil.which(program):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")


def with_quick_json(source):
    """A stand-in target that starts in half the time."""
    return source.replace("import json", Path(__file__).with_name("quick_json.py").read_text(), 1)


def resolve(options):
    """The contract and the profile that these options state."""
    config = parse_options(options)
    return config.contract, config.profile
