"""What a teacher asks and a student answers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Assignment:
    pass
