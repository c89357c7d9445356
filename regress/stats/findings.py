"""Signs in the residuals that a straight line, or its standard errors, should not be trusted.

A sign counts only if it is both unlikely by chance and large enough to matter: with a million
points, every flaw is "significant".
"""

import math
from dataclasses import dataclass
from typing import ClassVar, TypeAlias

import numpy as np

from regress.stats.arrays import Floats, NoFitError, length, sum_of_products
from regress.stats.distributions import normal_tails, t_tails
from regress.stats.influence import Influence, cooks_distances, influence
from regress.stats.line import Line
from regress.stats.polynomial import Polynomial, Powers
from regress.stats.scatter import Scatter, scatter

ENOUGH_POINTS = 10
_FALSE_ALARMS = 0.02  # the share of clean samples that each test may flag
_CURVE_ALARMS = {2: 0.75 * _FALSE_ALARMS, 3: 0.25 * _FALSE_ALARMS}  # an arc, an S
_HIGH_LEVERAGE = 0.9
_HIGH_COOKS_DISTANCE = 0.5
_GRAVE_COOKS_DISTANCE = 2  # no fan or long tail excuses this much pull
_LEAST_CURVE_SHARE = 0.01
_MARKED_CURVE_SHARE = 0.25  # a fainter bend says little about where an end point should be
_LEAST_FAN_RATIO = 1.2
_LEAST_SKEWNESS = 0.4
_STANDS_APART = 2  # times as far from the line as any other point


@dataclass(frozen=True)
class Steers:
    kind: ClassVar = "steers"
    row: int
    influence: Influence
    far_in_x: bool  # it steers by its leverage, wherever its y may be


@dataclass(frozen=True)
class Curve:
    kind: ClassVar = "curve"
    bend: Polynomial  # through the residuals; its R² is the share of the squared error it removes


@dataclass(frozen=True)
class Fan:
    kind: ClassVar = "fan"
    left: float  # the mean |residual| on each side of the mean x
    right: float
    size: Line  # fitted to |residual|
    p: float


@dataclass(frozen=True)
class Skew:
    kind: ClassVar = "skew"
    upwards: bool
    tail: tuple[int, ...]  # the few points that are furthest out, the furthest first
    alone: bool  # without that one, the rest are not skewed
    p: float

    @property
    def row(self) -> int:
        return self.tail[0]


@dataclass(frozen=True)
class Few:
    kind: ClassVar = "few"
    n: int


Finding: TypeAlias = Steers | Curve | Fan | Skew | Few


def findings(points: Scatter) -> list[Finding]:
    """What was found, the gravest first. An empty list proves nothing."""
    steers = _steers(points)
    # One flaw should not show up as three, so each test looks past those found before it.
    rest = _without(points, steers.row) if steers else points
    found = _patterns(rest) if rest else []
    if steers and rest and any(_is_part_of(pattern, rest, points, steers) for pattern in found):
        found = _patterns(points) or [steers]
    elif steers:
        found = [steers, *(pattern for pattern in found if not isinstance(pattern, Skew))]
    return [*found, Few(points.fit.n)] if points.fit.n < ENOUGH_POINTS else found


def _patterns(points: Scatter) -> list[Finding]:
    if not points.s:
        return []
    curve = _curve(points)
    found: list[Finding] = [curve] if curve else []
    # What a near-perfect curve leaves over is mostly its own misfit, not noise to be judged.
    if points.fit.n < 8 or (curve and (curve.bend.r2 or 0) > 0.95):
        return found
    residuals = points.residuals - curve.bend.predict(points.x) if curve else points.residuals
    # Each of these two can mimic the other, so the one with the stronger evidence comes first.
    noise = [sign for sign in (_fan(points, residuals), _skew(residuals)) if sign]
    return [*found, *sorted(noise, key=lambda sign: sign.p)]


def _steers(points: Scatter) -> Steers | None:
    """A point with leverage near 1, or an outlier (by Bonferroni) with a large Cook's distance."""
    n = points.fit.n
    row = int(points.leverage.argmax())
    # Among three points, an end one has a leverage of about 0.9 as a matter of course.
    if n > 2 and points.leverage[row] > (_HIGH_LEVERAGE if n > 3 else 0.99):
        return Steers(row, influence(points, row), far_in_x=True)
    if n < 5 or not points.s:
        return None
    distances = cooks_distances(points)
    pulling = np.flatnonzero(distances > _HIGH_COOKS_DISTANCE).tolist()
    for row in sorted(pulling, key=lambda row: -distances[row]):
        # What leaving it out takes off the SSE, in units of s².
        drop = float((points.residuals[row] / points.s) ** 2 / (1 - points.leverage[row]))
        if n * _p_of_share(drop / points.df, n - 3) < _FALSE_ALARMS:
            return Steers(row, influence(points, row), far_in_x=False)
    return None


