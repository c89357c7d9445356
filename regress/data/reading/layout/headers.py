"""Names and units, from the rows above the data."""

import re
import unicodedata
from collections import Counter
from typing import TypeAlias

from regress.data.reading.cells.rows import Row, cell_at, filled
from regress.data.reading.cells.units import is_unit, unit_of, with_unit

_LONGEST_NAME = 200
_SPELT_UNIT = (
    r"(?i)\w{1,4}/\w{1,4}|(?:kilo|milli|[cz]enti)?(?:se[ckg][ou]nd|minut|m[eè]t[er]|gram|grad|degr"
    r"|stund|heur|hora|volt|amp[eè]r|newton|joul|watt|kelvin|celsius|lit[er]|pro[cz]ent)\w{0,3}"
)
# Under each name, polars, R, DuckDB and Julia print the column's type.
_TYPE = (
    r"(?i)<[a-z]{3,7}>|[iuf](?:8|16|32|64|128)|u?(?:int|float)\d++\??|double|float|null"
    r"|(?:datetime|duration|decimal)[\[(].*|str|string\d*+\??|varchar|bool|boolean|cat|enum"
    r"|date|time|timestamp"
)

Header: TypeAlias = tuple[str, str, Row]  # a name, the same with its unit, and all the cells


def is_types(row: Row) -> bool:
    cells = filled(row)
    has_numbers = any(re.search(r"[a-z]\d|<[a-z]|double|float", cell) for cell in cells)
    return len(cells) > 1 and has_numbers and all(re.fullmatch(_TYPE, cell) for cell in cells)


def header_part(stack: dict[int, Row], names_at: int | None = None) -> dict[int, Row]:
    """Of the rows of text above a table: the names, what groups them, and the units beneath.

    Higher rows are titles, and lower ones are rows of the table that happen to hold no numbers.
    """
    rows = list(stack.values())
    at = _names_at(rows) if names_at is None else names_at
    end = at + 1
    while end < len(rows) and (_is_units(rows[end], rows[at]) or not cell_at(rows[end], 0)):
        end += 1
    if at and _with_groups(rows[at], rows[at - 1]) != _with_groups(rows[at], []):
        at -= 1
    return dict(list(stack.items())[at:end])


def read_headers(rows: list[Row], width: int) -> list[Header]:
    rows = [[_clean(cell_at(row, column)) for column in range(width)] for row in rows or [[]]]
    at = _names_at(rows)
    names = _with_groups(rows[at], rows[at - 1] if at else [])
    units = next((row for row in rows[at + 1 :] if _is_units(row, names)), [""] * width)
    return [
        (name, with_unit(name, _unit(unit)) if name else "", filled(others))
        for name, unit, *others in zip(names, units, *rows, strict=True)
    ]


def _names_at(rows: list[Row]) -> int:
    """The last row that has as many different texts as those above it, and is not of units."""
    for at in range(len(rows) - 1):
        is_xy = {"x", "y"} <= {name.lower() for name in filled(rows[at])}
        is_full = len(filled(rows[at])) >= len(filled(rows[at + 1]))
        if is_xy or (is_full and _is_units(rows[at + 1], rows[at])):
            return at
    at, kinds = max(len(rows) - 1, 0), [len(set(filled(row))) for row in rows]
    while at and max(kinds[:at]) > kinds[at] and max(kinds[:at]) >= len(filled(rows[at])):
        at -= 1
    return at


def _clean(cell: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(cell[:_LONGEST_NAME].split()))
    text = "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cs"))
    text = re.sub(r"""^(\*\*|[`'"])(.+)\1$""", r"\2", text)
    return re.sub(r"^'(?=[-=+@]|\d+\.\d)", "", text)  # a spreadsheet's mark for text


def _unit(cell: str) -> str:
    return re.sub(r"^[(\[（](.*)[)\]）]$", r"\1", cell).strip("- ")


def _is_units(row: Row, names: Row) -> bool:
    """Known or bracketed ones; or, in any script, signs that are shorter than the names above."""
    cells = [(cell, cell_at(names, c)) for c in range(len(row)) if (cell := cell_at(row, c))]
    known = (is_unit(c) or _unit(c) != c or re.fullmatch(_SPELT_UNIT, c) for c, _ in cells)
    signs = (re.fullmatch(r"[^ -~]{1,3}", cell) and len(cell) < len(name) for cell, name in cells)
    units = sum(map(any, zip(known, signs, strict=True)))
    return 2 * units >= max(len(cells), 1) and not any(unit_of(cell) for cell, _ in cells)


def _with_groups(names: Row, groups: Row) -> Row:
    """Where a name comes twice or not at all, the merged cell above it tells which is meant."""
    full, group = [], ""
    repeated = {name for name, count in Counter(names).items() if count > 1}
    for column, name in enumerate(names):
        group = (own := cell_at(groups, column)) or group
        full.append(f"{group} {name}".strip() if name and name in repeated else name or own)
    return full
