"""The standard ways to write a reply."""

# The spellings of exact, of misplaced and of absent.
MARK_NOTATIONS = (
    ("g", "y", "- _ . x b w r"),
    ("c", "m", "w"),
    ("c", "p", "a"),
    ("+", "?", "_"),
    ("✓ ✔ ✅", "? ~ ❓", "✗ ✘ ❌ x"),
    ("yes", "maybe", "no"),
    ("🟩 🟢", "🟨 🟡", "⬛ ⬜ ⚫ ⚪ 🟥 🔴 🟫 🟤 ❌"),
    ("🟧", "🟦", "⬛ ⬜"),
    ("green", "yellow", "gray grey black white red none"),
    (
        "correct exact hit",
        "present misplaced elsewhere near close partial",
        "absent wrong miss incorrect",
    ),
)

# Pegs have no positions, so the third word only fills a place that has no peg.
PEG_NOTATIONS = (
    ("+", "-", "."),
    ("b", "w", ". - _ *"),
    ("●", "○", ". - _ ·"),
    ("⚫ 🔴", "⚪", "."),
    ("black red", "white", "none empty blank null -"),
    ("bull", "cow", "none"),
    ("fermi", "pico", "bagels"),
    ("exact", "misplaced partial", "none"),
)

# The labels of two counts, as in 1A2B, that mean black and white only as a pair.
COUNT_NOTATIONS = (("a", "b"), ("b", "w"), ("b", "c"), ("s", "b"), ("red", "white"))

# Games use these pegs both ways round (● looks white on a dark screen), so they support no blame.
PEGS_EITHER_WAY = ({"●", "○"}, {"red", "white"}, {"🔴", "⚪"})
