"""Linear regression that explains itself."""

from regress.stats.descent import descend
from regress.stats.lad import lad
from regress.stats.ols import ols
from regress.stats.polynomial import polynomial

__all__ = ["descend", "lad", "ols", "polynomial"]