def _curve(points: Scatter) -> Curve | None:
    """Does adding x², or then x³, remove more of the error than chance would?"""
    found, before = None, 0.0
    try:
        powers = Powers(points.x, points.residuals, max(_CURVE_ALARMS))
        for degree, false_alarms in _CURVE_ALARMS.items():
            df = points.fit.n - degree - 1
            if df < 2 or before > 0.999:
                break
            bend = powers.fit(degree)
            share = ((bend.r2 or 0) - before) / (1 - before)
            if share > _LEAST_CURVE_SHARE and _p_of_share(share, df) < false_alarms:
                found = Curve(bend)
            before = bend.r2 or 0
    except NoFitError:  # too few different x to show a bend of this degree
        pass
    return found


def _is_part_of(pattern: Finding, rest: Scatter, points: Scatter, steers: Steers) -> bool:
    """Is the odd point just the end of a curve, a fan or a long tail that the others show?"""
    if steers.far_in_x:
        return False
    x, y = float(points.x[steers.row]), float(points.y[steers.row])
    miss = y - rest.fit.predict(x)
    if isinstance(pattern, Curve):
        marked = (pattern.bend.r2 or 0) > _MARKED_CURVE_SHARE
        return marked and abs(miss - pattern.bend.predict(x)) < abs(miss) / 2
    if (steers.influence.cooks_distance or 0) > _GRAVE_COOKS_DISTANCE:
        return False
    if abs(miss) > _STANDS_APART * np.abs(rest.residuals).max():
        return False
    if isinstance(pattern, Fan):
        return (x > rest.fit.x0) == (pattern.right > pattern.left)
    return isinstance(pattern, Skew) and pattern.upwards == (miss > 0)


def _fan(points: Scatter, residuals: Floats) -> Fan | None:
    """Does √|residual| rise or fall with x? The root keeps one large error from deciding it."""
    z, sizes = points.z, np.abs(residuals)
    roots = np.sqrt(sizes)
    roots -= roots.mean()
    if length(roots) < 1e-6 * math.sqrt(sizes.max()):  # every point misses by the same amount
        return None
    correlation = sum_of_products(roots, z) / (length(roots) * length(z))
    p = _p_of_share(correlation**2, len(z) - 2)
    if p >= _FALSE_ALARMS:
        return None
    left, right = float(sizes[z < 0].mean()), float(sizes[z >= 0].mean())
    narrow, wide = (left, right) if correlation > 0 else (right, left)
    size = Line(sum_of_products(sizes, z) / len(z) / points.fit.sd_x, points.fit.x0, sizes.mean())
    return Fan(left, right, size, p) if wide > _LEAST_FAN_RATIO * narrow else None


def _skew(residuals: Floats) -> Skew | None:
    skewness, p = _skewness(residuals)
    if abs(skewness) < _LEAST_SKEWNESS or p >= _FALSE_ALARMS:
        return None
    outwards = residuals if skewness > 0 else -residuals
    row = int(outwards.argmax())
    rest = np.delete(outwards, row)
    alone = outwards[row] > _STANDS_APART * rest.max() and _skewness(rest)[1] >= _FALSE_ALARMS
    unmatched = np.flatnonzero(outwards >= min(-outwards.min(), outwards[row]))
    tail = unmatched[np.argsort(-outwards[unmatched], kind="stable")[:8]]
    return Skew(skewness > 0, tuple(tail.tolist()), bool(alone), p)


def _skewness(residuals: Floats) -> tuple[float, float]:
    """The mean cube of the standardised residuals, and its p by D'Agostino's test."""
    n = len(residuals)
    deviations = residuals - residuals.mean()
    if n < 8 or not deviations.any():
        return 0.0, 1.0
    standard = deviations / (length(deviations) / math.sqrt(n))
    skewness = sum_of_products(standard * standard, standard) / n
    y = skewness * math.sqrt((n + 1) * (n + 3) / (6 * (n - 2)))
    kurtosis = 3 * (n * n + 27 * n - 70) * (n + 1) * (n + 3)
    w2 = math.sqrt(2 * (kurtosis / ((n - 2) * (n + 5) * (n + 7) * (n + 9)) - 1)) - 1
    z = math.asinh(y * math.sqrt((w2 - 1) / 2)) / math.sqrt(math.log(w2) / 2)
    return skewness, normal_tails(z)


def _p_of_share(share: float, df: int) -> float:
    """The chance that one needless term removes this share of the squared error: a t-test."""
    return t_tails(math.sqrt(df * max(share, 0) / (1 - share)), df) if share < 1 else 0.0


def _without(points: Scatter, row: int) -> Scatter | None:
    try:
        return scatter(np.delete(points.x, row), np.delete(points.y, row))
    except NoFitError:
        return None
