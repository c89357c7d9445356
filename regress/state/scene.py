"""What there is to show at one moment: the Document, and what is passing over it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from regress.data.dataset import Points
from regress.state.document import Document
from regress.stats.arrays import NoFitError
from regress.stats.line import Line
from regress.stats.metrics import Errors, errors_from_means, line_errors
from regress.stats.misses import Misses
from regress.stats.ols import LeastSquares, ols
from regress.stats.refit import refit
from regress.stats.rounding import noise_in_line, noise_in_y, without_noise

_MANY = 20_000  # with fewer, a line's errors are simply summed afresh
_FAR = 100  # standard deviations: an update by a point further out than this would lose digits


class Held(NamedTuple):
    """A point in mid-drag. It overrides its row until it is let go."""

    row: int
    x: float
    y: float


@dataclass(frozen=True)
class Scene:
    document: Document
    held: Held | None = None
    selected: int | None = None  # rows of the Document's points
    hovered: int | None = None
    moving: bool = False  # a gesture is under way, so slow work should wait
    shifting: bool = False  # and that gesture is a pan or a zoom

    def point(self, row: int) -> tuple[float, float]:
        if self.held and self.held.row == row:
            return self.held.x, self.held.y
        points = self.document.points
        return float(points.x[row]), float(points.y[row])

    @property
    def points(self) -> Points:
        """Every row, the held one where it is now. During a drag this copies the arrays."""
        points = self.document.points
        return _moved(points, self.held) if self.held else points

    @property
    def used(self) -> Points:
        """The rows that fits use. The same object until they change, so it can key a cache."""
        return self.points.used

    @property
    def n(self) -> int:
        points = self.document.points
        return len(points) - points.excluded_count

    @property
    def fit(self) -> LeastSquares | None:
        return None if isinstance(self._outcome, str) else self._outcome

    @property
    def no_fit(self) -> str:
        """Why there is no line, or nothing if there is one."""
        if self.n < 2 <= len(self.document.points):
            return "Too few points are left for a line. Bring back some of the excluded ones."
        return self._outcome if isinstance(self._outcome, str) else ""

    @cached_property
    def _outcome(self) -> LeastSquares | str:
        points, held = self.document.points, self.held
        if held is None or points.excluded[held.row]:
            return _fitted(points.used)
        resting = _misses(points, held.row)
        if resting and abs(held.x - resting.fit.x0) <= _FAR * resting.fit.sd_x:
            return refit(resting, held.x, held.y)
        return _fitted(self.used)

    @property
    def x_range(self) -> tuple[float, float] | None:
        """The least and greatest x in use."""
        points, held = self.document.points, self.held
        if held and not points.excluded[held.row] and (resting := _misses(points, held.row)):
            return min(resting.x_range[0], held.x), max(resting.x_range[1], held.x)
        extent = self.used.extent
        return extent[0] if extent else None

    def errors_of(self, line: Line) -> Errors | None:
        """Any line's errors on the points in use, if there are some. Mere rounding counts as 0."""
        if not self.n:
            return None
        fit = self.fit
        noise, x = (noise_in_y(fit), fit.x0) if fit else (0.0, float(self.used.x[0]))
        with np.errstate(all="ignore"):
            return without_noise(self._errors_of(line), noise + noise_in_line(line, x))

    def _errors_of(self, line: Line) -> Errors:
        points, fit = self.document.points, self.fit
        held = None if self.held is None or points.excluded[self.held.row] else self.held
        resting = _misses(points, held.row if held else None) if self.n >= _MANY else None
        if resting is None or fit is None:
            return line_errors(line, self.used.x, self.used.y)
        found = resting.errors(line)
        if held is None:
            return found
        miss = held.y - line.predict(held.x)
        mse, mae = (found.sse + miss * miss) / fit.n, (found.total_abs + abs(miss)) / fit.n
        return errors_from_means(fit.n, mse, mae, fit.sd_y)


@lru_cache(maxsize=1)
def _moved(points: Points, held: Held) -> Points:
    return points.moved(*held)


@lru_cache(maxsize=2)
def _fitted(points: Points) -> LeastSquares | str:
    try:
        return ols(points.x, points.y)
    except NoFitError as error:
        return str(error)


@lru_cache(maxsize=1)
def _misses(points: Points, held_row: int | None) -> Misses | None:
    resting = ~points.excluded
    if held_row is not None:
        resting[held_row] = False
    try:
        return Misses(points.x[resting], points.y[resting])
    except NoFitError:
        return None
