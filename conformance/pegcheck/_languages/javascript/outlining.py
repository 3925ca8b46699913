"""The functions and classes of a JavaScript or TypeScript file, and what each one uses."""

from collections.abc import Iterator

from tree_sitter import Node

from pegcheck._languages.analysis import words
from pegcheck._languages.analysis.entries import Syntax
from pegcheck._languages.analysis.outline import (
    THIS,
    Change,
    Class,
    Function,
    Outline,
    Parameter,
    Reference,
)
from pegcheck._languages.analysis.syntax import descendants, field, text
from pegcheck._languages.javascript.flows import flow_of, reference_of
from pegcheck._languages.javascript.parsing import (
    CLASSES,
    FUNCTION_DECLARATIONS,
    FUNCTIONS,
    bound_names,
    parameters_of,
    parts,
)

SYNTAX = Syntax(
    new="new {}({})",
    bare="Object.create({}.prototype)",
    local="const {} = {}",
    length="secret.length",
    copy="{}.slice()",
    symbols="[...new Set([...secret, ...guess])]",
    each_peg="[...guess].map((peg, i) => {})",
    of_objects="[...{1}].map((peg) => ({0}))",
    named="{1}",
    left_out="undefined",
    record=lambda members: "{" + ", ".join(f"{k[1:]}: {v}" for k, v in members.items()) + "}",
)
_SEQUENCE_MEMBERS = {"length", "slice", "concat", "includes", "indexOf", "forEach", "map", "filter"}
_SEQUENCE_MEMBERS |= {"reduce", "some", "every", "split", "charAt", "findIndex", "find", "entries"}
_SEQUENCE_MEMBERS |= {"toString", "toUpperCase", "toLowerCase", "join"}
_TAKE_SEQUENCES = {"Array.from", "String", "structuredClone", "JSON.stringify"}
_LITERALS = ("number", "string", "array", "true", "false")
_PAGE = {"document", "window", "console", "Math", "localStorage"}
_LONGEST_FUNCTION = 20_000  # In bytes.


def outline_of(tree: Node) -> Outline:
    outline = Outline()
    for node in descendants(tree):
        value = field(node, "value") if node.type == "variable_declarator" else ""
        if value.isdecimal() or value in ("true", "false"):
            outline.literals.setdefault((field(node, "name"),), value)
        if node.type in FUNCTIONS and len(node.text or b"") < _LONGEST_FUNCTION:
            owner, name, needs_instance = title_of(node)
            if name == "constructor" or (name[:1].isupper() and not owner):
                outline.classes.setdefault(owner or name, Class())
                _read_constructor(node, outline.classes[owner or name])
            elif name.replace("$", "_").isidentifier():
                outline.functions.append(_function(node, name, owner, needs_instance))
        elif value not in ("", "0", "null"):
            if "prompt" not in value and "document" not in value:
                outline.constants.update(bound_names(node))
        elif node.type == "import_specifier":
            outline.constants.add(field(node, "alias") or field(node, "name"))
    return outline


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
            outer = next((node for node in _ancestors(holder) if node.type in FUNCTIONS), None)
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


def _ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def _parameters(function: Node) -> list[Parameter]:
    found = []
    for node in parameters_of(function):
        pattern = node.child_by_field_name("pattern") or node.child_by_field_name("left") or node
        optional = node.type in ("assignment_pattern", "optional_parameter") or bool(
            field(node, "value")
        )
        if pattern.type == "object_pattern":
            found += [Parameter(name, in_object=True) for name in bound_names(pattern)]
        elif pattern.type != "this":
            found.append(Parameter(text(pattern), optional))
    return found


def _function(node: Node, name: str, owner: str, needs_instance: bool) -> Function:
    body = node.child_by_field_name("body") or node
    function = Function(
        name,
        node.start_point[0] + 1,
        _parameters(node),
        text(body),
        owner,
        needs_instance,
        is_property=any(child.type == "get" for child in node.children),
        results=int(body.type != "statement_block"),
    )
    nodes = [body, *descendants(body)]
    function.flow = flow_of(nodes)
    local = set(_PAGE)
    for each in nodes:
        if each.type in ("variable_declarator", "for_in_statement", *FUNCTION_DECLARATIONS):
            local.update(bound_names(each))
        for parameter in parameters_of(each) if each.type in FUNCTIONS else ():
            local.update(bound_names(parameter))
    local -= {parameter.name for parameter in function.parameters}

    def outer(expression: Node | None) -> list[Reference]:
        reference = reference_of(expression)
        is_reachable = reference and reference[0] not in local and (owner or reference[0] != THIS)
        return [reference] if reference and is_reachable else []

    for each in nodes:
        if _is_read(each):
            function.reads += outer(each)
        if each.type == "call_expression":
            function.calls.add(field(each, "function").rpartition(".")[2])
        for reference in outer(_sequence(each)):
            function.reads.append(reference)
            function.sequences.add(reference)
        for code, member in _peg_members(each):
            for reference in outer(code):
                function.peg_members.setdefault(reference, member)
        target, change = _change(each)
        for reference in outer(target):
            if function.changes.get(reference) != "assign":
                function.changes[reference] = change
    function.results += sum(
        each.type == "return_statement"
        and text(each).strip("; ") not in ("return", "return true", "return false")
        for each in descendants(body, FUNCTIONS)
    )
    if not function.results:
        function.local_counts = _local_counts(nodes, local)
    return function


