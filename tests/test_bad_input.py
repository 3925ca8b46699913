"""Whatever reads outside text refuses the bad with a message, quickly and in bounded memory."""

import copy
import io
import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
import urllib3
from hypothesis import given, settings
from hypothesis import strategies as st

import pegcheck
from pegcheck import UsageError
from pegcheck._checks.run.check import Check
from pegcheck._checks.run.own_cases import OwnCases
from pegcheck._cli import config_file, flags
from pegcheck._commands.serve import answerer, serve_lines
from pegcheck._commands.verify import verify
from pegcheck._config.config import parse_options
from pegcheck._config.targets import Command
from pegcheck._core.progress import Progress
from pegcheck._files.baseline import Baseline
from pegcheck._judging.judge import Judge
from pegcheck._notation.convention import Convention
from pegcheck._reports import FORMATS, render, terminal
from pegcheck_schemas import CONTRACTS
from support import PEGCHECK, SERVE, cli, in_process, resolve, served
from support.reports import read_runs
from support.targets import EXAMPLE, scorer

# FUZZ=20 runs twenty times as many examples.
fuzz = settings(max_examples=60 * int(os.environ.get("FUZZ", 1)))

_TEXT = st.text(st.characters(exclude_categories=()), max_size=6)
_EDGES = st.sampled_from([0, 1, -1, 2, 4, 100, 2**31, 2**64, 10**400, 0.5, 4.0, 1e308, "", "fail"])
VALUES = st.recursive(
    st.none() | st.booleans() | _EDGES | _TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_TEXT, inner, max_size=2),
    max_leaves=4,
)


def _places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


@st.composite
def damaged(draw, document):
    """The document as bytes, with a value replaced or removed, or with its text spoilt."""
    root = [copy.deepcopy(document)]
    holder, key = draw(st.sampled_from(list(_places(root))))
    way = draw(st.integers(0, 4))
    if way == 0 and holder is not root:
        del holder[key]
    elif way < 4:
        holder[key] = draw(VALUES)
    text = json.dumps(root[0]).encode()
    if way == 4:
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.binary(max_size=4)) + text[start + draw(st.integers(0, 9)) :]
    return text


@pytest.fixture(scope="module", params=CONTRACTS)
def case(request):
    if request.param == "secret":
        board = {"codeLength": 3, "symbolCount": 4, "allowRepetition": False}
        return pegcheck.Case("secret", "boundary", board)
    return pegcheck.cases(contract=request.param, suite="golden", length=(1, 4))[0]


@pytest.mark.slow
@fuzz
@given(data=st.data())
def test_any_reply_gets_a_verdict(case, data):
    contract, profile = resolve({"contract": case.contract})
    reply = data.draw(damaged(case.output))
    if Judge(Convention(contract), profile).reply(case, reply).kind is None and contract.one_answer:
        passed = json.loads(reply.decode("utf-8-sig"))
        assert {name: value for name, value in passed.items() if name != "error"} == case.output


@fuzz
@given(data=st.data())
def test_serve_answers_every_line(case, data):
    line = data.draw(damaged(case.input)).replace(b"\n", b"").strip() or b"?"
    sink = io.BytesIO()
    serve_lines(answerer(case.contract, None), io.BytesIO(line + b"\n" + case.line), sink)
    _, second = map(json.loads, sink.getvalue().splitlines())
    assert second.keys() == case.output.keys()


def refused_by_name(read):
    """`read` takes the file, or refuses it with its name; any other exception fails the test."""
    try:
        read()
    except UsageError as problem:
        assert "damaged" in str(problem) or "shard" in str(problem)


def render_all(runs):
    assert terminal.render(runs).encode()
    assert all(render(name, runs).encode() for name in FORMATS)


@pytest.mark.slow
@fuzz
@given(data=st.data())
def test_case_files(case, data):
    record = {"id": "a", "contract": case.contract, "tags": ["b"], "input": case.input}
    Path("damaged").write_bytes(data.draw(damaged([record | {"output": case.output}])))
    refused_by_name(lambda: OwnCases("damaged"))
    refused_by_name(lambda: render_all([verify(["damaged"], {}, Progress())]))


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored")
    few = ["--length", 2, "--symbols", 2, "--only", "random", "--skip", "*/[0-9]*"]
    target = ["--", *SERVE, "--fault", "guess-membership"]
    in_process.cli(
        "run", *few, "--exhaustive", "--shard", "1/1", "--json", "run", *target, cwd=folder
    )
    in_process.cli("run", *few, "--baseline", "baseline", "--update-baseline", *target, cwd=folder)
    return {path.name: json.loads(path.read_text()) for path in folder.iterdir()}


