"""A row of cells."""

import re

from regress.data.reading.cells import is_value
from regress.data.typed import quoted

Row = list[str]
# Ruled lines and code fences, as Markdown, LaTeX and terminals draw them.
_RULE = re.compile(
    r"(?=.*(?:[-=_~─━═╌┄]{3}|\|[ :]*-))[-=_~+|:\s\u2500-\u257f]++|\s*+(?:```|~~~)\w*+\s*+"
    r"|\s*+\\(?:hline|\w+rule|begin|end).*"
)


def count_values(row: Row) -> int:
    return sum(map(is_value, row))


def filled(row: Row) -> Row:
    return [text for cell in row if (text := cell.strip())]


def cell_at(row: Row, column: int) -> str:
    return row[column].strip() if column < len(row) else ""


def gist(row: Row) -> str:
    return quoted(" ".join(filled(row)[:8]))


def is_rule(line: str) -> bool:
    return not line[:1].isalnum() and _RULE.fullmatch(line[:1000]) is not None
