"""Reading replies without a function: by their look, and by the rule for blame."""

import random

import pytest

from pegcheck._learning.fitting import AnsweredPair, learn_reading
from pegcheck._learning.notations import is_named, standard_reading
from pegcheck._learning.outcomes import Ambiguous, Chosen, NoFit
from pegcheck._learning.readings import candidate_readings
from pegcheck._notation import words
from pegcheck._notation.reading import Reading
from pegcheck._notation.result import parse_result
from support.calls import FAULT, marks_of


@pytest.mark.parametrize(
    ("reply", "length", "meaning"),
    [
        ("1/2", 4, (1, 2, [])),
        ("(1, 2)", 4, (1, 2, [])),
        ([1, 2], 4, (1, 2, [])),
        ("1A2B", 4, (1, 2, [])),
        ("1b2w", 4, (1, 2, [])),
        ("2W 1B", 4, (1, 2, [])),
        ("A1B2", 4, (1, 2, [])),
        ("2 white, 1 black", 4, (1, 2, [])),
        ("2 cows", 4, (0, 2, [])),
        ("1 red and 2 white", 4, (1, 2, [])),
        ("Well placed: 1, Misplaced: 2", 4, (1, 2, [])),
        ({"cows": 2, "bulls": 1}, 4, (1, 2, [])),
        ("++-", 4, (2, 1, [])),
        ("+-..", 4, (1, 1, [])),
        ("bbw", 4, (2, 1, [])),
        ("●○○", 4, (1, 2, [])),
        ("", 4, (0, 0, [])),
        (["black", "white", "white"], 4, (1, 2, [])),
        ("GYY--", 5, (1, 2, [2, 1, 1, 0, 0])),
        ("gG---", 5, (2, 0, [2, 2, 0, 0, 0])),
        ("BYG", 3, (1, 1, [0, 1, 2])),
        ("cmw", 3, (1, 1, [2, 1, 0])),
        ("_?+", 3, (1, 1, [0, 1, 2])),
        ("2110", 4, (1, 2, [2, 1, 1, 0])),
        ([0, 1, 2, 0], 4, (1, 1, [0, 1, 2, 0])),
        ("⬛\ufe0f🟨🟩⬜", 4, (1, 1, [0, 1, 2, 0])),
        ("🟦🟧⬛", 3, (1, 1, [1, 2, 0])),
        ("absent,correct,present", 3, (1, 1, [0, 2, 1])),
        (["gray", "green", "yellow"], 3, (1, 1, [0, 2, 1])),
        # Each of these has two meanings, or none.
        ("BBBB", 4, None),
        ("----", 4, None),
        ("wwww", 4, None),
        ("XXO", 4, None),
        ("+?x", 4, None),
        ("n/a", 4, None),
        ("1 foo 2 bar", 4, None),
        ("3 correct colours, 1 correct position", 4, None),
    ],
)
def test_a_standard_notation_is_read_by_its_look(reply, length, meaning):
    reading = standard_reading([reply], length)
    assert (reading and reading.read(reply)) == meaning


@pytest.mark.parametrize(
    ("label", "role"),
    [
        ("Well placed pieces", 0),
        ("right colour, right spot", 0),
        ("correct color and position", 0),
        ("correctly placed", 0),
        ("Number of correct digits in correct place", 0),
        ("incorrect place", 1),
        ("bien placés", 0),
        ("Miss placed", 1),
        ("mal placés", 1),
        ("right colour, wrong spot", 1),
        ("correct digits not in correct place", 1),
        ("is correct but the position isn't", 1),
        ("correct colours", None),
        ("not_exact", None),
        ("turns left", None),
    ],
)
def test_what_a_label_says(label, role):
    assert words.role(label) == role


def test_what_a_message_says():
    assert words.says_win("Congratulations!") and words.says_win("status\nwin")
    assert not words.says_win("2 correct. You won't get it") and not words.says_win("To win, guess")
    assert words.says_win("You've solved the puzzle.") and words.suggests_win("Well done")
    for text in ("Games won: 0", "You haven't won yet", "You guessed the wrong word"):
        assert not words.says_win(text)
    assert words.says_loss("The game is already over") and words.says_loss("status\nlost")
    assert not words.says_loss("3 turns left")
    assert words.says_refusal("Digits must be distinct")
    assert not words.says_refusal("Wrong, try again")
    assert words.says_refusal("'crane' is not in list")
    assert not any(map(words.says_refusal, ["list.remove(x): x not in list", "4 is not in list"]))
    assert words.answer_to_offer("Do you want to give up? (yes/no):") == "no"
    asked = ["Quieres una pista? (S/N)", "Continue? (y/n)", "Again? (y/n)", "Guess:"]
    assert list(map(words.answer_to_offer, asked)) == ["N", None, None, None]
    assert not words.says_refusal("That isn't in the word list, but it will still count.")


def rows_of(shape, faulty=False):
    rng = random.Random(0)
    pairs = [[rng.choices(range(6), k=4) for _ in "sg"] for _ in range(150)]
    return [
        AnsweredPair(secret, guess, shape(marks_of(secret, guess, faulty)))
        for secret, guess in pairs
    ]


