"""The languages that --call takes. Each is a row here, and a folder."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath
from pkgutil import resolve_name
from typing import Any

from pegcheck._languages.language import Language


def _on_use(name: str) -> Callable[..., Any]:
    """A parser is slow to load, so a language's modules are imported only when they are needed."""
    return lambda *arguments: resolve_name(f"pegcheck._languages.{name}")(*arguments)


PYTHON = Language(
    name="Python",
    endings=(".py",),
    program=sys.executable,
    how_to_get="name one with --interpreter",
    outline=_on_use("python.outlining:outline"),
    entries=_on_use("python.outlining:PythonWriter"),
    command=_on_use("python.running:command"),
    reproduce=_on_use("python.running:reproduce"),
    rejects=lambda error: "ValueError" in error.classes,
    templates=(
        "{game}(secret).{name}(guess)",
        "g = {game}(); g.code = secret; g.{name}(guess)",
        "CODE = secret; {name}(guess)",
    ),
    documents=True,
)
JAVASCRIPT = Language(
    name="JavaScript",
    endings=(".js", ".cjs", ".mjs", ".jsx"),
    program="node",
    how_to_get="install Node.js 18 or later, or name it with --interpreter",
    outline=_on_use("javascript.outlining:outline"),
    entries=_on_use("javascript.outlining:JavaScriptWriter"),
    command=_on_use("javascript.running:command"),
    reproduce=_on_use("javascript.running:reproduce"),
    parameters=_on_use("javascript.entries:parameters"),
    # It has no class for a bad value, so anything is a refusal but a slip in the code.
    rejects=lambda error: error.kind not in ("wrong-type", "missing-name", "missing-package"),
    templates=(
        "new {game}(secret).{name}(guess)",
        "let g = new {game}(); g.code = secret; g.{name}(guess)",
        "CODE = secret; {name}(guess)",
    ),
    if_a_package_is_missing="If it needs that package, install it: npm install.",
    documents=True,
)
RUBY = Language(
    name="Ruby",
    endings=(".rb",),
    program="ruby",
    how_to_get="install it with apt install ruby or brew install ruby, or see ruby-lang.org",
    outline=_on_use("ruby.outlining:outline"),
    entries=_on_use("ruby.outlining:RubyWriter"),
    command=_on_use("ruby.running:command"),
    reproduce=_on_use("ruby.running:reproduce"),
    rejects=_on_use("ruby.running:rejects"),
    templates=(
        "{game}.new(secret).{name}(guess)",
        "{game}.allocate.instance_eval {{ @code = secret; {name}(guess) }}",
    ),
    if_a_package_is_missing="Install the gem, or run pegcheck under bundle exec.",
)
JAVA = Language(
    name="Java",
    endings=(".java",),
    program="javac",
    how_to_get="install a JDK, as with apt install default-jdk or brew install openjdk",
    outline=_on_use("java.outlining:outline"),
    entries=_on_use("java.outlining:JavaWriter"),
    command=_on_use("java.running:command"),
    rejects=lambda error: "IllegalArgumentException" in error.classes,
    templates=(
        "new {game}(secret).{name}(guess)",
        "game = new {game}(); game.code = secret; game.{name}(guess)",
    ),
)
C = Language(
    name="C",
    endings=(".c", ".h"),
    program="cc",
    how_to_get="install gcc or clang, as with apt install gcc or xcode-select --install",
    outline=_on_use("c.outlining:outline"),
    entries=_on_use("c.entries:entries"),
    command=_on_use("c.running:command"),
    rejects=lambda error: False,
    templates=("code = secret; {name}(guess)", "{name}(secret, guess); [black, white]"),
    objects=False,
)
TYPESCRIPT = replace(JAVASCRIPT, name="TypeScript", endings=(".ts", ".tsx", ".mts", ".cts"))
HTML = replace(JAVASCRIPT, name="HTML", endings=(".html", ".htm", ".vue", ".svelte"))
LANGUAGES = (PYTHON, JAVASCRIPT, TYPESCRIPT, HTML, RUBY, JAVA, C)
ENDINGS = frozenset(ending for language in LANGUAGES for ending in language.endings)
# A game in one of these is pointed to `play` and `init`.
UNREAD_LANGUAGES = {
    **dict.fromkeys((".cpp", ".cc", ".cxx", ".hpp"), "C++"),
    **{".cs": "C#", ".go": "Go", ".rs": "Rust", ".kt": "Kotlin", ".swift": "Swift", ".php": "PHP"},
    **{".dart": "Dart", ".scala": "Scala", ".hs": "Haskell", ".lua": "Lua", ".vb": "Visual Basic"},
    **{".ex": "Elixir", ".pl": "Perl", ".r": "R", ".ipynb": "a notebook"},
}


def language_of(location: str | PurePath) -> Language | None:
    """By the file's ending. A file without one is taken for Python."""
    ending = PurePath(location).suffix.lower() or ".py"
    return next((language for language in LANGUAGES if ending in language.endings), None)
