"""What may be a scorer in JavaScript, TypeScript or a web page, and the board that it names.

The parser is imported on use, so that a run in another language does not pay for it.
"""

from pathlib import Path

from pegcheck._languages.analysis.candidate import Board, Candidate

_PAGES = (".html", ".htm")
_LONGEST_LINE = 5000  # A longer one was written by a bundler.


def candidates(path: Path, source: str) -> list[Candidate]:
    from pegcheck._languages.analysis.listing import candidates_of
    from pegcheck._languages.javascript.outlining import SYNTAX, outline_of
    from pegcheck._languages.javascript.parsing import tree_of

    if path.suffix.lower() in _PAGES:
        source = _scripts(source)
    if len(source) > _LONGEST_LINE * (source.count("\n") // 20 + 1):
        return []
    return candidates_of(path, outline_of(tree_of(source, path.suffix.lower())), SYNTAX)


def error_line(path: Path, source: str) -> int | None:
    from pegcheck._languages.analysis import syntax
    from pegcheck._languages.javascript.parsing import tree_of

    ending = path.suffix.lower()
    return syntax.error_line(tree_of(_scripts(source) if ending in _PAGES else source, ending))


def board(source: str) -> Board:
    from pegcheck._languages.javascript.constants import board_in
    from pegcheck._languages.javascript.parsing import tree_of

    return board_in(tree_of(source, ".tsx"))  # That grammar takes nearly all of the others.


def board_of_page(source: str) -> Board:
    return board(_scripts(source))


def _scripts(page: str) -> str:
    """The page's own scripts as one, each still on its lines."""
    from pegcheck._languages.javascript.parsing import scripts_of

    joined = ""
    for script in scripts_of(page):
        if script.source:
            joined += "\n" + script.source.replace("\n", "", joined.count("\n") + 1)
    return joined
