"""`verify` on logs in pegcheck's own format, and on long logs and broken ones of any format."""

import json
import random
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pegcheck._contracts.shared.scorers import SCORERS
from pegcheck._reports import FORMATS, render, terminal
from support import PEGCHECK
from support.records import options_in, verified, wrong

BLACK, WHITE, MARKS = "blackExactPegs", "whiteMisplacedPegs", "perPositionFeedback"


def line(secret, guess, output, symbols=6, **members):
    given = {"secretCode": secret, "guessedCode": guess, "symbolCount": symbols}
    return json.dumps({"input": given, "output": output, **members}, ensure_ascii=False) + "\n"


def by_marks(*marks):
    return {BLACK: marks.count(2), WHITE: marks.count(1), MARKS: list(marks)}


RIGHT = line([0, 1, 2], [0, 2, 1], by_marks(2, 1, 1))
WRONG = line([0, 1, 2], [0, 0, 3], by_marks(2, 1, 0), id="r7")
FROM_ONE = line([1, 2], [2, 2], {BLACK: 1, WHITE: 0}) + line([6, 5], [6, 6], {BLACK: 1, WHITE: 1})


def test_every_wrong_record_is_listed_with_its_own_id():
    run = verified((RIGHT + WRONG) * 25)
    right = json.dumps(by_marks(2, 0, 0))
    assert wrong(run) == [(f"log:{number}", right) for number in range(2, 51, 2)]
    assert {record.id for record in run.wrong_records} == {"r7"}


@pytest.mark.parametrize("options", [{}, {"counts_only": True}, {"validation": False}])
def test_a_log_that_counts_from_one_is_neither_passed_nor_blamed_for_that(options):
    run = verified(FROM_ONE, **options)
    assert (run.verdict, run.hints) == ("error", ())
    run = verified(FROM_ONE, **options, **options_in(run.error.splitlines()[0]))
    assert wrong(run) == [("log:2", json.dumps({BLACK: 1, WHITE: 0}))]
    assert run.findings[0].shown.secret == ("6", "5")


def test_an_answer_to_an_invalid_input_never_leaves_a_pass():
    text = RIGHT + line([0, 6], [0, 0], by_marks(2, 0))
    assert verified(text).findings[0].kind == "accepted-invalid"
    assert verified(text, validation=False).verdict == "error"
    assert (
        verified(RIGHT + line([0, 6], [0, 0], None, error="no"), validation=False).verdict == "pass"
    )


def test_a_rejected_valid_input_fails():
    run = verified(RIGHT + line([0], [0], None, error="invalid guess"))
    assert run.findings[0].kind == "rejected-valid"
    assert verified(line([0], [0], "invalid guess") + RIGHT).verdict == "fail"


@pytest.mark.parametrize(
    ("right", "slip", "lacking"),
    [
        ({MARKS: [2, 0]}, {MARKS: [2, 1]}, f"{BLACK} and {WHITE}"),
        ({BLACK: 1, WHITE: 0}, {BLACK: 1, WHITE: 1}, MARKS),
    ],
)
def test_a_member_that_every_record_lacks_is_not_judged(right, slip, lacking):
    run = verified(line([0, 1], [0, 0], right))
    assert (run.verdict, run.unchecked) == ("pass", (f"{lacking}, which no record has",))
    assert "guess-membership" in verified(line([0, 1], [0, 0], slip)).findings[0].faults
    assert verified(line([0, 1], [0, 0], right) + RIGHT).findings[0].kind == "bad-reply"
    assert verified(line([0, 1], [0, 0], right) * 600 + RIGHT).verdict == "error"


@pytest.mark.parametrize(("count", "verdict"), [(4, "pass"), (5, "fail")])
def test_so_it_is_in_other_contracts(count, verdict):
    # Without the symbol 0, two pegs of three symbols make four codes.
    history = [{"guessedCode": [0, 0], BLACK: 0, WHITE: 0}]
    board = {"codeLength": 2, "symbolCount": 3, "allowRepetition": True, "history": history}
    text = json.dumps({"input": board, "output": {"candidateCount": count}})
    run = verified(text, **options_in(verified(text).error.splitlines()[0]))
    assert (run.verdict, run.unchecked) == (verdict, ("firstCandidates, which no record has",))


@pytest.mark.parametrize(
    "cut", [RIGHT[:30].encode(), line([0], [0], {}, note="🟩").encode()[:-5], b"\0" * 99]
)
def test_a_half_written_line_loses_nothing(cut):
    run = verified((WRONG + RIGHT).encode() + cut)
    assert (run.verdict, run.totals.passed, run.totals.failed) == ("fail", 1, 1)
    assert any(note.startswith("log:3: ") for note in run.notes)
    assert verified(RIGHT.encode() + cut).verdict == "error"
    assert [
        place for place, _ in wrong(verified(RIGHT.encode() + cut + b"\n" + WRONG.encode()))
    ] == ["log:3"]


def test_an_array_that_breaks_off_loses_nothing():
    run = verified(f"[{WRONG},{RIGHT},{RIGHT[:30]}")
    assert (run.verdict, run.totals.cases) == ("fail", 2)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it watches the process through /proc")
