"""The outline of a Python file, and how an entry is written in Python."""

import ast
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

import tree_sitter_python
from tree_sitter import Node

from pegcheck._languages.analysis.entries import EntryWriter
from pegcheck._languages.analysis.outline import (
    Assign,
    Call,
    Expression,
    Function,
    Group,
    Items,
    Loop,
    Member,
    Name,
    Outline,
    OutlineParameter,
    RecordLiteral,
    Steps,
)
from pegcheck._languages.analysis.syntax import (
    ancestors,
    child,
    descendants,
    field,
    parse,
    parts,
    text,
)
from pegcheck._languages.analysis.translating import Translator, bound_of, kinds

_DEFINITIONS = ("function_definition", "class_definition")
_REACHES_OUT = frozenset(
    ["system", "Popen", "check_output", "rmtree", "urlopen", "post", "socket", "sendall"]
)


def outline(path: Path, source: str) -> Outline:
    root = parse(tree_sitter_python.language(), source)
    functions = [_Translator().top_level(root, source)]
    for node in descendants(root):
        if node.type == "function_definition":
            functions.append(_function(node))
        elif node.type == "class_definition" and "dataclass" in _decorators(node):
            functions.append(_constructor_of_dataclass(node))
    return Outline(functions, _error_line(source), _REACHES_OUT)


def _error_line(source: str) -> int | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return getattr(error, "lineno", None) or 1
    return None


def _decorators(node: Node) -> str:
    is_decorated = node.parent and node.parent.type == "decorated_definition"
    return " ".join(map(text, parts(node.parent)[:-1])) if is_decorated else ""


def _function(node: Node) -> Function:
    outer = next((each for each in ancestors(node) if each.type in _DEFINITIONS), None)
    owner = field(outer, "name") if outer and outer.type == "class_definition" else ""
    decorators, parameters = _decorators(node), list(_parameters(node))
    translator = _Translator()
    if owner and parameters and "staticmethod" not in decorators:
        translator.own_object = [parameters.pop(0).name]
    function = translator.function(node, field(node, "name"), parameters, owner=owner)
    if translator.own_object and "classmethod" not in decorators:
        function.kind = "property" if "property" in decorators else "method"
    if function.name == "__init__" or (outer and not owner):
        function.kind = "constructor" if owner else "nested"
    return function


def _parameters(function: Node) -> Iterator[OutlineParameter]:
    has_star = False
    for node in parts(child(function, "parameters")):
        has_star |= text(node).startswith("*")
        if name := re.match(r"\w+", text(node)):
            default = _Translator().translate(value) if (value := child(node, "value")) else None
            yield OutlineParameter(name[0], "", default, "by keyword" if has_star else "in order")


def _constructor_of_dataclass(node: Node) -> Function:
    statements = (each for statement in parts(child(node, "body")) for each in parts(statement))
    fields = [each for each in statements if each.type == "assignment" and field(each, "type")]
    defaults = {field(each, "left"): child(each, "right") and Group() for each in fields}
    parameters = [OutlineParameter(name, "", default) for name, default in defaults.items()]
    body = Steps([Assign(Name(p.name, "field"), Name(p.name, "local")) for p in parameters])
    return Function("__init__", body, "", 0, parameters, field(node, "name"), "constructor")


class _Translator(Translator):
    KINDS = kinds(
        name="identifier",
        number="integer",
        text="string",
        inserted="interpolation",
        ignored="true false none function_definition decorator import_statement"
        " import_from_statement type",
        item="subscript",
        member="attribute",
        assignment="assignment augmented_assignment named_expression",
        operation="binary_operator comparison_operator",
        items="list tuple set expression_list pattern_list tuple_pattern list_pattern",
        record="dictionary",
        spread="list_splat",
        steps="module block class_definition",
        for_each="for_statement",
        loop="while_statement",
        call="call",
        callback="lambda",
        first="parenthesized_expression await expression_statement",
        returning="return_statement",
    )
    own_object: Sequence[str] = ()
    _globals: frozenset[str] = frozenset()

    def expression(self, node: Node, inner: Sequence[Node]) -> Expression:
        match node.type, inner:
            case "global_statement" | "nonlocal_statement", _:
                self._globals |= set(map(text, inner))
                return Group()
            case "assignment", _ if not child(node, "right"):
                return Group()
            case "comparison_operator", [item, whole] if field(node, "operators").endswith("in"):
                return Call("contains", [self.translate(item)], self.translate(whole))
            case "conditional_expression", [value, condition, other]:
                return Steps([self.translate(condition), Group(self.all([value, other]))])
            case "keyword_argument", [name, value]:
                return RecordLiteral({text(name): self.translate(value)})
            case kind, [value, *clauses] if re.search("comprehension|^generator", kind):
                return self._comprehension(value, clauses)
        return super().expression(node, inner)

    def _comprehension(self, value: Node, clauses: Sequence[Node]) -> Expression:
        steps, bound, outer = [], None, set(self.locals)
        for clause in clauses:
            if target := child(clause, "left"):
                whole = self.translate(child(clause, "right"))
                steps.append(self.each([target], whole))
                bound = bound or bound_of(whole)
            else:
                steps.append(self.translate(clause))
        steps.append(self.translate(value))
        self.locals = outer
        return Items([Loop(Steps(steps), bound)])

    def item(self, whole: Expression, index: Node) -> Expression:
        if index.type == "slice":
            return Call("slice", self.all(parts(index)), whole)
        key = text(index).strip("\"'") if index.type == "string" else ""
        return Member(whole, f'"{key}"') if key.isidentifier() else super().item(whole, index)

    def is_made_local(self, name: str) -> bool:
        return not self.is_top_level and name not in self._globals

    def item_parameters(self, parameters: Sequence[Node], method: str) -> Sequence[Node]:
        return parameters


class PythonWriter(EntryWriter):
    NEW = "{}({})"
    BLANK = "object.__new__({})"
    LENGTH = "len(secret)"
    COPY = "{}[:]"
    JOINED = '"".join({})'
    ROWS = "[{} for _ in range(2)]"
    EACH = "[{} for peg in {}]"
    EACH_POSITION = "[{} for i, peg in enumerate(guess)]"
    ALPHABET = "sorted({*secret, *guess})"
    GIVING = "lambda: {}"
    NOTHING = "None"
    KEYWORD = "{}={}"

    def record(self, members: dict[str, str]) -> str:
        if all(name.startswith('"') for name in members):
            return "{" + ", ".join(f"{name}: {value}" for name, value in members.items()) + "}"
        named = ", ".join(f"{name}={value}" for name, value in members.items() if name[0] != '"')
        return f'__import__("types").SimpleNamespace({named})'

    def finished(self, make: str, statements: Sequence[str]) -> str:
        """Outside its class, a private name has the class's name before it."""
        owner = self.owner.lstrip("_")
        entry = super().finished(make, statements)
        return re.sub(r"\.(__\w+)(?<!__)\b", rf"._{owner}\1", entry) if owner else entry
