"""The rows of JavaScript, TypeScript and web pages in the table of languages.

The parser is imported on use, so that a run in another language does not pay for it.
"""

import shlex
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pegcheck._languages.calling.protocol import Error, Parameter
from pegcheck._languages.language import Build, CallEntry, Language, Outlining, Tool

# Node cannot duplicate a descriptor, so a shell moves the protocol out of the user's reach.
_MOVE_STREAMS = 'exec "$@" 3<&0 4>&1 </dev/null >&2'


def _command(entry: CallEntry, program: str, build: Build) -> list[str]:
    from pegcheck._languages.javascript.program import write_program

    bridge = Path(__file__).with_name("bridge.cjs")
    written = write_program(entry, program, build)
    command = [program, str(bridge), str(written)]
    if sys.platform == "win32":
        return [*command, "0", "1"]
    script = _MOVE_STREAMS
    if b"http" not in written.read_bytes():  # Reading certificates triples Node's start-up time.
        script = f"unset NODE_EXTRA_CA_CERTS; {script}"
    return ["/bin/sh", "-c", script, "sh", *command, "3", "4"]


def _rejects(error: Error) -> bool:
    """JavaScript has no class for a bad value, so anything is a refusal but a slip in the code."""
    return error.kind not in ("wrong-type", "missing-name", "missing-package")


def _reproduce(entry: CallEntry, program: str, calls: Sequence[Sequence[Any]]) -> str:
    from pegcheck._languages.javascript.reproducing import runs_in_node, statements

    if not (kind := runs_in_node(entry)):
        return ""
    added = ";" + "; ".join(statements(entry, arguments) for arguments in calls)
    pieces = f"cat {shlex.quote(entry.location)}; printf '\\n%s' {shlex.quote(added)}"
    return f"({pieces}) | {shlex.quote(program)} --input-type={kind}"


def _examples(owner: str, name: str) -> list[str]:
    game = "new " + (owner.removesuffix(".prototype") or "Game")
    found = [f"{game}(secret).{name}(guess)", f"let g = {game}(); g.code = secret; g.{name}(guess)"]
    return found if owner else [*found, f"CODE = secret; {name}(guess)"]


def _parameters(text: str) -> tuple[Parameter, ...] | None:
    from pegcheck._languages.javascript.entries import parameters

    return parameters(text)


def _outlining() -> Outlining:
    from pegcheck._languages.javascript import outlining

    return outlining


LANGUAGE = Language(
    name="JavaScript",
    endings=(".js", ".cjs", ".mjs", ".jsx"),
    tool=Tool("node", "install Node.js 18 or later, or name it with --interpreter"),
    command=_command,
    rejects=_rejects,
    reproduce=_reproduce,
    outlining=_outlining,
    examples=_examples,
    parameters=_parameters,
    if_a_package_is_missing="If it needs that package, install it: npm install.",
    stand_in="document",
    documents=True,
    objects=True,
)
TYPESCRIPT = replace(LANGUAGE, name="TypeScript", endings=(".ts", ".tsx", ".mts", ".cts"))
HTML = replace(LANGUAGE, name="HTML", endings=(".html", ".htm", ".vue", ".svelte"))
