"""Settings of the Compare view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CompareSettings:
    pass
