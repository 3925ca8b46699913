"""Cuts a Java file down to what an entry uses, for a game whose framework is not at hand."""

import re
from pathlib import Path

from tree_sitter import Node

from pegcheck._languages.analysis.syntax import descendants, field, text
from pegcheck._languages.java.outlining import CLASSES, parse_java

_JDK = ("java.", "javax.swing.", "javax.sound.", "javax.imageio.")
_TYPE_LISTS = ("superclass", "super_interfaces")
_ANNOTATIONS = ("annotation", "marker_annotation")


def excerpt(source: str, entry: str, source_root: Path) -> str | None:
    """The file without the members that the entry cannot reach, and with its lines in place.

    None if it imports nothing from outside the JDK and the project.
    """
    root = parse_java(source)
    imports = [node for node in root.named_children if node.type == "import_declaration"]
    foreign = [node for node in imports if _is_foreign(node, source_root)]
    if not foreign:
        return None
    classes = [node for node in root.named_children if node.type == "class_declaration"]
    unused = [member for each in classes for member in each.named_children[-1].named_children]
    names = set(re.findall(r"\w+", entry))
    while used := [member for member in unused if _is_used(member, names)]:
        unused = [member for member in unused if member not in used]
        names.update(name for member in used for name in _names(member))
        if any(member.type == "field_declaration" for member in used):
            names.add("new")  # A constructor may set the field.
    parents = [node for each in classes for node in each.children if node.type in _TYPE_LISTS]
    dropped = [node for node in parents if _names(node) & {*map(_last_name, foreign)}]
    names.update(name for node in parents if node not in dropped for name in _names(node))
    dropped += [node for node in descendants(root) if node.type in _ANNOTATIONS]
    dropped += [node for node in imports if "*" not in text(node) and _last_name(node) not in names]
    return _without(source, [*unused, *foreign, *dropped])


def without_annotations(source: str) -> str:
    """Nothing reads them here, and their packages may be missing."""
    if "@" not in source:
        return source
    root = parse_java(source)
    dropped = [node for node in descendants(root) if node.type in _ANNOTATIONS]
    names = {field(node, "name") for node in dropped}
    imports = (node for node in root.named_children if node.type == "import_declaration")
    dropped += [node for node in imports if _last_name(node) in {*names, "lombok", "annotation"}]
    return _without(source, dropped)


def _without(source: str, nodes: list[Node]) -> str:
    kept = bytearray(source.encode())
    for node in nodes:
        span = slice(node.start_byte, node.end_byte)
        kept[span] = re.sub(rb"[^\n]", b" ", kept[span])
    return kept.decode()


def _is_foreign(declaration: Node, source_root: Path) -> bool:
    name = text(declaration.named_children[0])
    in_project = source_root.joinpath(*name.split(".")[:2])
    is_own = in_project.is_dir() or in_project.with_suffix(".java").is_file()
    return not is_own and not name.startswith(_JDK)


def _last_name(declaration: Node) -> str:
    return text(declaration.named_children[0]).rpartition(".")[2]


def _names(node: Node) -> set[str]:
    return {text(each) for each in descendants(node) if each.type.endswith("identifier")}


def _is_used(member: Node, names: set[str]) -> bool:
    if member.type == "field_declaration":
        return any(field(d, "name") in names for d in member.children_by_field_name("declarator"))
    if member.type == "constructor_declaration":
        return "new" in names
    if member.type in ("method_declaration", *CLASSES):
        return field(member, "name") in names
    return not _names(member).isdisjoint(names)  # An initializer.
