"""A file as numbered lines of cells, before any table is looked for."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from regress.data.reading.cells.rows import Row
from regress.data.reading.decoding import WORKBOOKS, decoded, plain_text
from regress.data.reading.problems import ReadError, no_table
from regress.data.reading.source import MAX_LINES, Options, Source, check_size
from regress.data.reading.text.lines import Lines, cut
from regress.data.reading.text.notation import as_table
from regress.data.reading.text.separators import choose_splitter
from regress.data.reading.text.sideways import turned
from regress.data.reading.text.splitters import TABS, Spaced, Splitter
from regress.steps import LONG_STEP, Steps, part

MAX_COLUMNS = 16_384  # as in a spreadsheet
_LONGEST_LINE = 1_000_000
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
    if upright := (yield from part(turned(lines, splitter, options.series), 0, 0)):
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
