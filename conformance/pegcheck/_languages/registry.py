"""The languages that --call takes. Each is a row here, and a bridge."""

from pathlib import PurePath

from pegcheck._languages import c, java, javascript, python, ruby
from pegcheck._languages.language import Language

LANGUAGES = (
    python.LANGUAGE,
    javascript.LANGUAGE,
    javascript.TYPESCRIPT,
    javascript.HTML,
    ruby.LANGUAGE,
    java.LANGUAGE,
    c.LANGUAGE,
)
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
