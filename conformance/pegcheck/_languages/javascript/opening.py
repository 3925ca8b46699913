"""Changes a file so that an entry can reach what the language hides from it."""

import re

from pegcheck._languages.analysis.syntax import descendants, text
from pegcheck._languages.javascript.outlining import title_of
from pegcheck._languages.javascript.parsing import FUNCTIONS, VARIABLES, declared_names, tree_of


def opened(source: str, entry_text: str) -> str:
    """For the private members (`game.#code`) and local variables (`locals.black`) of an entry."""
    if private := re.findall(r"\.#(\w+)", entry_text):
        source = _made_public(source, private)
    if variables := re.findall(r"\blocals\.([\w$]+)", entry_text):
        source = _with_locals_shown(source, re.findall(r"([\w$]+)\(", entry_text), variables)
    return source


def _made_public(source: str, names: list[str]) -> str:
    """Renames the members `#name` to `$name`."""
    changed = bytearray(source.encode())
    for node in descendants(tree_of(source)):
        if node.type == "private_property_identifier" and text(node)[1:] in names:
            changed[node.start_byte] = ord("$")
    return changed.decode()


def _with_locals_shown(source: str, functions: list[str], variables: list[str]) -> str:
    """Before each of those variables is declared, the function hands over a way to read it."""
    additions = {
        (node.start_byte, f';__pegcheck.show("{name}", () => {name}); ')
        for function in descendants(tree_of(source))
        if function.type in FUNCTIONS and title_of(function)[1] in functions
        for node in descendants(function, FUNCTIONS)
        if node.type in VARIABLES and node.parent and node.parent.type == "statement_block"
        for name in declared_names(node)
        if name in variables
    }
    changed = bytearray(source.encode())
    for position, code in sorted(additions, reverse=True):
        changed[position:position] = code.encode()
    return changed.decode()
