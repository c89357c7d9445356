"""The Compare view in words: each model's equation and errors, and which does best."""

from dataclasses import replace

from regress.explain.curve_equations import polynomial_equation, straightened_equation, transformed
from regress.explain.equation import equation
from regress.explain.names import names
from regress.explain.numbers import count, near_one, number, percent, r2_text
from regress.explain.shown import Shown, Stat
from regress.explain.significance import PENDING, p_stat
from regress.explain.uncertainty import plus_minus
from regress.state.comparison import (
    MODELS,
    Comparison,
    ModelName,
    Rival,
    chosen,
    refused_rows,
)
from regress.state.scene import Scene
from regress.stats.lad import LeastAbsolute
from regress.stats.origin import ThroughOrigin
from regress.stats.polynomial import Polynomial
from regress.stats.transforms import Straightened, can_take
from regress.stats.weighted import Weighted

_COLUMNS = ("mse", "loo", "mae", "r2")
_CLEARLY_LESS = 0.95  # a smaller gain in the leave-one-out error is too easily luck
_MOST_NAMED = 6
_IN_A_SENTENCE = {
    "lad": "The LAD line",
    "poly": "The polynomial",
    "origin": "The line through the origin",
    "flat": "The flat mean",
    "weighted": "The weighted line",
    "straight": "The straightened fit",
}
_NEEDS = {
    "log": "the log needs {} above 0",
    "root": "the square root needs {} of 0 or more",
    "square": "squaring {} would lose its minus sign",
    "reciprocal": "1/{0} needs {0} other than 0",
}


def compare_shown(scene: Scene, results: Comparison | None) -> Shown:
    """With a line but no `results`, the slow parts are marked as pending."""
    document, on = scene.document, chosen(scene)
    settings, pending = document.compare, results is None and scene.fit is not None
    rivals = {name: results.rival(name, settings) if results else Rival() for name in on}
    shown: Shown = {
        "has-sigma": document.points.sigma is not None,
        "compare-degree": str(settings.degree),
        "compare-plots": settings.poly or settings.straight,
        "compare-units": _units(scene),
        "compare-verdict": _verdict(scene, rivals) if results else "",
        "compare-refused": _refused(scene) if results and settings.straight else "",
    }
    if pending:
        shown["compare-verdict"] = "Pending: with this many points, the rivals catch up afterwards."
    cells = {name: _cells(rivals.get(name, Rival())) for name in MODELS}
    best = _best(scene, rivals, cells)
    for name in MODELS:
        rival = rivals.get(name, Rival())
        shown[f"compare-{name}"] = name in on
        for column, stat in cells[name].items():
            shown[f"compare-{name}-{column}"] = Stat(None, PENDING) if pending else stat
            shown[f"compare-{name}-{column}-best"] = name in best[column]
        shown[f"compare-{name}-equation"] = PENDING if pending else model_equation(scene, rival)
        shown[f"compare-{name}-note"] = rival.problem or _note(results, rival)
    straight, fitted = rivals.get("straight", Rival()).errors, scene.n
    shown["compare-subset"] = (
        f", {straight.n:,} of {fitted:,}" * (straight.n < fitted) if straight else ""
    )
    return shown | _chi_squared(rivals.get("weighted", Rival()))


def model_equation(scene: Scene, rival: Rival) -> str:
    model, data = rival.model, scene.fit
    if model is None or data is None:
        return ""
    if isinstance(model, Polynomial):
        return polynomial_equation(model, data)
    if isinstance(model, Straightened):
        return straightened_equation(model)
    if not data.sd_y and rival.errors:  # with no spread in y to go by, its misses set the digits
        data = replace(data, sd_y=rival.errors.mae)
    return equation(model, scene.document.notation, data)


def _cells(rival: Rival) -> dict[str, Stat]:
    found = rival.errors
    if found is None:
        return dict.fromkeys(_COLUMNS, Stat())
    sizes = {"mse": found.mse, "loo": rival.left_out_mse, "mae": found.mae}
    cells = {column: Stat(value, number(value)) for column, value in sizes.items()}
    r2 = found.r2
    return cells | {"r2": Stat() if r2 is None else Stat(r2, r2_text(r2))}


def _on_all_points(scene: Scene, rivals: dict[ModelName, Rival]) -> dict[ModelName, Rival]:
    return {name: r for name, r in rivals.items() if r.errors and r.errors.n == scene.n}


def _best(
    scene: Scene, rivals: dict[ModelName, Rival], cells: dict[ModelName, dict[str, Stat]]
) -> dict[str, set[ModelName]]:
    """For each column, the models that win it. Where all read the same, none does."""
    rows = [(name, cells[name]) for name in _on_all_points(scene, rivals)]
    best = {}
    for column in _COLUMNS:
        stats = {name: row[column] for name, row in rows if row[column].value is not None}
        pick = max if column == "r2" else min
        top = pick(stats.values(), key=lambda stat: stat.value or 0, default=Stat())
        winners = {name for name, stat in stats.items() if stat.text == top.text}
        best[column] = winners if len(winners) < len(stats) else set()
    return best


def _units(scene: Scene) -> str:
    y = names(scene.document).y
    return f"Errors in {y.name}" + (f": MAE in {y.unit}, MSE in {y.squared_unit}" if y.unit else "")


