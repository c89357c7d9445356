"""A value with its standard error, rounded as in a lab report."""

from decimal import Decimal

from regress.explain.numbers import MINUS, number

_MOST_DIGITS = 16  # a float holds no more


def plus_minus(value: float, error: float) -> str:
    """The error to two significant digits, and the value to the same place: 1.50 ± 0.87."""
    margin = Decimal(f"{error:.1e}")
    place = max(margin.adjusted() - 1, Decimal(value).adjusted() - _MOST_DIGITS if value else -999)
    step = Decimal(1).scaleb(place)
    middle, margin = Decimal(value).quantize(step), max(margin.quantize(step), step)

    larger = max(abs(middle), margin)
    _, times, power = number(float(larger), _MOST_DIGITS - 1).partition("×")
    if times:
        middle, margin = middle.scaleb(-larger.adjusted()), margin.scaleb(-larger.adjusted())
    style = ",f" if "," in number(float(larger)) else "f"
    text = f"{MINUS * (middle < 0)}{abs(middle):{style}} ± {margin:{style}}"
    return f"({text})×{power}" if times else text
