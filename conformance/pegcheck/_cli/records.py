"""The commands that read or write records of scoring: verify, generate and explain."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import redirect_stdout
from itertools import takewhile
from pathlib import Path

import click
from click import Argument, IntRange, Option

from pegcheck._cli import flags
from pegcheck._cli.flags import RESULT_FORMS, Values
from pegcheck._core.errors import UsageError
from pegcheck._core.text import safe

_HARD_MODE = Option(["--hard-mode"], is_flag=True, help="Each guess must use the revealed letters.")
_BOARD_FROM = flags.FlagGroup("The configured board and notation", flags.CONFIGURATION.options)


@flags.command(
    [
        flags.FlagGroup(
            "How to read the file",
            [
                flags.value(
                    "columns",
                    "ROLE=NAME,...",
                    "The columns of secret, guess, and reply (or black and white), and of game."
                    " A name, or a number from 1. game=all: the file is one game.",
                ),
                flags.value("records", "EXPR", "JMESPath to the rows of a JSON file."),
                flags.value("alphabet", "SYMBOLS", "The file's symbols: 1..6, RGBY or red,green."),
                flags.value("result", "FORM", f"How a reply is written: {RESULT_FORMS}."),
                flags.value(
                    "response", "EXPR", "JMESPath from a reply to the part that holds the pegs."
                ),
            ],
        ),
        flags.FlagGroup("What to judge", [flags.CONTRACT, *flags.PROFILE, _HARD_MODE]),
        flags.FlagGroup(
            "Reports",
            [flags.value("failures", "FILE", "List every wrong record, as CSV."), *flags.REPORTS],
        ),
        Argument(["files"], nargs=-1, required=True),
    ]
)
def verify(given: Values) -> int:
    """Check a log or a table of guesses and replies against the oracle.

    It reads CSV, TSV, the tables of Markdown and Gherkin, JSON and JSON Lines, and works out the
    columns and the notation that no flag states.
    """
    from pegcheck._cli import output
    from pegcheck._commands.recheck import with_rechecks
    from pegcheck._commands.verify import verify
    from pegcheck._diagnosis.crashes import located
    from pegcheck._files.folders import expanded

    files = expanded(given.pop("files"))
    reports = output.take_reports(given, [*files, *filter(None, [given.get("failures")])])
    with output.showing_progress() as progress:
        result = verify(files, given, progress)
    result = with_rechecks(located(result, Path()), "verify", given | {"files": files})
    if given.get("failures") == "-":  # The list has standard output to itself.
        with redirect_stdout(sys.stderr):
            return output.deliver([result], reports)
    return output.deliver([result], reports)


@flags.command(
    [
        flags.FlagGroup(
            "What to write",
            [
                flags.value(
                    "alphabet", "SYMBOLS", "Write codes in these symbols: 1..6, RGBY or red,green."
                ),
                flags.choice(
                    "code-as",
                    ["list", "string", "spaces", "commas"],
                    "How a code is written. Default: list, but text in CSV and for words.",
                ),
                flags.value("result", "FORM", f"How a reply is written: {RESULT_FORMS}."),
                flags.value("words", "FILE", "Make the cases of these words, one on each line."),
                Option(
                    ["--minimal"],
                    is_flag=True,
                    help="Just a few that expose every catalogued fault.",
                ),
                flags.choice("format", ["jsonl", "json", "csv"], "Default: by the file's ending."),
                Option(["-o", "--output"], metavar="FILE", help="Default: standard output."),
            ],
        ),
        flags.CONTRACT,
        flags.PROFILE,
        flags.CASES,
        _BOARD_FROM,
    ]
)
def generate(given: Values) -> None:
    """Write cases with their right answers."""
    from pegcheck._cli.configured_board import BOARD, NOTATION, of_the_project
    from pegcheck._commands.generate import generate
    from pegcheck._config.records import parse_generate

    config = parse_generate(of_the_project(given, (*BOARD, *NOTATION, "words")))
    generate(config)
    if caveat := config.cases.contract.caveat:
        click.echo(caveat, err=True)


@flags.command(
    [
        *flags.named("preset"),
        flags.repeatable("got", "GUESS=REPLY", "A reply that you saw."),
        flags.value("next", "GUESS", "Say whether this guess could still win."),
        _HARD_MODE,
        flags.value("result", "FORM", f"For replies in no standard notation: {RESULT_FORMS}."),
        flags.value("alphabet", "SYMBOLS", "The board's symbols, such as 1..6 or RGBY."),
        Option(["--symbols"], type=IntRange(1, 100), help="How many symbols the board has."),
        flags.choice("repeats", ["both", "none"], "Whether codes repeat symbols."),
        flags.value("words", "FILE", "The secret is one of these words, one on each line."),
        flags.repeatable("same", "A=B", "These letters count as one."),
        _BOARD_FROM,
        Argument(["secret"], required=False),
        Argument(["guesses"], nargs=-1, metavar="[GUESS...]"),
    ]
)
def explain(given: Values) -> int:
    """Draw the pegs, and say why each position got its mark.

    Codes may be typed as 1123, 1,1,2,3, crane or red,red,blue. With several guesses, or with a
    board option, it also follows the game. With --got, it says whether the replies that you saw
    are right or, without a secret, which codes fit them.
    """
    from pegcheck._cli.configured_board import for_explain
    from pegcheck._commands.explain import explain
    from pegcheck._config.records import parse_explain

    typed = sys.argv[sys.argv.index("explain") + 1 :]
    given["guesses_before_got"] = tuple(_guesses_before_got(typed))
    options = for_explain(given)
    try:
        lines, is_right = explain(parse_explain(options))
    except UsageError as problem:
        if options.keys() <= given.keys():
            raise
        lines, is_right = explain(parse_explain(given))  # The dispute may be about another game.
        click.echo(f"warning: the configured board was not used: {safe(str(problem))}", err=True)
    flags.say(lines)
    return 0 if is_right else 1


def _guesses_before_got(words: Iterable[str]) -> Iterator[int]:
    """click keeps no order between options and arguments. The first argument is the secret."""
    rest, arguments = iter(words), 0
    for word in takewhile("--".__ne__, rest):
        if word.partition("=")[0] == "--got":
            yield max(0, arguments - 1)
        if not word.startswith("--"):
            arguments += 1
        elif "=" not in word and word not in _HARD_MODE.opts:
            next(rest, None)


COMMANDS = (verify, generate, explain)
