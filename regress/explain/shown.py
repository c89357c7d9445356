"""What a panel shows: numbers by name, and words by name."""

from typing import NamedTuple, TypeAlias

from regress.explain.numbers import UNDEFINED


class Stat(NamedTuple):
    """A value in full, and as it reads. With no value it is undefined or hidden."""

    value: float | str | None = None
    text: str = UNDEFINED


# By name, a Stat fills `data-stat` and a string `data-text`. A bool shows `data-when`, hides
# `data-unless` and enables `data-enabled`.
Shown: TypeAlias = dict[str, Stat | str | bool]
