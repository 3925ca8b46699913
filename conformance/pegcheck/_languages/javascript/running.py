"""The commands that start the bridge for JavaScript, and that repeat a call without it."""

import json
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pegcheck._languages.analysis.syntax import descendants, parts, text
from pegcheck._languages.analysis.walk import read_source
from pegcheck._languages.javascript.entries import before_and_last, compiled, opened
from pegcheck._languages.javascript.parsing import FUNCTION_VALUES, declared_names, tree_of
from pegcheck._languages.javascript.program import write_program
from pegcheck._languages.language import Build, CallEntry

# Node cannot duplicate a descriptor, so a shell moves the protocol out of the user's reach.
_MOVE_STREAMS = 'exec "$@" 3<&0 4>&1 </dev/null >&2'
_NEEDS_THE_BRIDGE = {"document", "window", "localStorage", "alert", "prompt", "$", "require"}


def command(entry: CallEntry, program: str, build: Build) -> list[str]:
    written = write_program(entry, program, build)
    words = [program, str(Path(__file__).with_name("bridge.cjs")), str(written)]
    if sys.platform == "win32":
        return [*words, "0", "1"]
    script = _MOVE_STREAMS
    if b"http" not in written.read_bytes():  # Reading certificates triples Node's start-up time.
        script = f"unset NODE_EXTRA_CA_CERTS; {script}"
    return ["/bin/sh", "-c", script, "sh", *words, "3", "4"]


def reproduce(entry: CallEntry, program: str, calls: Sequence[Sequence[Any]]) -> str:
    """Runs the file with the calls added at its end, if plain Node can do that."""
    tree, call = tree_of(source := read_source(entry.path)), compiled(entry)
    declared = {name for statement in parts(tree) for name in declared_names(statement)}
    is_reachable = declared.intersection(call.uses) and not (call.assigns or call.shares)
    is_plain = entry.path.suffix.lower() in (".js", ".cjs", ".mjs") and not any(
        node.type.startswith(("jsx_", "import"))
        or (node.type == "identifier" and text(node) in _NEEDS_THE_BRIDGE)
        for node in descendants(tree)
    )
    if not (is_plain and is_reachable and opened(source, entry.expression) == source):
        return ""
    kind = "module" if any(each.type == "export_statement" for each in parts(tree)) else "commonjs"
    added = ";" + "; ".join(_printing(entry, list(map(json.dumps, each))) for each in calls)
    pieces = f"cat {shlex.quote(entry.location)}; printf '\\n%s' {shlex.quote(added)}"
    return f"({pieces}) | {shlex.quote(program)} --input-type={kind}"


def _printing(entry: CallEntry, arguments: list[str]) -> str:
    before, last = before_and_last(entry.expression)
    form, listed = "console.log(JSON.stringify({}))", ", ".join(arguments)
    if entry.is_name:
        return form.format(f"{entry.expression}({listed})")
    if not before and last and last.type in FUNCTION_VALUES:
        return form.format(f"({text(last)})({listed})")
    before = before.removesuffix("\n;")
    return f"{{ let [secret, guess] = [{listed}]; {before}{form.format(text(last))} }}"
