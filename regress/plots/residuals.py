"""The residual plot, with the evidence for each finding drawn on it."""

from dataclasses import dataclass

import numpy as np

from regress.explain.names import names
from regress.plots.cloud import Cloud
from regress.plots.companion import empty_picture, small_radius
from regress.plots.frame import Axes, Frame
from regress.plots.labels import Label
from regress.plots.marks import Curve, Dots, StraightLine
from regress.plots.pen import DASHED, Fill, Pen, Stroke
from regress.plots.picture import Mark, Picture
from regress.plots.text import Font
from regress.state.checkup import Checkup
from regress.state.limits import limits
from regress.state.scene import Scene
from regress.stats import findings
from regress.stats.arrays import Floats
from regress.stats.line import Line

_EVIDENCE = Stroke("warning", 1.8)
_EVIDENCE_FONT = Font("warning", 12, bold=True)


@dataclass(frozen=True, eq=False)
class InHand(Mark):
    """The residual of the point in hand. The axes hold still, so it waits at their edge, hollow."""

    x: float
    y: float
    selected: bool

    def draw(self, pen: Pen, frame: Frame) -> None:
        place = frame.pixels(np.array([self.x]), np.array([self.y]))
        inside = frame.top <= place[0, 1] <= frame.bottom
        if not inside:
            place[0, 1] = np.clip(place[0, 1], frame.top + 6, frame.bottom - 6)
        pen.dots(place, 11, Fill("data", 0.18), Stroke("ink", 1.5) if self.selected else None)
        pen.dots(place, 4, Fill("residual" if inside else "paper"), Stroke("residual", 1.4))


def residual_picture(scene: Scene, checkup: Checkup | None) -> Picture:
    document = scene.document
    reach = max(map(abs, checkup.residual_range)) if checkup else 0.0
    unit = names(document).y.unit
    axes = Axes(
        limits(document)[0],
        (-1.3 * reach, 1.3 * reach) if reach else (-1, 1),
        xlabel=document.xlabel or "x",
        ylabel=f"Residual ({unit})" if unit else "Residual",
        xdates=document.xtype == "date",
    )
    if checkup is None:
        return empty_picture(scene, axes)
    x, residuals = checkup.scatter.x, checkup.scatter.residuals
    zero = StraightLine(Line(0.0, 0.0, 0.0), Stroke("fit", 1.5))
    cloud = Cloud(x, residuals, "residual", small_radius(len(x)), rough=scene.shifting)
    marks = [mark for finding in checkup.findings for mark in _evidence(finding, checkup)]
    for row in {scene.hovered, scene.selected}:
        if (index := checkup.index_of(row)) is not None:
            marks.append(InHand(float(x[index]), float(residuals[index]), row == scene.selected))
    if scene.held:  # every residual moves with the line
        return Picture(axes, live=(cloud, zero, *marks))
    return Picture(axes, (cloud, zero), tuple(marks))


def _evidence(finding: findings.Finding, checkup: Checkup) -> list[Mark]:
    points = checkup.scatter
    x = np.linspace(checkup.sorted_x[0], checkup.sorted_x[-1], 40)
    if isinstance(finding, findings.Curve):
        return [Curve(x, _baseline(checkup, x) + finding.bend.predict(x), _EVIDENCE, "curve")]
    if isinstance(finding, findings.Fan):
        # Twice the mean miss takes in about nine points in ten.
        size = np.maximum(2 * finding.size.predict(x), 0)
        edge = _EVIDENCE._replace(dash=DASHED)
        middle = _baseline(checkup, x)
        return [Curve(x, middle + size, edge, "spread"), Curve(x, middle - size, edge)]
    if isinstance(finding, findings.Few):
        return []
    rows, label = np.array([finding.row]), f"point {checkup.row_of(finding.row) + 1:,}"
    if isinstance(finding, findings.Skew) and not finding.alone:
        rows, label = np.array(finding.tail), "long tail"
    xs, ys = points.x[rows], points.residuals[rows]
    on_right = xs[0] > x[len(x) // 2]
    return [
        Dots(xs, ys, small_radius(len(points.x)) + 4, None, _EVIDENCE),
        Label(
            xs[0], ys[0], label, _EVIDENCE_FONT,
            "right" if on_right else "left", (-10 if on_right else 10, 0),
        ),
    ]  # fmt: skip


def _baseline(checkup: Checkup, x: Floats) -> Floats:
    """Patterns are sought around the line without a steering point, which is not quite 0 here."""
    first = checkup.findings[0]
    if isinstance(first, findings.Steers) and first.influence.without:
        return first.influence.without.predict(x) - checkup.scatter.fit.predict(x)
    return np.zeros(len(x))
