"""The README and the manual, followed literally.

In a `console` block, each `$` line is run, and every other line but `...` must be in its output.
One that ends in `...` must begin a line there. The command must exit with 0, or with the status
that a shown FAIL or ERROR line stands for. A block with a `title` is saved as that file, and any
other `python` block is run. In the manual, a plain `pegcheck` command runs in this process.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from pegcheck._cli import pegcheck
from support import EXAMPLES, ROOT, need
from support.in_process import cli

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PLAIN = re.compile(r"pegcheck (?:[\w ./:,=-]|'[^']*')+")  # A shell would only split it into words.
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


@pytest.fixture
def as_a_reader(seeded_python, monkeypatch):
    shutil.copytree(EXAMPLES, "examples")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")


def typed(command, always_in_a_shell):
    need(
        *re.findall(r"^(?:cc|node)\b", command),
        *["node"] * bool(re.search(r"\.[cm]?js\b", command)),
    )
    if PLAIN.fullmatch(command) and "--each" not in command and not always_in_a_shell:
        return cli(*shlex.split(command)[1:], merged=True)
    return subprocess.run(
        command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
    )


def timeless(text):
    return [re.sub(r"\(\d+\.\d s\)", "", line).rstrip() for line in text.splitlines()]


def status_shown(command, shown):
    if command.endswith('$?"'):  # It prints the status.
        return 0
    if re.search(r"^ *(ERROR |error: )", shown, re.MULTILINE):
        return 2
    return 1 if re.search(r"^ *FAIL ", shown, re.MULTILINE) else 0


def follow(block, always_in_a_shell):
    for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        done = typed(command, always_in_a_shell)
        assert done.returncode == status_shown(command, shown), f"{command}\n{done.stdout}"
        printed = iter(timeless(done.stdout))
        for line in timeless(shown):
            if line.strip() != "...":
                start = line.removesuffix("...")
                found = (p == line or (start != line and p.startswith(start)) for p in printed)
                assert any(found), f"{line}\n{command}\n{done.stdout}"


@pytest.mark.slow
@pytest.mark.usefixtures("as_a_reader")
@each_page
def test_the_examples_do_what_is_shown(page):
    assert tokens(page)[0].tag == "h1"
    for block in (token for token in tokens(page) if token.type == "fence"):
        if title := re.search(r'title="(.+)"', block.info):
            Path(title[1]).write_text(block.content, "utf-8")
        elif block.info == "console":
            follow(block.content, always_in_a_shell=page == PAGES[0])
        elif block.info == "python":
            subprocess.run([sys.executable, "-c", block.content], check=True)


@pytest.mark.slow
@pytest.mark.usefixtures("as_a_reader")
def test_the_readme_s_command_passes_once_installed():
    (command,) = re.findall(r"pip install \. && (.*)", PAGES[0].read_text("utf-8"))
    assert typed(command, always_in_a_shell=True).returncode == 0


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_links_lead_somewhere(page):
    inline = (child for token in tokens(page) for child in token.children or ())
    for link in filter(None, (child.attrGet("href") or child.attrGet("src") for child in inline)):
        name, _, anchor = link.partition("#")
        if "://" not in link:
            target = page.parent / name if name else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


def test_every_command_and_flag_is_in_the_manual():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    for name, command in pegcheck.commands.items():
        assert f"pegcheck {name}" in manual
        for parameter in command.params:
            assert not parameter.opts[0].startswith("-") or parameter.opts[0] in manual
