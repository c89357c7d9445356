"""Settings of the Check view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CheckSettings:
    pass
