"""The English words that name the secret and the two counts, without a final "s".

Verdicts rest on them, in `_calibration/words.py`. `_sources/words.py` adds vaguer ones, with which
it only picks the functions to try.
"""

SECRET_WORDS = ("secret", "solution", "target", "hidden")
BLACK_WORDS = ("black", "exact", "bull", "hit", "green", "fermi", "strike", "perfect")
WHITE_WORDS = (
    *("white", "misplaced", "cow", "blow", "yellow", "pico", "ball"),
    *("near", "close", "partial", "present", "elsewhere"),
)
