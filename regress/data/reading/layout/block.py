"""Finding the table: the largest block in which each column holds one type of thing."""

import re
from itertools import islice, pairwise, takewhile
from operator import gt

from regress.data.reading.cells import is_value
from regress.data.reading.cells.rows import Row, cell_at, count_values, filled
from regress.data.reading.layout.headers import header_part
from regress.data.reading.layout.pattern import LONGEST_PREAMBLE, FirstLines, is_unplaced, reach_of
from regress.data.reading.problems import ReadError
from regress.data.reading.source import Options

_MOST_HEADER_ROWS = 5


def find_start(top: FirstLines, options: Options) -> tuple[int, list[int], bool]:
    """The lines of the first row and of the header, and whether that row may be names instead."""
    if named := options.header_line and top.first:
        below = takewhile(lambda found: top.pattern.is_heading(found[1]), top.beyond(named, 1))
        header = header_part(dict([(named, top.cells(named)), *islice(below, 3)]), names_at=0)
        return max(header) + 1, list(header), False
    first = _first_row(top)
    start, is_open = _with_flawed_rows(top, first), False
    header = {} if options.header == "no" else _header_above(top, start)
    is_named = any(map(top.pattern.is_full, header.values()))
    if not is_named and options.header != "no" and (start == first or options.header):
        verdict = options.header == "yes" or _are_names(top, start)
        header, is_open = {start: top[start]} if verdict else header, verdict is None
    if header:  # then past its underlining, its types, or dashes for units
        start = max(header) + 1
        while start < first and not top.is_comment(start) and set(filled(top[start])) <= {"-"}:
            start += 1
    return start, list(header), is_open


def _first_row(top: FirstLines) -> int:
    """Numbers above a header are settings, unless two rows of them have the table's own shape."""
    pattern, first, fitting, names = top.pattern, 0, 0, Row()
    for line, row in top.beyond(top.first - 1, 1):
        if pattern.is_row(row):
            if not first:
                first, names = line, next((row for _, row in top.beyond(line, -1)), [])
            is_named = pattern.is_heading(names) and cell_at(names, pattern.reach)
            fitting += reach_of(row) in range(0 if is_named else pattern.reach, pattern.reach + 1)
            if fitting == 2 or top.first > 1:  # the user has said where to start
                break
        elif first and row != names:
            following = (row for _, row in islice(top.beyond(line, 1), 8))
            is_apart = not fitting or not top[line - 1] or line > first + 1 or not filled(names)
            is_header = pattern.is_heading(row) and is_apart and len(set(row)) > 1
            is_header |= bool(all(pattern.tally(row)) and _stands_apart(top, line, not fitting))
            if is_header and sum(map(pattern.is_row, following)) >= 2:
                first = fitting = 0
    # Or else one of the columns begins late, or every row has a flaw.
    flawed = (line for line, row in top.beyond(top.first - 1, 1) if gt(*pattern.tally(row)))
    if not (first := first or next(flawed, 0)):
        raise ReadError(f"No table begins in the first {LONGEST_PREAMBLE:,} lines.", "lines")
    return first


def _with_flawed_rows(top: FirstLines, first: int) -> int:
    """Go up over rows with gaps, and over rows with flaws if their columns' names are above."""
    pattern, start, flawed, used = top.pattern, first, first, set[int]()
    for line, row in top.beyond(first, -1):
        if pattern.is_heading(row):
            is_theirs = len(used) > 1 and all(cell_at(row, column) for column in used)
            is_theirs = is_theirs or pattern.is_full(row) or is_unplaced(top[flawed])
            return flawed if is_theirs and flawed == line + 1 else start
        is_flawed = line == flawed - 1 and (is_unplaced(row) or all(pattern.tally(row)))
        if pattern.has_gaps(row):
            start = line if start == flawed else start
        elif not is_flawed or _stands_apart(top, line):
            break
        flawed, used = line, used | {column for column, cell in enumerate(row) if is_value(cell)}
    return start