def pegs(black, white):
    return lambda marks: black * marks.count(2) + white * marks.count(1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shape", "result", "named"),
    [
        (pegs("+", "-"), "pegs:+,-", True),
        (pegs("X", "o"), "pegs:X,o", False),
        (lambda m: pegs("b", "w")(m).ljust(4, "."), "pegs:b,w", True),
        (lambda m: "".join("wmc"[mark] for mark in m), "marks:c,m,w", True),
        (lambda m: "".join("xyz"[mark] for mark in m), "marks:z,y,x", False),
        (lambda m: f"{m.count(2)}A{m.count(1)}B", "counts:0,1", True),
        (lambda m: f"Turn 3: {m.count(1)} white, {m.count(2)} black", "counts:2,1", True),
        (lambda m: [m.count(1), m.count(2)], "counts:1,0", False),
        (lambda m: {"hits": m.count(2), "all": 4 - m.count(0)}, "counts:hits,all-hits", True),
    ],
)
def test_a_right_and_a_faulty_table_get_the_same_reading(shape, result, named):
    right, faulty = (learn_reading(rows_of(shape, bad)).value for bad in (False, True))
    assert right.reading == faulty.reading == Reading(None, parse_result(result))
    assert (right.right, right.named, faulty.right, faulty.faults) == (True, named, False, (FAULT,))


@pytest.mark.slow
def test_what_looks_like_a_misreading_is_blamed_only_by_its_words():
    swapped = learn_reading(rows_of(lambda m: f"{m.count(1)} black, {m.count(2)} white"))
    assert swapped.value.faults == ("pegs-swapped",)
    assert learn_reading(rows_of(pegs("o", "X"))).value.right
    total = learn_reading(rows_of(lambda m: [m.count(2), 4 - m.count(0)]))
    assert (total.question, total.options[0].reading.result.text) == ("total", "counts:0,1")
    in_order = rows_of(lambda m: "".join("-YG"[mark] for mark in sorted(m, reverse=True)))
    assert isinstance(learn_reading(in_order), Ambiguous)
    assert learn_reading(in_order, by_position=True).value.faults == ("sorted-positions",)
    stated = learn_reading(in_order, result=parse_result("marks:G,Y,-"))
    assert stated.value.faults == ("sorted-positions",)


def test_slips_are_blamed_if_they_are_few_or_the_notation_is_standard():
    def slipped(shape, every):
        rows = rows_of(shape)
        rows[::every] = [AnsweredPair(row.secret, row.guess, "") for row in rows[::every]]
        return learn_reading(rows)

    assert slipped(pegs("X", "o"), 20).value.mostly_right
    assert isinstance(slipped(pegs("X", "o"), 2), NoFit)
    assert not slipped(pegs("+", "-"), 2).value.right


def test_words_in_a_sentence_are_not_named_pegs():
    replies = [f"{black} black and {white} white" for black, white in [(1, 2), (0, 1), (2, 0)]]
    named = [each for each in candidate_readings(replies, 4) if is_named(each, replies)]
    assert [each.result.text for each in named] == ["counts:0,1"]


def test_pegs_of_a_short_table_are_not_taken_for_marks():
    secret = [2, 4, 6, 1]
    rows = [([2, 3, 3, 3], "+"), ([3, 2, 6, 1], "+--"), ([1, 6, 4, 2], "----")]
    chosen = learn_reading([AnsweredPair(secret, *row) for row in rows]).value
    assert (chosen.reading.result.text, chosen.right) == ("pegs:+,-", False)


@pytest.mark.parametrize(
    ("black", "white"), [("red", "white"), ("●", "○"), ("B***", "W***"), ("bright-black", "yellow")]
)
def test_these_words_do_not_say_which_peg_is_black(black, white):
    replies = [[black], [black, white], [white, white]]
    assert not is_named(Reading(None, parse_result(f"pegs:{black},{white}")), replies)


@pytest.mark.slow
def test_any_reply_can_be_tried():
    rng = random.Random(1)
    pieces = [
        *"GY-+bw019 ,:|'\\`#<>[]()\n",
        "black",
        "Hint:",
        "\x1b[31m",
        "\x1b[48;5m",
        "🟩",
        "\ud800",
    ]

    def value(depth):
        text = "".join(rng.choices(pieces, k=rng.randrange(8)))
        if not depth:
            return rng.choice([text, text, rng.randrange(-2, 300), None, True, 1.5])
        items = [value(rng.randrange(depth)) for _ in range(rng.randrange(4))]
        return rng.choice([items, {str(value(0)): item for item in items}])

    for _ in range(80):
        depth = rng.randrange(3)
        rows = [
            AnsweredPair([0, 1, 2], [1, 0, 2], value(depth)) for _ in range(rng.randrange(1, 4))
        ]
        assert isinstance(learn_reading(rows), Chosen | Ambiguous | NoFit)
