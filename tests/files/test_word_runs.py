"""Words that stand together in source code."""

from itertools import product

import pytest

from pegcheck._files.word_runs import word_runs

PROSE = "// A guess that fails will leave a trace\nsay('Each guess must be a real word')\n"


@pytest.mark.parametrize(
    "text",
    [
        'const word=["crane","slate",\n  \'llamá\', "abbey"];',
        'word = [["crane"], ["slate", "llamá"],["abbey"]]',
        'word="crane\\r\\nslate\\r\\nllamá\\r\\nabbey\\r\\n".split("\\n")',
        "word = `crane slate llamá abbey`;\nconst x",
        '[{"id":1,"word":"crane"},{word: "slate"},{"word":"llamá"},{"word":"abbey"}]',
    ],
)
def test_it_finds_a_list_and_its_name(text):
    assert list(word_runs(PROSE + text)) == [("word", ["crane", "slate", "llamá", "abbey"])]


def test_only_many_bare_keys_are_a_list():
    words = list(map("".join, product("ab", repeat=5)))
    text = "all={" + ",".join(f"{word}:1" for word in words) + "}"
    assert list(word_runs("x={color:a,width:b,month:c,range:d};" + text)) == [("all", words)]


def test_a_list_without_quotes_may_hold_words_of_any_length():
    assert list(word_runs("words = %w[\n a\n crane\n zwitterionic\n]")) == [
        ("words", ["a", "crane", "zwitterionic"])
    ]
