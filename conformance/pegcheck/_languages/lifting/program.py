"""Writes the program: the user's own statements, with stand-ins for the words and the tiles."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from string import Template
from textwrap import indent

from tree_sitter import Node

from pegcheck._languages import words
from pegcheck._languages.analysis.outline import (
    ITEM,
    Call,
    Expression,
    Member,
    Name,
    Operation,
    root_of,
    variable_of,
)
from pegcheck._languages.analysis.syntax import (
    ancestors,
    child,
    encloses,
    field,
    parts,
    spliced,
    text,
)
from pegcheck._languages.lifting import paints
from pegcheck._languages.lifting.letters import Letter, is_loop
from pegcheck._languages.lifting.paints import CLASSES, Paint, is_statement, statement_of
from pegcheck._languages.lifting.selection import KeptStatements, NotLifted, variable

_JDK = re.compile(r"String\w*|[Cc]har(acter)?|[Ii]nt(eger)?|[Bb]oolean|var|\w*(List|Map|Set)")
_USES_AS_A_LIST = r"\[[^]]*\] *=[^=]|\.(remove|pop|copy)\("


class Program:
    """It is in Python or in Java. Its template in this folder defines the names that end in _."""

    def __init__(self, selection: KeptStatements, is_java: bool) -> None:
        self._selection, self._painting = selection, selection.painting
        self._comparison, self._letters = selection.comparison, selection.letters
        self._is_java, self._end = is_java, ";" if is_java else ""

    def source(self) -> str:
        """Raises NotLifted. Empty if these marks do not depend on both words."""
        selection, comparison, known = self._selection, self._comparison, None
        while known != (selection.needed, selection.kept):  # Writing a name makes it needed.
            known = set(selection.needed), selection.kept
            selection.extend()
            kept = (each for each in selection.outermost if each in selection.kept)
            lines = [outdented(each, self._written(each)) for each in kept]
        secret, guess = selection.words.values()
        if not {secret, guess} <= selection.needed:
            return ""
        if selection.has_doubts():
            raise NotLifted
        lines += [f"show_({selection.own_list}){self._end}"] if selection.own_list else []
        absent = (m for m in paints.marks_of(selection.row) if re.search("(?i)gr[ae]y|absent", m))
        template = Path(__file__).with_name(f"template.{'java' if self._is_java else 'py'}.txt")
        return Template(template.read_text("utf-8")).substitute(
            secret=secret,
            guess=guess,
            secret_form=self._form(comparison.secret),
            guess_form=self._form(comparison.guess),
            index=comparison.at or "index_",
            times="length_" if comparison.at else 1,
            blank=json.dumps(min(absent, default="none")),
            variables=self._declared(sorted(self._assigned(selection.kept) - {secret, guess})),
            helpers="",
            body=indent("\n".join(lines), " " * 8),
        )

    def _declared(self, names: list[str]) -> str:
        """In Java, the kept statements may set a variable that is declared elsewhere."""
        types = self._letters.function.outline.types
        fields = ((types.get(each.removeprefix("this_")), each) for each in names)
        return " ".join(
            f"{kind} {name};" for kind, name in fields if kind and _JDK.match(kind.split()[-1])
        )

    def _written(self, node: Node, is_verbatim: bool = False) -> str:
        selection = self._selection
        is_verbatim |= node in selection.verbatim
        if node in selection.paints:
            return self._painted(selection.paints[node])
        if is_statement(node) and not is_verbatim and (cut := self._shortened(node)):
            return cut
        if replaced := self._replaced(node):
            return replaced
        test, body = child(node, "condition"), child(node, "body")
        inner = {each: self._written(each, is_verbatim or each == test) for each in parts(node)}
        if body and node in (each.loop for each in selection.paints.values()):
            inner[body] = self._with_turn_count(body, inner[body])
        return spliced(node, inner)

    def _shortened(self, statement: Node) -> str:
        """What stands for a statement that is dropped or returns. Else empty."""
        if statement not in self._selection.kept:
            return self._end or "pass"
        is_left = statement.type in ("break_statement", "continue_statement") and not any(
            encloses(self._comparison.scope, each) for each in ancestors(statement) if is_loop(each)
        )
        return f"return{self._end}" if is_left or statement.type == "return_statement" else ""

    def _with_turn_count(self, body: Node, written: str) -> str:
        count = f"turn_ = count_({body.start_byte})"
        if self._is_java:
            return f"{{ int {count}; {written} }}"
        return f"{count}\n{' ' * body.start_point.column}{written}"

    def _painted(self, paint: Paint) -> str:
        def value(node: Node) -> str:
            if choices := self._painting.choices_in(node):
                return " + ".join(map(chosen, choices))
            return literal(next(m for leaf, m in paint.marks.items() if encloses(node, leaf)))

        def chosen(choice: Node) -> str:
            one, other = map(value, paints.branches_of(choice))
            form = "({1} ? {0} : {2})" if self._is_java else "({} if {} else {})"
            return form.format(one, self._written(paints.condition_of(choice), True), other)

        mark, slot = value(paint.value), json.dumps(paint.slot)
        if paint.slot == CLASSES:
            slot, mark = mark, '""' if re.search(r"\.remove\w*\(", text(paint.statement)) else mark
        self._selection.needed.add(paint.at)
        call = f"paint_({paint.at or (-1 if paint.appends else 'turn_')}, {slot}, {mark})"
        call += "; return" * (paint.statement.type == "return_statement")
        return f"{{ {call}; }}" if self._is_java else call

    def _replaced(self, node: Node) -> str:
        if node.type == "type_identifier":
            return text(node) if _JDK.fullmatch(text(node)) else "Object"
        if not (value := self._painting.expressions.get(node)):
            return ""
        if found := self._word(value) or self._mark_test(value) or self._constant(value):
            return found
        if isinstance(value, Call) and any(map(self._is_whole_tile, value.arguments)):
            raise NotLifted  # Its stand-in is its letter, and two tiles may have the same.
        return self._use(variable(node)) if isinstance(value, Name) else ""

    def _is_whole_tile(self, value: Expression) -> bool:
        guess, letter = self._comparison.guess, self._letters.letter(value)
        is_of_guess = letter and text(letter.word.node) == text(guess.word.node)
        return bool(guess.suffix and letter and is_of_guess and not letter.suffix)

    def _use(self, name: str) -> str:
        self._selection.needed.add(name)
        return name

    def _word(self, value: Expression) -> str:
        """The stand-in for a word, for the row of tiles, or for a tile's letter."""
        said, guess, selection = text(value.node), self._comparison.guess, self._selection
        letter = None if isinstance(value, Name) else self._letters.letter(value)
        first = text(guess.word.node)
        # Two loops may look one tile up with different variables.
        if guess.item is guess.word and _pattern(said, letter or guess) == _pattern(first, guess):
            return f"{self._use(selection.words[first])}[{(letter or guess).at}]"
        if isinstance(value, Call) and value.name in ("len", "length", "size"):
            whole = value.receiver or next(iter(value.arguments), None)
            rows = (self._letters.letter(each.target) for each in selection.paints.values())
            if whole and any(text(each.word.node) == text(whole.node) for each in rows if each):
                return "length_"
        if said in selection.words or said in selection.tiles:
            return self._use(selection.words.get(said, "tiles_"))
        if letter and letter.suffix and letter.suffix == guess.suffix:
            steps = filter(None, (each.node for each in self._painting.path(value)))
            tiles = (each for each in steps if text(each) + letter.suffix == said)
            return next((self._written(each, True) for each in tiles), "")
        if letter and letter.suffix and isinstance(value, Member) and value.name != ITEM:
            raise NotLifted  # It asks a tile for something else.
        return ""

    def _mark_test(self, test: Expression) -> str:
        """The stand-in for a test of whether a tile has one of the marks."""
        row, node = self._selection.row, test.node
        match test:
            case Call("contains" | "includes", [Name() as index], Name() as whole) if (
                self._painting.row_of(whole) in paints.marks_of(row)
            ):
                name = "lacks_" if " not in " in text(node) else "has_"
                return f"{name}({self._use(text(index.node))}, {literal(whole.name)})"
            case Operation("==", tile, mark) | Call("contains" | "equals", [mark], tile):
                said = {*paints.tokens(mark.node)}
                marks = [each for each in paints.marks_of(row) if said.issuperset(each.split())]
                is_of_row = self._selection.paints and self._painting.row_of(tile) == row[0].row
                if is_of_row and len(marks) == 1 and node:
                    at = self._painting.index_in(list(self._painting.path(tile))) or "turn_"
                    sign = field(node, "operator") + field(node, "operators")
                    name = "lacks_" if re.search("!|not", sign) else "has_"
                    return f"{name}({self._use(at)}, {literal(marks[0])})"
        return ""

    def _constant(self, value: Expression) -> str:
        """The value of a variable that is set elsewhere. An unknown mark goes by its name."""
        root, name, selection = root_of(value), variable_of(value), self._selection
        if not root or getattr(value, "name", "") == ITEM:
            return ""
        own = {*self._assigned(self._painting.statements), *selection.words.values()}
        is_bound = encloses(self._comparison.scope, self._letters.binder(root))
        if is_bound or variable(root.node) in {*own, self._comparison.at}:
            return ""
        loops = (e for e in self._letters.function.loops if e.node == selection.row[-1].loop)
        if words.is_length(name) or any(variable_of(each.bound) == name for each in loops):
            return "length_"
        is_mark = selection.own_list and (name.isupper() or words.is_colour(name))
        return json.dumps(name) if is_mark else ""

    def _assigned(self, statements: Collection[Node]) -> set[str]:
        targets = (each.target for each in self._letters.function.assignments if not each.operator)
        nodes = (each.node for each in targets if isinstance(each, Name) and each.node)
        return {variable(each) for each in nodes if statement_of(each) in statements}

    def _form(self, letter: Letter) -> str:
        """A text or a list, by how it is used. For Java, its type."""
        said, scope = re.escape(text(letter.word.node)), text(self._comparison.scope)
        is_of_tiles = letter.suffix or letter.item is letter.word
        if not self._is_java:
            is_list = is_of_tiles or re.search(rf"\b{said}({_USES_AS_A_LIST})", scope)
            return "list" if is_list else "text"
        is_by_identity = self._comparison.node.type == "binary_expression"
        source = self._letters.function.outline.source
        declared = re.findall(rf"(String|char|\w*List<\w+>) *(\[])? +{said}\b(\[])?", source)
        form = (
            "".join(declared[0])
            if declared
            else "char[]"
            if re.search(rf"{said}\[", scope)
            else "String"
        )
        if is_of_tiles:
            form = "char[]" if is_by_identity and "Text" not in letter.suffix else "String[]"
        elif re.search(rf"{said}\.(charAt|to\w+(Array|Case)|substring|split)", scope):
            form = "String"
        if is_by_identity and re.search(r"String[\[>]", form) and "charAt" not in scope:
            raise NotLifted  # Whether equal strings are the same depends on where they come from.
        return form


def _pattern(said: str, letter: Letter) -> str:
    return re.sub(rf"\b{re.escape(letter.at)}\b", "#", said)


def outdented(node: Node, written: str) -> str:
    """A tab counts as one blank, as it does in the node's column."""
    column = node.start_point.column
    return re.sub(r"(?<=\n)[ \t]+", lambda blanks: " " * (len(blanks[0]) - column), written)


def literal(value: str) -> str:
    return json.dumps(value, ensure_ascii=False)
