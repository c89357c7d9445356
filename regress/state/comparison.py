"""The models that the Compare view sets beside least squares, fitted to the points on show."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from regress.data.dataset import Points
from regress.state.scene import Scene
from regress.state.settings.compare import CompareSettings
from regress.stats.arrays import Indices, NoFitError, centred
from regress.stats.influence import line_left_out
from regress.stats.lad import lad
from regress.stats.leave_one_out import flat_left_out, mean_square
from regress.stats.line import Line
from regress.stats.metrics import Errors, errors
from regress.stats.origin import through_origin
from regress.stats.polynomial import MAX_DEGREE, Polynomial, Powers
from regress.stats.rounding import is_noise, noise_in_y, without_noise
from regress.stats.scatter import Scatter, scatter
from regress.stats.transforms import Straightened, can_take, straighten
from regress.stats.weighted import weighted

ModelName: TypeAlias = Literal["fit", "lad", "poly", "origin", "flat", "weighted", "straight"]
MODELS: tuple[ModelName, ...] = ("fit", "lad", "poly", "origin", "flat", "weighted", "straight")
_CURVE_NOISE = 1e-12  # of the spread of y: fitting a curve loses more digits than fitting a line


class Rival(NamedTuple):
    """A row of the table. Its errors are in the units of y, and are None where undefined."""

    model: Line | Polynomial | Straightened | None = None
    errors: Errors | None = None
    left_out_mse: float | None = None
    problem: str = ""  # why there is no model


class DegreeErrors(NamedTuple):
    degree: int
    mse: float
    left_out_mse: float | None


def chosen(scene: Scene) -> list[ModelName]:
    """The models that are switched on, least squares first."""
    document = scene.document
    on = [name for name in MODELS if name == "fit" or getattr(document.compare, name)]
    return [name for name in on if name != "weighted" or document.points.sigma is not None]


def refused_rows(scene: Scene) -> Indices:
    """The rows that the chosen transforms cannot take."""
    return _refused_rows(scene.points, scene.document.compare)


@lru_cache(maxsize=1)
def _refused_rows(points: Points, settings: CompareSettings) -> Indices:
    taken = can_take(points.x, points.y, settings.of_x, settings.of_y)
    return np.flatnonzero(~(taken | points.excluded))


def comparison(scene: Scene) -> "Comparison | None":
    return _comparison(scene.used) if scene.fit else None


@lru_cache(maxsize=1)
def _comparison(points: Points) -> "Comparison":
    return Comparison(points, scatter(points.x, points.y))


@dataclass(frozen=True, eq=False)
class Comparison:
    """Each model is fitted when first asked for, and kept for as long as the points stay."""

    points: Points
    scatter: Scatter
    _rivals: dict[tuple[object, ...], Rival] = field(default_factory=dict)

    def rival(self, name: ModelName, settings: CompareSettings) -> Rival:
        choices = {"poly": (settings.degree,), "straight": (settings.of_x, settings.of_y)}
        key = (name, *choices.get(name, ()))
        if key not in self._rivals:
            if name == "straight":  # each holds whole columns, so keep only the latest
                for old in [old for old in self._rivals if old[0] == name]:
                    del self._rivals[old]
            try:
                self._rivals[key] = self._without_rounding(self._fit(name, settings))
            except NoFitError as problem:
                self._rivals[key] = Rival(problem=str(problem))
        return self._rivals[key]

    @cached_property
    def by_degree(self) -> list[DegreeErrors]:
        """From the straight line up to the highest degree that the points support."""
        rows = []
        for degree in range(1, MAX_DEGREE + 1):
            rival = self.rival("poly" if degree > 1 else "fit", CompareSettings(degree=degree))
            if rival.errors is None:
                break
            rows.append(DegreeErrors(degree, rival.errors.mse, rival.left_out_mse))
        return rows

    @cached_property
    def _powers(self) -> Powers:
        return Powers(self.points.x, self.points.y, MAX_DEGREE)

    def _fit(self, name: ModelName, settings: CompareSettings) -> Rival:
        x, y, sigma, fit = self.points.x, self.points.y, self.points.sigma, self.scatter.fit
        if name == "fit":
            return Rival(fit, fit, mean_square(line_left_out(self.scatter)))
        if name == "lad":
            absolute = lad(x, y)
            return Rival(absolute, absolute)
        if name == "poly":
            curve = self._powers.fit(settings.degree)
            return Rival(curve, curve, mean_square(self._powers.left_out(settings.degree)))
        if name == "flat":
            _, unit, dy, _ = centred(y)
            flat = Line(0.0, fit.x0, fit.y0)
            return Rival(flat, errors(dy * unit, y), mean_square(flat_left_out(dy * unit)))
        if name == "straight":
            straight = straighten(x, y, settings.of_x, settings.of_y)
            return Rival(straight, straight.errors, straight.left_out_mse)
        line = through_origin(x, y) if name == "origin" or sigma is None else weighted(x, y, sigma)
        return Rival(line, line, line.left_out_mse)

    def _without_rounding(self, rival: Rival) -> Rival:
        fit = self.scatter.fit
        noise = noise_in_y(fit) + (0 if isinstance(rival.model, Line) else _CURVE_NOISE * fit.sd_y)
        if rival.errors is None or not is_noise(rival.errors, noise):
            return rival
        left_out_mse = None if rival.left_out_mse is None else 0.0
        return Rival(rival.model, without_noise(rival.errors, noise), left_out_mse)
