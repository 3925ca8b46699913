"""The statements that give the tiles their marks, whatever they do that with."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os.path import commonprefix

from tree_sitter import Node

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import (
    Assign,
    Call,
    Expression,
    Member,
    Name,
    root_of,
    walk,
)
from pegcheck._languages.analysis.syntax import ancestors, child, descendants, encloses, parts, text
from pegcheck._languages.lifting.letters import Comparison, bound_by, is_function, is_loop

CLASSES = "classes"  # The slot of a tile that holds several marks at once.
CHOICES = ("ternary_expression", "conditional_expression")
JUMPS = {f"{each}_statement" for each in ("break", "continue", "return", "raise", "throw")}
_STATEMENTS = ("_statement", "_declaration")
_TOKEN = re.compile(r"""["'](\w|[^\w"']+)["']|((?<![\w)\]])-\d+|#?\w+(?:-[a-z]+)*|[^\x00-\x7f])""")
_KEYBOARD = re.compile(r"(?i)key(?!=)|tecl|touche|tastatur|alphabet")
_APPENDS = library.PRINTS | {"append", "add"}


@dataclass
class Paint:
    """A statement that may give a tile its mark, as `tiles[i].config(bg="green")` does."""

    statement: Node
    value: Node
    row: str  # What it paints, by the variable that this is reached from.
    slot: str  # The attribute that it sets. Empty for the tile itself.
    at: str  # The variable with the tile's position. Empty for the turn of its loop.
    loop: Node  # The outermost loop around it, or the statement if its function marks one tile.
    target: Expression | None
    appends: bool
    is_conditional: bool
    marks: dict[Node, str] = field(default_factory=dict)  # The mark of each value it may give.


def is_statement(node: Node) -> bool:
    parent = node.parent
    is_body = parent and node == child(parent, "body")
    if not parent or (parent.type == "for_statement" and not is_body):
        return False
    is_value = is_body and is_function(parent) and not node.type.endswith("block")
    return bool(is_value) or node.type.endswith(_STATEMENTS)


def statement_of(node: Node) -> Node:
    return next(filter(is_statement, (node, *ancestors(node))), node)


def condition_of(choice: Node) -> Node:
    return child(choice, "condition") or parts(choice)[1]


def branches_of(choice: Node) -> list[Node]:
    return [each for each in parts(choice) if each != condition_of(choice)]


def tokens(node: Node | None) -> list[str]:
    return [quoted or word for quoted, word in _TOKEN.findall(text(node))]


