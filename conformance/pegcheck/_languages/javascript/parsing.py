"""JavaScript, TypeScript and the scripts of a web page, as syntax trees."""

from collections.abc import Iterator

from tree_sitter import Node

from pegcheck._languages.analysis.syntax import child, descendants, field, parse, parts, text

FUNCTION_VALUES = ("arrow_function", "function_expression", "generator_function")
FUNCTION_DECLARATIONS = ("function_declaration", "generator_function_declaration")
FUNCTIONS = (*FUNCTION_VALUES, *FUNCTION_DECLARATIONS, "method_definition")
CLASSES = ("class", "class_declaration", "abstract_class_declaration")
VARIABLES = ("lexical_declaration", "variable_declaration")
COMPONENTS = (".vue", ".svelte")  # Their scripts are one module.
PAGES = (".html", ".htm", *COMPONENTS)
_SCRIPT_TYPES = ("", "module", "text/javascript", "application/javascript", "text/babel")


def tree_of(source: str, ending: str = ".js") -> Node:
    """JSX is part of the JavaScript grammar."""
    if ending in (".ts", ".mts", ".cts", ".tsx", *COMPONENTS):
        import tree_sitter_typescript as grammars

        grammar = grammars.language_tsx if ending == ".tsx" else grammars.language_typescript
        return parse(grammar(), source)
    import tree_sitter_javascript

    return parse(tree_sitter_javascript.language(), source)


def scripts_of(page: str) -> list[tuple[str, str]]:
    """For each script element: the address in its `src`, and its text, on its own lines."""
    import tree_sitter_html

    found = []
    for node in descendants(parse(tree_sitter_html.language(), page)):
        if node.type != "script_element":
            continue
        attributes = {
            text(part.named_children[0]).lower(): text(part.named_children[-1]).strip("\"'")
            for part in node.named_children[0].named_children
            if part.type == "attribute"
        }
        if attributes.get("type", "").lower() in _SCRIPT_TYPES:
            bodies = [part for part in node.named_children if part.type == "raw_text"]
            source = "".join("\n" * body.start_point[0] + text(body) for body in bodies)
            found.append((attributes.get("src", ""), source))
    return found


def script_text(page: str) -> str:
    """The page's own scripts as one, each still on its lines."""
    joined = ""
    for _, source in scripts_of(page):
        joined += "\n" if joined and source else ""
        joined += source.replace("\n", "", joined.count("\n"))
    return joined


def bound_names(pattern: Node | None) -> Iterator[str]:
    """The names that a parameter or the left side of a declaration binds."""
    if pattern is None:
        return
    if pattern.type in ("identifier", "shorthand_property_identifier_pattern"):
        yield text(pattern)
    elif inner := child(pattern, "pattern", "left", "name", "value"):
        yield from bound_names(inner)
    else:
        yield from (name for each in pattern.named_children for name in bound_names(each))


def declared_names(statement: Node) -> list[str]:
    if statement.type == "export_statement":
        inner = child(statement, "declaration")
        return declared_names(inner) if inner else []
    if statement.type in VARIABLES:
        return [name for declarator in parts(statement) for name in bound_names(declarator)]
    is_named = statement.type in (*FUNCTION_DECLARATIONS, *CLASSES, "enum_declaration")
    return [field(statement, "name")] if is_named else []


def parameters_of(function: Node) -> list[Node]:
    lone = child(function, "parameter")
    return [lone] if lone else parts(child(function, "parameters"))


def parameter_names(function: Node | None) -> list[str]:
    return list(bound_names(function and child(function, "parameter", "parameters")))


def string_of(node: Node | None) -> str | None:
    return text(node)[1:-1] if node and node.type == "string" else None
