"""How far the least-squares line may be from the true one: standard errors, tests and bands."""

import math
from dataclasses import dataclass

import numpy as np

from regress.stats.arrays import Floats
from regress.stats.distributions import t_critical, t_tails
from regress.stats.ols import LeastSquares
from regress.stats.scatter import Scatter


@dataclass(frozen=True)
class Estimate:
    """A coefficient, with one row of the usual printout. None stands for undefined.

    Two points leave everything but the value undefined. Points exactly on a line have a
    standard error of 0, and so no t or p.
    """

    value: float
    se: float | None = None
    t: float | None = None
    p: float | None = None  # two-sided, against a true value of 0
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Inference:
    fit: LeastSquares
    level: float  # of the intervals and bands: 0.95 is 95%
    slope: Estimate
    intercept: Estimate
    df: int
    s: float | None
    sse: float
    sst: float
    sx: float  # both divide by n − 1
    sy: float

    def confidence_margin(self, x: Floats) -> Floats | None:
        """Half the height of the band in which the true line probably runs."""
        return self._margin(x, own_error=0)

    def prediction_margin(self, x: Floats) -> Floats | None:
        """Half the height of the band in which one new point will probably fall."""
        return self._margin(x, own_error=1)

    def _margin(self, x: Floats, own_error: int) -> Floats | None:
        if self.s is None:
            return None
        n, z = self.fit.n, (x - self.fit.x0 - self.fit.x0_remainder) / self.fit.sd_x
        # t·s·√(own error + 1/n + (x − x̄)²/Sxx)
        spread = np.hypot(math.sqrt(own_error + 1 / n), z / math.sqrt(n))
        return t_critical(self.level, self.df) * self.s * spread


def inference(scatter: Scatter, level: float = 0.95) -> Inference:
    """The printout, for errors that are independent, normal and equally spread."""
    fit, s, df = scatter.fit, scatter.s, scatter.df
    n = fit.n
    if s is None:
        slope, intercept = Estimate(fit.slope), Estimate(fit.intercept)
    else:
        mean_se = s / math.sqrt(n)
        slope = _estimate(fit.slope, mean_se / fit.sd_x, df, level)  # s / √Sxx
        # s·√(1/n + x̄²/Sxx)
        intercept = _estimate(fit.intercept, mean_se * math.hypot(1, fit.x0 / fit.sd_x), df, level)
    bessel = math.sqrt(n / (n - 1))
    return Inference(
        fit=fit,
        level=level,
        slope=slope,
        intercept=intercept,
        df=df,
        s=s,
        sse=fit.sse if s else 0.0,
        sst=n * fit.sd_y * fit.sd_y,
        sx=fit.sd_x * bessel,
        sy=fit.sd_y * bessel,
    )


def _estimate(value: float, se: float, df: int, level: float) -> Estimate:
    margin = t_critical(level, df) * se
    if not math.isfinite(abs(value) + margin):
        return Estimate(value)
    t = value / se if se else None
    p = None if t is None else t_tails(t, df)
    return Estimate(value, se, t, p, (value - margin, value + margin))
