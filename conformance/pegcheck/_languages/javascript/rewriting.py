"""Rewrites a script or a module so that the bridge can run it a statement at a time.

Each top-level statement becomes a step, which the bridge may stop. What the statements declare
becomes a variable of the function around them, where an entry can reach it and assign to it.
Imports and exports become a table. Every line keeps its number.
"""

from dataclasses import dataclass
from dataclasses import field as default

from tree_sitter import Node

from pegcheck._languages.analysis.syntax import ancestors, child, descendants, field, parts, text
from pegcheck._languages.javascript import parsing
from pegcheck._languages.javascript.parsing import FUNCTIONS, VARIABLES, declared_names, string_of

DEFAULT_EXPORT = "__default"
# How long a top-level statement may run: one that looks like the start of a game, and any other.
_GAME_SECONDS, _OTHER_SECONDS = 3, 15
_PREPARES = (*VARIABLES, *parsing.CLASSES, "for_statement", "for_in_statement")
_ASSIGNS = ("assignment_expression", "augmented_assignment_expression", "update_expression")


@dataclass
class Rewritten:
    """`code` is a function of the bridge's helpers. A name of "*" stands for a whole module."""

    code: str = ""
    names: list[str] = default(default_factory=list)  # What it declares.
    needs: list[str] = default(default_factory=list)  # The modules to load first, as it names them.
    imports: dict[str, tuple[str, str]] = default(default_factory=dict)  # To a module and a name.
    exports: dict[str, str] = default(default_factory=dict)  # To the variable that has it.
    exports_all_of: list[str] = default(default_factory=list)
    is_module: bool = False


