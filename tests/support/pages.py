"""Stand-ins for games in a browser."""

import json
from pathlib import Path

WORDS = ["crane", "slate", "llama", "abbey", "speed", "erase", "robot", "moist", "jumpy", "fight"]
_DATA = Path(__file__).parents[1] / "data"


def write_page(folder=".", name="wordle_page.html", words=WORDS, **how):
    text = (_DATA / name).read_text("utf-8")
    text = text.replace("HOW", json.dumps(how)).replace(
        "WORDS", json.dumps(words, ensure_ascii=False)
    )
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "index.html").write_text(text, "utf-8")
