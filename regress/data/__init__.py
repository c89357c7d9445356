"""Data sets, samples, and reading people's tables."""
