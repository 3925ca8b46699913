"""Writes a method of Java as Python, which `watching` can run without its framework."""

import keyword
import re
from collections.abc import Sequence
from textwrap import indent

from tree_sitter import Node

from pegcheck._languages.analysis.syntax import ancestors, child, field, parts, text
from pegcheck._languages.java.outlining import CLASSES

_UNSUPPORTED = "java_.call('unsupported', None)"  # It raises if it is reached.
_STATIC = re.compile("Arrays|Character|Collections|Integer|List|Math|String")
_MADE = re.compile(r"String(Builder|Buffer)?|\w*(List|Map|Set)|Hashtable")
# A list takes any other number, and even a `char`, for an index.
_OBJECT = re.compile(r"(\(|new )?(Character|Integer|Object)\b|\w+\.get\(")
_SIGNS = {"&&": "and", "||": "or", "==": "is", "!=": "is not", "!": "not ", "/": "//"}
_CASTS = {"char": "java_.char", "int": "0 + "}
_LITERALS = {"true": "True", "false": "False", "null_literal": "None", "this": "self"}
_ZEROS = {"int": "0", "byte": "0", "long": "0", "boolean": "False", "char": "java_.char(0)"}


def _name(node: Node | None) -> str:
    return text(node).replace("$", "_") + "_v" * keyword.iskeyword(text(node))


def _block(head: str, *statements: str) -> str:
    return f"{head}:\n" + indent("\n".join(filter(None, statements)) or "pass", " ")


