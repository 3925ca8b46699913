"""Lists the ways to call the scorers of a Java file, and reads its board."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pegcheck._languages.analysis import c_java_syntax, dataflow_scorers, words
from pegcheck._languages.analysis.candidate import Board, Candidate
from pegcheck._languages.analysis.dataflow import Function, Place, Variable
from pegcheck._languages.analysis.dataflow_scorers import (
    Comparer,
    Constants,
    Gives,
    Scorer,
    Symbols,
)
from pegcheck._languages.analysis.syntax import descendants, field, parse, text

if TYPE_CHECKING:
    from tree_sitter import Node

CLASSES = ("class_declaration", "enum_declaration", "record_declaration", "interface_declaration")
_OUTSIDE = re.compile(
    r"\.(next(Line|Int)?|readLine)\(\s*\)|JOptionPane\.|\bFiles\.|new (File\w*|Socket|URL)\b"
    r"|\b(jdbc\w*|\w*[Rr]epository)\."
)
# The values of fields that an entry can repeat.
_SIMPLE_VALUE = re.compile(r'-?\w+|"\w*"|new \w+(\[\w+\])+|new \w+(<[\w, ]*>)?\([\d, ]*\)')
_NO_COLOR = re.compile("(?i)none|empty|blank|null|unknown|invalid|default|unset|used|checked")


def candidates(path: Path, source: str) -> list[Candidate]:
    root = parse_java(source)
    nodes = [node for node in descendants(root) if node.type == "method_declaration"]
    scorers = dataflow_scorers.find_scorers(
        [_function(node) for node in nodes],
        _constants(root),
        lambda function: bool(_OUTSIDE.search(function.text)),
        _gives,
    )
    return [
        candidate
        for scorer in scorers
        for candidate in scorer.candidates(path, _Entries(scorer, root).all())
    ]


def board(source: str) -> Board:
    return dataflow_scorers.board(_constants(parse_java(source)))


def parse_java(source: str) -> Node:
    import tree_sitter_java

    return parse(tree_sitter_java.language(), source)


def _colors(names: Sequence[str]) -> tuple[str, ...]:
    """The constants of an enum, without the one that stands for an empty hole."""
    return tuple(name for name in names if not _NO_COLOR.fullmatch(name))


def _gives(function: Function) -> Gives:
    known: dict[str, Gives] = {"int": "number", "void": "nothing", "boolean": "truth"}
    return known.get(function.returns, "other")


def _owner(node: Node) -> str:
    while node.parent and node.type not in CLASSES:
        node = node.parent
    return field(node, "name")


def _is_static(node: Node) -> bool:
    return any(c.type == "modifiers" and "static" in text(c).split() for c in node.children)


def _function(node: Node) -> Function:
    listed = node.child_by_field_name("parameters")
    parameters = [
        Variable(field(each, "name"), field(each, "type") + field(each, "dimensions"))
        for each in (listed.named_children if listed else [])
        if each.type == "formal_parameter"
    ]
    body = node.child_by_field_name("body")
    return Function(
        name=field(node, "name"),
        owner=_owner(node),
        parameters=parameters,
        body=c_java_syntax.translate(body, [parameter.name for parameter in parameters]),
        text=field(node, "body"),
        line=node.start_point.row + 1,
        is_static=_is_static(node),
        returns=field(node, "type"),
    )


def _constants(root: Node) -> Constants:
    numbers: dict[str, int] = {}
    lists: list[tuple[str, Symbols]] = []
    for node in descendants(root):
        name, value = field(node, "name"), field(node, "value")
        if node.type == "enum_declaration" and words.is_alphabet(name):
            members = (each for each in descendants(node) if each.type == "enum_constant")
            lists.append((name, _colors([field(each, "name") for each in members])))
        elif node.type != "variable_declarator":
            continue
        elif value.isdecimal() and node.parent and node.parent.type == "field_declaration":
            numbers[name] = int(value[:9])
        elif re.fullmatch(r'"\w+"', value) and words.is_alphabet(name):
            lists.append((name, tuple(value.strip('"'))))
        elif re.search(r"\{|asList\(|\.of\(", value):
            lists.append((name, tuple(re.findall(r"""(?:["']|Color\.)(\w+)""", value))))
    return Constants(numbers, lists)


