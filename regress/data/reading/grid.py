"""A file as numbered lines of cells, before any table is looked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from regress.data.reading.cells import CellType, cell_type, is_text
from regress.data.reading.cells.rows import Row, count_values, filled
from regress.data.reading.decoding import WORKBOOKS, decoded, plain_text
from regress.data.reading.problems import ReadError, no_table
from regress.data.reading.source import MAX_LINES, Options, Source, check_rows, check_size
from regress.data.reading.text.lines import CHUNK_SIZE, COMMENT, Lines, cut
from regress.data.reading.text.notation import as_table
from regress.data.reading.text.separators import choose_splitter
from regress.data.reading.text.splitters import TABS, WORDS, Spaced, Splitter
from regress.steps import LONG_STEP, Steps, part

MAX_COLUMNS = 16_384  # as in a spreadsheet
_LONGEST_LINE = 1_000_000
_MOST_SERIES = 6  # in a table that runs across
_SLOW_TO_DECODE = 2**25  # bytes


@dataclass(frozen=True)
class Grid:
    lines: Lines
    place: str  # what the user calls one of its lines: "line", "row", "pair" and so on
    splitter: Splitter = TABS
    span: range = range(1, MAX_LINES + 1)  # the lines that were asked for
    encoding: str = ""  # the code page, if one had to be assumed
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def separator(self) -> str:
        return self.splitter.separator

    def rows(self, first: int, last: int) -> Iterator[tuple[int, Row]]:
        return enumerate(self.splitter.rows(list(self.lines.between(first, last))), max(first, 1))

    def where(self, line: int) -> str:
        return f"{self.place} {line:,}"


def open_grid(source: Source, options: Options, earlier: Grid | None = None) -> Steps[Grid]:
    """`earlier` is of the same sheet or decoded text, which then need not be read again."""
    content, assumed = source.content, ""
    check_size(len(content))
    if earlier and earlier.place != "column":
        grid = earlier
    elif isinstance(content, bytes) and content.startswith(WORKBOOKS):
        from regress.data.reading.workbook import read_sheet

        grid = yield from part(read_sheet(content, options.sheet), 0, 0.8)
    else:
        yield LONG_STEP if len(content) > _SLOW_TO_DECODE else 0
        if isinstance(content, bytes):
            content, assumed = decoded(content, options.encoding)
        text = yield from part(plain_text(content), 0, 0.1)
        if not text or text.isspace():
            raise ReadError("The file is empty." if source.name else "There is nothing to read.")
        text, place = yield from part(as_table(text), 0.1, 0.5)
        grid = Grid((yield from part(cut(text), 0.5, 0.8)), place, encoding=assumed)
    return (yield from part(_split(grid, options), 0.8, 1))


def _split(grid: Grid, options: Options) -> Steps[Grid]:
    first, last = options.line_span
    lines = grid.lines.between(first, last)
    if not (sample := lines.sample()):
        empty = f"Lines {options.lines} hold nothing: the last is {len(grid.lines):,}."
        raise ReadError(empty, "lines") if options.lines else no_table([])
    splitter = TABS if grid.sheet else choose_splitter(sample, options)
    if upright := (yield from part(_turned(lines, splitter, options.series), 0, 0)):
        lines = yield from cut(upright)
        return replace(grid, lines=lines, place="column", splitter=TABS, span=Grid.span)
    if any(len(chunk.text) > _LONGEST_LINE for chunk in lines.chunks):
        raise ReadError(f"A line is longer than the limit of {_LONGEST_LINE:,} characters.")
    chunks = list(grid.lines.chunks)
    if isinstance(splitter, Spaced):
        splitter = splitter.fitted_to(sample)
    else:
        for at, chunk in enumerate(chunks):
            chunks[at] = splitter.rejoined(chunk)
            yield at / len(chunks)
    if len(splitter.rows([max(sample, key=len)])[0]) > MAX_COLUMNS + 1:
        raise ReadError(f"The table has more than the limit of {MAX_COLUMNS:,} columns.")
    return replace(
        grid, lines=Lines(chunks), splitter=splitter, span=range(max(first, 1), last + 1)
    )


def _turned(lines: Lines, splitter: Splitter, series: str | None) -> Steps[str]:
    """A row of x above a row of y, as tab-separated columns. Empty if the table is upright."""
    if series == "rows" and len(lines) > 1000:
        raise ReadError("A table that runs across can have 1,000 rows at the most.", "series")
    if series == "columns" or (series is None and len(lines) > 30):
        return ""
    if isinstance(splitter, Spaced):
        splitter = Spaced(WORDS, join_words=True)  # rows may differ in length here
    starts = [(line, splitter.rows([line[:2000]])[0]) for line in lines if not COMMENT.match(line)]
    chosen, rows = [line for line, row in starts if count_values(row) >= 2], []
    if not chosen or (series is None and not _runs_across([filled(row) for _, row in starts])):
        return ""
    sizes = [max(map(line.count, "\t;|, ")) for line in chosen]
    check_rows(max(max(sizes) // 2, sum(sizes) // _MOST_SERIES))
    for line in chosen:
        yield LONG_STEP if len(line) > CHUNK_SIZE else 0
        rows.append([cell.strip().replace("\t", " ") for cell in splitter.rows([line])[0]])
    short, long = min(rows, key=len), max(rows, key=len)
    if len(short) < len(long) and (fewer := count_values(short)) != (more := count_values(long)):
        both = f"One row has {fewer:,} values and another has {more:,}"
        raise ReadError(f"{both}: x and y must come in pairs.")
    rows = [[""] * (len(long) - len(row)) + row for row in rows]  # a name is missing
    return "\n".join(map("\t".join, zip(*rows, strict=True)))


def _runs_across(rows: list[Row]) -> bool:
    numeric = [row for row in rows if count_values(row) >= 2]
    if not 2 <= len(numeric) <= _MOST_SERIES:
        return False
    names, values = [row[0] for row in numeric], max(map(count_values, numeric))
    if {"x", "y"} <= {name.lower().rstrip(":= ") for name in names}:
        return True
    at = rows.index(numeric[0])
    if sum(count_values(row) > 0 for row in rows[at:]) > len(numeric):
        return False  # there are more rows, with gaps
    above = [row for row in rows[:at] if any(map(str.isalnum, "".join(row)))]
    if above and len(above[-1]) >= max(2, values - 1):  # the columns have names
        return all(map(is_text, names)) and len(numeric) == 2 and values >= 5
    # Text among the numbers belongs to a row of an upright table, and so does a date before them.
    has_text = all(any(is_text(cell) or cell[0] == "±" for cell in row[1:]) for row in numeric)
    is_dated = all(cell_type(name) in (CellType.DATE, CellType.TIME) for name in names)
    return not (has_text or is_dated) and values >= (3 if len(numeric) == 2 else 2 * len(numeric))
