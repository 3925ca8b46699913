"""The outline of a JavaScript or TypeScript file, and how an entry is written in JavaScript."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from tree_sitter import Node

from pegcheck._languages.analysis.entries import EntryWriter, Leaves
from pegcheck._languages.analysis.outline import (
    Assign,
    Constant,
    Expression,
    Function,
    Group,
    Name,
    Outline,
    OutlineParameter,
    RecordLiteral,
    Return,
    Steps,
)
from pegcheck._languages.analysis.results import local_results
from pegcheck._languages.analysis.syntax import (
    ancestors,
    child,
    descendants,
    error_line,
    field,
    parts,
    text,
)
from pegcheck._languages.analysis.trace import Place
from pegcheck._languages.analysis.translating import Translator, kinds, listed
from pegcheck._languages.javascript.parsing import (
    CLASSES,
    FUNCTION_DECLARATIONS,
    FUNCTIONS,
    PAGES,
    bound_names,
    parameters_of,
    script_text,
    tree_of,
)

_LONGEST_LINE = 5000  # A longer line is a list of words, or was written by a bundler.
_GLOBAL_OWNERS = ("exports", "module.exports", "default", "window")
_REACHES_OUT = frozenset(["execSync", "execFile", "spawn", "spawnSync", "rmSync", "fetch", "post"])


def outline(path: Path, source: str) -> Outline:
    ending = path.suffix.lower()
    script = script_text(source) if ending in PAGES else source
    long_lines = (line for line in script.splitlines() if len(line) > _LONGEST_LINE)
    is_bundle = any(re.search(r"function ?\w*\(|=>", line) for line in long_lines)
    root = tree_of("" if is_bundle else script, ending)
    functions = [_Translator().top_level(root, source)]
    functions += [_function(node) for node in descendants(root) if _is_named_function(node)]
    return Outline(functions, error_line(root), _REACHES_OUT)


def _is_named_function(node: Node) -> bool:
    return node.type in FUNCTIONS and title_of(node)[1].replace("$", "_").lstrip("#").isidentifier()


def title_of(function: Node) -> tuple[str, str, bool]:
    """Its owner, its name, and whether it is called on an instance. No name if it has none."""
    owner, name = _owner_and_name(function)
    if (owner, name) == ("module", "exports"):
        return "", "default", False
    owner = "" if owner in _GLOBAL_OWNERS else owner
    return owner.removesuffix(".prototype"), name, owner.endswith(".prototype")


def _owner_and_name(function: Node) -> tuple[str, str]:
    """What belongs to each instance of a class is owned by its prototype."""
    is_own_holder = function.type in (*FUNCTION_DECLARATIONS, "method_definition")
    holder = function if is_own_holder else function.parent
    if holder and holder.parent and field(holder.parent, "function").endswith("useCallback"):
        holder = holder.parent.parent
    if not holder or not holder.parent:
        return "", ""
    name, body = text(child(holder, "name", "property", "key")), holder.parent
    if holder.type in (*FUNCTION_DECLARATIONS, "variable_declarator", "export_statement"):
        return "", name or "default"
    if holder.type == "assignment_expression":
        owner, _, name = field(holder, "left").rpartition(".")
        if owner != "this":
            return owner, name if re.fullmatch(r"[\w.$]*", owner) else ""
        outer = next((title_of(n) for n in ancestors(holder) if n.type in FUNCTIONS), ("", ""))
        return f"{outer[0] or outer[1]}.prototype", name if outer[1] else ""
    if body.type == "class_body" and body.parent and (owner := _name_of(body.parent)):
        is_static = any(each.type == "static" for each in holder.children)
        return owner if is_static else f"{owner}.prototype", name
    return (owner, name) if body.type == "object" and (owner := _name_of(body)) else ("", "")


def _name_of(value: Node) -> str:
    """What a class or an object is called."""
    if value.type in CLASSES and field(value, "name"):
        return field(value, "name")
    if value.parent and value.parent.type == "export_statement":
        return "default" if value.type == "object" else ""
    return (field(value.parent, "name") or field(value.parent, "left")) if value.parent else ""


def _function(node: Node) -> Function:
    owner, name, needs_object = title_of(node)
    function = _Translator().function(node, name, list(_parameters(node)), owner=owner)
    if (body := child(node, "body")) and body.type != "statement_block":
        function.body = Return(function.body)
    for each in parameters_of(node):  # As in TypeScript's constructor(private code).
        if any(part.type in ("accessibility_modifier", "readonly") for part in each.children):
            kept = field(each, "pattern")
            function.body = Steps([Assign(Name(kept, "field"), Name(kept, "local")), function.body])
    if name == "constructor" or (name[0].isupper() and not owner and "this." in function.text):
        function.kind, function.owner = "constructor", owner or name
    elif needs_object:
        is_getter = any(each.type == "get" for each in node.children)
        function.kind = "property" if is_getter else "method"
    elif any(each.type in FUNCTIONS for each in ancestors(node)):
        function.kind = "nested"
    return function


def _parameters(function: Node) -> Iterator[OutlineParameter]:
    for node in parameters_of(function):
        pattern, value = child(node, "pattern", "left") or node, child(node, "value", "right")
        if pattern.type == "object_pattern":
            yield from (OutlineParameter(n, passed="in an object") for n in bound_names(pattern))
        elif value or node.type == "optional_parameter":
            yield OutlineParameter(text(pattern), default=_Translator().translate(value))
        elif pattern.type != "this":
            yield OutlineParameter(text(pattern))


class _Translator(Translator):
    KINDS = kinds(
        name="identifier shorthand_property_identifier shorthand_property_identifier_pattern",
        number="number",
        text="string template_string",
        inserted="template_substitution",
        ignored="true false null undefined regex import_statement type_annotation"
        " interface_declaration type_alias_declaration",
        item="subscript_expression",
        member="member_expression",
        assignment="assignment_expression augmented_assignment_expression",
        declaration="variable_declarator",
        update="update_expression",
        operation="binary_expression",
        items="array array_pattern",
        record="object object_pattern",
        spread="spread_element",
        steps="program statement_block class_body",
        for_each="for_in_statement",
        loop="for_statement while_statement do_statement",
        call="call_expression new_expression",
        callback="arrow_function function_expression method_definition",
        first="parenthesized_expression await_expression as_expression satisfies_expression"
        " non_null_expression expression_statement required_parameter",
        returning="return_statement",
    )

    def expression(self, node: Node, inner: Sequence[Node]) -> Expression:
        match node.type, inner:
            case _ if _is_named_function(node):
                return Group()
            case "ternary_expression", [condition, *values]:
                return Steps([self.translate(condition), Group(self.all(values))])
            case "field_definition" | "public_field_definition", _ if value := child(node, "value"):
                name = Name(text(child(node, "property", "name")), "field")
                return Assign(name, self.translate(value), "", text(value))
            case "enum_declaration", [*_, name, body]:
                given = [child(each, "value") for each in parts(body)]
                numbered = [self.translate(v) if v else Constant(n) for n, v in enumerate(given)]
                names = (field(each, "name") or text(each) for each in parts(body))
                members = RecordLiteral(dict(zip(names, numbered, strict=True)))
                return Steps([members, Assign(Name(text(name), "global"), listed(numbered))])
            case "for_in_statement", [index, _, body] if field(node, "operator") == "in":
                self.locals.update(self.names_in(index))
                return self.translate(body)
        return super().expression(node, inner)

    def call(self, node: Node) -> Expression:
        """With every callback, as in watch(() => row, () => {...}), and what gives its function."""
        others = [each for each in self.arguments(node) if each.type in FUNCTIONS][1:]
        if (callee := child(node, "function")) and callee.type == "call_expression":
            others.append(callee)
        return Steps([*self.all(others), super().call(node)]) if others else super().call(node)

    def arguments(self, call: Node) -> list[Node]:
        return [each for each in super().arguments(call) if not _is_named_function(each)]

    def block_value(self, body: Node | None) -> Expression:
        is_value = body and body.type != "statement_block"
        return self.translate(body) if is_value else Steps([self.translate(body), Group()])


class JavaScriptWriter(EntryWriter):
    NEW = "new {}({})"
    BLANK = "Object.create({}.prototype)"
    LOCAL = "const {} = {}"
    COPY = "{}.slice()"
    JOINED = '[...{}].join("")'
    ROWS = "Array.from({{length: 2}}, () => ({}))"
    EACH = "[...{1}].map((peg) => ({0}))"
    EACH_POSITION = "[...guess].map((peg, i) => {})"
    ALPHABET = "[...new Set([...secret, ...guess])]"
    GIVING = "() => {}"

    def holder(self, leaves: Leaves) -> str:
        """The classes of a tile on a page are added to a set."""
        sets = {path: "new Set()" for path in leaves if path[-1:] == ("classList",)}
        return super().holder(leaves | sets)

    def local_results(self) -> list[Place]:
        return [Place("locals", "global", (name,)) for name in local_results(self.function)]
