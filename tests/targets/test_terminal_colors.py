"""With only 16 colours, a library may turn Wordle's own green and yellow into one grey."""

import sys

from support.console import responses


def test_a_game_is_told_that_its_terminal_has_every_colour(monkeypatch):
    monkeypatch.delenv("COLORTERM", raising=False)
    code = "import os; input(os.environ['COLORTERM'])"
    opening, _ = responses([sys.executable, "-ISc", code], [])
    assert opening.text == "truecolor"
