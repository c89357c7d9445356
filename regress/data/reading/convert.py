"""From a table's cells to its values, for the columns that are wanted."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from regress.data.dataset import Dataset
from regress.data.reading.account import Account
from regress.data.reading.cells import CellType
from regress.data.reading.cells.rows import cell_at
from regress.data.reading.cells.units import with_unit
from regress.data.reading.columns import RawColumn, choose, find, is_own_export
from regress.data.reading.layout.totals import find_totals
from regress.data.reading.problems import Ambiguity, ReadError
from regress.data.reading.raw import RawTable
from regress.data.reading.source import NO_SIGMA, ColumnName, Options, check_rows
from regress.data.reading.values import ColumnReader, TextReader
from regress.data.reading.values.dates import DateReader, TimeReader, add_clock, take_as_dates
from regress.data.reading.values.numbers import NumberReader, missing_codes, unit_beside
from regress.data.reading.values.scan import scan
from regress.data.reading.values.uncertainties import IN_HEADER, uncertainties
from regress.data.table import MAX_CELLS, MAX_ROWS, Column, Table
from regress.data.typed import exact_text, quoted
from regress.stats.arrays import Bools, Floats
from regress.steps import Steps, part

_READERS = {CellType.DATE: DateReader, CellType.TIME: TimeReader, CellType.TEXT: TextReader}
_CUT_NUMBERS = {
    ",": " A number with a comma in it needs quotes around it.",
    " ": " A number with a space in it needs a tab or two spaces before it.",
}


class Code(NamedTuple):
    """A number that stands for a missing value."""

    column: str
    value: float
    times: int


@dataclass(frozen=True, kw_only=True)
class Reading(Dataset):
    place: str  # what the numbers of its lines count: "line", "row" and so on
    account: Account
    codes: tuple[Code, ...]  # found whether or not the options keep them
    notes: tuple[str, ...]

    @property
    def points(self) -> int:
        return len(self.table) - len(self.account.skipped)


def convert(
    raw: RawTable, options: Options, also: Iterable[ColumnName] = (), *, everything: bool = False
) -> Steps[Reading]:
    """x, y and `also`, in which a doubt or a fault is raised.

    With `everything`, the other columns too. One of those that has a doubt or a fault stays text.
    """
    if raw.doubt:
        raise raw.doubt
    job = _Conversion(raw, options, [find(raw.columns, name, "") for name in also], everything)
    too_long = yield from part(scan(raw, job.readers.values()), 0, 0.8)
    yield from part(job.find_rows(too_long), 0.8, 0.9)
    return (yield from part(job.reading(), 0.9, 1))


class _Conversion:
    def __init__(
        self, raw: RawTable, options: Options, also: list[RawColumn], everything: bool
    ) -> None:
        self.raw, self.options, self.account = raw, options, Account(raw, options)
        self.x, self.y, sigma, sigma_x = chosen = choose(raw.columns, options)
        self.is_ours = is_own_export(raw.columns)  # then every number means just what it says
        self.named = {self.x, self.y, *also}
        self.codes, self.notes = list[Code](), list(raw.grid.notes)
        pairs = (self.y, sigma, options.sigma), (self.x, sigma_x, options.sigma_x)
        self.asked = {owner: column for owner, column, name in pairs if column and name is not None}
        derived = ("predicted", "residual", "excluded") * self.is_ours
        rest = (c for c in raw.columns if everything and c.is_used)
        wanted = self.named | {c for c in rest if not c.name.startswith(derived)}
        taken = {None, *self.named, *self.asked.values()}
        self.beside = {c: c.sigma for c in wanted if c.sigma not in taken and self._is_open(c)}
        attached = {*(self.beside | self.asked).values(), *(c.clock for c in wanted)} - self.named
        self.wanted = [c for c in raw.columns if c in wanted and c not in attached]
        if len(self.wanted) > (most := MAX_CELLS // min(len(raw.lines), MAX_ROWS)):
            limit = f"The table has more than the limit of {MAX_CELLS:,} cells."
            raise ReadError(f"{limit} Keep up to {most:,} of its columns.", "columns")
        needed = {*wanted, *attached, *(c.units for c in wanted), *raw.columns[-1:] * self.is_ours}
        kinds = {c: _READERS.get(c.type, NumberReader) for c in filter(None, needed)}
        kinds |= {c: NumberReader for c in chosen if c and kinds.get(c) is TextReader}
        self.readers = {c: kind(raw, c, options, len(raw.lines)) for c, kind in kinds.items()}

    def _is_open(self, column: RawColumn) -> bool:
        """Whether the reader may find its uncertainties: none were chosen, and none declined."""
        declined = (self.options.sigma, self.options.sigma_x if column is self.x else None)
        return column not in self.asked and NO_SIGMA not in declined

    def _settle(self, column: RawColumn) -> Floats:
        reader = self.readers[column]
        if np.isnan(reader.values).all() and (column in (self.x, self.y) or column.texts):
            raise ReadError(f"The column {quoted(column.name)} holds no numbers.")
        if column.clock and column.clock not in self.named:
            add_clock(reader, self.readers[column.clock])
        if column.units:
            reader.unit = unit_beside(reader.values, self.readers[column.units]) or reader.unit
        if column.type is CellType.NUMBER and not (reader.unit or self.is_ours):
            take_as_dates(reader)
        return reader.values

    def _strike_codes(self, column: RawColumn) -> dict[str, Bools]:
        """Gives the rows that lost their value, by reason."""
        reader, struck = self.readers[column], {}
        may_have_any = reader.type == "number" and not self.is_ours
        for code in missing_codes(reader.values) if may_have_any else ():
            rows = reader.values == code
            self.codes.append(Code(column.name, code, int(rows.sum())))
            if not self.options.keep_codes:
                reader.values[rows] = np.nan
                struck[f"{quoted(column.name)} is the code {exact_text(code)}"] = rows
        return struck

    def find_rows(self, too_long: list[int]) -> Steps[None]:
        """x and y tell which rows are points, and which are totals and notes."""
        x, account = self._settle(self.x), self.account
        end = len(x) - int(np.argmin(np.isnan(x)[::-1]))
        for reader in self.readers.values():
            reader.end = end
        y = x if self.y is self.x else self._settle(self.y)
        yield 0
        totals = [] if self.is_ours else find_totals(self.raw, x, y, self.options)
        x[totals], y[totals], account.totals = np.nan, np.nan, set(totals)
        yield 0
        account.faults = self._strike_codes(self.x) | self._strike_codes(self.y)
        self.is_point = ~(np.isnan(x) | np.isnan(y))
        self.shifted = account.faults["it has too many cells"] = self._shifted(too_long)
        x[self.shifted] = y[self.shifted] = np.nan
        self.is_point &= ~self.shifted
        if not self.is_point.any():
            names = f"{quoted(self.x.name)} and {quoted(self.y.name)}"
            raise ReadError(f"No row has numbers in {names} together.")
        self.sigmas = {c: self._sigmas(c, self.readers[sigma]) for c, sigma in self.asked.items()}
        given = [(self.asked[owner], sigmas) for owner, sigmas in self.sigmas.items()]
        yield from account.settle([(self.x, x), (self.y, y), *given])
        check_rows(int(np.count_nonzero(account.in_table)))

    def _shifted(self, too_long: list[int]) -> Bools:
        """A stray separator shifts a row's cells, so that x or y may be the wrong number."""
        raw, options, shifted = self.raw, self.options, np.zeros_like(self.is_point)
        rows = [i for i in too_long if self.is_point[i] and raw.lines[i] not in options.keep]
        if rows and options.long_rows is None:
            place, cell = raw.where(rows[0]).capitalize(), cell_at(raw.row(rows[0]), raw.width)
            problem = f"{place} goes on past the table's {raw.width} columns, with {quoted(cell)}."
            ways = {"skip": "leave such rows out", "keep": f"use their first {raw.width} cells"}
            raise Ambiguity(problem + _CUT_NUMBERS.get(raw.grid.separator, ""), "long_rows", **ways)
        shifted[rows] = options.long_rows == "skip"
        return shifted

    def _sigmas(self, owner: RawColumn, source: ColumnReader | None) -> Floats:
        reader = self.readers[owner]
        return uncertainties(reader, source, self.is_point & ~np.isnan(reader.values))

    def _found_sigmas(self, reader: ColumnReader, source: ColumnReader | None) -> str:
        """Those that nobody asked for never stop a reading, or cost it a point. Gives a note."""
        column, name = reader.column, quoted(reader.column.name)
        try:
            sigmas = self._sigmas(column, source)
            for row in np.flatnonzero(np.isnan(sigmas) & self.is_point & ~np.isnan(reader.values)):
                raise ReadError(f"That of {self.raw.where(int(row))} is 0 or missing.")
        except ReadError as problem:
            return f"The uncertainties of {name} are not used. {problem}"
        self.sigmas[column], beside = sigmas, not self.is_ours and self.beside.get(column)
        return f"The uncertainties of {name} come from {quoted(beside.name)}." if beside else ""

    def reading(self) -> Steps[Reading]:
        raw, account, doubtful = self.raw, self.account, {}
        for column in self.wanted:
            yield 0
            try:
                if column not in (self.x, self.y):
                    self._settle(column)[~account.in_table | self.shifted] = np.nan
                    self._strike_codes(column)
                self.readers[column].check_sizes(self.readers[column].values, account.in_table)
            except ReadError:
                if column in self.named:
                    raise
                doubtful[column] = TextReader(raw, column, self.options, len(raw.lines))
        if doubtful:
            yield from scan(raw, doubtful.values())
        rows = slice(None) if account.in_table.all() else account.in_table
        columns = tuple(self._column(doubtful.get(c, self.readers[c]), rows) for c in self.wanted)
        flags = self.readers[raw.columns[-1]].numbers == 1 if self.is_ours else ~account.in_table
        data = Table(columns, flags[rows], raw.lines[rows]), self.x.name, self.y.name
        codes, notes = tuple(self.codes), tuple(self.notes)
        return Reading(*data, place=raw.grid.place, account=account, codes=codes, notes=notes)

    def _column(self, reader: ColumnReader, rows: slice | Bools) -> Column:
        numbers, column, levels = reader.values[rows], reader.column, reader.levels
        beside = self.asked.get(column) or self.beside.get(column)
        source = self.readers[beside] if beside else reader.sigmas
        has_sigmas = reader.type == "number" and (source or re.search(IN_HEADER, column.label))
        note = self._found_sigmas(reader, source) if has_sigmas and self._is_open(column) else ""
        self.notes += filter(None, (reader.note, note) if column in self.named else ())
        numbers += 0.0  # −0 + 0 is 0
        if levels:  # without those of totals and notes
            known = ~np.isnan(numbers)
            used, numbers[known] = np.unique(numbers[known], return_inverse=True)
            levels = tuple(levels[int(level)] for level in used)
        axis = {self.x: "x", self.y: "y"}.get(column, column.name)
        unit = "days since 1970" if reader.type == "date" and column is self.y else reader.unit
        label = with_unit(column.label or (axis if unit else ""), unit)
        sigmas = self.sigmas[column][rows] if column in self.sigmas else None
        is_resolution = sigmas is not None and source is None
        return Column(column.name, label, numbers, reader.type, levels, sigmas, is_resolution)
