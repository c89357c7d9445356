"""Least-squares polynomials.

The powers of raw x are nearly alike (try 2001², 2002², 2003²), which ruins the arithmetic. So the
fit is made, kept and used in u = (x − centre) / scale, which runs from about −1 to 1.
"""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral
from typing import overload

import numpy as np
from numpy.typing import ArrayLike

from regress.stats.arrays import Floats, NoFitError, centred, paired
from regress.stats.leave_one_out import left_out_residuals
from regress.stats.metrics import Errors, errors

MAX_DEGREE = 10
_WORST_CONDITION = 1e9  # beyond this, fewer than about 7 digits of a prediction would be right
_BLOCK = 4096  # rows of powers held at once, so that memory does not grow with the degree


@dataclass(frozen=True, eq=False)
class Polynomial(Errors):
    """ŷ = c₀ + c₁u + c₂u² + …, where u = (x − centre) / scale, and its errors."""

    centre: float
    scale: float
    scaled_coefficients: Floats  # c₀, c₁, …

    @property
    def degree(self) -> int:
        return len(self.scaled_coefficients) - 1

    @property
    def coefficients(self) -> Floats:
        """The same polynomial in raw x, constant term first. `predict` is more accurate."""
        raw = np.zeros(self.degree + 1)
        try:
            with np.errstate(all="raise"):
                for c in self.scaled_coefficients[::-1]:  # raw ← raw·u + c
                    raw = np.roll(raw, 1) / self.scale - raw * (self.centre / self.scale)
                    raw[0] += c
        except FloatingPointError:
            raise NoFitError(
                "In raw x the coefficients are beyond a computer's numbers. Use other units."
            ) from None
        return raw

    @overload
    def predict(self, x: float) -> float: ...
    @overload
    def predict(self, x: ArrayLike) -> Floats: ...
    def predict(self, x: ArrayLike) -> Floats | float:
        u = (np.asarray(x, dtype=np.float64) - self.centre) / self.scale
        y = _evaluate(self.scaled_coefficients, u)
        return y if y.ndim else float(y)


def polynomial(x: ArrayLike, y: ArrayLike, degree: int) -> Polynomial:
    """Fit a polynomial. If the points cannot support this degree, a ValueError says why."""
    return Powers(x, y, degree).fit(degree)


class Powers:
    """The table of 1, u, u², … for some points, factored once as QR for every degree up to one."""

    def __init__(self, x: ArrayLike, y: ArrayLike, highest: int) -> None:
        whole = isinstance(highest, Integral | float) and highest in range(MAX_DEGREE + 1)
        if not whole:
            raise ValueError(f"The degree must be a whole number from 0 to {MAX_DEGREE}.")
        self._x, self._y = paired(x, y)
        self._distinct = 1 + int(np.count_nonzero(np.diff(np.sort(self._x))))
        self._centre, self._scale = _round_centre_and_scale(self._x)
        self._u = (self._x - self._centre) / self._scale
        self._mean, self._unit, self._dy = centred(self._y)

        # With y as one more column, R's last column is Qᵀy, and Q itself is never needed.
        terms = min(int(highest) + 1, self._distinct)
        self._r = np.empty((0, terms + 1))
        for rows, powers in self._blocks(terms):
            block = np.column_stack([powers, self._dy[rows]])
            self._r = np.asarray(np.linalg.qr(np.vstack([self._r, block]), mode="r"))

    def fit(self, degree: int) -> Polynomial:
        coefficients, residuals = self._solve(int(degree))
        coefficients[0] += self._mean
        return Polynomial(
            centre=self._centre,
            scale=self._scale,
            scaled_coefficients=coefficients,
            **vars(errors(residuals, self._y)),
        )

    def left_out(self, degree: int) -> Floats:
        """Each point's residual from the polynomial through the others."""
        inverse = self._inverse(degree)
        # A point's leverage is the squared length of its row of Q.
        q_blocks = (powers @ inverse for _, powers in self._blocks(degree + 1))
        leverage = np.concatenate([(q * q).sum(axis=1) for q in q_blocks])

        def refitted_residual(row: int) -> float:
            rest = polynomial(np.delete(self._x, row), np.delete(self._y, row), degree)
            with np.errstate(over="ignore", invalid="ignore"):
                return float(self._y[row] - rest.predict(self._x[row]))

        return left_out_residuals(self._solve(degree)[1], leverage, refitted_residual)

    def _solve(self, degree: int) -> tuple[Floats, Floats]:
        """The coefficients for y less its mean, and the residuals."""
        inverse = self._inverse(degree)
        coefficients = inverse @ self._r[: degree + 1, -1]
        residuals = self._dy - _evaluate(coefficients, self._u)
        return coefficients * self._unit, residuals * self._unit

    def _inverse(self, degree: int) -> Floats:
        """R⁻¹ for this degree, or the reason why the points cannot support it."""
        terms = degree + 1
        if self._distinct < terms:
            raise NoFitError(
                f"Degree {degree} needs {terms} different values of x, and there are only "
                f"{self._distinct}. Choose a lower degree, or add points."
            )
        r = self._r[:terms, :terms]
        if np.abs(np.diag(r)).min() > sys.float_info.epsilon:
            inverse: Floats = np.linalg.inv(r).astype(np.float64)
            if np.abs(r).max() * np.abs(inverse).max() < _WORST_CONDITION:
                return inverse
        raise NoFitError(
            f"The values of x are too bunched together to decide a curve of degree {degree}. "
            "Choose a lower degree."
        )

    def _blocks(self, terms: int) -> Iterator[tuple[slice, Floats]]:
        for start in range(0, len(self._u), _BLOCK):
            rows = slice(start, start + _BLOCK)
            yield rows, np.vander(self._u[rows], terms, increasing=True)


def _round_centre_and_scale(x: Floats) -> tuple[float, float]:
    """The middle and half the width of x, as round numbers that an equation can show in full."""
    low, high = float(x.min()), float(x.max())
    scale = float(f"{(high - low) / 2:.1e}")
    return round((low + high) / 2, 1 - math.floor(math.log10(scale))), scale


def _evaluate(coefficients: Floats, u: Floats) -> Floats:
    """Horner's rule: c₀ + u(c₁ + u(c₂ + …))."""
    y = np.full_like(u, coefficients[-1])
    for c in coefficients[-2::-1]:
        y *= u
        y += c
    return y
