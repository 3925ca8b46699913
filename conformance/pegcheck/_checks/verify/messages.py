"""What `verify` says about the tables of a file."""

import shlex
from collections.abc import Sequence
from dataclasses import replace

from pegcheck._checks.verify.codes import CodeReader, NotACode, is_blank, quoted
from pegcheck._checks.verify.columns import Columns
from pegcheck._checks.verify.layout import Layout
from pegcheck._checks.verify.reply_column import ReplyColumn
from pegcheck._config.presets import WORDLE
from pegcheck._core.run import Pins
from pegcheck._notation.result import Counts, Marks, Pegs


def no_table(file: str) -> str:
    return f"""\
{file} holds no table of guesses and replies. Save one as CSV, like this:
    secret,guess,black,white
    1123,1211,1,2
A reply may also be one column, such as 1A2B, +-- or GYY-. If the file is such a table, name its \
columns: --columns secret=NAME,guess=NAME,reply=NAME"""


def learnt(layout: Layout) -> str:
    secret = f"the secret in {_column(layout.secret)}" if layout.secret else "no secret"
    replies = " and ".join(map(_meaning, layout.replies))
    return (
        f"Read {'a Wordle, with ' * layout.is_wordle}{secret}, the guess in"
        f" {_column(layout.guess)}, and {replies}. To pin that: {_flags(layout)}"
    )


def unsure(layout: Layout) -> str:
    column = next(column for column in layout.replies if column.options)
    cause = "nothing says what the replies mean, and the verdict depends on it"
    lines = [f"{cause}. They look like {_examples(layout.columns, column.names)}."]
    for option in column.options:
        lines.append(f"For {_meaning(option)}: {_flags(replace(layout, replies=[option]))}")
    return "\n".join(lines)


def unjudged(layout: Layout, name: str) -> str:
    guesses = [each for each in layout.columns.names if layout.columns.is_named("guess", each)]
    if guesses[1:] and layout.guess not in layout.columns.groups:
        return f"the rows hold several guesses; judge each by itself, as with {_flags(layout)}"
    return (
        f"the cells of {_column(name)} look like replies too, but do not fit these guesses."
        " To judge them, name them in --columns as reply=, or as black= and white=."
        f"\nIf they are something else: {_flags(layout)}"
    )


def other_secret(layout: Layout, name: str) -> str:
    so, otherwise = _flags(replace(layout, secret=name)), _flags(layout)
    return f"{name!r} may hold the secret.\nIf so: {so}\nIf not: {otherwise}"


def doubt(layout: Layout, problem: str) -> str:
    return f"{problem}.\nTo have just these columns judged as they stand: {_flags(layout)}"


def no_games(columns: Columns) -> str:
    return (
        "the rows have no secret, and nothing says which game each belongs to. If the file is one"
        " game, add --columns game=all. If not, name a column with --columns game=NAME or"
        f" --columns secret=NAME; it has {columns.listed}"
    )


def unreadable(columns: Columns) -> str:
    names = columns.config.names
    for wanted in ("secret", "guess") if names else ():
        cells = (cell for name in columns.candidates(wanted)[:1] for cell in columns.cells[name])
        try:
            list(map(CodeReader(names, ()).read, filter(None, cells)))
        except NotACode as problem:
            return f"a {wanted} {problem}"
    examples = (f"{n.removeprefix('..')}: {_examples(columns, [n], 1)}" for n in columns.names[:12])
    return (
        f"the guesses or their replies cannot be read ({'; '.join(examples)}). Name the columns"
        " with --columns secret=NAME,guess=NAME,reply=NAME (or black=NAME,white=NAME), and the"
        " notation with --result, such as marks:G,Y,- or pegs:+,-"
    )


def pins(layout: Layout) -> Pins:
    """The options that state a layout."""
    roles = [("secret", layout.secret), ("guess", layout.guess)]
    reading: dict[str, str] = {}
    for column in layout.replies:
        is_counts, result = len(column.names) > 1, column.reading.result
        roles += zip(("black", "white") if is_counts else ("reply",), column.names, strict=True)
        if not is_counts or (isinstance(result, Counts) and result.total):
            reading = column.reading.options
    roles.append(("game", layout.columns.game))
    stated = [f"{part}={layout.columns.short_name(name)}" for part, name in roles if name]
    found: Pins = {"columns": ",".join(stated + ["game=all"] * layout.columns.config.is_one_game)}
    board = (*set(layout.lengths), len(layout.codes.names))
    if layout.is_wordle and board == (WORDLE.length, WORDLE.symbols):
        found["preset"] = WORDLE.name
    elif layout.secret and len(layout.codes.names) > 1:
        found["alphabet"] = layout.codes.text
    return {**found, **reading}


def _flags(layout: Layout) -> str:
    return shlex.join(w for n, value in pins(layout).items() for w in (f"--{n}", str(value)))


def _meaning(column: ReplyColumn) -> str:
    result, where = column.reading.result, _column(column.names[0])
    match result:
        case Marks(exact, misplaced, absent):
            return f"marks in {where} ({exact} exact, {misplaced} misplaced, {absent} absent)"
        case Pegs(black, white):
            return f"pegs in {where} ({black} black, {white} white)"
    second = "black plus white" if result.total else "white"
    if len(column.names) > 1:
        return f"black in {where} and {second} in {_column(column.names[1])}"
    order = f"{second}, then black" if result.black == "1" else f"black, then {second}"
    return f"two counts in {where} ({order})"


def _column(name: str) -> str:
    short = name.removeprefix("..")
    return f"column {short}" if short.isdecimal() else repr(short)


def _examples(columns: Columns, names: Sequence[str], count: int = 3) -> str:
    rows = zip(*(columns.cells[name] for name in names), strict=True)
    texts = ("/".join(map(quoted, row)) for row in rows if not all(map(is_blank, row)))
    return ", ".join(list(dict.fromkeys(texts))[:count]) or "nothing"
