"""A column's cells as values. What one cell leaves open, the whole column settles."""

import unicodedata
from functools import cached_property
from typing import Self

import numpy as np

from regress.data.reading.cells.rows import cell_at
from regress.data.reading.columns import RawColumn
from regress.data.reading.problems import ReadError
from regress.data.reading.raw import RawTable
from regress.data.reading.source import Options
from regress.data.table import ColumnType
from regress.data.typed import quoted
from regress.stats.arrays import Bools, Floats
from regress.stats.numerics.inputs import LARGEST, SMALLEST, outside_the_sizes

_GAPS = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "-", "?")  # among texts
_BLOCK = 2**16  # rows at a time, since a page's new memory costs more than the arithmetic
_MOST_CATEGORIES = 200  # a column with more different texts holds names or remarks


class ColumnReader:
    """Takes a column a chunk at a time. Its unit, levels and note are known once `values` is."""

    type: ColumnType = "number"
    levels: tuple[str, ...] = ()
    unit = note = ""  # a note tells of anything that the user might not expect
    sigmas: "ColumnReader | None" = None  # of the uncertainties in its own cells

    def __init__(self, raw: RawTable, column: RawColumn, options: Options, size: int) -> None:
        self.raw, self.column, self.options = raw, column, options
        self.numbers = np.full(size, np.nan)
        self.end = size  # rows from here on have no x, and so are only a footer
        self._begin(size)

    def of_sample(self, column: RawColumn) -> Self:
        reader = type(self)(self.raw, column, self.options, len(column.sample))
        reader.add(0, list(column.sample))
        return reader

    def _begin(self, size: int) -> None: ...
    def add(self, start: int, cells: list[str]) -> None: ...
    def _settle(self) -> None: ...

    @cached_property
    def values(self) -> Floats:
        """One for each row of the table's body, NaN where it has none."""
        self._settle()
        return self.numbers

    def check_sizes(self, numbers: Floats, rows: Bools) -> None:
        for start in range(0, len(numbers), _BLOCK):
            sizes = np.abs(numbers[block := slice(start, start + _BLOCK)])
            if not SMALLEST <= sizes.min() <= sizes.max() <= LARGEST:  # if only for a 0 or a gap
                is_outside = (sizes > LARGEST) | ((sizes < SMALLEST) & (sizes > 0))
                for row in np.flatnonzero(is_outside & rows[block]):
                    raise ReadError(outside_the_sizes(self.cite(start + int(row))))

    def cite(self, row: int) -> str:
        cell = cell_at(self.raw.row(row), self.column.index).removeprefix("'")
        return f"{quoted(cell)} in {self.raw.where(row)}"


class TextReader(ColumnReader):
    type = "text"

    def _begin(self, size: int) -> None:
        self._codes: dict[str, int] = {}

    def add(self, start: int, cells: list[str]) -> None:
        codes = [self._codes.setdefault(cell.strip(), len(self._codes)) for cell in cells]
        self.numbers[start : start + len(cells)] = codes

    def _settle(self) -> None:
        """Texts that look the same are one level. Case may matter, as in the genes Aa and aa."""
        self.numbers[np.isin(self.numbers, [self._codes.get(sign, -1) for sign in _GAPS])] = np.nan
        self.levels, first, alike = tuple(self._codes), dict[str, int](), dict[str, str]()
        for code, text in enumerate(self.levels if len(self.levels) <= _MOST_CATEGORIES else ()):
            look = " ".join(unicodedata.normalize("NFKC", text).split())
            if first.setdefault(look, code) != code:
                self.numbers[self.numbers == code] = first[look]
            elif (other := alike.setdefault(look.casefold().rstrip("."), text)) != text and other:
                names = quoted(self.column.name), quoted(other), quoted(text)
                self.note = "In {}, {} and {} count as different values.".format(*names)
