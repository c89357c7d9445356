"""The transforms by name, apart from their mathematics, which the first screen does not load."""

from typing import Literal, TypeAlias, get_args

TransformName: TypeAlias = Literal["none", "log", "square", "root", "reciprocal"]
TRANSFORM_NAMES: tuple[TransformName, ...] = get_args(TransformName)
