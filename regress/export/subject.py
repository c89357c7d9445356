"""What is being exported: the view on show, its models, and what a reader must be told."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from regress.explain.equation import coefficients, equation
from regress.explain.names import Names, names, one_step_in
from regress.explain.numbers import count, number
from regress.explain.readings import summary
from regress.explain.shown import Stat
from regress.explain.uncertainty import plus_minus
from regress.plots.fit import fit_picture
from regress.plots.picture import Picture
from regress.state.document import Document
from regress.state.scene import Scene
from regress.state.training import Training
from regress.stats.arrays import Floats
from regress.stats.inference import inference
from regress.stats.ols import LeastSquares
from regress.stats.scatter import scatter

HIDDEN = "The least-squares line stays hidden until you press Reveal."


class Model(NamedTuple):
    name: str  # as its line is labelled in the plot
    equation: str
    details: tuple[str, ...]
    predict: Callable[[Floats], Floats]


@dataclass(frozen=True)
class Subject:
    """Every export takes its lines from `models`, so none can give away a hidden answer."""

    document: Document
    training: Training | None = None

    @cached_property
    def scene(self) -> Scene:
        """With nothing in hand, and no grid to snap to."""
        return Scene(replace(self.document, snap=False))

    @property
    def hidden(self) -> bool:
        return self.document.view == "guess" and not self.document.guess.revealed

    @property
    def no_fit(self) -> str:
        """Why the least-squares line cannot be exported, or nothing if it can."""
        return HIDDEN if self.hidden else self.scene.no_fit

    @cached_property
    def picture(self) -> Picture:
        return fit_picture(self.scene)

    @cached_property
    def models(self) -> list[Model]:
        fit = None if self.hidden else self.scene.fit
        return [_least_squares(self.scene, fit)] if fit else []

    @property
    def counts(self) -> str:
        excluded = self.document.points.excluded_count
        used = f"n = {count(self.scene.n, 'point')}"
        return f"{used} used, {excluded:,} excluded." if excluded else f"{used}, none excluded."

    @property
    def remarks(self) -> list[str]:
        """What the models' numbers mean."""
        remarks = []
        if any("±" in detail for model in self.models for detail in model.details):
            remarks.append("± is one standard error.")
        if self.document.xtype == "date" and self.models:
            remarks.append("In an equation, x counts days since 1970-01-01.")
        return remarks


def _least_squares(scene: Scene, fit: LeastSquares) -> Model:
    result = inference(scatter(scene.used.x, scene.used.y))
    details = line_details(scene, fit, result.slope.se, result.intercept.se)
    r2 = summary(scene)["r2"]
    if isinstance(r2, Stat) and r2.value is not None:
        details.append(f"R² = {r2.text}")
    if fit.n == 2:
        details.append("two points give no standard error")
    elif result.slope.se == 0:
        details.append("the points lie exactly on the line")
    text = equation(fit, scene.document.notation, fit)
    return Model("least squares", text, tuple(details), fit.predict)


def line_details(
    scene: Scene, line: LeastSquares, slope_se: float | None, intercept_se: float | None
) -> list[str]:
    data, fit = names(scene.document), scene.fit
    per, size = _per(data, fit.sd_x if fit else 1.0)
    slope, intercept = coefficients(line, fit)
    if slope_se:
        slope = plus_minus(line.slope * size, slope_se * size)
    elif size != 1 and slope != "0":
        slope = number(line.slope * size)
    if intercept_se:
        intercept = plus_minus(line.intercept, intercept_se)
    return [f"slope = {data.y.amount(slope)}{per}", f"intercept = {data.y.amount(intercept)}"]


def _per(data: Names, spread: float) -> tuple[str, float]:
    """The end of the slope's unit, such as " per mm", and how much of x that is."""
    step, size = one_step_in(data.x, spread)
    if data.x.unit:
        step = step.removesuffix(f" of {data.x.name}")
    elif step.startswith("unit") and not data.y.unit:
        return "", size
    return f" per {step}", size
