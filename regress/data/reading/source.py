"""What the reader is given: a file or a paste, and the user's say in how to read it."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias

from regress.data.reading.problems import ReadError
from regress.data.table import MAX_ROWS

MAX_BYTES = 100 * 2**20
MAX_LINES = 3 * MAX_ROWS  # leaves room for a blank line after every row, and for notes
# A workbook's stored number, as it is handed on. Its point says nothing of the text cells' marks.
STORED = re.compile(r"-?\d++\.\d++(?:e[-+]\d++)?")
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ",", "spaces": " "}
DATE_ORDERS = ("dmy", "mdy", "ymd")
NO_YEAR = NO_SIGMA = "none"

# Text is a header or a position from 1, as a person types it. An int is an index from 0.
ColumnName: TypeAlias = str | int


@dataclass(frozen=True)
class Source:
    name: str
    content: bytes | str  # a paste is text already


@dataclass(frozen=True)
class Options:
    """Each field is also an option of the command line. None leaves it to the reader."""

    # These decide the table.
    sheet: str | None = None
    encoding: str | None = None
    lines: str | None = None  # "5-20", "5-" or "-20"
    separator: str | None = None  # a key of SEPARATORS
    columns: str | None = None  # positions from 1: "2-4" or "1,3,7-9"
    header: str | None = None  # "yes", "no" or the number of its line
    series: Literal["columns", "rows"] | None = None
    year: str | None = None  # of a first date such as Jan 30; NO_YEAR if the 30 is a number

    # These decide the points that are taken from it.
    x: ColumnName | None = None
    y: ColumnName | None = None
    sigma: ColumnName | None = None  # NO_SIGMA declines a column that looks like uncertainties
    sigma_x: ColumnName | None = None
    decimal: Literal["point", "comma"] | None = None
    date_order: Literal["dmy", "mdy", "ymd"] | None = None
    long_rows: Literal["skip", "keep"] | None = None
    totals: Literal["skip", "keep"] | None = None  # rows that may or may not sum up the rest
    keep_codes: bool = False
    keep: tuple[int, ...] = ()  # lines that are rows, whatever they look like
    drop: tuple[int, ...] = ()  # lines to leave out

    @property
    def line_span(self) -> tuple[int, int]:
        return _span(self.lines, "lines") if self.lines else (1, MAX_LINES)

    @property
    def header_line(self) -> int | None:
        return int(self.header) if self.header and self.header.isdecimal() else None

    def unwanted_columns(self, width: int) -> set[int]:
        spans = [_span(span, "columns") for span in (self.columns or "-").split(",")]
        return {index for index in range(width) if not any(a <= index + 1 <= b for a, b in spans)}


def _span(text: str, option: str) -> tuple[int, int]:
    match = re.fullmatch(r" *([0-9]{0,9}) *([-–:]?) *([0-9]{0,9}) *", text)
    if match is None or not (match[2] or (match[1] and not match[3] and option == "columns")):
        raise ReadError(f"“{text}” is not a range of {option} such as 5-20 or 5-.", option)
    return int(match[1] or 1), int((match[3] or MAX_LINES) if match[2] else match[1])


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ReadError(f"The file is larger than the limit of {MAX_BYTES // 2**20} MB.")


def check_rows(count: int, most: int = MAX_ROWS) -> None:
    """`most` allows for a count that is only a sign of the rows, such as one of commas."""
    if count > most:
        raise ReadError(f"The table has more than the limit of {MAX_ROWS:,} rows.")
