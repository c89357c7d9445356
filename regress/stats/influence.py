"""How much one point moves the least-squares line."""

import math
from dataclasses import dataclass

import numpy as np

from regress.stats.arrays import Floats, NoFitError
from regress.stats.leave_one_out import left_out_residuals
from regress.stats.ols import LeastSquares, ols
from regress.stats.scatter import Scatter


@dataclass(frozen=True)
class Influence:
    residual: float
    leverage: float
    cooks_distance: float | None  # None without scatter, or without a line through the rest
    without: LeastSquares | None  # the line through the rest; None if this point decides it alone


def influence(scatter: Scatter, row: int) -> Influence:
    residual, leverage = float(scatter.residuals[row]), float(scatter.leverage[row])
    try:
        without = _line_without(scatter, row)
    except NoFitError:
        return Influence(residual, 1.0, None, None)
    distance = float(cooks_distances(scatter)[row])
    return Influence(residual, leverage, distance if math.isfinite(distance) else None, without)


def cooks_distances(scatter: Scatter) -> Floats:
    """How far all predictions move when each point is left out: Σ(shift)² / 2s², or nan."""
    if not scatter.s:
        return np.full(scatter.fit.n, math.nan)
    with np.errstate(over="ignore"):
        return (line_left_out(scatter) / scatter.s) ** 2 * scatter.leverage / 2


def line_left_out(scatter: Scatter) -> Floats:
    """Each point's residual from the line through the others."""

    def refitted_residual(row: int) -> float:
        with np.errstate(over="ignore"):
            line = _line_without(scatter, row)
            return float(scatter.y[row] - line.predict(scatter.x[row])) if scatter.s else 0.0

    return left_out_residuals(scatter.residuals, scatter.leverage, refitted_residual)


def _line_without(scatter: Scatter, row: int) -> LeastSquares:
    return ols(np.delete(scatter.x, row), np.delete(scatter.y, row))
