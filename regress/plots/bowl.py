"""The loss surface as contours, and the part of it that is shown."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from regress.explain.descent_steps import loss_text, symbols
from regress.explain.equation import NOTATIONS
from regress.explain.verdicts import COST_NAMES
from regress.plots.frame import Axes, Frame
from regress.plots.labels import Label
from regress.plots.marks import FAINT, dot
from regress.plots.pen import Fill, Pen, Stroke
from regress.plots.picture import Mark, Picture
from regress.plots.room import NOTHING, Box, Obstacles, along, inside
from regress.plots.text import Font
from regress.plots.words import box_about, write_backed
from regress.state.kinds import NARROWEST_SPAN, Span
from regress.state.scene import Scene
from regress.stats.arrays import Floats
from regress.stats.forecast import landmarks
from regress.stats.line import Line
from regress.stats.surface import Surface

_RINGS = [(ring / 9) ** 1.4 for ring in range(1, 9)]  # shares of the way to the furthest corner
_ANGLES = np.linspace(0, 2 * math.pi, 97)[:, None]
_COS, _SIN = np.cos(_ANGLES), np.sin(_ANGLES)
_LONGEST = 12_000  # pixels: the part in sight of any longer ellipse looks just the same
_FURTHEST = 1e303
_MINIMUM_ROOM = np.array([70, 7])  # pixels to each side of it, for its own name
_LEVEL_FONT = Font("muted", 11)


@dataclass(frozen=True, eq=False)
class Contours(Mark):
    """Exact ellipses, shaded more deeply towards the bottom of the bowl."""

    surface: Surface
    labelled: bool = True

    def draw(self, pen: Pen, frame: Frame) -> None:
        centre, reach = self._centre_and_reach(frame)
        if not reach < _LONGEST:
            return
        across, lengthways, _, elongation = self.shape(frame)
        half_widths = reach * np.array([0, *_RINGS])[:, None, None]
        half_lengths = np.minimum(half_widths * elongation, _LONGEST)
        rings = centre + _COS * half_widths * across + _SIN * half_lengths * lengthways
        # Shading only between rings touches each pixel once, and is several times quicker.
        for depth, (outer, inner) in enumerate(pairwise(rings[::-1]), 1):
            pen.polygons(np.concatenate([outer, inner[::-1]])[None], Fill("fit", 0.032 * depth))
            pen.line(outer, Stroke("fit", 1, alpha=0.4))
        for text, box in self._levels(frame) if self.labelled else ():
            write_backed(pen, box, text, _LEVEL_FONT)

    def obstacles(self, frame: Frame) -> Floats:
        return np.array([box for _, box in self._levels(frame)]).reshape(-1, 4)

    def shape(self, frame: Frame) -> tuple[Floats, Floats, float, float]:
        """In pixels: the directions across and along the valley; the rise of √(MSE − least) for
        each pixel across it; and how many times longer than wide the contours are."""
        surface = self.surface
        tilt_x, lift_x = surface.sd_u * frame.x_per_pixel, surface.mean_u * frame.x_per_pixel
        size = min(max(tilt_x, abs(lift_x), frame.y_per_pixel), _FURTHEST)
        tilt_x, lift_x, lift_y = tilt_x / size, lift_x / size, -frame.y_per_pixel / size
        xx, xy, yy = tilt_x * tilt_x + lift_x * lift_x, lift_x * lift_y, lift_y * lift_y
        steep = (xx + yy + math.hypot(xx - yy, 2 * xy)) / 2
        angle = math.atan2(2 * xy, xx - yy) / 2
        elongation = steep / max(abs(tilt_x * lift_y), 1e-30)
        if elongation < 1.001:  # a circle: any direction would do, so take one with room for labels
            angle = 2.4
        cos, sin = math.cos(angle), math.sin(angle)
        return np.array([cos, sin]), np.array([-sin, cos]), math.sqrt(steep) * size, elongation

    def _centre_and_reach(self, frame: Frame) -> tuple[Floats, float]:
        """The minimum's pixel, and the half width of the contour through the furthest corner."""
        centre = np.array(frame.pixel(*self.surface.at(0, 0)))
        across, lengthways, _, elongation = self.shape(frame)
        xs, ys = (frame.left, frame.right), (frame.top, frame.bottom)
        corners = np.array([(x, y) for x in xs for y in ys]) - centre
        return centre, float(np.hypot(corners @ across, corners @ lengthways / elongation).max())

    def _levels(self, frame: Frame) -> list[tuple[str, Box]]:
        """Names for as many contours as have room, away from the start if possible."""
        across = self.shape(frame)[0]
        # The axes leave more room on the side of the start.
        if across @ np.subtract(frame.pixel(*self.surface.at(0, 0)), frame.middle) < 0:
            across = -across
        return self._levels_towards(frame, across) or self._levels_towards(frame, -across)

    def _levels_towards(self, frame: Frame, direction: Floats) -> list[tuple[str, Box]]:
        (centre, reach), steepness = self._centre_and_reach(frame), self.shape(frame)[2]
        levels, taken = [], np.array([[*(centre - _MINIMUM_ROOM), *(centre + _MINIMUM_ROOM)]])
        for share in _RINGS[1:] if reach < _LONGEST else ():
            text, (x, y) = (
                self._level(share * reach * steepness),
                centre + share * reach * direction,
            )
            box = box_about(x, y, text, _LEVEL_FONT)
            if text and inside(frame, box) == box and Obstacles([taken]).clearance(box) >= 10:
                levels.append((text, box))
                taken = np.vstack([taken, box])
        return levels

    def _level(self, rise: float) -> str:
        surface = self.surface
        loss = surface.weight * (surface.fit.mse + rise * rise)
        if not loss < _FURTHEST:
            return ""
        return f"{COST_NAMES[surface.cost]} {loss_text(surface, float(f'{loss:.2e}'), 3)}"