@pytest.mark.slow
@settings(fuzz, max_examples=4 * fuzz.max_examples)
@given(data=st.data())
def test_run_files(stored, data):
    Path("damaged").write_bytes(data.draw(damaged(stored["run"])))
    refused_by_name(lambda: render_all(read_runs(["damaged"])))


@pytest.mark.slow
@settings(fuzz, max_examples=2 * fuzz.max_examples)
@given(data=st.data())
def test_baseline_files(stored, data):
    Path("damaged").write_bytes(data.draw(damaged(stored["baseline"])))
    config = parse_options({"length": 2, "symbols": 2})
    refused_by_name(lambda: Baseline(Path("damaged"), None, config).known(config.profile, ()))


_KEYS = [
    option.opts[0][2:]
    for group in flags.RUN
    for option in group
    if option.name not in (*FORMATS, "url", "call")
]
_TOML = [
    "1",
    "-1",
    "0.5",
    "nan",
    "true",
    "''",
    "'1..2'",
    "'a,b'",
    "[]",
    "[1, 2]",
    "[[1]]",
    "{a = 1}",
]
_TOML += ["2020-01-01", "9" * 30, "9" * 5000, '"\\u0000"', "'['", "'x=y'", "'1/2'", "'colors'"]


@pytest.mark.slow
@settings(fuzz, max_examples=4 * fuzz.max_examples)
@given(st.dictionaries(st.sampled_from(_KEYS), st.sampled_from(_TOML), max_size=2))
def test_configuration_files(keys):
    Path("damaged").write_text("".join(f"{key} = {value}\n" for key, value in keys.items()))
    with suppress(UsageError):
        values = config_file.load("damaged").shared
        assert len(values) == len(keys)
        Check(Command(("never-started",)), values)


MEMORY = 2**29


def capped():
    import resource

    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))


CAP = {"preexec_fn": capped} if sys.platform == "linux" else {}
DEEP = b'{"input":' + b"[" * 200_000
READERS = {
    "verify": ["verify", "big"],
    "cases": ["run", "--cases", "big", "--", "true"],
    "run": ["report", "big"],
    "baseline": ["run", "--baseline", "big", "--", "true"],
    "config": ["run", "--config", "big"],
}


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
def test_a_deep_file_is_refused(reader):
    Path("big").write_bytes(b"a = " + b"[" * 200_000 if reader == "config" else DEEP)
    done = cli(*READERS[reader], **CAP)
    assert done.returncode == 2
    assert "nested" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("reader", READERS)
def test_a_huge_file_is_refused(reader):
    with Path("big").open("wb") as file:
        file.write(b'{"input": "' + b"x" * 2**22)
        file.truncate(MEMORY + 2**24)
    done = cli(*READERS[reader], **CAP)
    assert done.returncode == 2
    assert " MiB" in done.stderr


@pytest.mark.slow
def test_an_endless_reply_takes_bounded_memory():
    endless = scorer("while secret == [1, 1, 2, 3]: sys.stdout.write('x' * 65536)")
    done = cli("run", "--only", "golden/example", "--", *endless, **CAP)
    assert done.returncode == 1
    assert "1 MiB" in done.stdout


PAST_LIMITS = {DEEP: "nested", b"1" * 2**24: "1 MiB", b"1" * 5000: "digits", b"\xff\0": "not JSON"}


def test_serve_refuses_what_is_past_the_limits_and_goes_on():
    lines = b"\n".join([*PAST_LIMITS, json.dumps(EXAMPLE).encode()])
    output = subprocess.run([*PEGCHECK, "serve"], input=lines, capture_output=True, **CAP).stdout
    *refusals, last = map(json.loads, output.splitlines())
    for refusal, cause in zip(refusals, PAST_LIMITS.values(), strict=True):
        assert cause in refusal["error"]["message"]
    assert last["perPositionFeedback"] == [2, 1, 1, 0]


def test_serve_over_http_refuses_what_is_past_the_limits_and_goes_on():
    with served() as url, urllib3.PoolManager(retries=False) as pool:
        for body, cause in PAST_LIMITS.items():
            response = pool.request("POST", url, body=body)
            assert response.status in (400, 413)
            assert cause in response.json()["error"]["message"]
        assert pool.request("GET", url).status == 405
        assert pool.request("POST", url, json=EXAMPLE).json()["whiteMisplacedPegs"] == 2
