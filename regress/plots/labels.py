"""Words inside the axes, kept in sight and clear of one another."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from regress.plots.frame import Frame
from regress.plots.pen import Fill, Pen
from regress.plots.picture import Mark
from regress.plots.text import SHARE_BEFORE, Align, Font, shortened, width

Place: TypeAlias = tuple[float, float, Align]

_PAD = 3
_QUIET = Font("muted")


@dataclass(frozen=True, eq=False)
class Label(Mark):
    """Text beside a place in the data, `offset` pixels right and down. Hidden when the place is."""

    x: float
    y: float
    text: str
    font: Font = _QUIET
    align: Align = "left"
    offset: tuple[float, float] = (10, -12)

    def draw(self, pen: Pen, frame: Frame) -> None:
        px, py = frame.x_px(float(self.x)), frame.y_px(float(self.y))
        if frame.contains(px, py):
            x, y = px + self.offset[0], py + self.offset[1]
            place_label(pen, frame, x, y, self.text, self.font, self.align)


@dataclass(frozen=True, eq=False)
class Note(Mark):
    """A remark in a corner or the middle of the axes. Several in one place stack up."""

    text: str
    place: Literal["top left", "top right", "bottom left", "bottom right", "middle"] = "top left"
    font: Font = _QUIET

    def draw(self, pen: Pen, frame: Frame) -> None:
        x, y = frame.middle
        align: Align = "center"
        if self.place != "middle":
            y = frame.top + 12 if "top" in self.place else frame.bottom - 12
            align = "left" if "left" in self.place else "right"
            x = frame.left + 8 if align == "left" else frame.right - 8
        place_label(pen, frame, x, y, self.text, self.font, align)


def clearest(pen: Pen, frame: Frame, places: Iterable[Place], text: str, font: Font) -> Place:
    """The first place where the text fits and hides no point, or else simply the first."""
    options = list(places)
    if text not in pen.label_choices:
        pen.label_choices[text] = _first_clear(pen, frame, options, width(text, font) / 2 + _PAD)
    return options[min(pen.label_choices[text], len(options) - 1)]


def _first_clear(pen: Pen, frame: Frame, places: list[Place], half: float) -> int:
    if pen.points_drawn is None:
        return 0
    for index, (x, y, align) in enumerate(places):
        middle = x + half * (1 - 2 * SHARE_BEFORE[align])
        if frame.contains(middle - half, y - 9) and frame.contains(middle + half, y + 9):
            across, down = (abs(pen.points_drawn - (middle, y)) < (half + 4, 13)).T
            if not np.count_nonzero(across & down):
                return index
    return 0


def place_label(
    pen: Pen, frame: Frame, x: float, y: float, text: str, font: Font, align: Align
) -> None:
    text = shortened(text, font, frame.width - 4 * _PAD)
    length, half = width(text, font) + 2 * _PAD, font.size / 2 + _PAD
    left = x - length * SHARE_BEFORE[align]
    left = max(min(left, frame.right - length), frame.left)
    y = max(min(y, frame.bottom - half), frame.top + half)

    def is_free(middle: float) -> bool:
        return frame.top + half <= middle <= frame.bottom - half and not any(
            left < right and left + length > start and middle - half < low and middle + half > top
            for start, top, right, low in pen.label_boxes
        )

    nearby = (y + side * step * half / 2 for step in range(25) for side in (1, -1))
    y = next(filter(is_free, nearby), y)
    box = left, y - half, left + length, y + half
    pen.label_boxes.append(box)
    pen.rectangle(*box, Fill("paper", 0.7))
    pen.text(left + _PAD, y, text, font)
