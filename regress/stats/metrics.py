"""How far a model's predictions fall from the points."""

from dataclasses import dataclass

import numpy as np

from regress.stats.arrays import Floats, centred


@dataclass(frozen=True)
class Errors:
    """A model's errors on n points. R² is None where y does not vary: nothing to explain."""

    n: int
    mse: float
    mae: float
    r2: float | None

    @property
    def sse(self) -> float:
        return self.n * self.mse

    @property
    def total_abs(self) -> float:
        return self.n * self.mae


def errors(residuals: Floats, y: Floats) -> Errors:
    """MSE, MAE and R² = 1 − SSE/SST, for a model that leaves these residuals on y."""
    n = len(y)
    _, unit, dy = centred(y)
    scaled = residuals / unit
    sse, sst = sum_of_products(scaled, scaled), sum_of_products(dy, dy)
    return Errors(
        n=n,
        mse=sse / n * unit * unit,
        mae=float(np.abs(residuals).mean()),
        r2=1 - sse / sst if sst else None,
    )


def sum_of_products(a: Floats, b: Floats) -> float:
    """Σab. numpy's `sum` adds pairwise, which keeps more digits than `a @ b` on long arrays."""
    return float((a * b).sum())
