"""In "Jan 30 1.5", spaces stand both within the date and after it. Which words are the date?"""

import re
from itertools import pairwise

from regress.data.months import MONTH_WORD, month_number
from regress.data.reading.cells.datetimes import WEEKDAY
from regress.data.reading.cells.rows import count_values
from regress.data.reading.text.splitters import CLOCK

_PARTS = {
    "D": r"(?P<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th|\.)?",
    "M": rf"(?P<month>{MONTH_WORD})",
    "Y": r"(?P<year>(?:1[7-9]|2[01])\d\d)",
    "y": r"(?P<year>\d\d)",
    "T": CLOCK,
}
_FORMS = ("MDTY", "DMY", "MDY", "YMD", "MY", "YM", "DMy", "MDy", "MD", "DM")
_DATE_NAME = r"(?i)\b(?:dat[eu]|fecha|time|when)"


def date_pattern(top: list[str], lines: list[str], *, needs_year: bool) -> str:
    """What matches the date in most of `lines`; empty if nothing does. `top` has any header."""
    if not re.search(rf"\b{MONTH_WORD},? ++(?:de )?\d", "\n".join(lines)):
        return ""
    names = [line for line in top if len(line.split()) > 1 and not re.search(r"(?<!\S)\d", line)]
    ranks = {}
    for form in (form for form in _FORMS if "Y" in form or not needs_year):
        parts = ",? {1,2}(?:de |of )?".join(_PARTS[part] for part in form)
        pattern = rf"(?<!\S)(?i:{WEEKDAY}){parts}(?:,? {CLOCK})?(?!\S)"
        found = filter(None, map(re.compile(pattern).search, lines))
        dates = [d for d in found if count_values(d.string.replace(d[0], " ").split())]
        dates = [date for date in dates if month_number(date["month"])]
        if 2 * len(dates) > len(lines) and (rank := _rank(form, dates, "".join(names[-1:]))):
            ranks[re.sub(r"\?P<\w+>", "?:", pattern)] = rank
    return max(ranks, key=ranks.__getitem__, default="")


def _rank(form: str, dates: list[re.Match[str]], names: str) -> tuple[int, ...]:
    """Empty where a row number or a measurement only happens to stand beside a month."""
    years = [int(date.groupdict().get("year", 0)) for date in dates]
    months = [12 * year + month_number(d["month"]) for year, d in zip(years, dates, strict=True)]
    days = [31 * m + int(d.groupdict().get("day", 0)) for m, d in zip(months, dates, strict=True)]
    counts_rows = [date.string.split()[0] for date in dates[:3]] in (["1", "2", "3"], ["1", "2"])
    is_row_number = form[0] == "D" and counts_rows and months[0] % 12 != months[1] % 12
    if is_row_number or ("y" in form and 2 * len(set(years)) > len(dates) + 1):
        return ()
    words, named = len(dates[0].string.split()), len(names.split())
    if not (0 < named < words - counts_rows or re.search(_DATE_NAME, names) or "T" in form):
        # Months that follow one another while the years jump are beside amounts, such as 2100.
        jumps = [later - month for month, later in pairwise(months) if later - month != 1]
        are_amounts = all(j % 12 == 1 for j in jumps) and len(jumps) > max(1, (len(dates) - 1) // 2)
        has_day = "day" in names.lower().split()
        is_sure = "D" in form and (has_day or not 0 <= words - named <= counts_rows)
        order = days if "D" in form else years
        runs_on = "Y" in form and form != "YMD" and sorted(order) in (order, order[::-1])
        if ("Y" in form and are_amounts) or not (is_sure or runs_on):
            return ()
    # Without a full year, the better reading runs one way, and has the date before the value.
    ways = {(later - day) % 372 < 186 for day, later in pairwise(days) if later != day}
    is_first = bool(dates[0].string[dates[0].end() :].strip())
    return (2,) if "Y" in form else ("y" in form, len(ways) <= 1, is_first)
