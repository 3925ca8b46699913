"""The outline of a Java file, and how an entry is written in the small language of its bridge."""

import re
from collections.abc import Sequence
from pathlib import Path

import tree_sitter_java
from tree_sitter import Node

from pegcheck._languages import words
from pegcheck._languages.analysis.entries import EntryWriter, Leaves, Way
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
    Steps,
)
from pegcheck._languages.analysis.syntax import (
    ancestors,
    child,
    descendants,
    error_line,
    field,
    items_used,
    parse,
    parts,
    text,
)
from pegcheck._languages.analysis.trace import Place
from pegcheck._languages.analysis.translating import Translator, kinds

CLASSES = ("class_declaration", "enum_declaration", "record_declaration", "interface_declaration")
_METHODS = ("method_declaration", "constructor_declaration")
_REACHES_OUT = frozenset(
    ["Socket", "URL", "ProcessBuilder", "exec", "executeUpdate", "showMessageDialog"]
)
_GIVES = {"int": "number", "void": "nothing", "boolean": "truth"}
# The values of fields that an entry can repeat.
_SIMPLE_VALUE = re.compile(r'-?\w+|"\w*"|new \w+(\[\w+\])+|new \w+(<[\w, ]*>)?\([\d, ]*\)')
_NO_COLOR = re.compile("(?i)none|empty|blank|null|unknown|invalid|default|unset|used|checked")


def parse_java(source: str) -> Node:
    return parse(tree_sitter_java.language(), source)


def outline(path: Path, source: str) -> Outline:
    root = parse_java(source)
    nodes = list(descendants(root))
    functions = [_Translator().top_level(root, source)]
    functions += [_function(node) for node in nodes if node.type in _METHODS]
    types = {}
    for node in (each for each in nodes if each.type == "field_declaration"):
        kind = "static " * _is_static(node) + field(node, "type")
        for each in node.children_by_field_name("declarator"):
            types[field(each, "name")] = kind + field(each, "dimensions")
    return Outline(functions, error_line(root), _REACHES_OUT, types)


def _is_static(node: Node) -> bool:
    return any(c.type == "modifiers" and "static" in text(c).split() for c in node.children)


def _function(node: Node) -> Function:
    parameters = [
        OutlineParameter(field(each, "name"), field(each, "type") + field(each, "dimensions"))
        for each in parts(child(node, "parameters"))
        if each.type == "formal_parameter"
    ]
    is_constructor = node.type == "constructor_declaration"
    return _Translator().function(
        node,
        field(node, "name"),
        parameters,
        owner=next((field(each, "name") for each in ancestors(node) if each.type in CLASSES), ""),
        kind="constructor" if is_constructor else "function" if _is_static(node) else "method",
        gives=_GIVES.get(field(node, "type"), "other"),
    )


class _Translator(Translator):
    OUTER_SCOPE = "field"
    KINDS = kinds(
        name="identifier",
        number="decimal_integer_literal",
        text="string_literal character_literal",
        ignored="true false null_literal import_declaration package_declaration modifiers"
        " method_declaration constructor_declaration",
        item="array_access",
        member="field_access",
        assignment="assignment_expression",
        declaration="variable_declarator",
        update="update_expression",
        operation="binary_expression",
        items="array_initializer",
        steps="program block class_body constructor_body",
        returning="return_statement",
        for_each="enhanced_for_statement",
        loop="for_statement while_statement do_statement",
        call="method_invocation object_creation_expression",
        callback="lambda_expression",
        last="parenthesized_expression cast_expression array_creation_expression",
    )

    def expression(self, node: Node, inner: Sequence[Node]) -> Expression:
        if node.type == "enum_declaration":
            members = (each for each in descendants(node) if each.type == "enum_constant")
            names = (field(each, "name") for each in members)
            colors = tuple(name for name in names if not _NO_COLOR.fullmatch(name))
            return Assign(Name(field(node, "name"), "field"), Constant(colors))
        if node.type == "dimensions_expr":
            return Steps([*self.all(inner), Constant()])
        match expression := super().expression(node, inner):
            case Call(name, [], receiver) if receiver and re.match("get[A-Z]", name):
                return Member(receiver, name[3].lower() + name[4:])
        return expression


class JavaWriter(EntryWriter):
    """The bridge gives a code the type of what it is assigned to, and makes the pegs' objects."""

    NEW = "new {}({})"
    BLANK = "blank({})"
    OBJECT = "game"
    LENGTH = "guess.length"
    COPY = "copy({})"
    ROWS = "rows({})"
    EACH = "{1}"
    EMPTY_LIST = "new ArrayList()"

    def plain(self) -> str:
        return self.function.title

    def typed(self, entry: str) -> str:
        """`==` holds between equal literals, but not between a literal and what was typed."""
        kind = self._type_of_guess() or self._type_of(self.scorer.first.guess)
        has_texts = "String" in kind and kind != "String" and "==" in self.function.text
        return re.sub(r"(?<![.\w])guess\b(?!\.)", "typed(guess)", entry) if has_texts else ""

    def in_order(self, made: Way, blank: Way) -> list[Way]:
        """A constructor may be slow, open a window or start the game."""
        return [blank, made] if any(map(self._type_of, self.scorer.needed)) else [blank]

    def _type_of(self, place: Place) -> str:
        """Empty for a name that the file does not declare: a field of a parent, or a class."""
        return self.function.outline.types.get(place.root, "")

    def _type_of_guess(self) -> str:
        parameter = self.function.parameter(self.scorer.first.guess.root)
        return parameter.type if parameter else ""

    def local_results(self) -> list[Place]:
        """A guess of the game's own tiles, which it marks through their methods."""
        item = re.search(r"(\w+)(\[]|>)$", self._type_of_guess())
        return [Place("guess", "global")] if item and self.function.codebase.named(item[1]) else []

    def sets_whole(self, place: Place, is_blank: bool) -> bool:
        return False

    def result(self, members: dict[str, str]) -> str:
        return f"[{', '.join(members.values())}]"

    def can_repeat(self, source: str) -> bool:
        return bool(_SIMPLE_VALUE.fullmatch(source))

    def unset(self, place: Place) -> str:
        kind = self._type_of(place)
        if kind.count("[") == 1 and place in self.scorer.written and "static" not in kind:
            return f"new {kind.removesuffix('[]')}[guess.length]"
        return self.filler(OutlineParameter(place.root, kind)) if kind == "int" else ""

    def filler(self, parameter: OutlineParameter) -> str:
        if parameter.type != "int":
            return {"String": '""', "boolean": "false"}.get(parameter.type, "null")
        value = super().filler(parameter)
        is_count = words.is_alphabet(parameter.name) and value != self.LENGTH
        return str(self.scorer.symbol_count) if is_count else value

    def argument(self, parameter: OutlineParameter, leaves: Leaves, before: list[str]) -> str:
        local = f"{parameter.name}Value"
        codes = {path: leaf for path, leaf in leaves.items() if leaf in (self.secret, self.guess)}
        if any(path[:1] not in ((), (ITEM,)) for path in codes):
            before.append(f"{local} = blank({parameter.type})")
            before += [self.assignment(Place(local, "global", p), "", v) for p, v in codes.items()]
        elif codes or not parameter.type.endswith("[]"):
            return super().argument(parameter, leaves, before)
        else:
            size = items_used(self.function.text, parameter.name) or self.LENGTH
            before.append(f"{local} = new {parameter.type[:-2]}[{size}]")
        return local
