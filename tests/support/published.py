"""Published figures for the classic board, with symbols counted from 1."""

# Openers: github.com/psaris/mm. Totals and worst cases: serkangur.freeservers.com/index.html.
# Games won on each guess: github.com/widmaN/mastermind-strategy, which has none for entropy.
STRATEGIES = {
    "simple": ("1111", 7471, 9, [1, 4, 25, 108, 305, 602, 196, 49, 6]),
    "worst-case": ("1122", 5801, 5, [1, 6, 62, 533, 694]),
    "expected-size": ("1123", 5696, 6, [1, 10, 54, 645, 583, 3]),
    "most-parts": ("1123", 5668, 6, [1, 12, 72, 635, 569, 7]),
    "entropy": ("1234", 5722, 6, None),
}
