"""Small helpers over tree-sitter."""

from collections.abc import Collection, Iterator

from tree_sitter import Language, Node, Parser


def parse(grammar: object, source: str) -> Node:
    """`grammar` is what a grammar package's `language()` returns."""
    language = grammar if isinstance(grammar, Language) else Language(grammar)
    return Parser(language).parse(source.encode()).root_node


def descendants(node: Node, skip: Collection[str] = ()) -> Iterator[Node]:
    """The named nodes below `node`, in source order. Those of a type in `skip` are not entered."""
    waiting = node.named_children[::-1]
    while waiting:
        yield (found := waiting.pop())
        if found.type not in skip:
            waiting += found.named_children[::-1]


def error_line(tree: Node) -> int | None:
    """The line of the first syntax error."""
    node = tree
    while inner := next((child for child in node.children if child.has_error), None):
        node = inner
    # The grammar of JSX stumbles over valid text such as <p>Bulls & Cows</p>.
    is_jsx_text = text(node).startswith("&") and node.parent and node.parent.type == "jsx_element"
    return node.start_point[0] + 1 if tree.has_error and not is_jsx_text else None


def text(node: Node | None) -> str:
    return (node.text or b"").decode() if node else ""


def field(node: Node, name: str) -> str:
    return text(node.child_by_field_name(name))
