"""The loss surface: the error of every possible line, known from a few averages of the data.

Descent fits y = w·u + c, where u = (x − shift) ÷ divisor is x as it is, centred or standardised.
Any such line differs from the least-squares line in two ways: it is tilted about the mean point,
and it is lifted above it. With both measured in units of y,

    MSE = least possible MSE + tilt² + lift²

so nothing here looks at the points again, and every contour is an exact ellipse.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeAlias, TypeVar

from regress.stats.arrays import Floats
from regress.stats.line import Line
from regress.stats.ols import LeastSquares

Scale: TypeAlias = Literal["raw", "centred", "standardised"]
Cost: TypeAlias = Literal["mse", "half"]
SCALES: tuple[Scale, ...] = ("raw", "centred", "standardised")
COSTS: tuple[Cost, ...] = ("mse", "half")

Value = TypeVar("Value", float, Floats)  # each formula serves one line, or many at once


@dataclass(frozen=True)
class Surface:
    """The cost of y = w·u + c as a function of w and c."""

    fit: LeastSquares
    x_range: tuple[float, float]
    y_range: tuple[float, float]
    scale: Scale = "raw"
    cost: Cost = "mse"

    @classmethod
    def of(
        cls, fit: LeastSquares, x: Floats, y: Floats, scale: Scale = "raw", cost: Cost = "mse"
    ) -> "Surface":
        x_range, y_range = (float(x.min()), float(x.max())), (float(y.min()), float(y.max()))
        return cls(fit, x_range, y_range, scale, cost)

    def rescaled(self, scale: Scale) -> "Surface":
        return replace(self, scale=scale)

    # From x to u, and back.

    @property
    def shift(self) -> float:
        return 0.0 if self.scale == "raw" else self.fit.x0

    @property
    def divisor(self) -> float:
        return self.fit.sd_x if self.scale == "standardised" else 1.0

    @property
    def mean_u(self) -> float:
        return self.fit.x0 - self.shift

    @property
    def sd_u(self) -> float:
        return self.fit.sd_x / self.divisor

    def parameters(self, line: Line) -> tuple[float, float]:
        """The w and c of a line given in the data's units."""
        return line.slope * self.divisor, line.y0 + line.slope * (self.shift - line.x0)

    def line(self, w: float, c: float) -> Line:
        return Line(w / self.divisor, self.shift, c)

    # The height of the surface, and its slope.

    @property
    def weight(self) -> float:
        """The cost as a multiple of the MSE: J, with its 1/2n, is half of it."""
        return 0.5 if self.cost == "half" else 1.0

    @property
    def least_loss(self) -> float:
        return self.weight * self.fit.mse

    @property
    def best_w(self) -> float:
        return self.fit.slope * self.divisor

    def tilt_and_lift(self, w: Value, c: Value) -> tuple[Value, Value]:
        return (w - self.best_w) * self.sd_u, w * self.mean_u + c - self.fit.y0

    def loss(self, w: Value, c: Value) -> Value:
        tilt, lift = self.tilt_and_lift(w, c)
        return self.weight * (self.fit.mse + tilt * tilt + lift * lift)

    def gradient(self, w: Value, c: Value) -> tuple[Value, Value]:
        """For the MSE, (2/n)·Σ(ŷ − y)·u and (2/n)·Σ(ŷ − y)."""
        tilt, lift = self.tilt_and_lift(w, c)
        twice = 2 * self.weight
        return twice * (self.sd_u * tilt + self.mean_u * lift), twice * lift

    def at(self, tilt: float, lift: float) -> tuple[float, float]:
        """The w and c of the line with this tilt and lift; (0, 0) gives the minimum."""
        w = self.best_w + tilt / self.sd_u
        return w, self.fit.y0 + lift - w * self.mean_u

    # The shape of the valley.

    @cached_property
    def curvatures(self) -> tuple[float, float]:
        """How sharply the surface bends across the valley and along it.

        These are the eigenvalues of the matrix of second derivatives. The small one comes from
        their product, because a subtraction would lose it.
        """
        variance, rest = self.sd_u * self.sd_u, self.mean_u * self.mean_u + 1
        steep = (variance + rest + math.hypot(variance - rest, 2 * self.sd_u * self.mean_u)) / 2
        return 2 * self.weight * steep, 2 * self.weight * (variance / steep)

    @property
    def rate_limit(self) -> float:
        """Above this rate, each step lands higher up the far side of the valley than it began."""
        return 2 / self.curvatures[0]

    @property
    def condition(self) -> float:
        """1 for a round bowl; the contours are √condition times as long as they are wide."""
        steep, gentle = self.curvatures
        return steep / gentle if gentle else math.inf

    # When a line counts as the least-squares line.

    @property
    def y_size(self) -> float:
        return max(map(abs, self.y_range))

    @property
    def tolerance(self) -> float:
        low, high = self.y_range
        return max(1e-6 * (high - low or self.y_size or 1.0), 1e-14 * self.y_size)

    def gaps(self, tilt: Value, lift: Value) -> tuple[Value, Value]:
        """A line's height above the least-squares line at each end, where it strays furthest."""
        left, right = ((x - self.fit.x0) / self.fit.sd_x for x in self.x_range)
        return lift + left * tilt, lift + right * tilt
