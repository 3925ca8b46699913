"""What `verify` says about the tables of a file."""

import shlex
from collections.abc import Sequence

from pegcheck._checks.verify.answers import Answer
from pegcheck._checks.verify.codes import Codes, NotACode, is_blank, quoted
from pegcheck._checks.verify.columns import Columns
from pegcheck._checks.verify.layout import Layout
from pegcheck._config.records import VerifyConfig
from pegcheck._core.text import clip
from pegcheck._notation.result import Counts, Marks, Pegs

_EXAMPLE = """\
    secret,guess,black,white
    1123,1211,1,2
A reply may also be one column, such as 1A2B, +-- or GYY-. If the file is such a table, name its \
columns: --columns secret=NAME,guess=NAME,reply=NAME"""


def no_table(file: str) -> str:
    return f"{file} holds no table of guesses and replies. It takes one like this:\n{_EXAMPLE}"


def workbook(file: str) -> str:
    return f"{file} is a workbook. Save its sheet as CSV, with a table like this:\n{_EXAMPLE}"


def no_column(file: str, wanted: str, names: Sequence[str]) -> str:
    return f"{file} has no column {wanted!r}; it has {_listed(names)}"


def learnt(columns: Columns, layout: Layout, config: VerifyConfig) -> str:
    secret = f"the secret in {_column(columns, layout.secret)}" if layout.secret else "no secret"
    replies = " and ".join(_meaning(columns, answer) for answer in layout.answers)
    return (
        f"Read {secret}, the guess in {_column(columns, layout.guess)}, and {replies}."
        f" To pin that: {flags(columns, layout, config)}"
    )


def unsure(columns: Columns, layout: Layout, config: VerifyConfig) -> str:
    options = [layout, *layout.rivals]
    if any(option.codes.names != layout.codes.names for option in options):
        return (
            "the replies are right only if capital and small letters are different symbols."
            f"\nIf they are: {flags(columns, layout, config)}"
            f"\nIf they are not: {flags(columns, options[1], config)}"
        )
    cause = "nothing says what the replies mean, and the verdict depends on it"
    lines = [f"{cause}. They look like {_examples(columns, layout.answers[0].columns)}."]
    for option in options:
        meaning = " and ".join(_meaning(columns, answer) for answer in option.answers)
        lines.append(f"For {meaning}: {flags(columns, option, config)}")
    return "\n".join(lines)


def no_games(columns: Columns, layout: Layout) -> str:
    return (
        "the rows have no secret, and nothing says which game each belongs to. If the file is one"
        " game, add --columns game=all. If not, name a column with --columns game=NAME or"
        f" --columns secret=NAME; it has {_listed(columns.names)}"
    )


def unreadable(columns: Columns, config: VerifyConfig) -> str:
    if config.names and (problem := _outside_alphabet(columns, config)):
        return problem
    cells = (f"{n.removeprefix('..')}: {_examples(columns, [n], 1)}" for n in columns.names[:12])
    return (
        f"the guesses or their replies cannot be read ({'; '.join(cells)}). Name the columns with"
        " --columns secret=NAME,guess=NAME,reply=NAME (or black=NAME,white=NAME), and the notation"
        " with --result, such as marks:G,Y,- or pegs:+,-"
    )


def flags(columns: Columns, layout: Layout, config: VerifyConfig) -> str:
    """The flags that state a layout."""
    roles = [("secret", layout.secret), ("guess", layout.guess)]
    words: list[str] = []
    for answer in layout.answers:
        is_counts = len(answer.columns) > 1
        roles += zip(("black", "white") if is_counts else ("reply",), answer.columns, strict=True)
        result = answer.reading.result
        if not is_counts or (isinstance(result, Counts) and result.total):
            words = [w for name, v in answer.reading.options.items() for w in (f"--{name}", v)]
    roles.append(("game", None if layout.secret else columns.game))
    stated = [f"{role}={columns.short_name(name)}" for role, name in roles if name]
    if config.columns.is_one_game:
        stated.append("game=all")
    if layout.secret and len(layout.codes.names) > 1:
        words = ["--alphabet", layout.codes.text, *words]
    return shlex.join(["--columns", ",".join(stated), *words])


def _meaning(columns: Columns, answer: Answer) -> str:
    result, where = answer.reading.result, _column(columns, answer.columns[0])
    match result:
        case Marks(exact, misplaced, absent):
            return f"marks in {where} ({exact} exact, {misplaced} misplaced, {absent} absent)"
        case Pegs(black, white):
            return f"pegs in {where} ({black} black, {white} white)"
    second = "black plus white" if result.total else "white"
    if len(answer.columns) > 1:
        return f"black in {where} and {second} in {_column(columns, answer.columns[1])}"
    order = f"{second}, then black" if result.black == "1" else f"black, then {second}"
    return f"two counts in {where} ({order})"


def _column(columns: Columns, name: str) -> str:
    short = name.removeprefix("..")
    return f"column {short}" if short.isdecimal() else repr(short)


def _examples(columns: Columns, names: Sequence[str], count: int = 3) -> str:
    rows = zip(*(columns.cells[name] for name in names), strict=True)
    texts = ("/".join(map(quoted, row)) for row in rows if not all(map(is_blank, row)))
    return ", ".join(list(dict.fromkeys(texts))[:count]) or "nothing"


def _outside_alphabet(columns: Columns, config: VerifyConfig) -> str | None:
    codes = Codes(config.names, ())
    for wanted in ("secret", "guess"):
        for name in columns.candidates(wanted)[:1]:
            try:
                for cell in columns.cells[name]:
                    if not is_blank(cell):
                        codes.read(cell)
            except NotACode as problem:
                return f"a {wanted} {problem}"
    return None


def _listed(names: Sequence[str]) -> str:
    return clip(", ".join(repr(name.removeprefix("..")) for name in names), 300)
