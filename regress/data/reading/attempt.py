"""A reading that keeps whatever it has got to, so that the page can show it and try again."""

from dataclasses import dataclass

from regress.data.reading.points import read_points
from regress.data.reading.problems import ReadError
from regress.data.reading.report import Reading
from regress.data.reading.source import Options, Source
from regress.data.reading.steps import Steps, part
from regress.data.reading.table import Table, open_table


@dataclass(frozen=True)
class Attempt:
    """It has a reading or a problem, and a table unless the problem came first."""

    source: Source
    options: Options
    table: Table | None = None
    reading: Reading | None = None
    problem: ReadError | None = None

    @property
    def needs_no_look(self) -> bool:
        """A stray sentence can have two numbers in it too, so one point is shown first."""
        if self.table is None or self.reading is None:
            return False
        return self.table.is_clear and len(self.reading.data.points) >= 2

    @property
    def is_hopeless(self) -> bool:
        """No choice in a preview is likely to help."""
        if self.problem is None or self.problem.option:
            return False
        return self.table is None or self.table.is_clear


def attempt(source: Source, options: Options, earlier: Attempt | None = None) -> Steps[Attempt]:
    """`earlier` is an attempt at the same source, whose table may still do."""
    is_alike = earlier is not None and earlier.options.for_table == options.for_table
    table = earlier.table if earlier and is_alike else None
    share = 0.0 if table else 0.4
    try:
        table = table or (yield from part(open_table(source, options), 0, share))
        reading = yield from part(read_points(table, options), share, 1)
    except ReadError as problem:
        # Its traceback would keep all the half-read columns alive.
        return Attempt(source, options, table, problem=problem.with_traceback(None))
    return Attempt(source, options, table, reading)
