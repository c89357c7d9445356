"""Settings of the Guess view."""

from dataclasses import dataclass


@dataclass(frozen=True)
class GuessSettings:
    pass