class _Entries:
    """Writes the entries that call one scorer, in the small language of the Java bridge."""

    def __init__(self, scorer: Scorer, root: Node) -> None:
        self._scorer = scorer
        self._own = [node for node in descendants(root) if _is_of(node, scorer.owner)]
        self._fields = {
            field(declarator, "name"): node
            for node in self._own
            if node.type == "field_declaration"
            for declarator in node.children_by_field_name("declarator")
        }
        self._is_static = all(part.function.is_static for part in scorer.parts)
        self._object = scorer.owner if self._is_static else "game"
        # A name that the class does not declare is a field of its parent, or is a class.
        self._written = [n for n in scorer.state_written if n in self._fields or n[:1].islower()]

    def all(self) -> Iterator[str]:
        first = self._scorer.parts[0]
        codes = [place.root for place in (first.secret, first.guess) if place.is_parameter]
        has_state = self._written or self._unset()
        is_plain = len(codes) == len(first.function.parameters) == 2 and not has_state
        if len(self._scorer.parts) == 1 and is_plain:
            yield f"{first.function.owner}.{first.function.name}"
            if not (first.secret.fields or first.guess.fields):
                return
        for setup in self._objects():
            outputs: list[str] = []
            calls = [self._call(part, setup, outputs) for part in self._scorer.parts]
            for results in self._results(calls, outputs):
                before = [call for call in calls if call not in results]
                last = results[0] if len(results) == 1 else f"[{', '.join(results)}]"
                yield "; ".join([*dict.fromkeys(setup), *before, last])

    def _unset(self) -> list[str]:
        """The fields that it reads, and that loading the class does not set."""
        needed = [name for name in self._scorer.state_needed if name in self._fields]
        return [n for n in needed if not (_is_static(self._fields[n]) and self._declared_value(n))]

    def _objects(self) -> Iterator[list[str]]:
        """Each way to make the object and give it its state.

        `blank` comes first, since a constructor may be slow, open a window or start the game.
        """
        scorer = self._scorer
        codes = [
            f"{'.'.join([self._object, place.root, *place.fields])} = {_spelled(place, code)}"
            for part in scorer.parts
            for place, code in ((part.secret, "secret"), (part.guess, "guess"))
            if not place.is_parameter
        ]
        reset = [n for n in self._written if n in scorer.state_needed and n in self._fields]
        values = {name: self._first_value(name) for name in [*self._unset(), *reset]}
        others = [f"{self._object}.{name} = {value}" for name, value in values.items() if value]
        yield [*([] if self._is_static else [f"game = blank({scorer.owner})"]), *codes, *others]
        if not self._is_static and not all(values.values()):
            constructors = [_function(n) for n in self._own if n.type == "constructor_declaration"]
            fewest = min((each.parameters for each in constructors), key=len, default=[])
            arguments = ("secret" if words.is_secret(p.name) else self._filler(p) for p in fewest)
            yield [f"game = new {scorer.owner}({', '.join(arguments)})", *codes]

    def _declared_value(self, name: str) -> str:
        declarators = self._fields[name].children_by_field_name("declarator")
        return next(field(each, "value") for each in declarators if field(each, "name") == name)

    def _first_value(self, name: str) -> str:
        assigned = [
            field(node, "right")
            for node in self._own
            if field(node, "operator") == "=" and field(node, "left") in (name, f"this.{name}")
        ]
        kind = field(self._fields[name], "type")
        for value in (self._declared_value(name), *assigned):
            names = set(re.findall(r"(?<!new )\b[a-z]\w*", value)) - {"new", "true", "false"}
            if _SIMPLE_VALUE.fullmatch(value) and not names:
                return value
        if name not in self._written:
            return self._filler(Variable(name, kind)) if kind == "int" else ""
        if kind.count("[") == 1:
            return f"new {kind.removesuffix('[]')}[guess.length]"
        return "0" if kind == "int" else ""

    def _filler(self, parameter: Variable, body: str = "") -> str:
        """An argument that is no code."""
        if parameter.type != "int":
            return {"String": '""', "boolean": "false"}.get(parameter.type, "null")
        bounds = [bound for part in self._scorer.parts for bound in part.trace.bounds]
        if words.is_length(parameter.name) or parameter.name in bounds:
            return "guess.length"
        alphabets = self._scorer.board.alphabets
        if words.is_alphabet(parameter.name):
            return str(len(alphabets[0]) if alphabets else 6)
        return "0" if body else "1"

    def _call(self, part: Comparer, setup: list[str], outputs: list[str]) -> str:
        places = {part.secret: "secret", part.guess: _spelled(part.guess, "guess")}
        arguments = []
        for parameter in part.function.parameters:
            held = {
                p: code for p, code in places.items() if p.is_parameter and p.root == parameter.name
            }
            local = f"{parameter.name}Value"
            if any(place.fields for place in held):
                setup.append(f"{local} = blank({parameter.type})")
                setup += [f"{'.'.join([local, *p.fields])} = {held[p]}" for p in held]
                arguments.append(local)
            elif held:
                arguments += list(held.values())[:1]
            elif parameter.type.endswith("[]"):
                size = c_java_syntax.items_used(part.function.text, parameter.name)
                setup.append(f"{local} = new {parameter.type[:-2]}[{size or 'guess.length'}]")
                arguments.append(local)
                outputs.append(local)
            else:
                arguments.append(self._filler(parameter, part.function.text))
        return f"{self._object}.{part.function.name}({', '.join(arguments)})"

    def _results(self, calls: list[str], outputs: list[str]) -> Iterator[list[str]]:
        """What it returns or prints, and then what it leaves in arguments and fields."""
        yield calls
        written = outputs + [f"{self._object}.{name}" for name in self._written]
        if written:
            yield written


def _is_of(node: Node, owner: str) -> bool:
    kinds = ("field_declaration", "constructor_declaration", "assignment_expression")
    return node.type in kinds and _owner(node) == owner


def _spelled(place: Place, code: str) -> str:
    return f"rows({code})" if place.is_in_rows else code
