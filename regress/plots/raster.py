"""Pictures as pixels, redrawing only the layer that changed."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from numpy.typing import NDArray

from regress.plots.axis import lay_out
from regress.plots.frame import Frame
from regress.plots.pen import Pen
from regress.plots.picture import Picture, draw_marks, draw_still
from regress.plots.text import Font, ForeignText, width
from regress.plots.theme import Theme


def _agg(width: int, height: int, ratio: float) -> Any:
    # At 72 dpi a point is a pixel, so sizes need no other conversion.
    return RendererAgg(width, height, 72 * ratio)  # type: ignore[no-untyped-call]


class _StampingPen(Pen):
    """Setting text is the slowest part of a frame, and most text is the same as in the last."""

    def set_text(self, x: float, y: float, text: str, font: Font, upright: bool) -> None:
        rgba, start_x, start_y = _stamp(text, font, upright, self.ratio, self.theme)
        self.image(round(x) - start_x, round(y) - start_y, rgba)


@lru_cache(maxsize=256)
def _stamp(
    text: str, font: Font, upright: bool, ratio: float, theme: Theme
) -> tuple[NDArray[np.uint8], int, int]:
    """The text on a clear ground, and where in that its baseline starts."""
    em = math.ceil(font.size * ratio)
    length, above, below = math.ceil(width(text, font) * ratio) + em, em + em // 4, em // 2
    size = (above + below, length) if upright else (length, above + below)
    start = (above, length - em // 4) if upright else (em // 4, above)
    renderer = _agg(*size, ratio)
    Pen(renderer, theme, ratio).set_text(*start, text, font, upright)
    return np.array(renderer.buffer_rgba()), *start


class Raster:
    """`width` by `height` device pixels, `ratio` of them to each pixel of the picture."""

    def __init__(self, width: int, height: int, ratio: float, theme: Theme) -> None:
        self.width, self.height, self.ratio, self.theme = width, height, ratio, theme
        self.frame: Frame | None = None
        self._renderer = _agg(width, height, ratio)
        self._pen = _StampingPen(self._renderer, theme, ratio)
        self._pixels = np.asarray(self.rgba).view(np.uint32)
        self._still_pixels = np.empty_like(self._pixels)
        self._still_words = 0, 0
        self._picture: Picture | None = None

    @property
    def rgba(self) -> memoryview:
        return memoryview(self._renderer.buffer_rgba())

    @property
    def foreign(self) -> list[ForeignText]:
        """The text that is missing from the pixels."""
        return self._pen.foreign

    def draw(self, picture: Picture, *, steady: bool = False) -> bool:
        """Says whether any pixel may have changed. `steady` holds margins and labels in place."""
        last, pen, size = (
            self._picture,
            self._pen,
            (self.width / self.ratio, self.height / self.ratio),
        )
        frame = lay_out(picture.axes, size, self.frame.left if steady and self.frame else None)
        if last is None or frame != self.frame or picture.still != last.still:
            self._picture, self.frame = None, frame
            pen.foreign, pen.label_boxes, pen.points_drawn = [], [], None
            paper = bytes(round(255 * channel) for channel in self.theme.rgba("paper"))
            self._pixels.fill(int.from_bytes(paper, "little"))
            draw_still(pen, frame, size, picture)
            self._still_pixels[:] = self._pixels
            self._still_words = len(pen.foreign), len(pen.label_boxes)
        elif picture.live != last.live:
            self._pixels[:] = self._still_pixels
            del pen.foreign[self._still_words[0] :], pen.label_boxes[self._still_words[1] :]
        else:
            return False
        if not steady:
            pen.label_choices.clear()
        draw_marks(pen, frame, picture.live)
        self._picture = picture
        return True
