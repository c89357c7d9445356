"""A column of dates, as days since 1970-01-01; or of times without dates, such as 14:30."""

import re
from datetime import date
from weakref import WeakKeyDictionary

import numpy as np

from regress.data.reading.cells import CellType, by_shape
from regress.data.reading.cells.datetimes import date_format
from regress.data.reading.problems import Ambiguity, ReadError
from regress.data.reading.raw import RawTable
from regress.data.reading.source import DATE_ORDERS, NO_YEAR
from regress.data.reading.values import ColumnReader
from regress.data.typed import moment_of, quoted
from regress.stats.arrays import Floats

_ORDERS = WeakKeyDictionary[RawTable, list[list[str]]]()  # that each column of dates allows
_SPREADSHEET_1970 = 25_569
_CENTURY, _YEAR_2030 = 36_525, 21_915  # in days; a century with the year 2000 in it
_DATE_HEADER = r"(?i)(?!.*(julian|jd))([\w ]+[ _])?(date|datum|fecha)[ _/]?(time)?|timestamp|when"
_IN_MINUTES = r"(?i)m:ss|\bmin|pace|\blap|split"
_DATE_WORD = r"(?i)dat[eu]|fecha|time|month|period|yyyy"


def days_from(year: Floats, month: Floats, day: Floats) -> Floats:
    """NaN where the calendar has no such day."""
    months = ((year - 1970) * 12 + month - 1).astype(np.int64).astype("datetime64[M]")
    first, following = np.array([months, months + 1]).astype("datetime64[D]").astype(np.float64)
    valid = (year >= 1) & (month >= 1) & (month <= 12) & (day >= 1) & (first + day <= following)
    return np.where(valid, first + day - 1, np.nan)


def _full_year(year: Floats) -> Floats:
    return year + np.where(year < 69, 2000, 1900)  # as POSIX has it


def _in_one_run(days: Floats) -> Floats:
    """Years written as 66, 68 and 70 are 1966 to 1970, and not 2066, 2068 and 1970."""
    known = np.sort(days[~np.isnan(days)])
    if len(known) < 2:
        return days
    after = int(np.argmax(np.diff(known))) + 1
    gap, gap_if_turned = known[after] - known[after - 1], known[0] + _CENTURY - known[-1]
    is_turned = known[after] >= _YEAR_2030 and gap > gap_if_turned
    return np.where(days >= known[after], days - _CENTURY, days) if is_turned else days


class DateReader(ColumnReader):
    type = "date"
    _has_centuries = False

    def _begin(self, size: int) -> None:
        self._by_order = np.full((len(DATE_ORDERS), size), np.nan)
        self._customary: set[str] = set()  # the orders that are usually written so
        self._yearless: list[Floats] = []  # rows, months, days and times of dates without a year

    def add(self, start: int, cells: list[str]) -> None:
        for shape, places, members in by_shape(cells):
            if (form := date_format(shape)) is None or not form.is_date:
                continue
            fields, rows, ones = form.fields(members), places + start, np.ones(len(places))
            month, day = fields.get("month", ones * (form.month or 1)), fields.get("day", ones)
            time = form.seconds(fields) / 86_400
            if (written := fields.get("year")) is None:
                self._yearless.append(np.array([rows, month, day, time]))
                continue
            if "quarter" in fields:
                month = 3 * fields["quarter"] - 2
            elif "next_year" in fields:  # a season or a school year counts from its first
                month = 1.0 * (fields["next_year"] == written + 1)
            elif "day" not in fields and len(rows) > 1 and (month == (written + 1) % 100).all():
                month = ones  # and so do 2001-02, 2002-03 and so on
            is_short = form.length("year") == 2
            self._has_centuries |= not is_short
            year = _full_year(written) if is_short else written
            self._by_order[:, rows] = days_from(year, month, day) + time
            if form.open_mark:
                self._by_order[1, rows] = days_from(year, day, month) + time
                backwards = days_from(_full_year(day), month, written) + time
                self._by_order[2, rows] = backwards if is_short else np.nan
                usual = {".": 1, "/": 2, "-": 2 + is_short}[form.open_mark]
                self._customary.update(DATE_ORDERS[:usual])

    def _settle(self) -> None:
        if self._yearless and np.isnan(self._by_order).all():
            fields = np.concatenate(self._yearless, axis=1)
            rows, months, days, times = fields[:, np.argsort(fields[0])]
            years = self._first_year(int(rows[0])) + _years_on(months)
            self.numbers[rows.astype(np.intp)] = days_from(years, months, days) + times
        else:
            days = self._by_order[DATE_ORDERS.index(self.options.date_order or self._order())]
            self.numbers[:] = days if self._has_centuries else _in_one_run(days)

    def _first_year(self, row: int) -> int:
        year, now = self.options.year, date.today().year
        if year is None:
            ways = {str(year): f"it is in {year}" for year in (now, now - 1)}
            if self.raw.grid.separator == " ":
                ways[NO_YEAR] = "it is a month and a number"
            raise Ambiguity(f"The date {self.cite(row)} has no year.", "year", **ways)
        if not re.fullmatch(r"[1-9][0-9]{3}", year):
            raise ReadError(f"The date {self.cite(row)} needs a year such as 2024.", "year")
        return int(year)

    def _best_orders(self) -> list[str]:
        """Those in which the most cells are real dates."""
        valid = np.count_nonzero(~np.isnan(self._by_order), axis=1)
        return [DATE_ORDERS[at] for at in np.flatnonzero(valid == valid.max())]

    def _order(self) -> str:
        orders = self._best_orders()
        orders = [order for order in orders if order in self._customary] or orders[:1]
        if len(orders) > 1 and self.raw not in _ORDERS:
            samples = (self.of_sample(c) for c in self.raw.columns if c.type is CellType.DATE)
            _ORDERS[self.raw] = [sample._best_orders() for sample in samples]
        for theirs in _ORDERS.get(self.raw, ()):
            orders = [order for order in orders if order in theirs] or orders
        readings = self._by_order[[DATE_ORDERS.index(order) for order in orders]]
        for row in np.flatnonzero(readings.max(axis=0) > readings.min(axis=0))[:1]:
            dates = zip(orders, map(moment_of, readings[:, row]), strict=True)
            ways = {order: f"it means {when.day} {when:%B %Y}" for order, when in dates}
            problem = f"The date {self.cite(row)} can be read in more than one way."
            raise Ambiguity(problem, "date_order", **ways)
        return orders[0]


