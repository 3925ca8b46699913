"""C's row in the table of languages."""

from pegcheck._languages.language import Build, CallEntry, Language, Outlining, Tool


def _command(entry: CallEntry, program: str, build: Build) -> list[str]:
    from pegcheck._languages.c.building import build_bridge

    return [str(build_bridge(entry, program, build))]


def _examples(owner: str, name: str) -> list[str]:
    return [f"code = secret; {name}(guess)", f"{name}(secret, guess); [black, white]"]


def _outlining() -> Outlining:
    from pegcheck._languages.c import entries

    return entries


LANGUAGE = Language(
    name="C",
    endings=(".c", ".h"),
    tool=Tool("cc", "install gcc or clang, as with apt install gcc or xcode-select --install"),
    command=_command,
    rejects=lambda error: False,
    outlining=_outlining,
    examples=_examples,
)
