"""Two ways to cut lines into cells: at a separator, or where text is lined up with spaces."""

import csv
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Self, TypeAlias

from regress.data.reading.cells import is_value
from regress.data.reading.cells.numerals import PLUS_MINUS
from regress.data.reading.cells.rows import Row, count_values
from regress.data.reading.cells.units import MULTIPLIERS
from regress.data.reading.problems import ReadError
from regress.data.reading.text.lines import Chunk
from regress.data.units import UNIT

_MOST_LINES_A_CELL = 500


def commonest(counts: list[int]) -> int:
    return max(counts, key=counts.count, default=0)


@dataclass(frozen=True)
class Delimited:
    separator: str

    def rows(self, lines: list[str]) -> list[Row]:
        if self.separator == "|":
            lines = [line.strip().removeprefix("|").removesuffix("|") for line in lines]
        elif self.separator == "&":
            lines = [line.partition("\\\\")[0].replace("$", "") for line in lines]
        rows = self._parse(lines)
        if len(rows) != len(lines):  # a quote that is never closed has swallowed what follows
            rows = [(self._parse([line]) or [line.split(self.separator)])[0] for line in lines]
        return rows

    def rejoined(self, chunk: Chunk) -> Chunk:
        """Line breaks inside quoted cells as spaces. Blank lines keep the numbering true."""
        lines = chunk.lines if b'"' in chunk.marks else []
        for start in [index for index, line in enumerate(lines) if line.count('"') % 2]:
            ahead = lines[start : start + _MOST_LINES_A_CELL]
            with suppress(csv.Error):
                next(reader := csv.reader(ahead, delimiter=self.separator, skipinitialspace=True))
                first, *rest = row = ahead[: reader.line_num]
                is_closed = "".join(row).count('"') % 2 == 0
                if is_closed and not any(self._is_like(first, line) for line in rest):
                    lines[start : start + len(row)] = [" ".join(row)] + [""] * len(rest)
        return Chunk.of(chunk.first, "\n".join(lines)) if lines else chunk

    def _is_like(self, first: str, line: str) -> bool:
        """A row inside quotes shows them to be stray: inches, ditto marks or a slip."""
        before, cells = (text.partition('"')[0].split(self.separator) for text in (first, line))
        return len(cells) >= len(before) and count_values(cells) > 1

    def _parse(self, lines: list[str]) -> list[Row]:
        try:
            # The empty line at the end shows up an open quote in the last one.
            rows = csv.reader([*lines, ""], delimiter=self.separator, skipinitialspace=True)
            return list(rows)[:-1]
        except csv.Error:
            if len(lines) > 1:
                return []
            raise ReadError("A cell is too long to be part of a table.") from None


_DATE = r"\d++[-/.]\d\d?[-/.]\d++"
CLOCK = r"\d\d?:\d\d\S*+(?: [AaPp][Mm]\b)?(?: (?:UTC|GMT)\b)?"
_ENDING = "|".join([UNIT, *sorted(word for word in MULTIPLIERS if len(word) > 1)])
_UNIT = rf"(?:{_ENDING})(?!\S)"
_FRACTION_OR_POWER = r" \d\d?/\d\d?(?![\d/])\S*+| ?[x×*·] ?10(?![\s.,]|$)\S*+"
# Cells one space apart. A date with its time, a number with its unit, 1 1/2, 2 × 10³, 3 ± 1 and
# < 5 are still one cell each.
WORDS = (
    rf'"[^"]*+"|{_DATE}(?: {CLOCK})?(?!\S)|{CLOCK}'
    rf"|\(?[-+−]?\d[-\d.,eE]*+(?: {_UNIT})? ?{PLUS_MINUS} ?\S++(?: {_UNIT})?"
    rf"|[-+−]?[\d.,]++(?:{_FRACTION_OR_POWER})(?: {_UNIT})?|[<≤≥~≈] [-−\d.]\S*+"
    rf"|(?:\S|(?<=\d)[\u00a0\u202f\u2009](?=\d{{3}}(?!\d)))++(?:(?<=\d) {_UNIT})?"
)
# Cells a tab or two spaces apart.
PHRASES = r"\S++(?:[ \u00a0\u202f\u2009]\S++)*+"
# Names one space apart: each with its unit, the same with "Date Time" as one name, each begun by a
# capital, or each of two words.
_WITH_UNIT = r"\S++(?: [(\[][^)\]]{0,40}+[)\]]| / \S++)?"
_NAMES = (
    _WITH_UNIT,
    rf"(?i:(?:year|month|day|date) ++(?=(?:year|month|day|time)\b))*+{_WITH_UNIT}",
    r"\S++(?: [^\sA-Z]\S*+)*+",
    r"\S++(?: \S++)?",
)


