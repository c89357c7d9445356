"""How well a least-squares model predicts each point when fitted to the others alone."""

import math
from collections.abc import Callable

import numpy as np

from regress.stats.arrays import Floats, NoFitError, length

_ALL_BUT_ONE = 1 - 1e-6


def left_out_residuals(
    residuals: Floats, leverage: Floats, refitted_residual: Callable[[int], float]
) -> Floats:
    """Each point's residual from the fit without it, or nan where the rest decide no fit.

    That is residual / (1 − leverage), with no refitting. Only where the leverage is so near 1
    that the subtraction leaves few digits is the model really fitted again.
    """
    decisive = leverage > _ALL_BUT_ONE
    left_out: Floats = residuals / np.where(decisive, 1, 1 - leverage)
    for row in np.flatnonzero(decisive):
        try:
            left_out[row] = refitted_residual(int(row))
        except NoFitError:
            left_out[row] = math.nan
    return left_out


def mean_square(left_out: Floats) -> float | None:
    """The leave-one-out MSE, or None if some point cannot be predicted from the rest."""
    root = length(left_out) / math.sqrt(len(left_out))
    return root * root if math.isfinite(root * root) else None


def flat_left_out(y_about_mean: Floats) -> Floats:
    """The flat line at the mean gives every point a leverage of 1/n."""
    return y_about_mean / (1 - 1 / len(y_about_mean))
