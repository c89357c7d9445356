"""The learning rate's slider. Its position is log10(rate ÷ limit), so the limit is always at 0."""

import math
from dataclasses import replace

from regress.state.document import Document
from regress.state.guessing import storable
from regress.stats.arrays import SMALLEST
from regress.stats.surface import Surface


def rate_position(surface: Surface, rate: float) -> float:
    return math.log10(rate) - math.log10(surface.rate_limit)


def with_rate_at(document: Document, surface: Surface, position: float) -> Document:
    """The scaling on show is written down, since under "auto" a rate would mean raw x."""
    rate = storable(float(f"{surface.rate_limit * 10**position:.1e}")) or SMALLEST
    return replace(document, train=replace(document.train, rate=rate, scale=surface.scale))
