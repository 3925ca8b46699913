"""Splits output whose lines all have one width, as in most proofs, without touching each line."""

from collections.abc import Callable

import numpy as np

_KEY_BYTES = 8
_BLOCK = 32


def even_lines(text: bytes, kept: Callable[[bytes], bytes]) -> list[bytes] | None:
    """`kept(line)` for each line of a text that ends in a line end, called once for equal lines.

    None unless the lines have one width, and differ in at most eight columns.
    """
    width = text.find(b"\n") + 1
    if width < 2 or len(text) % width:
        return None
    table = np.frombuffer(text, np.uint8).reshape(-1, width)
    # NumPy is slow along short rows, so the columns are first compared in blocks of many lines.
    cut = len(table) - len(table) % _BLOCK
    blocks = table[:cut].reshape(-1, _BLOCK * width)
    extremes = [blocks.min(0), blocks.max(0)] if cut else []
    few = np.vstack([*(each.reshape(-1, width) for each in extremes), table[cut:]])
    (varying,) = (few != table[0]).any(0).nonzero()
    if len(varying) > _KEY_BYTES or width - 1 in varying:
        return None
    keys = np.zeros((len(table), _KEY_BYTES), np.uint8)
    for place, column in enumerate(varying):
        keys[:, place] = table[:, column]
    distinct, indexes = np.unique(keys.view(np.uint64).ravel(), return_inverse=True)
    examples = np.empty(len(distinct), np.intp)
    examples[indexes] = np.arange(len(table))
    lines = [text[start : start + width - 1] for start in (examples * width).tolist()]
    if any(b"\n" in line or not line.strip() for line in lines):
        return None
    found: list[bytes] = np.array(list(map(kept, lines)), object)[indexes].tolist()
    return found
