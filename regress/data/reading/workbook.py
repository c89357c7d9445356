"""A sheet of an xlsx, xls or ods file, as tab-separated text."""

import io
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date, datetime
from typing import TypeAlias
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from regress.data.reading.archives import Ods, SheetRow, Xlsx, cell_text
from regress.data.reading.cells.rows import count_values
from regress.data.reading.decoding import ZIP, not_a_table
from regress.data.reading.grid import MAX_COLUMNS, Grid
from regress.data.reading.problems import ReadError
from regress.data.reading.source import MAX_BYTES, MAX_LINES
from regress.data.reading.text.lines import cut
from regress.steps import LONG_STEP, Steps, part

MAX_UNPACKED = 200 * 2**20
_DAMAGED = "The workbook is damaged or incomplete, and cannot be read."
_LOCKED = "The workbook has a password. Save a copy without one."
_BAD_ARCHIVE = (BadZipFile, zlib.error, ExpatError, EOFError, OSError, RuntimeError)


class Xls:
    """The binary formats, xls and xlsb, which python-calamine reads."""

    done = 0.0

    def open(self, data: bytes, size: int) -> Steps[None]:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

        yield LONG_STEP if size > 2**19 else 0
        bytes(16 * size)  # Python can report a lack of memory, where Rust would abort
        with _rust_failures_named():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in self._book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        self.sheets = {sheet.name: sheet.visible == SheetVisibleEnum.Visible for sheet in sheets}

    def rows(self, name: str) -> Iterator[SheetRow]:
        with _rust_failures_named():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.start is None:
            return
        # 36:00 arrives as a date in January 1900, so only a later one shows a column of dates.
        values = (pair for row in sheet.iter_rows() for pair in enumerate(row, sheet.start[1]))
        dated = {column for column, v in values if isinstance(v, date) and str(v) > "1900-03"}
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for number, row in enumerate(rows, 1):
            cells, self.done = [], round(number / (sheet.total_height + 1), 2)
            for column, value in enumerate(row, sheet.start[1]):
                if isinstance(value, date) and column not in dated:
                    value = datetime.fromisoformat(str(value)) - datetime(1899, 12, 31)
                if value != "":
                    cells.append((column, cell_text(getattr(value, "value", value))))  # of an error
            yield SheetRow(number, cells)


Workbook: TypeAlias = Xlsx | Ods | Xls


def read_sheet(data: bytes, wanted: str | None) -> Steps[Grid]:
    """By its name or its position from 1; or else the first that holds a table."""
    with _damage_named():
        book = yield from part(_opened(data), 0, 0.3)
    visible = [name for name, is_visible in book.sheets.items() if is_visible]
    known = {str(position): name for position, name in enumerate(book.sheets, 1)}
    known |= {name.strip().casefold(): name for name in book.sheets}
    if wanted is not None and wanted.strip().casefold() not in known:
        names = ", ".join(f"“{name}”" for name in book.sheets)
        raise ReadError(f"There is no sheet “{wanted}”. The sheets are {names}.", "sheet")
    best, most, problem = None, -1, None
    for name in visible if wanted is None else [known[wanted.strip().casefold()]]:
        try:
            with _damage_named():
                grid = yield from part(_grid(book, name), 0.3, 1)
        except ReadError as error:
            problem = problem or error
            continue
        rows = sum(count_values(row) >= 2 for row in grid.splitter.rows(grid.lines.sample()))
        if len(grid.lines) and rows > most:
            best, most = grid, rows
        if most >= 2:
            break
    if best is None or (problem and not most):
        raise problem or ReadError("The sheet is empty.")
    offered = {best.sheet}  # without the empty sheets that a new workbook comes with
    for name in set(visible) - offered:
        with suppress(ReadError), _damage_named():
            for row in book.rows(name):
                yield 1
                if row.cells:
                    offered.add(name)
                    break
    return replace(best, sheets=tuple(name for name in book.sheets if name in offered))


def _opened(data: bytes) -> Steps[Workbook]:
    archive, size = ZipFile(io.BytesIO(data)) if data.startswith(ZIP) else None, len(data)
    if archive:
        names, size = archive.namelist(), sum(member.file_size for member in archive.infolist())
        if not any(name.startswith("xl/") or name == "content.xml" for name in names):
            raise not_a_table("a ZIP archive or a document")
        if size > MAX_UNPACKED:
            limit = f"the limit of {MAX_UNPACKED // 2**20} MB. Save the sheet as CSV"
            raise ReadError(f"Unpacked, the workbook is larger than {limit}.")
        if "xl/workbook.bin" not in names:
            book = Ods(archive) if "content.xml" in names else Xlsx(archive)
            if any(True for _ in book.all("META-INF/manifest.xml", "encryption-data")):
                raise ReadError(_LOCKED)
            yield from book.open()
            return book
    yield from (binary := Xls()).open(data, size)
    return binary


def _grid(book: Workbook, name: str) -> Steps[Grid]:
    """Line 1 is row 1 and the first cell is column A, wherever the table begins."""
    text, last, done, hidden = io.StringIO(), 0, 0.0, list[int]()
    for number, cells, is_hidden, repeats in book.rows(name):
        if done != book.done:
            yield 0.9 * (done := book.done)
        line, place = "", 0
        for column, cell in cells:
            if not place <= column <= MAX_COLUMNS or number <= last:
                raise ReadError(_DAMAGED)
            line += "\t" * (column - place) + cell
            place = column
        if not cells:
            continue
        if text.tell() + number - last + (len(line) + 1) * repeats > MAX_BYTES:
            limit = f"the limit of {MAX_BYTES // 2**20} MB"
            raise ReadError(f"The cells of the sheet “{name}” come to more than {limit}.")
        text.write("\n" * (number - max(last, 1)) + line + ("\n" + line) * (repeats - 1))
        last = number + repeats - 1
        hidden += range(number, min(last, MAX_LINES) + 1) if is_hidden else ()
    notes = [f"The sheet hides row {row:,}. It is read like the others." for row in hidden[:1]]
    if len(hidden) > 1:
        which = f"{len(hidden):,} rows between {hidden[0]:,} and {hidden[-1]:,}"
        notes = [f"The sheet hides {which}. They are read like the others."]
    return Grid((yield from part(cut(text.getvalue()), 0.9, 1)), "row", sheet=name, notes=(*notes,))


@contextmanager
def _damage_named() -> Iterator[None]:
    try:
        yield
    except (*_BAD_ARCHIVE, LookupError, OverflowError, ValueError) as error:
        raise error if isinstance(error, ReadError) else ReadError(_DAMAGED) from None


@contextmanager
def _rust_failures_named() -> Iterator[None]:
    from python_calamine import CalamineError, PasswordError

    # Rust writes a panic straight to standard error, before Python hears of it.
    kept, nowhere = os.dup(2), os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    except BaseException as error:  # a panic's own type cannot be imported
        if isinstance(error, CalamineError) or type(error).__name__ == "PanicException":
            raise ReadError(_LOCKED if isinstance(error, PasswordError) else _DAMAGED) from None
        raise
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)
