"""The launcher and its scratch copies, tried with shell commands."""

import ast
import os
import re
import sys
from contextlib import closing
from pathlib import Path

import pytest

from pegcheck._config.launch import LaunchConfig, launch_config
from pegcheck._core.errors import UsageError
from pegcheck._targets.launching import confinement, environment, folder_copy
from pegcheck._targets.launching.launcher import Launcher
from pegcheck._targets.launching.reporting import as_reported
from support import ROOT
from support.sample_runs import letters, run_with

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the commands are for sh")
guarded = pytest.mark.skipif(not confinement.has_landlock(), reason="this system has no Landlock")


@pytest.fixture
def launcher(tmp_path):
    Path("project").mkdir()
    with closing(Launcher(tmp_path / "project", LaunchConfig(in_scratch=True))) as launcher:
        yield launcher


def write(files):
    for name, text in files.items():
        Path("project", name).parent.mkdir(parents=True, exist_ok=True)
        Path("project", name).write_text(text)


def shell(launcher, script):
    place = launcher.shared_place()
    process = launcher.start(place.command(["/bin/sh", "-c", script]), place, {})
    printed = b"".join(process.communicate()).decode()
    launcher.stop(process)
    return printed.strip()


def contents():
    files = (path for path in Path().rglob("*") if path.is_file())
    return {path: (path.read_bytes(), path.stat().st_mode, path.stat().st_mtime) for path in files}


def test_only_the_launcher_starts_a_process():
    starters = {"Popen", "run", "call", "check_call", "check_output", "getoutput", "system"}
    starters |= {"popen", "fork", "forkpty", "spawn", "posix_spawn", "execv", "execvp"}
    found = set()
    for file in (ROOT / "conformance" / "pegcheck").rglob("*.py"):
        source = file.read_text(encoding="utf-8")
        assert "preexec_fn" not in source
        if not re.search(r"\b(subprocess|os|pty)\b", source):
            continue
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Call(ast.Attribute(ast.Name("subprocess" | "os" | "pty"), name)):
                    found |= {file} if name in starters else set()
                case ast.ImportFrom("subprocess" | "os" | "pty", names):
                    found |= {file} if starters & {each.name for each in names} else set()
    assert {f"{file.parent.name}/{file.name}" for file in found} == {
        "launching/spawning.py",
        "launching/cleaner.py",
    }


@pytest.mark.parametrize(
    "harm",
    [
        "echo more >> a; rm data/b; touch new data/new",
        "echo A > a",
        "rm -r ./*",
        "mv data moved; ln -s moved data",
        "rm a; mkdir a; chmod 0 data",
        "rm node_modules; echo x > node_modules",
        'touch "$HOME/saved" "$TMPDIR/saved" ../saved',
        'rm -r "$HOME" "$TMPDIR" "$PWD"',
    ],
)
def test_the_next_process_finds_everything_as_it_was(launcher, harm):
    write({"a": "a\n", "data/b": "b\n", "node_modules/c/index.js": "c\n"})
    look = 'ls -AF . data .. "$HOME" "$TMPDIR"; cat a data/b node_modules/c/index.js'
    real, first = contents(), shell(launcher, look)
    assert first.endswith("a\nb\nc")
    assert shell(launcher, harm) == ""
    assert launcher.shared_place().has_changed()
    assert shell(launcher, look) == first
    assert not launcher.shared_place().has_changed()
    assert contents() == real


@guarded
@pytest.mark.parametrize("path", ["large", "node_modules/a/b", ".git/HEAD", "../beside/x", "link"])
@pytest.mark.parametrize("is_watched", [True, False])
def test_a_linked_file_cannot_be_harmed_through_its_link(launcher, monkeypatch, path, is_watched):
    if not is_watched:
        watch = "pegcheck._targets.launching.write_watcher.watch_this_thread"
        monkeypatch.setattr(watch, lambda offline: None)
    monkeypatch.setattr(folder_copy, "_LARGE_BYTES", 0)
    write({"../target" if path == "link" else path: "old\n"})
    Path("project/link").symlink_to(Path("target").absolute())
    before = contents()
    assert shell(launcher, f"cat {path}") == "old"
    said = shell(launcher, f"echo new >> {path} && chmod 600 {path} && cat {path}; rm {path}")
    assert contents() == before
    if is_watched:  # The file is copied when it is about to change.
        assert (said, launcher.denials.seen) == ("old\nnew", "")
    else:
        assert "--in-place" in launcher.denials.told([said], ["/no/home"], False)


