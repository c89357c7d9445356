"""The Document: everything that is undone, linked and saved."""

from dataclasses import dataclass, field
from typing import Self

from regress.data.dataset import Dataset, Points, XType
from regress.data.samples import SAMPLES, load_sample
from regress.state.kinds import FLAG, SPAN, Span, choice, optional, setting, text
from regress.state.settings.assignment import Assignment
from regress.state.settings.check import CheckSettings
from regress.state.settings.compare import CompareSettings
from regress.state.settings.fit import FitSettings
from regress.state.settings.guess import GuessSettings
from regress.state.settings.train import TrainSettings

VIEWS = ("fit", "guess", "train", "compare", "check")
NO_POINTS = Points.of([], [])


@dataclass(frozen=True)
class Document:
    points: Points = NO_POINTS
    xlabel: str = setting("xlabel", text(), "")
    ylabel: str = setting("ylabel", text(), "")
    xtype: XType = setting("xtype", choice(["number", "date"]), "number")
    title: str = setting("title", text(), "")

    sample: str = setting("from", choice(["", *SAMPLES]), "")  # where the points began
    edited: bool = setting("edited", FLAG, False)
    locked: bool = setting("locked", FLAG, False)
    # The points before the first edit. Links leave them out: a deleted row must stay private.
    original: Points | None = field(default=None, compare=False)

    view: str = setting("view", choice(VIEWS), "fit")
    notation: str = setting("notation", choice(["mb", "ab", "theta"]), "mb")
    snap: bool = setting("snap", FLAG, False)
    xlim: Span | None = setting("xlim", optional(SPAN), None)  # None fits the data
    ylim: Span | None = setting("ylim", optional(SPAN), None)
    # The axes whose limits the page wrote down, from the points. The user chose any others.
    autolim: str = setting("autolim", choice(["", "x", "y", "xy"]), "")

    assignment: Assignment = field(default_factory=Assignment)
    fit: FitSettings = field(default_factory=FitSettings)
    guess: GuessSettings = field(default_factory=GuessSettings)
    train: TrainSettings = field(default_factory=TrainSettings)
    compare: CompareSettings = field(default_factory=CompareSettings)
    check: CheckSettings = field(default_factory=CheckSettings)

    @property
    def unedited(self) -> Points:
        return self.original or self.points

    @classmethod
    def of(cls, data: Dataset, *, sample: str = "", locked: bool = False) -> Self:
        return cls(data.points, data.xlabel, data.ylabel, data.xtype, sample=sample, locked=locked)

    @classmethod
    def of_sample(cls, sample: str) -> Self:
        return cls.of(load_sample(sample), sample=sample)
