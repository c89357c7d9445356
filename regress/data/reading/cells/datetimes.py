"""The ways in which one date or time is written: 2024-02-27T14:30Z, 3/4/25, 27 Feb 2024, 1:02.5."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from regress.data.months import month_number
from regress.stats.arrays import Floats

_NAME = r"(?P<name>[^\W9_]{3,10})\.?"
_DAY = r"(?P<day>99?)(?:st|nd|rd|th|er|\.)?"
_DATES = (
    r"(?P<year>9999)(?P<mark>[-/.])\ ?(?P<month>99?)(?P=mark)\ ?(?P<day>99?)\.?",
    r"(?P<year>9999)[年년]\ ?(?P<month>99?)[月월](?:\ ?(?P<day>99?)[日일])?",
    r"(?P<year>9999)(?P<month>99)(?P<day>99)(?=[T\ ]99:)",
    # Which of these is the day is a matter for the whole column.
    r"(?P<day>99?)(?P<open>[-/.])\ ?(?P<month>99?)(?P=open)\ ?(?P<year>9999|99)",
    rf"{_DAY}[-/\ ]?(?:of\ |de\ )?{_NAME}[-/,\ ]{{0,2}}(?:de\ )?(?P<year>9999|99)",
    rf"{_NAME}[-/\ ]{{1,2}}{_DAY}[-/,\ ]{{1,2}}(?P<year>9999|99)",
    rf"(?P<year>9999)[-/\ ]{_NAME}(?:[-/\ ](?P<day>99?))?",
    rf"{_NAME}(?:[-/,\ ]{{1,2}}(?=9999)|-|\ ?')(?P<year>9999|99)",
    r"(?P<year>9999)[-/M](?P<month>99)",
    r"(?P<year>9999)[-/](?P<next_year>9999)",
    r"(?P<month>99?)[-/](?P<year>9999)",
    r"(?P<year>9999)[-\ ]?Q(?P<quarter>9)",
    r"Q(?P<quarter>9)[-/\ ](?P<year>9999)",
    rf"{_NAME}\ {{1,2}}{_DAY}",
    rf"{_DAY}[-\ ]{_NAME}",
)
WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*+\.?,?\ )?"
_CLOCK = (
    r"(?P<hour>9{1,6})(?::(?P<minute>99)(?::(?P<second>99))?(?:[.,](?P<fraction>9{1,9}))?"
    r"|(?=\ ?[ap]\.?m))\ ?(?P<half>[ap](?=\.?m))?(?(half)\.?m\.?)"
)
_ZONE = r"\ ?(?:Z|UTC|GMT)?(?:(?P<side>[-+])(?P<zone_hour>99)(?::?(?P<zone_minute>99))?)?"
_FORMS = (
    *(rf"{WEEKDAY}{date}(?:(?:[T_]|,?\ ++(?:at\ )?){_CLOCK}{_ZONE})?" for date in _DATES),
    rf"{WEEKDAY}{_NAME}\ {{1,2}}{_DAY}\ {_CLOCK}{_ZONE}\ (?P<year>9999)",  # as Unix prints it
    rf"(?P<side>-)?{_CLOCK}",
)


class DateFormat(NamedTuple):
    """Where the cells of one shape have each field, and what their letters say."""

    places: dict[str, tuple[int, int]]
    month: int  # where it is given by name, or else 0
    open_mark: str  # what stands between day and month, where either may come first
    half: str  # "a" or "p" on a twelve-hour clock
    minus: bool  # before a duration, or the offset of a time zone

    @property
    def is_date(self) -> bool:
        return "year" in self.places or "day" in self.places

    def length(self, field: str) -> int:
        start, stop = self.places.get(field, (0, 0))
        return stop - start

    def fields(self, cells: list[str]) -> dict[str, Floats]:
        text = "".join(cells).encode("ascii", "replace")
        characters = np.frombuffer(text, dtype=np.uint8).reshape(len(cells), -1)
        return {
            name: (characters[:, start:stop] - 48.0) @ 10.0 ** np.arange(stop - start)[::-1]
            for name, (start, stop) in self.places.items()
        }

    def seconds(self, fields: dict[str, Floats]) -> Floats:
        """The time since midnight in UTC, NaN where no clock shows it."""
        zero = np.zeros_like(next(iter(fields.values())))
        hour, minute, second, fraction, zone_hour, zone_minute = (
            fields.get(name, zero)
            for name in ("hour", "minute", "second", "fraction", "zone_hour", "zone_minute")
        )
        valid = (minute < 60) & (second <= 60) & ((hour <= 24) | (not self.is_date))
        if self.half:
            valid &= hour <= 12
            hour = hour % 12 + (12 if self.half == "p" else 0)
        fraction = fraction / 10 ** self.length("fraction") * (1 if "second" in fields else 60)
        zone = (zone_hour * 60 + zone_minute) * (-60 if self.minus else 60)
        seconds = np.where(valid, hour * 3600 + minute * 60 + second + fraction - zone, np.nan)
        return -seconds if self.minus and not self.is_date else seconds


@lru_cache(maxsize=4096)
def date_format(shape: str) -> DateFormat | None:
    for form in _FORMS:  # compiled on first use: a table of plain numbers never asks
        if (match := re.fullmatch(rf"\s*+{form}\s*+", shape, re.IGNORECASE)) is None:
            continue
        found = {name: text for name, text in match.groupdict().items() if text}
        month = month_number(found["name"]) if "name" in found else 0
        if "name" in found and not month:
            continue
        places = {name: match.span(name) for name, text in found.items() if text[0] == "9"}
        half = found.get("half", "").lower()
        return DateFormat(places, month, found.get("open", ""), half, found.get("side") == "-")
    return None
