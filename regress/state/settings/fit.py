"""Settings of the Fit view."""

from dataclasses import dataclass

from regress.state.kinds import FLAG, optional, real, setting


@dataclass(frozen=True)
class FitSettings:
    residuals: bool = setting("residuals", FLAG, False)
    squares: bool = setting("squares", FLAG, False)
    mean_point: bool = setting("meanpoint", FLAG, False)
    mean_line: bool = setting("meanline", FLAG, False)
    by_hand: bool = setting("byhand", FLAG, False)
    predict_at: float | None = setting("predict", optional(real()), None)
