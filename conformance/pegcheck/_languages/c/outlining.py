"""The outline of a C file."""

import re
from collections.abc import Sequence
from pathlib import Path

from tree_sitter import Node

from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Constant,
    Expression,
    Function,
    Member,
    Name,
    Outline,
    OutlineParameter,
)
from pegcheck._languages.analysis.syntax import child, descendants, field, parts, text
from pegcheck._languages.analysis.translating import Translator, kinds
from pegcheck._languages.c.declarations import declared_name, parameter_list, parse_c

_REACHES_OUT = frozenset(["popen", "socket", "recv", "recvfrom", "send", "sendto"])
_GIVES = {"void": "nothing", "bool": "truth", "_Bool": "truth", "int": "number"}


def outline(path: Path, source: str) -> Outline:
    """It has no `error_line`: macros make valid C look broken."""
    root = parse_c(source)
    nodes = descendants(root, skip=("compound_statement",))
    functions = [_function(node) for node in nodes if node.type == "function_definition"]
    return Outline([_Translator().top_level(root, source), *functions], None, _REACHES_OUT)


def _function(node: Node) -> Function:
    declarator = child(node, "declarator") or node
    declarators = (child(each, "declarator") for each in parts(parameter_list(declarator)))
    parameters = [OutlineParameter(declared_name(each)) for each in declarators if each]
    is_pointer = declarator.type == "pointer_declarator"
    gives = "other" if is_pointer else _GIVES.get(field(node, "type"), "unknown")
    return _Translator().function(node, declared_name(declarator), parameters, gives=gives)


class _Translator(Translator):
    own_object = ()
    KINDS = kinds(
        name="identifier",
        number="number_literal",
        text="string_literal char_literal",
        ignored="true false null sizeof_expression function_definition function_declarator",
        item="subscript_expression",
        member="field_expression",
        assignment="assignment_expression",
        declaration="init_declarator enumerator",
        update="update_expression",
        operation="binary_expression",
        items="initializer_list",
        steps="translation_unit compound_statement",
        returning="return_statement",
        loop="for_statement while_statement do_statement",
        call="call_expression",
        first="array_declarator",
        last="parenthesized_expression cast_expression pointer_declarator pointer_expression",
    )

    def expression(self, node: Node, inner: Sequence[Node]) -> Expression:
        match node.type, inner:
            case "pointer_expression", [pointer] if field(node, "operator") == "*":
                return Member(self.translate(pointer), ITEM)
            case "declaration", _ if not self.is_top_level:
                self.locals.update(map(declared_name, node.children_by_field_name("declarator")))
            case "preproc_def", [name, value]:
                return Assign(Name(text(name), "global"), _macro(text(value)))
            case "call_expression", _ if re.match(r"read\((0|STDIN_FILENO)\b", text(node)):
                return Call("gets", self.all(self.arguments(node)[1:2]))
        return super().expression(node, inner)

    def names_in(self, target: Node) -> list[str]:
        return [declared_name(target)]

    def operation(self, operator: str, left: Expression, right: Expression) -> Expression:
        is_digit = operator == "%" and isinstance(right, Constant) and right.value == 10
        if is_digit and not isinstance(left, Call):
            return Member(left, ITEM)
        return super().operation(operator, left, right)


def _macro(value: str) -> Expression:
    value = re.sub(r"/[/*].*", "", value).strip("() \t\r")
    if value.isdecimal() or value.startswith('"'):
        return Constant(int(value[:9]) if value.isdecimal() else value.strip('"'))
    return Name(value, "global") if value.isidentifier() else Constant()
