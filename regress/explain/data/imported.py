"""How a table was read, and what was left out of it, in words."""

from regress.data.reading.cells import CellType
from regress.data.reading.cells.rows import count_values
from regress.data.reading.columns import RawColumn, candidates, listing
from regress.data.reading.convert import Reading
from regress.data.reading.raw import RawTable
from regress.data.reading.source import Options
from regress.data.typed import quoted
from regress.explain.numbers import count, number

_FEW = 5


def choices_made(table: RawTable, options: Options) -> list[str]:
    """What the reader chose where the user did not."""
    said = []
    if options.sheet is None and len(table.grid.sheets) > 1:
        others = ", ".join(quoted(name) for name in table.grid.sheets if name != table.grid.sheet)
        said.append(
            f"This is the sheet {quoted(table.grid.sheet)}. The workbook also has {others}."
        )
    if None in (options.x, options.y) and len(usable := candidates(table.columns)) > 2:
        said.append(f"The columns of numbers are {listing(usable)}.")
    return said


def remarks(reading: Reading, options: Options) -> list[str]:
    """Everything about the reading, with the first few lines that were left out."""
    said = _above(reading)
    for heading, lines in left_out(reading):
        said.append(f"{heading}:")
        said += ["  " + line for line in listed(reading, lines, _FEW)]
    return said + codes(reading, options) + list(reading.notes)


def not_in_the_table(reading: Reading, options: Options) -> tuple[str, ...]:
    """For a report, which lists the table's own gaps itself. It quotes no line of the file."""
    said, place, lines = _above(reading), reading.place, reading.account.ignored
    if lines:
        where = f"{place}{'s' * (len(lines) > 1)} {_ranges(lines, 8 * _FEW)}"
        said.append(f"Left out of the file as notes or totals, or by choice: {where}.")
    return (*said, *codes(reading, options))


def _above(reading: Reading) -> list[str]:
    above = [line.number for line in reading.account.above]
    where = f"{reading.place}{'s' * (len(above) > 1)} {_ranges(above, _FEW)}"
    return [f"Left out above the table: {where}."] * bool(above)


def news(reading: Reading, options: Options) -> str:
    """What someone who saw no preview should know; nothing if the reading was plain."""
    place = reading.place
    said = [
        f"{heading} ({place}{'s' * (len(lines) > 1)} {_ranges(lines, 3)})."
        for heading, lines in left_out(reading)
    ]
    if any(count_values(line.cells) >= 2 for line in reading.account.above):
        said.append("Numbers above the table's header are left out.")
    said += [*codes(reading, options), *reading.notes]
    points = count(reading.points, "point")
    return " ".join([f"{points} read.", *said]) if said else ""


def column_choice(column: RawColumn) -> str:
    lack = {CellType.TEXT: " (text)", CellType.BLANK: " (empty)"}.get(column.type, "")
    return (column.label or column.name) + lack


def left_out(reading: Reading) -> list[tuple[str, list[int]]]:
    skipped, ignored, place = reading.account.skipped, reading.account.ignored, reading.place
    row = place if place in ("pair", "column") else "row"
    sorts = (
        (f"{count(len(skipped), row)} skipped", skipped),
        (f"{count(len(ignored), place)} of notes or totals left out", ignored),
    )
    return [(heading, lines) for heading, lines in sorts if lines]


def listed(reading: Reading, lines: list[int], most: int) -> list[str]:
    """The first lines with their reasons, then the others as ranges."""
    place, first = reading.place, (reading.account.window(line, 1)[0] for line in lines[:most])
    items = [f"{place.capitalize()} {line.number}: {line.reason}" for line in first]
    if rest := lines[most:]:
        items.append(f"Also {place}{'s' * (len(rest) > 1)} {_ranges(rest, 8 * most)}")
    return items


def _ranges(lines: list[int], most: int) -> str:
    runs: list[list[int]] = []
    for done, line in enumerate(lines):
        if runs and line == runs[-1][1] + 1:
            runs[-1][1] = line
        elif len(runs) < most:
            runs.append([line, line])
        else:
            return f"{_spelt(runs)} and {len(lines) - done:,} more"
    return _spelt(runs)


def _spelt(runs: list[list[int]]) -> str:
    return ", ".join(str(first) if first == last else f"{first}–{last}" for first, last in runs)


def codes(reading: Reading, options: Options) -> list[str]:
    fate = "is kept as a number" if options.keep_codes else "counts as missing"
    return [
        f"{number(code.value, 9)} lies far outside the rest of {quoted(code.column)} and {fate} "
        f"({count(code.times, 'cell')})."
        for code in reading.codes
    ]
