"""A table that runs across the page: a row of x above a row of y."""

from regress.data.reading.cells import CellType, cell_type, is_text
from regress.data.reading.cells.rows import Row, count_values, filled
from regress.data.reading.problems import ReadError
from regress.data.reading.source import check_rows
from regress.data.reading.text.lines import CHUNK_SIZE, COMMENT, Lines
from regress.data.reading.text.splitters import WORDS, Spaced, Splitter
from regress.steps import LONG_STEP, Steps

_MOST_SERIES = 6


def turned(lines: Lines, splitter: Splitter, series: str | None) -> Steps[str]:
    """Its rows as tab-separated columns. Empty if the table is upright."""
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
