"""Curves as equations, with the digits that they need to predict as the fit does."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from regress.explain.equation import tolerance_in_y
from regress.explain.numbers import MINUS, factor, number
from regress.stats.ols import LeastSquares
from regress.stats.polynomial import Polynomial
from regress.stats.rounding import noise_in_y
from regress.stats.transform_names import TransformName
from regress.stats.transforms import Straightened

_POWERS = ("", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹", "¹⁰")
_FORMS = {"none": "{}", "log": "ln {}", "square": "{}²", "root": "√{}", "reciprocal": "1/{}"}
_TIMES = {"none": "x", "log": " ln x", "square": "x²", "root": "√x", "reciprocal": "/x"}
_UNDONE = {
    "none": "{}",
    "log": "e^({})",
    "square": "√({})",
    "root": "({})²",
    "reciprocal": "1/({})",
}


class _Term(NamedTuple):
    coefficient: float
    times: str = ""
    reach: float = 1.0  # the greatest size of what it multiplies


def transformed(name: TransformName, symbol: str) -> str:
    """Such as ln x."""
    return _FORMS[name].format(symbol)


def polynomial_equation(curve: Polynomial, data: LeastSquares, *, centred: bool = False) -> str:
    """In x, as at school, while that takes few digits. Otherwise, or if asked, in u."""
    near_zero = abs(curve.centre) <= 10 * curve.scale and 1e-4 < curve.scale < 1e6
    in_x = curve.degree <= 3 and near_zero and not centred
    symbol, reach = ("x", abs(curve.centre) + 1.1 * curve.scale) if in_x else ("u", 1.1)
    constant, *rest = (curve.coefficients if in_x else curve.scaled_coefficients).tolist()
    terms = [_Term(c, symbol + _POWERS[k], reach ** (k + 1)) for k, c in enumerate(rest)]
    within = tolerance_in_y(data) / (curve.degree + 1)
    text = "ŷ = " + _sum([*reversed(terms), _Term(constant)], within, 1e-9 * data.sd_y)
    if in_x:
        return text
    shifted = _sum([_Term(1, "x"), _Term(-curve.centre)], within=0, noise=0)
    shifted = f"({shifted})" if curve.centre else shifted
    return f"{text}, where u = {shifted}/{factor(number(curve.scale, within=0))}"


@lru_cache(maxsize=1)
def straightened_equation(fit: Straightened) -> str:
    """In the original variables, such as ŷ = 3e^(0.4x)."""
    line, within = fit.straight.fit, tolerance_in_y(fit.straight.fit) / 2
    # Undoing the transform magnifies an error most where the transformed y is small.
    if fit.of_y == "log":
        within = min(within, 1e-4)
    elif fit.of_y in ("reciprocal", "square"):
        within = min(within, 1e-4 * float(np.abs(fit.straight.y).min())) or within / 100
    slope = _Term(line.slope, _TIMES[fit.of_x], float(np.abs(fit.straight.x).max()))
    noise = 8 * noise_in_y(line)
    if fit.of_y == "log" and _sum([slope], within, noise) == "0":
        return f"ŷ = {number(math.exp(line.y0))}"
    if fit.of_y != "log" or abs(line.intercept) > 25:
        return "ŷ = " + _UNDONE[fit.of_y].format(
            _sum([slope, _Term(line.intercept)], within, noise)
        )
    size = math.exp(line.intercept)
    if fit.of_x == "log":
        power = _sum([slope._replace(times="")], within, noise)
        growth = f"x^{power}" if power.replace(".", "").isdecimal() else f"x^({power})"
    else:
        growth = f"e^({_sum([slope], within, noise)})"
    start = factor(number(size, within=size * within))
    return f"ŷ = {growth}" if start == "1" else f"ŷ = {start} {growth}"


def _sum(terms: Iterable[_Term], within: float, noise: float) -> str:
    """Each term is right to `within`. One that never adds more than rounding is left out."""
    parts: list[str] = []
    for coefficient, times, reach in terms:
        if abs(coefficient) * reach > min(noise, within):
            size = number(abs(coefficient), within=within / reach)
            if times:
                size = "" if size == "1" and times != "/x" else factor(size)
            sign = (f" {MINUS} " if parts else MINUS) if coefficient < 0 else " + " * bool(parts)
            parts.append(sign + (size + times).strip())
    return "".join(parts) or "0"
