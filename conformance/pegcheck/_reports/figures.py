"""The tables and charts of a run, as text and numbers that any report can draw."""

from msgspec import Struct

from pegcheck._core.run import MAX_WRONG_RECORDS, Bias, Finding, Run, Table, WrongRecord
from pegcheck._core.text import clip
from pegcheck._reports.wording import unfair_boards

_RECORD_COLUMNS = WrongRecord.__struct_fields__
BARS = "▁▂▃▄▅▆▇█"


class Deviation(Struct, frozen=True):
    label: str
    count: int
    share: float  # How far the count is from a fair one, as a share of that.
    scaled: float  # From -1 to 1, where the largest deviation of the chart is at one end.


def wrong_records(run: Run, most: int = MAX_WRONG_RECORDS) -> tuple[Table, str]:
    """The first wrong records, without the columns that none fills; and a line on the rest."""
    lines = [
        [clip(getattr(record, name), 160) for name in _RECORD_COLUMNS]
        for record in run.wrong_records[:most]
    ]
    filled = [index for index in range(len(_RECORD_COLUMNS)) if any(line[index] for line in lines)]
    table = Table(
        "Wrong records",
        tuple(_RECORD_COLUMNS[index] for index in filled),
        tuple(tuple(line[index] for index in filled) for line in lines),
    )
    cut = len(run.wrong_records) > most or len(run.wrong_records) == MAX_WRONG_RECORDS
    more = max(run.totals.failed, len(run.wrong_records)) - len(lines)
    return table, f"... and {more:,} more. --failures FILE lists them all." if cut and more else ""


def histogram(table: Table, row: int) -> str:
    """The games won as a line of bars. Lost games count in the scale, and follow as a number."""
    counts, lost = table.histograms[row], table.lost[row] if row < len(table.lost) else 0
    most = max(*counts, lost, 1)
    bars = "".join(f" {BARS}"[-(-len(BARS) * count // most)] for count in counts)
    return f"{bars} {lost:,} lost" if lost else bars


def bias_of(run: Run, finding: Finding) -> Bias | None:
    """That of the board which the finding's sentence is about."""
    unfair = [each for each in unfair_boards(run, finding) if each.bias]
    own = (each for each in unfair if finding.input == each.board.document())
    return next(own, unfair[0]).bias if unfair else None


def deviations(bias: Bias) -> list[Deviation]:
    shares = [min(count / bias.fair - 1, 1e6) if bias.fair else 0.0 for count in bias.counts]
    largest = max(map(abs, shares), default=0) or 1
    return [
        Deviation(label, count, share, share / largest)
        for label, count, share in zip(bias.labels, bias.counts, shares, strict=False)
    ]
