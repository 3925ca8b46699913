"""Small helpers over tree-sitter."""

import re
from collections.abc import Collection, Iterator, Mapping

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


def child(node: Node, *names: str) -> Node | None:
    """The first of these fields that the node has."""
    return next(filter(None, map(node.child_by_field_name, names)), None)


def parts(node: Node | None) -> list[Node]:
    """The named children, without comments."""
    children = node.named_children if node else []
    return [each for each in children if not each.is_extra or each.is_error]


def sign_of(node: Node) -> str:
    return next((text(each) for each in node.children if not each.is_named), "")


def ancestors(node: Node) -> Iterator[Node]:
    while node.parent:
        yield (node := node.parent)


def encloses(outer: Node, inner: Node | None) -> bool:
    return bool(inner and outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte)


def spliced(node: Node, inner: Mapping[Node, str]) -> str:
    """Its source, with these texts in the place of its parts."""
    source, written, at = node.text or b"", "", 0
    for each, said in inner.items():
        written += source[at : each.start_byte - node.start_byte].decode() + said
        at = each.end_byte - node.start_byte
    return written + source[at:].decode()


def items_used(source: str, name: str) -> int | None:
    """How many items of an array a function uses, if it indexes it with numbers alone."""
    indexes = re.findall(rf"\b{re.escape(name)}\s*\[\s*(\w+)", source)
    if indexes and all(index.isdecimal() for index in indexes):
        return max(map(int, indexes)) + 1
    return None