@guarded
@pytest.mark.parametrize("harm", ["rm", "chmod 0", "touch", "mv a", "ln -sf a", ": >"])
def test_a_change_by_the_real_path_is_denied_and_seen(launcher, harm):
    write({"a": "a", "../real": "real"})
    before = contents()
    shell(launcher, f"{harm} {Path('real').absolute()} 2>/dev/null")
    assert contents() == before
    assert launcher.denials.write


@guarded
def test_what_would_fail_anyway_is_no_denial(launcher):
    here = Path.cwd()
    shell(launcher, f"mkdir -p {here}; rm -f {here}/absent; echo >/dev/stderr; : > {here}/no/such")
    assert launcher.denials.seen == ""


def test_a_large_folder_is_mostly_linked_and_still_whole(launcher):
    write({f"d{folder}/{number}": "x" for folder in range(4) for number in range(200)})
    assert shell(launcher, "cat d*/* | wc -c") == "800"
    assert int(shell(launcher, "find . -type f | wc -l")) <= folder_copy.MOST_FILES


def test_a_folder_of_too_many_files_keeps_those_of_the_game(launcher, monkeypatch):
    monkeypatch.setattr(folder_copy, "_MOST_LINKS", 10)
    write({f"{number}.jpg": "" for number in range(30)} | {"words.txt": "plant"})
    assert shell(launcher, "cat words.txt; ls | wc -l").replace(" ", "") == "plant10"
    assert launcher.shared_place().copy.is_partial


def test_a_project_that_is_its_own_virtual_environment_is_put_back_too(launcher):
    write({"pyvenv.cfg": ""})
    shell(launcher, "touch saved")
    assert shell(launcher, "ls") == "pyvenv.cfg"


def test_another_file_system_is_linked(launcher, monkeypatch):
    write({"proc/endless": ""})
    monkeypatch.setattr("os.path.ismount", lambda path: path.endswith("proc"))
    assert shell(launcher, "ls -F") == "proc@"


def test_an_import_path_into_the_project_leads_into_the_copy(launcher, monkeypatch):
    write({"src/scores": "mine"})
    monkeypatch.setenv("PYTHONPATH", str(launcher.folder / "src"))
    assert shell(launcher, 'echo new > "$PYTHONPATH/scores"; cat src/scores') == "new"
    assert Path("project/src/scores").read_text() == "mine"


def test_tools_under_the_home_are_found_and_the_rest_is_not(launcher, monkeypatch):
    write({"../home/.pyenv/version": "3.9", "../home/.local/lib/x": "!", "../home/.netrc": "mine"})
    monkeypatch.setenv("HOME", str(Path("home").absolute()))
    assert shell(launcher, "cd; cat .pyenv/version .local/lib/x .netrc 2>/dev/null") == "3.9!"


def test_a_cache_lasts_from_one_process_to_the_next(launcher):
    shell(launcher, "mkdir target; touch target/CACHEDIR.TAG target/game saved")
    assert shell(launcher, "echo * target/g*") == "target target/game"


def test_a_word_names_the_copy_but_a_tool_stays_where_it_is(launcher):
    write({"game.py": "", "../other/words": ""})
    real = [sys.executable, *(str(Path(p).absolute()) for p in ("project/game.py", "other/words"))]
    words = [*real, f"--save={launcher.folder}/x", "game.py", "/dev/null", "", "x" * 5000, "/"]
    copied = launcher.shared_place().command(words)
    assert [word != copy for word, copy in zip(words, copied, strict=True)][:4] == [0, 1, 1, 1]
    assert copied[4:] == words[4:]
    assert list(map(launcher.real, copied)) == words


def test_no_withheld_value_is_quoted_but_our_own_words_stay(monkeypatch):
    variables = {"NOTE": "marmalade", "ANSWER": "crane", "JOB": "feedback", "FLOW": "pegcheck"}
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    text, left = "pegcheck: marmalade, ANSWER=crane", "pegcheck: [withheld], ANSWER=[withheld]"
    run = run_with(letters(stderr=text, detail=text, actual=[text]), error=text)
    with closing(Launcher(config=LaunchConfig(withholds=True))) as launcher:
        reported = as_reported(run, launcher)
    assert reported == run_with(letters(stderr=left, detail=left, actual=[left]), error=left)


def test_the_manual_lists_the_variables_that_are_passed():
    page = (ROOT / "docs" / "safety.md").read_text(encoding="utf-8")
    assert [name for name in environment.PASSED if f"`{name}`" not in page] == []


@pytest.mark.parametrize("text", ["", "=1", "A B=1", "A=\0"])
def test_a_variable_needs_a_name(text):
    with pytest.raises(UsageError, match="--env takes"):
        launch_config({"env": text}, True, False, False)
