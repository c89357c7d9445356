"""Linear regression that explains itself."""

from regress.stats.ols import ols

__all__ = ["ols"]
