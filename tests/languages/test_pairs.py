"""A proof's pairs are sent in blocks, and every pair gets its own reply."""

from contextlib import closing
from itertools import product
from pathlib import Path

import pytest

from pegcheck._languages.calling import pairs
from pegcheck._targets.adapter import Budget, Settings
from support import need
from support.bridge_calls import adapter_for

pytestmark = pytest.mark.slow


def scored(name, source, secrets, guesses, jobs=1, timeout=30, extra=()):
    need(*(["node"] if name.endswith(".js") else []))
    Path(name).write_text(source)
    settings = Settings("feedback", timeout, jobs, list)
    with closing(adapter_for(f"{name}:f", None, settings)) as adapter:
        adapter.signature()
        replies, indexes = adapter.score_pairs(secrets, guesses, False, extra, Budget(9))
    return [replies[index] for index in indexes]


def test_blocks_of_any_shape_cover_each_pair_once(monkeypatch):
    monkeypatch.setattr(pairs, "_COLUMNS", 100)
    source = "f = lambda secret, guess, modulus: (secret * 250 + guess) % modulus"
    replies = scored("f.py", source, range(300), range(250), jobs=2, extra=[97])
    assert replies == [b"%d" % (number % 97) for number in range(300 * 250)]


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("f.py", "f = lambda s, g: [[1, 0], [True, 0], [[1], 0], [[1, 0]], {'a': 1}, {'b': 1}][g]"),
        ("f.js", "f = (s, g) => [[1, 0], [true, 0], [[1], 0], [[1, 0]], {a: 1}, {b: 1}][g]"),
        ("f.js", "f = async (s, g) => [[1, 0], [true, 0], [[1], 0], [[1, 0]], {a: 1}, {b: 1}][g]"),
    ],
    ids=["python", "javascript", "async"],
)
def test_results_that_look_alike_are_kept_apart(name, source):
    replies = [reply.replace(b" ", b"") for reply in scored(name, source, [0, 1], range(6))]
    assert replies == [b"[1,0]", b"[true,0]", b"[[1],0]", b"[[1,0]]", b'{"a":1}', b'{"b":1}'] * 2


def test_records_of_different_classes_are_kept_apart():
    source = """if True:
        from collections import namedtuple
        from dataclasses import make_dataclass
        KINDS = namedtuple("A", "a"), namedtuple("B", "b"), make_dataclass("C", "c")
        f = lambda s, g: KINDS[g](s)
    """
    replies = scored("f.py", source, [1, 2, 1], range(3))
    assert replies == [b'{"%c": %d}' % (name, s) for s in (1, 2, 1) for name in b"abc"]


def test_a_death_is_pinned_on_its_pair():
    source = "import os\nf = lambda s, g: os._exit(1) if (s, g) == (2, 1) else s"
    replies = scored("f.py", source, range(4), range(3))
    kinds = [getattr(reply, "kind", reply) for reply in replies]
    assert kinds == ["crash" if p == (2, 1) else b"%d" % p[0] for p in product(range(4), range(3))]


def test_a_death_that_does_not_come_back_is_still_reported():
    source = "import os\nf = lambda s, g: os.path.exists('x') or os.mkdir('x') or os._exit(1)"
    assert scored("f.py", source, range(2), range(2))[-1].kind == "order-dependent"
