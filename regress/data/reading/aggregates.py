"""What people work out from their points and then write beneath them."""

import math
from functools import cached_property

import numpy as np

from regress.stats.arrays import Floats
from regress.stats.ols import LeastSquares, ols

Pair = tuple[float, float]


def rounding(value: float) -> float:
    """How far off a number may be, to judge by its last digit."""
    decimals = len(np.format_float_positional(value, trim="-").partition(".")[2])
    return 0.51 * 10.0**-decimals + 1e-9 * abs(value)


class Aggregates:
    """Of two columns, in which NaN is a gap. Each must hold a number."""

    def __init__(self, x: Floats, y: Floats) -> None:
        self.columns = x[~np.isnan(x)], y[~np.isnan(y)]
        paired = ~(np.isnan(x) | np.isnan(y))
        self.x, self.y = x[paired], y[paired]

    @cached_property
    def by_name(self) -> dict[str, list[Pair]]:
        """Each figure for x and for y. Some have more than one usual formula."""
        x, y = map(_figures, self.columns)
        return {name: list(zip(x[name], y[name], strict=True)) for name in x}

    @property
    def spread(self) -> Pair:
        return self.by_name["sd"][0]

    @cached_property
    def line(self) -> LeastSquares | None:
        try:
            return ols(self.x, self.y) if len(self.x) > 2 else None
        except ValueError:
            return None

    @cached_property
    def of_the_line(self) -> list[Pair]:
        """The five rows of LINEST, and the other ways in which a fit is noted down."""
        if (line := self.line) is None:
            return []
        n, r2, scatter = len(self.x), np.float64(line.r2 or 0), self.scatter
        slope_se = scatter / np.sqrt(n * self.x.var())
        intercept_se = slope_se * np.sqrt((self.x**2).mean())
        pairs = [
            (line.slope, line.intercept),
            (slope_se, intercept_se),
            (r2, scatter),
            ((n - 2) * r2 / (1 - r2), n - 2),
            (n * self.y.var() * r2, n * line.mse),
            (line.slope, slope_se),
            (line.intercept, intercept_se),
            (line.slope, r2),
            (line.r or 0.0, r2),
        ]
        return pairs + [(second, first) for first, second in pairs]

    @property
    def scatter(self) -> float:
        """The usual distance of a point from the line."""
        n = len(self.x)
        return math.sqrt(self.line.mse * n / (n - 2)) if self.line else 0.0

    def agreement(self, name: str, row: Pair) -> list[bool]:
        """Whether the row's x, and its y, is that figure."""
        slack = 1e-3 if name == "sum" else 0.0  # what is shown may not add up exactly
        return [
            any(
                abs(value - pair[axis]) <= rounding(value) + slack * abs(value)
                for pair in self.by_name[name]
            )
            for axis, value in enumerate(row)
        ]

    def name_of(self, row: Pair) -> str:
        """A key of `by_name`, "line" for a result of the fit, or "" if the row is neither."""
        if not any(row):
            return ""
        names = (name for name in self.by_name if all(self.agreement(name, row)))
        near = np.abs(np.reshape(self.of_the_line, (-1, 2)) - row) <= [*map(rounding, row)]
        return next(names, "line" if near.all(axis=1).any() else "")


def _figures(column: Floats) -> dict[str, list[float]]:
    n, ordered = len(column), np.sort(column)
    variances = [column.var(), column.var() * n / max(n - 1, 1)]
    return {
        "sum": [column.sum()],
        "mean": [column.mean()],
        "sd": [*np.sqrt(variances)],
        "variance": variances,
        "se": [np.sqrt(variances[1] / n)],
        "median": [(ordered[n // 2] + ordered[(n - 1) // 2]) / 2],
        "min": [ordered[0]],
        "max": [ordered[-1]],
        "range": [ordered[-1] - ordered[0]],
        "count": [n],
    }
