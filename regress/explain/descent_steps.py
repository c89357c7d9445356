"""A descent's arithmetic, for checking homework: one step in full, and every step as a row."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from regress.explain.equation import NOTATIONS
from regress.explain.numbers import number
from regress.explain.verdicts import COST_NAMES
from regress.stats.arrays import Floats
from regress.stats.descent import SLICE, Descent
from regress.stats.rounding import is_exact, noise_in_y
from regress.stats.surface import Surface

_DIGITS = 6
_WRITTEN_OUT = 5  # with more points than this, a sum is given without its terms
_ROUNDING = 1e-14  # of a value's size: unlike a fit, a descent gathers rounding step by step


class Working(NamedTuple):
    """One line of arithmetic: `name` = `formula` = `filled` = `result`."""

    name: str
    formula: str
    filled: str
    result: str


def symbols(surface: Surface, notation: str = "mb") -> tuple[str, str, str]:
    """The letters for the slope, the intercept and the input that descent works on."""
    slope, intercept, _ = NOTATIONS[notation]
    return (slope, intercept, "x") if surface.scale == "raw" else ("w", "c", "u")


def scaling_text(surface: Surface) -> str:
    """How u comes from x; empty for raw x."""
    if surface.scale == "raw":
        return ""
    size = number(
        abs(surface.shift), within=surface.fit.sd_x / 1000, noise=_ROUNDING * surface.fit.sd_x
    )
    centred = f"x {'+' if surface.shift < 0 and size != '0' else '−'} {size}"
    if surface.scale == "centred":
        return f"u = {centred}"
    return f"u = ({centred}) ÷ {number(surface.divisor)}"


def loss_text(surface: Surface, loss: float, digits: int = 4) -> str:
    """Only on points that lie on a line can a loss be as small as rounding."""
    noise = noise_in_y(surface.fit) + _ROUNDING * surface.y_size if is_exact(surface.fit) else 0.0
    return number(loss, digits, noise=noise * noise)


def parameter_texts(surface: Surface, w: float, c: float) -> tuple[str, str]:
    noise = _ROUNDING * (surface.y_size + abs(w * surface.mean_u))
    return number(w, noise=noise / surface.sd_u), number(c, noise=noise)


def step_columns(descent: Descent, notation: str = "mb") -> list[str]:
    """The headings of `step_rows`. Scaled parameters come with the line in the data's units."""
    cost = COST_NAMES[descent.surface.cost]
    w, c, _ = symbols(descent.surface, notation)
    unscaled = [] if descent.surface.scale == "raw" else NOTATIONS[notation][:2]
    return ["step", w, c, cost, f"∂{cost}/∂{w}", f"∂{cost}/∂{c}", *unscaled]


def step_rows(
    descent: Descent, begin: int = 0, end: int | None = None, *, first: int = 0
) -> Iterator[tuple[float, ...]]:
    """Steps `begin` up to but not including `end`, numbered as if the start were step `first`."""
    end = descent.taken + 1 if end is None else min(end, descent.taken + 1)
    for low in range(begin, end, SLICE):
        part = slice(low, min(low + SLICE, end))
        w, c = descent.path[:, part]
        columns = [w, c, descent.losses[part], *descent.surface.gradient(w, c)]
        if descent.surface.scale != "raw":
            columns += [descent.slopes[part], descent.intercepts[part]]
        numbers = range(first + part.start, first + part.stop)
        yield from zip(numbers, *((column + 0.0).tolist() for column in columns), strict=True)


def row_text(descent: Descent, row: tuple[float, ...]) -> list[str]:
    """A row of `step_rows` for reading."""
    surface = descent.surface
    step, w, c, loss, by_w, by_c, *unscaled = row
    noise = _Noise.at(descent, w, c)
    cells = [f"{step:,}", _shown(w, noise.w), _shown(c, noise.c), loss_text(surface, loss, _DIGITS)]
    cells += [_shown(by_w, noise.by_w), _shown(by_c, noise.by_c)]
    if unscaled:
        slope, intercept = unscaled
        cells.append(_shown(slope, noise.w / surface.divisor))
        cells.append(_shown(intercept, noise.by_c + _ROUNDING * abs(slope * surface.shift)))
    return cells


def worked_step(
    descent: Descent, index: int, x: Floats, y: Floats, notation: str = "mb"
) -> list[Working]:
    """The step that leaves the line at `index`: both derivatives, then both updates."""
    surface, rate = descent.surface, descent.rate
    w, c = descent.parameters(index)
    by_w, by_c = surface.gradient(w, c)
    noise = _Noise.at(descent, w, c)
    cost, n = COST_NAMES[surface.cost], surface.fit.n
    w_name, c_name, u_name = symbols(surface, notation)
    top = 2 * surface.weight

    if n <= _WRITTEN_OUT:
        u = (x - surface.shift) / surface.divisor
        misses = [_factor(miss, noise.by_c) for miss in w * u + c - y]
        inputs = [_factor(value, _ROUNDING * float(np.abs(u).max())) for value in u]
        products = (f"{miss}×{value}" for miss, value in zip(misses, inputs, strict=True))
        sums = f"[{' + '.join(products)}]", f"[{' + '.join(misses)}]"
    else:
        sums = _factor(by_w * n / top, n * noise.by_w), _factor(by_c * n / top, n * noise.by_c)

    def derivative(name: str, times: str, total: str, value: float, noise: float) -> Working:
        formula, filled = f"({top:g}/n) Σ(ŷ − y){times}", f"({top:g}/{n:,}) × {total}"
        return Working(f"∂{cost}/∂{name}", formula, filled, _shown(value, noise))

    def update(name: str, value: float, noise: float, slope: float, slope_noise: float) -> Working:
        filled = f"{_shown(value, noise)} − {number(rate, _DIGITS)} × {_factor(slope, slope_noise)}"
        result = _shown(value - rate * slope, _ROUNDING * abs(value) + rate * slope_noise)
        return Working(f"new {name}", f"{name} − rate × ∂{cost}/∂{name}", filled, result)

    return [
        derivative(w_name, u_name, sums[0], by_w, noise.by_w),
        derivative(c_name, "", sums[1], by_c, noise.by_c),
        update(w_name, w, noise.w, by_w, noise.by_w),
        update(c_name, c, noise.c, by_c, noise.by_c),
    ]


class _Noise(NamedTuple):
    """The size below which each figure of a step is only rounding error."""

    w: float
    c: float
    by_w: float
    by_c: float

    @classmethod
    def at(cls, descent: Descent, w: float, c: float) -> "_Noise":
        surface = descent.surface
        u_size = abs(surface.mean_u) + surface.sd_u
        by_c = _ROUNDING * (surface.y_size + abs(w) * u_size + abs(c))
        # A parameter's rounding comes from its updates, so a tiny rate leaves tiny true values.
        rate = min(descent.rate, surface.rate_limit)
        return cls(rate * by_c * u_size, rate * by_c, by_c * u_size, by_c)


def _shown(value: float, noise: float) -> str:
    return number(value, _DIGITS, noise=noise) if np.isfinite(value) else "too large to hold"


def _factor(value: float, noise: float) -> str:
    text = _shown(value, noise)
    return f"({text})" if value < -noise else text
