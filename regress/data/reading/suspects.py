"""Are these few rows more points, or figures worked out from the rest?"""

import math

import numpy as np

from regress.data.reading.aggregates import Aggregates, Pair, rounding
from regress.stats.arrays import Floats

_TELLING = ("sum", "mean", "sd", "variance", "se", "line")  # a real point is often a min or max
# How seldom a real point must agree with the arithmetic by chance, for it not to be one.
_UNLIKELY, _HARDLY_POSSIBLE = 0.02, 2e-4
_FEWEST_POINTS = 5  # among fewer, too much agrees by chance


def is_among(row: Pair, columns: tuple[Floats, Floats]) -> bool:
    """No further beyond each column than the column is wide."""
    return all(
        2 * column.min() - column.max() <= value <= 2 * column.max() - column.min()
        for value, column in zip(row, columns, strict=True)
    )


class Suspects:
    def __init__(self, rest: Aggregates, rows: list[Pair]) -> None:
        self._rest, self._rows, self._first = rest, rows, rows[0]
        self._names = [rest.name_of(row) for row in rows]
        self._chances = list(map(self._chance, rows, self._names))
        self._stands_out = any(map(self._is_unlike_a_point, rows))
        self._is_far_sum = self._names[0] == "sum" and self._chances[0] == 0
        # Sums and means lie on or near the line. Other figures that do are more likely points.
        self._is_telling = self._names[0] in (_TELLING if self._stands_out else ("sum", "mean"))

    def are_beyond_doubt(self) -> bool:
        """Arithmetic alone is not enough: small whole numbers often agree with it."""
        is_plain = self._stands_out or (self._is_far_sum and not self._comes_next())
        return is_plain and len(self._rest.x) >= _FEWEST_POINTS

    def are_results(self, is_apart: bool) -> bool:
        names, is_single = self._names, len(self._rows) == 1
        is_repeated = not is_single and len(set(names)) == 1 and names[0] != "line"
        if not all(names) or is_repeated or (is_single and not is_apart) or self._are_exact():
            return False
        if not (self._is_telling or self._stands_out):
            return False
        is_evident = is_apart and not self._comes_next()
        if is_evident and self._is_telling and self._is_off_the_line(self._first):
            return True
        enough = _UNLIKELY if is_evident and is_single else _HARDLY_POSSIBLE
        return math.prod(self._chances) < enough

    def may_be_results(self, is_only_break: bool) -> bool:
        """Of rows that are set apart."""
        rest, rows, first = self._rest, self._rows, self._first
        if len(rows) > 1 and all(x in rest.x for x, _ in rows):
            return False  # another trial at the same values of x
        agrees = bool(self._names[0]) or any(rest.agreement("sum", first))
        if (agrees and not is_among(first, rest.columns)) or (len(rows) > 2 and all(self._names)):
            return True
        if self._comes_next():
            return False
        if self._is_telling and (len(rows) == 1 or self._chances[0] < _HARDLY_POSSIBLE):
            return True
        return is_only_break and 2 * sum(map(self._is_off_the_line, rows)) >= len(rows)

    def are_out_of_place(self) -> bool:
        """Of rows that follow the others with no break."""
        is_zero_check = self._first[0] == 0
        if not self._is_telling or is_zero_check or self._are_exact():
            return False
        if not all(self._names):
            return self._is_far_sum and any(map(self._is_off_the_line, self._rows))
        is_unlikely = self._chances[0] < _HARDLY_POSSIBLE
        return is_unlikely or self._step_on() < 0 or self._has_more_digits(self._first)

    def _is_unlike_a_point(self, row: Pair) -> bool:
        return self._is_off_the_line(row) or self._has_more_digits(row)

    def _has_more_digits(self, row: Pair) -> bool:
        return any(
            2 * rounding(value) < min(map(rounding, column[-50:]))
            for value, column in zip(row, self._rest.columns, strict=True)
        )

    def _chance(self, row: Pair, name: str) -> float:
        """Roughly how often a real point would agree with that figure as closely."""
        if name not in _TELLING:
            return 1.0
        if not is_among(row, self._rest.columns):
            return 0.0
        tries = len(self._rest.of_the_line) // 2 if name == "line" else 1
        return tries * math.prod(
            rounding(value) / max(spread, rounding(value))
            for value, spread in zip(row, self._rest.spread, strict=True)
        )

    def _step_on(self) -> float:
        """How far x goes on in the direction that it runs; NaN if it is in no order."""
        steps = np.diff(self._rest.x)
        direction = int((steps >= 0).all()) - int((steps <= 0).all())
        return float((direction or math.nan) * (self._first[0] - self._rest.x[-1]))

    def _comes_next(self) -> bool:
        """If only as 1000 follows 10 and 100."""
        return bool(0 <= self._step_on() <= 10 * np.abs(np.diff(self._rest.x)).max())

    def _is_off_the_line(self, row: Pair) -> bool:
        """Further than a prediction could be, with more room where there are few points."""
        rest, n = self._rest, len(self._rest.x)
        if rest.line is None:
            return not is_among(row, rest.columns)
        reach = np.sqrt(1 + (row[0] - rest.x.mean()) ** 2 / (n * rest.x.var()))
        allowed = (4 + 30 / (n - 2) ** 2) * rest.scatter * reach + rest.spread[1] / 4
        return bool(abs(row[1] - rest.line.slope * row[0] - rest.line.intercept) > allowed)

    def _are_exact(self) -> bool:
        """Made-up points on one line, where 1, 2, 3 and 6 are only four numbers."""
        line = self._rest.line
        if line is None or self._rest.scatter > 1e-9 * self._rest.spread[1]:
            return False
        return all(math.isclose(line.slope * x + line.intercept, y) for x, y in self._rows)
