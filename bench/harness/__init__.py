"""What every benchmark shares: the sites, a browser, ways to measure, and the rows to report."""

from bench.harness.lab import Lab
from bench.harness.rows import Row

__all__ = ["Lab", "Row"]
