"""From the text after the colon of --call to JavaScript that gives a function."""

import re
from dataclasses import dataclass

from tree_sitter import Node

from pegcheck._languages.analysis.syntax import ancestors, child, descendants, field, parts, text
from pegcheck._languages.calling.protocol import Parameter
from pegcheck._languages.javascript import parsing
from pegcheck._languages.javascript.outlining import title_of
from pegcheck._languages.javascript.parsing import FUNCTIONS, tree_of
from pegcheck._languages.language import CODES, CallEntry

_USES = ("identifier", "shorthand_property_identifier")


@dataclass(frozen=True)
class Compiled:
    code: str
    uses: tuple[str, ...]  # The names in it, with those that it calls first.
    owner: str = ""  # The object of which `code` names a method.
    assigns: tuple[str, ...] = ()  # These are made if the file lacks them.
    shares: tuple[str, ...] = ()  # The codes that also go into the file's variable of their name.


def compiled(entry: CallEntry) -> Compiled:
    """For an object, the function starts a game, and gives its result and a function to guess."""
    tree = tree_of("\n;".join(filter(None, [entry.start, entry.expression])))
    nodes = list(descendants(tree))
    called = [field(n, "function") or field(n, "constructor") for n in nodes]
    used = [text(node) for node in nodes if node.type in _USES]
    uses = tuple(sorted(dict.fromkeys(used), key=lambda name: name not in called))
    targets = [child(n, "left") for n in nodes if n.type == "assignment_expression"]
    assigns = tuple(text(target) for target in targets if target and target.type == "identifier")
    shares = tuple(code for code in CODES if code in assigns or code not in uses)
    arrow = "async " if any(node.type == "await_expression" for node in nodes) else ""

    def function(codes: str, statements: str, result: str = "{}") -> str:
        before, last = before_and_last(statements)
        value = result.replace("{}", f"({text(last) or 'undefined'}\n)", 1)
        return f"{arrow}({codes}) => {{ {before} return {value}; }}"

    if entry.start is not None:
        code = function("secret", entry.start, f"[{{}}, {function('guess', entry.expression)}]")
        return Compiled(code, uses, "", assigns, shares)
    if entry.is_name:
        return Compiled(entry.expression, uses, entry.expression.rpartition(".")[0])
    before, last = before_and_last(entry.expression)
    is_function = last and not before and last.type in parsing.FUNCTION_VALUES
    if is_function or (len(shares) == 2 and not entry.expression.endswith(tuple(")]};"))):
        return Compiled(entry.expression, uses)
    return Compiled(function("secret, guess", entry.expression), uses, "", assigns, shares)


def before_and_last(source: str) -> tuple[str, Node | None]:
    """The statements up to a final expression, and that expression."""
    statements = [s for s in parts(tree_of(source)) if s.type != "empty_statement"]
    cuts = [statement.start_byte for statement in statements]
    # At the start of a statement, `{a: 1}` is a block and `function () {}` an error.
    for cut in sorted({0, *cuts[-1:]}):
        before, rest = source.encode()[:cut].decode(), source.encode()[cut:].decode()
        tree = tree_of(f"({rest.strip().rstrip(';')}\n)")
        if not tree.has_error and len(parts(tree)) == 1:
            return before + "\n;" if before else "", parts(parts(parts(tree)[0])[0])[0]
    return source + "\n;", None


def opened(source: str, entry_text: str) -> str:
    """Changes a file so that an entry can reach `game.#code`, and the local `locals.black`."""
    private = re.findall(r"\.(#\w+)", entry_text)
    variables = re.findall(r"\blocals\.([\w$]+)", entry_text)
    called, changed = re.findall(r"([\w$]+)\(", entry_text), bytearray(source.encode())
    for node in reversed(list(descendants(tree_of(source)))) if private or variables else ():
        start = node.start_byte
        if node.type == "private_property_identifier" and text(node) in private:
            changed[start] = ord("$")
        elif node.type in parsing.VARIABLES and _function_around(node) in called:
            # Before the variable is declared, the function hands over a way to read it.
            for name in set(variables).intersection(parsing.declared_names(node)):
                changed[start:start] = f';__pegcheck.show("{name}", () => {name}); '.encode()
    return changed.decode()


def _function_around(statement: Node) -> str:
    """Its name. Empty for what is not a statement of a block, as in the head of a loop."""
    titles = (title_of(each)[1] for each in ancestors(statement) if each.type in FUNCTIONS)
    is_in_block = statement.parent and statement.parent.type == "statement_block"
    return next(titles, "") if is_in_block else ""


def parameters(source: str) -> tuple[Parameter, ...] | None:
    """Those of a function, from its own text, unless that does not show them."""
    for form in (f"({source}\n)", f"({{{source}\n}})"):  # The second is for a method.
        tree = tree_of(form)
        function = next((node for node in descendants(tree) if node.type in FUNCTIONS), None)
        if function and not tree.has_error:
            found = tuple(map(_parameter, parsing.parameters_of(function)))
            takes_any = any(text(node) == "arguments" for node in descendants(function))
            return found or ((Parameter(rest=True),) if takes_any else ())
    return None


def _parameter(node: Node) -> Parameter:
    target = child(node, "left") or node
    name = ", ".join(parsing.bound_names(target))
    if target.type == "object_pattern":
        name = f"{{{name}}}"
    return Parameter(name, node.type == "assignment_pattern", node.type == "rest_pattern")
