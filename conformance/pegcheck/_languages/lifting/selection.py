"""Which statements the marks depend on, and whether those can stand for the game."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from pegcheck._languages import words
from pegcheck._languages.analysis import library
from pegcheck._languages.analysis.outline import (
    ITEM,
    Assign,
    Call,
    Constant,
    Expression,
    Member,
    Name,
    root_of,
    variable_of,
    walk,
)
from pegcheck._languages.analysis.syntax import (
    ancestors,
    child,
    descendants,
    encloses,
    field,
    parts,
    text,
)
from pegcheck._languages.analysis.trace import trace_of
from pegcheck._languages.lifting import paints
from pegcheck._languages.lifting.letters import Letter, is_function, is_loop
from pegcheck._languages.lifting.paints import JUMPS, Paint, Painting, is_statement, statement_of


class NotLifted(Exception):
    """The program might not do what the game does."""


def variable(node: Node | None) -> str:
    """A field of the function's own object becomes a variable."""
    return text(node).replace(".", "_")


class KeptStatements:
    """What one row of paints needs, of the statements up to its last paint."""

    def __init__(self, painting: Painting, row: Sequence[Paint]) -> None:
        self.painting, self.comparison = painting, painting.comparison
        self.letters = letters = painting.letters
        blocks = {statement_of(each.loop).parent for each in row if each.is_conditional}
        in_blocks = (each for each in row if statement_of(each.loop).parent in blocks)
        self.row = row = list(row if self.comparison.at else in_blocks)
        first = painting.loop_of(self.comparison.node) or row[0].loop
        self._start = min(statement_of(each).start_byte for each in (first, row[0].loop))
        self._stop = statement_of(row[-1].loop).end_byte
        self.own_list = self._own_list()
        self.paints = {} if self.own_list else {each.statement: each for each in row}
        # The variable for the secret and for the guess, by how the source spells each.
        self.words: dict[str, str] = {}
        for each, name in (self.comparison.secret, "secret_"), (self.comparison.guess, "guess_"):
            is_named = isinstance(each.word, Name)
            self.words[text(each.word.node)] = variable(each.word.node) if is_named else name
        tiles = (letters.letter(each.target) for each in self.paints.values() if each.slot)
        self.tiles = {text(each.word.node) for each in tiles if each}
        self.outermost = list(self._outermost(self.comparison.scope))
        inside = [s for s in painting.statements if any(encloses(top, s) for top in self.outermost)]
        self._changes: dict[Node, list[tuple[Expression, Expression]]] = {s: [] for s in inside}
        for node in letters.function.nodes:
            place = node.node or (node.target.node if isinstance(node, Assign) else None)
            if place and (statement := statement_of(place)) in self._changes:
                self._changes[statement] += [(node, e) for e in self._changed_by(node, statement)]
        self._writes = {each: self._written_by(each) for each in inside}
        self.needed = {self.own_list}
        self.verbatim: set[Node] = set()  # The statements that are kept as they are.
        self.kept: set[Node] = set()  # Those, the paints, and every node around them.

    def extend(self) -> None:
        """Keeps the statements that write to what is `needed`, and the jumps among them."""
        blocks = {*self.kept, *ancestors(self.comparison.node)}
        writers = (s for s, names in self._writes.items() if names & self.needed)
        self.verbatim = {s for s in writers if s.parent in blocks or not self._only_declares(s)}
        self.kept = {a for s in (*self.verbatim, *self.paints) for a in (s, *ancestors(s))}
        for jump in (s for s in self._writes if s.type in JUMPS and s.start_byte >= self._start):
            loops = (a for a in ancestors(jump) if is_loop(a) or "switch" in a.type)
            functions = filter(is_function, ancestors(jump))
            if next(functions if jump.type == "return_statement" else loops, None) in self.kept:
                self.kept |= {jump, *ancestors(jump)}

    def _only_declares(self, statement: Node) -> bool:
        """Whether all that it does is unseen outside its block."""
        is_declaration = statement.type == "local_variable_declaration"
        declared = {field(each, "name") for each in parts(statement)}
        return is_declaration and self._writes[statement] <= declared

    def changes(self, name: str) -> bool:
        return any(name in each for each in self._writes.values())

    def has_doubts(self) -> bool:
        """Whether the game may show other marks than these statements give."""
        secret, letters, scope = self.comparison.secret.word, self.letters, self.comparison.scope
        name, binder = variable_of(secret), letters.binder(secret)
        is_own = letters.definition(secret) or (binder and child(binder, "body") == scope)
        early, late = set[str](), set[str]()
        for each in self.verbatim:
            (early if each.start_byte < self._start else late).update(self._writes[each])
        tallies = {name} | (early & late) - {self.own_list}
        later = (n for n in descendants(scope) if n.start_byte >= self._stop and is_loop(n))
        loops = (text(each) for each in later if not self._only_lists_letters(each))
        of_tiles = (each for each in loops if not re.search("(?i)key|button", each))
        callbacks = filter(is_function, self.kept)
        marks = (each for paint in self.paints.values() for each in paint.marks.items())
        changed = trace_of(letters.function).changed
        doubts = [
            # The next guess would meet what this one changed.
            any(ITEM in place.members and place.name == name for place in changed),
            not is_own and (variable(secret.node) in late or words.is_copy(name)),
            # A later loop may correct the marks.
            any(tallies.intersection(re.findall(r"\w+", each)) for each in of_tiles),
            any(paints.tokens(value) and not mark for value, mark in marks),  # Held in a variable.
            not self.verbatim.isdisjoint(self.paints),  # It reads a mark in an unknown way.
            any(encloses(top, each) for each in callbacks for top in self.outermost),
        ]
        return any(doubts)

    def _only_lists_letters(self, loop: Node) -> bool:
        """Whether it only keeps sets of the letters of the guess, as for a keyboard."""
        inside = [each for each in self.painting.statements if encloses(loop, each)]
        for each in (s for s in inside if not any(map(is_statement, descendants(s)))):
            match self.painting.effect(each):
                case Call("add" | "remove" | "discard", [value], Name()) | Assign(
                    Name(), value, ""
                ):
                    letter = self.letters.letter(value)
                    word = self.letters.original(letter.word) if letter else value
                    if letter and text(word.node) == text(self.comparison.guess.word.node):
                        continue
            return False
        return True

    def _own_list(self) -> str:
        """The row, if it is a variable that only collects marks. It then needs no stand-in."""
        for paint in self.row:
            steps = list(self.painting.path(paint.target))
            is_own = steps and self.letters.definition(steps[-1]) and not paint.slot
            values = map(self.painting.expressions.get, paint.marks)
            is_plain = all(
                isinstance(each, Constant | Name | Member) and not self.letters.letter(each)
                for each in values
            )
            if not (is_own and is_plain and len(steps) <= 2 - paint.appends):
                return ""
        return variable(steps[-1].node)

    def _outermost(self, node: Node) -> Iterator[Node]:
        """The statements that lead to the paints, without the conditions around them all."""
        span = self._start, self._stop
        around = (n for n in parts(node) if n.start_byte <= span[0] and span[1] <= n.end_byte)
        inner = next((n for n in around if not is_statement(n) or n.byte_range != span), None)
        if re.search("(block|body)$|^module|^program", node.type):
            end = inner.start_byte if inner else self._stop
            yield from (each for each in parts(node) if each.end_byte <= end)
        elif not inner:
            yield statement_of(node)
        yield from self._outermost(inner) if inner else ()

    def _written_by(self, statement: Node) -> set[str]:
        """The variables that it may change. One too many is safe: the program then fails."""
        letters, effect, names = self.letters, self.painting.effect(statement), set[str]()
        for node, each in self._changes[statement]:
            root, letter = root_of(each), letters.letter(each)
            if isinstance(node, Assign) and isinstance(each, Name):
                names |= set() if letters.is_bound_here(each) else {variable(each.node)}
            elif root and not (letter and self._leaves_letter(node, letter)):
                is_given = encloses(self.comparison.scope, letters.binder(root))
                names |= {"" if is_given else variable(root.node), self.painting.row_of(each)}
        if isinstance(effect, Call) and effect.callee:
            names |= {
                place.root for place in trace_of(effect.callee).changed if not place.is_parameter
            }
        given = {*self.words.values(), *self.tiles, self.comparison.at}
        return names.difference(given if statement.start_byte < self._start else (), [""])

    def _changed_by(self, node: Expression, statement: Node) -> list[Expression]:
        if isinstance(node, Assign):
            return [node.target]
        is_all = node is self.painting.effect(statement)
        if not isinstance(node, Call):
            return [*walk(node)][:2] if is_all and re.match(r"del\b", text(statement)) else []
        if node.callee:
            changed = (place for place in trace_of(node.callee).changed if place.is_parameter)
            return [*filter(None, (node.argument(place.root) for place in changed))]
        if node.receiver and not self.letters.function.codebase.is_class(node.receiver):
            return [node.receiver] if is_all or node.name in library.CHANGES else []
        is_unknown = is_all and node.name not in library.PRINTS and not node.name.startswith("set")
        lists = (each for each in node.arguments[:3] if isinstance(each, Name))
        return [
            e
            for e in lists
            if is_unknown and not (self.letters.letter(e) or self.letters.binder(e))
        ]

    def _leaves_letter(self, change: Expression, letter: Letter) -> bool:
        """Whether a change to a tile leaves its letter as it is."""
        guess, word = self.comparison.guess, text(self.letters.original(letter.word).node)
        if word not in self.tiles and not (guess.suffix and word == text(guess.word.node)):
            return False
        if isinstance(change, Assign) and guess.suffix and letter.suffix == guess.suffix:
            raise NotLifted
        return isinstance(change, Call) or bool(letter.suffix)
