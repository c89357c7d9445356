"""Uncertain numbers, and how surprising they are, as text."""

import math

from regress.explain.numbers import count, number
from regress.explain.shown import Stat

PENDING = "pending"
_SMALLEST_P = 1e-300  # below this, floats run out of digits


def p_stat(p: float | None) -> Stat:
    if p is not None and p < _SMALLEST_P:
        return Stat(p, f"< {number(_SMALLEST_P)}")
    # 0.0496 must not read as 0.05, nor 0.0504 either.
    return Stat(p, number(p, 3, within=abs((p or 0) - 0.05) / 2 or math.inf))


def to_its_error(value: float, se: float) -> str:
    """With the digits that its standard error makes meaningful."""
    return number(value, 3, within=se / 20, noise=se * 1e-9) if se else number(value)


def degrees_of_freedom(df: int) -> str:
    return f"{count(df, 'degree')} of freedom"
