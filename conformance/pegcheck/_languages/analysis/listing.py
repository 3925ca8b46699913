"""From a scorer to the candidates that may call it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from pegcheck._languages import words
from pegcheck._languages.analysis import boards, library, misuse, repeats
from pegcheck._languages.analysis.candidate import Candidate, Entries, InGame, PassedCodes
from pegcheck._languages.analysis.outline import Function, Symbols
from pegcheck._languages.analysis.scorers import ScorerSource, is_marked_again, reached_functions
from pegcheck._languages.analysis.second_guess import meets_changes

_MOST_ENTRIES = 6  # For one scorer.


def candidates_of(
    scorer: ScorerSource, entries: Callable[[ScorerSource], Iterable[Entries]]
) -> Iterator[Candidate]:
    first, function, (secret, guess) = scorer.first, scorer.function, scorer.first.origins
    is_alphabet = boards.can_be_symbols(secret.symbols) and not _are_words(secret.symbols)
    bars = cache(partial(repeats.bars_of, first, [*scorer.functions, *scorer.called]))
    symbols, second = secret.symbols if is_alphabet else (), misuse.second_count(scorer)
    cases = {library.CASES[name] for name in (secret.calls | guess.calls) & library.CASES.keys()}
    case = cases.pop() if len(cases) == 1 else ""
    candidate = Candidate(
        file=function.file,
        entry="",
        scorer=scorer.title,
        likelihood=scorer.likelihood,
        line=function.line,
        board=scorer.board,
        codes=PassedCodes(symbols, bars, first.trace.looks_up_codes, case),
        order_known=any(part.order_known for part in scorer.parts),
        is_order_shown=first.is_order_shown,
        is_called_reversed=first.is_called_reversed,
        functions=frozenset((each.file, each.line) for each in scorer.functions),
        calls=frozenset((each.file, each.line) for each in scorer.called),
        obstacle=first.obstacle,
        is_used=any(map(_is_used, scorer.functions)),
        is_reached=function in reached_functions(function.codebase),
        is_played=first.is_played,
        names_marks=words.names_marks(function.text),
        counts_itself=first.counts_itself,
        is_corrected=len(scorer.parts) == 1 and bool(scorer.total or second == "a total"),
        is_marked_again=any(map(is_marked_again, function.sites)),
        sorts=bool(first.trace.library_calls & {"sort", "sort!", "sorted"}),
        second_count=second,
        misuses=lambda: tuple(misuse.misuses(scorer)),
    )
    if first.obstacle:
        yield candidate
        return
    meets, is_typed = meets_changes(scorer), guess.is_typed and not guess.is_looked_up
    for each in list({each.once: each for each in entries(scorer)}.values())[:_MOST_ENTRIES]:
        in_game = [InGame(each.typed, "typed text")] if is_typed and each.typed else []
        if meets is not False:
            in_game += [InGame(each.twice, "a second guess", bool(meets), not first.spoils_secret)]
        yield replace(candidate, entry=each.once, in_game=tuple(in_game))


def _are_words(symbols: Symbols) -> bool:
    """A Wordle draws its whole secret from a list."""
    first, lengths = str(symbols[0]), {len(str(each)) for each in symbols}
    return len(lengths) == 1 and len(first) > 3 and not words.is_colour(first)


def _is_used(function: Function) -> bool:
    """Any mention counts, since a function may be handed over or called from a page.

    Of several files that define one name, those that are imported have the mentions.
    """
    name, codebase = function.name, function.codebase
    texts = [outline.source for outline in codebase.outlines.values()]
    homes = {each.file for each in codebase.named(name)}
    homes |= {each.function.file for each in codebase.shared_definitions(name)}
    if len(homes) > 1:
        imported = {file for file in homes if any(words.imports(t, file.stem) for t in texts)}
        if imported and function.file not in imported:
            return function.outline.source.count(name) > 1
    return sum(text.count(name) for text in texts) > len(codebase.named(name))
