"""One page that needs no script and fetches nothing."""

from base64 import b64encode
from collections.abc import Sequence
from functools import cache
from hashlib import sha256
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from pegcheck._core.run import Run
from pegcheck._core.text import board_name, plural, safe
from pegcheck._reports import coverage, drawing, explanation, figures, handout, overview, wording
from pegcheck._reports.reasons import MARK_NAMES
from pegcheck._reports.rows import prominent


def render(runs: Sequence[Run]) -> str:
    if len(runs) == 1:
        return _page("one", run=runs[0], runs=runs)
    return _page("many", runs=runs, groups=overview.Overview(runs))


def render_handout(run: Run) -> str:
    return _page("handout", run=run, runs=[run])


def _page(name: str, **values: Any) -> str:
    folder = files("pegcheck._reports").joinpath("page")
    sheets = (folder.joinpath(sheet).read_text("utf-8") for sheet in ("page.css", "board.css"))
    sheet = "".join(sheets)
    digest = b64encode(sha256(sheet.encode()).digest()).decode()
    template = _environment().get_template(f"{name}.html.jinja")
    return template.render(sheet=sheet, digest=digest, **values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("pegcheck._reports", "page"),
        autoescape=True,
        finalize=_visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    environment.globals.update(
        coverage=coverage,
        drawing=drawing,
        explanation=explanation,
        figures=figures,
        wording=wording,
        headline=handout.headline,
        summary=overview.summary,
        board_name=board_name,
        plural=plural,
        prominent=prominent,
        MARKS={str(mark): name for mark, name in MARK_NAMES.items()},
    )
    return environment


def _visible(value: Any) -> Any:
    """Escaping leaves control characters alone. Our own markup is a subclass of `str`."""
    return safe(value, keep="\n") if type(value) is str else value
