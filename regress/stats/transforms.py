"""Straightening: fit a line to f(x) and g(y), and read it back as a curve in x and y."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from regress.stats.arrays import LARGEST, SMALLEST, Bools, Floats, Indices, NoFitError, paired
from regress.stats.influence import line_left_out
from regress.stats.leave_one_out import mean_square
from regress.stats.metrics import Errors, errors
from regress.stats.scatter import Scatter, scatter
from regress.stats.transform_names import TransformName


class Transform(NamedTuple):
    apply: Callable[[Floats], Floats]
    undo: Callable[[Floats], Floats]


TRANSFORMS: dict[TransformName, Transform] = {
    "none": Transform(np.positive, np.positive),
    "log": Transform(np.log, np.exp),
    "square": Transform(np.square, np.sqrt),
    "root": Transform(np.sqrt, np.square),
    "reciprocal": Transform(np.reciprocal, np.reciprocal),
}


@dataclass(frozen=True, eq=False)
class Straightened:
    of_x: TransformName
    of_y: TransformName
    straight: Scatter  # the transformed points and their line
    refused: Indices  # the points that a transform cannot take
    # Both in the original y units, over the points taken; None if the curve misses one's x.
    errors: Errors | None
    left_out_mse: float | None

    def predict(self, x: ArrayLike) -> Floats:
        """The curve in the original variables; nan where it has no value."""
        with np.errstate(all="ignore"):
            straight_x = TRANSFORMS[self.of_x].apply(np.asarray(x, dtype=np.float64))
            return _undone(self.of_y, self.straight.fit.predict(straight_x))


def straighten(
    x: ArrayLike, y: ArrayLike, of_x: TransformName, of_y: TransformName
) -> Straightened:
    xs, ys = paired(x, y)
    taken = can_take(xs, ys, of_x, of_y)
    xs, ys = xs[taken], ys[taken]
    if len(xs) < 2:
        raise NoFitError("Fewer than two points are left to fit. Try another transform.")
    straight = scatter(_transformed(of_x, xs, "x"), _transformed(of_y, ys, "y"))

    def in_y_units(residuals: Floats) -> Floats:
        return np.where(residuals == 0, 0, ys - _undone(of_y, straight.y - residuals))

    residuals = in_y_units(straight.residuals)
    return Straightened(
        of_x,
        of_y,
        straight,
        refused=np.flatnonzero(~taken),
        errors=None if np.isnan(residuals).any() else errors(residuals, ys),
        left_out_mse=mean_square(in_y_units(line_left_out(straight))),
    )


def can_take(x: Floats, y: Floats, of_x: TransformName, of_y: TransformName) -> Bools:
    with np.errstate(all="ignore"):
        taken: Bools = np.isfinite(TRANSFORMS[of_x].apply(x))
        taken &= np.isfinite(TRANSFORMS[of_y].apply(y))
    # Squaring y loses its sign, so the curve could never come back to a point below 0.
    return taken & (y >= 0) if of_y == "square" else taken


def _transformed(name: TransformName, values: Floats, axis: str) -> Floats:
    result = TRANSFORMS[name].apply(values)
    if name == "none":
        return result
    size = float(np.abs(result).max())
    if size > LARGEST or 0 < size < SMALLEST:
        raise NoFitError(f"The {name} of {axis} is outside 1e-150 to 1e150. Use other units.")
    if result.max() - result.min() < 1e-9 * size and values.min() != values.max():
        raise NoFitError(
            f"The {name} of {axis} hardly varies, so it cannot straighten anything. "
            f"Measure {axis} from a nearer starting point, or try another transform."
        )
    return result


def _undone(name: TransformName, values: Floats) -> Floats:
    with np.errstate(all="ignore"):
        result = TRANSFORMS[name].undo(values)
    return np.where(np.abs(result) <= 10 * LARGEST, result, np.nan)