class Rewriter:
    """`block` is a program, or the body of a function, whose parameters get stand-ins."""

    def __init__(self, block: Node) -> None:
        self._block = block
        self._result = Rewritten()
        self._edits: list[tuple[int, int, str]] = []

    def rewrite(self, strict: bool = False) -> Rewritten:
        block, result = self._block, self._result
        statements = parts(block)
        for statement in statements:
            self._statement(statement)
        self._expressions()
        directives = [string_of(each) for first in statements[:1] for each in parts(first)[:1]]
        strict |= result.is_module or "use strict" in directives
        head = ['"use strict"' if strict else ""]
        head += [f"var {name}" for name in result.names]
        head += [f"var {n} = __pegcheck.anything" for n in parsing.parameter_names(block.parent)]
        head.append("__pegcheck.scope((__source) => eval(__source))")
        function = f"return function () {{ {'; '.join(head)}; {self._edited()}\n}}"
        function = f"with (__pegcheck.imports) {function}" if result.imports else function
        given = ", require, module, exports, __filename, __dirname" if block.parent is None else ""
        result.code = f"(function (__pegcheck{given}) {{ {function} }})"
        return result

    def _statement(self, node: Node) -> None:
        if node.type == "hash_bang_line":
            self._remove(node)
        elif node.type == "import_statement":
            self._import(node)
        elif node.type == "export_statement":
            self._export(node)
        elif node.type in parsing.FUNCTION_DECLARATIONS:
            self._result.names += declared_names(node)
        elif not node.is_error:
            self._step(node)

    def _step(self, node: Node, assign_to: str = "") -> None:
        inner = list(descendants(node, FUNCTIONS)) if node.type not in FUNCTIONS else []
        seconds = _OTHER_SECONDS if node.type in _PREPARES else _GAME_SECONDS
        arrow = "async () =>" if any(map(_waits, [node, *inner])) else "() =>"
        if node.type == "class_declaration":
            assign_to = field(node, "name")
        opening = f";__pegcheck.step({node.start_point[0] + 1}, {seconds}, {arrow} {{ "
        if assign_to:
            self._result.names.append(assign_to)
            opening += f"{assign_to} = "
        self._edits.append((node.start_byte, node.start_byte, opening))
        for each in [node, *inner]:
            if each.type == "variable_declaration" or (each == node and each.type in VARIABLES):
                # `const {a} = b` becomes `0, {a} = b`, which may start a statement.
                self._replace(each.children[0], "0,")
                self._result.names += declared_names(each)
            elif each.type == "for_in_statement" and field(each, "kind") == "var":
                self._replace(child(each, "kind") or each, " ")
                self._result.names += parsing.bound_names(child(each, "left"))
        # A step that gives anything else has met a top-level `return`.
        self._edits.append((end := _end_of(node), end, "; return __pegcheck; });"))

    def _import(self, node: Node) -> None:
        module = self._module(node)
        for each in descendants(node):
            if each.type == "import_specifier":
                name = field(each, "name")
                self._result.imports[field(each, "alias") or name] = module, name.strip("\"'")
            elif each.type == "namespace_import":
                self._result.imports[text(parts(each)[0])] = module, "*"
            elif each.type == "identifier" and each.parent and each.parent.type == "import_clause":
                self._result.imports[text(each)] = module, "default"
        self._remove(node)

    def _export(self, node: Node) -> None:
        result, module = self._result, self._module(node)
        declaration, value = child(node, "declaration"), child(node, "value")
        if inner := declaration or value:
            self._remove(node, inner)
            names = declared_names(inner) if declaration else [DEFAULT_EXPORT]
            is_default = any(each.type == "default" for each in node.children)
            result.exports |= {"default" if is_default else name: name for name in names}
            if declaration:
                self._statement(declaration)
            else:
                self._step(inner, DEFAULT_EXPORT)
            return
        for each in descendants(node):
            if each.type not in ("export_specifier", "namespace_export"):
                continue
            name, public = field(each, "name") or "*", text(each.children[-1])
            variable = f"__export{len(result.exports)}" if module else name
            result.exports[public.strip("\"'")] = variable
            if module:
                result.imports[variable] = module, name
        if any(each.type == "*" for each in node.children):
            result.exports_all_of.append(module)
        self._remove(node)

    def _module(self, statement: Node) -> str:
        self._result.is_module = True
        if module := string_of(child(statement, "source")):
            self._result.needs.append(module)
        return module or ""

    def _expressions(self) -> None:
        constants = {
            name
            for statement in parts(self._block)
            if field(child(statement, "declaration") or statement, "kind") == "const"
            for name in declared_names(statement)
        }
        for node in descendants(self._block):
            if node.type == "import" and node.parent and node.parent.type == "call_expression":
                self._replace(node, "__pegcheck.import")
            elif node.type == "meta_property" and text(node).startswith("import"):
                self._replace(node, "__pegcheck.meta")
            target = child(node, "left", "argument") if node.type in _ASSIGNS else None
            if target and text(target) in constants and not _is_hidden(target, self._block):
                # The constant is a variable now, and the user's own assignment must still fail.
                self._replace(target, "__pegcheck.constant")

    def _replace(self, node: Node, code: str) -> None:
        self._edits.append((node.start_byte, node.end_byte, code))

    def _remove(self, node: Node, up_to: Node | None = None) -> None:
        stop = up_to.start_byte if up_to else node.end_byte
        lines = (node.text or b"").count(b"\n", 0, stop - node.start_byte)
        self._edits.append((node.start_byte, stop, " " + "\n" * lines))

    def _edited(self) -> str:
        source, offset = self._block.text or b"", self._block.start_byte
        braces = int(self._block.parent is not None)
        pieces, position = [b"\n" * self._block.start_point[0]], braces
        for start, stop, code in sorted(self._edits, key=lambda edit: edit[:2]):
            pieces += [source[position : start - offset], code.encode()]
            position = stop - offset
        return b"".join([*pieces, source[position : len(source) - braces]]).decode()


def _end_of(node: Node) -> int:
    """Where a statement ends, before any comment that the parser counts to it."""
    while children := [each for each in node.children if not each.is_extra]:
        node = children[-1]
    return node.end_byte


def _waits(node: Node) -> bool:
    is_for_await = node.type == "for_in_statement" and node.children[1].type == "await"
    return is_for_await or node.type == "await_expression"


def _is_hidden(name: Node, block: Node) -> bool:
    """Whether something between the name and `block` may declare it anew."""
    outermost = next(each for each in ancestors(name) if each.parent == block)
    for node in [outermost, *descendants(outermost)]:
        is_binder = node.type in ("variable_declarator", "for_in_statement")
        if text(name) in (parsing.bound_names if is_binder else parsing.parameter_names)(node):
            return True
    return False
