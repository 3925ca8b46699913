"""`cli` and `run_of` without starting Python again. Targets are still real processes."""

import json
from contextlib import chdir
from subprocess import CompletedProcess

from click.testing import CliRunner

from pegcheck import UsageError
from pegcheck._cli import pegcheck


def cli(*arguments, cwd=".", input=None):
    words = [str(argument) for argument in arguments]
    with chdir(cwd):
        done = CliRunner().invoke(pegcheck, words, input, standalone_mode=False)
    if isinstance(done.exception, UsageError):
        return CompletedProcess(words, 2, done.stdout, f"{done.stderr}error: {done.exception}\n")
    if done.exception:
        raise done.exception
    return CompletedProcess(words, done.return_value or 0, done.stdout, done.stderr)


def run_of(*arguments):
    """The one run of the JSON report, whose verdict must agree with the exit status."""
    done = cli("run", "--json", "-", *arguments)
    assert done.stdout, done.stderr
    (run,) = json.loads(done.stdout)["runs"]
    assert done.returncode == {"pass": 0, "fail": 1, "error": 2}[run["verdict"]], done.stderr
    return run
