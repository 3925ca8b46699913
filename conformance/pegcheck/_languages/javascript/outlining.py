"""The outline of a JavaScript or TypeScript file, and how an entry is written in JavaScript."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tree_sitter import Node

from pegcheck._languages.analysis.entries import EntryWriter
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
from pegcheck._languages.analysis.state import local_results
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
from pegcheck._notation.words import source as words

_LONGEST_LINE = 5000  # A file whose lines are longer was written by a bundler.
_REACHES_OUT = frozenset(["execSync", "execFile", "spawn", "spawnSync", "rmSync", "fetch", "post"])


def outline(path: Path, source: str) -> Outline:
    ending = path.suffix.lower()
    script = script_text(source) if ending in PAGES else source
    is_bundle = (
        len(script) > _LONGEST_LINE * (script.count("\n") // 20 + 1) and "function" in script
    )
    root = tree_of("" if is_bundle else script, ending)
    functions = [Function("", _Translator(is_top_level=True).translate(root), source)]
    functions += [_function(node) for node in descendants(root) if _is_named_function(node)]
    return Outline(functions, error_line(root), _REACHES_OUT)


def _is_named_function(node: Node) -> bool:
    return node.type in FUNCTIONS and title_of(node)[1].replace("$", "_").lstrip("#").isidentifier()


def title_of(function: Node) -> tuple[str, str, bool]:
    """Its owner, its name, and whether it is called on an instance. No name if it has none."""
    if function.type in FUNCTION_DECLARATIONS:
        return "", field(function, "name"), False
    holder = function if function.type == "method_definition" else function.parent
    if holder and holder.type == "arguments" and holder.parent:  # As in useCallback(() => ...).
        is_wrapped = field(holder.parent, "function").endswith("useCallback")
        holder = holder.parent.parent if is_wrapped else None
    if holder is None:
        return "", "", False
    if holder.type == "variable_declarator":
        return "", field(holder, "name"), False
    if holder.type == "export_statement":
        return "", "default", False
    if holder.type == "assignment_expression":
        owner, _, name = field(holder, "left").rpartition(".")
        if owner == "this":
            outer = next((node for node in ancestors(holder) if node.type in FUNCTIONS), None)
            outer_owner, outer_name, _ = title_of(outer) if outer else ("", "", False)
            return (outer_owner or outer_name, name, True) if outer_name else ("", "", False)
        if field(holder, "left") == "module.exports":
            return "", "default", False
        if owner in ("exports", "module.exports", "window"):
            return "", name, False
        is_named = owner.replace(".", "_").replace("$", "_").isidentifier() or not owner
        return (
            owner.removesuffix(".prototype"),
            name if is_named else "",
            owner.endswith(".prototype"),
        )
    name = field(holder, "name") or field(holder, "property") or field(holder, "key")
    body = holder.parent
    if body and body.type == "class_body" and body.parent and (owner := _name_of(body.parent)):
        return owner, name, not any(child.type == "static" for child in holder.children)
    if body and body.type == "object" and (owner := _name_of(body)):
        if owner in ("module.exports", "default"):
            return "", name, False
        return owner.removesuffix(".prototype"), name, owner.endswith(".prototype")
    return "", "", False


def _name_of(value: Node) -> str:
    """What a class or an object is called."""
    if value.type in CLASSES and field(value, "name"):
        return field(value, "name")
    if value.parent and value.parent.type == "export_statement":
        return "default" if value.type == "object" else ""
    return (field(value.parent, "name") or field(value.parent, "left")) if value.parent else ""


def _function(node: Node) -> Function:
    owner, name, needs_object = title_of(node)
    parameters, body = list(_parameters(node)), child(node, "body")
    value = _Translator(each.name for each in parameters).translate(body)
    if body and body.type != "statement_block":
        value = Return(value)
    for each in parameters_of(node):  # As in TypeScript's constructor(private code).
        if any(part.type in ("accessibility_modifier", "readonly") for part in each.children):
            kept = field(each, "pattern")
            value = Steps([Assign(Name(kept, "field"), Name(kept, "local")), value])
    function = Function(name, value, text(body), node.start_point.row + 1, parameters, owner)
    if name == "constructor" or (name[0].isupper() and not owner and "this." in function.text):
        function.kind, function.owner = "constructor", owner or name
    elif needs_object:
        function.kind = (
            "property" if any(each.type == "get" for each in node.children) else "method"
        )
    elif any(each.type in FUNCTIONS for each in ancestors(node)):
        function.kind = "nested"
    return function


def _parameters(function: Node) -> Iterator[OutlineParameter]:
    for node in parameters_of(function):
        pattern, value = child(node, "pattern", "left") or node, child(node, "value", "right")
        default = (
            _Translator().translate(value) if value or node.type == "optional_parameter" else None
        )
        if pattern.type == "object_pattern":
            yield from (
                OutlineParameter(name, passed="in an object") for name in bound_names(pattern)
            )
        elif pattern.type != "this":
            yield OutlineParameter(text(pattern), "", default)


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
    GIVING = "() => {}"

    def holder(self, leaves: dict[tuple[str, ...], str]) -> str:
        """The classes of a tile on a page are added to a set."""
        held = {
            path: "new Set()" if path[-1:] == ("classList",) else v for path, v in leaves.items()
        }
        return super().holder(held)

    def filler(self, parameter: OutlineParameter) -> str:
        is_list = words.is_alphabet(parameter.name) and super().filler(parameter) == "0"
        return "[...new Set([...secret, ...guess])]" if is_list else super().filler(parameter)

    def local_results(self) -> list[Place]:
        return [Place("locals", "global", (name,)) for name in local_results(self.function)]


entries = JavaScriptWriter.entries_of