class Painting:
    """Finds the paints in the scope of one comparison."""

    def __init__(self, comparison: Comparison) -> None:
        self.comparison, self.letters = comparison, comparison.letters
        nodes = self.letters.function.nodes
        self.expressions = {each.node: each for each in nodes if each.node}
        self.statements = list(filter(is_statement, descendants(comparison.scope)))
        names = (each.target.node for each in self.letters.function.assignments)
        self.varying = {text(name) for name in names if name and self.loop_of(name)}
        loops = filter(is_loop, descendants(comparison.scope))
        self.varying.update(*map(bound_by, loops), [comparison.at])
        self.varying = set(filter(str.isidentifier, self.varying))

    def rows(self) -> list[list[Paint]]:
        """The paints of each row that gets several marks. The row painted last comes first."""
        rows: dict[str, list[Paint]] = {}
        for paint in filter(None, map(self._paint, self.statements)):
            rows.setdefault(paint.row, []).append(paint)
        marked = [row for row in map(self._with_marks, rows.values()) if len(marks_of(row)) > 1]
        if re.search("(?i)clipboard|share", self.letters.function.outline.source):
            # Coloured squares may be only a text to share, beside tiles that are right.
            marked = [row for row in marked if "".join(marks_of(row)).isascii()]
        return sorted(marked, key=self._lateness, reverse=True) or self._lists_of_positions(rows)

    def _lists_of_positions(self, rows: dict[str, list[Paint]]) -> list[list[Paint]]:
        """Two lists that each collect the positions of one mark, which goes by the list's name."""
        found = []
        for paint in (each for row in rows.values() for each in row):
            match self.effect(paint.statement):
                case Call(_, [index], Name()) if paint.appends and self.letters.is_counter(index):
                    paint.at, paint.marks = text(index.node), {paint.value: paint.row}
                    paint.slot, paint.appends = CLASSES, False
                    found.append(paint)
        are_marks = not any(re.search("(?i)used|taken|seen", each.row) for each in found)
        return [found] if are_marks and len(marks_of(found)) == 2 else []

    def loop_of(self, node: Node) -> Node | None:
        if self.comparison.at:
            return statement_of(node) if encloses(self.comparison.scope, node) else None
        loops = [a for a in ancestors(node) if is_loop(a) and encloses(self.comparison.scope, a)]
        return loops[-1] if loops else None

    def effect(self, statement: Node) -> Expression | None:
        """The call, the assignment or the returned value that a statement consists of."""
        inner = parts(statement)[-1:] if statement.type.endswith(_STATEMENTS) else []
        node = [statement, *inner][-1]
        return self.expressions.get(parts(node)[0] if "parenthesized" in node.type else node)

    def expressions_in(self, node: Node) -> list[Expression]:
        return [*filter(None, map(self.expressions.get, (node, *descendants(node))))]

    def is_outside(self, test: Node) -> bool:
        """Whether it asks only about the state of the game, and so is the same for every tile."""
        values = self.expressions_in(test)
        return any(isinstance(each, Name) for each in values) and all(map(self._is_fixed, values))

    def _is_fixed(self, value: Expression) -> bool:
        comparison, said = self.comparison, text(value.node)
        if comparison.is_word(value) or said == (comparison.at or None):
            return False
        if isinstance(value, Call):
            return value.name in library.GIVES_NUMBER
        picks_row = any(text(each.node) == said for each in walk(comparison.guess.word))
        if not isinstance(value, Name) or picks_row:
            return True
        roots = filter(None, (root_of(each.target) for each in self.letters.function.assignments))
        changes = [e for e in roots if text(e.node) == said and encloses(comparison.scope, e.node)]
        if changes[1:] or encloses(comparison.scope, self.letters.binder(value)):
            return False
        given = self.letters.definition(value)
        return all(map(self._is_fixed, walk(given))) if given else not changes

    def choices_in(self, value: Node) -> list[Node]:
        """The outermost conditional values in it, but for those that are the same on every tile."""
        if value.type not in CHOICES:
            return [choice for each in parts(value) for choice in self.choices_in(each)]
        is_fixed = self.is_outside(condition_of(value))
        return [] if is_fixed and not any(map(self.choices_in, branches_of(value))) else [value]

    def path(self, value: Expression | None) -> Iterator[Expression]:
        """The steps from a tile back to the variable that it is reached from."""
        while value:
            yield value
            if text(value.node) in self.varying:
                value = self.letters.definition(value)
            else:
                value = value.of if isinstance(value, Member) else getattr(value, "receiver", None)

    def row_of(self, value: Expression | None) -> str:
        return getattr([None, *self.path(value)][-1], "name", "").partition("@")[0]

    def index_in(self, values: Sequence[Expression]) -> str:
        """The variable in them that has a position: one that was sought, or a loop's counter."""
        for index in (each.index for each in values if isinstance(each, Member)):
            given = self.letters.definition(index) if index else None
            is_sought = given and any(map(self.comparison.is_word, walk(given)))
            if index and given and (is_sought or self.letters.letter(index)):
                return text(index.node)
        names = (name for each in values for name in walk(each) if self.letters.is_counter(name))
        inside = (n for n in names if encloses(self.comparison.scope, self.letters.binder(n)))
        return self.comparison.at or next((text(each.node) for each in inside), "")

    def _lateness(self, row: Sequence[Paint]) -> tuple[int, bool, bool]:
        """What is printed beside the tiles is mostly for debugging."""
        last = 0 if self.comparison.at else row[-1].loop.start_byte
        is_printed = getattr(self.effect(row[-1].statement), "name", "") in library.PRINTS
        return last, len(marks_of(row)) == 3, not is_printed

    def _paint(self, statement: Node) -> Paint | None:
        loop, effect = self.loop_of(statement), self.effect(statement)
        if not loop or not effect or not parts(statement):
            return None
        if any(map(is_statement, descendants(statement))):
            return None
        target: Expression | None = None
        value, slot, appends = statement, "", False
        is_value = not (statement.type.endswith(_STATEMENTS) or isinstance(effect, Assign | Call))
        match effect:
            case _ if statement.type == "return_statement" or is_value:
                row, value = re.split(r"\W", text(statement_of(loop)))[0], effect.node or statement
            case Assign(Name(row) as name, _, sign) if effect.node:
                value, appends, target = parts(effect.node)[-1], bool(sign), name if sign else None
                given = self.letters.definition(name)
                if sign and given and (self.comparison.at or encloses(loop, given.node)):
                    slot, appends = CLASSES, False  # It starts anew for each tile.
            case Assign(Member(_, name) as target, _, "") if effect.node:
                value, row, slot = parts(effect.node)[-1], self.row_of(target), name.strip("[]")
            case Call(name, arguments, target) if effect.node:
                row, slot = self.row_of(target) or name, name if arguments else ""
                value = (arguments and child(effect.node, "arguments")) or effect.node
                appends = name in _APPENDS
            case _:
                return None
        steps = list(self.path(target))
        if any(text(each.node) in self.varying for step in steps for each in walk(step)):
            appends &= isinstance(effect, Assign)
            slot = CLASSES if re.fullmatch("(add|remove)(_?[Cc]lass)?", slot) else slot
        index = self.index_in(steps) or ("" if appends else self.index_in([effect]))
        limit = self.comparison.scope if self.comparison.at else loop
        around = (each.type for each in ancestors(statement) if encloses(limit, each))
        is_chosen = any(re.match("if_|switch|match", each) for each in around)
        is_chosen |= bool(self.choices_in(value)) or statement.type == "return_statement"
        slot = "" if appends else slot
        paint = Paint(statement, value, row, slot, index, loop, target, appends, is_chosen)
        return None if self._is_keyed_by_letter(paint, steps) else paint

    def _is_keyed_by_letter(self, paint: Paint, steps: Sequence[Expression]) -> bool:
        """A keyboard or a tally, which has a place for each letter and not for each position."""
        keys = [step.index for step in steps if isinstance(step, Member) and step.index]
        calls = (step for step in steps if isinstance(step, Call) and step.receiver)
        keys += [key for call in calls if call.name[:1].islower() for key in call.arguments]
        effect = self.effect(paint.statement)
        if isinstance(effect, Call) and not paint.appends:
            is_plain = not paint.target and not paint.at
            keys += effect.arguments[: None if is_plain else int(effect.name in ("put", "set"))]
        letters = filter(None, (self.letters.letter(each) for key in keys for each in walk(key)))
        names = " ".join([*(text(each.node) for each in steps), paint.row, paint.slot])
        is_copy = len(steps) == 2 and not paint.slot and self.comparison.is_word(steps[1])
        is_keyed = any(self.comparison.is_word(each.word) for each in letters)
        return is_copy or is_keyed or bool(_KEYBOARD.search(names))

    def _with_marks(self, row: Sequence[Paint]) -> list[Paint]:
        """A mark is what tells a paint from the others of its slot."""
        for slot in {paint.slot for paint in row if paint.is_conditional}:
            paints = [paint for paint in row if paint.slot == slot]
            # What is done to every tile is a mark only if it comes first, and can be replaced.
            first = next(n for n, paint in enumerate(paints) if paint.is_conditional)
            defaults = [] if slot == CLASSES else paints[:first]
            paints = [*defaults, *(paint for paint in paints if paint.is_conditional)]
            said = {leaf: self._constants(leaf) for p in paints for leaf in self._options(p.value)}
            distinct = list(set(filter(None, said.values())))
            start, end = (len(commonprefix([s[::way] for s in distinct])) for way in (1, -1))  # noqa: RUF071
            marks = {own: own[start : len(own) - end] or own for own in distinct}
            colours = {own: (*filter(words.is_colour, own),) for own in distinct}
            if all(len(each) == 1 for each in colours.values()) and len({*colours.values()}) > 2:
                marks = colours
            for paint in paints if len(distinct) > 1 else ():
                leaves = self._options(paint.value)
                paint.marks = {each: " ".join(marks.get(said[each], ())) for each in leaves}
        return [paint for paint in row if paint.marks]

    def _options(self, value: Node) -> list[Node]:
        if branches := [each for choice in self.choices_in(value) for each in branches_of(choice)]:
            return [leaf for each in branches for leaf in self._options(each)]
        return parts(value) if len(parts(value)) == 1 and "argument" in value.type else [value]

    def _constants(self, leaf: Node) -> tuple[str, ...]:
        is_constant = leaf.type.startswith(("string", "char")) and "{" not in text(leaf)
        found = [t for t in tokens(leaf) if is_constant or t not in self.varying]
        letter = None if found else self.letters.letter(self.expressions.get(leaf))
        if letter and self.comparison.is_word(letter.word):
            return ("letter",)
        return tuple(each for each in found if each.lower() not in ("true", "false"))


def marks_of(row: Sequence[Paint]) -> set[str]:
    return {mark for paint in row for mark in paint.marks.values()} - {""}
