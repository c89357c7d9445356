"""Bare numbers under a table: sums, means, a slope and an intercept, or just more points?"""

import math

import numpy as np

from regress.data.reading.aggregates import Aggregates, Pair, rounding
from regress.data.reading.cells import Kind, cell_at
from regress.data.reading.table import Table
from regress.data.reading.totals import Totals
from regress.stats.arrays import Floats, Indices

_MOST_ROWS = 12
_LONG_TABLE = 10_000  # points; one mean among more is not worth the search
_TELLING = ("sum", "mean", "sd", "variance", "se", "line")  # a real point is often a min or max
# How seldom a real point must agree with the arithmetic by chance, for it not to be one.
_UNLIKELY, _HARDLY_POSSIBLE = 0.02, 2e-4


def footer(table: Table, x: Floats, y: Floats, labelled: list[int]) -> Totals:
    """The last few points, from the first that begins a summary of those above it."""
    if labelled:
        x, y = x.copy(), y.copy()
        x[labelled] = y[labelled] = np.nan
    points = np.flatnonzero(~np.isnan(x + y))
    for count in range(max(3, len(points) - _MOST_ROWS), len(points)):
        above, below = points[:count], points[count:].tolist()
        start, rows = below[0], [(float(x[index]), float(y[index])) for index in below]
        is_apart = _is_apart(table, x, y, points[count - 2 : count + 1])
        if not is_apart and (
            count < 4 or (count > _LONG_TABLE and _is_usual(rows[0], x, y, above))
        ):
            continue
        rest = Aggregates(x[:start], y[:start])
        names = [rest.name_of(row) for row in rows]
        if all(names) and _is_certain(rest, rows, names, is_apart):
            return Totals(below, [])
        if is_apart:
            is_only_break = not (np.isnan(x) & np.isnan(y))[above[0] : above[-1]].any()
            is_short = len(rows) <= max(count, 5)
            is_doubtful = is_short and _may_be_results(rest, rows, names, is_only_break)
        else:
            is_doubtful = _is_out_of_place(rest, rows, names)
        if is_doubtful:
            return Totals([], below)
    return Totals([], [])


def _is_apart(table: Table, x: Floats, y: Floats, last_three: Indices) -> bool:
    """A break comes before the last of these points, or it lacks the name that the others have."""
    earlier, previous, this = last_three.tolist()
    between = slice(previous + 1, this)
    if this - previous > previous - earlier and (np.isnan(x[between]) & np.isnan(y[between])).any():
        return True
    if table.columns[0].kind is not Kind.TEXT:
        return False
    names = [bool(cell_at(row, 0)) for _, row in table.rows_at([earlier, previous, this])]
    return names == [True, True, False]


def _is_usual(row: Pair, x: Floats, y: Floats, above: Indices) -> bool:
    some = above[:: len(above) // 1000]
    return _is_among(row, (x[some], y[some]))


def _is_among(row: Pair, columns: tuple[Floats, Floats]) -> bool:
    """No further beyond each column than the column is wide."""
    return all(
        2 * column.min() - column.max() <= value <= 2 * column.max() - column.min()
        for value, column in zip(row, columns, strict=True)
    )


def _chance(rest: Aggregates, row: Pair, name: str) -> float:
    """Roughly how often a real point would agree with that figure as closely."""
    if name not in _TELLING:
        return 1.0
    if not _is_among(row, rest.columns):
        return 0.0
    return math.prod(
        rounding(value) / max(spread, rounding(value))
        for value, spread in zip(row, rest.spread, strict=True)
    )


def _direction(rest: Aggregates) -> int:
    """1 if x rises, −1 if it falls, and 0 if it is in no order."""
    steps = np.diff(rest.x)
    return int((steps >= 0).all()) - int((steps <= 0).all())


def _comes_next(rest: Aggregates, row: Pair) -> bool:
    """x is in order, and this one follows on, if only as 1000 follows 10 and 100."""
    step = _direction(rest) * (row[0] - rest.x[-1])
    return bool(_direction(rest) and 0 <= step <= 10 * np.abs(np.diff(rest.x)).max())


def _is_off_the_line(rest: Aggregates, row: Pair) -> bool:
    if rest.line is None:
        return not _is_among(row, rest.columns)
    n = len(rest.x)
    reach = np.sqrt(1 + (row[0] - rest.x.mean()) ** 2 / (n * rest.x.var()))
    allowed = (4 + 30 / (n - 2) ** 2) * rest.scatter * reach + rest.spread[1] / 4
    return bool(abs(row[1] - rest.line.slope * row[0] - rest.line.intercept) > allowed)


def _is_exact(rest: Aggregates, rows: list[Pair]) -> bool:
    """Made-up points on one line, where 1, 2, 3 and 6 are only four numbers."""
    line = rest.line
    if line is None or rest.scatter > 1e-9 * rest.spread[1]:
        return False
    return all(math.isclose(line.slope * x + line.intercept, y) for x, y in rows)


def _is_certain(rest: Aggregates, rows: list[Pair], names: list[str], is_apart: bool) -> bool:
    chance = math.prod(_chance(rest, *found) for found in zip(rows, names, strict=True))
    if _is_exact(rest, rows) or not (is_apart or len(rows) > 1):
        return False
    is_evident = is_apart and not _comes_next(rest, rows[0])
    if is_evident and names[0] in _TELLING and any(_is_off_the_line(rest, row) for row in rows):
        return True
    return chance < (_UNLIKELY if is_evident else _HARDLY_POSSIBLE)


def _may_be_results(
    rest: Aggregates, rows: list[Pair], names: list[str], is_only_break: bool
) -> bool:
    """Of rows that are set apart."""
    first, is_among = rows[0], _is_among(rows[0], rest.columns)
    if not is_among and (names[0] or any(rest.agreement("sum", first))):
        return True
    if _comes_next(rest, first):
        return False
    is_named = names[0] in _TELLING and (len(rows) == 1 or _chance(rest, first, names[0]) < 1e-3)
    strays = sum(_is_off_the_line(rest, row) for row in rows)
    return is_named or (is_only_break and 2 * strays >= len(rows))


def _is_out_of_place(rest: Aggregates, rows: list[Pair], names: list[str]) -> bool:
    """Of rows that follow the others with no break."""
    if names[0] not in _TELLING or _is_exact(rest, rows):
        return False
    chance = _chance(rest, rows[0], names[0])
    if not all(names):
        return chance == 0 and names[0] == "sum"
    breaks_order = _direction(rest) * (rows[0][0] - rest.x[-1]) < 0
    return chance < _HARDLY_POSSIBLE or breaks_order
