"""The least-squares line that is made to pass through (0, 0)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regress.stats.arrays import Floats, NoFitError, length, paired, sum_of_products, unit_for
from regress.stats.leave_one_out import left_out_residuals, mean_square
from regress.stats.line import Line
from regress.stats.metrics import Errors, errors
from regress.stats.ols import ols
from regress.stats.rounding import is_noise, noise_in_line, noise_in_y


@dataclass(frozen=True)
class ThroughOrigin(Errors, Line):
    """y = slope·x and its errors. R² is about the mean of y, as for every other model."""

    slope_se: float
    left_out_mse: float | None


def through_origin(x: ArrayLike, y: ArrayLike) -> ThroughOrigin:
    xs, ys = paired(x, y)
    slope = _slope(xs, ys)
    residuals = ys - slope * xs
    free = ols(xs, ys)
    noise = noise_in_y(free) + noise_in_line(Line(slope, 0.0, 0.0), free.x0)
    if is_noise(errors(residuals, ys), noise):
        residuals[:] = 0

    def refitted_residual(row: int) -> float:
        return float(ys[row]) - _slope(np.delete(xs, row), np.delete(ys, row)) * float(xs[row])

    size = length(xs)
    leverage = (xs / size) ** 2
    return ThroughOrigin(
        slope=slope,
        x0=0.0,
        y0=0.0,
        slope_se=length(residuals) / math.sqrt(len(xs) - 1) / size,  # s / √Σx²
        left_out_mse=mean_square(left_out_residuals(residuals, leverage, refitted_residual)),
        **vars(errors(residuals, ys)),
    )


def _slope(x: Floats, y: Floats) -> float:
    """Σxy / Σx²."""
    if not x.any():
        raise NoFitError("Every x is 0, so no slope can be measured.")
    unit = unit_for(x)
    u = x / unit
    return sum_of_products(u, y) / sum_of_products(u, u) / unit