@pytest.mark.parametrize(
    "text", [WRONG + RIGHT, "secret,guess,reply\n123,114,1A1B\n123,132,1A2B\n"]
)
def test_ctrl_c_loses_nothing(text):
    import fcntl
    import termios

    command = [*PEGCHECK, "verify", "-", "--json", "run.json", "--failures", "wrong.csv"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        process.stdin.write(text.encode())
        process.stdin.flush()
        state = Path(f"/proc/{process.pid}/stat")
        while process.poll() is None and (
            any(fcntl.ioctl(process.stdin, termios.FIONREAD, bytes(4)))
            or state.read_text().rpartition(")")[2].split()[0] != "S"
        ):
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    (run,) = json.loads(Path("run.json").read_text())["runs"]
    assert (run["totals"]["passed"], len(run["findings"])) == (1, 1)
    assert len(Path("wrong.csv").read_text().splitlines()) == 2


def plain_marks(secret, guess):
    """The rule, written another way than the oracle's."""
    spare = [s for s, g in zip(secret, guess, strict=True) if s != g]
    before = [g if g != s else None for s, g in zip(secret, guess, strict=True)]
    return [
        2 if g is None else int(before[:i].count(g) < spare.count(g)) for i, g in enumerate(before)
    ]


def long_log(form, score, count):
    """The text, and the lines that differ from the rule."""
    draw, lines, differing = random.Random(1), [], []
    for number in range(1, count + 1):
        length = draw.choice((3, 4, 4, 4, 11, 45) if number % 20 == 0 else (4,))
        secret, guess = (draw.choices(range(5), k=length) for _ in range(2))
        marks = score(secret, guess, number)
        differing += [f"log:{number}"] if marks != plain_marks(secret, guess) else []
        cells = ("".join(map(str, code)) for code in (secret, guess, ["-YG"[m] for m in marks]))
        as_row = dict(zip(("secret", "guess", "result"), cells, strict=True))
        lines.append(
            line(secret, guess, by_marks(*marks)) if form == "own" else json.dumps(as_row) + "\n"
        )
    return "".join(lines), differing


@pytest.mark.slow
@pytest.mark.parametrize("form", ["own", "user's"])
def test_a_long_log_is_counted_as_the_plain_rule_counts_it(form):
    def membership(secret, guess, _):
        return [2 if s == g else int(g in secret) for s, g in zip(secret, guess, strict=True)]

    def but_once(secret, guess, number):
        is_late = number > 5000 and secret[:3] == [3, 1, 4]
        return [2] * len(secret) if is_late else membership(secret, guess, number)

    for score, faults in ((membership, ("guess-membership",)), (but_once, ())):
        text, differing = long_log(form, score, 6000)
        run = verified(text)
        assert (run.totals.cases, run.totals.failed) == (6000, len(differing))
        assert [place for place, _ in wrong(run)] == differing[:1000]
        assert (run.findings[0].count, run.findings[0].faults) == (len(differing), faults)


def test_only_symbol_0_is_special_to_a_fault():
    """Long logs show the fault matcher one pair of each pattern, which relies on this."""
    draw = random.Random(2)
    for _ in range(100):
        secret, guess = (draw.choices(range(4), k=4) for _ in range(2))
        names = [0, *draw.sample(range(1, 100), 3)]
        renamed = [[names[symbol] for symbol in code] for code in (secret, guess)]
        assert all(scorer.score(secret, guess) == scorer.score(*renamed) for scorer in SCORERS)


SAMPLES = [
    RIGHT + WRONG,
    'Title\nid,secret,guess,black,white\n1,"1,2,3",132,1,2\n2,123,111,1,2\n',
    "| code | guess | mark |\n|--|--|--|\n| abc | acb | +-- |\n| abc | xyz | |\n",
    "game;guess;result\n1;crane;GY---\n1;cloud;G--Y-\n",
    "game,guess,t1,t2,t3\n1,abc,+,_,-\n1,ab,+,_,\n1,acd,+,+,+\n",
    '{"games": [{"target": "012", "history": [["021", [1, 2]], ["012", [3, 0]]]}]}',
    '{"answer": "ab", "guesses": ["ba", "ab"], "feedback": [[1, 1], {"black": 2}]}',
]
PIECES = [
    *'",;|\n\r[]{}:-019 \0',
    "null",
    "true",
    "1e999",
    "-1",
    "\\ud800",
    "é",
    "9" * 40,
    "[]",
    "{}",
]


@pytest.mark.slow
@settings(max_examples=120)
@given(
    text=st.sampled_from(SAMPLES),
    edits=st.lists(
        st.tuples(st.integers(0, 250), st.integers(0, 6), st.sampled_from(PIECES)), max_size=3
    ),
)
def test_a_damaged_file_gets_a_verdict_or_a_message_with_its_name(text, edits):
    for start, length, piece in edits:
        start %= len(text)
        text = text[:start] + piece + text[start + length :]
    run = verified(text)
    assert run.verdict != "error" or "log" in run.error or "nothing was checked" in run.error
    assert terminal.render([run]).encode()
    assert all(render(name, [run]) for name in FORMATS)