def _years_on(months: Floats) -> Floats:
    """A list that runs from December into January, or back, has crossed into another year."""
    steps = np.diff(months, prepend=months[:1])
    way = next((way for way in (1, -1) if (way * steps % 12 <= 6).all()), 0)
    return way * np.cumsum(way * steps < 0, dtype=np.float64)


def take_as_dates(reader: ColumnReader) -> None:
    """Dates that are written as plain numbers: a spreadsheet's 45349, or 20240227."""
    numbers, name, sample = reader.values, reader.column.title, reader.column.sample
    digits = len(sample[0])
    # 202402 and 2024022714 are too like other numbers to go by their digits alone.
    is_compact = digits in (8, 12, 14) or (digits in (6, 10) and re.search(_DATE_WORD, name))
    if re.fullmatch(_DATE_HEADER, name) and not (np.abs(numbers - 45_000) >= 35_000).any():
        reader.type, numbers[:] = "date", numbers - _SPREADSHEET_1970
        reader.note = f"{quoted(name)} is read as a spreadsheet's dates: days counted from 1900."
    elif is_compact and all(len(cell) == digits and cell.isdecimal() for cell in sample):
        known = ~np.isnan(numbers)
        stamps = np.clip(numbers[known], 0, 1e14) * 10.0 ** (14 - digits) + 1e6 * (digits == 6)
        month, day, hour, minute, second = (stamps // 10**place % 100 for place in (8, 6, 4, 2, 0))
        days = days_from(year := np.minimum(stamps // 1e10, 9999), month, day)
        valid = (year >= 1700) & (year < 2200) & (hour <= 24) & (minute < 60) & (second < 60)
        if (valid & (numbers[known] % 1 == 0) & ~np.isnan(days)).all():
            numbers[known] = days + (hour * 3600 + minute * 60 + second) / 86_400
            reader.type = "date"


class TimeReader(ColumnReader):
    """A time counts in the unit of its first field: 12:30 is 12.5, of hours or of minutes."""

    _has_fractions = _has_halves = False

    def _begin(self, size: int) -> None:
        self._in_hours = np.zeros(size, dtype=bool)  # having seconds too, or am or pm

    def add(self, start: int, cells: list[str]) -> None:
        for shape, rows, members in by_shape(cells):
            if (form := date_format(shape)) is not None and not form.is_date:
                self.numbers[rows + start] = form.seconds(form.fields(members)) / 3600
                self._in_hours[rows + start] = is_hours = bool(form.half or form.length("second"))
                self._has_halves |= bool(form.half)
                self._has_fractions |= not is_hours and form.length("fraction") > 0

    def _settle(self) -> None:
        counts, label, known = self.numbers, self.column.label, ~np.isnan(self.numbers)
        short, long = counts[known & ~self._in_hours], counts[known & self._in_hours]
        is_pace = self._has_fractions or (short >= 25).any() or re.search(_IN_MINUTES, label)
        if not len(long) and is_pace and not re.search(r"(?i)h:mm|\(h\)|hour", label):
            self.unit, counted = "min", "minutes: 1:30 is 1.5"
        elif not len(short) and (np.abs(long) < 1).all():  # a stopwatch
            counts[:] = np.round(counts * 3600, 9)
            self.unit, counted = "s", "seconds: 0:01:30 is 90"
        else:
            # 59:30 beside 1:02:10 is in minutes, but 10:30 beside 10:30:15 is in hours.
            if len(short) and len(long) and short.mean() > 8 * long.mean():
                counts[~self._in_hours] /= 60
            counts[known] = _counted_on(counts[known], self._has_halves)
            self.unit, counted = "h", "hours: 1:30 is 1.5"
        self.note = f"Times in {quoted(self.column.name)} count in {counted}."


def _counted_on(hours: Floats, has_halves: bool) -> Floats:
    """A log that runs 23:50, 00:00 has gone on into the next day, and 12:30, 1:00 past noon."""
    steps = np.diff(hours, prepend=hours[:1])
    if len(hours) < 3 or not (is_back := steps < 0).any() or hours.max() > 24:
        return hours
    if (steps[is_back] < -18).all():
        return hours + 24 * np.cumsum(is_back)
    is_noon = is_back.sum() == 1 and 1 <= hours.min() <= hours.max() < 13 and hours[-1] < hours[0]
    is_even = steps.min() + 12 <= 2 * steps.max()
    return hours + 12 * np.cumsum(is_back) if is_noon and is_even and not has_halves else hours


def add_clock(dates: ColumnReader, clock: ColumnReader) -> None:
    dates.values[:] += np.nan_to_num(clock.values) / (3600 if clock.unit == "s" else 1) % 24 / 24
    dates.note = f"The time of day comes from {quoted(clock.column.name)}."