class Writer:
    """A method takes `self`, which has all the members of its class, static or not."""

    def __init__(self, node: Node) -> None:
        self._classes = {field(each, "name") for each in ancestors(node) if each.type in CLASSES}
        self._lists = re.findall(r"List<\w+> +(\w+) *[;=]", text([node, *ancestors(node)][-1]))
        self._types: dict[str, str] = {}  # Of the local variables.
        self._before: list[str] = []  # The functions that the present statement passes on.

    def function(self, name: str, node: Node, first: Sequence[str] = ()) -> str:
        given, body, outer = child(node, "parameters"), child(node, "body"), dict(self._types)
        listed = [given] if given and given.type == "identifier" else parts(given)
        names = [self._declared(child(e, "name") or e, field(e, "type")) for e in listed]
        is_value = body and not body.type.endswith(("block", "body", "assignment_expression"))
        said = self.statement(body, "return " * bool(is_value))
        self._types = outer
        # A lambda keeps the values that the variables around it have now.
        kept = [
            f"{each}={each}" for each in outer if each in {*re.findall(r"\w+", said)} - {*names}
        ]
        return _block(f"def {name}({', '.join([*first, *names, *kept])})", said)

    def _declared(self, name: Node | None, kind: str) -> str:
        self._types[text(name)] = kind
        return _name(name)

    def statement(self, node: Node | None, start: str = "") -> str:
        outer, self._before = self._before, []
        said = start + self._statement(node) if node else ""
        said, self._before = "\n".join([*self._before, said]), outer
        return said

    def _statement(self, node: Node) -> str:
        inner, value, body = parts(node), self.value, child(node, "body")
        match node.type:
            case "block" | "constructor_body":
                outer = dict(self._types)
                said, self._types = "\n".join(filter(None, map(self.statement, inner))), outer
                return said
            case "try_statement" | "try_with_resources_statement" | "synchronized_statement":
                return self.statement(body)  # What it would catch ends the run.
            case "expression_statement":
                return self._statement(inner[0])
            case "assignment_expression":  # Its value may be another.
                return f"{value(inner[0])} {field(node, 'operator')} {self._statement(inner[1])}"
            case "update_expression" if node.parent and node.parent.type.endswith("statement"):
                return f"{value(inner[0])} += {1 if '++' in text(node) else -1}"
            case "local_variable_declaration":
                return "\n".join(map(self._statement, node.children_by_field_name("declarator")))
            case "variable_declarator":
                said, kind = value(child(node, "value")), field(node.parent or node, "type")
                return f"{self._declared(inner[0], kind)} = {said}"
            case "if_statement":
                test = _block(f"if {value(inner[0])}", self.statement(inner[1]))
                return "\n".join([test, *(_block("else", self.statement(e)) for e in inner[2:])])
            case "enhanced_for_statement":
                items, outer = value(child(node, "value")), dict(self._types)
                name = self._declared(child(node, "name"), field(node, "type"))
                said, self._types = _block(f"for {name} in {items}", self.statement(body)), outer
                return said
            case "for_statement" | "while_statement" | "do_statement":
                return self._loop(node)
            case "return_statement":
                return f"return {value(inner[0]) if inner else ''}"
            case "break_statement" | "continue_statement" if not inner:
                return node.type.removesuffix("_statement")
            case "throw_statement":
                return "raise"
            case "explicit_constructor_invocation" | "assert_statement" | ";":
                return ""
        return value(node)

    def _loop(self, node: Node) -> str:
        outer, turn = dict(self._types), f"turn{node.start_byte}"
        start = [*map(self._statement, node.children_by_field_name("init"))]
        steps = map(self._statement, node.children_by_field_name("update"))
        test = self.value(child(node, "condition")) if child(node, "condition") else "True"
        end = _block(f"if {f'{turn} and ' * (node.type == 'do_statement')}not {test}", "break")
        body = _block(f"if {turn}", *steps), end, self.statement(child(node, "body"))
        self._types = outer
        return "\n".join([*start, _block(f"for {turn} in run_.until()", *body)])

    def value(self, node: Node | None) -> str:
        inner, value = parts(node), self.value
        if not node or node.type in _LITERALS:
            return _LITERALS[node.type] if node else "None"
        sign = field(node, "operator")
        match node.type, inner:
            case "identifier", _:
                return self._variable(node)
            case "string_literal" | "character_literal", _ if "\n" not in text(node):
                return f"java_.{'literal' if node.type[0] == 's' else 'char'}({text(node)})"
            case kind, _ if kind.endswith(("integer_literal", "point_literal")):
                return text(node) if "hex" in kind else text(node).rstrip("fFdDlL")
            case "parenthesized_expression", [only]:
                return f"({value(only)})"
            case "cast_expression", [kind, only]:
                return f"{_CASTS.get(text(kind), '')}({value(only)})"
            case "unary_expression", [only]:
                return f"({_SIGNS.get(sign, sign)}{value(only)})"
            case "binary_expression", [left, right] if sign != ">>>":
                return f"({value(left)} {_SIGNS.get(sign, sign)} {value(right)})"
            case "ternary_expression", [test, one, other]:
                return f"({value(one)} if {value(test)} else {value(other)})"
            case "update_expression", [target] if target.type == "identifier":
                old, step = value(target), 1 if "++" in text(node) else -1
                new = f"java_.put(self, {text(target)!r}, {old} + {step})"
                new = f"({old} := {old} + {step})" if old.isidentifier() else new
                return f"({new} - {step * (text(node)[-1] in '+-')})"
            case "field_access", [whole, *_, name] if text(name) == "length":
                return f"java_.call('length', {value(whole)})"
            case "field_access", [whole, *_, name]:
                return f"{value(whole)}.{_name(name)}"
            case "array_access", [whole, index]:
                return f"{value(whole)}[java_.index({value(index)})]"
            case "array_initializer", _:
                return f"[{', '.join(map(value, inner))}]"
            case "array_creation_expression", [kind, *rest]:
                sizes = [f"range({value(parts(e)[0])})" for e in rest if e.type.endswith("_expr")]
                made = f"java_.array({_ZEROS.get(text(kind))}, {', '.join(sizes)})"
                return made if sizes else value(rest[-1])
            case "method_invocation" | "object_creation_expression", _:
                return self._call(node, [*map(value, parts(child(node, "arguments")))])
            case "lambda_expression", _:
                self._before.append(self.function(f"lambda{node.start_byte}", node))
                return f"lambda{node.start_byte}"
            case "method_reference" | "instanceof_expression", _ if not child(node, "name"):
                return "int.__add__" if text(node) == "Integer::sum" else node.type  # An unknown.
        return _UNSUPPORTED

    def _variable(self, name: Node) -> str:
        if text(name) in self._classes:
            return "self"
        is_class = re.match("[A-Z].*[a-z]", text(name))
        return _name(name) if text(name) in self._types or is_class else f"self.{_name(name)}"

    def _call(self, node: Node, given: list[str]) -> str:
        subject, name = child(node, "object"), field(node, "name")
        if kind := re.sub(r"<.*|.*\.", "", field(node, "type")):
            made = f"{kind}({', '.join(given)})"
            return self._library(kind, given) if _MADE.fullmatch(kind) else made
        if (_STATIC.fullmatch(text(subject)) and name != "equals") or name == "arraycopy":
            return self._library(f"{text(subject)}.{name}", given)
        whole = self.value(subject) if subject else "self"
        match name, [*[whole] * (text(subject) not in ("Objects", "Arrays")), *given]:
            case "equals", [one, other]:
                return f"({one} == {other})"
            case "equalsIgnoreCase", [one, other]:
                return f"({one}.lower() == {other}.lower())"
            case "contains" | "containsKey", [one, other]:
                return f"({other} in {one})"
            case "clear", [_] if whole.startswith("self.") and whole[5:] in self._lists:
                return f"java_.put(self, {whole[5:]!r}, [])"  # From now on, it is known.
            case "append", [_, more]:
                given = [f"run_.append({re.split(r'[.(]append', text(subject))[0]!r}, {more})"]
            case "remove", [_, _]:
                said = field(node, "arguments")[1:-1].strip()
                name = name if _OBJECT.match(self._types.get(said, said)) else "removeAt"
        if whole == "self":
            return f"self.{_name(child(node, 'name'))}({', '.join(given)})"
        return self._library(name, [whole, *given])

    def _library(self, name: str, given: Sequence[str]) -> str:
        return f"java_.call({', '.join([repr(name), *given])})"
