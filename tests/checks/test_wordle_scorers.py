"""Which function of a Wordle gives its tiles, and in which case it gets its letters."""

import pytest

from support.calls import check, outcome, write

pytestmark = pytest.mark.slow

# With small letters, it counts each earlier copy twice.
FOR_CAPITALS = """
    def hint(guess, answer):
        shown = [g.upper() if g == a else "_" for g, a in zip(guess, answer)]
        for i, g in enumerate(guess):
            if g != answer[i] and shown.count(g) + shown.count(g.lower()) < answer.count(g):
                shown[i] = g.lower()
        return "".join(shown)

    def play(answer):
        print(hint(input().CASE(), answer))
"""
TWO_PASSES = """
    def first_pass(guess, answer):
        return ["green" if g == a else "yellow" if g in answer else "grey"
                for g, a in zip(guess, answer)]

    def drop_extra(marks, guess, answer):
        from elsewhere import without_extra
        return without_extra(marks, guess, answer)

    def play(answer):
        guess = input()
        marks = first_pass(guess, answer)
        AFTERWARDS
        print(marks)
"""
SCORER = """
    def score(guess, answer):
        left, marks = [a for g, a in zip(guess, answer) if g != a], ""
        for g, a in zip(guess, answer):
            marks += "G" if g == a else "Y" if g in left else "-"
            if marks[-1] == "Y":
                left.remove(g)
        return RESULT
"""


@pytest.mark.parametrize(("case", "expected"), [("upper", "pass"), ("lower", "but not with")])
def test_a_scorer_for_capitals_passes_if_its_game_gives_it_those(case, expected):
    write("wordle.py", FOR_CAPITALS.replace("CASE", case))
    assert expected in outcome(check("."))


@pytest.mark.parametrize(
    ("afterwards", "expected"),
    [
        ("marks = drop_extra(marks, guess, answer)", "a second pass may mend its marks"),
        ("drop_extra(marks, guess, answer)", "guess-membership"),
    ],
)
def test_a_first_pass_is_not_blamed_if_the_game_replaces_its_marks(afterwards, expected):
    write("wordle.py", TWO_PASSES.replace("AFTERWARDS", afterwards))
    assert expected in outcome(check("."))


def test_sorted_marks_are_blamed_unless_another_scorer_gives_the_tiles():
    write("wordle_solver.py", SCORER.replace("RESULT", '"".join(sorted(marks, key="GY-".find))'))
    assert outcome(check(".")) == "sorted-positions"
    write("wordle.py", SCORER.replace("RESULT", "marks"))
    assert "may sort its marks for a solver" in outcome(check("."))


def test_right_counts_in_a_log_do_not_end_the_search_for_the_tiles():
    source = """
        def paint(guess, answer):
            left = [a for g, a in zip(guess, answer) if g != a]
            for i, letter in enumerate(guess):
                if letter == answer[i]:
                    print("exact")
                    show(i, "green")
                elif letter in left:
                    print("misplaced")
                    left.remove(letter)
                    show(i, "yellow")
                else:
                    show(i, "grey")

        def show(column, color):
            pass

        def play(answer):
            paint(input(), answer)
    """
    write("wordle.py", source)
    assert outcome(check(".")) == "pass"
