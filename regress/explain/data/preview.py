"""A file's lines beside what each became, and what pointing at one can change."""

from typing import Any, NamedTuple

from regress.data.reading.account import FileLine
from regress.data.reading.cells.rows import count_values
from regress.data.reading.convert import Reading
from regress.data.reading.decoding import CODE_PAGES
from regress.data.reading.outcome import Outcome
from regress.data.reading.source import Options
from regress.data.table import Column
from regress.data.typed import date_text, exact_text
from regress.explain.numbers import number
from regress.stats.numerics.accuracy import to_digits

_MOST_COLUMNS = 40
_SAMPLED = 30  # lines from each of the file's start and the table's
_NARROWEST, _WIDEST = 5, 22  # characters


class GridColumn(NamedTuple):
    position: int  # from 0
    label: str
    axis: str  # "x", "y", "±" or nothing
    is_in_table: bool
    width: int


class Correction(NamedTuple):
    text: str
    changes: dict[str, Any]  # to the Options; none if it does not apply to the line


def file_columns(outcome: Outcome) -> list[GridColumn]:
    """Those of the table, and any beside it."""
    raw = outcome.raw
    lines = outcome.window(1, _SAMPLED) + (outcome.window(raw.start, _SAMPLED) if raw else [])
    lines += outcome.window(int(raw.lines[-1]), 1) if raw else []
    labels = {c.index: c.label or c.name for c in raw.columns if c.is_used} if raw else {}
    widths = {position: len(label) * 4 // 5 + 1 for position, label in labels.items()}
    for line in lines:
        for position, cell in enumerate(() if is_note(line) else line.cells):
            if cell := cell.strip():
                widths[position] = max(widths.get(position, 0), len(cell))
    axes = {c.index: axis for c, axis in zip(outcome.chosen or (), "xy±±", strict=False) if c}
    return [
        GridColumn(
            position,
            labels.get(position, f"Column {position + 1}"),
            axes.get(position, ""),
            position in labels,
            min(max(width, _NARROWEST if position in labels else 8), _WIDEST),
        )
        for position, width in sorted((widths or {0: _WIDEST}).items())
    ]


def shown_columns(columns: list[GridColumn]) -> list[GridColumn]:
    """The first ones, and the chosen ones wherever they are."""
    return [column for place, column in enumerate(columns) if place < _MOST_COLUMNS or column.axis]


def is_note(line: FileLine) -> bool:
    """Whether it is one piece of text, which may run across the columns."""
    return line.role == "left out" and sum(bool(cell.strip()) for cell in line.cells) == 1


def read_as(line: FileLine, reading: Reading | None) -> str:
    if line.role == "row":
        return _point(reading, line.number) if reading else ""
    if line.role == "blank":
        return ""
    role = line.role.capitalize()
    return f"{role}: {line.reason}" if line.reason else role


def _point(reading: Reading, line: int) -> str:
    table, lines = reading.table, reading.table.lines
    if lines is None or (row := int(lines.searchsorted(line))) == len(lines) or lines[row] != line:
        return ""
    return f"({_value(table[reading.x], row)}, {_value(table[reading.y], row)})"


def _value(column: Column, row: int) -> str:
    value = float(column.values[row])
    if column.type == "date":
        return date_text(value)
    sigma = 0.0 if column.sigma is None else float(column.sigma[row])
    return exact_text(to_digits(value, 10)) + (f" ± {number(sigma)}" if sigma > 0 else "")


def corrections(outcome: Outcome, line: FileLine | None) -> list[Correction]:
    """Always the same four, so that their buttons hold still."""
    header: dict[str, Any] = {}
    start, end, keep = header, header, header
    if line and outcome.grid and line.role != "blank":
        keep = _keeping(outcome, line)
        if outcome.grid.place != "column":
            header, start, end = _bounding(outcome, line)
    return [
        Correction("Not a header" if line and line.role == "header" else "Use as header", header),
        Correction("Start here", start),
        Correction("End here", end),
        Correction("Keep this row" if line and line.role == "left out" else "Leave out", keep),
    ]


def _keeping(outcome: Outcome, line: FileLine) -> dict[str, Any]:
    keep, drop = set(outcome.options.keep), set(outcome.options.drop)
    if line.number in keep | drop:
        keep, drop = keep - {line.number}, drop - {line.number}
    elif line.role == "header":
        return {}
    else:
        (keep if line.role == "left out" else drop).add(line.number)
    return {"keep": tuple(sorted(keep)), "drop": tuple(sorted(drop))}


def _bounding(outcome: Outcome, line: FileLine) -> tuple[dict[str, Any], ...]:
    """The changes that make the line the header (or not), the first row and the last."""
    here, raw = line.number, outcome.raw
    first, _, last = (outcome.options.lines or "").partition("-")
    first = first if first and int(first) <= here else ""
    last = last if last and int(last) > here else ""
    # A header stays while the start moves within its table.
    above = [n for n in raw.header if n < here] if raw and here <= raw.lines[-1] else []
    start: dict[str, Any] = {"lines": f"{here}-{last}", "header": str(above[0]) if above else None}
    if line.role == "header":
        return start | {"header": start["header"] or "no"}, {}, {}
    if raw and here < raw.start and count_values(line.cells) >= 2:  # or it may be passed over again
        start["keep"] = tuple(sorted({*outcome.options.keep, here}))
    header = {"header": str(here), "lines": f"-{last}" if last else None}
    is_under_header = not (raw and raw.header) or here > max(raw.header)
    return header, start, {"lines": f"{first}-{here}"} if is_under_header else {}


def without_choices(options: Options) -> Options:
    return Options(sheet=options.sheet, encoding=options.encoding)


def code_page_samples(outcome: Outcome) -> dict[str, str]:
    """The header, or else the first line in doubt, as each code page that can read it does."""
    content = outcome.source.content
    if isinstance(content, str):
        return {}
    lines = content[: 2**20].splitlines()
    header = [lines[n - 1] for n in outcome.raw.header if n <= len(lines)] if outcome.raw else []
    line = next((line for line in (*header, *lines) if not line.isascii()), b"")
    samples = {}
    for encoding in CODE_PAGES if line else ():
        text = " ".join(line.decode(encoding, "replace").split())
        if "\ufffd" not in text:
            first = next((place for place, letter in enumerate(text) if not letter.isascii()), 0)
            samples[encoding] = "…" + text[first - 8 :][:40] if first > 16 else text[:40]
    return samples


def assumption(encoding: str) -> str:
    name = CODE_PAGES.get(encoding)
    return f"The file does not name its encoding, and was read as {name}." if name else ""
