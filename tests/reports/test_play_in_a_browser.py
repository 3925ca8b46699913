"""The manual's recipe for a web page."""

from functools import partial

import pytest

import pegcheck
from support.games import recipe, serving

PAGE = """<!doctype html><input id="guess"><ol id="rows"></ol><script>
const secret = [..."2526"], input = document.getElementById("guess");
const count = (code, symbol) => code.filter((each) => each === symbol).length;
input.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  const guess = [...input.value], black = guess.filter((each, i) => each === secret[i]).length;
  const total = [...new Set(guess)].reduce((sum, s) => sum + MATCHES, 0);
  rows.appendChild(document.createElement("li")).textContent =
    `${black} black, ${total - black} white`;
  input.value = "";
};
</script>"""


@pytest.mark.slow
def test_the_recipe_passes_a_right_page_and_fails_a_wrong_one(tab, monkeypatch):
    # The page has one secret, so further games would show nothing new.
    monkeypatch.setattr(pegcheck, "assert_plays", partial(pegcheck.assert_plays, games=4))
    scope = {"__name__": "recipe"}
    exec(recipe("check_page.py"), scope)
    right = PAGE.replace("MATCHES", "Math.min(count(secret, s), count(guess, s))")
    wrong = PAGE.replace("MATCHES", "count(secret, s)")
    with serving(lambda request: (200, wrong if request.parts == ["wrong"] else right)) as server:
        scope["check"](tab, server.url)
        with pytest.raises(AssertionError, match="wrong-answer"):
            scope["check"](tab, f"{server.url}/wrong")
