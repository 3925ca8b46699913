"""From the outlines of a project to its candidates."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from pegcheck._languages.analysis import boards, game, misuse
from pegcheck._languages.analysis.candidate import Candidate, Entries, InGame
from pegcheck._languages.analysis.codebase import Codebase
from pegcheck._languages.analysis.outline import Function, Symbols
from pegcheck._languages.analysis.scorers import ScorerFunctions
from pegcheck._notation.words import source as words

_MOST_ENTRIES = 6  # For one scorer.


def candidates_of(
    scorer: ScorerFunctions, entries: Callable[[ScorerFunctions], Iterable[Entries]]
) -> Iterator[Candidate]:
    first, codebase = scorer.first, scorer.codebase
    function, functions = first.function, [part.function for part in scorer.parts]
    called = [each for part in scorer.parts for each in part.trace.called]
    codes = game.codes_of(*first.origins, codebase, [*functions, *called])
    is_alphabet = boards.can_be_symbols(codes.symbols) and not _are_words(codes.symbols)
    symbols = codes.symbols if is_alphabet else ()
    candidate = Candidate(
        file=function.file,
        entry="",
        scorer=scorer.title,
        likelihood=scorer.likelihood,
        line=function.line,
        board=scorer.board,
        codes=replace(codes, symbols=symbols, are_looked_up=first.trace.looks_up_codes),
        order_known=any(part.order_known for part in scorer.parts),
        functions=frozenset((each.file, each.line) for each in functions),
        calls=frozenset((f.file, f.line) for f in called),
        obstacle=first.obstacle,
        is_used=any(_is_used(each, codebase) for each in functions),
        is_played=first.is_played,
        names_marks=words.names_marks(function.text),
        counts_itself=first.counts_itself,
        is_corrected=len(functions) == 1 and scorer.total is not None,
        second_count=misuse.second_count(scorer),
        misuses=tuple(misuse.misuses(scorer)),
    )
    if first.obstacle:
        yield candidate
        return
    spoilt = first.secret if first.spoils_secret else next(iter(scorer.never_reset), None)
    keeps = game.keeps(spoilt, function, codebase) if spoilt else False
    if (
        keeps is None and spoilt and spoilt.scope != "field"
    ):  # Without a game, it may be meant for copies.
        keeps = False
    is_typed = first.origins[1].is_typed and not first.origins[1].is_looked_up
    for each in list({each.once: each for each in entries(scorer)}.values())[:_MOST_ENTRIES]:
        in_game = [InGame(each.typed, "typed text")] if is_typed and each.typed else []
        if keeps is not False:
            in_game += [InGame(each.twice, "a second guess", bool(keeps), not first.spoils_secret)]
        yield replace(candidate, entry=each.once, in_game=tuple(in_game))


def _are_words(symbols: Symbols) -> bool:
    """A Wordle draws its whole secret from a list."""
    texts = list(map(str, symbols))
    return (
        len(set(map(len, texts))) == 1
        and len(texts[0]) > 3
        and not any(map(words.is_colour, texts[:1]))
    )


def _is_used(function: Function, codebase: Codebase) -> bool:
    """Any mention counts, since a function may be handed over or called from a page.

    Of several files that define one name, those that are imported have the mentions.
    """
    name, texts = function.name, {f: o.functions[0].text for f, o in codebase.outlines.items()}
    homes = {each.file for each in codebase.named(name)}
    homes |= {each.function.file for each in codebase.definitions(name) if not each.is_local}
    if len(homes) > 1:
        imported = {f for f in homes if any(words.imports(t, f.stem) for t in texts.values())}
        if imported and function.file not in imported:
            return texts[function.file].count(name) > 1
    return sum(text.count(name) for text in texts.values()) > len(codebase.named(name))
