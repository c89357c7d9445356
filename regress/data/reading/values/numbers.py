"""A column of numbers: its decimal mark, its unit, and codes such as −999 for "no measurement"."""

import re
from functools import cached_property
from weakref import WeakKeyDictionary

import numpy as np

from regress.data.reading.cells import CellType, by_shape
from regress.data.reading.cells.numerals import DecimalMark, numeral, split_uncertainty
from regress.data.reading.cells.units import MULTIPLIERS, is_unit, unit_of
from regress.data.reading.problems import Ambiguity, ReadError
from regress.data.reading.raw import RawTable
from regress.data.reading.source import STORED
from regress.data.reading.values import ColumnReader
from regress.data.typed import exact_text, quoted
from regress.stats.arrays import Floats

_OPEN = {DecimalMark.OPEN_POINT: DecimalMark.POINT, DecimalMark.OPEN_COMMA: DecimalMark.COMMA}
_PROVEN = WeakKeyDictionary[RawTable, set[DecimalMark]]()  # by any of a table's columns
_MOST_UNITS = 250
_CODE = r"-?([7-9])(?:\.?\1){2,}|-9(?:\.?9)?|-999\.25|-32768|-?(?:1|9\.9\d*)e3\d"


class NumberReader(ColumnReader):
    def _begin(self, size: int) -> None:
        # What each cell shows of the decimal mark, and its place among the endings.
        self._marks, self._ending = np.zeros((2, size), dtype=np.uint8)
        self._endings = {"": 0}

    def add(self, start: int, cells: list[str]) -> None:
        groups = list(by_shape(cells))
        if any(split_uncertainty(shape)[1] for shape, _, _ in groups):
            cells, sigmas = map(list, zip(*map(split_uncertainty, cells), strict=True))
            groups = list(by_shape(cells))
            self.sigmas = self.sigmas or NumberReader(self.raw, self.column, self.options, self.end)
            self.sigmas.add(start, sigmas)
        for shape, places, members in groups:
            form, rows = numeral(shape), places + start
            unit = form.unit(members[0]) if form else ""
            if form is None or self._endings.get(unit, len(self._endings)) == _MOST_UNITS:
                continue
            self.numbers[rows] = numbers = form.values(members)
            is_stored = self.raw.grid.sheet and STORED.fullmatch(shape)
            self._marks[rows] = mark = DecimalMark.NONE if is_stored else form.mark
            self._ending[rows] = self._endings.setdefault(unit, len(self._endings))
            if mark in _OPEN:  # nobody writes 125 as 0,125
                self._marks[rows[np.abs(numbers) < 1]] = _OPEN[mark]

    @cached_property
    def _sample(self) -> "NumberReader":
        return self.of_sample(self.column)

    @property
    def _proven(self) -> set[DecimalMark]:
        return {mark for mark in _OPEN.values() if mark.value in self._marks}

    @cached_property
    def plain_mark(self) -> DecimalMark | None:
        """The decimal mark, if the sample leaves no doubt of it."""
        if self.raw.grid.sheet:
            return DecimalMark.POINT  # only stored numbers are plain
        proven = self._sample._proven
        return self._decimal_mark(DecimalMark.OPEN_POINT, proven) if len(proven) < 2 else None

    def _settle(self) -> None:
        for open_mark, as_decimal in _OPEN.items():
            if not len(rows := np.flatnonzero(self._marks == open_mark.value)):
                continue
            mark = self._decimal_mark(open_mark, self._proven | self._sample._proven)
            if mark is None:
                sizes = dict.fromkeys(_OPEN.values(), round(self.numbers[rows[0]] * 1000))
                sizes[as_decimal] = self.numbers[rows[0]]
                ways = {m.name.lower(): f"it means {exact_text(n)}" for m, n in sizes.items()}
                raise Ambiguity(f"{self.cite(rows[0])} can be read in two ways.", "decimal", **ways)
            if mark is not as_decimal:
                self.numbers[rows] = np.rint(self.numbers[rows] * 1000)
        if len(self._endings) > 1:
            self._settle_unit()

    def _decimal_mark(self, open_mark: DecimalMark, proven: set[DecimalMark]) -> DecimalMark | None:
        """By the user's word, or else this column's other cells, or else the other columns."""
        raw, grid, sample = self.raw, self.raw.grid, self._sample
        if self.options.decimal is not None:
            return DecimalMark[self.options.decimal.upper()]
        if not proven and raw not in _PROVEN:
            samples = (self.of_sample(c) for c in raw.columns if c.type is CellType.NUMBER)
            _PROVEN[raw] = {mark for other in samples for mark in other._proven}
        if proven := proven or _PROVEN[raw]:
            return min(proven) if len(proven) == 1 else None
        # 1.234 is usually just that; but not beside semicolons or euros, or 950 and 1.200. Nor as
        # a workbook's text, which is how a number in another country's style ends up.
        has_hundreds = (sample.numbers[sample._marks == DecimalMark.NONE] >= 100).any()
        may_group = "€" in sample._endings or (has_hundreds and open_mark in sample._marks)
        may_group = grid.sheet or grid.separator == ";" or (may_group and grid.separator != ",")
        return None if may_group or open_mark is DecimalMark.OPEN_COMMA else DecimalMark.POINT

    def _settle_unit(self) -> None:
        """Among bare numbers, an ending that is no unit is a flag or else a slip."""
        names, known = list(self._endings), ~np.isnan(self.numbers)
        bare = np.count_nonzero(known & (self._ending == 0))
        odd = {name for name in names[1:] if not (is_unit(name) or _multiplies(name))}
        flags = {name for name in names if re.fullmatch("(?![lIoO]$)(?:[a-z]{1,2}|[A-Z])", name)}
        flags, first_rows = flags - MULTIPLIERS if bare and flags & odd else set(), {}
        for index, name in enumerate(names):
            rows = np.flatnonzero(known & (self._ending == index))
            if name in flags and len(rows):
                note = f"A letter after a number, as in {self.cite(rows[0])}, is passed over."
                self.note = self.note or note
            elif name and (all(rows[:1] >= self.end) or (name in odd and len(rows) < bare)):
                self.numbers[rows] = np.nan
            elif len(rows):
                first_rows[name] = rows[0]
        self.unit = _one_unit(self, first_rows)


