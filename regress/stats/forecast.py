"""What a descent will do, worked out without taking its steps.

A line's distance from the least-squares line has a part across the valley and a part along it.
Each step multiplies each part by 1 − rate × curvature, so k steps multiply it by that to the k.
"""

import math

from regress.stats.descent import BLOWN_UP, Descent
from regress.stats.line import Line
from regress.stats.surface import Surface

_NARROW = 10  # the condition number from which a bowl is called a valley
_COUNTLESS = 1e300


def steps_needed(surface: Surface, start: Line, rate: float) -> float:
    """About how many steps it takes to converge; infinite if it never does."""
    parts = _parts(surface, start)

    def arrived(steps: float) -> bool:
        left = right = 0.0
        for (tilt, lift), curvature in zip(parts, surface.curvatures, strict=True):
            share = _share_left(rate * curvature, steps)
            gap_left, gap_right = surface.gaps(share * tilt, share * lift)
            left, right = left + gap_left, right + gap_right
        return max(abs(left), abs(right)) <= surface.tolerance

    if arrived(0):
        return 0
    if rate >= surface.rate_limit or not arrived(_COUNTLESS):
        return math.inf
    too_few, enough = 0.5, _COUNTLESS
    while enough > too_few * 1.0001 and math.ceil(too_few) < math.floor(enough):
        middle = math.sqrt(too_few) * math.sqrt(enough)  # the answer may have 1 digit or 100
        too_few, enough = (too_few, middle) if arrived(math.floor(middle)) else (middle, enough)
    return float(math.floor(enough))


def expected_length(descent: Descent) -> int:
    """About how many steps the run will have taken when it ends."""
    if descent.finished:
        return descent.taken
    surface, length = descent.surface, math.inf
    if descent.unstable:
        across, along = _parts(surface, descent.start)
        size = math.hypot(*across) if surface.condition > 1 else math.hypot(*across, *along)
        growth = descent.rate * surface.curvatures[0] - 1
        final = _COUNTLESS if descent.exact else BLOWN_UP * float(descent.losses[0])
        if size and 0 < final < math.inf and growth > 1:
            length = (math.log(final / surface.weight) / 2 - math.log(size)) / math.log(growth)
    elif not descent.exact:
        length = steps_needed(surface, descent.start, descent.rate)
    return max(math.ceil(min(length, descent.steps)), descent.taken + 1)


def landmarks(surface: Surface, start: Line) -> list[tuple[float, float]]:
    """The w and c of the start, its mirror image across the valley, and the minimum.

    A run that converges stays close to these three.
    """
    (across_tilt, across_lift), (tilt, lift) = _parts(surface, start)
    mirrored = [surface.at(tilt - across_tilt, lift - across_lift)] * is_narrow(surface)
    return [surface.parameters(start), *mirrored, surface.at(0, 0)]


def is_narrow(surface: Surface) -> bool:
    return surface.condition >= _NARROW


def zigzags(surface: Surface, rate: float) -> bool:
    """Whether each step crosses a narrow valley and lands well up its other side."""
    return is_narrow(surface) and 0.75 * surface.rate_limit < rate <= surface.rate_limit


def _parts(surface: Surface, line: Line) -> list[tuple[float, float]]:
    """The line's tilt and lift, split into the part across the valley and the part along it."""
    tilt, lift = surface.tilt_and_lift(*surface.parameters(line))
    mean, sd = surface.mean_u, surface.sd_u
    angle = math.atan2(2 * sd * mean, sd * sd - mean * mean - 1) / 2
    cos, sin = math.cos(angle), math.sin(angle)
    across, along = tilt * cos + lift * sin, lift * cos - tilt * sin
    return [(across * cos, across * sin), (-along * sin, along * cos)]


def _share_left(shrink: float, steps: float) -> float:
    """(1 − shrink) to the power `steps`, even where 1 − shrink would round to 1."""
    return math.exp(steps * math.log1p(-shrink)) if shrink < 1 else math.pow(1 - shrink, steps)
