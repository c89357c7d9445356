"""What is being exported: the view on show, its models, and what a reader must be told."""

from dataclasses import dataclass, replace
from functools import cached_property

from regress.explain.numbers import count
from regress.export import models
from regress.export.models import Model
from regress.plots.check import check_picture
from regress.plots.compare import compare_picture
from regress.plots.fit import fit_picture
from regress.plots.guess import guess_picture
from regress.plots.picture import Picture
from regress.plots.train import line_picture
from regress.state.checkup import checkup
from regress.state.comparison import comparison
from regress.state.document import Document
from regress.state.scene import Scene
from regress.state.training import Training

HIDDEN = "The least-squares line stays hidden until you press Reveal."


@dataclass(frozen=True)
class Subject:
    """Every export takes its lines from here, so none can give away a hidden answer."""

    document: Document
    training: Training | None = None  # in the Train view, the run, which must not be playing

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
        scene, view = self.scene, self.document.view
        if view == "compare":
            return compare_picture(scene, comparison(scene))
        if view == "check":
            return check_picture(scene, checkup(scene))
        if self.training and self.training.descent:
            return line_picture(scene, self.training)
        return (guess_picture if view == "guess" else fit_picture)(scene)

    @cached_property
    def models(self) -> list[Model]:
        """Least squares comes first, unless it is hidden or there is none."""
        scene, view = self.scene, self.document.view
        fit = None if self.hidden else scene.fit
        others = []
        if view == "guess":
            others = [models.your_line(scene)]
        elif self.training:
            others = models.descent_lines(scene, self.training)
        elif view == "compare" and fit:
            others = models.rivals(scene, fit)
        return [models.least_squares(scene, fit, compared=bool(others)), *others] if fit else others

    @property
    def counts(self) -> str:
        excluded = self.document.points.excluded_count
        used = f"n = {count(self.scene.n, 'point')}"
        return f"{used} used, {excluded:,} excluded." if excluded else f"{used}, none excluded."

    @property
    def remarks(self) -> list[str]:
        """What the models' numbers mean."""
        document, remarks = self.document, []
        if any(" ± " in detail for model in self.models for detail in model.details):
            remarks.append("A number after ± is one standard error.")
        if document.points.sigma is not None and not self.no_fit:
            remarks.append("Plain least squares takes no account of the uncertainties.")
        if document.xtype == "date" and self.models:
            remarks.append("In an equation, x counts days since 1970-01-01.")
        if document.view == "compare":
            remarks += models.missing_rivals(self.scene)
        return remarks
