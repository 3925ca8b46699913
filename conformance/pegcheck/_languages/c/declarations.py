"""What a C file declares, with the headers and files of its project that it includes."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import tree_sitter_c
from tree_sitter import Node

from pegcheck._languages.analysis.syntax import child, descendants, field, parse, text
from pegcheck._languages.analysis.walk import project_folder, read_source, source_files

POINTER = "*"


@dataclass(frozen=True)
class CType:
    """`char *words[4]` has the base "char" and the dimensions ("4", POINTER)."""

    base: str
    dimensions: tuple[str, ...] = ()

    @property
    def item(self) -> "CType":
        return replace(self, dimensions=self.dimensions[1:])

    @property
    def is_array(self) -> bool:
        return self.dimensions[:1] not in ((), (POINTER,))

    def __str__(self) -> str:
        return self.base + "".join(d if d == POINTER else f"[{d}]" for d in self.dimensions)


@dataclass(frozen=True)
class Prototype:
    returns: CType
    parameters: dict[str, CType]


def parse_c(source: str) -> Node:
    # The grammar stumbles over the implicit int of `static helper();`.
    typed = re.sub(r"\b(static|extern|inline)(?=\s+(?!__)\w+\s*\((?!\s*\*))", r"\1 int", source)
    return parse(tree_sitter_c.language(), typed)


def declared_name(declarator: Node) -> str:
    """The `x` of `*x[4] = {0}`."""
    while inner := child(declarator, "declarator"):
        declarator = inner
    return text(declarator)


def identifiers(source: str) -> set[str]:
    return set(re.findall(r"[A-Za-z_]\w*", source))


class Declarations:
    def __init__(self, source: str, path: Path | None = None) -> None:
        self.bodies: dict[str, str] = {}  # Of the functions of the file itself.
        self.prototypes: dict[str, Prototype] = {}
        self.globals: dict[str, CType] = {}
        self.initialized: set[str] = set()  # The globals that are declared with a value.
        self.structs: dict[str, dict[str, CType]] = {}
        self.enums: dict[str, list[str]] = {}
        self.definitions: dict[str, str] = {}  # The text of each function, global and macro.
        self.included: list[Path] = []
        self.source = source
        self._path = path
        self._typedefs: dict[str, CType] = {}
        self._read(parse_c(source), path, is_main_file=True)

    @cached_property
    def project_files(self) -> list[Path]:
        return source_files(project_folder(self._path), (".c", ".h")) if self._path else []

    def reachable(self, names: Iterable[str]) -> set[str]:
        """The names, and all that their definitions mention."""
        found, waiting = set[str](), list(names)
        while waiting:
            name = waiting.pop()
            if name not in found:
                found.add(name)
                waiting += identifiers(self.definitions.get(name, ""))
        return found

    def variables(self, declaration: Node) -> dict[str, CType]:
        """The names that a declaration, a parameter or a member of a struct introduces."""
        base = self._base(declaration)
        declarators = declaration.children_by_field_name("declarator")
        return {declared_name(each): _declared(base, each) for each in declarators}

    def _read(self, root: Node, path: Path | None, is_main_file: bool) -> None:
        for node in descendants(root, skip=("compound_statement",)):
            match node.type:
                case "preproc_include" if path and field(node, "path").startswith('"'):
                    self._include(field(node, "path").strip('"'), path)
                case "preproc_def" | "preproc_function_def":
                    self.definitions[field(node, "name")] = field(node, "value")
                case "type_definition":
                    self._typedefs |= self.variables(node)
                case "struct_specifier" | "enum_specifier" if field(node, "name"):
                    self._members(node, _tag(node))
                case "function_definition":
                    self._function(node, is_main_file)
                case "declaration":
                    self._declaration(node)

    def _include(self, name: str, including: Path) -> None:
        beside = including.parent / name
        found = [beside] if beside.is_file() else [p for p in self.project_files if p.match(name)]
        if found and found[0].resolve() not in self.included:
            self.included.append(found[0].resolve())
            self._read(parse_c(read_source(found[0])), found[0], is_main_file=False)

    def _base(self, declaration: Node) -> CType:
        specifier = child(declaration, "type")
        if specifier is None or specifier.type not in ("struct_specifier", "enum_specifier"):
            name = " ".join(field(declaration, "type").split()) or "int"
            return self._typedefs.get(name, CType(name))
        if field(specifier, "name"):
            return CType(_tag(specifier))
        name = field(declaration, "declarator")  # A type without a tag goes by its typedef.
        self._members(specifier, name)
        return CType(name)

    def _members(self, specifier: Node, name: str) -> None:
        body = child(specifier, "body")
        if body and specifier.type == "enum_specifier":
            members = [each for each in body.named_children if each.type == "enumerator"]
            self.enums[name] = [field(each, "name") for each in members]
        elif body:
            found = (self.variables(each) for each in body.named_children)
            self.structs[name] = {key: kind for each in found for key, kind in each.items()}

    def _declaration(self, node: Node) -> None:
        is_extern, base = "extern" in map(text, node.children), self._base(node)
        for declarator in node.children_by_field_name("declarator"):
            name, kind = declared_name(declarator), _declared(base, declarator)
            if parameters := parameter_list(declarator):
                self.prototypes.setdefault(name, Prototype(kind, self._parameters(parameters)))
                continue
            self.globals[name] = kind
            if not is_extern:
                self.definitions[name] = field(declarator, "value")
            if field(declarator, "value"):
                self.initialized.add(name)

    def _function(self, node: Node, is_main_file: bool) -> None:
        if not (listed := parameter_list(child(node, "declarator"))):
            return
        ((name, returns),) = self.variables(node).items()
        self.prototypes[name] = Prototype(returns, self._parameters(listed))
        tokens = {text(each) for each in descendants(node) if each.type == "identifier"}
        self.definitions[name] = " ".join(sorted(tokens))
        if is_main_file:
            self.bodies[name] = field(node, "body")

    def _parameters(self, listed: Node) -> dict[str, CType]:
        """One without a name, as a prototype may have, is called by its number."""
        found = {}
        declarations = [each for each in listed.named_children if field(each, "type")]
        for index, declaration in enumerate(declarations):
            unnamed = {"": self._base(declaration)}
            ((name, kind),) = (self.variables(declaration) or unnamed).items()
            if kind != CType("void"):
                found[name if name.isidentifier() else f"argument{index + 1}"] = kind
        return found


def _tag(specifier: Node) -> str:
    return f"{specifier.type.removesuffix('_specifier')} {field(specifier, 'name')}"


def _declared(base: CType, declarator: Node | None) -> CType:
    dimensions = base.dimensions
    while declarator:
        if declarator.type.endswith("pointer_declarator"):
            dimensions = (POINTER, *dimensions)
        elif declarator.type.endswith("array_declarator"):
            dimensions = (field(declarator, "size"), *dimensions)
        declarator = child(declarator, "declarator")
    return CType(base.base, dimensions)


def parameter_list(declarator: Node | None) -> Node | None:
    while declarator and declarator.type != "function_declarator":
        declarator = child(declarator, "declarator")
    return child(declarator, "parameters") if declarator else None
