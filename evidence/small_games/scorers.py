"""A right scorer, and wrong ones. Each leaves 2, 1 or 0 for each position in `marks`."""

RIGHT = """
ints marks
ints used
for i:
  if secret[i] == guess[i]:
    marks[i] = 2
    used[i] = 1
for i:
  for j:
    if marks[i] == 0 and used[j] == 0 and guess[i] == secret[j]:
      marks[i] = 1
      used[j] = 1
"""

_IN_ONE_PASS = """
ints marks
ints used
for i:
  if secret[i] == guess[i] and used[i] == 0:
    marks[i] = 2
    used[i] = 1
  for j:
    if marks[i] == 0 and used[j] == 0 and guess[i] == secret[j]:
      marks[i] = 1
      used[j] = 1
"""


def _changed(old, new):
    assert old in RIGHT
    return RIGHT.replace(old, new)


# These go wrong only where a code repeats a symbol.
WRONG_ON_REPEATS = {
    "anywhere in the secret": _changed(" and used[j] == 0", ""),
    "a match is not used up": _changed("      used[j] = 1\n", ""),
    "an exact match is not used up": _changed("    used[i] = 1\n", ""),
    "in one pass": _IN_ONE_PASS,
}
WRONG_ALWAYS = {
    "the last is never misplaced": _changed("if marks[i]", "if i < CODE_LENGTH - 1 and marks[i]"),
    "the first is never looked for": _changed("if marks[i]", "if j > 0 and marks[i]"),
}
# These have the right counts.
WRONG_POSITIONS = {
    "by the secret's positions": _changed("guess[i] == secret[j]", "secret[i] == guess[j]"),
    "from the right": _changed(
        "for i:\n  for j:", "for k:\n  int i = CODE_LENGTH - 1 - k\n  for j:"
    ),
}
# Only words or a standard notation make this one wrong.
SWAPPED = {"swapped": RIGHT + "for i:\n  if marks[i] > 0:\n    marks[i] = 3 - marks[i]\n"}
SCORERS = {"right": RIGHT, **WRONG_ON_REPEATS, **WRONG_ALWAYS, **WRONG_POSITIONS, **SWAPPED}