def _header_above(top: FirstLines, start: int) -> dict[int, Row]:
    pattern, header = top.pattern, dict[int, Row]()
    nearest = next((line for line, _ in top.beyond(start, -1)), top.first - 1)
    for line in range(nearest, max(nearest - _MOST_HEADER_ROWS, top.first - 1), -1):
        row = top[line]
        is_title = len(filled(row)) == 1 and (len(row) == 1 if header else bool(cell_at(row, 0)))
        if not pattern.tally(row)[1] or is_title:
            break
        header = {line: row} | header
    if not any(map(pattern.is_full, header.values())):
        lines = filter(top.is_comment, range(start - 1, nearest, -1))
        comments = [(line, row) for line in lines if filled(row := top.cells(line))]
        fits = [len(row) == pattern.width and pattern.is_heading(row) for _, row in comments]
        # Below the names there may be points that are commented out, and remarks on them.
        if any(fits) and ((at := fits.index(True)) == 0 or count_values(comments[at - 1][1])):
            header = dict(reversed(comments[at : at + 1 + sum(fits[at + 1 : at + 2])]))
    return header_part(header)


def _whole_numbers(top: FirstLines, line: int) -> tuple[list[tuple[int, list[float]]], list[int]]:
    """Each number of a row with the sizes of those beneath it, and the steps between them."""
    row, rows = top[line], [row for _, row in islice(top.beyond(line, 1), 20)]
    cells = {c: cell for c in top.pattern.types if is_value(cell := cell_at(row, c))}
    if not all(cell.isdecimal() for cell in cells.values()):
        return [], []
    beneath = {c: [re.search(r"\d++", cell_at(row, c)[:30]) for row in rows] for c in cells}
    numbers = [(int(cell), [float(m[0]) for m in beneath[c] if m]) for c, cell in cells.items()]
    return numbers, [b - a for (a, _), (b, _) in pairwise(numbers)]


def _stands_apart(top: FirstLines, line: int, is_expected: bool = False) -> bool | None:
    """Numbers that name columns rise evenly, unlike anything beneath them. None if half are."""
    numbers, steps = _whole_numbers(top, line)
    if not (numbers and (is_expected or (len(steps) > 1 and set(steps) == {max(steps[0], 1)}))):
        return False
    far = sum(bool(b) and not min(b) / 5 <= n <= 5 * max(b) + 5 for n, b in numbers)
    return far == len(numbers) or (None if 2 * far >= len(numbers) else False)


def _are_names(top: FirstLines, first: int) -> bool | None:
    """Of a first row with no names above it. None if there is no telling."""
    row, rows = top[first], [row for _, row in islice(top.beyond(first, 1), 5)]
    if not cell_at(row, 0) and filled(row) == [str(n) for n in range(len(filled(row)))]:
        return all(cell_at(below, 0) for below in rows)  # as pandas numbers them
    for column in top.pattern.types:  # "100m" may be a race, or a length
        ends = [cell_at(each, column)[-1:].isalpha() for each in (row, *rows)]
        if rows and ends[0] and not any(ends[1:]) and is_value(row[column]):
            return None
    numbers, steps = _whole_numbers(top, first)
    if not rows or len(numbers) < len(top.pattern.types) or not all(steps):
        return False
    if not all(1900 <= year < 2100 for year, _ in numbers):
        return _stands_apart(top, first)
    years = [(year, b) for year, b in numbers if b and min(b) >= 1800 and max(b) < 2200]
    if not years or (len(steps) > 1 and 2 * len(years) < len(numbers)):
        is_far = all(b and year > 50 * max(b) for year, b in numbers)
        return len(steps) > 1 or steps in ([1], [-1]) or is_far or None
    is_series = any(b == sorted(b) and year <= b[0] for year, b in years)  # which begins with this
    return None if set(steps) == {1} and not is_series else False
