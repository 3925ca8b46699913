"""Reads a project without running it: what may be its scorers, and what could not be read."""

import os
import re
import shlex
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from pegcheck._config.presets import WORDLE
from pegcheck._core.text import plural
from pegcheck._languages import words
from pegcheck._languages.analysis import boards
from pegcheck._languages.analysis.candidate import ONLY_BY_NAME, Candidate, SourceBoard
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.listing import candidates_of
from pegcheck._languages.analysis.outline import Constant, Function, Outline
from pegcheck._languages.analysis.scorers import find_scorers
from pegcheck._languages.analysis.walk import (
    MAX_BYTES,
    MAX_FILES,
    project_folder,
    read_source,
    source_files,
)
from pegcheck._languages.language import Language
from pegcheck._languages.registry import ENDINGS, UNREAD_LANGUAGES, language_of
from pegcheck._languages.word_lists import WordLists, word_lists
from pegcheck._notation.words import EXACT_ROLE, MISPLACED_ROLE, token_role

_SECONDS = 4  # Of processor time, so that a busy machine reads as much as an idle one.
_OF_THE_WEB = (".html", ".htm", ".vue", ".svelte", ".jsx", ".tsx")
_WINDOWS = re.compile(r"(import|from) +(tkinter|pygame|PyQt|PySide|kivy|javax\.swing|javafx)")
_TOO_SLOW = "was not read in time"
_ALWAYS_READ = 100  # Files. Of a larger project, the rest are read only if they seem to score.
_MOST_NEIGHBOURS = 30  # A folder of more files holds more than one program.


@dataclass(frozen=True)
class Unread:
    """A file that may hold the game's scoring, and why none was found in it."""

    file: Path
    reason: str


@dataclass
class Scan:
    path: Path
    texts: dict[Path, str] = field(default_factory=dict)
    codebases: list[Codebase] = field(default_factory=list)
    found: list[Candidate] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    other_languages: dict[str, Path] = field(default_factory=dict)  # A file in each.
    cut_short: str = ""  # Why not all the files were read.

    def candidates(self, name: str | None = None) -> list[Candidate]:
        """Likeliest first. `name` keeps those of one function, or a method such as Game.check."""
        if name:
            return [each for each in self.found if name == each.scorer or name in each.names]
        return [each for each in self.found if each.likelihood > ONLY_BY_NAME]

    @cached_property
    def lifted(self) -> list[Candidate]:
        """The scoring of a Wordle, cut out of the functions around it."""
        from pegcheck._languages.lifting.listing import lifted

        found, deadline = [], time.thread_time() + _SECONDS
        for file, outline in (each for c in self.codebases for each in c.outlines.items()):
            board = SourceBoard(self._named_board(file).length or WORDLE.length)
            if self.is_searched(file) and (board := self.with_words(board, file)).is_wordle:
                styled = self._words_of_classes
                in_time = (each for each in outline.functions if time.thread_time() < deadline)
                found += [each for f in in_time for each in lifted(f, board, self.found, styled)]
        return found

    @cached_property
    def _words_of_classes(self) -> set[str]:
        """In the selectors of its style sheets and pages."""
        sheets = [self.texts[page].partition("<style")[2] for page in self.pages]
        for file in source_files(self.surroundings, (".css", ".scss", ".sass", ".less")):
            with suppress(OSError):
                sheets.append(read_source(file))
        names = re.findall(r"[.&][\w-]+", " ".join(sheets))
        return {*re.findall(r"[^\W_]+", " ".join(names))}

    @property
    def pages(self) -> list[Path]:
        return [file for file in self.texts if file.suffix.lower() in _OF_THE_WEB]

    @cached_property
    def how_to_play(self) -> str:
        """The command that checks the whole game. Empty for one in a window, which none does."""
        folder = self.surroundings
        if pages := self.pages:
            above = (each for each in pages[0].parents if each.is_relative_to(folder))
            for project in (each for each in above if (each / "package.json").is_file()):
                with suppress(OSError):
                    if '"build"' in read_source(project / "package.json"):
                        page = shlex.quote(os.path.relpath(project))
                        return f"pegcheck play --page {page} --build 'npm install && npm run build'"
            return f"pegcheck play --page {shlex.quote(os.path.relpath(pages[0].parent))}"
        has_window = any(map(_WINDOWS.search, self.texts.values()))
        return "" if has_window else "pegcheck play -- COMMAND"

    def is_searched(self, file: Path) -> bool:
        """The files around a named one only show how its game uses it."""
        return self.path.is_dir() or file == self.path

    def board(self, file: Path) -> SourceBoard:
        return self.with_words(self._named_board(file), file)

    def _named_board(self, file: Path) -> SourceBoard:
        known = (boards.board_of(file, each) for each in self.codebases if file in each.outlines)
        return next(known, SourceBoard())

    def legend(self, location: str, is_wordle: bool) -> str:
        """What a file's texts and comments, and a Wordle's constants, say that replies mean."""
        own = (text for file, text in self.texts.items() if file.name == Path(location).name)
        lines = [line for text in own for line in words.prose_of(text)]
        for each in (d for c in self.codebases for d in c.all_definitions if is_wordle):
            role = token_role(each.name) if each.name[:1].isupper() else None
            if isinstance(each.value, Constant) and role in (EXACT_ROLE, MISPLACED_ROLE):
                meaning = "exact" if role == EXACT_ROLE else "misplaced"
                lines.append(f"{each.value.value}: {meaning}")
        return "\n".join(lines)

    @cached_property
    def words(self) -> WordLists:
        return word_lists(self.surroundings)

    @cached_property
    def _names_wordle(self) -> bool:
        texts = [self.surroundings.absolute().name, *(file.name for file in self.texts)]
        for readme in self.surroundings.glob("[Rr][Ee][Aa][Dd][Mm][Ee]*"):
            with suppress(OSError):
                texts.append(read_source(readme))
        return any("wordle" in text.lower() for text in (*texts, *self.texts.values()))

    @property
    def surroundings(self) -> Path:
        """A lone script may lie among any number of other things."""
        if self.path.is_dir():
            return self.path
        folder = project_folder(self.path)
        is_shared = len(list(folder.iterdir())) > _MOST_NEIGHBOURS or folder == Path.home()
        return self.path if is_shared else folder

    def with_words(self, board: SourceBoard, file: Path, draws_pegs: bool = False) -> SourceBoard:
        """Two signs make a Wordle: its name, five letters, its marks, and a list of words."""
        text, is_named = self.texts.get(file, ""), "wordle" in file.stem.lower()
        if draws_pegs or (words.names_a_game_of_pegs(f"{file.stem} {text}") and not is_named):
            return board
        is_of_words = (
            "wordle" in self.surroundings.absolute().name.lower() and "word" in text.lower()
        )
        signs = (is_named or is_of_words) + self._names_wordle
        signs += (board.length == WORDLE.length) + words.names_tiles(text)
        if signs < 2 and not ((signs or "word" in text.lower()) and self.words.answers):
            return board
        if self.words.answers:
            return SourceBoard(len(self.words.answers[0]), (), True)
        # A loop over four letters is a fault, unless a constant says that there are four.
        is_short = board.length and board.length < WORDLE.length
        return SourceBoard(self._named_board(file).length if is_short else board.length, (), True)


