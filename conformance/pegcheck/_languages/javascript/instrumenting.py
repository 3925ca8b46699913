"""Rewrites a piece of a game as plain JavaScript that tells `unknowns.cjs` of each of its tests."""

import json
import re
from collections.abc import Sequence

from tree_sitter import Node

from pegcheck._languages.analysis.syntax import child, encloses, field, parts, spliced, text
from pegcheck._languages.javascript.parsing import FUNCTIONS, parameter_names, parameters_of

_LEFT_OUT = re.compile(
    r"type_(\w+_)?(annotation|arguments|parameters|declaration)|interface_declaration|async|await"
    r"|comment"
)
_HAS_A_TYPE = re.compile(r"(as|satisfies|non_null)_expression|optional_parameter")
_GIVES_STATE = re.compile(r"(React\.)?use(?!Memo|Callback)[A-Z]\w*[<(]")
_SEARCHES = ("includes", "indexOf", "lastIndexOf", "has", "get", "delete", "replace")
_SIGNS = ("==", "===", "!=", "!==", "<", "<=", ">", ">=")
_ASKS = re.compile(r"\bawait\b|\b(prompt|question)\(")
_DEFAULTS = ("string", "array", "object")
_ELEMENTS = ("jsx_element", "jsx_self_closing_element")
_JUMP = re.compile(r"(return|throw|continue|break)_statement")


