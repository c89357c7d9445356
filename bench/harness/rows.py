"""One measured figure, beside its peer's from the same run."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    what: str
    ours: float
    unit: str
    peer: float | None = None
    against: str = ""
    target: float | None = None
    """The least ratio that will do: 3 for "3× sooner", 1/3 for "at most 3× as long"."""
    more_is_better: bool = False

    @property
    def ratio(self):
        return self.ours / self.peer if self.more_is_better else self.peer / self.ours

    def __str__(self):
        text = f"{self.what:<52}{_figure(self.ours):>8} {self.unit:<4}"
        if self.peer is not None:
            text += f"{_figure(self.ratio):>7}×  {self.against}: {_figure(self.peer)} {self.unit}"
        if self.target is not None:
            verdict = "met" if self.ratio >= self.target else "MISSED"
            text += f"  [target {_figure(self.target)}×: {verdict}]"
        return text


def _figure(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
