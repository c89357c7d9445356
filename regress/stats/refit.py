"""Least squares for a fixed set of points plus one that moves."""

import math

import numpy as np

from regress.stats.arrays import Floats
from regress.stats.ols import LeastSquares, ols


class Refit:
    """Updates the resting points' fit by one point, instead of fitting them all again.

    Only the MAE needs the points themselves, and of those only the few that are so close to the
    line that they may have changed sides.
    """

    def __init__(self, x: Floats, y: Floats) -> None:
        self._rest = rest = ols(x, y)
        self._dx = x - rest.x0 - rest.x0_remainder
        self._residuals = y - rest.y0 - rest.slope * self._dx
        self._reach = float(np.abs(self._dx).max())
        self._band = -1.0

    def with_point(self, x: float, y: float) -> LeastSquares:
        rest = self._rest
        n = rest.n + 1
        dx, dy = x - rest.x0 - rest.x0_remainder, y - rest.y0
        miss = dy - rest.slope * dx

        # Each variance grows by the new point's squared deviation times this.
        share = rest.n / (n * n)
        sd_x = math.hypot(rest.sd_x * math.sqrt(rest.n / n), dx * math.sqrt(share))
        sd_y = math.hypot(rest.sd_y * math.sqrt(rest.n / n), dy * math.sqrt(share))
        tilt = share * (dx / sd_x) * (miss / sd_x)
        slope = rest.slope + tilt
        lift = (miss - tilt * dx) / n  # how far the line rises at the resting points' mean
        residual = miss - lift - tilt * dx

        mse = (rest.sse + miss * residual) / n
        r = max(-1.0, min(1.0, slope * sd_x / sd_y)) if sd_y else None
        mean_x = rest.x0 + dx / n
        return LeastSquares(
            slope=slope,
            x0=mean_x,
            x0_remainder=rest.x0 - mean_x + dx / n + rest.x0_remainder,
            y0=rest.y0 + dy / n,
            n=n,
            mse=mse,
            mae=(self._total_abs(lift, tilt) + abs(residual)) / n,
            r2=None if r is None else r * r,
            r=r,
            sd_x=sd_x,
            sd_y=sd_y,
        )

    def _total_abs(self, lift: float, tilt: float) -> float:
        furthest = abs(lift) + abs(tilt) * self._reach
        if furthest > self._band:
            self._split(max(8 * furthest, self._rest.mae / 100))
        near = np.abs(self._near_residuals - lift - tilt * self._near_dx).sum()
        return float(near) + self._far_total - lift * self._far_sides - tilt * self._far_moment

    def _split(self, band: float) -> None:
        """Points further than `band` from the line keep their side, so their errors just add."""
        near = np.abs(self._residuals) <= band
        sides = np.sign(self._residuals)
        sides[near] = 0
        self._band = band
        self._near_residuals, self._near_dx = self._residuals[near], self._dx[near]
        self._far_total = float(sides @ self._residuals)
        self._far_sides = float(sides.sum())
        self._far_moment = float(sides @ self._dx)
