"""Settings of the Train view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class TrainSettings:
    pass
