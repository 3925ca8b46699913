"""`--save`, the gate that it makes, and the configured board in other commands."""

import json
import tomllib
from pathlib import Path

import pytest

import pegcheck
import pegcheck_oracle
from pegcheck._cli.config_editing import Edit, apply_edits
from pegcheck._cli.saving import Saving
from pegcheck._core.errors import UsageError
from support.in_process import cli
from support.sample_runs import run_with

SCORER = """\
def score(secret, guess):
    black = sum(s == g for s, g in zip(secret, guess))
    white = sum(s != g and g in secret for s, g in zip(secret, guess))
    return {"black": black, "white": white}
"""


@pytest.mark.slow
@pytest.mark.usefixtures("unshrunk")
def test_a_saved_gate_is_green_and_turns_red_at_the_line_of_a_new_bug(monkeypatch):
    Path("src").mkdir()
    game = Path("src/game.py")
    game.write_text(f"# A game\n\n{SCORER}")
    first = cli("run", "--call", ".", "--suite", "golden", "--save")
    assert first.returncode == 1
    assert cli(*first.stderr.split(": pegcheck ")[-1].split()).returncode == 0
    assert cli("run").returncode == 0

    game.write_text(game.read_text().replace('": black', '": min(black, 3)'))
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(Path.cwd()))
    done = cli("run")
    assert done.returncode == 1
    assert done.stdout.startswith("::error file=src/game.py,line=3,title=")
    assert "  source    src/game.py:3\n" in done.stdout


@pytest.mark.slow
@pytest.mark.usefixtures("unshrunk")
def test_one_command_gates_each_scorer_of_a_folder_with_a_baseline():
    for name in ("a.py", "b.py"):
        Path(name).write_text(SCORER)
    words = ["run", "--call", ".", "--suite", "golden", "--save", "--update-baseline"]
    assert cli(*words).returncode == 0
    known = json.loads(Path("pegcheck-baseline.json").read_text())["targets"]
    assert [name for name in known if known[name]["failures"]] == ["default", "default-2"]
    Path("b.py").write_text(SCORER.replace('": black', '": min(black, 3)'))
    runs = json.loads(cli("run", "--json", "-").stdout)["runs"]
    assert [run["verdict"] for run in runs] == ["pass", "fail"]


def _save(learnt=(), play=False, verdict="pass", others=(), **given):
    saving = Saving(given, play)
    run = run_with(learnt=dict(learnt), other_scorers=others, verdict=verdict)
    return list(saving.save([run] * len(saving.plan.tasks)))


def _saved(path="pegcheck.toml"):
    return tomllib.loads(Path(path).read_text("utf-8-sig"))


def test_a_scorer_and_a_game_are_saved_side_by_side_without_reports_or_secrets():
    _save({"call": "a.py:f", "validation": False}, call=".", length="4", junit="j.xml")
    said = _save(play=True, start=("POST /",), guess=("POST /g",), header=("Key: hunter2",))
    assert _saved()["targets"] == {
        "default": {"call": "a.py:f", "length": 4, "validation": False},
        "game": {"play": True, "start": ["POST /"], "guess": ["POST /g"]},
    }
    assert "--header" in said[1]


def test_every_scorer_of_a_project_is_saved():
    _save({"call": "b.js:g"}, others=({"call": "a.py:f"},), call=".")
    assert _saved()["targets"] == {"default": {"call": "a.py:f"}, "default-2": {"call": "b.js:g"}}


def test_another_target_is_replaced_only_by_name():
    _save(command=("./one",))
    _save({"result": "counts:0,1"}, command=("./one",))
    with pytest.raises(UsageError, match="--target default to replace it"):
        _save(call="a.py:f")
    _save(call="a.py:f", target=("second",))
    assert list(_saved()["targets"]) == ["default", "second"]
    _save(url="http://ann:hunter2@localhost/", target=("second",))
    assert _saved()["targets"] == {
        "default": {"command": ["./one"], "result": "counts:0,1"},
        "second": {"url": "http://USER:PASSWORD@localhost/"},
    }


def test_the_target_at_the_top_stays_in_the_gate():
    Path("pegcheck.toml").write_text("call = '.'\n")
    _save({"call": "a.py:f"})
    _save(play=True, command=("./game",))
    assert _saved() == {
        "call": "a.py:f",
        "targets": {"game": {"play": True, "command": ["./game"]}, "default": {}},
    }


