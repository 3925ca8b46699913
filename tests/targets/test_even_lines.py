"""The quick way to split output gives what the plain way gives, or declines."""

from hypothesis import given
from hypothesis import strategies as st

from pegcheck._targets.process.even_lines import even_lines

ROWS = st.integers(1, 10).flatmap(
    lambda width: st.lists(st.text("ab \n\0", min_size=width, max_size=width), min_size=1)
)


@given(ROWS, st.integers(0, 70), st.integers(0, 70))
def test_any_text_is_split_rightly_or_declined(rows, before, after):
    text = "".join(row + "\n" for row in rows[:1] * before + rows + rows[:1] * after).encode()
    assert even_lines(text, bytes) in (None, text.split(b"\n")[:-1])


def test_replies_of_one_width_are_split():
    lines = [b'{"black":%d,"white":%d}' % (n % 5, n % 3) for n in range(100)]
    assert even_lines(b"\r\n".join([*lines, b""]), bytes.strip) == lines
