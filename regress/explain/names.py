"""The data's own names and units, for use in sentences."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from regress.data.typed import date_text
from regress.explain.numbers import number
from regress.state.document import Document

_WITH_UNIT = re.compile(
    r"(?!(?:log\d*|ln|exp|sqrt|sin|cos|tan|f)\()(.*\S)\s*[(\[]([^()\[\]]{1,30})[)\]]"
)
_DAYS_IN = {"year": 365.25, "month": 30.4375, "day": 1, "hour": 1 / 24, "minute": 1 / 1440}
_OWN_UNITS = {*_DAYS_IN, "week", "second"}  # "Year" names a quantity and its unit at once


class Quantity(NamedTuple):
    name: str  # as it reads in the middle of a sentence
    unit: str = ""
    is_date: bool = False

    def amount(self, text: str) -> str:
        """A formatted number with its unit."""
        return text + ("" if self.unit in ("", "%", "°") else "\u00a0") + self.unit

    def value(
        self, value: float, digits: int = 4, *, within: float = math.inf, noise: float = 0.0
    ) -> str:
        """A place on this axis: a date, or a number with its unit."""
        if self.is_date:
            return date_text(value)
        return self.amount(number(value, digits, within=within, noise=noise))

    @property
    def squared_unit(self) -> str:
        return self.unit and (f"{self.unit}²" if self.unit.isalpha() else f"({self.unit})²")


class Names(NamedTuple):
    x: Quantity
    y: Quantity


def names(document: Document) -> Names:
    x = quantity(document.xlabel or "x")
    if document.xtype == "date":
        x = Quantity(quantity(document.xlabel or "date").name, is_date=True)
    return Names(x, quantity(document.ylabel or "y"))


@lru_cache(maxsize=16)
def quantity(label: str) -> Quantity:
    """Splits "Body mass (g)" into body mass and g."""
    match = _WITH_UNIT.fullmatch(label.strip())
    name, unit = (match[1], match[2].strip()) if match else (label.strip(), "")
    first_word = name.split(" ")[0]
    if first_word.isalpha() and first_word.istitle() and len(first_word) > 2:  # not pH, CO2 or T
        name = name[0].lower() + name[1:]
    return Quantity(name, unit)


def time_unit(spread_in_days: float) -> tuple[str, float]:
    """The largest unit that the data spans several of, and its length in days."""
    fitting = ((unit, days) for unit, days in _DAYS_IN.items() if spread_in_days >= 0.55 * days)
    return next(fitting, ("second", 1 / 86_400))


def one_step_in(x: Quantity, spread: float) -> tuple[str, float]:
    """Words for a step along x ("mm of flipper length"), and its size."""
    if x.is_date:
        return time_unit(spread)
    if not x.unit and x.name.lower() in _OWN_UNITS:
        return x.name.lower(), 1.0
    unit = x.unit or "unit"
    if (
        unit.isalpha()
        and unit.islower()
        and len(unit) > 4
        and not unit.endswith(("ss", "es", "us"))
    ):
        unit = unit.removesuffix("s")  # each extra hour, franc or year
    return f"{unit} of {x.name}", 1.0
