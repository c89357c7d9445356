"""Sampling again: the lines that other samples from one known line would have given."""

import random
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from regress.stats.arrays import Floats, centred, length, paired
from regress.stats.line import Line


@dataclass(frozen=True, eq=False)
class Samples:
    x: Floats
    last_y: Floats  # the points of the newest sample
    mean_x: float
    slopes: Floats  # each sample's least-squares line: its slope, and its height at `mean_x`
    heights: Floats
    slope_se: float  # how far the slopes spread in the long run


def sample_again(truth: Line, x: Floats, noise: float, draws: int, seed: int = 0) -> Samples:
    """Add normal errors of this size to the true line at each x, and fit; `draws` times over.

    With the same seed, asking for more draws keeps the earlier ones.
    """
    mean_x, unit, dx, _ = centred(paired(x, x)[0])
    errors = noise * _normal(draws * len(x), seed).reshape(draws, len(x))
    # Least squares is linear in y: each fit is the true line plus the fit to the errors alone.
    return Samples(
        x=x,
        last_y=truth.predict(x) + errors[-1],
        mean_x=mean_x,
        slopes=truth.slope + (errors * dx).sum(axis=1) / (dx * dx).sum() / unit,
        heights=truth.predict(mean_x) + errors.mean(axis=1),
        slope_se=noise / length(dx) / unit,
    )


def spread_like(sorted_x: Floats, n: int) -> Floats:
    """n values that are spread as x is, from its least to its greatest. For its own n, x itself."""
    places = np.linspace(0, len(sorted_x) - 1, n)
    below = np.minimum(places.astype(np.intp), len(sorted_x) - 2)
    spread: Floats = sorted_x[below] + (places - below) * (sorted_x[below + 1] - sorted_x[below])
    return spread


@lru_cache(maxsize=1)
def _normal(count: int, seed: int) -> Floats:
    """Standard normal values by Box and Muller's method; numpy.random is a large download."""
    bits = np.frombuffer(random.Random(seed).randbytes(8 * count), dtype="<u4")
    uniform = (bits + 0.5) / 2**32
    normal: Floats = np.sqrt(-2 * np.log(uniform[::2])) * np.cos(2 * np.pi * uniform[1::2])
    return normal
