"""Each habit of real pages, in a stand-in. Several share a page where they do not interfere."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from pegcheck_oracle import feedback
from support.pages import WORDS, write_page

pytestmark = pytest.mark.slow

# With the secret "erase", worked out by hand.
SPEED = ["yellow", "grey", "yellow", "yellow", "grey"]
CRANE = ["grey", "green", "green", "grey", "green"]
JUMPY = ["grey"] * 5
HELP = (
    "<p>For example:</p><p>"
    + "".join(f"<b style='background: green'>{letter}</b>" for letter in "speed")
    + "</p>"
)
ANY_KEY = r"text=/^\s*{symbol}\s*$/i"
PAGES = {
    "keyup, translucent colours, alerts, a help text": (
        {
            "typing": "keyup",
            "colors": ["rgb(0 0 0 / 40%)", "rgb(255 200 0 / 50%)", "oklch(0.7 0.2 145 / 60%)"],
            "alerts": True,
            "onLoad": f"make(document.body, 'div', {{innerHTML: {json.dumps(HELP)}}})",
        },
        {},
    ),
    "on-screen keys with signs, absent tiles left plain, refusals in silence": (
        {
            "typing": "clicks",
            "keyboard": True,
            "colors": ["", "gold", "green"],
            "silent": True,
            "signs": {"Enter": "↩", "Backspace": "←"},
        },
        {"key": ANY_KEY, "submit": 'button:has-text("↩")'},
    ),
    "a box and a button, coloured letters": (
        {"typing": "box", "paints": "color", "colors": ["gray", "orange", "green"]},
        {"input": "#word", "submit": "#send"},
    ),
    "a box for each letter": (
        {"typing": "boxes"},
        {"input": "input:is([type=text], :not([type]))"},
    ),
    "tiles that flip in turn, an endless animation, a start screen": (
        {
            "flips": True,
            "onLoad": "message.className = 'spin'; setInterval(() => {}, 10)",
            "cover": "<button id='go' onclick='cover.remove()'>Jugar</button>",
        },
        {"click": ("#go",)},
    ),
    "no Enter, no Backspace, rows in a column, colours on a pseudo-element": (
        {
            "paints": "--mark",
            "atOnce": True,
            "noErasing": True,
            "onLoad": "rows.forEach((row) => (row[0].parentNode.style.display = 'block'))",
        },
        {},
    ),
    "tiles with two faces in a shadow root, a prompt, a saved game": (
        {
            "faces": True,
            "keyboard": True,
            "shadow": True,
            "saves": True,
            "onLoad": "prompt('Name?').trim()",
        },
        {},
    ),
}


@pytest.mark.parametrize("name", PAGES)
def test_it_finds_how_to_type_and_reads_the_tiles(meet, name):
    how, pins = PAGES[name]
    write_page(secret="erase", **how)
    page, setup = meet()
    assert setup.pins == {"preset": "wordle", "code_as": "string", **pins}
    game = page.start_seeded(1)
    assert game.guess("speed").value == SPEED
    assert game.guess("zzzzz").refused
    assert game.guess("jumpy").value == JUMPY
    assert game.guess("crane").value == CRANE
    won = game.guess("erase")
    assert won.value == ["green"] * 5
    assert won.over or (game.guess("crane").over and page.habits.stops_at_a_win)


def test_a_lost_game_in_red_keeps_its_marks_and_a_restart_is_no_reply(opened):
    red = "sleep(500).then(() => rows.flat().forEach((tile) => (tile.style.background = 'red')))"
    write_page(secret="erase", onLoss=red, onWin="location.reload()", alerts=True)
    page = opened()
    with closing(page.start_seeded(1)) as game:
        replies = [game.guess("speed") for _ in range(6)]
    assert [reply.value for reply in replies] == [SPEED] * 6
    assert [reply.over for reply in replies] == [False] * 5 + [True]
    won = page.start_seeded(1).guess("erase")
    assert (won.value, won.over) == (["green"] * 5, True)


def test_words_come_from_what_it_loads_and_the_length_from_its_row(meet):
    words = ["bell", "tell", "tool", "lane", "noon", "belt"]
    Path("words.json").write_text(json.dumps([{"id": 1, "word": word} for word in words]))
    write_page(words=[], wordsFrom="words.json", size=4, colors=["#d02020", "gold", "green"])
    page, setup = meet(reveal="secret")
    assert setup.pins["length"] == 4
    assert {"".join(chr(97 + s) for s in code) for code in setup.vocabulary.words} == set(words)
    game = page.start_seeded(1)
    marks = feedback(game.opening.revealed, "tell").marks
    assert game.guess("tell").value == [["#d02020", "yellow", "green"][mark] for mark in marks]


def assert_secrets_follow_the_seed(page):
    def secret(seed):
        with closing(page.start_seeded(seed)) as game:
            return game.opening.revealed

    first, *others = map(secret, (1, 1, 2, 3))
    assert first == others[0]
    assert len(set(others)) > 1
    assert first in WORDS


def test_a_seed_gives_the_same_secret_again(opened):
    write_page()
    assert_secrets_follow_the_seed(opened(reveal="secret"))


def test_a_seed_gives_a_daily_word_though_the_list_begins_late(meet):
    write_page(daily="2025-06-01")
    assert_secrets_follow_the_seed(meet(reveal="secret")[0])


def test_colours_are_learnt_though_a_trial_guess_wins(meet):
    write_page(secret="jumpy")  # The guesses before it share no letter with it.
    game = meet()[0].start_seeded(1)
    assert game.guess("moist").value == ["yellow", "grey", "grey", "grey", "grey"]


def test_words_in_another_script_tell_the_alphabet(meet):
    write_page(words=["λόγος", "θεός", "κήπος", "νότος", "τόπος", "κόπος"], secret="τόπος")
    page, setup = meet()
    assert set(setup.pins["alphabet"]) == set("λόγοςθεκήπντ")
    assert page.start_seeded(1).guess("νότος").value == [
        "grey",
        "green",
        "yellow",
        "green",
        "green",
    ]


def test_stated_words_take_the_place_of_its_own(meet):
    Path("words.txt").write_text("CRANE\nSLATE\nROBOT\n")
    write_page()
    _, setup = meet(words="words.txt")
    assert (setup.pins["preset"], len(setup.vocabulary.words)) == ("wordle", 3)


def test_a_key_is_compared_with_its_first_colour(opened):
    write_page(secret="erase", keyboard=True, lowersKeys=True)
    game = opened().start_seeded(1)
    assert game.guess("crane").keyboard == {"c": 0, "r": 2, "a": 2, "n": 0, "e": 2}
    assert game.guess("robot").keyboard["r"] == 1


@pytest.mark.parametrize(
    ("how", "selectors"),
    [
        ({"first": "color"}, {"slot": ".hole"}),
        ({"first": "hole", "lastOnly": True}, {"slot": ".hole", "row": "#replies"}),
        ({"first": "none"}, {}),
    ],
    ids=str,
)
def test_a_board_of_pegs_takes_selectors(meet, how, selectors):
    write_page(name="pegs_page.html", **how)
    pegs = {"key": "#{symbol}", "submit": "#check", "black": ".b", "white": ".w"}
    page, _ = meet(alphabet="red,green,blue,gold", reveal="secret", **pegs, **selectors)
    game = page.start_seeded(1)
    for guess in (["red", "red", "blue", "gold"], ["green", "blue", "gold", "red"]):
        black, white, _ = feedback(game.opening.revealed, guess)
        assert game.guess(guess).value == {"black": black, "white": white}