class Instrumenter:
    """`goals` are the comparisons to reach. A test on the way says which end leads to them."""

    def __init__(self, goals: Sequence[Node] = ()) -> None:
        self._goals = goals

    def piece(self, node: Node) -> str:
        """A function or a statement, as a function whose parameters are unknowns."""
        names = ", ".join(parameter_names(node))
        return f"function () {{ var {{{names}}} = this; {self._body(node)} }}"

    def helper(self, function: Node) -> str:
        given = ", ".join(map(self.written, parameters_of(function)))
        return f"function ({given}) {{ {self._body(function)} }}"

    def _body(self, node: Node) -> str:
        body = child(node, "body") if node.type in FUNCTIONS else None
        is_value = body and body.type != "statement_block"
        return "return " * bool(is_value) + self.written(body or node)

    def written(self, node: Node, wanted: bool | None = None) -> str:
        inner = parts(node)
        match node.type:
            case kind if _LEFT_OUT.fullmatch(kind):
                return ""
            case kind if _HAS_A_TYPE.fullmatch(kind):
                return self.written(inner[0], wanted)
            case "await_expression" | "type_assertion":
                return self.written(inner[-1], wanted)
            case "parenthesized_expression":
                return f"({self.written(inner[0], wanted)})"
            case "lexical_declaration" if _GIVES_STATE.match(field(inner[0], "value")):
                return ";"  # Its variables become unknowns of their own names.
            case "private_property_identifier":
                return text(node).replace("#", "_")
            case "while_statement" if _ASKS.search(text(node)) and self._leads_on(node):
                return f"for (const _ of [0]) {self.written(inner[-1])}"  # A game, for one turn.
            case "import" | "meta_property":
                return "import_"  # Nothing is loaded.
            case "new_expression" if field(node, "constructor") == "Promise":
                return f"Promise{self.written(inner[-1])}"
            case "catch_clause":
                return "catch (error) { throw error; }"  # It would hide that a run went wrong.
            case "enum_body":
                return _enum(inner)
            case kind if kind in _ELEMENTS:
                return self._element(node)
            case "unary_expression" if field(node, "operator") == "!":
                return f"!{self._test(inner[0], _opposite(wanted))}"
            case "binary_expression" if said := self._operation(node, wanted):
                return said
            case "call_expression" if said := self._search(node):
                return said
        return spliced(node, {each: self._part(node, each) for each in node.children})

    def _part(self, whole: Node, part: Node) -> str:
        if part == child(whole, "condition") and part.is_named and part.type != "empty_statement":
            return f"({self._test(part, self._way_through(whole))})"
        if part == child(whole, "index"):
            return f"watch_.index({self.written(part)})"
        if part == child(whole, "object") and text(whole.next_sibling) == "=":
            return f"watch_.writable({self.written(part)})"
        if whole.type == "switch_statement" and part == child(whole, "value"):
            cases = filter(self._leads_on, parts(child(whole, "body")))
            longest = max(cases, key=lambda each: len(text(each)), default=None)
            if label := longest and child(longest, "value"):
                return f"(watch_.choose({self.written(part)}, {self.written(label)}))"
        return self.written(part)

    def _test(self, node: Node, wanted: bool | None) -> str:
        facts = json.dumps([wanted, bool(re.match(r"\(?[A-Z]", text(node)))])
        return f"watch_.test({self.written(node, wanted)}, ...{facts})"

    def _leads_on(self, node: Node | None) -> bool:
        return bool(node and any(encloses(node, goal) for goal in self._goals))

    def _way_through(self, choice: Node) -> bool | None:
        """How its condition must end for a goal to be reached. None if that does not show."""
        first, second = child(choice, "consequence", "body"), child(choice, "alternative")
        if self._leads_on(first) or self._leads_on(second):
            return self._leads_on(first)
        if any(choice.end_byte <= goal.start_byte for goal in self._goals):
            return False if _jumps(first) else True if _jumps(second) else None
        return None

    def _operation(self, node: Node, wanted: bool | None) -> str:
        sign, left, right = field(node, "operator"), parts(node)[0], parts(node)[-1]
        if sign in ("&&", "||"):
            first = sign == "&&" if self._leads_on(right) else wanted
            first = True if sign == "||" and right.type in _DEFAULTS else first
            return f"{self._test(left, first)} {sign} {self.written(right, wanted)}"
        if sign == "+":
            return f"watch_.add({self.written(left)}, {self.written(right)})"
        if sign not in _SIGNS:
            return ""
        negation, wanted = ("!", _opposite(wanted)) if "!" in sign else ("", wanted)
        given = f"{self.written(left)}, {self.written(right)}, {json.dumps(wanted)}"
        return f"{negation}watch_.compare('{node.byte_range}', '{sign.replace('!', '=')}', {given})"

    def _search(self, call: Node) -> str:
        callee, given = child(call, "function"), parts(child(call, "arguments"))
        whole = callee and child(callee, "object")
        if not (callee and whole and given and (verb := field(callee, "property")) in _SEARCHES):
            return ""
        arguments = ", ".join(map(self.written, given))
        return f"watch_.search('{call.byte_range}', {self.written(whole)}, '{verb}', {arguments})"

    def _element(self, node: Node) -> str:
        """An element is an object of its attributes and of what is in it."""
        tag = child(node, "open_tag") or node
        members = [f"tag: {json.dumps(field(tag, 'name'))}"]
        for each in tag.children_by_field_name("attribute"):
            name, *value = parts(each)
            if each.type == "jsx_expression":
                members.append(self.written(name))
            elif value:
                members.append(f"{json.dumps(text(name))}: {self._content(value[0])}")
        inner = (each for each in parts(node) if each.type in (*_ELEMENTS, "jsx_expression"))
        contents = [] if tag is node else map(self._content, inner)
        return f"({{{', '.join(members)}, children: [{', '.join(contents)}]}})"

    def _content(self, node: Node) -> str:
        if node.type == "jsx_expression":
            return "".join(map(self.written, parts(node))) or "null"
        return json.dumps(text(node)[1:-1]) if node.type == "string" else self.written(node)


def _opposite(wanted: bool | None) -> bool | None:
    return None if wanted is None else not wanted


def _jumps(branch: Node | None) -> bool:
    while branch and branch.type in ("statement_block", "else_clause"):
        branch = next(reversed(parts(branch)), None)
    return bool(branch and _JUMP.fullmatch(branch.type))


def _enum(members: Sequence[Node]) -> str:
    pairs, value = [], "-1"
    for each in members:
        value = field(each, "value") or f"{value} + 1"
        pairs.append(f"{field(each, 'name') or text(each)}: {value}")
    return f"{{{', '.join(pairs)}}}"
