"""A run thinned to what a plot can show, so that drawing it costs the same at any length."""

from typing import NamedTuple

import numpy as np

from regress.stats.arrays import Floats
from regress.stats.descent import MAX_STEPS, Descent
from regress.stats.surface import Cost, Scale, Surface

_EVERY_STEP = 100
# Later steps are a few per cent apart, and alternately even and odd so that a zigzag still shows.
_LATER = np.geomspace(_EVERY_STEP, MAX_STEPS, 200).astype(np.intp) // 2 * 2 + np.arange(200) % 2
_SHOWN = np.concatenate([np.arange(_EVERY_STEP), _LATER])
_MOST_KEPT = 600


class Trace(NamedTuple):
    """Steps in the data's units, so that they can be drawn under any scaling or cost."""

    steps: Floats
    slopes: Floats
    intercepts: Floats
    mses: Floats

    @classmethod
    def of(cls, descent: Descent, index: int, first: int = 0) -> "Trace":
        """From the start of a descent, which is step number `first`, up to `index`."""
        kept = np.append(_SHOWN[: np.searchsorted(_SHOWN, index)], index)
        with np.errstate(over="ignore"):
            mses = descent.losses[kept] / descent.surface.weight
        return cls(kept + float(first), descent.slopes[kept], descent.intercepts[kept], mses)

    def then(self, later: "Trace") -> "Trace":
        stride = 1 if len(self.steps) < _MOST_KEPT else 2
        return Trace(*(np.append(a[::stride], b) for a, b in zip(self, later, strict=True)))

    def path_on(self, surface: Surface) -> tuple[Floats, Floats]:
        with np.errstate(all="ignore"):
            return self.slopes * surface.divisor, self.intercepts + self.slopes * surface.shift


NO_TRACE = Trace(*np.empty((4, 0)))


class EarlierRun(NamedTuple):
    rate: float
    scale: Scale
    cost: Cost
    trace: Trace
