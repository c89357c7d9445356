"""The limits of a zipped workbook, checked before python-calamine, which cannot be stopped."""

import io
import re
import zipfile
import zlib

from regress.data.reading.decoding import not_a_table
from regress.data.reading.problems import ReadError
from regress.data.reading.steps import Steps

MAX_UNPACKED = 200 * 2**20
# calamine holds every cell from a sheet's first to its last, filled or not, at 32 bytes each.
MAX_CELLS = 20_000_000

_CHUNK = 2**20
_XLSX_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>/]*+>')
_ODS_ROWS = re.compile(rb'rows-repeated="(\d{1,12})"')
_ODS_COLUMNS = re.compile(rb'columns-repeated="(\d{1,12})"')


def damaged() -> ReadError:
    return ReadError("The workbook is damaged or incomplete, and cannot be read.")


def too_many_cells() -> ReadError:
    return ReadError(
        f"A sheet spans more than the limit of {MAX_CELLS:,} cells. "
        "Delete any stray cell far from the table, or save the sheet as CSV."
    )


def check_archive(data: bytes) -> Steps[int]:
    """Gives the bytes of work ahead: those unpacked, or those of the largest sheet's cells."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return (yield from _check(archive))
    except ReadError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise damaged() from None


def _check(archive: zipfile.ZipFile) -> Steps[int]:
    if not any(name.startswith("xl/") or name == "content.xml" for name in archive.namelist()):
        raise not_a_table("a ZIP archive or a document")
    total = sum(member.file_size for member in archive.infolist())
    if total > MAX_UNPACKED:
        raise ReadError(
            f"Unpacked, the workbook is larger than the limit of {MAX_UNPACKED // 2**20} MB. "
            "Save the sheet as CSV."
        )
    done, work = 0, total
    for member in archive.infolist():
        extent = _Extent()
        grow = extent.add_ods if member.filename == "content.xml" else extent.add_xlsx
        with archive.open(member) as file:  # reading to the end also proves the stated size
            while chunk := file.read(_CHUNK):
                grow(chunk)
                done += len(chunk)
                yield done / total
        work = max(work, 32 * extent.cells)
    return work


class _Extent:
    """How far a sheet's filled cells reach."""

    def __init__(self) -> None:
        self._rows = self._columns = self.cells = 0
        self._unfinished = b""

    def add_xlsx(self, xml: bytes) -> None:
        if cells := _XLSX_CELL.findall(xml):
            self._rows = int(cells[-1][1])
            self._reach(max(map(_column_number, {letters for letters, _ in cells})))

    def add_ods(self, xml: bytes) -> None:
        *rows, self._unfinished = (self._unfinished + xml).split(b"</table:table-row>")
        for row in rows:
            if b"<table:table " in row:
                self._rows = self._columns = 0
                row = row.rpartition(b"<table:table-row")[2]
            self._rows += max(map(int, _ODS_ROWS.findall(row)), default=1)
            if (last := row.rfind(b"value-type")) > 0:
                cells = row[row.find(b"<table:table-cell") : row.find(b">", last)]
                repeats = sum(int(times) - 1 for times in _ODS_COLUMNS.findall(cells))
                self._reach(cells.count(b"<table:table-cell") + repeats)

    def _reach(self, column: int) -> None:
        self._columns = max(self._columns, column)
        self.cells = max(self.cells, self._rows * self._columns)
        if self.cells > MAX_CELLS:
            raise too_many_cells()


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