def _local_counts(nodes: list[Node], local: set[str]) -> list[Reference]:
    """Two counters that it only counts and passes on, or else a list that it fills with marks."""
    counters: dict[str, Reference] = {}
    lists: dict[str, Reference] = {}
    computed_with = set()
    for node in nodes:
        target, change = _change(node)
        is_statement = node.parent and node.parent.type == "expression_statement"
        if text(target) in local and change == "count" and is_statement:
            counters[text(target)] = ("locals", f".{text(target)}")
        elif text(target) in local and change == "append" and words.is_result(text(target)):
            lists[text(target)] = ("locals", f".{text(target)}")
        elif node.type == "binary_expression" and field(node, "operator") == "-":
            # As in `show(black, total - black)`, where the counter is not what the player sees.
            is_stored = node.parent and field(node.parent, "left") == field(node, "left")
            computed_with.add("" if is_stored else field(node, "left"))
    if len(counters) == 2 and computed_with.isdisjoint(counters):
        return list(counters.values())
    return list(lists.values())[:1]


def _is_read(node: Node) -> bool:
    """Whether a node is a whole value: neither the `a` of `a.b`, nor called, nor assigned to."""
    parent = node.parent
    if node.type not in ("identifier", "member_expression") or parent is None:
        return False
    if field(node, "property") == "length" or parent.type == "member_expression":
        return False
    is_target = (
        parent.type == "assignment_expression" and parent.child_by_field_name("left") == node
    )
    return not is_target and parent.type not in ("call_expression", "new_expression")


def _sequence(node: Node) -> Node | None:
    if node.type == "subscript_expression" or (
        node.type == "member_expression" and field(node, "property") in _SEQUENCE_MEMBERS
    ):
        return node.child_by_field_name("object")
    if node.type == "for_in_statement":
        return node.child_by_field_name("right")
    if node.type == "call_expression" and field(node, "function") in _TAKE_SEQUENCES:
        return next(iter(parts(node.child_by_field_name("arguments"))), None)
    return next(iter(parts(node)), None) if node.type == "spread_element" else None


def _peg_members(node: Node) -> Iterator[tuple[Node | None, str]]:
    """The code and the member in `code[i].colour`, or in `code.map((peg) => peg.colour)`."""
    subject = node.child_by_field_name("object")
    if _is_data_member(node) and subject and subject.type == "subscript_expression":
        yield subject.child_by_field_name("object"), "." + field(node, "property")
    callee = node.child_by_field_name("function")
    for callback in parts(node.child_by_field_name("arguments"))[:1] if callee else ():
        for peg in (name for each in parameters_of(callback)[:1] for name in bound_names(each)):
            for use in descendants(callback):
                if callee and _is_data_member(use) and field(use, "object") == peg:
                    yield callee.child_by_field_name("object"), "." + field(use, "property")


def _is_data_member(node: Node) -> bool:
    is_member = node.type == "member_expression" and field(node, "property") != "length"
    return is_member and _is_read(node)


def _change(node: Node) -> tuple[Node | None, Change]:
    target = node.child_by_field_name("left") or node.child_by_field_name("argument")
    if node.type == "member_expression" and field(node, "property") in ("push", "unshift"):
        return node.child_by_field_name("object"), "append"
    if node.type not in (
        "assignment_expression",
        "augmented_assignment_expression",
        "update_expression",
    ):
        return None, "assign"
    if target and target.type == "subscript_expression":
        return target.child_by_field_name("object"), "item"
    if node.type == "assignment_expression":
        counts_up = field(node, "right").replace(" ", "") == f"{text(target)}+1"
        return target, "count" if counts_up else "assign"
    return (target if field(node, "right") in ("", "1") else None), "count"


def _read_constructor(node: Node, found: Class) -> None:
    found.parameters = _parameters(node)
    names = [parameter.name for parameter in found.parameters]
    for parameter in parameters_of(node):  # As in TypeScript's constructor(private code).
        if any(
            child.type in ("accessibility_modifier", "readonly") for child in parameter.children
        ):
            name = field(parameter, "pattern")
            found.from_parameter[THIS, f".{name}"] = name
    for each in descendants(node.child_by_field_name("body") or node, FUNCTIONS):
        place, value = (
            reference_of(each.child_by_field_name("left")),
            each.child_by_field_name("right"),
        )
        if each.type != "assignment_expression" or not place or place[0] != THIS or not value:
            continue
        used = [text(n) for n in [value, *descendants(value)] if n.type == "identifier"]
        is_computed = value.type in ("call_expression", "new_expression") and not (
            _sequence(value) or _sequence(value.child_by_field_name("function") or value)
        )
        if (sources := [name for name in names if name in used]) and not is_computed:
            found.from_parameter[place] = sources[0]
        elif not used and value.type in _LITERALS and len(text(value)) < 200:
            found.literals[place] = " ".join(text(value).split())
