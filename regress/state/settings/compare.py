"""Settings of the Compare view."""

from dataclasses import dataclass

from regress.state.kinds import FLAG, choice, setting, whole
from regress.stats.polynomial import MAX_DEGREE
from regress.stats.transform_names import TRANSFORM_NAMES, TransformName


@dataclass(frozen=True)
class CompareSettings:
    lad: bool = setting("lad", FLAG, True)
    poly: bool = setting("poly", FLAG, False)
    degree: int = setting("degree", whole(2, MAX_DEGREE), 2)
    origin: bool = setting("origin", FLAG, False)
    flat: bool = setting("flat", FLAG, False)
    weighted: bool = setting("weighted", FLAG, True)  # if the points have uncertainties
    of_x: TransformName = setting("xtransform", choice(TRANSFORM_NAMES), "none")
    of_y: TransformName = setting("ytransform", choice(TRANSFORM_NAMES), "none")

    @property
    def straight(self) -> bool:
        return (self.of_x, self.of_y) != ("none", "none")
