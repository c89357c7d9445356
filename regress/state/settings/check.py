"""Settings of the Check view."""

from dataclasses import dataclass

from regress.state.kinds import FLAG, choice, real, setting, whole

MOST_DRAWS = 1_000


@dataclass(frozen=True)
class CheckSettings:
    confidence: bool = setting("confidence", FLAG, True)
    prediction: bool = setting("prediction", FLAG, False)
    level: str = setting("level", choice(["90", "95", "99"]), "95")

    again: bool = setting("again", FLAG, False)
    again_n: int = setting("againn", whole(3, 200), 20)
    again_noise: float = setting("againnoise", real(0, 3), 1.0)  # times the data's own scatter
    draws: int = setting("draws", whole(1, MOST_DRAWS), 30)
