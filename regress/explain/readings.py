"""The least-squares line's numbers, each with a plain reading."""

import math

from regress.explain.equation import NOTATIONS, coefficients, equation, tolerance_in_y
from regress.explain.names import Names, names, one_step_in
from regress.explain.numbers import count, near_one, number, percent
from regress.explain.shown import Shown, Stat
from regress.state.scene import Scene
from regress.stats.ols import LeastSquares
from regress.stats.rounding import is_exact, noise_at, noise_in_slope

_FIT_STATS = ("slope", "intercept", "r", "r2", "mse", "mae")
_STRENGTHS = ((0.9, "very strong"), (0.7, "strong"), (0.4, "moderate"), (0.0, "weak"))


def summary(scene: Scene, *, hidden: bool = False) -> Shown:
    """Everything in the panel of results. `hidden` leaves out all that gives the line away."""
    document, fit = scene.document, None if hidden else scene.fit
    notation, excluded = NOTATIONS[document.notation], document.points.excluded_count
    shown: Shown = {
        "slope-symbol": notation.slope,
        "intercept-symbol": notation.intercept,
        "n": Stat(scene.n, f"{scene.n:,}"),
        "n-reading": _counted(scene.n, excluded),
        "no-fit": "" if hidden else scene.no_fit,
        "x-is-date": document.xtype == "date" and fit is not None,
    }
    if fit is None:
        shown["equation"] = f"ŷ = {notation.form}"
        for name in _FIT_STATS:
            shown |= {name: Stat(), f"{name}-reading": ""}
        return shown
    shown["equation"] = equation(fit, document.notation, fit)
    data = names(document)
    return shown | _line(scene, fit, data) | _strength(fit, data) | _errors(fit, data)


def _counted(n: int, excluded: int) -> str:
    if excluded:
        return f"The fit leaves out {count(excluded, 'excluded point')}."
    return "The fit uses every point." if n > 1 else ""


def _line(scene: Scene, fit: LeastSquares, data: Names) -> Shown:
    (x, y), (slope, intercept) = data, coefficients(fit, fit)
    step, size = one_step_in(x, fit.sd_x)
    if slope == "0":
        slope_reading = f"The line is flat: it predicts the same {y.name} everywhere."
    else:
        change = y.amount(number(abs(fit.slope) * size, 3))
        direction = "more" if fit.slope > 0 else "less"
        slope_reading = f"Each extra {step} goes with {change} {direction} {y.name}."

    where = "on 1970-01-01" if x.is_date else f"when {x.name} is 0"
    beyond = ", which is outside the data" if is_outside(scene, 0.0) else ""
    per_step = f"{number(fit.slope * size)} a {step}".replace("a hour", "an hour")
    return {
        "slope": Stat(fit.slope, per_step if x.is_date and slope != "0" else slope),
        "slope-reading": slope_reading,
        "intercept": Stat(fit.intercept, intercept),
        "intercept-reading": f"The line’s {y.name} {where}{beyond}.",
    }


def _strength(fit: LeastSquares, data: Names) -> Shown:
    if fit.r is None or fit.r2 is None:
        why = f"Undefined: {data.y.name} does not vary, so there is nothing to"
        return {
            "r": Stat(),
            "r-reading": f"{why} correlate.",
            "r2": Stat(),
            "r2-reading": f"{why} explain.",
        }
    flat = abs(fit.slope) <= noise_in_slope(fit)
    r, r2 = (0.0, 0.0) if flat else (fit.r, fit.r2)
    strength = next(word for least, word in _STRENGTHS if abs(r) >= least)
    if is_exact(fit):
        strength = "perfect"
    pattern = f"A {strength} {'upward' if r > 0 else 'downward'} straight-line pattern."
    explains = f"The line explains {percent(r2)} of the variation in {data.y.name}."
    return {
        "r": Stat(fit.r, near_one(r)),
        "r-reading": pattern if abs(r) >= 0.1 else "Next to no straight-line pattern.",
        "r2": Stat(fit.r2, near_one(r2)),
        "r2-reading": "A line through two points always fits them." if fit.n == 2 else explains,
    }


def _errors(fit: LeastSquares, data: Names) -> Shown:
    y, exact = data.y, is_exact(fit)
    units = f", in {y.squared_unit}" if y.unit else ""
    miss = f"On average the line misses by {y.amount(number(fit.mae, 3))}."
    return {
        "mse": Stat(fit.mse, "0" if exact else number(fit.mse)),
        "mse-reading": f"The mean squared miss{units}. No line has less.",
        "mae": Stat(fit.mae, "0" if exact else number(fit.mae)),
        "mae-reading": "The line goes through every point." if exact else miss,
    }


def is_outside(scene: Scene, x: float) -> bool:
    """Whether x lies beyond the points that the line was fitted to."""
    span = scene.x_range
    return span is None or not span[0] <= x <= span[1]


def _predicted(scene: Scene) -> Stat:
    fit, x = scene.fit, scene.document.fit.predict_at
    if fit is None or x is None:
        return Stat()
    y = fit.y0 + fit.slope * (x - fit.x0 - fit.x0_remainder)
    if not math.isfinite(y):
        return Stat(None, "too large to write")
    noise = noise_at(fit, x)
    within = max(2 * tolerance_in_y(fit), noise)
    return Stat(y, names(scene.document).y.value(y, within=within, noise=min(noise, fit.sd_y)))


def prediction_text(scene: Scene) -> tuple[str, bool]:
    """The prediction as a label for the plot, and whether it is an extrapolation."""
    outside = is_outside(scene, scene.document.fit.predict_at or 0.0)
    return f"ŷ = {_predicted(scene).text}{', outside the data' if outside else ''}", outside


def prediction(scene: Scene) -> Shown:
    x = scene.document.fit.predict_at
    outside = scene.fit is not None and x is not None and is_outside(scene, x)
    return {"prediction": _predicted(scene), "prediction-outside": outside}


def plot_description(scene: Scene, *, hidden: bool = False) -> str:
    """The data plot in words, for those who cannot see it."""
    (x, y), extent = names(scene.document), scene.document.points.extent
    if extent is None:
        return "An empty scatter plot."
    ranges = (
        f"{axis.name} from {axis.value(low, 6)} to {axis.value(high, 6)}"
        for axis, (low, high) in zip((x, y), extent, strict=True)
    )
    text = f"Scatter plot of {count(len(scene.document.points), 'point')}: {', and '.join(ranges)}."
    return text if hidden else f"{text} {result_sentence(scene)}"


def result_sentence(scene: Scene) -> str:
    fit = scene.fit
    if fit is None:
        return scene.no_fit
    line = equation(fit, scene.document.notation, fit)
    strength = _strength(fit, names(scene.document))["r2-reading"]
    return f"The least-squares line is {line}. {strength}"
