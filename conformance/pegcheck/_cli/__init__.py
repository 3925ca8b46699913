"""The command line: it parses flags, calls the library and sets the exit status.

Commands import what they need when they run, so that each starts quickly.
"""

import gc
import io
import os
import sys
from pathlib import Path

import click

from pegcheck._cli import checking, records, tools
from pegcheck._core.errors import UsageError
from pegcheck._core.interrupts import interrupts
from pegcheck._core.text import safe

_CLOSED_PIPE = 141  # What a shell reports for a program that SIGPIPE ended.


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="pegcheck")
def pegcheck() -> None:
    """Check Mastermind implementations against the rules.

    Exit status: 0 conforms, 1 does not, 2 could not be checked, 130 interrupted.
    """


for command in (*checking.COMMANDS, *records.COMMANDS, *tools.COMMANDS):
    pegcheck.add_command(command)


def main() -> None:
    gc.set_threshold(200_000)  # A run makes many small objects and next to no cycles.
    sys.setswitchinterval(0.0005)  # Else a thread that judges holds up those that feed the target.
    # NumPy would start idle threads that spin. Targets get os.environ, which this leaves alone.
    os.putenv("OPENBLAS_NUM_THREADS", "1")
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The shell closed it.
            setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    interrupts.install()
    status = _status()
    gc.freeze()  # Spares the collection at exit.
    sys.exit(status)


def _status() -> int:
    try:
        with pegcheck.make_context("pegcheck", sys.argv[1:]) as context:
            status: int | None = pegcheck.invoke(context)
        sys.stdout.flush()
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.ClickException as error:
        error.show()
        return _refused(error)
    except KeyboardInterrupt:
        return 130
    except (UsageError, OSError) as error:
        # What is still buffered for a closed pipe or a full disk must not fail again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _CLOSED_PIPE
        click.echo(f"error: {safe(str(error), keep=chr(10))}", err=True)
        return _refused(error)
    except Exception as error:  # Python's own status for this is 1, which would blame the target.
        sys.excepthook(type(error), error, error.__traceback__)
        click.echo("error: this is a bug in pegcheck, and says nothing of the target", err=True)
        return _refused(error)
    return status or 0


def _refused(error: Exception) -> int:
    from pegcheck._cli.output import NotDelivered, replace_old_junit

    if not isinstance(error, NotDelivered | OSError):
        text = error.format_message() if isinstance(error, click.ClickException) else str(error)
        replace_old_junit(sys.argv[1:], text)
    return 2