def test_nothing_is_saved_without_a_verdict():
    assert "Nothing was saved" in _save(verdict="error", call=".")[0]
    assert list(Path().iterdir()) == []


def test_a_project_that_is_configured_in_pyproject_stays_there():
    Path("pyproject.toml").write_text("[tool.pegcheck]\nlength = 4\n\n[tool.ruff]\nfix = true\n")
    _save(call="a.py:f", length="4")
    assert not Path("pegcheck.toml").exists()
    assert _saved("pyproject.toml")["tool"] == {
        "pegcheck": {"length": 4, "targets": {"default": {"call": "a.py:f"}}},
        "ruff": {"fix": True},
    }


@pytest.mark.parametrize(("encoding", "end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_every_other_line_is_kept(encoding, end):
    lines = ["# Notre jeu, déjà", "seed=7   # lucky", "", "[targets.a]", "call='a.py'  # here"]
    path = Path("pegcheck.toml")
    path.write_bytes(end.join([*lines, "no_validation = false", ""]).encode(encoding))
    apply_edits(path, [Edit("a", {"validation": False}), Edit("b", {"reply": "\\d'\"\x1b"})])
    kept = end.join([*lines, "validation = false", ""]).encode(encoding)
    assert path.read_bytes().startswith(kept)
    assert path.read_bytes().count(b"\n") == path.read_bytes().count(end.encode())
    assert _saved()["targets"]["b"] == {"reply": "\\d'\"\x1b"}


@pytest.mark.parametrize(
    "text", ["targets = {a = {call = 'a.py'}}\n", "targets.a.call = 'a.py'\nseed = 1\n"]
)
def test_an_unusual_layout_is_kept_whole(text):
    path = Path("pegcheck.toml")
    path.write_text(text)
    try:
        apply_edits(path, [Edit("b", {"call": "b.py"})])
    except UsageError as problem:
        assert path.read_text() == text
        assert 'call = "b.py"' in str(problem)
    else:
        targets = {"a": {"call": "a.py"}, "b": {"call": "b.py"}}
        assert _saved() == tomllib.loads(text) | {"targets": targets}


BOARD = "length = 3\nalphabet = 'RGB'\ncode-as = 'string'\nresult = 'marks:X,o,-'\n"


@pytest.mark.slow
def test_generate_and_explain_use_the_saved_board_and_notation():
    Path("pegcheck.toml").write_text(f"[targets.mine]\ncall = 'a.py:f'\n{BOARD}")
    records = map(json.loads, cli("generate", "--suite", "patterns").stdout.splitlines())
    replies = {(r["input"]["secretCode"], r["input"]["guessedCode"]): r["output"] for r in records}
    assert replies["RGB", "RBG"] == "Xoo"
    assert cli("explain", "RGB", "--got", "RBB=X-X").returncode == 0
    assert cli("explain", "RGB", "--got", "RBB=XoX").returncode == 1
    other = cli("explain", "crane", "slate")
    assert (other.returncode, "was not used" in other.stderr) == (0, True)


def test_the_api_uses_the_configured_board_and_notation():
    Path("pegcheck.toml").write_text(BOARD)
    cases = pegcheck.cases(suite="patterns")
    replies = {(c.input["secretCode"], c.input["guessedCode"]): c.output for c in cases}
    assert replies["RGB", "RBG"] == "Xoo"

    def score(secret, guess):
        return "".join("-oX"[mark] for mark in pegcheck_oracle.feedback(secret, guess).marks)

    run = pegcheck.check(score, suite="patterns")
    assert (run.verdict, run.profile.length, run.profile.symbols) == ("pass", (3, 3), (3, 3))
    assert len(pegcheck.cases(suite="patterns", length=2)[0].input["secretCode"]) == 2


def test_cases_takes_an_alphabet():
    plain = pegcheck.cases(suite="golden", length=4, symbols=6, validation=False)
    spelled = pegcheck.cases(suite="golden", length=4, alphabet="RGBYOP")
    assert [(c.id, c.output) for c in spelled] == [(c.id, c.output) for c in plain]
    assert spelled[0].input["secretCode"] == ["RGBYOP"[n] for n in plain[0].input["secretCode"]]
