"""The Check view's data plot: bands, the region beyond the data, and the line without a point."""

from dataclasses import dataclass

import numpy as np

from regress.explain.significance import PENDING
from regress.plots.data_plot import FIT_STROKE, data_picture, least_squares_line
from regress.plots.frame import Frame
from regress.plots.labels import Note, Place, clearest, place_label
from regress.plots.marks import Area, Curve, StraightLine, dot
from regress.plots.pen import DASHED, Fill, Pen, Stroke
from regress.plots.picture import Mark, Picture
from regress.plots.samples import sample_marks
from regress.plots.text import Align, Font, width
from regress.state.checkup import Checkup
from regress.state.limits import limits
from regress.state.scene import Scene
from regress.stats.arrays import Floats
from regress.stats.findings import Steers

_BAND_POINTS = 41
_LABEL_PLACES = [20, 16, 24, 12, 28, 8, 32, 4, 2]  # among those, from the middle outwards
_BEYOND, _BEYOND_FONT = "beyond the data", Font("muted", 12)


@dataclass(frozen=True, eq=False)
class BeyondTheData(Mark):
    """Shades what lies to the left of `low` and to the right of `high`."""

    low: float
    high: float

    def draw(self, pen: Pen, frame: Frame) -> None:
        low, high = np.clip([frame.x_px(self.low), frame.x_px(self.high)], frame.left, frame.right)
        for left, right in ((frame.left, low), (high, frame.right)):
            if right > left:
                pen.rectangle(left, frame.top, right, frame.bottom, Fill("muted", 0.09))
        if frame.right - high > 16:
            y = frame.bottom - width(_BEYOND, _BEYOND_FONT) / 2 - 8
            pen.text(high + 9, y, _BEYOND, _BEYOND_FONT, "center", upright=True)
        elif low - frame.left > 16:
            pen.text(low - 9, frame.middle[1], _BEYOND, _BEYOND_FONT, "center", upright=True)


@dataclass(frozen=True, eq=False)
class BandLabel(Mark):
    """Names a band just outside one edge, where that hides no point."""

    x: Floats
    y: Floats
    text: str
    side: int  # 1 below the edge, −1 above

    def draw(self, pen: Pen, frame: Frame) -> None:
        edge = frame.pixels(self.x, self.y)
        rising = edge[-1, 1] < edge[0, 1]
        align: Align = "left" if rising == (self.side > 0) else "right"
        places: list[Place] = [
            (x, y + 12 * self.side, align)
            for x, y in edge[_LABEL_PLACES].tolist()
            if frame.contains(x, y)
        ]
        if places:
            x, y, _ = clearest(pen, frame, places, self.text, Font("fit"))
            place_label(pen, frame, x, y, self.text, Font("fit"), align)


def check_picture(scene: Scene, checkup: Checkup | None) -> Picture:
    """With a line but no `checkup`, the slow parts are marked as pending."""
    picture, settings = data_picture(scene), scene.document.check
    if checkup is None:
        pending = [Note(f"Checks {PENDING}", "bottom right")] * (scene.fit is not None)
        return picture.with_marks(*least_squares_line(scene), *pending)
    if settings.again:
        truth = StraightLine(checkup.scatter.fit, FIT_STROKE, "taken as the true line")
        return picture.with_marks(*sample_marks(scene, checkup), truth)
    beyond = BeyondTheData(float(checkup.sorted_x[0]), float(checkup.sorted_x[-1]))
    marks = [*_bands(scene, checkup), *least_squares_line(scene), *_one_point(scene, checkup)]
    return picture.with_marks(*marks, behind=[beyond])


def _bands(scene: Scene, checkup: Checkup) -> list[Mark]:
    settings, marks = scene.document.check, list[Mark]()
    result, x = checkup.inference(settings), np.linspace(*limits(scene.document)[0], _BAND_POINTS)
    if not result.s:
        return marks
    with np.errstate(over="ignore", invalid="ignore"):
        middle = result.fit.predict(x)
        if settings.confidence and (margin := result.confidence_margin(x)) is not None:
            outline = np.concatenate([middle + margin, (middle - margin)[::-1]])
            marks.append(Area(np.concatenate([x, x[::-1]]), outline, Fill("fit", 0.16)))
            marks.append(BandLabel(x, middle - margin, f"{settings.level}% confidence band", 1))
        if settings.prediction and (margin := result.prediction_margin(x)) is not None:
            edge = Stroke("fit", 1.3, DASHED)
            marks += [Curve(x, middle + margin, edge), Curve(x, middle - margin, edge)]
            marks.append(BandLabel(x, middle + margin, f"{settings.level}% prediction band", -1))
    return marks


def _one_point(scene: Scene, checkup: Checkup) -> list[Mark]:
    """The line without the chosen point or, if none is chosen, without one that steers."""
    marks: list[Mark] = []
    row, point = scene.selected, checkup.influence(scene.selected)
    for finding in checkup.findings:
        if isinstance(finding, Steers):
            steering = checkup.row_of(finding.row)
            marks.append(dot(*scene.point(steering), 10, None, Stroke("warning", 2)))
            if row is None:
                row, point = steering, finding.influence
    if row is not None and point and point.without:
        label = f"without point {row + 1:,}"
        marks.append(StraightLine(point.without, Stroke("ink", 1.5, DASHED), label, along=0.8))
    return marks
