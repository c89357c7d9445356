"""Names and units, from the rows above the data."""

import re
import unicodedata
from collections import Counter
from typing import NamedTuple

from regress.data.reading.cells import Row, cell_at, filled
from regress.data.reading.units import is_unit, unbracketed, with_unit

_LONGEST_NAME = 200


class Header(NamedTuple):
    name: str
    label: str  # with its unit
    others: tuple[str, ...]  # whatever else stands above the column


def read_headers(rows: list[Row], width: int) -> list[Header]:
    rows = [[_clean(cell_at(row, column)) for column in range(width)] for row in rows]
    if not rows:
        return [Header("", "", ())] * width
    at = len(rows) - 1
    while at > 0 and _describes_names_above(rows[at], rows[:at]):
        at -= 1
    names = _with_groups(rows[at], rows[at - 1]) if at else rows[at]
    units = next(filter(_is_units, rows[at + 1 :]), [""] * width)
    return [
        Header(name, with_unit(name, _unit(unit)) if name else "", tuple(filled(list(others))))
        for name, unit, *others in zip(names, units, *rows, strict=True)
    ]


def _clean(cell: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(cell[:_LONGEST_NAME].split()))
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs"))
    for mark in ("**", "`", "'", '"'):
        if len(text) > 2 * len(mark) and text.startswith(mark) and text.endswith(mark):
            text = text[len(mark) : -len(mark)]
    return re.sub(r"^'(?=[-=+@]|\d+\.\d)", "", text)  # a spreadsheet's mark for text


def _unit(cell: str) -> str:
    return unbracketed(cell).strip("-")


def _is_units(row: Row) -> bool:
    cells = filled(row)
    return 2 * sum(_unit(cell) != cell or is_unit(cell) for cell in cells) >= max(len(cells), 1)


def _describes_names_above(row: Row, above: list[Row]) -> bool:
    """A row of units, or one such as "Avg, Avg, Avg"."""
    cells = filled(row)
    most_names = max(len(set(filled(names))) for names in above)
    if any({"x", "y"} <= {name.lower() for name in names} for names in above):
        return True
    if _is_units(row):
        return most_names >= len(set(cells))
    return most_names > len(set(cells)) and most_names >= len(cells)


def _with_groups(names: Row, groups: Row) -> Row:
    """Where a name comes twice or not at all, the merged cell above it tells which is meant."""
    full, group = [], ""
    repeated = {name for name, count in Counter(names).items() if count > 1}
    for name, own_group in zip(names, groups, strict=True):
        group = own_group or group
        full.append(f"{group} {name}".strip() if name and name in repeated else name or own_group)
    return full
