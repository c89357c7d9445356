"""Where the points came from, and which one is in hand."""

from regress.data.samples import SAMPLES
from regress.explain.names import names
from regress.explain.shown import Shown
from regress.state.edits import unedited_points
from regress.state.scene import Scene


def source(scene: Scene) -> Shown:
    document = scene.document
    return {
        "credit": SAMPLES[document.sample].credit if document.sample else "",
        "edited": document.edited,
        "can-restore": unedited_points(document) is not None,
        "has-points": len(document.points) > 0,
        "has-excluded": document.points.excluded_count > 0,
        "unlocked": not document.locked,
        "x-label": document.xlabel or "x",
        "y-label": document.ylabel or "y",
    }


def selection(scene: Scene) -> Shown:
    """The line under the plot: the chosen point, or else what can be done."""
    document, row = scene.document, scene.selected
    excluded = row is not None and bool(document.points.excluded[row])
    return {
        "hint": _hint(scene) if row is None else point_sentence(scene, row),
        "point-selected": row is not None,
        "can-delete": row is not None and not document.locked,
        "exclude-verb": "Include" if excluded else "Exclude",
    }


def _hint(scene: Scene) -> str:
    if scene.document.view == "guess" and scene.n:
        return "Drag a handle to move your line."
    if scene.document.locked:
        return "Tick Edit points to change the points."
    return "Drag a point, or click to add one." if scene.n else "Click the plot to add a point."


def point_sentence(scene: Scene, row: int) -> str:
    (x, y), (x_value, y_value) = names(scene.document), scene.point(row)
    place = f"({x.value(x_value, 12)}, {y.value(y_value, 12)})"
    return f"Point {row + 1:,} at {place}{', excluded' * bool(scene.document.points.excluded[row])}"
