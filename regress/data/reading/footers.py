"""Bare numbers at an end of a table: sums, means, a slope and an intercept, or just more points?"""

import math

import numpy as np

from regress.data.reading.aggregates import Aggregates, Pair, rounding
from regress.data.reading.cells import Kind, cell_at
from regress.data.reading.table import Table
from regress.data.reading.totals import Totals
from regress.stats.arrays import Bools, Floats, Indices

_MOST_ROWS = 12
_LONG_TABLE = 10_000  # points; one mean among more is not worth the search
_TELLING = ("sum", "mean", "sd", "variance", "se", "line")  # a real point is often a min or max
# How seldom a real point must agree with the arithmetic by chance, for it not to be one.
_UNLIKELY, _HARDLY_POSSIBLE = 0.02, 2e-4


def unlabelled_totals(table: Table, x: Floats, y: Floats, labelled: list[int]) -> Totals:
    is_point, is_break = ~np.isnan(x + y), np.isnan(x) & np.isnan(y)
    is_point[labelled], is_break[labelled] = False, True
    points, found = np.flatnonzero(is_point), Totals([], [])
    for way in (1, -1):  # under the table, then above it
        certain, doubtful = _at_the_end(table, x, y, points[::way], is_break)
        found = Totals(found.certain + certain, found.doubtful + doubtful)
        is_break[certain + doubtful] = True
        points = points[: len(points) - len(certain + doubtful)]
    return found


def _at_the_end(table: Table, x: Floats, y: Floats, points: Indices, is_break: Bools) -> Totals:
    """The last few of `points`, from the first that begins a summary of those before it."""
    for count in range(max(3, len(points) - _MOST_ROWS), len(points)):
        before, last = points[:count], points[count:].tolist()
        rows = [(float(x[index]), float(y[index])) for index in last]
        is_apart = _is_apart(table, points[count - 2 : count + 1], is_break)
        is_above = last[0] < before[0]
        # With no break, a row among the others is taken for a point at the top or in a long table.
        some = before[:: count // 1000 + 1]
        is_hidden = (is_above or count > _LONG_TABLE) and _is_among(rows[0], (x[some], y[some]))
        if not is_apart and (
            count < 4 or is_hidden or _keeps_pace(x[points[count - 3 : count + 1]])
        ):
            continue
        span = slice(last[0] + 1, None) if is_above else slice(last[0])
        way, is_used = -1 if is_above else 1, ~is_break[span]
        rest = Aggregates(x[span][is_used][::way], y[span][is_used][::way])
        names = [rest.name_of(row) for row in rows]
        if all(names) and _is_certain(rest, rows, names, is_apart):
            return Totals(last, [])
        if is_apart:
            is_only_break = not is_break[_between(before[0], before[-1])].any()
            is_short = len(rows) <= (count // 2 if is_above else max(count, 5))
            is_doubtful = is_short and _may_be_results(rest, rows, names, is_only_break)
        else:
            is_doubtful = _is_out_of_place(rest, rows, names)
        if is_doubtful:
            return Totals([], last)
    return Totals([], [])


def _between(one: int, other: int) -> slice:
    return slice(min(one, other) + 1, max(one, other))


def _is_apart(table: Table, three: Indices, is_break: Bools) -> bool:
    """A break comes before the last of these points, or it lacks the name that the others have."""
    earlier, previous, this = three.tolist()
    if abs(this - previous) > abs(previous - earlier) and is_break[_between(previous, this)].any():
        return True
    if table.columns[0].kind is not Kind.TEXT:
        return False
    rows = table.rows_at(sorted([earlier, previous, this]))
    return [index for index, row in rows if not cell_at(row, 0)] == [this]


def _keeps_pace(four: Floats) -> bool:
    """The last carries on a series such as 10, 20, 30 or 1, 2, 4, whose sum it may well be."""
    first, second, third = np.diff(four)
    return bool(second) and math.isclose(first * third, second**2, rel_tol=0.01)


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
    tries = len(rest.of_the_line) // 2 if name == "line" else 1
    return tries * math.prod(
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
    is_repeated = len(rows) > 1 and set(names) != {"line"} and len(set(names)) == 1
    if is_repeated or _is_exact(rest, rows) or not (is_apart or len(rows) > 1):
        return False
    is_evident = is_apart and not _comes_next(rest, rows[0])
    if is_evident and names[0] in _TELLING and _is_off_the_line(rest, rows[0]):
        return True
    return chance < (_UNLIKELY if is_evident and len(rows) == 1 else _HARDLY_POSSIBLE)


def _may_be_results(
    rest: Aggregates, rows: list[Pair], names: list[str], is_only_break: bool
) -> bool:
    """Of rows that are set apart."""
    first, is_among = rows[0], _is_among(rows[0], rest.columns)
    if not is_among and (names[0] or any(rest.agreement("sum", first))):
        return True
    if len(rows) > 2 and all(names):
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
    first, chance = rows[0], _chance(rest, rows[0], names[0])
    if first[0] == 0:  # a last check of the zero
        return False
    if not all(names):
        return chance == 0 and names[0] == "sum"
    breaks_order = _direction(rest) * (first[0] - rest.x[-1]) < 0
    has_more_digits = any(
        2 * rounding(value) < min(map(rounding, column[-50:]))
        for value, column in zip(first, rest.columns, strict=True)
    )
    return chance < _HARDLY_POSSIBLE or breaks_order or has_more_digits
