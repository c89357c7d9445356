"""One pass over a table's body, which hands each wanted column to its reader."""

import re
from collections.abc import Collection

import numpy as np

from regress.data.reading.cells import is_value
from regress.data.reading.cells.numerals import DecimalMark
from regress.data.reading.cells.rows import Row, cell_at, count_values
from regress.data.reading.raw import RawTable
from regress.data.reading.text.lines import Chunk
from regress.data.reading.values import ColumnReader
from regress.data.reading.values.numbers import NumberReader
from regress.stats.arrays import Floats
from regress.steps import Steps


def scan(raw: RawTable, readers: Collection[ColumnReader]) -> Steps[list[int]]:
    """Gives the rows that have a value beyond the last column."""
    too_long, chunks = [], raw.body.chunks
    numeric = [reader for reader in readers if isinstance(reader, NumberReader)]
    others = [reader for reader in readers if not isinstance(reader, NumberReader)]
    for done, chunk in enumerate(chunks, 1):
        if rest := others if _read_plainly(raw, chunk, numeric) else readers:
            rows = raw.grid.splitter.rows(chunk.lines)
            if raw.grid.separator != " " and min(map(len, rows)) <= 1:
                rows = [_retyped(row[0], raw.width) if len(row) == 1 else row for row in rows]
            if max(map(len, rows)) > raw.width:
                beyond = (cell_at(row, raw.width) for row in rows)
                too_long += [i for i, cell in enumerate(beyond, chunk.first) if is_value(cell)]
            for reader in rest:
                column = reader.column.index
                reader.add(chunk.first, [row[column] if column < len(row) else "" for row in rows])
        yield done / len(chunks)
    return too_long


def _read_plainly(raw: RawTable, chunk: Chunk, readers: list[NumberReader]) -> bool:
    """Hand a chunk to numpy's parser, if all its rows are alike and its numbers need no thought."""
    marks = {reader.plain_mark for reader in readers}
    text, separator = chunk.text, raw.grid.separator
    first = text[: text.find("\n")] if chunk.size > 1 else text
    width = len(raw.grid.splitter.rows([first])[0])
    is_usual = first.strip() and width <= raw.width and first.count('"') % 2 == 0
    if not (readers and is_usual and separator in ",;\t "):
        return False
    if separator != " ":
        skeleton = chunk.marks.translate(None, "\t,;#/%!eEiI".replace(separator, "").encode())
        if skeleton != skeleton[: skeleton.index(b"\n") + 1] * chunk.size:
            return False
    elif width != raw.width:
        return False
    if marks != {DecimalMark.POINT}:
        if "." in text or separator == ",":
            return False
        if marks == {DecimalMark.COMMA}:
            text = text.replace(",", ".")
    try:
        columns = _load(text, chunk, width, separator, [r.column.index for r in readers])
    except (ValueError, IndexError):  # some cell is not a plain number
        return False
    has_letters = any(letter in chunk.marks for letter in b"eEiI")
    is_odd = has_letters and not all(c.all() and not np.isinf(c).any() for c in columns)
    if is_odd and re.search(r"(?i)inf|e[-+]?\d{3}", text):  # numpy takes 1e-400 for 0
        return False
    for reader, column in zip(readers, columns, strict=True):
        reader.numbers[chunk.first : chunk.first + chunk.size] = column
    return True


def _load(text: str, chunk: Chunk, width: int, separator: str, columns: list[int]) -> list[Floats]:
    if separator == " ":  # given all the columns, numpy checks that each line has as many
        numbers = np.loadtxt(text.split("\n"), comments=None)
    elif width == len(set(columns)) and b'"' not in chunk.marks:  # quickest as one long line
        numbers = np.loadtxt([text.replace("\n", separator)], delimiter=separator, comments=None)
    else:
        lines, quote = text.split("\n"), '"' if '"' in text else None
        numbers = np.loadtxt(lines, float, None, separator, usecols=columns, quotechar=quote)
        return list(numbers.reshape(chunk.size, len(columns)).T)
    return [numbers.reshape(chunk.size, width)[:, column] for column in columns]


def _retyped(line: str, width: int) -> Row:
    """A line typed with another separator than the rest, as "3 4" among "1,2" and "5,6"."""
    cells = re.split(r"[;,]?\s++|;", line.strip(), maxsplit=width)
    return cells if len(cells) == width == count_values(cells) else [line]
