"""Least squares in exact fractions."""

from fractions import Fraction


def exact_fit(x, y):
    x, y, n = [Fraction(v) for v in x], [Fraction(v) for v in y], len(x)
    mean_x, mean_y = sum(x) / n, sum(y) / n
    sxx, syy = sum((v - mean_x) ** 2 for v in x), sum((v - mean_y) ** 2 for v in y)
    slope = sum((a - mean_x) * (b - mean_y) for a, b in zip(x, y, strict=True)) / sxx
    residuals = [b - mean_y - slope * (a - mean_x) for a, b in zip(x, y, strict=True)]
    sse = sum(r * r for r in residuals)
    return {
        "slope": slope,
        "intercept": mean_y - slope * mean_x,
        "mse": sse / n,
        "mae": sum(map(abs, residuals)) / n,
        "r2": 1 - sse / syy if syy else None,
    }