def _multiplies(ending: str) -> bool:
    return ending.lstrip("$€£") in MULTIPLIERS


def unit_beside(values: Floats, units: ColumnReader) -> str:
    """From a column that gives each value's unit."""
    rows = np.flatnonzero(~np.isnan(units.values + values)[: units.end if units.levels else 0])
    codes, firsts = np.unique(units.values[rows], return_index=True)
    first_rows = {units.levels[int(c)]: rows[at] for c, at in zip(codes, firsts, strict=True)}
    return _one_unit(units, {unit: row for unit, row in first_rows.items() if is_unit(unit)})


def _one_unit(reader: ColumnReader, first_rows: dict[str, int]) -> str:
    """`first_rows` has where each unit first comes, and under "" the first bare number."""
    units = sorted(filter(None, first_rows), key=first_rows.__getitem__)
    places = {unit: reader.cite(first_rows[unit]) for unit in units}
    if "" in first_rows and (stated := unit_of(reader.column.label)):
        places = {stated: f"{quoted(stated)} in the header"} | places
    elif "" in first_rows and any(map(_multiplies, units)):
        places = {"": reader.cite(first_rows[""])} | places
    stems = {_stem(unit): place for unit, place in places.items()}
    if len(stems) > 1:
        both = "{}, but {}".format(*stems.values())
        name = quoted(reader.column.name)
        raise ReadError(f"{name} mixes units: {both}. Write them all in one unit.")
    return units[0] if units else ""


def _stem(unit: str) -> str:
    unit = unit.rstrip(".")
    return unit.lower().removesuffix("s") if len(unit) > 3 and unit.isalpha() else unit


def missing_codes(numbers: Floats) -> list[float]:
    """One digit over and over, so far outside the rest that it cannot be a measurement."""
    known = numbers[~gaps] if (gaps := np.isnan(numbers)).any() else numbers
    ends = (known.min(), known.max()) if len(known) else ()
    if not any(re.fullmatch(_CODE, exact_text(end)) for end in ends):
        return []  # a code that is far outside is also at one end
    values = np.unique(known).tolist()
    found = sorted({v for v in values[:2] + values[-2:] if re.fullmatch(_CODE, exact_text(v))})
    rest = np.sort(known[~np.isin(known, found)])
    return [code for code in found if _is_far(code, rest, int((known == code).sum()))]


def _is_far(code: float, others: Floats, repeats: int) -> bool:
    if len(others) < (2 if code <= -999 else 3 if code > 0 else 4):
        return False
    low, high = others[0], others[-1]
    is_usual = (999 if code > 0 else 99) <= abs(code) < 1e30 and str(abs(code))[0] in "39"
    if code > 0:  # 999 is a likely enough price or pressure
        return bool(code > 10 * max(abs(low), abs(high), high - low)) and (is_usual or repeats > 1)
    if is_usual and low >= 0:  # among values that are never negative, less distance is enough
        middle_half = others[3 * len(others) // 4] - others[len(others) // 4]
        return bool(low - code > 1.5 * middle_half) or (repeats >= 3 and code <= -999)
    ranges = 3 if (is_usual or repeats > 1) and code != -9 else 10
    is_likely = is_usual or repeats > 1 or -10 < code <= -9.9
    return bool(is_likely and low - code > ranges * (high - low) and code < 3 * low)
