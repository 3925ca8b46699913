"""A configuration that was pasted from a page gets a message that names the cause."""

from pathlib import Path

import pytest

from pegcheck import UsageError
from pegcheck._cli import config_file


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("symbols = 6\nlength =\xa04\n", "NO-BREAK SPACE"),
        ("```toml\nlength = 4\n```\n", "Markdown"),
    ],
)
def test_what_pasting_left_is_named(text, cause):
    Path("pegcheck.toml").write_text(text, "utf-8")
    with pytest.raises(UsageError, match=cause):
        config_file.load(None)
