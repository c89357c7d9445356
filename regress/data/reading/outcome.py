"""A reading that keeps whatever it has got to, so that the page can show it and try again."""

from contextlib import suppress
from dataclasses import dataclass

from regress.data.reading.account import Account, FileLine, left_out
from regress.data.reading.columns import Chosen, choose
from regress.data.reading.convert import Reading, convert
from regress.data.reading.grid import Grid, open_grid
from regress.data.reading.problems import ReadError
from regress.data.reading.raw import RawTable, find_table
from regress.data.reading.source import Options, Source
from regress.steps import Steps, part


@dataclass(frozen=True)
class Outcome:
    """It has a reading or a problem, and whatever was found before the problem."""

    source: Source
    options: Options
    grid: Grid | None = None
    raw: RawTable | None = None
    reading: Reading | None = None
    problem: ReadError | None = None

    @property
    def chosen(self) -> Chosen | None:
        with suppress(ReadError):
            return choose(self.raw.columns, self.options) if self.raw else None
        return None

    @property
    def needs_no_look(self) -> bool:
        """A stray sentence can have two numbers in it too, so one point is shown first."""
        return bool(self.raw and self.raw.is_clear and self.reading and self.reading.points >= 2)

    @property
    def is_hopeless(self) -> bool:
        """No choice in a preview is likely to help."""
        is_final = self.problem is not None and not self.problem.option
        return is_final and (self.raw is None or self.raw.is_clear)

    def window(self, first: int, count: int) -> list[FileLine]:
        """Any lines of the file, with what each became."""
        if self.raw:
            account = self.reading.account if self.reading else Account(self.raw, self.options)
            return account.window(first, count)
        rows = self.grid.rows(first, first + count - 1) if self.grid else ()
        return [FileLine(number, row, *left_out(row, "is in no table")) for number, row in rows]


def read_file(source: Source, options: Options, earlier: Outcome | None = None) -> Steps[Outcome]:
    """All the columns. `earlier` is of the same source, whose text may still do."""
    before = earlier and (earlier.options.sheet, earlier.options.encoding)
    known = earlier.grid if earlier and before == (options.sheet, options.encoding) else None
    grid = raw = None
    try:
        grid = yield from part(open_grid(source, options, known), 0, 0.3)
        raw = yield from part(find_table(grid, options), 0.3, 0.35)
        reading = yield from part(convert(raw, options, everything=True), 0.35, 1)
    except ReadError as problem:
        # Its traceback would keep all the half-read columns alive.
        return Outcome(source, options, grid or known, raw, problem=problem.with_traceback(None))
    return Outcome(source, options, grid, raw, reading)
