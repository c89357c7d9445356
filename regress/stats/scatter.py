"""The scatter of the points about their least-squares line: where every check starts."""

import math
import sys
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from regress.stats.arrays import Floats, centred, paired
from regress.stats.metrics import sum_of_products
from regress.stats.ols import LeastSquares, ols


@dataclass(frozen=True, eq=False)
class Scatter:
    x: Floats
    y: Floats
    fit: LeastSquares
    z: Floats  # x, in standard deviations from its mean
    residuals: Floats  # all exactly 0 where the points lie on the line but for rounding

    @property
    def df(self) -> int:
        """Degrees of freedom: the slope and the intercept each use up one point."""
        return self.fit.n - 2

    @cached_property
    def s(self) -> float | None:
        """The typical size of an error, √(SSE / (n − 2)). Two points say nothing about it."""
        return length(self.residuals) / math.sqrt(self.df) if self.df else None

    @cached_property
    def leverage(self) -> Floats:
        """The share that each point's own y has in the line's height there, from 1/n to 1."""
        return np.minimum((1 + self.z * self.z) / self.fit.n, 1)


def scatter(x: ArrayLike, y: ArrayLike) -> Scatter:
    """Fit the line and take its residuals. Where no line exists, a ValueError says why."""
    xs, ys = paired(x, y)
    fit = ols(xs, ys)
    _, unit_x, dx = centred(xs)
    _, unit_y, dy = centred(ys)
    z = dx / (fit.sd_x / unit_x)
    residuals = (dy - (fit.r or 0) * (fit.sd_y / unit_y) * z) * unit_y
    if np.abs(residuals).max() <= rounding_error(xs, ys, fit.slope):
        residuals[:] = 0
    return Scatter(xs, ys, fit, z, residuals)


def length(values: Floats) -> float:
    """√Σv², without the squares overflowing or vanishing."""
    largest = float(np.abs(values).max())
    if not 0 < largest < math.inf:
        return largest
    scaled = values / largest
    return largest * math.sqrt(sum_of_products(scaled, scaled))


def rounding_error(x: Floats, y: Floats, slope: float = 0.0) -> float:
    """The largest residual that rounding could leave on points that lie on a line of this slope."""
    arithmetic = 16 * sys.float_info.epsilon * float(y.max() - y.min())
    return arithmetic + 1.5 * (_storage_error(y) + abs(slope) * _storage_error(x))


def _storage_error(values: Floats) -> float:
    """0.1 is stored a little off. Whole numbers, such as timestamps, are stored exactly."""
    step = math.ulp(max(-values.min(), values.max()))
    return 0.0 if step <= 1 and (values == np.rint(values)).all() else step
