"""What became of each line of a file, and why."""

from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from regress.data.reading.cells import GAPS, CellType, cell_type, is_text
from regress.data.reading.cells.rows import Row, cell_at, count_values, filled, gist, is_rule
from regress.data.reading.columns import RawColumn
from regress.data.reading.layout.pattern import is_unplaced
from regress.data.reading.problems import Ambiguity
from regress.data.reading.raw import RawTable
from regress.data.reading.source import Options
from regress.data.typed import quoted
from regress.stats.arrays import Bools, Floats
from regress.steps import Steps

_MOST_TABLES = 8

Role: TypeAlias = Literal["header", "row", "skipped", "left out", "blank"]


class FileLine(NamedTuple):
    number: int
    cells: Row
    role: Role  # a skipped row is in the table, but lacks x or y
    reason: str = ""


class Account:
    """Until `settle` is told of x and y, every row is a point."""

    def __init__(self, raw: RawTable, options: Options) -> None:
        self._raw, self._options, self._last_point = raw, options, len(raw.lines)
        self._keep, self._drop = set(options.keep), set(options.drop)
        self._header = [filled(row) for row in raw.header.values()]
        self._gaps: list[tuple[RawColumn, Bools]] = []
        self.totals: set[int] = set()
        self.faults: dict[str, Bools] = {}  # the rows whose numbers were struck out, by reason
        self.in_table = np.ones(len(raw.lines), dtype=bool)
        # By line: rows that lack x or y; and totals, notes and headers from the first row on.
        self.skipped, self.ignored = list[int](), list(raw.comments)

    def window(self, first: int, count: int) -> list[FileLine]:
        """Any lines of the file, with what each became."""
        raw = self._raw
        rows = raw.rows_at(range(*np.searchsorted(raw.lines, [first, first + count])))
        known = {int(raw.lines[index]): (row, *self._of_row(index, row)) for index, row in rows}
        known |= {number: (row, "header", "") for number, row in raw.header.items()}
        return [
            FileLine(number, *(known.get(number) or (cells, *self._of_other(number, cells))))
            for number, cells in raw.grid.rows(first, first + count - 1)
        ]

    @property
    def above(self) -> list[FileLine]:
        """Titles, settings and notes, from the first line that was asked for."""
        first = self._raw.grid.span.start
        return [n for n in self.window(first, self._raw.start - first) if n.role == "left out"]

    def _of_other(self, number: int, cells: Row) -> tuple[Role, str]:
        if number in self._drop or number not in self._raw.grid.span:
            return left_out(cells, "is left out by choice")
        return left_out(cells, "is above the table" if number < self._raw.start else "is a comment")

    def _of_row(self, index: int, row: Row) -> tuple[Role, str]:
        if index in self.totals:
            return left_out(row, "is worked out from other rows")
        if reason := next((why for why, rows in self.faults.items() if rows[index]), ""):
            return "skipped", reason
        lacking = [column for column, gaps in self._gaps if gaps[index]]
        if not lacking:
            return "row" if filled(row) else "blank", ""
        if (why := self._as_note(index, row, lacking)) and self._raw.lines[index] not in self._keep:
            return left_out(row, why)
        if is_unplaced(row):
            return "skipped", f"{quoted(row[0])} does not fill the columns"
        cell, name = cell_at(row, lacking[0].index), quoted(lacking[0].name)
        if cell_type(cell) in GAPS:
            return "skipped", f"{name} is {quoted(cell) if cell else 'empty'}"
        noun = {CellType.DATE: "date", CellType.TIME: "time"}.get(lacking[0].type, "number")
        return "skipped", f"{quoted(cell)} in {name} is not read as a {noun}"

    def _as_note(self, index: int, row: Row, lacking: list[RawColumn]) -> str:
        if (cells := filled(row)) in self._header:
            return "repeats the header"
        if len(lacking) < len(self._gaps) or is_unplaced(row):
            return ""
        if not any(cell_at(row, c.index) for c in self._raw.columns if not c.is_aside):
            return "is beside the table"
        types = [cell_type(cell_at(row, column.index)) for column in lacking[:2]]
        has_words, is_below = CellType.TEXT in types, index > self._last_point
        is_alone = len(cells) == 1 and (has_words or is_below or len(row) == 1)
        is_note = is_alone or (is_below and has_words and count_values(row) < 2)
        return "is a note" * (is_rule(" ".join(row)) or (is_note and CellType.MISSING not in types))

    def settle(self, columns: list[tuple[RawColumn, Floats]]) -> Steps[None]:
        """Given x, y and any uncertainties that a point must have."""
        raw, x, tables = self._raw, columns[0][1], [1]
        self._gaps = [(column, np.isnan(numbers)) for column, numbers in columns]
        is_point = ~np.logical_or.reduce([gaps for _, gaps in self._gaps])
        first, self._last_point = np.argmax(is_point), len(x) - 1 - int(np.argmax(is_point[::-1]))
        others = np.flatnonzero(~is_point).tolist()
        for done, (index, row) in enumerate(raw.rows_at(others)):
            role, line = self._of_row(index, row)[0], int(raw.lines[index])
            self.in_table[index] = role == "skipped"
            {"skipped": self.skipped, "left out": self.ignored}.get(role, []).append(line)
            # Words above both columns, with points below: after a break, or as x starts again.
            names = {cell_at(row, columns[0][0].index), cell_at(row, columns[1][0].index)}
            if role == "skipped" and index > first and len(names) == 2 and all(map(is_text, names)):
                is_apart = line > raw.lines[index - 1] + 1 or not self.in_table[index - 1]
                is_new = is_apart or x[first] in x[index + 1 : index + 3] or index == first + 1
                tables += [line] * bool(is_new and is_point[index + 1 : index + 3].any())
            if done % 5000 == 0:
                yield done / len(others)
        self.ignored.sort()
        if tables[1:] and self._options.lines is None and raw.grid.place in ("line", "row"):
            spans = enumerate(pairwise([*tables, len(raw.grid.lines) + 1][: _MOST_TABLES + 1]), 1)
            ways = {f"{a}-{b - 1}": f"read table {count}" for count, (a, b) in spans}
            problem = f"Another table seems to begin at {raw.grid.where(tables[1])}."
            raise Ambiguity(problem, "lines", **ways, **{"1-": "read them all as one"})


def left_out(row: Row, why: str) -> tuple[Role, str]:
    is_blank = not filled(row) or is_rule(" ".join(row))
    return ("blank", "") if is_blank else ("left out", f"{gist(row)} {why}")
