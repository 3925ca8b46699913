"""`cli` and `run_of` without starting Python again. Targets are still real processes.

Use these unless the test is about pegcheck's own process: its streams, signals or workers.
"""

from contextlib import chdir
from subprocess import CompletedProcess
from unittest.mock import patch

from click.testing import CliRunner

from pegcheck import UsageError
from pegcheck._cli import pegcheck
from support import run_in


def cli(*arguments, cwd=".", input=None, merged=False):
    """If `merged`, `stdout` has both streams, as a terminal would show them."""
    words, in_threads = [str(argument) for argument in arguments], []
    argv, hook = patch("sys.argv", ["pegcheck", *words]), in_threads.append
    with chdir(cwd), argv, patch("threading.excepthook", hook):
        done = CliRunner().invoke(pegcheck, words, input, standalone_mode=False)
    assert not in_threads
    if isinstance(done.exception, UsageError):
        status, error = 2, f"error: {done.exception}\n"
    elif done.exception:
        raise done.exception
    else:
        status, error = done.return_value or 0, ""
    stdout = done.output + error if merged else done.stdout
    return CompletedProcess(words, status, stdout, done.stderr + error)


def run_of(*arguments, command="run", **settings):
    return run_in(cli(command, "--json", "-", *arguments, **settings))
