"""A cell's shape is its text with every digit as 9: "$1,234.50" has the shape "$9,999.99".

A million cells have only a handful of shapes. So each shape is worked out once, and all the cells
that share it are converted together.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from regress.stats.arrays import Indices

LONGEST = 200  # no number or date is written with more characters

_NINES = str.maketrans("012345678", "9" * 9)
_ASCII: dict[int, int | str | None] = {
    **dict.fromkeys(map(ord, "−–—‐‑‒﹣"), "-"),
    **dict.fromkeys(map(ord, "\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000"), " "),
    **dict.fromkeys(map(ord, "\u200b\u200e\u200f\u202a\u202c\u2060\u00ad")),
    **{ord("’"): "'", ord("٫"): ".", ord("٬"): ","},
    **{code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)},  # full-width forms
    # Arabic, Persian and Devanagari digits
    **{zero + digit: str(digit) for zero in (0x660, 0x6F0, 0x966) for digit in range(10)},
}


class Group(NamedTuple):
    shape: str
    rows: Indices
    cells: list[str]


def tidy(text: str) -> str:
    """Digits, signs and spaces as a keyboard has them."""
    return text if text.isascii() else text.translate(_ASCII)


def shape_of(cell: str) -> str:
    return tidy(cell).translate(_NINES)


def by_shape(cells: list[str]) -> Iterator[Group]:
    """The cells, tidied, in groups of one shape."""
    if not cells:
        return
    joined = tidy("\n".join(cells))
    cells, shapes = joined.split("\n"), joined.translate(_NINES).split("\n")
    if shapes.count(shapes[0]) == len(shapes):
        yield Group(shapes[0], np.arange(len(cells)), cells)
        return
    rows: dict[str, list[int]] = defaultdict(list)
    for row, shape in enumerate(shapes):
        rows[shape].append(row)
    for shape, members in rows.items():
        yield Group(shape, np.array(members), [cells[row] for row in members])
