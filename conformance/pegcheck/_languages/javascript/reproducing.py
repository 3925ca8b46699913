"""A call in JavaScript, for the user to repeat."""

import json
from collections.abc import Sequence
from typing import Any

from pegcheck._languages.analysis.syntax import descendants, text
from pegcheck._languages.analysis.walk import read_source
from pegcheck._languages.javascript.entries import before_and_last, compiled
from pegcheck._languages.javascript.opening import opened
from pegcheck._languages.javascript.parsing import FUNCTION_VALUES, declared_names, parts, tree_of
from pegcheck._languages.language import CallEntry, literal_call

_NEEDS_THE_BRIDGE = {"document", "window", "localStorage", "alert", "prompt", "$", "require"}


def runs_in_node(entry: CallEntry) -> str | None:
    """Node's --input-type for the file with a call added at its end, if plain Node can run that."""
    if entry.path.suffix.lower() not in (".js", ".cjs", ".mjs"):
        return None
    if opened(source := read_source(entry.path), entry.expression) != source:
        return None
    tree, call = tree_of(source), compiled(entry)
    for node in descendants(tree):
        if node.type.startswith(("jsx_", "import")) or (
            node.type == "identifier" and text(node) in _NEEDS_THE_BRIDGE
        ):
            return None
    declared = {name for statement in parts(tree) for name in declared_names(statement)}
    is_reachable = entry.is_name and call.uses[:1] and call.uses[0] in declared
    is_reachable = is_reachable or (
        not call.assigns and not call.shares and not declared.isdisjoint(call.uses)
    )
    if not is_reachable:
        return None
    is_module = any(statement.type == "export_statement" for statement in parts(tree))
    return "module" if is_module else "commonjs"


def statements(entry: CallEntry, arguments: Sequence[Any]) -> str:
    before, last = before_and_last(entry.expression)
    form = "console.log(JSON.stringify({}))"
    if entry.is_name:
        return form.format(literal_call(entry, arguments))
    first, *rest = map(json.dumps, arguments)
    if not before and last and last.type in FUNCTION_VALUES:
        return form.format(f"({text(last)})({', '.join([first, *rest])})")
    codes = f"let secret = {first}, guess = {''.join(rest[:1]) or 'undefined'};"
    words = [codes, before.removesuffix("\n;").strip(), form.format(text(last))]
    return f"{{ {' '.join(filter(None, words))} }}"
