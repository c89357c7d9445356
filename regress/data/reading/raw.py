"""A file's table, with its columns named and typed. Cells stay text until a column is asked for."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regress.data.reading.cells import is_text
from regress.data.reading.cells.rows import Row, cell_at, count_values, gist
from regress.data.reading.columns import RawColumn, candidates, describe
from regress.data.reading.grid import Grid
from regress.data.reading.layout.block import find_start
from regress.data.reading.layout.companions import link_companions
from regress.data.reading.layout.headers import read_headers
from regress.data.reading.layout.pattern import FirstLines
from regress.data.reading.problems import Ambiguity, ReadError
from regress.data.reading.source import Options
from regress.data.reading.text.lines import COMMENT, Chunk, Lines, uncommented
from regress.stats.arrays import Indices
from regress.steps import Steps

_QUOTED_ROW_NUMBER = r'"\d++"(?:[\s,;]"[^"]*+")*+[\s,;][-\dN]'  # and a bare value
_ONE_NUMBER = re.compile(r" *+[-+−]?\d{1,3}(?:\d*|(?:\.\d{3})+)(?:,\d++)?[^\d,;\t]*+")


@dataclass(frozen=True, eq=False)
class RawTable:
    grid: Grid
    body: Lines  # numbered from 0, without comments and empty lines
    lines: Indices  # where each of those is in the grid
    columns: tuple[RawColumn, ...]
    width: int  # a row with a value beyond it is too long
    header: dict[int, Row]  # by line, with each name above its column
    start: int  # the first line that may be a row
    comments: list[int]  # the lines from there on that are not in the body, dropped ones too
    doubt: Ambiguity | None

    @property
    def is_clear(self) -> bool:
        """Is there nothing to choose?"""
        return len(candidates(self.columns)) == 2 and len(self.grid.sheets) <= 1

    def rows_at(self, indices: Sequence[int]) -> Iterator[tuple[int, Row]]:
        """Rows by their index in the body, in rising order."""
        for chunk in self.body.chunks if indices else ():
            ends = (bisect_left(indices, end) for end in (chunk.first, chunk.first + chunk.size))
            if wanted := indices[slice(*ends)]:
                lines = chunk.lines
                rows = self.grid.splitter.rows([lines[index - chunk.first] for index in wanted])
                yield from zip(wanted, rows, strict=True)

    def rows_with(self, word: str) -> Iterator[tuple[int, Row]]:
        for chunk in self.body.chunks:
            if word in (text := chunk.text.lower()):
                lines = enumerate(text.split("\n"), chunk.first)
                yield from self.rows_at([index for index, line in lines if word in line])

    def row(self, index: int) -> Row:
        return next(self.rows_at([index]))[1]

    def where(self, index: int) -> str:
        return self.grid.where(int(self.lines[index]))


def find_table(grid: Grid, options: Options) -> Steps[RawTable]:
    header_line = None if grid.place == "column" else options.header_line
    top = FirstLines(grid, header_line or grid.span.start, options)
    start, header_lines, may_be_names = find_start(top, options)
    span = range(max(start, grid.span.start), grid.span.stop)
    body, lines, comments = yield from _body(grid.lines, span, top.has_comments, options)
    rows = list(filter(count_values, grid.splitter.rows(sample := body.sample())))
    header = {line: _names(grid, line, rows) for line in header_lines if line not in options.keep}
    named = max(map(len, header.values()), default=0)
    if named == top.pattern.width - 1 >= 2 and _has_row_names(named, sample, rows):
        header, named = {line: ["", *row] for line, row in header.items()}, named + 1
    width = max(top.pattern.width, named, *(column + 1 for column in top.aside))
    if options.columns or (grid.sheet and not header):
        width = max([width, *map(len, rows)])
    elif named >= 2 and _has_cut_numbers(named, rows, grid.separator):
        width = named  # so that these rows count as too long, and are asked about
    headers = read_headers(list(header.values()), width)
    link_companions(columns := describe(headers, rows, top.aside, options.unwanted_columns(width)))
    doubt, is_open = None, not options.separator and options.decimal != "point"
    if may_be_names:
        problem = f"{gist(top[start])} in {grid.where(start)} may be names, or values."
        doubt = Ambiguity(problem, "header", yes="they are names", no="they are values")
    elif is_open and named < 2 and _may_be_one_column(grid, start, sample):
        problem = f"“{sample[0].strip()}” may be two numbers, or one column with decimal commas."
        ways = {"comma": "they are two columns", "semicolon": "it is one column"}
        doubt = Ambiguity(problem, "separator", **ways)
    return RawTable(grid, body, lines, columns, width, header, span.start, comments, doubt)


def _body(
    lines: Lines, span: range, has_comments: bool, options: Options
) -> Steps[tuple[Lines, Indices, list[int]]]:
    keep, drop = set(options.keep), set(options.drop)
    whole = lines.between(min([span.start, *keep]), max([span.stop - 1, *keep]))
    chunks, numbers, comments, count = [], np.empty(len(whole), np.intp), [], 0
    for done, chunk in enumerate(whole.chunks):
        yield done / len(whole.chunks)
        kept, marks, text = chunk.first + np.arange(chunk.size), chunk.marks, chunk.text
        has_blanks = b"\n\n" in b"\n" + marks and "\n\n" in f"\n{text}\n"
        is_commented = has_comments and any(m in marks for m in b"#/%!") and COMMENT.search(text)
        if keep or drop or has_blanks or is_commented:
            found = {}
            for number, line in enumerate(chunk.lines, chunk.first):
                if line and number in keep:
                    is_comment = is_commented and COMMENT.match(line)
                    found[number] = uncommented(line).lstrip(" ") if is_comment else line
                elif line and number in span:
                    if number in drop or (is_commented and COMMENT.match(line)):
                        comments.append(number)
                    else:
                        found[number] = line
            kept, chunk = np.array(list(found), np.intp), Chunk.of(0, "\n".join(found.values()))
        if len(kept):
            chunks.append(chunk._replace(first=count))
            numbers[count : count + len(kept)] = kept
            count += len(kept)
    if not chunks:
        raise ReadError("There are no rows of numbers below the header.")
    return Lines(chunks), numbers[:count], comments


def _names(grid: Grid, line: int, rows: list[Row]) -> Row:
    """In "# of cats", "% sugar", or "# Employees" above whole numbers, the mark is no comment."""
    *before, text = grid.lines.between(line - 1, line)
    is_count = all(cell_at(row, 0).replace(",", "").isdecimal() for row in rows[:5])
    form = r"# of |% \w\w" + r"|# \w{4}[^(\[]*?[,;\t|]" * is_count
    is_name = grid.separator != " " and re.match(form, text) and not COMMENT.match("".join(before))
    return grid.splitter.rows([text if is_name else uncommented(text)])[0]


def _has_row_names(named: int, lines: list[str], rows: list[Row]) -> bool:
    """R writes no header above its row names, and not even a gap for one."""
    first = [cell_at(row, 0) for row in rows[:5]]
    counts = any(first == [str(n + start) for n in range(len(first))] for start in (0, 1))
    counts &= "," not in lines[0] and all(len(row) == named + 1 for row in rows)  # or a cut number
    are_quoted = all(re.match(_QUOTED_ROW_NUMBER, line) for line in lines[:5])
    are_names = counts or are_quoted or all(map(is_text, first))
    return are_names and any(cell_at(row, named) for row in rows)


def _has_cut_numbers(named: int, rows: list[Row], separator: str) -> bool:
    """As when "1,5,2,5" or "2019 1 200" stands under two names: a separator is in the numbers."""
    unnamed = [cell for row in rows if (cell := cell_at(row, named))]
    if separator == " ":
        return bool(unnamed) and all(re.fullmatch(r"\d{3}(?:[.,]\d+)?", cell) for cell in unnamed)
    return separator == "," and any(cell[0].isdigit() for cell in unnamed)


def _may_be_one_column(grid: Grid, start: int, lines: list[str]) -> bool:
    """Under a single name, or under none and beside the likes of "3,05", "1,25" is one number."""
    above = "".join(grid.lines.between(start - 1, start - 1))
    is_one_name = above.strip() and not COMMENT.match(above)
    is_likely = "," not in above and (is_one_name or re.search(r",0\d", "\n".join(lines)))
    return bool(is_likely) and grid.place == "line" and all(map(_ONE_NUMBER.fullmatch, lines))