def _verdict(scene: Scene, rivals: dict[ModelName, Rival]) -> str:
    rivals = _on_all_points(scene, rivals)
    line = rivals["fit"].left_out_mse
    if line is None:
        return "No leave-one-out error for the line: without one of the points, there is no line."
    scores = {n: r.left_out_mse for n, r in rivals.items() if r.left_out_mse is not None}
    winner = min(scores, key=scores.__getitem__)
    if scores[winner] < _CLEARLY_LESS * line:
        gain = percent(1 - scores[winner] / line)
        return f"{_IN_A_SENTENCE[winner]} predicts left-out points best, with {gain} less MSE."
    if _CLEARLY_LESS * scores.get("poly", 0) > line:
        return "The polynomial overfits: closer to these points, but worse on those left out."
    if len(scores) > 1:
        return "No rival here predicts left-out points clearly better than the least-squares line."
    if "lad" in rivals:
        return "Of all lines, least squares has the least MSE, and LAD the least MAE."
    return "" if len(chosen(scene)) > 1 else "Tick a rival to set it beside least squares."


def _note(results: Comparison | None, rival: Rival) -> str:
    model = rival.model
    if model is None or results is None:
        return ""
    if isinstance(model, LeastAbsolute):
        if model.tied:
            return "Several lines tie. This is the middle one."
        return "It counts misses unsquared, so outliers pull less."
    if isinstance(model, Weighted):
        slope = plus_minus(model.slope, model.slope_se)
        intercept = plus_minus(model.intercept, model.intercept_se)
        return f"Slope {slope}, intercept {intercept} (standard errors from the uncertainties)."
    if rival.errors is None:
        return "The curve has no value at some points’ x, so it has no errors."
    if rival.left_out_mse is None:
        return "No leave-one-out error: the other points cannot predict one of them."
    if isinstance(model, Polynomial):
        return _degree_note(results)
    if isinstance(model, ThroughOrigin) and model.slope_se:
        return f"Slope {plus_minus(model.slope, model.slope_se)} (standard error)."
    if isinstance(model, Straightened):
        axes = f"{transformed(model.of_y, 'y')} against {transformed(model.of_x, 'x')}"
        return f"Least squares on {axes}, turned back into y."
    return ""


def _degree_note(results: Comparison) -> str:
    """The lowest degree that no other clearly beats."""
    scores = {degree: score for degree, _, score in results.by_degree if score is not None}
    least = min(scores.values())
    enough = next(degree for degree, score in scores.items() if _CLEARLY_LESS * score <= least)
    model = "a straight line" if enough == 1 else f"degree {enough}"
    return f"For left-out points, {model} is enough."


def _chi_squared(rival: Rival) -> Shown:
    model = rival.model
    if not isinstance(model, Weighted) or model.p is None:
        why = "χ² says nothing about a line through two points." if model else ""
        return {"chi-squared": Stat(), "has-chi-squared": False, "chi-squared-reading": why}
    if model.p < 0.05:
        reading = "The points miss by more than their error bars allow."
    elif model.p > 0.99:
        reading = "The points miss by less than their error bars suggest."
    else:
        reading = "The misses are about the size of the error bars."
    freedom = count(model.df, "degree of freedom", "degrees of freedom")
    reduced, p = number(model.chi_squared / model.df, 3), p_stat(model.p).text
    p = p if p.startswith("<") else f"= {p}"
    return {
        "chi-squared": Stat(model.chi_squared, number(model.chi_squared)),
        "has-chi-squared": True,
        "chi-squared-reading": f"on {freedom} ({reduced} each, p {p}). {reading}",
    }


def _refused(scene: Scene) -> str:
    rows, settings = refused_rows(scene), scene.document.compare
    if not len(rows):
        return ""
    named = ", ".join(f"#{row + 1}" for row in rows[:_MOST_NAMED].tolist())
    more = f" and {len(rows) - _MOST_NAMED:,} more" if len(rows) > _MOST_NAMED else ""
    x, y = scene.points.x[rows], scene.points.y[rows]
    needs = []
    if not can_take(x, y, settings.of_x, "none").all():
        needs.append(_NEEDS[settings.of_x].format("x"))
    if not can_take(x, y, "none", settings.of_y).all():
        needs.append(_NEEDS[settings.of_y].format("y"))
    return f"Leaves out {count(len(rows), 'point')} ({named}{more}): {'; '.join(needs)}."


def rivals_description(scene: Scene, results: Comparison) -> str:
    rivals = {name: results.rival(name, scene.document.compare) for name in chosen(scene)[1:]}
    return " ".join(
        f"{_IN_A_SENTENCE[name]} is {model_equation(scene, rival)}."
        for name, rival in rivals.items()
        if rival.model
    )


def degree_description(results: Comparison) -> str:
    rows = "; ".join(
        f"degree {row.degree}, {number(row.mse, 3)} and "
        + ("none" if row.left_out_mse is None else number(row.left_out_mse, 3))
        for row in results.by_degree
    )
    return f"MSE on these points and on left-out points, by degree: {rows}."


def straightened_description(rival: Rival) -> str:
    model = rival.model
    if not isinstance(model, Straightened):
        return rival.problem
    line = model.straight.fit
    axes = f"{transformed(model.of_y, 'y')} against {transformed(model.of_x, 'x')}"
    r2 = "" if line.r2 is None else f" On these axes R² is {near_one(line.r2)}."
    return f"Scatter plot of {axes}, with its least-squares line.{r2}"
