"""What the kept statements use from the rest of the project: constants, copies and helpers."""

import json
import re
from collections.abc import Mapping

from tree_sitter import Node

from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import (
    ITEM,
    Call,
    Expression,
    Function,
    root_of,
    variable_of,
)
from pegcheck._languages.analysis.syntax import parts, spliced, text
from pegcheck._languages.analysis.values import value_of
from pegcheck._languages.lifting.letters import Letters
from pegcheck._languages.lifting.selection import KeptStatements, NotLifted, variable


class Outside:
    def __init__(self, selection: KeptStatements, is_java: bool) -> None:
        self._selection, self._is_java = selection, is_java
        self._secret = selection.comparison.secret.word
        self.helpers: dict[Function, str] = {}

    def variable(self, value: Expression) -> str:
        """What stands for a constant, or for the secret in another form. Else empty."""
        if isinstance(known := value_of(value), int | str):
            given = value.function.codebase.definitions(variable_of(value))
            is_char = any(text(each.value.node) == f"'{known}'" for each in given)
            return f"'{known}'" if is_char else literal(known)
        if self._selection.changes(variable(value.node)):
            return ""
        if copy := self._copy(value, self._secret):
            return f"({copy.format(self._selection.words[text(self._secret.node)])})"
        copy = self._copy(self._secret, value)
        keeps_case = copy and library.CASES.keys().isdisjoint(re.findall(r"\w+", copy))
        return "secret_text_" if keeps_case else ""

    def _copy(self, value: Expression, source: Expression) -> str:
        """The one way in which a variable is made from another, with {} in that one's place."""
        made = set()
        for each in value.function.codebase.definitions(variable_of(value)):
            original = Letters(each.function, self._selection.comparison.node).original(each.value)
            is_source = getattr(original, "name", None) == variable_of(source)
            if not is_source or isinstance(original, Call) or "{" in text(each.value.node):
                return ""
            made.add(text(each.value.node).replace(text(original.node), "{}", 1))
        return made.pop() if len(made) == 1 else ""

    def add_helper(self, helper: Function) -> None:
        """A method becomes a function, which fails if it needs more than the two words."""
        if helper in self.helpers:
            return
        if not (node := helper.node) or helper.kind == "property":
            raise NotLifted
        values = {each.node: each for each in helper.nodes if each.node}
        said = outdented(node, self._written(node, values))
        if helper.needs_object and not self._is_java:
            said = re.sub(r"\(self\b,? ?", "(", said, count=1)
        self.helpers[helper] = said
        for callee in filter(None, (call.callee for call in helper.calls)):
            self.add_helper(callee)

    def _written(self, node: Node, values: Mapping[Node, Expression]) -> str:
        value = values.get(node)
        if value and (root := root_of(value)) and root.scope != "local":
            if word := self._selection.words.get(text(node)):
                return word
            if getattr(value, "name", "") != ITEM and (known := self.variable(value)):
                return known
        return spliced(node, {each: self._written(each, values) for each in parts(node)})

    def with_plain_calls(self, source: str) -> str:
        """The helpers are called without their object or their class."""
        for each in self.helpers:
            owner = rf"\b(self|this|{re.escape(each.owner or 'this')})\."
            source = re.sub(rf"{owner}(?={re.escape(each.name)}\()", "", source)
        return source


def outdented(node: Node, written: str) -> str:
    """A tab counts as one blank, as it does in the node's column."""
    column = node.start_point.column
    return re.sub(r"(?<=\n)[ \t]+", lambda blanks: " " * (len(blanks[0]) - column), written)


def literal(value: str | int) -> str:
    return json.dumps(value, ensure_ascii=False)
