"""The flags, in the groups that commands share. The configuration file reads the same lists."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, get_args

import click
from click import Choice, Option
from click.core import ParameterSource
from msgspec import Struct

from pegcheck._core.profile import Repeats
from pegcheck._reports import FORMATS
from pegcheck_schemas import CONTRACTS

Values = dict[str, Any]
Callback = Callable[[Values], int | None]


class FlagGroup(Struct, frozen=True):
    """Flags that `--help` lists under one heading."""

    heading: str
    options: Sequence[Option]

    def __iter__(self) -> Iterator[Option]:
        return iter(self.options)


def switch(name: str, help_text: str) -> Option:
    """Each has an opposite, so that a flag can overrule the configuration."""
    return Option([f"--{name}/--no-{name}"], help=help_text)


def value(name: str, metavar: str, help_text: str, **settings: Any) -> Option:
    return Option([f"--{name}"], metavar=metavar, help=help_text, **settings)


def choice(name: str, choices: Sequence[str], help_text: str, **settings: Any) -> Option:
    return Option([f"--{name}"], type=Choice(choices), help=help_text, **settings)


def repeatable(name: str, metavar: str, help_text: str) -> Option:
    return value(name, metavar, f"{help_text} Repeatable.", multiple=True)


RESULT_FORMS = "counts:BLACK,WHITE, pegs:BLACK,WHITE or marks:EXACT,MISPLACED,ABSENT"
CONTRACT = choice("contract", CONTRACTS, "Default: feedback.")
TARGET = FlagGroup(
    "The target",
    [
        value("url", "URL", "Check a server that takes each input as a POST."),
        value("call", "PATH[:FUNCTION]", "Check a function, or find one in a file or folder."),
        switch("one-shot", "Start the command once for each input."),
        value("reject-status", "N", "With --one-shot: the exit status that rejects.", type=int),
        repeatable("header", "'K: V'", "With --url: send this header."),
        value("interpreter", "PATH", "With --call: the interpreter or compiler to use."),
        value("timeout", "SECONDS", "How long one input may take. Default: 10.", type=float),
        value("jobs", "N", "How many processes, connections or folders at once.", type=int),
    ],
)
CONVENTION = FlagGroup(
    "How it writes codes and replies",
    [
        value("request", "EXPR", "JMESPath from the contract's input to the target's."),
        value("response", "EXPR", "JMESPath from the target's reply to the contract's output."),
        value("alphabet", "SYMBOLS", "The target's symbols: 1..6, RGBY or red,green."),
        value("code-as", "FORM", "A code is a list, string, spaces, commas, lines or number."),
        value("result", "FORM", f"{RESULT_FORMS}."),
    ],
)
PROFILE = FlagGroup(
    "What it must handle",
    [
        value("preset", "NAME", "The board of mastermind, wordle or bulls-and-cows."),
        value("length", "N|LOW..HIGH", "The code lengths that the target claims."),
        value("symbols", "N|LOW..HIGH", "The symbol counts that the target claims."),
        choice("repeats", get_args(Repeats), "Which codes may repeat a symbol."),
        switch("counts-only", "Ignore perPositionFeedback."),
        switch("validation", "Whether invalid inputs must be rejected."),
        repeatable("set", "FIELD=VALUE", "Pin an enumerated or boolean field."),
        switch("strict-json", "Also send unusual JSON, and lines that are not JSON."),
        switch("knuth-ties", "solver: demand Knuth's tie-break."),
        value("max-guesses", "N", "solver: the limit for `any`. Default: 10.", type=int),
        value("draws", "N", "secret: the draws on each board. Default: 40000.", type=int),
    ],
)
CASES = FlagGroup(
    "Which cases",
    [
        repeatable("suite", "NAME", "Only this suite."),
        repeatable("only", "GLOB", "Only cases whose id or a tag matches."),
        repeatable("skip", "GLOB", "No cases whose id or a tag matches."),
        value("seed", "N", "The seed of the generated cases. Default: 0.", type=int),
        value("fuzz", "N", "Add N cases from Hypothesis.", type=int),
        switch("exhaustive", "Add every pair of the profile's boards."),
        value("shard", "K/N", "With --exhaustive: part K of N."),
    ],
)
GATE = FlagGroup(
    "In CI",
    [
        value("cases", "FILE", "Run these cases in place of the suites."),
        value("words", "FILE", "Make the cases of these words, in place of the suites."),
        value("baseline", "FILE", "Excuse the known failures in this file."),
        switch("update-baseline", "Record today's failures in the baseline."),
        switch("fail-fast", "Stop after the first batch that has a failure."),
    ],
)
REPORTS = FlagGroup(
    "Reports", [value(name, "FILE", help_text) for name, help_text in FORMATS.items()]
)
MANY = FlagGroup(
    "Running the code",
    [
        repeatable("each", "GLOB", "Repeat the check in each folder that matches."),
        value("build", "COMMAND", "A shell command to run first, in a copy of the folder."),
        switch("in-place", "Run in the real folder and home, and deny nothing."),
        repeatable("env", "NAME[=VALUE]", "Pass or set a variable."),
        value("time-limit", "SECONDS", "With --each: for one folder. Default: 300.", type=float),
    ],
)
CONFIGURATION = FlagGroup(
    "Configuration",
    [
        value("config", "FILE", "Default: pegcheck.toml, or pyproject.toml."),
        repeatable("target", "NAME", "Only this configured target."),
    ],
)
RUN = [
    TARGET,
    CONVENTION,
    FlagGroup(PROFILE.heading, [CONTRACT, *PROFILE]),
    CASES,
    GATE,
    MANY,
    REPORTS,
]


def named(*names: str) -> list[Option]:
    """Some flags of `run`, for another command to share."""
    options = {option.opts[0]: option for group in RUN for option in group}
    return [options[f"--{name}"] for name in names]


class _GroupedCommand(click.Command):
    groups: Sequence[FlagGroup] = ()

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        grouped = {option for group in self.groups for option in group}
        rest = [p for p in self.get_params(ctx) if isinstance(p, Option) and p not in grouped]
        for group in (*self.groups, FlagGroup("Other options" if grouped else "Options", rest)):
            with formatter.section(group.heading):
                formatter.write_dl([row for o in group if (row := o.get_help_record(ctx))])


def command(
    parameters: Sequence[click.Parameter | FlagGroup], **settings: Any
) -> Callable[[Callback], click.Command]:
    """A command whose function gets just the parameters that the user gave."""

    def build(function: Callback) -> click.Command:
        def call(**values: Any) -> int | None:
            source = click.get_current_context().get_parameter_source
            # Some versions of click count an empty list of arguments as given.
            given = {k: v for k, v in values.items() if v != () and v is not None}
            return function({k: given[k] for k in given if source(k) != ParameterSource.DEFAULT})

        built = _GroupedCommand(
            function.__name__,
            callback=call,
            params=[
                p for item in parameters for p in (item if isinstance(item, FlagGroup) else [item])
            ],
            **{"help": function.__doc__, **settings},
        )
        built.groups = [item for item in parameters if isinstance(item, FlagGroup)]
        return built

    return build


def say(lines: Iterable[str]) -> None:
    click.echo("\n".join(lines))
