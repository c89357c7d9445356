"""What type of thing a cell holds.

A cell's shape is its text with every digit as 9: "$1,234.50" has the shape "$9,999.99". A million
cells have only a handful of shapes, so each is worked out once, and its cells converted together.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import Enum
from functools import lru_cache

import numpy as np

from regress.data.reading.cells.datetimes import date_format
from regress.data.reading.cells.numerals import numeral, split_uncertainty
from regress.stats.arrays import Indices

NO_VALUE = "#FORMULA!"  # stands for a workbook's formula that was never worked out


class CellType(Enum):
    BLANK = "blank"
    MISSING = "missing"  # a sign that the value is absent, such as NA
    TEXT = "text"
    NUMBER = "number"
    DATE = "date"
    TIME = "time"


VALUES = (CellType.NUMBER, CellType.DATE, CellType.TIME)
GAPS = (CellType.BLANK, CellType.MISSING)

_MISSING = re.compile(
    r"[-.*?_:…/]++|[-+]?(?:nan|inf|infinity|∞)|n[./]?[ad]\.?|<na>|nat|null|none|nil|missing|\\n"
    r"|\w\. ?\w\.|#n/a|#[a-z/9¡]++[!?]|#++",
    re.IGNORECASE,
)
_LONGEST = 200  # no number or date is written with more characters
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


def _tidy(text: str) -> str:
    """Digits, signs and spaces as a keyboard has them."""
    return text if text.isascii() else text.translate(_ASCII)


def by_shape(cells: list[str]) -> Iterator[tuple[str, Indices, list[str]]]:
    """Each shape, with the places of its cells and the cells, tidied."""
    joined = _tidy("\n".join(cells))
    tidied, shapes = joined.split("\n"), joined.translate(_NINES).split("\n")
    rows: dict[str, list[int]] = defaultdict(list)
    for row, shape in enumerate(shapes):
        rows[shape].append(row)
    for shape, members in rows.items():
        if 0 < len(shape) <= _LONGEST:
            yield shape, np.array(members), [tidied[row] for row in members]


def cell_type(cell: str) -> CellType:
    cell = cell.strip()
    return _type(_tidy(cell).translate(_NINES)) if len(cell) <= _LONGEST else CellType.TEXT


@lru_cache(maxsize=4096)
def _type(shape: str) -> CellType:
    if not shape.strip():
        return CellType.BLANK
    number = numeral(split_uncertainty(shape)[0].translate(_NINES))
    # "9 am" is not nine of anything, so a unit needs a second look.
    if (not number or shape[number.suffix]) and "9" in shape and (form := date_format(shape)):
        return CellType.DATE if form.is_date else CellType.TIME
    if number:
        return CellType.NUMBER
    return CellType.MISSING if _MISSING.fullmatch(shape) else CellType.TEXT


def is_value(cell: str) -> bool:
    return cell_type(cell) in VALUES


def is_text(cell: str) -> bool:
    return cell_type(cell) is CellType.TEXT
