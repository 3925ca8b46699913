"""Java's row in the table of languages."""

from pegcheck._languages.language import Build, CallEntry, Language, Outlining, Tool


def _command(entry: CallEntry, program: str, build: Build) -> list[str]:
    from pegcheck._languages.java.building import bridge_command

    command = [*bridge_command(entry, program, build), entry.expression]
    return command if entry.start is None else [*command, entry.start]


def _examples(owner: str, name: str) -> list[str]:
    game = owner or "Game"
    return [
        f"new {game}(secret).{name}(guess)",
        f"game = new {game}(); game.code = secret; game.{name}(guess)",
    ]


def _outlining() -> Outlining:
    from pegcheck._languages.java import outlining

    return outlining


LANGUAGE = Language(
    name="Java",
    endings=(".java",),
    tool=Tool("javac", "install a JDK, as with apt install default-jdk or brew install openjdk"),
    command=_command,
    rejects=lambda error: "IllegalArgumentException" in error.classes,
    outlining=_outlining,
    examples=_examples,
    objects=True,
)
