"""Reads the list of `--words`."""

from pegcheck._core.errors import UsageError
from pegcheck._core.text import FilePath
from pegcheck._files.text import read_text


def read_words(path: FilePath) -> list[str]:
    """One word on each line, each once. Blank lines, and comments after `#`, are passed over."""
    lines = (line.strip() for line in read_text(path).splitlines())
    words = dict.fromkeys(line for line in lines if line and not line.startswith("# "))
    if not words:
        raise UsageError(f"{path} holds no words")
    return list(words)
