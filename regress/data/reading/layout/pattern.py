"""What a row of the table looks like, to judge by a sample of the whole file."""

import re
from collections.abc import Iterator
from itertools import groupby

from regress.data.reading.cells import GAPS, VALUES, CellType, cell_type, is_text, is_value
from regress.data.reading.cells.rows import Row, cell_at, count_values, filled, is_rule
from regress.data.reading.grid import Grid
from regress.data.reading.layout.headers import is_types
from regress.data.reading.problems import ReadError, no_table
from regress.data.reading.source import Options
from regress.data.reading.text.lines import COMMENT, uncommented
from regress.data.reading.text.splitters import commonest

LONGEST_PREAMBLE = 5000
_SLIP = re.compile(r"(?=.*\d)[\W\dlOo]++")


def is_unplaced(row: Row) -> bool:
    """Spaced numbers, too few to tell which column each belongs to."""
    words = row[0].split()[:20] if len(row) == 1 and not COMMENT.match(row[0]) else []
    return len(words) > 1 and 2 * count_values(words) > len(words)


def reach_of(row: Row) -> int:
    return max((column for column, cell in enumerate(row) if is_value(cell)), default=0)


def _without(row: Row, columns: set[int]) -> Row:
    return ["" if column in columns else cell for column, cell in enumerate(row)]


def _aside(rows: list[Row]) -> set[int]:
    """Empty columns part a sheet into groups. All but the one with the most rows of numbers."""
    used = {c for row in rows if len(filled(row)) > 1 for c, cell in enumerate(row) if cell.strip()}
    runs = groupby(range(max(used, default=0) + 1), used.__contains__)
    if len(groups := [list(run) for is_used, run in runs if is_used]) < 2:
        return set()
    heights = [sum(count_values(row[g[0] : g[-1] + 1]) >= 2 for row in rows) for g in groups]
    return used - set(groups[heights.index(max(heights))]) if max(heights) > 1 else set()


class RowPattern:
    """What a row looks like: judged by those that end alike and, together, hold the most values."""

    def __init__(self, rows: list[Row]) -> None:
        by_reach: dict[int, list[Row]] = {}
        for row in rows:
            by_reach.setdefault(reach_of(row), []).append(row)
        rows = max(by_reach.values(), key=lambda r: sum(map(count_values, r)) * (len(r) - 0.9))
        self.reach, self.width = reach_of(rows[0]), commonest([len(row) for row in rows])
        self.types: dict[int, CellType] = {}  # of the columns that hold values
        self.labels: list[int] = []  # the columns that hold text
        for column in range(self.width):
            types = [cell_type(cell_at(row, column)) for row in rows]
            if types.count(usual := max(VALUES, key=types.count)) > types.count(CellType.TEXT):
                self.types[column] = usual
            elif CellType.TEXT in types:
                self.labels.append(column)

    def tally(self, row: Row) -> tuple[int, int]:
        """Of the cells that should be values: how many are, and how many are something else."""
        found = {c: t for c in self.types if (t := cell_type(cell_at(row, c))) not in GAPS}
        values = len(found.items() & self.types.items())
        return values, len(found) - values

    def is_row(self, row: Row) -> bool:
        values, others = self.tally(row)
        return values >= min(2, len(self.types)) and not others

    def is_heading(self, row: Row) -> bool:
        values, others = self.tally(row)
        return others > 0 and not values and len(filled(row)) >= min(2, len(self.types))

    def is_full(self, row: Row) -> bool:
        return sum(bool(cell_at(row, column)) for column in self.types) >= 0.8 * len(self.types)

    def has_gaps(self, row: Row) -> bool:
        """Or slips: beside a number, "1..5" or "<2" is no column's name."""
        values, others = self.tally(row)
        if others:
            odd = [cell for column in self.types if is_text(cell := cell_at(row, column))]
            return bool(values and odd) and all(map(_SLIP.fullmatch, odd))
        has_labels = self.labels and all(cell_at(row, column) for column in self.labels)
        has_signs = values or CellType.MISSING in map(cell_type, row)
        return len(row) > 1 and bool(has_signs or has_labels) and not self.is_row(row)


class FirstLines:
    """The lines from `first` on, by number. Rules, comments, types and what is aside are empty."""

    def __init__(self, grid: Grid, first: int, options: Options) -> None:
        lines = grid.lines.between(first, grid.span.stop - 1)
        if not (sample := lines.sample()):
            raise ReadError("There are no rows of numbers below the header.", "header")
        self._lines = dict(zip(range(first, first + LONGEST_PREAMBLE), lines, strict=False))
        self._splitter, self.first, rows = grid.splitter, first, grid.splitter.rows(sample)
        self.aside = set() if options.columns else _aside(rows)
        self._hidden = self.aside | options.unwanted_columns(max(map(len, rows)))
        rows = [_without(row, self._hidden) for row in rows]
        numeric = [pair for pair in zip(sample, rows, strict=True) if count_values(pair[1]) >= 2]
        plain = [row for line, row in numeric if not COMMENT.match(line)]
        if numeric:
            self.pattern = RowPattern(plain or [row for _, row in numeric])
        if not (numeric and self.pattern.types):
            raise no_table(rows)
        ranks = {bool(re.match(r"#\d", line)) for line, _ in numeric if COMMENT.match(line)}
        self.has_comments = bool(plain) and not (ranks == {True} and 0 in self.pattern.labels)

    def __getitem__(self, line: int) -> Row:
        row = [] if self.is_comment(line) else self.cells(line)
        return [] if is_types(row) else row

    def is_comment(self, line: int) -> bool:
        return self.has_comments and COMMENT.match(self._lines[line]) is not None

    def cells(self, line: int) -> Row:
        text = uncommented(self._lines[line]) if self.has_comments else self._lines[line]
        return [] if is_rule(text) else _without(self._splitter.rows([text])[0], self._hidden)

    def beyond(self, line: int, way: int) -> Iterator[tuple[int, Row]]:
        """The rows below it, or with a `way` of -1, above it."""
        while (line := line + way) in self._lines:
            if filled(row := self[line]):
                yield line, row