@dataclass(frozen=True, eq=False)
class Trail(Mark):
    """A run's path, as far as the step that takes it well out of sight."""

    w: Floats
    c: Floats
    stroke: Stroke

    def draw(self, pen: Pen, frame: Frame) -> None:
        pen.line(self._pixels(frame), self.stroke)

    def obstacles(self, frame: Frame) -> Floats:
        return NOTHING if self.stroke.alpha < FAINT else along(frame, self._pixels(frame))

    def _pixels(self, frame: Frame) -> Floats:
        pixels = frame.pixels(self.w, self.c)
        gone = np.abs(pixels - frame.middle).max(axis=1) > max(frame.width, frame.height)
        if gone[-1]:  # its later swings would only scribble across the plot
            return pixels[: len(gone) - int(gone[::-1].argmin()) + 1]
        return pixels


def bowl_marks(surface: Surface, *trails: Trail) -> tuple[Mark, ...]:
    least = f"least {COST_NAMES[surface.cost]}"
    label = Label(*surface.at(0, 0), least, Font("fit", 12, bold=True))
    return Contours(surface), *trails, label


def bowl_picture(
    scene: Scene, axes: Axes, surface: Surface, live: Iterable[Mark], *trails: Trail
) -> Picture:
    """While a point is dragged the bowl moves too, and goes without its words to keep up."""
    if scene.held:
        return Picture(axes, (), (Contours(surface, labelled=False), *live))
    return Picture(axes, bowl_marks(surface, *trails), tuple(live))


def minimum_marks(surface: Surface) -> tuple[Mark, ...]:
    w, c = surface.at(0, 0)
    return dot(w, c, 7, Fill("paper"), Stroke("fit", 2)), dot(w, c, 2.5, Fill("fit"))


def bowl_axes(
    surface: Surface, start: Line, notation: str, *, equal: bool, wide: bool = False
) -> Axes:
    """Room for any run from `start` that converges; `wide` adds some for one that overshoots."""
    w_name, c_name, _ = symbols(surface, notation)
    raw, slope = surface.scale == "raw", NOTATIONS[notation].slope
    ws, cs = zip(*landmarks(surface, start), strict=True)
    radius = surface.fit.sd_y or surface.y_size or 1.0
    return Axes(
        _around(ws, radius / surface.sd_u, wide),
        _around(cs, radius, wide),
        xlabel=f"slope {w_name}, on standardised x"
        if surface.scale == "standardised"
        else f"slope {slope}",
        ylabel=f"intercept {c_name}" if raw else f"height {c_name} at mean x",
        equal=equal,
    )


def _around(values: tuple[float, ...], least: float, wide: bool) -> Span:
    """The last value is the minimum's, which keeps some room on both sides."""
    values = tuple(min(max(value, -_FURTHEST), _FURTHEST) for value in values)
    best, spread = values[-1], max(values) - min(values)
    room = min(
        max(spread * (2 if wide else 0.5), least, 100 * NARROWEST_SPAN * abs(best), 1e-300),
        _FURTHEST,
    )
    return min(min(values) - spread / 5, best - room), max(max(values) + spread / 5, best + room)


class Framing:
    """Holds a surface's axes still for as long as they serve.

    Otherwise each click on the surface would move the surface.
    """

    def __init__(self) -> None:
        self._kept: tuple[tuple[object, ...], Surface, bool, Axes] | None = None

    def forget(self) -> None:
        self._kept = None

    def axes(
        self,
        scene: Scene,
        surface: Surface,
        shown: Frame | None,
        *,
        equal: bool,
        wide: bool = False,
    ) -> Axes:
        """`shown` is the frame that is on the screen now."""
        start, notation = scene.document.guess.line, scene.document.notation
        kind = surface.scale, notation, equal
        if self._kept and shown and kind == self._kept[0]:
            w, c = surface.parameters(start)
            in_sight = shown.contains(shown.x_px(w), shown.y_px(c))
            if scene.moving or (in_sight and (surface, wide) == self._kept[1:3]):
                return self._kept[3]
        self._kept = (
            kind,
            surface,
            wide,
            bowl_axes(surface, start, notation, equal=equal, wide=wide),
        )
        return self._kept[3]
