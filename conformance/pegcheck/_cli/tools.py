"""The small commands: serve, faults, schema, init and export."""

import sys
import textwrap
from pathlib import Path

import click
from click import Argument, Choice, IntRange, Option

import pegcheck_schemas
from pegcheck._cli import flags
from pegcheck._cli.flags import Values
from pegcheck._commands.init import LANGUAGES, write_wrapper
from pegcheck._contracts import contract_named
from pegcheck._core import jsontext
from pegcheck._core.errors import UsageError
from pegcheck_schemas import CONTRACTS

_FILES = ("rejection", "case", "run", "baseline")


@flags.command(
    [
        Option(
            ["--contract"],
            type=Choice(CONTRACTS),
            envvar="PEGCHECK_CONTRACT",
            help="Default: $PEGCHECK_CONTRACT, or the one that the path names, or feedback.",
        ),
        Option(["--port"], type=IntRange(0, 65535), help="Serve HTTP on 127.0.0.1; 0 picks one."),
        Option(["--fault"], metavar="NAME", help="Play a catalogued fault."),
    ]
)
def serve(given: Values) -> None:
    """Be an implementation: the oracle on stdio, or on HTTP."""
    from pegcheck._commands.serve import answerer, serve_http, serve_lines

    respond = answerer(given.get("contract", "feedback"), given.get("fault"))
    if "port" in given:
        is_one = "contract" in given or "fault" in given
        routes = {} if is_one else {f"/{name}": answerer(name, None) for name in CONTRACTS}
        serve_http(respond, routes, given["port"], lambda url: click.echo(f"Listening on {url}"))
    else:
        serve_lines(respond, sys.stdin.buffer, sys.stdout.buffer)


@flags.command([flags.CONTRACT])
def faults(given: Values) -> None:
    """List the catalogued faults of a contract."""
    wrap = textwrap.TextWrapper(100, initial_indent="  ", subsequent_indent="    ").fill
    for fault in contract_named(given.get("contract", "feedback")).faults:
        note = " (counts only)" if fault.omits else ""
        flags.say([fault.name + note, wrap(fault.cause), wrap(f"Fix: {fault.fix}")])


@flags.command(
    [
        Argument(["name"], type=Choice([*CONTRACTS, *_FILES]), metavar="CONTRACT|FILE"),
        Argument(["part"], type=Choice(["input", "output", "rejection"]), required=False),
    ]
)
def schema(given: Values) -> None:
    """Print a JSON Schema: of a contract's documents, or of a case, run or baseline file."""
    name, part = given["name"], given.get("part")
    if name in CONTRACTS and not part:
        raise UsageError(f"say which schema of {name}: input, output or rejection")
    if name in CONTRACTS:
        name = part if part == "rejection" else f"{name}/{part}"
    click.echo(jsontext.pretty(pegcheck_schemas.load(name)), nl=False)


@flags.command(
    [
        Argument(["language"], type=Choice(list(LANGUAGES))),
        Argument(["folder"], required=False, metavar="[DIR]"),
    ]
)
def init(given: Values) -> None:
    """Write a wrapper with one function to fill in."""
    flags.say(write_wrapper(given["language"], Path(given.get("folder", "."))))


@flags.command([Argument(["folder"], metavar="DIR")])
def export(given: Values) -> None:
    """Write the cases, the schemas and an OpenAPI file, for use without Python."""
    from pegcheck._commands.export import export

    count = export(Path(given["folder"]))
    click.echo(f"Wrote {count} files to {given['folder']}. Its manifest.json lists the others.")


COMMANDS = (serve, faults, schema, init, export)