def scan(path: Path) -> Scan:
    """Of a folder, or of one file. The files around that one show how its game uses it."""
    result, started = Scan(path), time.thread_time()
    for file in _files(result):
        _read(result, file)
    outlines: dict[Language, dict[Path, Outline]] = {}
    # The files with the most signs of the game come first, since time may run out.
    signs = {file: words.promise(file, text) for file, text in result.texts.items()}
    for rank, file in enumerate(sorted(signs, key=lambda each: (each != path, -signs[each]))):
        text = result.texts[file]
        if not (language := language_of(file)):
            name = UNREAD_LANGUAGES.get(file.suffix.lower(), "")
            result.other_languages.setdefault(name, file)
            _note_unread(result, file, f"is in {name}, which --call does not read")
        elif rank >= _ALWAYS_READ and not words.may_score(text):
            continue
        elif time.thread_time() < started + _SECONDS / 2:
            # Languages that have one outline, as JavaScript and TypeScript do, are read together.
            family = next((each for each in outlines if each.outline is language.outline), language)
            outline = outlines.setdefault(family, {})[file] = language.outline(file, text)
            if outline.error_line:
                _note_unread(result, file, f"has a syntax error at line {outline.error_line}")
        else:
            _note_unread(result, file, _TOO_SLOW)
    for family, of_files in outlines.items():
        result.codebases.append(Codebase(of_files))
        try:
            result.found += _candidates(result, result.codebases[-1], family, started + _SECONDS)
        except RecursionError:
            result.cut_short = "its code is nested too deeply to be followed"
    result.found.sort(key=lambda candidate: -candidate.likelihood)
    return result


def _files(result: Scan) -> list[Path]:
    path = result.path
    if path.is_dir():
        files = source_files(path, {*ENDINGS, *UNREAD_LANGUAGES})
        if len(files) > MAX_FILES:
            count = plural(len(files), "source file")
            result.cut_short = f"it has {count}, and {MAX_FILES:,} were read"
        return files[:MAX_FILES]
    language = language_of(path)
    beside = [] if not language else source_files(result.surroundings, language.endings)
    others = [file for file in beside if file.absolute() != path.absolute()]
    return [path, *(others if len(others) <= _MOST_NEIGHBOURS else ())]


def _read(result: Scan, file: Path) -> None:
    try:
        if file.stat().st_size <= MAX_BYTES:
            result.texts[file] = read_source(file)
        elif words.may_score(read_source(file)):
            reason = f"has over {MAX_BYTES // 2**20} MiB, and was not read"
            result.unread.append(Unread(file, reason))
    except OSError as error:
        if result.is_searched(file):
            result.unread.append(Unread(file, f"cannot be read ({error.strerror})"))


def _note_unread(result: Scan, file: Path, reason: str) -> None:
    if result.is_searched(file) and words.may_score(result.texts[file]):
        result.unread.append(Unread(file, reason))


def _candidates(
    result: Scan, codebase: Codebase, language: Language, deadline: float
) -> Iterator[Candidate]:
    def functions() -> Iterator[Function]:
        for file, outline in codebase.outlines.items():
            if time.thread_time() > deadline:
                _note_unread(result, file, _TOO_SLOW)
            elif result.is_searched(file):
                yield from outline.functions

    for scorer in find_scorers(functions()):
        if time.thread_time() > deadline + _SECONDS / 2:
            _note_unread(result, scorer.function.file, _TOO_SLOW)
            continue
        for each in candidates_of(scorer, language.entries):
            board = result.with_words(each.board, each.file, each.codes.draws_pegs)
            yield replace(each, board=board)
