"""GitHub's workflow commands."""

import re
from pathlib import Path
from urllib.parse import unquote

from pegcheck._cli import output
from pegcheck._core.run import SourceLine
from support.sample_runs import letters, run_with

COMMANDS = "100%0A\n::error::mine\r\n  ::stop-commands::x\n##[warning]mine"


def _printed(monkeypatch, capsys, *runs):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(Path.cwd().parent))
    monkeypatch.setattr(output.interrupts, "defer", lambda: None)
    output.deliver(runs, {})
    return "".join(capsys.readouterr())


def _obeyed(text):
    """As the runner reads a job's output."""
    return [line for line in text.splitlines() if line.lstrip().startswith("::") or "##[" in line]


def test_each_finding_is_an_error_at_its_line_in_the_repository(monkeypatch, capsys):
    wrong = run_with(letters(source=SourceLine("a,b: c.py", 7)), letters())
    excused = run_with(letters(), verdict="pass")
    first, second = _obeyed(_printed(monkeypatch, capsys, wrong, run_with(), excused))
    members, message = re.fullmatch("::error (.*?)::(.*)", first).groups()
    members = dict(unquote(member).split("=", 1) for member in members.split(","))
    assert (members["file"], members["line"]) == (f"{Path.cwd().name}/a,b: c.py", "7")
    assert "guess-membership" in members["title"]
    assert "  secret    R G B Y" in unquote(message).splitlines()
    assert second.startswith("::error title=")


def test_what_a_target_wrote_is_no_command(monkeypatch, capsys):
    wrong = run_with(letters(stderr=COMMANDS, detail=COMMANDS), target=COMMANDS, notes=("::a::",))
    broken = run_with(verdict="error", error=COMMANDS)
    lines = _obeyed(_printed(monkeypatch, capsys, wrong, broken))
    assert [line[:14] for line in lines] == ["::error title="] * 2
    assert all("100%250A" in line and "##[" not in line for line in lines)
