"""Every bridge is held to the same protocol, on the same small functions."""

from contextlib import closing
from pathlib import Path

import msgspec
import pytest

from pegcheck._core.errors import TargetError
from pegcheck._core.observation import Broken
from pegcheck._languages.calling import protocol
from pegcheck._languages.calling.adapter import BridgeAdapter
from pegcheck._languages.language import CallEntry
from pegcheck._languages.registry import LANGUAGES
from pegcheck._targets.adapter import Budget, Settings
from support import need

pytestmark = pytest.mark.slow

SAMPLES = Path(__file__).parents[1] / "data" / "bridges"
BRIDGES = {language.command: language for language in LANGUAGES[::-1]}  # Rows may share one.
STARTS = {"Python": "c = Counter(secret)", "Ruby": "c = Counter.new(secret)"}
CODES = [[1, 0], [3, 0], [4, 0]]


@pytest.fixture(scope="module", params=BRIDGES.values(), ids=lambda language: language.name)
def load(request):
    """The entries of one language share their settings, and so their build."""
    language = request.param
    need(language.program)
    (sample,) = (SAMPLES / language.name.lower()).glob("[Ss]ample.*")
    settings = Settings("feedback", 60, 1, lambda: [b"[[1],[1]]"])

    def adapter(expression, is_object=False):
        if is_object and not language.objects:
            pytest.skip(f"{language.name} has no objects")
        start = STARTS.get(language.name, "c = new Counter(secret)") if is_object else None
        return closing(BridgeAdapter(CallEntry(str(sample), expression, start), None, settings))

    return adapter


def ask(adapter, *requests):
    with closing(adapter.converse()) as conversation:
        return [conversation.ask(msgspec.json.encode(request), 60) for request in requests]


def returned(value, printed=""):
    return protocol.Returned(msgspec.Raw(msgspec.json.encode(value)), printed)


def values(table):
    indexes = [
        table.indexes[at] + 256 * table.indexes[at + 1] for at in range(0, len(table.indexes), 2)
    ]
    return [int(bytes(table.outcomes[index].value)) for index in indexes]


def test_it_describes_calls_and_counts_through_pairs_with_fresh_codes(load):
    with load("spoils") as adapter:
        assert list(adapter.signature().parameters) == ["secret", "guess"]
        call, table, swapped = ask(
            adapter,
            [[1, 0], [3, 0]],
            protocol.Pairs(CODES[:2], [*CODES, CODES[0]], False, []),
            protocol.Pairs(CODES[:1], CODES, True, []),
        )
    assert call == returned(13)
    assert values(table) == [11, 13, 14, 11, 31, 33, 34, 31]
    assert len(table.outcomes) == 6
    assert values(swapped) == [11, 31, 41]


def test_what_is_printed_is_reported_and_stays_out_of_the_replies(load):
    with load("prints") as adapter:
        call, table = ask(adapter, CODES[:2], protocol.Pairs(CODES, CODES, False, []))
    assert call == returned(None, "hello\n")
    assert table.outcomes == (call,)


def test_a_crash_among_the_pairs_is_pinned_on_its_own_pair(load):
    with load("crashes") as adapter:
        adapter.signature()
        replies, indexes = adapter.score_pairs([[1], [2], [3]], [[4]], False, [], Budget(9))
    first, second, third = (replies[index] for index in indexes)
    assert (first, second.kind, third) == (b"14", "crash", b"34")


def test_ending_the_program_is_a_crash(load):
    with load("quits") as adapter:
        (reply,) = adapter.send([b"[[1],[1]]"], Budget(1))
    assert isinstance(reply, Broken)
    assert reply.kind == "crash"
    assert "status 3" in reply.detail


def test_a_name_that_is_not_there_cannot_be_loaded(load):
    with pytest.raises(TargetError, match="absent"), load("absent") as adapter:
        adapter.signature()


def test_an_object_keeps_its_state_until_the_next_start(load):
    game = [protocol.Start([100]), protocol.Guess([1]), protocol.Guess([2])]
    with load("c.add(guess)", is_object=True) as adapter:
        replies = ask(adapter, *game, protocol.Start([200]), protocol.Guess([1]))
    assert [replies[1], replies[2], replies[4]] == [returned(101), returned(103), returned(201)]