@dataclass(frozen=True)
class Spaced:
    """An empty cell leaves no trace here, so a row is only taken once its cells are placed."""

    separator = " "

    pattern: str
    join_words: bool = False  # "South bay" is one cell
    width: int = 0
    values: int = 0  # how many numbers a full row has
    spans: tuple[tuple[int, int], ...] = ()  # the characters of each column, if they line up

    def fitted_to(self, sample: list[str]) -> Self:
        found = [(line, row) for line in sample if count_values(row := self._cells(line)) >= 2]
        width = commonest([len(row) for _, row in found])
        full = [(line, row) for line, row in found if len(row) == width]
        values = commonest([count_values(row) for _, row in full])
        text, spans = "\n".join(line for line, _ in full), []
        places = [[cell.span() for cell in re.finditer(self.pattern, line)] for line, _ in full]
        if "  " in text and "\t" not in text and set(map(len, places)) == {width}:
            spans = [(min(c)[0], max(stop for _, stop in c)) for c in zip(*places, strict=True)]
        line_up = all(left[1] < right[0] for left, right in pairwise(spans))
        return replace(self, width=width, values=values, spans=tuple(spans) if line_up else ())

    def rows(self, lines: list[str]) -> list[Row]:
        return [self._row(line) for line in lines]

    def _row(self, line: str) -> Row:
        if self.spans and line[: self.spans[0][1] + 1].isspace():
            # pandas puts no name above its row numbers, and two spaces between the others.
            names = re.findall(PHRASES, line)
            if len(names) == self.width - 1 > 1 and not count_values(line.split()):
                return ["", *names]
        row = self._cells(line)
        if len(row) == self.width or not row:
            return row
        values = count_values(row)
        if values < self.values:
            ways = () if values else _NAMES if len(row) > self.width + 1 else _NAMES[:2]
            for pattern in (PHRASES, *ways):
                if len(cells := re.findall(pattern, line)) == self.width:
                    return cells
        if self.spans and len(line) <= 1000 and (placed := self._placed(line)):
            return placed
        has_unplaced_gap = 0 < values < self.values and 1 < len(row) < self.width
        return [line] if has_unplaced_gap else row

    def _cells(self, line: str) -> Row:
        if self.pattern != PHRASES and not line.strip("0123456789.-+eE \t"):
            return line.split()
        cells = [cell.strip('"') for cell in re.findall(self.pattern, line)]
        if not (self.join_words and count_values(cells)):
            return cells
        runs = groupby(cells, is_value)
        return [cell for is_kept, run in runs for cell in (run if is_kept else [" ".join(run)])]

    def _placed(self, line: str) -> Row | None:
        """Each piece under the column nearest to it; None if two numbers would run together."""
        row = [""] * self.width
        for piece in re.finditer(WORDS, line):
            gaps = [max(start - piece.end(), piece.start() - stop) for start, stop in self.spans]
            column = gaps.index(min(gaps))
            if is_value(row[column]):
                return None
            row[column] = f"{row[column]} {piece[0]}".lstrip()
        return row


Splitter: TypeAlias = Delimited | Spaced
TABS = Delimited("\t")
