"""The scatter of the points about their least-squares line: where every check starts."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from regress.stats.arrays import Floats, centred, length, paired
from regress.stats.ols import LeastSquares, ols
from regress.stats.rounding import is_exact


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
    _, unit_x, dx, _ = centred(xs)
    _, unit_y, dy, _ = centred(ys)
    z = dx / (fit.sd_x / unit_x)
    residuals = (dy - (fit.r or 0) * (fit.sd_y / unit_y) * z) * unit_y
    if is_exact(fit):
        residuals[:] = 0
    return Scatter(xs, ys, fit, z, residuals)
